package claim

import (
	"math"
	"strings"
	"sync"
)

// multiple is the unit of "twice" and "half".
const multiple = "times"

var englishValues = sync.OnceValue(func() map[string]float64 {
	values := map[string]float64{"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "dozen": 12, "nought": 0, "nil": 0, "unity": 1}
	for i, word := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
		values[word] = float64(i)
	}
	for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		values[word], values[strings.TrimSuffix(word, "y")+"ieth"] = float64(20+10*i), float64(20+10*i)
	}
	for i, word := range strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth") {
		values[word] = float64(i + 1)
	}
	for _, word := range strings.Fields("couple tens dozens hundreds thousands millions billions hundredth thousandth quarter quarters thirds fifths tenths twenties thirties forties fifties sixties seventies eighties nineties") {
		values[word] = math.NaN()
	}
	return values
})

var (
	latinWord = lazy(`[A-Za-z]+`)
	romanWord = lazy(`^(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})$`)
	multiples = sync.OnceValue(func() map[string]float64 {
		return map[string]float64{"half": 0.5, "halve": 0.5, "halved": 0.5, "halving": 0.5, "twice": 2, "double": 2, "doubled": 2, "doubles": 2, "doubling": 2,
			"thrice": 3, "triple": 3, "tripled": 3, "triples": 3, "tripling": 3, "quadruple": 4, "quadrupled": 4}
	})
	multiplied = lazy(`^(?:\s+(?:the|that|this|those|all|every|each|it|its|their|what)\b|\s*\p{Co}|\s*(?:[,.;]|$))`)

	// "One" is mostly a pronoun, and small numbers make adjectives such as "two-way".
	pronounBefore = lazy(`\b(?:(?:the|this|that|which|each|every|any|no|another|n?either|an?)(?: [a-z-]+){0,2}|by|from|than|at least|at|not) $`)
	pronounAfter  = lazy(`^(?: (?:of|by one|another|after|can|may|might|could|should|would|must|per|way|reason|end|side|snapshot|moment|instant|operating point|example|option|possible|at a time)\b|'s|[^,.;]{0,40}\b(?:at a time|in turn|at once)\b)`)
	takesObject   = lazy(`\b(?:run|do|try|want|like|need|add|make|pick|choose|give me|name) $`)
	pairAfter     = lazy(`^ (?:ends|sides|terminals)\b`)
	adjectiveOf   = lazy(`^-[a-z]{3,}`)
	// remarks are what an answer counts in itself, and not in the system of record.
	remarks    = lazy(`^(?: of)?(?: (?:more|other|last|important|key|main|quick|small))? (?:things?|caveats?|remarks?|reasons?|assumptions?|suggestions?|observations?|takeaways?|ways?|changes|edits|studies|steps|options|checks|analyses|notes?:|points to)(?:\b|\s)`)
	magnitudes = lazy(`(?i)\borders? of magnitude\b`)
	fractionOf = lazy(`\b(?:a|by a) $`)
)

// englishNumbers finds the numbers that are written in English words or Roman numerals.
func englishNumbers(text string) (spans []span) {
	words := latinWord().FindAllStringIndex(text, -1)
	word := func(i int) string { return strings.ToLower(text[words[i][0]:words[i][1]]) }
	joined := func(i int) bool {
		return i < len(words) && words[i][0]-words[i-1][1] == 1 && strings.ContainsRune(" -", rune(text[words[i][0]-1]))
	}
	for _, at := range magnitudes().FindAllStringIndex(text, -1) {
		spans = append(spans, span{start: at[0], end: at[1], value: math.NaN()})
	}
	for i := 0; i < len(words); i++ {
		start, end := words[i][0], words[i][1]
		if factor, ok := multiples()[word(i)]; ok {
			if _, after := window(text, start, end); word(i) != "double" && word(i) != "triple" || multiplied.in(after) {
				spans = append(spans, span{start, end, factor, multiple})
			}
			continue
		}
		parts := splitNumberWords(strings.TrimSuffix(word(i), "fold"))
		if written := text[start:end]; len(written) > 1 && written != "LV" && romanWord.in(written) {
			spans = append(spans, span{start: start, end: end, value: math.NaN()})
		}
		if parts == nil {
			continue
		}
		alone := len(parts) == 1 && parts[0] == word(i)
		for joined(i + 1) {
			if more := splitNumberWords(word(i + 1)); more != nil {
				parts, i = append(parts, more...), i+1
			} else if link := word(i + 1); joined(i+2) && splitNumberWords(word(i+2)) != nil && (link == "point" || link == "and" && englishValues()[word(i)] >= 100) {
				parts, i = append(parts, link), i+1
			} else {
				break
			}
			end, alone = words[i][1], false
		}
		if before, after := window(text, start, end); !alone || !isIdiom(parts[0], strings.ToLower(before), after) {
			spans = append(spans, span{start: start, end: end, value: readEnglish(parts)})
		}
	}
	return spans
}

// splitNumberWords returns the number words that make up a word, as in
// "fortythree", or nil.
func splitNumberWords(word string) []string {
	const longestWord, longestRun = 12, 64
	for length := min(len(word), longestWord); length >= 3 && len(word) <= longestRun; length-- {
		if _, ok := englishValues()[word[:length]]; !ok {
			continue
		}
		if length == len(word) {
			return []string{word}
		}
		if rest := splitNumberWords(word[length:]); rest != nil {
			return append([]string{word[:length]}, rest...)
		}
	}
	return nil
}

// isIdiom reports whether a lone number word counts nothing here.
func isIdiom(word, before, after string) bool {
	if _, length := unitAt(after); length > 0 {
		return false
	}
	after = strings.ToLower(after)
	if value := englishValues()[word]; (word == "couple" || value >= 1 && value <= 4) && remarks.in(after) {
		return true
	}
	switch word {
	case "unity":
		return !asserts.in(strings.TrimSpace(before))
	case "first", "second":
		return true
	case "third":
		return !fractionOf.in(before) || !multiplied.in(after) && !strings.HasPrefix(after, " of")
	case "zero":
		return adjectiveOf.in(after) || strings.HasSuffix(before, "non-") || strings.HasPrefix(after, " sequence")
	case "one":
		return adjectiveOf.in(after) || pronounAfter.in(after) || (pronounBefore.in(before) || takesObject.in(before) && !lettersAfter.in(strings.TrimSpace(after))) && !asserts.in(strings.TrimSpace(before))
	case "two":
		return adjectiveOf.in(after) || pairAfter.in(after) || strings.HasSuffix(before, "the ") && multiplied.in(after)
	case "three":
		return adjectiveOf.in(after)
	}
	return false
}

func readEnglish(words []string) float64 {
	var total, group, place float64
	for _, word := range words {
		switch value := englishValues()[word]; {
		case word == "and":
		case word == "point":
			place = 1
		case place > 0:
			place *= 10
			group = (math.Round(group*place) + value) / place
		case value >= 1000:
			total, group = total+max(group, 1)*value, 0
		case value == 100 || word == "dozen":
			group = max(group, 1) * value
		case math.Mod(group, 10) != 0: // "four three" and "two thirds" are not sums
			return math.NaN()
		default:
			group += value
		}
	}
	return total + group
}
