package planner

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"capstone/domainpacks/grid/planner/grammar"
	"capstone/domainpacks/grid/planner/vocabulary"
)

// maxPending is the longest question that is kept until its missing part comes.
const maxPending = 2000

// read parses the turn's question. A reply to a question back, such as "10%" or
// "case14", is read as part of the question that lacked it.
func (s *session) read() (*grammar.Study, *grammar.Problem) {
	pending := s.Pending
	s.question, s.Pending = vocabulary.Normalise(s.takeFileName(s.turn.Question)), nil
	if s.Lapsed && !s.questionHas(vocabulary.ClassNetwork) {
		s.Asks = nil
	}
	if s.Missed != nil && s.questionHas(vocabulary.ClassNumber, vocabulary.ClassName) {
		s.Asks = s.Missed
	}
	s.Missed, s.Lapsed = nil, false
	study, problem := grammar.Parse(s.question, s.Asks, s.lastEdits(pending)...)
	if len(s.turn.Inputs) > 0 && (problem == nil && s.mayHoldName() || problem != nil && problem.Reason != grammar.TooLong) {
		s.question = s.quoteNames()
		study, problem = grammar.Parse(s.question, s.Asks, s.lastEdits(pending)...)
	}
	bare := problem == nil && len(study.Steps) == 1 && study.Steps[0].Ask != nil && study.Steps[0].Ask.Form == grammar.Details
	if len(pending) != 2 || problem == nil && !bare && !s.suppliesData() {
		return study, problem
	}
	whole := pending[0] + " " + strings.TrimRight(s.question, ".?! ") + " " + pending[1]
	completed, still := grammar.Parse(whole, s.Asks)
	if still != nil {
		return study, problem
	}
	s.question, s.chinese = whole, isChinese(whole)
	s.asked.AddQuestion(whole)
	return completed, nil
}

// suppliesData reports whether the question only says what data to use: "with typical values".
func (s *session) suppliesData() bool {
	alone, problem := grammar.Parse(s.question, nil)
	return problem == nil && len(alone.Networks) == 0 && !slices.ContainsFunc(alone.Steps, func(step grammar.Step) bool {
		return step.Ask == nil || !step.Ask.Optional || !slices.ContainsFunc(step.Ask.Runs[0].Options, func(id string) bool { return id == "typical_values" || id == "simulated" })
	})
}

// lastEdits returns the edits that a follow-up may vary, with "it" and "there" replaced by
// what they stood for. A reply to a question back varies none.
func (s *session) lastEdits(pending []string) (edits []grammar.Edit) {
	if !s.Edited || pending != nil {
		return nil
	}
	for _, l := range s.Layers[s.lastTurn():] {
		edit, patch := l.Edit, l.Patches[0]
		bus, added := l.addedAt()
		switch at := edit.Target.At; {
		case at != nil && at.Prior != "" && added && len(l.Patches) == 1:
			edit.Target.At = &bus
		case at != nil && at.Prior != "":
			return nil
		case edit.Target.Prior != "":
			edit.Target = patched(patch)
		}
		edits = append(edits, edit)
	}
	return edits
}

// afterDecline returns what a declined turn hands on. Its edits are dropped. If it named
// another network, later turns must not fall back on the old one unawares.
func (s *session) afterDecline(before memory, study *grammar.Study, problem *grammar.Problem) memory {
	kept := before
	switch {
	case problem != nil && problem.Reason == grammar.UnknownNetwork:
		kept = memory{}
	case problem != nil && len(problem.Networks) > 0 && !slices.Contains(problem.Networks, before.Network):
		kept = memory{Named: problem.Networks[0]}
	case s.Network != before.Network:
		kept = memory{Network: s.Network, Title: s.Title, Original: s.Original, Root: s.Original, Unrated: s.Unrated, Files: s.Files}
	}
	if kept.Missed = nil; study != nil && len(study.Steps) == 1 && study.Steps[0].Ask != nil && len(study.Steps[0].Ask.Of.Refs) > 0 {
		kept.Missed = []grammar.Ask{*study.Steps[0].Ask}
	}
	kept.Pending, kept.Dropped = nil, s.questionHas("action")
	kept.Edited = kept.Edited && !kept.Dropped
	switch {
	case len(s.question) > maxPending:
	case s.lacking:
		kept.Pending = []string{strings.TrimRight(s.question, ".?! ") + ",", ""}
	case problem == nil && s.Network == "":
		kept.Pending = []string{"", ": " + s.question}
	case problem != nil && slices.Contains([]grammar.Reason{grammar.NoSize, grammar.NoPlace}, problem.Reason):
		if head, tail, found := strings.Cut(s.question, problem.Text); found {
			kept.Pending = []string{head + problem.Text, tail}
		}
	}
	if kept.Pending == nil {
		s.lapse(&kept, study, problem)
	}
	return kept
}

// lapse keeps a follow-up that leans on a declined question from being applied to the turn before it.
// A question on another subject altogether, such as the weather, is passed over.
func (s *session) lapse(kept *memory, study *grammar.Study, problem *grammar.Problem) {
	asked := s.questionHas(vocabulary.ClassQuantity, vocabulary.ClassAnalysis, "order", "compare", "state") && (problem == nil || problem.Reason != grammar.Outside)
	if asked || s.questionHas(vocabulary.ClassNumber) {
		kept.Focus = slices.DeleteFunc(slices.Clone(kept.Focus), func(group []element) bool { return !group[0].New })
	}
	switch {
	case !asked || kept.Dropped:
	case problem != nil:
		kept.Lapsed = true
	case len(s.runs) > 0: // it was run, and an edit may give it a solution
		kept.Asks, kept.Lapsed = nil, false
		for _, step := range study.Steps {
			if step.Ask != nil {
				kept.Asks = append(kept.Asks, *step.Ask)
			}
		}
	}
}

func (s *session) questionHas(classes ...vocabulary.Class) bool {
	return slices.ContainsFunc(s.words.Lex(s.question), func(t vocabulary.Token) bool { return slices.Contains(classes, t.Class) })
}

// questionMatches reports whether the question holds any of these pieces of text, which are parted by "|".
func (s *session) questionMatches(pieces string) bool {
	question := strings.ToLower(quotedText().ReplaceAllString(s.question, ""))
	return slices.ContainsFunc(strings.Split(pieces, "|"), func(piece string) bool { return strings.Contains(question, piece) })
}

var quotedText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"`) })
