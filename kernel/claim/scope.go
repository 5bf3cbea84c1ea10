package claim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Scope holds the numbers and names that an answer may give without a slot.
// The zero value allows nothing but list markers. It is safe for concurrent use.
type Scope struct {
	mu        sync.Mutex
	terms     []string // longest first, so that a term is not cut by a shorter one
	states    []State
	known     map[string]bool
	questions texts
	guides    texts
	// question is the latest one, and guideRead says that a guide was read since.
	question  string
	guideRead bool
	words     []string // of the question, once they are needed
}

// texts is a growing set of questions or guides, and the numbers in them.
type texts struct {
	digits map[float64]bool
	// Only a model's answer needs the numbers in words and their wording, so
	// unread texts wait until one is checked.
	unread   []string
	mentions map[float64][]mention
}

func (t *texts) add(text string, numbers []numeral) {
	if t.digits == nil {
		t.digits, t.mentions = map[float64]bool{}, map[float64][]mention{}
	}
	for _, number := range numbers {
		t.digits[number.value] = true
	}
	t.unread = append(t.unread, text)
}

// find returns the latest places where a number stands, in digits or in words.
func (t *texts) find(value float64) []mention {
	const kept = 16
	for _, text := range t.unread {
		for _, m := range mentionsIn(normalise(text)) {
			if found := append(t.mentions[m.value], m); !math.IsNaN(m.value) {
				t.mentions[m.value] = found[max(len(found)-kept, 0):]
			}
		}
	}
	t.unread = nil
	return t.mentions[math.Abs(value)]
}

// AddQuestion lets answers quote the numbers in one of the user's questions.
func (s *Scope) AddQuestion(question string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.question, s.guideRead, s.words = question, false, nil
	// A comma may group thousands as well as separate a list.
	s.questions.add(question, append(numerals(question), numerals(thousands.ReplaceAllString(question, "$1"))...))
}

// AddGuide lets answers quote the numbers in a guide that was read.
func (s *Scope) AddGuide(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.guideRead = true
	if s.learn("guide " + text) {
		s.guides.add(s.withoutTerms(listMarker.ReplaceAllString(text, " ")), s.looseNumbers(text))
	}
}

// AddTerms lets answers use names that contain numbers, such as "ISO 9001".
func (s *Scope) AddTerms(terms ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := len(s.terms)
	for _, term := range terms {
		if term != "" && s.learn("term "+term) {
			s.terms = append(s.terms, term)
		}
	}
	if len(s.terms) > before {
		slices.SortStableFunc(s.terms, func(a, b string) int { return len(b) - len(a) })
	}
}

// SetStates names the findings that a model may report only beside a value that decides them.
func (s *Scope) SetStates(states []State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.states = states
}

// learn reports whether key is new.
func (s *Scope) learn(key string) bool {
	if s.known == nil {
		s.known = map[string]bool{}
	}
	known := s.known[key]
	s.known[key] = true
	return !known
}

// Asked reports whether the user wrote this number, with either sign.
func (s *Scope) Asked(value float64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.asked(value)
}

func (s *Scope) asked(value float64) bool {
	return s.questions.digits[math.Abs(value)] || len(s.questions.find(value)) > 0
}

// UnitAsked returns the unit that the user gave a number. It is an error if the
// user did not write the number with this sign and, unless it is empty, this unit.
func (s *Scope) UnitAsked(value float64, unit string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range slices.Backward(s.questions.find(value)) {
		written := strings.TrimSuffix(m.unit, multiple)
		unlisted := written == "" && unit == m.nextWord() // such as "crates"
		if m.negative == (value < 0) && (unit == "" || SameUnit(unit, written) || unlisted) {
			return cmp.Or(written, unit), nil
		}
	}
	return "", fmt.Errorf("the user did not write %s; quote a number with its own sign and unit, or with no unit if it had none",
		strings.TrimSpace(strconv.FormatFloat(value, 'f', -1, 64)+" "+unit))
}

// HoldsOwnNumber reports whether text has a number that is in no term or question.
func (s *Scope) HoldsOwnNumber(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(mentionsIn(s.withoutTerms(normalise(text))), func(m mention) bool {
		return !slices.ContainsFunc(s.questions.find(m.value), func(asked mention) bool {
			return m.unit == "" && asked.unit == "" || strings.Contains(asked.sentence, strings.ToLower(normalise(text)))
		})
	})
}

// looseNumbers returns the numerals that are not part of a term or a list marker.
func (s *Scope) looseNumbers(text string) []numeral {
	return numerals(s.withoutTerms(listMarker.ReplaceAllString(text, " ")))
}

// termMark stands for a term that has been taken out of a text.
const termMark = "\uf8ff"

// withoutTerms replaces each term, in any letter case, wherever it is not the
// start or the end of a longer number.
func (s *Scope) withoutTerms(text string) string {
	lower := lowerASCII(text)
	for _, term := range s.terms {
		if term = lowerASCII(term); strings.Contains(lower, term) {
			text = removeTerm(text, lower, term)
			lower = lowerASCII(text)
		}
	}
	return text
}

func removeTerm(text, lower, term string) string {
	digit := func(at int) bool { return at >= 0 && at < len(text) && isDigit(text[at]) }
	var out strings.Builder
	copied := 0
	for from := 0; ; {
		at := strings.Index(lower[from:], term)
		if at < 0 {
			return out.String() + text[copied:]
		}
		at += from
		from = at + len(term)
		continued := digit(from) || strings.HasPrefix(text[from:], ".") && digit(from+1)
		// The term "12 box" is a name, and "12 boxes" a count.
		counted := digit(at) && from < len(text) && isLetter(text[from]) && isLetter(text[from-1])
		if !continued && !counted && !digit(at-1) {
			out.WriteString(text[copied:at] + termMark)
			copied = from
		}
	}
}

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// lowerASCII keeps every byte in its place, which strings.ToLower may not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if isLetter(b) {
			lower[i] |= 0x20
		}
	}
	return string(lower)
}
