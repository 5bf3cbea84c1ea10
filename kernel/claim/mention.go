package claim

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// pattern is a regular expression that is compiled when it is first used, since
// most runs check no model's prose.
type pattern func() *regexp.Regexp

func lazy(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p pattern) in(text string) bool { return p().MatchString(text) }

const digitsExpression = `(?:\p{N}+(?:\.\p{N}+)?|\B\.\p{N}+)(?:[eE][-+]?\d+)?`

var (
	numeralPattern = regexp.MustCompile(digitsExpression)
	listMarker     = regexp.MustCompile(`(?m)^\s*\d{1,2}[.)]\s`)
	thousands      = regexp.MustCompile(`,(\d{3})`)
	groupedNumeral = lazy(`\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|` + digitsExpression)
)

// numeral is a number in digits.
type numeral struct {
	text  string
	value float64 // NaN for digits of a script that cannot be read
}

func numerals(text string) (found []numeral) {
	for _, match := range numeralPattern.FindAllString(norm.NFKC.String(text), -1) {
		found = append(found, numeral{match, readDigits(match)})
	}
	return found
}

func readDigits(text string) float64 {
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

var (
	exponentOfUnit = lazy(`(\p{Latin})[²³]`)
	spaces         = lazy(`[ \t]{2,}|\t`)
	plainForms     = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("*", "", "`", "", "_", "", `\`, "", "‐", "-", "‒", "-", "’", "'", "\r", "\n",
			"p.u.", "pu", "p.u", "pu", "per-unit", "pu", "per cent", "percent", " vs.", " vs")
	})
)

// normalise gives text one spelling, with none of the emphasis that could split a word.
func normalise(text string) string {
	text = exponentOfUnit().ReplaceAllString(strings.ReplaceAll(text, "，", ", "), "$1")
	return spaces().ReplaceAllString(plainForms().Replace(norm.NFKC.String(text)), " ")
}

// span is where a number stands in a text. Its value is NaN if it is vague.
type span struct {
	start, end int
	value      float64
	unit       string
}

// mention is a number, in digits or in words, with the wording around it.
type mention struct {
	text     string // as written, with its unit
	value    float64
	negative bool
	unit     string
	// before and after are the rest of its clause, and token is the number with
	// any letters joined to it. Like sentence, they are in lower case.
	before, after, token, sentence string
	// lead is all of its sentence that comes before it, and ending its question mark, if any.
	lead, ending string
}

var (
	signBefore   = lazy(`(?:(?:^|[^\pL\pN\p{Co}%]|\p{Han})[-–]|−\s*|(?i:\b(?:minus|negative)\s+)|负的?\s*)$`)
	earlierItems = lazy(`(?:\d+(?:\.\d+)?\s*(?:,\s*(?:and|or)|and|or|to|[,、和与及到至或~/&–-])\s*)+$`)
	rangeBefore  = lazy(`(?:\b(?:range|band|about|roughly|[a-z]+ly)|[^a-z])$`)
	opensRange   = lazy(`(?i)(?:\b(?:between|within|inside|outside|in|range|band)(?: (?:the|your|of))? |[在于] ?)$`)
	rangeJoint   = lazy(`^ ?(?:[A-Za-z%]+ ?)?(?:[-–~到至和与]|to|and) ?$`)
	afterName    = lazy(`(?: to|,| and) $`)
	clauseEnd    = lazy(`[,;!?。\n]|\.(?:\s|$)`)
	sentenceEnd  = lazy(`[!?。\n]|\.(?:\s|$)`)
	tokenStart   = lazy(`[a-z0-9][a-z0-9./:-]*$`)
	tokenEnd     = lazy(`^(?:[./:-]?[a-z0-9])*`)
)

// reach is how far from a number its wording is read, in bytes.
const reach = 160

func window(text string, start, end int) (before, after string) {
	return strings.ToValidUTF8(text[max(start-reach, 0):start], ""), strings.ToValidUTF8(text[end:min(end+reach, len(text))], "")
}

// lastPart and firstPart return the text after the last break, and before the first.
func lastPart(breaks pattern, text string) string {
	parts := breaks().Split(text, -1)
	return parts[len(parts)-1]
}

func firstPart(breaks pattern, text string) string { return breaks().Split(text, 2)[0] }

// mentionsIn returns the numbers of a normalised text.
func mentionsIn(text string) []mention { return describe(text, numbersIn(text)) }

func numbersIn(text string) []span {
	spans := slices.Concat(englishNumbers(text), chineseNumbers(text))
	for _, at := range groupedNumeral().FindAllStringIndex(text, -1) {
		spans = append(spans, span{start: at[0], end: at[1], value: readDigits(text[at[0]:at[1]])})
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return spans
}

func describe(text string, spans []span) (found []mention) {
	for i, s := range spans {
		before, after := window(text, s.start, s.end)
		m := mention{value: s.value, unit: s.unit, negative: signBefore.in(before)}
		if unit, length := unitAt(after); m.unit == "" && length > 0 {
			m.unit, s.end, after = unit, s.end+length, after[length:]
		}
		// In "between 40 and 45 kg" the unit and the words after it belong to both.
		if i+1 < len(spans) && m.unit == "" && opensRange.in(before) && rangeJoint.in(text[s.end:max(s.end, spans[i+1].start)]) {
			_, later := window(text, spans[i+1].start, spans[i+1].end)
			unit, length := unitAt(later)
			m.unit, after = unit, later[length:]
		}
		if rest, ok := strings.CutSuffix(before, "百分之"); ok {
			m.unit, before = percent, rest
		}
		m.text = text[s.start:s.end]
		before, after = strings.ToLower(before), strings.ToLower(after)
		written := strings.ToLower(m.text)
		m.token = tokenStart().FindString(before) + written + tokenEnd().FindString(after)
		m.lead = lastPart(sentenceEnd, before)
		m.sentence = m.lead + written + firstPart(sentenceEnd, after)
		if strings.HasSuffix(sentenceTail().FindString(after), "?") {
			m.ending = "?"
		}
		if m.negative {
			before = strings.TrimRight(before, "-–− ")
		}
		m.before = strings.TrimSpace(lastPart(clauseEnd, earlierItems().ReplaceAllString(before, "")))
		// In "raise tank 7 to 300 m" the numbers are a name and a size, not a range.
		if m.measures() && afterName.in(before) && m.before != "" && !commonWord.in(m.lastWord()) && !rangeBefore.in(m.before) && !m.isLimit() {
			m.before = strings.TrimSpace(lastPart(clauseEnd, before))
		}
		m.after = strings.TrimRight(firstPart(clauseEnd, after), " ")
		found = append(found, m)
	}
	return found
}

var (
	wordPattern = lazy(`[a-z']+|\p{Han}+`)
	wordAtEnd   = lazy(`(?:[a-z]+|\p{Han}{1,2})$`)
	wordAtStart = lazy(`^(?:[a-z]+|\p{Han}{1,2})`)
	numberWord  = lazy(`(?:\s*(?:\b(?:index|indices|number|id|named|called)|#|\(|"|'|索引|编号|第)\s*)+$`)
)

// lastWord returns the word before the number, past such words as "number".
func (m mention) lastWord() string {
	return wordAtEnd().FindString(strings.TrimRight(numberWord().ReplaceAllString(m.before, ""), " -"))
}

func (m mention) nextWord() string { return wordAtStart().FindString(strings.TrimLeft(m.after, " -")) }

// measures reports whether the number is a size, and not a name or a count.
func (m mention) measures() bool { return m.unit != "" || m.value != math.Trunc(m.value) }

var commonWord = lazy(`^(?:a|an|the|of|to|by|at|in|on|for|with|and|or|is|are|was|were|be|has|have|it|its|that|this|there|what|which|how|all|from|as|do|does|me|please)$`)

// stem shortens an English word so that its forms agree.
func stem(word string) string {
	if word == "" || !isLetter(word[0]) {
		return word
	}
	for _, ending := range []string{"ment", "ing", "ed", "es", "e", "s"} {
		if short, ok := strings.CutSuffix(word, ending); ok && len(short) >= 3 {
			if last := len(short) - 1; len(ending) > 1 && last > 2 && short[last] == short[last-1] && strings.ContainsRune("dgmnpt", rune(short[last])) {
				return short[:last] // as in "dropped"
			}
			return short
		}
	}
	return word
}

// contentWords returns the stems of a text's telling words. Chinese has no
// spaces, so each pair of its characters stands for a word.
func contentWords(text string) (words []string) {
	for _, word := range wordPattern().FindAllString(text, -1) {
		letters := []rune(word)
		if !unicode.Is(unicode.Han, letters[0]) {
			if !commonWord.in(word) {
				words = append(words, stem(word))
			}
			continue
		}
		for i := range len(letters) - 1 {
			words = append(words, string(letters[i:i+2]))
		}
	}
	return words
}

// shortFor reports whether a word is another, or its abbreviation.
func shortFor(word, other string) bool {
	return word == other || len(word) >= 3 && isLetter(word[0]) && strings.HasPrefix(other, word)
}

// shared counts the words of a that are in b.
func shared(a, b []string) (count int) {
	for _, word := range a {
		if slices.ContainsFunc(b, func(other string) bool { return shortFor(word, other) }) {
			count++
		}
	}
	return count
}
