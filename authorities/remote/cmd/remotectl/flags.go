package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
	"capstone/kernel/profile"
)

func addCommand() *cobra.Command {
	add := &cobra.Command{Use: "add", Short: "Bind a database, an API, an MCP server or a command, with no code",
		Long: `Bind an existing source in a profile, and pin what it offers.

A SECRET is the name of an environment variable, or keyring:NAME; never the value.`}
	a := new(addition)
	s := &a.settings
	kind := func(name, arguments, short, example string) *pflag.FlagSet {
		cmd := &cobra.Command{Use: name + " NAME" + arguments, Short: short, Example: "  capstone add " + name + " " + example, Args: cobra.ExactArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error {
				s.Kind = name
				return a.run(cmd, args)
			}}
		if arguments != "" {
			cmd.Args = cobra.MinimumNArgs(1)
		}
		add.AddCommand(cmd)
		return cmd.Flags()
	}
	common := add.PersistentFlags()
	common.StringVar(&a.app, "app", profile.DefaultFile, "the profile `FILE` to extend or create")
	common.StringSliceVar(&s.Include, "include", nil, "publish only the ids that fit a `PATTERN`")
	common.StringSliceVar(&s.Exclude, "exclude", nil, "leave out the ids that fit a `PATTERN`")
	common.StringSliceVar(&s.Reads, "reads", nil, "vouch that the ids that fit a `PATTERN` change nothing")
	common.StringSliceVar(&s.Writes, "writes", nil, "treat the ids that fit a `PATTERN` as writes")
	common.IntVar(&s.TimeoutSeconds, "timeout", 0, "the `SECONDS` that one call may take (default 30)")

	flags := kind(source.SQL, "", "Publish named queries on PostgreSQL or SQLite", "shop --database shop.db --queries queries.yaml")
	flags.StringVar(&s.File, "queries", "", "the `FILE` of queries")
	flags.StringVar(&s.Database, "database", "", "a SQLite file, or a postgres:// `URL` without its password")
	flags.StringVar((*string)(&s.DatabaseSecret), "database-secret", "", "the `SECRET` that holds the whole URL")
	a.accessFlags(flags)

	flags = kind(source.OpenAPI, "", "Publish the operations of an OpenAPI 3.0 or 3.1 document", "pets --spec openapi.yaml --base-url https://pets.example.com/v1 --bearer PETS_TOKEN")
	flags.StringVar(&s.Spec, "spec", "", "the document's `FILE` or URL")
	a.webFlags(flags, "base-url")

	flags = kind(source.MCP, " [--command PROGRAM] [-- ARGUMENT...]", "Publish the tools of an MCP server", "files --command npx -- -y @modelcontextprotocol/server-filesystem docs")
	flags.Func("command", "the `PROGRAM` that serves stdio, and any arguments that hold no space", func(words string) error {
		a.command = splitCommand(words)
		return nil
	})
	a.envFlag(flags)
	a.webFlags(flags, "url")

	flags = kind(source.GraphQL, "", "Publish the named operations of a GraphQL document", "books --url https://books.example.com/graphql --operations books.graphql")
	flags.StringVar(&s.File, "operations", "", "the `FILE` of named operations")
	flags.StringVar(&s.Spec, "spec", "", "a `FILE` with the server's schema (default: ask the server)")
	a.webFlags(flags, "url")

	flags = kind(source.HTTP, "", "Publish declared HTTP requests", "rates --url 'https://rates.example.com/latest/{currency}' --arg currency=EUR")
	flags.StringVar(&s.File, "requests", "", "a `FILE` of requests, whose paths follow the URL")
	flags.StringVar(&a.single.Method, "method", "", "the `METHOD` of a single request (default GET)")
	a.singleFlags(flags)
	a.webFlags(flags, "url")

	flags = kind(source.Command, " [-- PROGRAM ARGUMENT...]", "Publish a fixed program with typed arguments", "commits --read --arg count:integer=5 -- git log --oneline --max-count={count}")
	flags.StringVar(&s.File, "commands", "", "a `FILE` of commands")
	flags.StringVar(&a.single.Output, "output", "", "the `FORMAT` of its output: lines (default), text, json, jsonl, tsv or csv")
	flags.StringSliceVar(&a.single.Columns, "columns", nil, "the `NAMES` of the output's columns, with :integer or :number after a numeric one")
	a.singleFlags(flags)
	a.envFlag(flags)
	return add
}

func (a *addition) accessFlags(flags *pflag.FlagSet) {
	flags.StringVar(&a.settings.CAFile, "ca-file", "", "a PEM `FILE` with a private certificate authority")
	flags.StringVar((*string)(&a.settings.Auth.Password), "password", "", "the `SECRET` that holds the user's password")
}

func (a *addition) envFlag(flags *pflag.FlagSet) {
	flags.StringArrayVar(&a.env, "env", nil, "pass the program a variable: `NAME`, or NAME=SECRET")
}

func (a *addition) webFlags(flags *pflag.FlagSet, urlFlag string) {
	a.accessFlags(flags)
	auth := &a.settings.Auth
	flags.StringVar(&a.settings.URL, urlFlag, "", "the source's `URL`; its secrets go to no other origin")
	flags.StringVar((*string)(&auth.Bearer), "bearer", "", "the `SECRET` that holds a bearer token")
	flags.BoolVar(&a.settings.PlainHTTP, "plain-http", false, "send secrets to another machine over http, where anybody on the way can read them")
	flags.StringVar(&auth.User, "user", "", "the `USER` for basic authentication")
	flags.StringArrayVar(&a.headerSecrets, "secret-header", nil, "send a secret in a header: `NAME=SECRET`")
	flags.StringArrayVar(&a.querySecrets, "secret-query", nil, "send a secret in the query: `NAME=SECRET`")
	flags.StringArrayVar(&a.header, "header", nil, "send a fixed header that is no secret: `NAME=VALUE`")
	flags.StringVar(&auth.OAuth.TokenURL, "oauth-token-url", "", "the `URL` that grants tokens for client credentials")
	flags.StringVar(&auth.OAuth.ClientID, "oauth-client-id", "", "the client's `ID`")
	flags.StringVar((*string)(&auth.OAuth.ClientSecret), "oauth-client-secret", "", "the `SECRET` that holds the client's secret")
	flags.StringSliceVar(&auth.OAuth.Scopes, "oauth-scope", nil, "a `SCOPE` to ask for")
}

func (a *addition) singleFlags(flags *pflag.FlagSet) {
	flags.StringVar(&a.single.ID, "id", "", "the capability's `ID` (default: the binding's name)")
	flags.StringVar(&a.single.Description, "description", "", "the `TEXT` by which a model chooses it")
	flags.StringArrayVar(&a.arguments, "arg", nil, "declare the argument for a {NAME}: `NAME[:TYPE][=EXAMPLE]`")
	flags.BoolVar(&a.read, "read", false, "vouch that it changes nothing")
}

// splitCommand takes a program's path whole, and splits any other text at its spaces.
func splitCommand(words string) []string {
	if _, err := os.Stat(words); err == nil {
		return []string{words}
	}
	return strings.Fields(words)
}

func pairs[T ~string](flag string, given []string, bareIsOwnValue bool) (map[string]T, error) {
	all := map[string]T{}
	for _, pair := range given {
		name, value, paired := strings.Cut(pair, "=")
		if name == "" || strings.ContainsAny(name, ": ") || value == "" && (paired || !bareIsOwnValue) {
			return nil, fmt.Errorf("--%s takes NAME=VALUE", flag) // what was given may be a secret
		}
		all[name] = T(cmp.Or(value, name))
	}
	return all, nil
}

func (a *addition) readPairs() error {
	s, errs := &a.settings, [4]error{}
	s.Env, errs[0] = pairs[source.Secret]("env", a.env, true)
	s.Auth.Headers, errs[1] = pairs[source.Secret]("secret-header", a.headerSecrets, false)
	s.Auth.Query, errs[2] = pairs[source.Secret]("secret-query", a.querySecrets, false)
	s.Headers, errs[3] = pairs[string]("header", a.header, false)
	return errors.Join(errs[:]...)
}

// readSingle declares the one request or command that the flags describe.
func (a *addition) readSingle() error {
	s, d := &a.settings, a.single
	if s.Kind == source.MCP {
		s.Command = a.command
	}
	if s.Kind != source.HTTP && s.Kind != source.Command {
		return nil
	} else if s.File != "" && len(a.command)+len(a.arguments) > 0 {
		return errors.New("give either a file or a single operation")
	} else if s.File != "" {
		return nil
	}
	d.ID, d.Command, d.Arguments = cmp.Or(d.ID, source.ID(s.Name)), a.command, map[string]source.Argument{}
	if a.read {
		d.Effect = capability.Read
	}
	for _, declaration := range a.arguments {
		head, example, shown := strings.Cut(declaration, "=")
		name, kind, _ := strings.Cut(head, ":")
		argument := source.Argument{Type: cmp.Or(kind, "string")}
		if shown {
			argument.Example = example
		}
		if shown && argument.Type != "string" && yaml.Unmarshal([]byte(example), &argument.Example) != nil {
			return fmt.Errorf("--arg %s: %q is not a %s", name, example, kind)
		}
		d.Arguments[name] = argument
	}
	if s.Kind == source.HTTP {
		if err := splitURL(s, &d); err != nil {
			return err
		}
	}
	s.Operations = []source.Declared{d}
	return nil
}

// splitURL keeps the origin as the source's URL, and makes the rest the request's path and query.
func splitURL(s *source.Settings, d *source.Declared) error {
	address, query, _ := strings.Cut(s.URL, "?")
	values, err := url.ParseQuery(query)
	parts := strings.SplitN(address, "/", 4)
	if err != nil || !source.IsURL(address) || strings.Contains(parts[2], "{") {
		return errors.New("--url must be an http or https address with a fixed host")
	}
	s.URL = strings.Join(parts[:3], "/")
	d.Path, d.Query = strings.TrimPrefix(address, s.URL), map[string]string{}
	for name, given := range values {
		if d.Query[name] = given[0]; len(given) > 1 {
			return fmt.Errorf("--url repeats the parameter %s; declare a list in a file of requests", name)
		}
	}
	return nil
}
