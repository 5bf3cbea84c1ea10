package grammar

import (
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// immaterial matches the parts of a sketch that a wording may add without changing the answer.
var immaterial = regexp.MustCompile(` <(ac )?powerflow>| <ac>|\btotal | base\b|(reset|baseline); |switch '`)

func essence(question string) string {
	return immaterial.ReplaceAllStringFunc(sketch(question), func(match string) string { return strings.Repeat("'", strings.Count(match, "'")) })
}

// An edit and an ask must read in any sentence as they do alone.
func TestEnglishPartsCompose(t *testing.T) {
	var parts struct {
		Edits        map[string]map[string]string
		Asks, Frames map[string]string
	}
	data, err := os.ReadFile("testdata/paraphrases.yaml")
	if err != nil {
		t.Fatal(err)
	}
	vocabulary.Decode(data, &parts)
	random := rand.New(rand.NewPCG(7, 8))
	one := func(list string) string {
		choices := strings.Split(list, " | ")
		return choices[random.IntN(len(choices))]
	}
	const plainEdit = "ieee39; off [line 30]; "
	for _, want := range slices.Sorted(maps.Keys(parts.Edits)) {
		for _, forms := range slices.Sorted(maps.Keys(parts.Frames)) {
			editForm, askForm, _ := strings.Cut(forms, " ")
			for edit := range strings.SplitSeq(parts.Edits[want][editForm], " | ") {
				if edit == "" {
					continue
				}
				ask := one(parts.Asks[askForm])
				alone, read := strings.CutPrefix(essence("case39: open line 30. "+ask+"?"), plainEdit)
				question := strings.NewReplacer("NETWORK", one("case39 | the IEEE 39-bus system | the New England network"), "EDIT", edit, "ASK", ask).Replace(one(parts.Frames[forms]))
				if got := essence(question); !read || got != "ieee39; "+want+"; "+alone {
					t.Errorf("%s\n got %s\nwant %s; %s", question, got, want, alone)
				}
			}
		}
	}
}
