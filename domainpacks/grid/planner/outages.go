package planner

import (
	"slices"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// criticalCount is how many of the most loaded lines are "the critical lines".
const criticalCount = 5

// outageElements returns the particular elements that a study takes out, if it has such a list.
func (s *session) outageElements(run grammar.Run, at state) []element {
	if run.Outages == nil || !run.Outages.Narrowed() {
		return nil
	}
	of := *run.Outages
	if of.Rank != nil && of.Rank.By == "" && of.Rank.Count == 0 && of.Rank.Many && slices.ContainsFunc(s.Focus, func(group []element) bool { return group[0].Kind == of.Kind && group[0].Ranked && len(group) > 1 }) {
		of = grammar.Selection{Kind: of.Kind, Prior: grammar.Them} // "the critical lines" are those just ranked
	}
	if of.Rank != nil && of.Rank.Many && of.Rank.Count == 0 {
		of.Rank = &grammar.Rank{Order: of.Rank.Order, By: of.Rank.By, Count: criticalCount}
	}
	key := encode(of)
	if s.outages[key] == nil {
		s.outages[key] = s.resolve(of, at, grammar.Run{}, "")
	}
	return s.outages[key]
}

// single reports whether a contingency study has one outage, and so is a power flow without that element.
func (s *session) single(run grammar.Run, at state) bool {
	n := len(s.outageElements(run, at))
	return n == 1 || n == 2 && run.Analysis == "double_contingency"
}

// takeOut sets the options that say what a study takes out, and returns the words for it.
func (s *session) takeOut(at state, run *grammar.Run, in *protocol.InContext, options map[string]any) string {
	elements := s.outageElements(*run, at)
	if isSweep(*run) && s.single(*run, at) {
		var patches []protocol.Patch
		for _, e := range elements {
			patches = append(patches, s.patches(&grammar.Edit{Action: grammar.Off}, e.Kind, &protocol.Selector{Indices: []int{e.Index}})...)
		}
		*in, run.Analysis = s.derive(*in, patches).context(), "powerflow"
		delete(options, "skip_islanding")
		return s.say("%s out", "%s 停运", s.series(labels(elements)))
	}
	if run.Analysis == "double_contingency" {
		options["order"] = 2
	}
	for _, e := range elements {
		if !slices.Contains([]string{"line", "trafo", "trafo3w", "gen", "sgen", "load"}, e.Kind) {
			s.cannotTakeOut(s.kinds(e.Kind))
		}
		options[e.Kind+"s"] = indices(elements, e.Kind)
	}
	if len(elements) > 0 {
		return s.say("each of %s out in turn", "%s 逐一停运", s.series(labels(elements)))
	}
	kind := "branch"
	if run.Outages != nil {
		kind = run.Outages.Kind
	}
	sort, ok := map[string]string{"branch": "branches", "line": "lines", "trafo": "transformers", "gen": "generators", "all": "all"}[kind]
	if options["outages"] = sort; !ok {
		s.cannotTakeOut(s.kinds(kind))
	}
	return s.say("all %s out in turn", "全部%s逐一停运", s.kinds(kind))
}

func (s *session) cannotTakeOut(kinds string) {
	s.decline("A contingency study cannot take out %s. Ask for each as an edit.", "N-1 分析不能停运%s，请作为修改逐个提问。", kinds)
}
