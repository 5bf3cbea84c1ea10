package grammar

import "slices"

// takeConditions finds the clauses that test something, and what each one guards.
func (p *parser) takeConditions() {
	var last *Condition
	for i, c := range p.clauses {
		tested := c
		if c.lead == "if_so" || c.lead == "else" && last == nil {
			for j := i - 1; j >= 0 && (tested == c || len(tested.frames) == 0); j-- {
				tested = p.clauses[j]
			}
		}
		tests := len(tested.frames) == 1 && (tested.frames[0].has(filter) || tested.frames[0].has(state)) && len(tested.edits) == 0
		if c.lead == "unless" || c.lead == "when" && tests && (c.frames[0].has(asking, "any") || i+1 < len(p.clauses) && len(p.clauses[i+1].edits) > 0) {
			c.lead, c.negated = "if", c.lead == "unless"
		}
		switch {
		case c.lead == "else" && last != nil:
			p.guard(i, &Condition{Ask: last.Ask, Want: !last.Want})
		case c.lead == "if_so" && !slices.ContainsFunc(p.clauses[i:], func(o *clause) bool { return len(o.edits)+len(o.settings) > 0 }): // "if so, which?"
		case c.lead == "if_so" || c.lead == "else":
			if !tests || tested == c {
				p.fail(Unread, c.items...)
				continue
			}
			last = p.condition(tested)
			p.guard(i, &Condition{Ask: last.Ask, Want: c.lead == "if_so"})
		case c.negated && !tests, c.lead == "if" && !tests && len(c.edits)+len(c.settings) == 0 && slices.ContainsFunc(c.frames, func(f *frame) bool { return f.headed() || f.subject() }):
			p.fail(Unread, c.items...)
		case c.lead == "if" && tests:
			ahead := i+1 < len(p.clauses) && p.clauses[i+1].sentence == c.sentence
			behind := i > 0 && p.clauses[i-1].sentence == c.sentence && len(p.clauses[i-1].edits)+len(p.clauses[i-1].settings) > 0 && len(p.clauses[i-1].frames) == 0
			switch {
			case ahead && (len(p.clauses[i+1].edits) > 0 || !behind || len(p.clauses[i+1].frames) == 0):
				last = p.condition(c)
				p.guard(i+1, last)
			case behind:
				last = p.condition(c)
				p.clauses[i-1].guard = last
			case c.negated:
				p.fail(Unread, c.items...)
			default:
				c.frames[0].items = append(c.frames[0].items, whether())
			}
		}
	}
}

// splitCondition cuts "if any line exceeds 80% open it" where its comma would be.
func splitCondition(c *clause) []*clause {
	test, verb := max(c.index(filter), c.index(state)), c.index(action)
	if c.lead != "if" || test < 0 || verb < test {
		return []*clause{c}
	}
	rest := &clause{items: c.items[verb:], lead: "comma", sentence: c.sentence, stage: c.stage}
	c.items = c.items[:verb]
	return []*clause{c, rest}
}

func whether() *item {
	it := &item{}
	it.Class, it.Meaning = asking, "whether"
	return it
}

func (p *parser) condition(c *clause) *Condition {
	f := c.frames[0]
	f.items = append(f.items, whether())
	asks := p.asks(f)
	if len(asks) != 1 || asks[0].Form != Whether {
		p.fail(Unread, c.items...)
	}
	a := &asks[0]
	a.Runs = []Run{{Method: p.methodBefore(c)}}
	c.condition = &Condition{Ask: a, Want: !c.negated}
	return c.condition
}

// guard puts the clause at i under a condition, and the edits that follow it in the sentence.
// Once an edit is guarded, what is asked after it is asked either way.
func (p *parser) guard(i int, condition *Condition) {
	edited := false
	for _, c := range p.clauses[i:] {
		if c != p.clauses[i] && (c.sentence != p.clauses[i].sentence || c.lead == "if" || c.lead == "else") {
			return
		}
		if edited = edited || len(c.edits) > 0; len(c.edits) > 0 || !edited {
			c.guard = condition
		}
	}
}
