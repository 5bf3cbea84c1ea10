// Package agent drafts answers by choosing which capabilities to call.
package agent

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/host"
	"capstone/kernel/run"
	"capstone/kernel/skill"
)

// Offline answers by the profile's question patterns, or else with a planner.
// It is a run.Answerer.
func Offline(ctx context.Context, r *run.Run, question string) (claim.Draft, error) {
	if draft, fits, err := skill.Answer(ctx, r, question); fits {
		return draft, err
	}
	draft, err := plan(ctx, r, question)
	if errors.Is(err, errNoPlanner) && len(r.App.Profile.Questions) > 0 {
		return skill.Forms(r), nil
	}
	return draft, err
}

// plan answers with the planner of the pack that can read the question. If
// several can, it asks which is meant; "BINDING: question" says so in advance.
func plan(ctx context.Context, r *run.Run, question string) (claim.Draft, error) {
	if len(r.App.Bindings) == 1 {
		return planWith(ctx, r, r.App.Bindings[0], question)
	}
	if binding, rest := addressed(r, question); binding != nil {
		return planWith(ctx, r, binding, rest)
	}
	whole, err := poll(ctx, r, question)
	if err != nil {
		return claim.Draft{}, err
	}
	if len(whole.readers) == 0 {
		if draft, ok, err := answerInParts(ctx, r, question); ok || err != nil {
			return draft, err
		}
	}
	switch {
	case len(whole.readers) == 1:
		if whole.broken != nil {
			if err := r.Diagnose("binding_unavailable", whole.broken); err != nil {
				return claim.Draft{}, err
			}
		}
		return whole.readers[0].finish(ctx)
	case len(whole.readers) > 1:
		return askWhich(r, whole.readers), nil
	case whole.broken != nil:
		return claim.Draft{}, whole.broken
	case len(whole.decliners) == 0:
		return claim.Draft{}, fmt.Errorf("the %s application %w; configure a model provider, or list question patterns in its profile", r.Info.Application, errNoPlanner)
	}
	var drafts []claim.Draft
	for _, p := range whole.decliners {
		draft := p.draft()
		draft.Text = p.binding.Name + ": " + draft.Text
		drafts = append(drafts, draft)
	}
	return join(drafts), nil
}

func planWith(ctx context.Context, r *run.Run, binding *host.Binding, question string) (claim.Draft, error) {
	p := newPlanning(r, binding, question)
	if err := p.start(ctx); err != nil {
		return claim.Draft{}, err
	}
	return p.finish(ctx)
}

// addressed returns the binding that the user names, and the question for it.
// A name alone answers askWhich, so it takes the question before.
func addressed(r *run.Run, question string) (*host.Binding, string) {
	head, rest, _ := strings.Cut(strings.Replace(question, "：", ":", 1), ":")
	binding, err := r.App.Binding(strings.ToLower(strings.Trim(head, " .")))
	if err != nil {
		return nil, ""
	}
	if turns := r.Turns(); strings.TrimSpace(rest) == "" && len(turns) > 0 && turns[len(turns)-1].Answer.Status == claim.Declined {
		rest = turns[len(turns)-1].Question
	}
	return binding, strings.TrimSpace(rest)
}

// answerInParts answers a question whose sentences are each for one binding of their own.
func answerInParts(ctx context.Context, r *run.Run, question string) (draft claim.Draft, ok bool, err error) {
	parts := regexp.MustCompile(`(?i)(?:[?.;]\s+|[？。；]|,? and (?:also )?(?:(which|what|how)\b))`).ReplaceAllString(question, "\n$1")
	var chosen []*planning
	for part := range strings.Lines(strings.TrimSpace(parts)) {
		if len(chosen) == len(r.App.Bindings) || !strings.Contains(parts, "\n") {
			return draft, false, nil
		}
		v, err := poll(ctx, r, strings.TrimSpace(part))
		if err != nil || len(v.readers) != 1 || slices.ContainsFunc(chosen, func(p *planning) bool { return p.binding == v.readers[0].binding }) {
			return draft, false, err
		}
		chosen = append(chosen, v.readers[0])
	}
	drafts := make([]claim.Draft, len(chosen))
	for i, p := range chosen {
		if drafts[i], err = p.finish(ctx); err != nil {
			return draft, false, err
		}
	}
	return join(drafts), len(drafts) > 0, nil
}

// join makes one draft of several. It is declined if any of them is.
func join(drafts []claim.Draft) claim.Draft {
	joined := claim.Draft{Status: claim.Answered}
	for _, draft := range drafts {
		joined.Text = strings.TrimSpace(joined.Text + "\n\n" + draft.Text)
		joined.Reading = strings.TrimSpace(joined.Reading + "\n" + draft.Reading)
		joined.Tables = append(joined.Tables, draft.Tables...)
		if joined.Language == "" {
			joined.Language = draft.Language
		}
		if draft.Status != claim.Answered {
			joined.Status = draft.Status
		}
	}
	return joined
}

func askWhich(r *run.Run, readers []*planning) claim.Draft {
	var names []string
	for _, p := range readers {
		names = append(names, p.binding.Name)
	}
	r.Scope.AddTerms(names...)
	return claim.Draft{Status: claim.Declined, Text: fmt.Sprintf("Which do you mean: %s? Start the question with its name, as in \"%s: …\".",
		strings.Join(names, " or "), names[0])}
}
