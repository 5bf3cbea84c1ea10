package vocabulary

import (
	"strings"
	"testing"
)

func TestNoPhraseHasTwoMeanings(t *testing.T) {
	for _, clash := range Builtin().Clashes() {
		t.Error(clash)
	}
}

func TestRewritesUseKnownWords(t *testing.T) {
	v := Builtin()
	v.Clashes() // completes the trie
	for _, e := range v.entries {
		if e.class != classRewrite {
			continue
		}
		for _, token := range v.Lex(e.meaning) {
			if token.Class == ClassUnknown {
				t.Errorf("the rewrite %q has the unknown word %q", e.meaning, token.Text)
			}
		}
	}
}

func TestLex(t *testing.T) {
	for text, want := range map[string]string{
		"IEEE-14节点":             "tag:ieee number:14 kind:bus",
		"`case39()`":            "network:ieee39 mark:( mark:)",
		"'case14'":              "network:case14",
		"-10.5Mvar":             "number:-10.5 unit:Mvar",
		"1,200 MW":              "number:1200 unit:MW",
		"lines 1,200":           "kind:line number:1 mark:, number:200",
		"0.95-1.05 p.u. Losses": "number:0.95 mark:~ number:1.05 unit:p.u. mark:. quantity:loss",
		"Ik'' and ip":           "quantity:ikss link:and quantity:ip",
		"S1, bus4, 'Line 3'":    "name:S1 mark:, kind:bus number:4 mark:, name:Line 3",
		"line's voltgae":        "kind:line quantity:voltage",
		"isn't disconnected":    "auxiliary:auxiliary negation:not action:off",
		"Ｖｍｉｎ？":                 "order:min quantity:voltage mark:?",
		"unloaded lime":         "unknown:unloaded unknown:lime",
	} {
		var got []string
		for _, token := range Builtin().Lex(Normalise(text)) {
			got = append(got, string(token.Class)+":"+token.Meaning)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		load()
	}
}
