package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
	"capstone/kernel/run"
)

func callCommand(app *string) *cobra.Command {
	var options session.Options
	cmd := &cobra.Command{
		Use:   "call CAPABILITY [JSON] [CAPABILITY [JSON]]...",
		Short: "Call capabilities through the gateway, in one run",
		Long: `Call capabilities through the gateway, in one run, and print the last result.

References hold only within their run, so calls are chained: the string
"{{r1:/context_ref}}" stands for that value in the first call's result.
Write BINDING:CAPABILITY where several bindings publish the same one.

Exit status: 0 done; 1 a call was refused, or reports a failure; 2 wrong usage.`,
		Example: `  capstone call model.list
  capstone call context.open '{"model_id":"case9"}' \
      analysis.powerflow.ac.run '{"context_ref":"{{r1:/context_ref}}"}'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.App = *app
			calls, err := session.ParseCalls(args)
			if err != nil {
				return err
			}
			var last gateway.Reply
			var failure error
			r, err := session.With(cmd.Context(), options, func(r *run.Run) (err error) {
				for _, call := range calls {
					request := gateway.Request{Call: call, By: policy.CLI, Progress: r.Progress}
					if last, err = r.Gateway.CallByName(cmd.Context(), request); err != nil {
						return err
					} else if failure = errors.Join(failure, last.Failure()); failure != nil {
						r.Fail()
					}
					if last.Fault != nil {
						break
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Evidence:", filepath.Join(session.RunsRoot, r.Info.ID))
			if last.Fault != nil {
				return errors.Join(failure, cli.PrintIndented(cmd.OutOrStdout(), last.Fault))
			}
			return errors.Join(failure, cli.PrintIndented(cmd.OutOrStdout(), last.Record.Result))
		},
	}
	addRunFlags(cmd, &options)
	return cmd
}
