// Package cli holds what every Capstone program's command line has in common:
// exit statuses, interrupts and one-line errors.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"capstone/kernel/version"
)

// Exit is an error that chooses the program's exit status. With no cause it prints nothing.
type Exit struct {
	Status int
	Cause  error
}

func (e *Exit) Error() string { return fmt.Sprint(e.Cause) }
func (e *Exit) Unwrap() error { return e.Cause }

// Usagef returns an error for a wrong command line, which exits with 2.
func Usagef(format string, args ...any) error { return &Exit{2, fmt.Errorf(format, args...)} }

// Main runs a program. An error from a command's RunE exits with 1, and one
// from reading the command line with 2. An interrupt cancels the context.
func Main(root *cobra.Command) {
	root.Version, root.SilenceErrors, root.SilenceUsage = version.Number, true, true
	started := false
	prepare(root, &started)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt kills
	var out stdout
	root.SetOut(&out)
	command, err := root.ExecuteContextC(ctx)
	if err = cmp.Or(err, out.err); err == nil {
		return
	}
	exit, ok := errors.AsType[*Exit](err)
	if !ok && started {
		exit = &Exit{1, err}
	} else if !ok {
		exit = &Exit{2, err}
	}
	if exit.Cause != nil {
		line := strings.ReplaceAll(strings.TrimSpace(exit.Cause.Error()), "\n", "; ")
		if exit.Status == 2 {
			line += fmt.Sprintf(" (see %s --help)", command.CommandPath())
		}
		fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), line)
	}
	os.Exit(exit.Status)
}

// stdout keeps a failure to write, so that no command ends well with its output lost.
type stdout struct{ err error }

func (s *stdout) Write(data []byte) (int, error) {
	n, err := os.Stdout.Write(data)
	if err != nil {
		s.err = &Exit{1, err}
	}
	return n, err
}

// prepare notes when a command's own code starts, and makes a group of
// commands that is given none a usage error.
func prepare(command *cobra.Command, started *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, args)
		}
	} else if command.HasSubCommands() {
		command.RunE = func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return Usagef("unknown command %q", args[0])
			}
			fmt.Fprint(cmd.ErrOrStderr(), cmd.UsageString())
			return &Exit{Status: 2}
		}
	}
	for _, child := range command.Commands() {
		prepare(child, started)
	}
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	for _, allowed := range c.allowed {
		if strings.EqualFold(value, allowed) {
			*c.value = allowed
			return nil
		}
	}
	return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
}

// Choice adds a flag that takes one of the allowed words; the first is its default.
func Choice(cmd *cobra.Command, value *string, name, usage string, allowed ...string) {
	*value = allowed[0]
	cmd.Flags().Var(choice{value, allowed}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}
