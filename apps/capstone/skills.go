package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/claim"
	"capstone/kernel/cli"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
	"capstone/kernel/run"
	"capstone/kernel/skill"
)

func skillsCommand(app *string) *cobra.Command {
	cmd := &cobra.Command{Use: "skills", Short: "Save a run as a recipe of calls, and replay it on other inputs"}
	cmd.AddCommand(saveSkillCommand(app), listSkillsCommand(app), runSkillCommand(app))
	return cmd
}

func saveSkillCommand(app *string) *cobra.Command {
	var name, description string
	var exposed []string
	var turn int
	var replace bool
	cmd := &cobra.Command{
		Use:     "save RUN",
		Short:   "Turn a verified run into a skill, with no result in it",
		Example: "  capstone skills save runs/losses\n  capstone skills save runs/losses --name loss --param network=model_id",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := skill.FromRun(runFolder(args[0]), turn)
			if err != nil {
				return err
			}
			info := s.Run
			s.Name, s.Description = cmp.Or(name, strings.ToLower(info.ID)), cmp.Or(description, s.Description)
			if err := profile.CheckName(s.Name); err != nil {
				return cli.Usagef("give the skill a --name: %w", err)
			}
			for _, pair := range exposed {
				name, old, _ := strings.Cut(pair, "=")
				if err := s.Expose(name, old); err != nil {
					return cli.Usagef("--param %s: %w", pair, err)
				}
			}
			if cmd.Flags().Changed("app") {
				info.Profile = *app
			}
			p, err := session.LoadProfile(info.Profile)
			if err != nil {
				return err
			} else if _, err := os.Stat(skill.Path(p, s.Name)); err == nil && !replace {
				return fmt.Errorf("%s exists; choose another --name, or pass --replace", skill.Path(p, s.Name))
			}
			s.App = p.Name
			if err := s.Write(p); err != nil {
				return err
			}
			values, _ := s.Values(nil) // each has the run's value as its default
			fmt.Fprintln(cmd.OutOrStdout(), cli.Plain(fmt.Sprintf("Saved %s, with %d steps.\nReplay it with: capstone skills run --app %s %s %s",
				skill.Path(p, s.Name), len(s.Steps), info.Profile, s.Name, skill.Settings(values))))
			for _, warning := range s.Warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), "Check:", cli.Plain(warning))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the skill's `NAME` (default: the run's)")
	cmd.Flags().StringVar(&description, "description", "", "the `TEXT` by which a model finds it (default: the run's question)")
	cmd.Flags().StringArrayVar(&exposed, "param", nil, "`NAME=OLD`: rename the parameter OLD, or make one of the arguments whose value is OLD")
	cmd.Flags().IntVar(&turn, "turn", 0, "keep only the turn with this `NUMBER`, and what it builds on")
	cmd.Flags().BoolVar(&replace, "replace", false, "overwrite a skill of the same name")
	return cmd
}

func listSkillsCommand(app *string) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List an application's skills with their parameters",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := session.LoadProfile(*app)
			if err != nil {
				return err
			}
			skills, broken := skill.List(p)
			var rows [][]string
			for _, s := range skills {
				defaults := map[string]any{}
				for name, parameter := range s.Parameters {
					defaults[name] = parameter.Default
				}
				rows = append(rows, []string{s.Name, skill.Settings(defaults), s.Description})
			}
			if rows == nil && broken == nil {
				rows = [][]string{{"The " + p.Name + " application has no skills; make one with capstone skills save RUN."}}
			}
			return errors.Join(cli.PrintTable(cmd.OutOrStdout(), "", rows), broken)
		},
	}
}

func runSkillCommand(app *string) *cobra.Command {
	var options session.Options
	var output answerOutput
	cmd := &cobra.Command{
		Use:     "run NAME [PARAMETER=VALUE]...",
		Aliases: []string{"replay"},
		Short:   "Replay a skill on other inputs, with no model",
		Example: "  capstone skills run losses model_id=case118",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.App = *app
			s, values, err := readSkill(*app, args[0], args[1:])
			if err != nil {
				return cli.Usagef("%w", err)
			}
			options.Answerer = func(ctx context.Context, r *run.Run, _ string) (claim.Draft, error) {
				return s.Play(ctx, r, policy.CLI, values)
			}
			return output.ask(cmd, options, strings.TrimSpace("skill "+s.Name+" "+skill.Settings(values)))
		},
	}
	addRunFlags(cmd, &options)
	output.addFlags(cmd)
	return cmd
}

func readSkill(app, name string, pairs []string) (*skill.Skill, map[string]any, error) {
	p, err := session.LoadProfile(app)
	if err != nil {
		return nil, nil, err
	}
	s, err := skill.Load(p, name)
	if err != nil {
		return nil, nil, err
	} else if s.App != p.Name {
		return nil, nil, fmt.Errorf("%s is a skill of the %s application; name that with --app", name, s.App)
	}
	given := map[string]string{}
	for _, pair := range pairs {
		name, value, paired := strings.Cut(pair, "=")
		if given[name] = value; !paired {
			return nil, nil, fmt.Errorf("%q is not of the form PARAMETER=VALUE", pair)
		}
	}
	values, err := s.Values(given)
	return s, values, err
}
