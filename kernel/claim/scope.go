package claim

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Scope holds what an answer may say in digits without a slot. The zero value
// allows nothing but list markers.
type Scope struct {
	asked    map[float64]bool
	terms    []string // longest first, so that a term is not cut by a shorter one
	inGuides map[float64]bool
}

// AddQuestion lets answers quote the numbers in one of the user's questions.
func (s *Scope) AddQuestion(question string) {
	if s.asked == nil {
		s.asked = map[float64]bool{}
	}
	for _, number := range numerals(question) {
		s.asked[number.value] = true
	}
	// A comma may group thousands as well as separate a list.
	for _, number := range numerals(thousands.ReplaceAllString(question, "$1")) {
		s.asked[number.value] = true
	}
}

// AddGuide lets answers quote the numbers in a guide that was read.
func (s *Scope) AddGuide(text string) {
	if s.inGuides == nil {
		s.inGuides = map[float64]bool{}
	}
	for _, number := range s.looseNumbers(text) {
		s.inGuides[number.value] = true
	}
}

// AddTerms lets answers use names that contain digits, such as "ISO 9001".
func (s *Scope) AddTerms(terms ...string) {
	for _, term := range terms {
		if !slices.Contains(s.terms, term) {
			s.terms = append(s.terms, term)
		}
	}
	slices.SortStableFunc(s.terms, func(a, b string) int { return len(b) - len(a) })
}

// Asked reports whether the user wrote this number, with either sign.
func (s *Scope) Asked(value float64) bool { return s.asked[math.Abs(value)] }

// Quotes reports whether the number stands in a question or a guide.
func (s *Scope) Quotes(value float64) bool { return s.Asked(value) || s.inGuides[math.Abs(value)] }

type numeral struct {
	text  string
	value float64 // NaN for digits of a script that cannot be read
}

var (
	numeralPattern = regexp.MustCompile(`(?:\p{N}+(?:\.\p{N}+)?|\B\.\p{N}+)(?:[eE][-+]?\d+)?`)
	listMarker     = regexp.MustCompile(`(?m)^\s*\d{1,2}[.)]\s`)
	thousands      = regexp.MustCompile(`,(\d{3})`)
)

// looseNumbers returns the numerals that are not part of a term or a list marker.
func (s *Scope) looseNumbers(text string) []numeral {
	text = listMarker.ReplaceAllString(text, " ")
	for _, term := range s.terms {
		text = removeTerm(text, term)
	}
	return numerals(text)
}

// removeTerm blanks the term wherever it is not the start or end of a longer number.
func removeTerm(text, term string) string {
	digit := func(at int) bool { return at >= 0 && at < len(text) && text[at] >= '0' && text[at] <= '9' }
	for from := 0; ; {
		at := strings.Index(text[from:], term)
		if at < 0 || term == "" {
			return text
		}
		at += from
		from = at + len(term)
		continued := digit(from) || strings.HasPrefix(text[from:], ".") && digit(from+1)
		if !continued && !digit(at-1) {
			text = text[:at] + strings.Repeat(" ", len(term)) + text[from:]
		}
	}
}

func numerals(text string) (found []numeral) {
	for _, match := range numeralPattern.FindAllString(norm.NFKC.String(text), -1) {
		value, err := strconv.ParseFloat(match, 64)
		if err != nil {
			value = math.NaN()
		}
		found = append(found, numeral{match, value})
	}
	return found
}
