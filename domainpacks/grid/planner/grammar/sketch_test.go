package grammar

import (
	"fmt"
	"strings"
)

// sketch writes a study in one short line, for tables of expected readings.
func sketch(question string, previous ...Ask) string {
	return sketchStudy(Parse(question, previous))
}

func sketchStudy(study *Study, problem *Problem) string {
	if problem != nil {
		return strings.TrimSpace(fmt.Sprintf("! %s: %s", problem.Reason, problem.Text))
	}
	parts := study.Networks
	if study.Described != nil {
		for _, part := range study.Described.Parts {
			parts = append(parts, fmt.Sprint(part.Kind, len(part.Values)))
		}
	}
	parts = append(parts, words(flag(study.Undo, "undo"), flag(study.Reset, "reset"), flag(study.Contest != "", "contest "+study.Contest)))
	for _, step := range study.Steps {
		text := flag(step.Baseline, "baseline")
		if step.Edit != nil {
			text = words(step.Edit.Action, flag(step.Edit.Total, "total"), sketchOf(&step.Edit.Target))
			for _, s := range step.Edit.Settings {
				text += fmt.Sprintf(" %s=%.6g%s", s.Quantity, s.Value.Value, s.Value.Unit)
			}
		} else if step.Ask != nil && step.Ask.Optional {
			if text = words("summary", sketchRuns(step.Ask.Runs)); parts[len(parts)-1] == text {
				continue
			}
		} else if step.Ask != nil {
			text = sketchAsk(step.Ask)
		}
		if step.If != nil {
			text = fmt.Sprintf("if%s(%s) %s", flag(!step.If.Want, "not"), sketchAsk(step.If.Ask), text)
		}
		parts = append(parts, text)
	}
	return join("; ", parts...)
}

func flag(set bool, word string) string {
	if set {
		return word
	}
	return ""
}

func join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

func words(parts ...string) string { return join(" ", parts...) }

func sketchAsk(a *Ask) string {
	text := words(flag(a.Or && a.Form == Whether, "or"), flag(a.Silent, "find"), flag(a.Form != Value, string(a.Form)), flag(a.None, "none"), flag(a.Which, "which"), flag(a.Outage, "outage"),
		a.Change, flag(a.Moves != "", "moves "+a.Moves), flag(a.Direction, "direction"), flag(a.ShareOf == Whole, "share"), flag(a.Earlier, "earlier"), flag(a.FromBase, "base"), a.Reduce, a.Quantity, a.Side, strings.Join(a.Phases, ""), sketchOf(&a.Of), flag(a.Unit != "", "in "+a.Unit))
	for _, argument := range a.Arguments {
		if text += " " + argument.Role + ":" + sketchOf(argument.Of); argument.Number != nil {
			text += argument.Number.Text
		}
	}
	return words(text, sketchRuns(a.Runs))
}

func sketchRuns(runs []Run) string {
	var parts []string
	for _, run := range runs {
		if text := words(run.Method, run.Analysis, words(run.Options...), sketchOf(run.Outages)); text != "" {
			parts = append(parts, "<"+text+">")
		}
	}
	return words(parts...)
}

func sketchOf(s *Selection) string {
	if s == nil {
		return ""
	}
	refs := func(refs []Ref) (out string) {
		for _, ref := range refs {
			out = join(",", out, flag(ref.Name != "", "'"+ref.Name+"'")+flag(ref.Slack, "slack")+flag(ref.Name == "" && !ref.Slack, fmt.Sprint(ref.Index)))
		}
		return out
	}
	text := words(s.Construction, s.Kind, refs(s.Refs), s.Prior, s.State, flag(s.Hosting != "", "with "+s.Hosting), flag(s.At != nil, flag(s.Between, "between ")+"at("+sketchOf(s.At)+")"), flag(len(s.Except) > 0, "except "+refs(s.Except)))
	if s.Level != nil {
		text = words(text, s.Level.Text)
	}
	if f := s.Filter; f != nil {
		text = words(text, f.Quantity, f.Op, fmt.Sprint(f.Value.Value), flag(f.High.Text != "", fmt.Sprint(f.High.Value)))
	}
	if r := s.Rank; r != nil {
		text = words(text, r.Order+flag(r.Count > 0, fmt.Sprint(r.Count))+flag(r.Many && r.Count == 0, "*"), r.By)
	}
	return flag(text != "", "["+text+"]")
}
