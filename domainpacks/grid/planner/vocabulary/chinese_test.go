package vocabulary

import (
	"slices"
	"strings"
	"testing"
)

func TestChineseSplitsAndNumerals(t *testing.T) {
	for text, want := range map[string]string{
		"在线路":    "at line",
		"整体上调":   "grammar up",
		"过不过载":   "whether overloaded",
		"二十三号":   "23 index",
		"一百零五":   "105",
		"一百五":    "150",
		"一点零五":   "1.05",
		"三千瓦":    "3 kW",
		"1.5万千瓦": "15000 kW",
		"两千五百千瓦": "2500 kW",
		"四分之三":   "75 percent",
		"两成半":    "25 percent",
		"八五折":    "scale 0.85 times",
		"第十二":    "12",
	} {
		var got []string
		for _, token := range Builtin().Lex(text) {
			got = append(got, token.Meaning)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestPatternsUseKnownNames(t *testing.T) {
	v := Builtin()
	v.Clashes() // completes the trie
	known := map[entry]bool{{ClassName, ""}: true, {ClassMark, ""}: true, {ClassNumber, ""}: true, {}: true}
	for _, e := range v.entries {
		known[e], known[entry{e.class, ""}] = true, true
	}
	var check func(terms []term)
	check = func(terms []term) {
		for _, term := range terms {
			for _, c := range term.choices {
				if c.word == "" || c.word[0] == '@' && c.forms == nil || !known[entry{c.class, c.meaning}] {
					t.Errorf("%q names nothing", c.word)
				}
				for i := 0; c.forms != nil && i < len(*c.forms); i++ {
					check((*c.forms)[i])
				}
			}
		}
	}
	for _, r := range slices.Concat(englishRules(), chineseRules()) {
		check(r.terms)
		for _, word := range r.means {
			if label, copies := strings.CutPrefix(word, "$"); copies {
				if !slices.ContainsFunc(r.terms, func(t term) bool { return t.label == label }) {
					t.Errorf("%v copies %s, which its pattern lacks", r.means, word)
				}
			} else if slices.ContainsFunc(v.Lex(word), func(t Token) bool { return t.Class == ClassUnknown }) {
				t.Errorf("%v has the unknown word %s", r.means, word)
			}
		}
	}
}
