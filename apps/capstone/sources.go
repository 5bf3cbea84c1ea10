package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
)

// addCommand hands the whole command line to the remote authority, which alone links the sources' clients.
func addCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "add sql|openapi|mcp|graphql|http|command NAME",
		Short:              "Bind a database, an API, an MCP server or a command, with no code",
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			program, err := host.Find(profile.RemoteAuthority, "")
			if err != nil {
				return err
			}
			return relay(cmd, exec.Command(program, append([]string{"add"}, args...)...))
		},
	}
}

// relay runs a program that reports its own errors, and ends as it does.
func relay(cmd *cobra.Command, program *exec.Cmd) error {
	program.Stdout, program.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	err := runWith(cmd.Context(), program)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &cli.Exit{Status: max(exit.ExitCode(), 1)}
	}
	return err
}

// runWith runs a program, and passes an interrupt on to it.
func runWith(ctx context.Context, program *exec.Cmd) error {
	if err := program.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = program.Process.Signal(os.Interrupt) })()
	return program.Wait()
}

// eachBinding passes the named bindings, or all, to work. Without --app it
// takes the profile that capstone add writes, if there is one.
func eachBinding(cmd *cobra.Command, app string, names []string, work func(*host.Binding) error) (failures error) {
	if _, err := os.Stat(profile.DefaultFile); err == nil && !cmd.Flags().Changed("app") {
		app = profile.DefaultFile
	}
	p, err := session.LoadProfile(app)
	if err != nil {
		return err
	}
	application := host.New(p, io.Discard)
	defer application.Close()
	for _, name := range names {
		if _, err := application.Binding(name); err != nil {
			return cli.Usagef("%w", err)
		}
	}
	var status error
	for _, binding := range application.Bindings {
		if len(names) == 0 || slices.Contains(names, binding.Name) {
			err := work(binding)
			if exit, ok := errors.AsType[*cli.Exit](err); ok && exit.Cause == nil { // which would silence the others
				status = err
			} else {
				failures = errors.Join(failures, err)
			}
		}
	}
	return cmp.Or(failures, status)
}

// remoteCommand returns the binding's authority with another verb than serve, or nil if it is not the remote one.
func remoteCommand(binding *host.Binding, verb ...string) (*exec.Cmd, error) {
	if strings.TrimSuffix(filepath.Base(binding.Authority[0]), ".exe") != profile.RemoteAuthority || len(binding.Authority) < 2 {
		return nil, nil
	}
	program, err := binding.AuthorityCommand()
	if err == nil {
		program.Args = slices.Replace(program.Args, 1, 2, verb...)
	}
	return program, err
}

func updateCommand(app *string) *cobra.Command {
	var checkOnly bool
	cmd := &cobra.Command{
		Use:   "update [BINDING]...",
		Short: "Show how sources differ from their lock files, and pin them anew",
		RunE: func(cmd *cobra.Command, names []string) error {
			return eachBinding(cmd, *app, names, func(binding *host.Binding) error {
				program, err := remoteCommand(binding, "update", fmt.Sprint("--check=", checkOnly))
				if program != nil {
					return relay(cmd, program)
				} else if err == nil {
					fmt.Fprintf(cmd.OutOrStdout(), "%s has no lock file: capstone add did not make it.\n", binding.Name)
				}
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&checkOnly, "check", false, "pin nothing, and exit with 1 if there is a difference")
	return cmd
}

func statusCommand(app *string) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status [BINDING]...",
		Short: "Show each capability as discovered, published or reachable, with the next step",
		Long: `Show each capability with the next step:

  discovered   its source offers it, and it is not published
  published    it is pinned, and cannot be called now
  reachable    it is pinned, unchanged, and its source answers

Exit status: 1 if a published capability is not reachable.`,
		RunE: func(cmd *cobra.Command, names []string) error {
			all := map[string][]capability.Standing{}
			err := eachBinding(cmd, *app, names, func(binding *host.Binding) error {
				standings, err := standingsOf(cmd.Context(), binding)
				if all[binding.Name] = standings; err != nil {
					return fmt.Errorf("%s: %w", binding.Name, err)
				} else if !asJSON {
					err = printStandings(cmd.OutOrStdout(), binding.Name, standings)
				}
				if err == nil && slices.ContainsFunc(standings, func(s capability.Standing) bool { return s.State == capability.Published }) {
					return &cli.Exit{Status: 1}
				}
				return err
			})
			if asJSON && len(all) > 0 {
				err = cmp.Or(cli.PrintJSON(cmd.OutOrStdout(), all), err)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object, by binding")
	return cmd
}

func standingsOf(ctx context.Context, binding *host.Binding) (standings []capability.Standing, err error) {
	program, err := remoteCommand(binding, "status")
	if err != nil {
		return nil, err
	}
	if program != nil {
		var stdout, stderr bytes.Buffer
		program.Stdout, program.Stderr = &stdout, &stderr
		if err := runWith(ctx, program); err != nil {
			return nil, errors.New(cmp.Or(strings.TrimPrefix(stderr.String(), profile.RemoteAuthority+": "), err.Error()))
		}
		err = json.Unmarshal(stdout.Bytes(), &standings)
	} else {
		description, err := binding.Describe(ctx)
		if err != nil {
			return nil, err
		}
		for _, contract := range description.Contracts {
			standings = append(standings, capability.Standing{ID: contract.ID, Effect: contract.Effect, State: capability.Reachable})
		}
	}
	for i, s := range standings {
		if s.State == capability.Reachable {
			standings[i].Next = map[policy.Action]string{
				policy.Allow:   "ask, or capstone call " + binding.Name + ":" + s.ID,
				policy.Approve: "ask, then capstone approve",
				policy.Deny:    "the profile's policy denies it to a model",
			}[policy.Decide(binding.Policy, capability.Contract{ID: s.ID, Effect: s.Effect}, policy.Model).Action]
		}
	}
	return standings, err
}

func printStandings(w io.Writer, binding string, standings []capability.Standing) error {
	rows := [][]string{{binding, "effect", "state", "next step"}}
	for i, s := range standings {
		next := strings.Join(strings.Fields(s.Next), " ")
		if i > 0 && s.State == capability.Published && s.Next == standings[i-1].Next {
			next = "the same"
		}
		rows = append(rows, []string{"  " + s.ID, string(s.Effect), s.State, next})
	}
	return cli.PrintTable(w, "", rows)
}
