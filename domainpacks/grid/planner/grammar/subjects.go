package grammar

import (
	"slices"
	"strconv"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// inContext gives the words the senses that they have in a question on this subject:
// "dispatch" in an optimal power flow, "short" in a fault study. See senses.yaml.
func (p *parser) inContext(tokens []vocabulary.Token) []vocabulary.Token {
	s := make(items, len(tokens))
	for i, token := range tokens {
		s[i] = &item{Token: token}
	}
	phased := s.has(network, "ieee_european_lv_asymmetric") || s.has(option, "unbalanced", "per_phase") || p.saying("906-bus", "906 bus", "906节点") || s.has(quantity, "unbalance", "neutral_current") ||
		s.has(option, "three_phase") && s.has(analysis, "powerflow")
	outage := s.has(analysis, "contingency", "restoration") || s.has(kind, "line", "trafo") && !p.saying("short", "短路") // "after a fault on line 3"
	faults := s.has(analysis, "short_circuit") && (!outage || s.has(unit, "kA") || s.has(option, "three_phase", "2ph", "1ph")) || s.has(quantity, faultQuantities...) || p.saying("60909") ||
		!phased && s.has(option, faultTypes...) && (s.has(unit, "kA") && s.has(kind, "bus") || p.saying("short"))
	p.describes, p.faults = describesNetwork(s), faults && s.has(option, faultTypes...)
	phased = !faults && (phased || s.has(option, "three_phase") || p.follows(s, "three_phase"))
	for _, subject := range []struct {
		id    string
		holds bool
	}{
		{"described", p.describes},
		{"faults", faults || p.follows(s, "short_circuit")},
		{"phases", phased},
		{"opf", s.has(analysis, "opf", "secure_opf") || s.has(quantity, "cost", "price") || p.saying("optim", "优化") || p.follows(s, "opf")},
	} {
		if subject.holds {
			tokens = p.words.Within(subject.id, p.text, tokens)
		}
	}
	if phased {
		tokens = namePhases(tokens)
		if s.has(phase) && !s.has(option) && !s.has(analysis) { // every part of the question is then about the same study
			tokens = append([]vocabulary.Token{{Class: option, Meaning: "unbalanced"}, {Class: mark, Meaning: ","}}, tokens...)
		}
	}
	return tokens
}

// namePhases puts the word "phase" before "A, B and C", where it goes without saying.
func namePhases(tokens []vocabulary.Token) []vocabulary.Token {
	for i := len(tokens) - 2; i > 1; i-- { // "phase A, phase B" is one list
		if join := tokens[i-1].Meaning; tokens[i].Class == phase && tokens[i+1].Class == letter && (join == "and" || join == ",") && tokens[i-2].Class == letter && i > 2 && tokens[i-3].Class == phase {
			tokens = slices.Delete(tokens, i, i+1)
		}
	}
	i := slices.IndexFunc(tokens, func(t vocabulary.Token) bool { return t.Class == letter && t.Meaning != "a" })
	if i < 0 || slices.ContainsFunc(tokens, func(t vocabulary.Token) bool { return t.Class == phase }) {
		return tokens
	}
	for j := i - 1; j >= 0 && (tokens[j].Class == letter || tokens[j].Meaning == "and" || tokens[j].Meaning == ","); j-- {
		if tokens[j].Class == letter {
			i = j
		}
	}
	return slices.Insert(tokens, i, vocabulary.Token{Class: phase, Meaning: "phase", Start: tokens[i].Start, End: tokens[i].Start})
}

// describesNetwork reports whether the tokens give a voltage and an impedance, and name no network.
func describesNetwork(s items) bool {
	impedance := s.has(unit, "ohm", "ohm/km") || s.has(quantity, "vk", "rx", "xr") || s.has(quantity, "r") && s.has(quantity, "x") || s.has(unit, "MVA", "kVA") && s.has(unit, "percent")
	return impedance && (s.has(unit, "kV", "V") || s.has(quantity, "rated_voltage", "voltage")) && !s.has(network) && !s.has(tag)
}

// blameScope explains a failed reading by a word that asks for what no study gives, or by a year.
func (p *parser) blameScope(tokens []vocabulary.Token) {
	for _, t := range p.words.Within("declined", p.text, tokens) {
		if year, _ := strconv.Atoi(t.Meaning); t.Class == number && year >= 1950 && year <= 2100 && strings.HasSuffix(p.text[:t.Start], "in ") {
			t.Class, t.Meaning = outside, "history"
		}
		unread := func(problem *Problem) bool {
			return (problem.Reason == Unknown || problem.Reason == Unread) && problem.Text != "" && (strings.Contains(problem.Text, t.Text) || strings.Contains(t.Text, problem.Text))
		}
		if t.Class == outside && slices.ContainsFunc(p.problems, unread) {
			p.problems = append(p.problems, &Problem{Reason: Outside, Text: t.Text, Hints: []string{t.Meaning}})
		}
	}
}

// follows reports whether the question goes on from a turn about an analysis.
func (p *parser) follows(s items, id string) bool {
	return len(p.previous) > 0 && slices.ContainsFunc(p.previous[0].Runs, func(r Run) bool { return r.Analysis == id }) && !s.has(network)
}
