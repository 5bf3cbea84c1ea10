package vocabulary

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type atomKind uint8

const (
	wordAtom atomKind = iota
	numberAtom
	symbolAtom // also one Chinese character
	quotedAtom
)

// atom is the smallest piece of a phrase.
type atom struct {
	kind       atomKind
	text       string // in lower case, and singular
	start, end int
	plural     bool
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

// at returns the byte at i, or 0 outside the text.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func inWord(text string, i int) bool { return isLetter(at(text, i)) || isDigit(at(text, i)) }

// split appends the atoms of a text. Spaces, hyphens and underscores only separate them.
func split(atoms []atom, text string) []atom {
	for i := 0; i < len(text); {
		var next atom
		switch c := text[i]; {
		case c == ' ':
			i++
			continue
		case isLetter(c):
			atoms, i = appendWord(atoms, text, i)
			continue
		case startsNumber(text, i):
			next = number(text, i)
		case c == '\'' || c == '"':
			next = quoted(text, i)
		case c == '-' && isDigit(at(text, i-1)) && isDigit(at(text, i+1)):
			next = atom{kind: symbolAtom, text: "~", start: i, end: i + 1}
		case c == '-' && at(text, i+1) == '>':
			next = atom{kind: symbolAtom, text: "→", start: i, end: i + 2}
		case c == '-' && at(text, i-1) == ' ' && at(text, i+1) == ' ':
			next = atom{kind: symbolAtom, text: ",", start: i, end: i + 1}
		case c == '#':
			next = atom{kind: wordAtom, text: "number", start: i, end: i + 1}
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			next = atom{kind: symbolAtom, start: i, end: i + size}
			if isHan(text[i:next.end]) {
				next.text = text[i:next.end]
			} else if !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) && !strings.ContainsRune("-_`", r) {
				next.text = strings.ToLower(text[i:next.end])
			}
		}
		if i = next.end; next.text != "" {
			atoms = append(atoms, next)
		}
	}
	return atoms
}

func startsNumber(text string, i int) bool {
	switch c := text[i]; c {
	case '-', '+':
		// The sign of "loads+10%" is a sign, and the hyphen of "IEEE-39" is not.
		return isDigit(at(text, i+1)) && (c == '+' || !inWord(text, i-1))
	case '.':
		return isDigit(at(text, i+1)) && !inWord(text, i-1)
	}
	return isDigit(text[i])
}

func number(text string, start int) atom {
	digits := func(i int) int {
		for isDigit(at(text, i)) {
			i++
		}
		return i
	}
	end := digits(start + 1)
	// "1,200 MW" is one number, and "lines 1,200" two.
	if grouped := digits(end + 1); at(text, end) == ',' && grouped == end+4 && end-start <= 3 {
		if unit := strings.ToLower(strings.TrimSpace(text[grouped:min(len(text), grouped+3)])); strings.HasPrefix(unit, "m") || strings.HasPrefix(unit, "k") {
			end = grouped
		}
	}
	if at(text, end) == '.' && isDigit(at(text, end+1)) && text[start] != '.' {
		end = digits(end + 1)
	}
	if sign := at(text, end+1); at(text, end)|0x20 == 'e' && (isDigit(sign) || (sign == '-' || sign == '+') && isDigit(at(text, end+2))) {
		end = digits(end + 2)
	}
	return atom{kind: numberAtom, text: strings.ReplaceAll(text[start:end], ",", ""), start: start, end: end}
}

// quoted reads a name in quotes. A lone mark, or the primes after a symbol, give an empty atom.
func quoted(text string, start int) atom {
	if isDigit(at(text, start-1)) && at(text, start+1)|0x20 == 's' && !inWord(text, start+2) { // "line 3's"
		return atom{start: start, end: start + 2}
	}
	length := strings.IndexByte(text[start+1:], text[start])
	if length <= 0 || inWord(text, start-1) || at(text, start-1) == '\'' {
		return atom{start: start, end: start + 1}
	}
	return atom{kind: quotedAtom, text: text[start+1 : start+1+length], start: start, end: start + length + 2}
}

// appendWord adds the word at start, spelling out a contraction, and returns where it ends.
func appendWord(atoms []atom, text string, start int) ([]atom, int) {
	letters := func(i int) int {
		for isLetter(at(text, i)) {
			i++
		}
		return i
	}
	end := letters(start)
	word, second := strings.ToLower(text[start:end]), ""
	if word == "p" && strings.EqualFold(text[end:min(len(text), end+2)], ".u") {
		word, end = "pu", end+2
		// Its last dot may end the sentence too.
		if next := at(text, end+2); at(text, end) == '.' && (at(text, end+1) != ' ' || next < 'A' || next > 'Z') {
			end++
		}
	} else if at(text, end) == '\'' && isLetter(at(text, end+1)) {
		suffix := strings.ToLower(text[end+1 : letters(end+1)])
		switch end = letters(end + 1); {
		case suffix == "t":
			word, second = strings.TrimSuffix(word, "n"), "not"
			if whole, ok := map[string]string{"ca": "can", "wo": "will"}[word]; ok {
				word = whole
			}
		case suffix == "s" && strings.Contains(" that it what there how ", " "+word+" "):
			second = "is"
		}
	}
	stem := singular(word)
	atoms = append(atoms, atom{kind: wordAtom, text: stem, start: start, end: end, plural: stem != word})
	if second != "" {
		atoms = append(atoms, atom{kind: wordAtom, text: second, start: end, end: end})
	}
	return atoms, end
}

// singular need not give a real word, only the same one for both forms.
func singular(word string) string {
	n := len(word)
	switch {
	case n < 4 || word[n-1] != 's' || word == "does" || word == "news":
		return word
	case strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"), strings.HasSuffix(word, "is"):
		return word
	case strings.HasSuffix(word, "ies") && n > 4:
		return word[:n-3] + "y"
	case word == "buses", strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"), strings.HasSuffix(word, "xes"):
		return word[:n-2]
	}
	return word[:n-1]
}
