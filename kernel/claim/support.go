package claim

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/evidence"
)

// support finds the evidence that an answer's statements may rest on.
type support struct {
	sources Sources
	all     []*Source
	fields  map[string][]Claim
}

// nearest yields the values that a statement may rest on, nearest first: those
// of its clause, its sentence and the whole answer. After the values shown in
// each come the other fields of those that pass withFields.
func (e *support) nearest(s statement, withFields func(Claim) bool) iter.Seq[[]Claim] {
	return func(yield func([]Claim) bool) {
		for _, text := range []string{s.before + s.after, s.lead + s.rest, s.prose.text} {
			shown := e.shownIn(s.prose, text)
			if !yield(shown) {
				return
			}
			var fields []Claim
			read := map[string]bool{}
			for _, c := range shown {
				if !read[c.parent()] && withFields(c) {
					read[c.parent()], fields = true, append(fields, e.fieldsBeside(c)...)
				}
			}
			if !yield(fields) {
				return
			}
		}
	}
}

// shownIn returns the values of the slots in part of an answer, with those that they were calculated from.
func (e *support) shownIn(p prose, text string) (shown []Claim) {
	read := map[string]bool{}
	for _, slot := range p.slotsIn(text) {
		if read[slot.written] {
			continue
		}
		read[slot.written] = true
		for _, fact := range slot.facts {
			shown = append(append(shown, e.operands(fact.Claim)...), fact.Claim)
		}
	}
	return shown
}

// parent names the object or the list that holds a value.
func (c Claim) parent() string { return string(c.Ref) + c.Path[:strings.LastIndex(c.Path, "/")] }

// records returns the run's records, oldest first.
func (e *support) records() []*Source {
	for {
		source, err := e.sources(fmt.Sprintf("r%d", len(e.all)+1))
		if err != nil {
			return e.all
		}
		e.all = append(e.all, source)
	}
}

func (e *support) recordOf(c Claim) *Source {
	for _, source := range e.records() {
		if source.Ref == c.Ref {
			return source
		}
	}
	return NewSource(c.Ref, &evidence.Record{})
}

// operands returns the values from the evidence that went into a calculated one.
func (e *support) operands(c Claim) (operands []Claim) {
	var calculation struct {
		Operands []Claim `json:"operands"`
	}
	if c.Path != "/result/value" || json.Unmarshal(e.recordOf(c).Record.Result, &calculation) != nil {
		return nil
	}
	return slices.DeleteFunc(calculation.Operands, func(operand Claim) bool { return operand.Ref == "" })
}

// fieldsBeside returns the values of the object that holds a value.
func (e *support) fieldsBeside(c Claim) []Claim {
	if e.fields == nil {
		e.fields = map[string][]Claim{}
	}
	if e.fields[c.parent()] == nil {
		for _, fact := range e.recordOf(c).Facts() {
			e.fields[fact.parent()] = append(e.fields[fact.parent()], fact.Claim)
		}
	}
	return e.fields[c.parent()]
}

// summaries returns the values of the records that a text cites, outside their lists.
func (e *support) summaries(p prose) (values []Claim) {
	read := map[evidence.Ref]bool{}
	for _, slot := range p.slots {
		if len(slot.facts) == 0 || read[slot.facts[0].Ref] {
			continue
		}
		read[slot.facts[0].Ref] = true
		for _, fact := range e.recordOf(slot.facts[0].Claim).Facts() {
			if _, isText := fact.Value.(string); !isText && !inList.in(fact.Path) {
				values = append(values, fact.Claim)
			}
		}
	}
	return values
}

// latestVerdicts returns the booleans and the fault of each recent record, newest
// first. An authority's own yes or no decides a state even where no slot shows it.
func (e *support) latestVerdicts() (groups [][]Claim) {
	const recent = 16
	for i := len(e.records()) - 1; i >= 0 && len(groups) < recent; i-- {
		var verdicts []Claim
		for _, fact := range e.all[i].Facts() {
			if _, ok := fact.Value.(bool); ok && !inList.in(fact.Path) || fact.Path == "/error/code" {
				verdicts = append(verdicts, fact.Claim)
			}
		}
		groups = append(groups, verdicts)
	}
	return groups
}

var inList = lazy(`/\d+(?:/|$)`)
