package pack

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
)

// Pattern answers one form of question with one call.
type Pattern struct {
	// Question is matched whatever its case, spacing and final punctuation. Each
	// {name} in it becomes a text argument, and each {name:number} a number.
	Question   string
	Capability string
	// Answer holds a {{/json/pointer}} for each value of the result that it states.
	Answer string
}

// Patterns is a Planner for a few fixed forms of question. The first that fits answers.
type Patterns []Pattern

// Plan implements Planner.
func (patterns Patterns) Plan(turn *Turn) (claim.Draft, error) {
	var forms []string
	for _, pattern := range patterns {
		arguments, fits := pattern.Match(turn.Question)
		if !fits {
			forms = append(forms, strconv.Quote(pattern.Question))
			continue
		}
		result, err := turn.Call(pattern.Capability, arguments, nil)
		if _, refused := errors.AsType[*capability.Fault](err); refused && result.Handle != "" {
			return claim.Draft{Status: claim.Declined, Text: "No answer: " + result.Slot("/message") + "."}, nil
		} else if refused {
			return claim.Draft{Status: claim.Declined, Text: "No answer: the question holds a value that its capability does not take."}, nil
		}
		return claim.Draft{Status: claim.Answered, Text: strings.ReplaceAll(pattern.Answer, "{{/", "{{"+result.Handle+":/")}, err
	}
	return claim.Draft{Status: claim.Declined, Text: "I could not read the question. I can answer: " + strings.Join(forms, ", ")}, nil
}

// Match returns the arguments in a question that has the pattern's form.
func (p Pattern) Match(question string) (arguments map[string]any, fits bool) {
	placeholder := regexp.MustCompile(`\\\{(\w+)(:number)?\\\}`)
	form := regexp.QuoteMeta(bare(p.Question))
	names := placeholder.FindAllStringSubmatch(form, -1)
	form = regexp.MustCompile(`(:number\\\}) ([\pL%°])`).ReplaceAllString(form, "$1 ?$2") // "5 m" is also typed "5m"
	form = placeholder.ReplaceAllStringFunc(form, func(text string) string {
		if strings.Contains(text, ":") {
			return `(-?\d+(?:\.\d+)?)`
		}
		return `["“']?(.+?)["”']?`
	})
	values := regexp.MustCompile("(?i)^" + form + "$").FindStringSubmatch(bare(question))
	if values == nil {
		return nil, false
	}
	arguments = map[string]any{}
	for i, name := range names {
		arguments[name[1]] = values[i+1]
		if name[2] != "" {
			arguments[name[1]], _ = strconv.ParseFloat(values[i+1], 64) // the form admits only numbers
		}
	}
	return arguments, true
}

func bare(question string) string {
	question = strings.Join(strings.Fields(norm.NFKC.String(question)), " ")
	if asked := strings.TrimRight(question, "?!。 "); asked != question {
		return asked // a dot before that mark belongs to the last word, as in "Ada Jr.?"
	}
	return strings.TrimRight(question, ". ")
}
