package planner

import (
	"slices"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// operatingCases are the options that choose a load and generation case.
var operatingCases = []string{"high_generation", "high_load"}

// caseOf returns the operating case of a run, or "".
func caseOf(run grammar.Run) string {
	for _, id := range operatingCases {
		if slices.Contains(run.Options, id) {
			return id
		}
	}
	return ""
}

// hasOwnCases reports whether a study asks about two networks, or both before and after an edit.
func hasOwnCases(study *grammar.Study) bool {
	asked := slices.IndexFunc(study.Steps, func(step grammar.Step) bool { return step.Ask != nil && !step.Ask.Silent })
	return len(study.Networks) > 1 || slices.ContainsFunc(study.Steps[asked+1:], func(step grammar.Step) bool { return step.Edit != nil })
}

// inCases returns an ask's runs, or one for each of the conversation's cases if it asks for
// "both cases" or goes on from a turn that was about both operating cases.
func (s *session) inCases(a grammar.Ask) (runs []grammar.Run) {
	own := a.Runs[0]
	goesOn := s.Paired && s.continued && caseOf(own) == "" && (caseOf(s.choose(a, own)) != "" || a.Form == grammar.Report && own.Analysis == s.Cases[0].Analysis)
	ownCases := len(a.Runs) > 1 || s.Cases == nil && (a.Change != "" || a.Earlier || own.Outages != nil)
	switch {
	case ownCases || !s.bothCases && !goesOn:
		return a.Runs
	case s.Cases == nil:
		s.decline(`Which cases do you mean? Name them, as in "in the high-generation and high-load cases".`, "指哪两种方式？请说明，例如“在高发电和高负荷场景下”。")
	}
	for _, run := range s.Cases {
		run.Analysis = ""
		runs = append(runs, run.Over(own))
	}
	return runs
}

// noteCases remembers what sets runs apart. One operating case brings the other to mind.
func (s *session) noteCases(runs []grammar.Run) {
	switch first := runs[0]; {
	case caseOf(first) != "" && (len(runs) == 1 || caseOf(first) != caseOf(runs[len(runs)-1])):
		s.Cases, s.Paired = nil, len(runs) > 1
		for _, id := range operatingCases {
			s.Cases = append(s.Cases, grammar.Run{Analysis: first.Analysis, Options: []string{id}})
		}
	case len(runs) == 2 && first.Analysis == runs[1].Analysis:
		s.Cases, s.Paired = nil, false
		for i, run := range runs {
			apart := slices.DeleteFunc(slices.Clone(run.Options), func(id string) bool { return slices.Contains(runs[1-i].Options, id) })
			s.Cases = append(s.Cases, grammar.Run{Method: run.Method, Options: apart})
		}
	}
}

// mark says which of several runs a finding is from, in its text and on its tables.
func (s *session) mark(found *finding, variant string) {
	found.text = s.say("%s: %s", "%s：%s", capital(variant), found.text)
	for i, table := range found.tables {
		found.tables[i].Header = slices.Concat([]string{s.say("%s (%s)", "%s（%s）", table.Header[0], variant)}, table.Header[1:])
	}
}

// inCase returns the network in a load and generation case. The case goes under the
// edits, so that what the user added or set keeps the value that they gave.
func (s *session) inCase(at state, id string) protocol.InContext {
	in := s.context(0)
	if at == unedited {
		in = s.context(at)
	}
	for _, c := range s.call(protocol.ListCasesID, in).at("cases").items() {
		if name := c.at("case").text(); "high_"+name == id {
			id = name // the model's own
		}
	}
	patches := []protocol.Patch{{Operation: protocol.ApplyCase, Case: id}}
	for _, l := range s.Layers[:max(at, 0)] {
		patches = append(patches, l.Patches...)
	}
	return s.derive(in, patches).context()
}
