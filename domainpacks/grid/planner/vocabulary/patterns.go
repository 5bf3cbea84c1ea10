package vocabulary

import (
	"strings"
	"sync"
)

// longestRun is the most times that one term of a pattern repeats.
const longestRun = 14

// choice is one of the things that a term can be: a word, a class, a part, or one of _ ^ $.
type choice struct {
	word    string
	class   Class
	meaning string
	forms   *[][]term
}

// term is one word of a pattern. data/en/patterns.yaml explains the notation.
type term struct {
	label    string
	choices  []choice
	test     string // the marks before a term that only looks, such as !>
	min, max int
}

type rule struct {
	terms []term
	means []string
}

var (
	englishRules = sync.OnceValue(func() []rule { return loadRules("en") })
	chineseRules = sync.OnceValue(func() []rule { return loadRules("zh") })
)

func loadRules(language string) (rules []rule) {
	var data struct {
		Parts map[string][]string
		Rules string
	}
	Decode(file(language+"/patterns"), &data)
	parts := map[string]*[][]term{}
	for name := range data.Parts {
		parts["@"+name] = new([][]term)
	}
	for name, forms := range data.Parts {
		for _, form := range forms {
			*parts["@"+name] = append(*parts["@"+name], terms(form, parts))
		}
	}
	for line := range strings.Lines(data.Rules) {
		if said, means, isRule := strings.Cut(line, "=>"); isRule {
			rules = append(rules, rule{terms(said, parts), strings.Fields(means)})
		}
	}
	return rules
}

func terms(pattern string, parts map[string]*[][]term) (out []term) {
	for word := range strings.FieldsSeq(pattern) {
		t := term{min: 1, max: 1}
		if len(word) > 2 && word[1] == '=' {
			t.label, word = word[:1], word[2:]
		}
		rest := strings.TrimLeft(word, "!~<>")
		t.test, word = word[:len(word)-len(rest)], strings.TrimRight(rest, "?*+")
		switch rest[len(word):] {
		case "?":
			t.min = 0
		case "*":
			t.min, t.max = 0, longestRun
		case "+":
			t.max = longestRun
		}
		for text := range strings.SplitSeq(word, "|") {
			c := choice{word: text, forms: parts[text]}
			if name, isClass := strings.CutPrefix(text, "."); isClass {
				class, meaning, _ := strings.Cut(name, ".")
				c.class, c.meaning = Class(class), meaning
			}
			t.choices = append(t.choices, c)
		}
		out = append(out, t)
	}
	return out
}
