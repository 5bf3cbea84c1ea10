package planner

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// query is a question as it was read, before the catalog has explained its names.
type query struct {
	parts     map[string]string // by the parts in vocabulary.go
	names     []string
	reference string
	yesOrNo   bool
	command   bool   // it tells, rather than asks
	unread    string // the first word that does not fit
}

func (q query) has(part string) bool { _, ok := q.parts[part]; return ok }

// A word is a quoted name, one Chinese character, or a run of other letters and digits.
var (
	wordPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"[^"]+"|“[^”]+”|\p{Han}|[-+]?[^\p{Han}\s\pP\pS]+(?:[-_./'’][^\p{Han}\s\pP\pS]+|,\d{3}\b)*|[<>=%]`)
	})
	referenceClause = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[\s,(]+(?:(?:for|with|under)\s+)?(?:reference|ref\.?|delivery note|delivery|order)[\s:]+(\S+?)[.)]*$`)
	})
)

func split(text string) []string { return wordPattern().FindAllString(text, -1) }

const longestPhrase = 7

// read accounts for every word of the question.
func read(question string) query {
	q := query{parts: map[string]string{}}
	question = strings.TrimSpace(norm.NFKC.String(question))
	words := split(question)
	if len(words) == 0 {
		return q
	}
	if len(words) > 1 && strings.EqualFold(words[0], "please") {
		words = words[1:]
	}
	first, _ := phraseAt(words)
	if q.command = first.part == verb || isChinese(question) && !strings.ContainsAny(question, "吗?"); q.command {
		if at := referenceClause().FindStringSubmatchIndex(question); at != nil && len(split(question[:at[0]])) > 0 {
			q.reference, words = question[at[2]:at[3]], split(question[:at[0]])
		}
	}
	switch strings.ToLower(words[0]) {
	case "is", "are", "does", "do", "should":
		q.yesOrNo = true
	case "and":
		q.parts[again], words = "swap", words[1:]
	}
	q.yesOrNo = q.yesOrNo || strings.Contains(question, "吗")
	for inName, last := false, ""; len(words) > 0; {
		m, length := phraseAt(words)
		text := strings.Trim(strings.Join(words[:length], " "), `"“”`)
		_, err := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
		if q.has(verb) && !q.has(number) && strings.EqualFold(text, "to") && q.names != nil {
			m.part = unsure // "increase X to 50" names a level, not a change
		}
		switch {
		case strings.EqualFold(text, "and") && (!inName || len(words) == 1):
			m.part = unsure // it joins two questions, unless it is inside a name
		case m.part == name && err == nil && !inName && !q.has(number) && !strings.ContainsAny(words[0], `"“`):
			m = meaning{number, strings.ReplaceAll(text, ",", "")}
		// "A" is no article in "fuse 10 A", "assets in A" and "in location a".
		case text == "A" && (inName || last != "" && question != strings.ToUpper(question)),
			strings.EqualFold(text, "a") && (len(words) == 1 || strings.HasSuffix(last, " location")):
			m.part = name
		}
		q.take(m, text, inName)
		inName, last, words = m.part == name, strings.ToLower(text), words[length:]
	}
	if written := q.parts[number]; q.has(number) && !q.has(order) && !q.has(verb) && q.names == nil && strings.Contains(question, written) {
		q.names = []string{written} // an id may be a number
		delete(q.parts, number)
	}
	return q
}

func (q *query) take(m meaning, text string, inName bool) {
	known, given := q.parts[m.part]
	switch {
	case m.part == filler:
	case m.part == name && inName && isChinese(text):
		q.names[len(q.names)-1] += text
	case m.part == name && inName:
		q.names[len(q.names)-1] += " " + text
	case m.part == name:
		q.names = append(q.names, text)
	case m.part == measure && given && (known == "total" || m.value == "total"): // "how many … in total"
		if m.value == "count" {
			q.parts[measure] = m.value
		}
	case m.part == again && given:
	case m.part == unsure || given && (known != m.value || m.part == number):
		if q.unread == "" {
			q.unread = text
		}
	default:
		q.parts[m.part] = m.value
	}
}

// phraseAt returns the longest phrase that the words start with, or a name of one word.
func phraseAt(words []string) (meaning, int) {
	for length := min(len(words), longestPhrase); length > 0; length-- {
		if m, ok := vocabulary()[strings.ReplaceAll(strings.ToLower(strings.Join(words[:length], " ")), "’", "'")]; ok {
			return m, length
		}
	}
	if strings.ContainsAny(words[0], "<>=%") && len(words[0]) == 1 {
		return meaning{part: unsure}, 1
	}
	return meaning{part: name}, 1
}
