// Command capstone-jobs carries out the commands of capstone that need NATS.
// It is reached through capstone, and takes the same arguments.
package main

import (
	"cmp"
	"errors"
	"os"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"capstone/kernel/capability"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/jobs"
)

// variablePrefix starts the names of the variables that say how to reach NATS.
const variablePrefix = "CAPSTONE_NATS_"

// settings is the flags that every command takes.
type settings struct {
	apps                               []string
	url, creds, nkey, ca, cert, keyPEM string
	json, plain                        bool
}

func main() {
	var s settings
	root := &cobra.Command{Use: "capstone", Short: "Spread work over many machines"}
	flags := root.PersistentFlags()
	flags.StringArrayVar(&s.apps, "app", nil, "the application: a built-in `NAME` or a profile file (default grid; a worker takes several, and by default all built-in ones)")
	flags.BoolVar(&s.json, "json", false, "print JSON")
	flags.StringVar(&s.url, "nats", "", "the NATS servers' `URL`s, with commas (default: "+variablePrefix+"URL, or an embedded server)")
	flags.StringVar(&s.creds, "nats-creds", "", "a NATS credentials `FILE`; a password or token goes in "+variablePrefix+"USER and _PASSWORD, or _TOKEN")
	flags.StringVar(&s.nkey, "nats-nkey", "", "a `FILE` with an NKey seed")
	flags.StringVar(&s.ca, "nats-ca", "", "a `FILE` of the certificate authorities to trust for TLS")
	flags.StringVar(&s.cert, "nats-cert", "", "this client's TLS certificate `FILE`")
	flags.StringVar(&s.keyPEM, "nats-key", "", "that certificate's private key `FILE`")
	flags.BoolVar(&s.plain, "nats-plain", false, "accept an unencrypted link to NATS on another machine (or set "+variablePrefix+"PLAIN=true)")
	group := &cobra.Command{Use: "jobs", Short: "Submit, follow and cancel work that is spread over many machines"}
	group.AddCommand(submitCommand(&s), statusCommand(&s), waitCommand(&s), cancelCommand(&s))
	for _, command := range group.Commands() {
		command.RunE = s.printingFaults(command.RunE)
	}
	root.AddCommand(group, workerCommand(&s), workersCommand(&s))
	cli.Main(root)
}

// printingFaults makes a refusal, under --json, an object with its code on stdout.
func (s *settings) printingFaults(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if fault, ok := errors.AsType[*capability.Fault](err); ok && s.json {
			return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), map[string]any{"error": fault}))
		}
		return err
	}
}

func setting(flag, name string) string { return cmp.Or(flag, os.Getenv(variablePrefix+name)) }

// server returns the server that the settings name, or else the one that a job was submitted to.
func (s *settings) server(t *jobs.Ticket) (jobs.Server, error) {
	plain, err := strconv.ParseBool(cmp.Or(setting("", "PLAIN"), "false"))
	if err != nil {
		return jobs.Server{}, cli.Usagef("%sPLAIN must be true or false", variablePrefix)
	}
	server := jobs.Server{URL: setting(s.url, "URL"), State: host.StateDir(), Plain: s.plain || plain}
	if t != nil && (server.URL == "" || t.Server == "") {
		server.URL = t.Server
	}
	add := func(value string, option nats.Option) {
		if value != "" {
			server.Options = append(server.Options, option)
		}
	}
	user, token := setting("", "USER"), setting("", "TOKEN")
	creds, ca, cert := setting(s.creds, "CREDS"), setting(s.ca, "CA"), setting(s.cert, "CERT")
	add(user, nats.UserInfo(user, setting("", "PASSWORD")))
	add(token, nats.Token(token))
	add(creds, nats.UserCredentials(creds))
	add(ca, nats.RootCAs(ca))
	add(cert, nats.ClientCert(cert, cmp.Or(setting(s.keyPEM, "KEY"), cert)))
	if seed := setting(s.nkey, "NKEY"); seed != "" {
		option, err := nats.NkeyOptionFromSeed(seed)
		if err != nil {
			return server, cli.Usagef("--nats-nkey: %w", err)
		}
		add(seed, option)
	}
	return server, nil
}

// connect passes a connection to work.
func (s *settings) connect(t *jobs.Ticket, work func(*jobs.Queue) error) error {
	server, err := s.server(t)
	if err != nil {
		return err
	}
	queue, err := jobs.Connect(server)
	if err != nil {
		return err
	}
	defer queue.Close()
	if err = work(queue); err != nil && !errors.Is(err, nats.ErrPermissionViolation) {
		return errors.Join(err, queue.Denial())
	}
	return err
}
