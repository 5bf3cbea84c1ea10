package planner

import (
	"slices"
	"strings"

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
	study, problem := grammar.Parse(s.question, s.Asks)
	bare := problem == nil && len(study.Steps) == 1 && study.Steps[0].Ask != nil && study.Steps[0].Ask.Form == grammar.Details
	if len(pending) != 2 || problem == nil && !bare {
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

// afterDecline returns what a declined turn hands on. Its edits are dropped. If it named
// another network, later turns must not fall back on the old one unawares.
func (s *session) afterDecline(before memory, problem *grammar.Problem) memory {
	kept := before
	switch {
	case problem != nil && problem.Reason == grammar.UnknownNetwork:
		kept = memory{}
	case problem != nil && len(problem.Networks) > 0 && !slices.Contains(problem.Networks, before.Network):
		kept = memory{Named: problem.Networks[0]}
	case s.Network != before.Network:
		kept = memory{Network: s.Network, Title: s.Title, Original: s.Original, Root: s.Original, Unrated: s.Unrated, Files: s.Files}
	}
	kept.Pending = nil
	switch {
	case len(s.question) > maxPending:
	case problem == nil && s.Network == "":
		kept.Pending = []string{"", ": " + s.question}
	case problem != nil && slices.Contains([]grammar.Reason{grammar.NoSize, grammar.NoPlace}, problem.Reason):
		if head, tail, found := strings.Cut(s.question, problem.Text); found {
			kept.Pending = []string{head + problem.Text, tail}
		}
	}
	return kept
}
