// Package planner answers grid questions without a model. It reads a question
// into a study, and declines what it cannot fully read.
package planner

import (
	_ "embed"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/guides"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/pack"
)

//go:embed vocabulary.yaml
var vocabulary []byte

// Planner is the grid pack's offline planner.
type Planner struct{ phrases map[string]token }

// New returns a planner with the built-in vocabulary.
func New() *Planner {
	var classes map[string]map[string][]string
	if err := yaml.Unmarshal(vocabulary, &classes); err != nil {
		panic(err) // the file is embedded, and tested
	}
	p := &Planner{map[string]token{}}
	for class, meanings := range classes {
		for meaning, phrases := range meanings {
			for _, phrase := range phrases {
				p.phrases[phrase] = token{class, meaning, phrase}
			}
		}
	}
	return p
}

// Terms lists the names with digits that answers use.
func (p *Planner) Terms() (terms []string) {
	for _, t := range p.phrases {
		if t.class == "network" {
			terms = append(terms, t.meaning)
		}
	}
	return terms
}

// study is a question as it was read.
type study struct {
	network, analysis, kind, quantity, order, purpose string
	index                                             string // of the element asked about
	limit                                             int    // of a ranking
}

// read returns the study, or the part of the question that does not fit one.
func read(tokens []token) (s study, unread string) {
	fields := map[string]*string{"network": &s.network, "analysis": &s.analysis, "kind": &s.kind, "quantity": &s.quantity, "order": &s.order, "purpose": &s.purpose}
	for i, t := range tokens {
		field, known := fields[t.class]
		number, err := strconv.Atoi(t.text)
		switch {
		case known && (*field == "" || *field == t.meaning):
			*field = t.meaning
		case err == nil && i > 0 && tokens[i-1].class == "kind" && s.index == "":
			s.index = t.text
		case err == nil && s.limit == 0 && number > 0:
			s.limit = number
		default:
			return s, t.text
		}
	}
	if s.limit > 0 && s.order == "" {
		return s, strconv.Itoa(s.limit)
	}
	return s, ""
}

// Plan implements pack.Planner.
func (p *Planner) Plan(turn *pack.Turn) (claim.Draft, error) {
	a := &answer{turn: turn, draft: claim.Draft{Status: claim.Answered, Language: "en"}}
	if strings.ContainsFunc(turn.Question, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		a.draft.Language = "zh"
	}
	s, unread := read(p.lex(turn.Question))
	if s.network == "" && len(turn.Inputs) > 0 {
		s.network = protocol.FilePrefix + turn.Inputs[0]
	}
	topic := map[string]string{"ext_grid": "slack-bus", "powerflow.dc": "dc-power-flow"}[s.kind+s.analysis]
	switch {
	case unread != "":
		return a.decline("I could not read %q.", "无法理解“%s”。", unread), nil
	case s.purpose != "" && topic != "" && s.quantity+s.index == "":
		guide := guides.Get(a.draft.Language + "/" + topic)
		turn.Quote(guide.ID)
		a.draft.Text = guide.Text
		return a.draft, nil
	case s.network == "":
		return a.decline("Which network do you mean?", "请指明要计算的网络。"), nil
	}
	err := a.run(s)
	if _, refused := errors.AsType[*capability.Fault](err); refused && a.last.Handle != "" {
		return a.decline("No answer: %s.", "无法回答：%s。", a.last.Slot("/message")), nil
	} else if errors.Is(err, errUnsupported) {
		return a.decline("I cannot answer that kind of question.", "无法回答这类问题。"), nil
	}
	return a.draft, err
}
