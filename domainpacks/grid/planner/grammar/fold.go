package grammar

import (
	"slices"
	"strconv"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// fold drops the words that mean nothing, and turns prepositions and articles into attributes.
func (p *parser) fold(tokens []vocabulary.Token) (out items) {
	next, depth, inquired := &item{}, 0, false
	for i, token := range tokens {
		next.Token = token
		last := out.at(len(out) - 1)
		if next.is(letter) {
			next.Class, next.Meaning = readLetter(tokens, i, last)
		}
		switch {
		case next.is(mark, "(", ")"):
			depth = max(0, depth+map[string]int{"(": 1, ")": -1}[next.Meaning])
			continue
		case next.is(mark, ",", ";", ":") && depth > 0:
			next.Class, next.Meaning = link, "and"
		case next.is(inquire):
			next.gap, next.verb, inquired = true, true, true
			continue
		case next.is(link, "if") && inquired, next.is(refer, "that") && i > 0 && tokens[i-1].Class == inquire && !next.chinese() && testsAhead(tokens[i:]):
			next.Class, next.Meaning = asking, "whether"
		case next.is(auxiliary) && !next.gap && (len(out) == 0 || last.is(mark) || last.is(link)) && supposes(tokens[i:]):
			next.Class, next.Meaning = link, "when"
		case (next.is(auxiliary) || opensQuestion(tokens[i:])) && !next.gap && !resumes(out) && (len(out) == 0 || last.is(mark) || last.is(link) || last.is(network) && (len(out) == 1 || out[len(out)-2].is(mark))):
			next.Class, next.Meaning = asking, "whether"
		case next.is(filler), next.is(auxiliary), next.is(yields):
			if verb := strings.HasSuffix(next.Meaning, "verbs") && !next.chinese(); verb && i > 0 && strings.EqualFold(tokens[i-1].Text, "to") {
				next.prep, next.verb = "", true // an infinitive
			} else if verb || next.is(auxiliary) {
				next.verb = true
			}
			next.the = next.the || strings.EqualFold(next.Text, "the")
			next.gap, p.yields, last.yields = true, p.yields || next.is(yields), last.yields || next.is(yields)
			continue
		case next.is(prep, "an"):
			next.an = true
			continue
		case next.is(prep):
			if next.prep == "" || next.Meaning != "of" && next.Meaning != "in" {
				next.prep = next.Meaning
			}
			continue
		case next.is(unit) && i > 0 && tokens[i-1].Meaning == "(": // "bus 3 (MW)" is no measure
			next.gap = true
		case next.is(number):
			value, _ := strconv.ParseFloat(next.Meaning, 64)
			if next.chinese() && i+1 < len(tokens) && strings.Contains(tokens[i+1].Text, "号") {
				next.Text = next.Meaning // "二号机" is an identifier, as "两台机" is not
			}
			next.number = Number{Value: value, Text: next.Text}
		case next.is(relation, "feeds") && last.is(kind, "ext_grid"): // "what does the slack supply?"
			last.yields = true
		case next.is(kind, "pq_bus"):
			next.Meaning, next.kinds, next.host = "bus", []string{"bus"}, NoSource
		case next.is(kind):
			next.kinds = []string{next.Meaning}
		}
		out, next, inquired = append(out, next), &item{}, false
	}
	return out
}

// opensQuestion tells the "do" of "do voltages stay above 0.95?" from that of "do a power flow".
func opensQuestion(tokens []vocabulary.Token) bool {
	if len(tokens) < 2 || !slices.Contains([]string{"do", "will", "would", "can", "could"}, strings.ToLower(tokens[0].Text)) || !slices.Contains([]class{quantity, kind, network}, tokens[1].Class) {
		return false
	}
	return testsAhead(tokens)
}

// testsAhead reports whether a comparison or a state comes before the next mark.
func testsAhead(tokens []vocabulary.Token) bool {
	end := slices.IndexFunc(tokens, func(t vocabulary.Token) bool { return t.Class == mark || t.Class == compare || t.Class == state })
	return end > 0 && tokens[end].Class != mark
}

// resumes reports whether the items end with an aside in commas, after which a question goes on: "how much, in MW, does …".
func resumes(s items) bool {
	n := len(s)
	return s.at(n-1).is(mark, ",") && s.at(n-2).prep != "" && s.at(n-3).is(mark, ",") && (s.at(n-2).is(unit) || s.at(n-2).is(asking))
}

// supposes tells the "were" of "were line 5 to trip, …" from that of "were any lines overloaded?".
func supposes(tokens []vocabulary.Token) bool {
	end := slices.IndexFunc(tokens, func(t vocabulary.Token) bool { return t.Class == mark && t.Meaning != "(" && t.Meaning != ")" })
	return strings.EqualFold(tokens[0].Text, "were") && end > 0 && tokens[end].Meaning == ","
}

// readLetter decides whether a, b or c is a phase, a unit, a capacitance or an article.
func readLetter(tokens []vocabulary.Token, i int, last *item) (class, string) {
	// A run of letters such as "A, B and C" belongs to a phase word at either end.
	for _, step := range []int{-1, 1} {
		for j := i + step; j >= 0 && j < len(tokens); j += step {
			t := tokens[j]
			if t.Class == phase && (tokens[i].Text != "a" || step < 0 || j > i+1 || t.Start == tokens[i].End) || t.Meaning == "three_phase" && j > i+1 || t.Meaning == "three_phase" && tokens[i].Meaning != "a" {
				return letter, tokens[i].Meaning
			}
			if t.Class != letter && t.Meaning != "and" && t.Meaning != "," {
				break
			}
		}
	}
	ends := i+1 == len(tokens) || tokens[i+1].Class == mark
	switch letter := tokens[i].Meaning; {
	case letter == "c":
		return quantity, "c"
	case letter == "b":
		return unknown, "b"
	case tokens[i].Text == "A" && (last.is(number) && tokens[i-1].Class == number || ends || i > 0 && tokens[i-1].Meaning == "in"), last.is(number) && last.End == tokens[i].Start:
		return unit, "A"
	}
	return prep, "an"
}
