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
	// edited is what the last turn changed, which a follow-up may vary.
	edited []Edit
	// repeats is set if the question is the last one again, with a new limit or count.
	repeats bool

	study    Study
	all      []*clause
	frames   []*frame
	outages  *Selection
	values   map[string]Number // of every run
	problems []*Problem
	// describes is set if the question spells out a network.
	describes bool
	// What the question as a whole is about.
	faults, sweeps, reports, consumes, yields bool
}

// Parse reads a question, given the last turn's asks and edits. A *Problem says which part of it could not be read.
func Parse(question string, previous []Ask, edited ...Edit) (*Study, *Problem) {
	p := &parser{words: vocabulary.Builtin(), text: vocabulary.Normalise(question), previous: previous, edited: edited}
	tokens := p.words.Lex(p.text)
	if len(tokens) > maxTokens {
		return nil, &Problem{Reason: TooLong}
	}
	s := p.takeStrangers(p.takeNetworks(p.takeContest(p.chunk(p.fold(p.words.Rephrase(p.inContext(tokens)))))))
	p.survey(s)
	s = p.takeBand(p.takeFaultData(p.faultCases(p.takeDescribed(p.takeValues(p.takeRecall(p.takeVariation(s)))))))
	p.all = p.clauses(s)
	for _, c := range p.all {
		p.takeSettings(c)
	}
	for _, c := range p.all {
		p.takeEdits(c)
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
	return slices.Index([]Reason{Outside, UnknownNetwork, NoSize, Unknown, Several, NoValue, NoSign, NoPlace, NoTarget, Unread, NoAsk}, p.Reason)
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

// takeStrangers reports the words that are unknown or out of scope.
func (p *parser) takeStrangers(s items) items {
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

// takeRecall reads the words that say what becomes of the conversation's edits.
func (p *parser) takeRecall(s items) items {
	compares := s.has(asking, "change", "compare", "up", "down") || s.has(asking, "amount") && s.has(action, "up", "down") && !s.has(number)
	for _, it := range s {
		switch {
		case it.is(refer, "undo"), it.is(refer, "instead") && s.has(action):
			p.study.Undo, it.used = true, true
		case it.is(refer, "reset"), it.is(refer, "base") && !compares && (s.has(action) || s.has(analysis) || len(p.study.Networks) > 0) && !s.has(refer, "before") && !s.has(link, "and", "then"):
			p.study.Reset, it.used = true, true
		case it.is(refer, "keep"), it.is(refer, "instead"):
			p.study.Carry, it.used = true, true
		case it.is(refer, "cases"):
			p.study.BothCases, it.used = true, true
		case it.is(refer, "connection"):
			p.study.AtConnection, it.used = true, true
		case it.is(refer, "same"):
			p.study.Carry = true
		}
	}
	return s.unused()
}

// takeApposition drops the "one of the generators" before "gen 2 trips". Any other subject
// that an edit leaves behind, with nothing asked of it, must not drift to another clause.
func (p *parser) takeApposition(c *clause) {
	rest := &frame{items: c.unused()}
	if len(c.edits) == 0 || rest.headed() || rest.has(action) || rest.has(asking) {
		return
	}
	for _, it := range rest.items {
		if it.is(refer, It, Them) || it.is(kind) && table(it.Meaning) == c.edits[0].Target.Kind {
			it.used = true
		} else if it.is(kind) && !it.is(kind, "ext_grid") || it.is(element) && c.edits[0].Action == Off && !c.edits[0].Target.Narrowed() {
			p.fail(Unread, c.items...)
		}
	}
}

// takeHeld drops "loads unchanged", which is so unless an edit says otherwise.
func (p *parser) takeHeld(c *clause) {
	s := c.unused()
	if s.has(refer, "other") && s.has(negation, "unchanged") && len(c.edits) == 0 {
		s.at(0).absorb(s...) // "everything else unchanged"
	}
	if !s.has(negation, "unchanged") || slices.ContainsFunc(s, func(it *item) bool {
		return !it.is(negation, "unchanged") && !it.is(kind) && !it.is(asking, "all") && !it.is(quantity, "p", "generation", "setpoint") && (!it.is(quantity, "q") || p.changes("q"))
	}) {
		return
	}
	for _, it := range s {
		for _, other := range p.all {
			if it.is(kind) && slices.ContainsFunc(other.edits, func(e *Edit) bool { return e.Target.Kind == it.Meaning && !e.Target.Narrowed() && e.Action != Add }) {
				return
			}
		}
	}
	for _, it := range s {
		it.used = true
	}
}

// changes reports whether an edit of the question changes a quantity.
func (p *parser) changes(id string) bool {
	return slices.ContainsFunc(p.all, func(c *clause) bool {
		return slices.ContainsFunc(c.edits, func(e *Edit) bool {
			return slices.ContainsFunc(e.Settings, func(s Setting) bool { return s.Quantity == id })
		})
	})
}
