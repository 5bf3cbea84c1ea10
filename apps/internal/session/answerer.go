package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/provider"
	"capstone/kernel/agent"
	"capstone/kernel/cli"
	"capstone/kernel/run"
)

// AddAnswerFlags adds the flags that choose who answers.
func AddAnswerFlags(cmd *cobra.Command, options *Options) {
	flags := cmd.Flags()
	flags.BoolVar(&options.Offline, "offline", false, "answer with the pack's planner, and send nothing to a model provider")
	flags.BoolVar(&options.Online, "online", false, "refuse to answer offline if no provider is named")
	flags.StringVar(&options.Model.Provider, "provider", "", "let a model of the provider with this `ID` answer (default: "+provider.Prefix+"PROVIDER, or none)")
	flags.StringVar(&options.Model.Model, "model", "", "the model's `NAME` (default: the provider's own)")
	flags.StringVar(&options.Model.FallbackModel, "fallback-model", "", "the `NAME` of a model that takes over if the first fails")
	flags.StringVar(&options.Model.BaseURL, "base-url", "", "the provider's `URL`")
	flags.StringVar(&options.Model.KeyVariable, "api-key-env", "", "the `NAME` of the variable that holds the key")
}

// settings returns the chosen provider, or nil for the packs' planners.
func (o Options) settings() (*provider.Settings, error) {
	if o.Offline {
		return nil, nil
	}
	settings, err := provider.Resolve(o.Model)
	if settings == nil && err == nil && o.Online {
		err = provider.ErrNotNamed
	}
	if err != nil && !errors.Is(err, provider.ErrNoCredentials) {
		err = cli.Usagef("%w", err)
	}
	return settings, err
}

// NewAnswerer returns who answers in one run, and a function to call when that is over.
func NewAnswerer(options Options) (_ run.Answerer, stop func(), _ error) {
	if options.Answerer != nil {
		return options.Answerer, func() {}, nil
	}
	settings, err := options.settings()
	if settings == nil || err != nil {
		return agent.Offline, func() {}, err
	}
	loop, stop, err := settings.NewLoop()
	if err != nil {
		return nil, nil, err
	}
	loop.Progress = func(line string) { fmt.Fprintln(os.Stderr, "·", cli.Plain(line)) }
	return loop.Answer, stop, nil
}

// withAnswerer is With for work that asks questions.
func withAnswerer(ctx context.Context, options Options, work func(*run.Run, run.Answerer) error) (*run.Run, error) {
	answer, stop, err := NewAnswerer(options)
	if err != nil {
		return nil, err
	}
	defer stop()
	return With(ctx, options, func(r *run.Run) error { return work(r, answer) })
}

// checkProvider says who would answer and why. It sends nothing to a provider.
func checkProvider(options Options) Check {
	const name = "model provider"
	settings, err := options.settings()
	switch {
	case err != nil && settings != nil:
		return Check{name, false, settings.Reasons[0] + "; " + err.Error()}
	case err != nil:
		return newCheck(name, "", err)
	case options.Offline:
		return Check{name, true, "none, because of --offline; the offline planner answers"}
	case settings == nil:
		return Check{name, true, "none, because neither --provider nor " + provider.Prefix + "PROVIDER names one; the offline planner answers"}
	}
	_, _, err = settings.NewLoop()
	return newCheck(name, strings.Join(settings.Reasons, "; "), err)
}
