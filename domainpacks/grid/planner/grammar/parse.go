package grammar

import (
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// maxTokens is the longest question that is read. Real ones have under two hundred.
const maxTokens = 600

type parser struct {
	words *vocabulary.Vocabulary
	text  string
	// previous is what the last turn asked, which a follow-up leaves unsaid.
	previous []Ask
	// lastEdits is what the last turn changed, which a follow-up may vary.
	lastEdits []Edit
	// repeats is set if the question is the last one again, with a part of it changed.
	repeats bool

	study    Study
	clauses  []*clause
	frames   []*frame
	outages  *Selection
	values   map[string]Number // of every run
	problems []*Problem
	// describes is set if the question spells out a network.
	describes bool
	// The question as a whole is about a short circuit, many outages or a study with a report.
	faults, sweeps, reports bool
	// consumes is set if it asks what branches use up, and yields if it has a verb such as "produce".
	consumes, yields bool
}

// Parse reads a question, given the last turn's asks and edits. A *Problem says which part of it could not be read.
func Parse(question string, previous []Ask, lastEdits ...Edit) (*Study, *Problem) {
	p := &parser{words: vocabulary.Builtin(), text: vocabulary.Normalise(question), previous: previous, lastEdits: lastEdits}
	tokens := p.words.Lex(p.text)
	if len(tokens) > maxTokens {
		return nil, &Problem{Reason: TooLong}
	}
	s := p.fold(p.words.Rephrase(p.inContext(tokens)))
	for _, pass := range []func(items) items{
		p.chunk, p.takeContest, p.takeNetworks, p.takeUnknown, p.survey,
		p.takeRemoval, p.takeVariation, p.takeRecall, p.takeValues, p.takeDescribed, p.faultCases, p.takeFaultData, p.takeBand,
	} {
		s = pass(s)
	}
	p.clauses = p.splitClauses(s)
	for _, c := range p.clauses {
		p.takeSettings(c)
	}
	for _, c := range p.clauses {
		p.takeEdits(c)
		p.checkWithinEdits(c)
		p.takeHeld(c)
		p.takeApposition(c)
		// A negation must stay in its clause, or it would turn another clause around.
		if i := c.index(negation, "not", "without"); i >= 0 && (len(c.edits) > 0 || !c.has(filter) && !c.has(state) && !c.items.at(i+1).is(kind)) {
			p.fail(Unread, c.items[i:]...)
		}
	}
	p.sequence()
	p.study.Undo = p.study.Undo || p.resizesAgain()
	if len(p.problems) == 0 {
		p.account(s)
	}
	if len(p.problems) > 0 {
		p.blameUnknownCase()
		p.blameScope(tokens)
		problem := slices.MinFunc(p.problems, func(a, b *Problem) int { return urgency(a) - urgency(b) })
		problem.Networks = p.study.Networks
		return nil, problem
	}
	return &p.study, nil
}

// urgency puts first the problem that best explains the others.
func urgency(p *Problem) int {
	return slices.Index([]Reason{Outside, UnknownNetwork, PartlyUndone, NoSize, Unknown, Several, NoValue, NoSign, NoPlace, NoTarget, Unread, NoVerdict, NoAsk}, p.Reason)
}

// fail records a problem with the stretch of the question that the items cover.
func (p *parser) fail(reason Reason, s ...*item) *Problem {
	start, end := len(p.text), 0
	for _, it := range s {
		if it.End > 0 {
			start, end = min(start, it.Start), max(end, it.End)
		}
	}
	problem := &Problem{Reason: reason, Text: strings.TrimSpace(p.text[min(start, end):end])}
	p.problems = append(p.problems, problem)
	return problem
}

// takeUnknown reports the words that are unknown or out of scope.
func (p *parser) takeUnknown(s items) items {
	for i, it := range s {
		if it.is(outside) {
			p.fail(Outside, it).Hints, it.used = []string{it.Meaning}, true
		} else if it.is(unknown) && !it.used {
			j := i + 1
			for s.at(j).is(unknown) && s.at(j).Start <= s[j-1].End+8 {
				j++
			}
			p.fail(Unknown, s[i:j]...)
			it.absorb(s[i:j]...)
		}
	}
	return s.unused()
}
