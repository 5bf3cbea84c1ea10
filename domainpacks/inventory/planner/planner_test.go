package planner_test

import (
	"slices"
	"strings"
	"testing"

	"capstone/domainpacks/inventory/planner"
	"capstone/kernel/capability"
	"capstone/kernel/pack"
)

// calls returns what the planner asks of a catalog in which every search finds one asset.
func calls(question string) ([]capability.Call, error) {
	const anything = `{"catalog_id":"warehouse-a","categories":["safety"],"count":1,"total_count":1,"assets":[{"asset_id":"a"}],"asset":{"asset_id":"a"}}`
	made, _, err := pack.Rehearse(planner.Planner{}, question, slices.Repeat([]string{anything}, 12)...)
	return made, err
}

func TestOnlyAPlainOrderWrites(t *testing.T) {
	for question, want := range map[string]string{
		"Add 5 to asset-a":                        `"change":5}`,
		"Please remove 1,200 hard hats, ref DN-7": `"change":-1200,"reference":"DN-7"`,
		"Adjust asset-a by -3":                    `"change":-3}`,
		"asset-a 入库 5":                            `"change":5}`,
		"Adjust asset-a by 3":                     "",
		"Adjust asset-a to +30":                   "",
		"Increase asset-a to 50":                  "",
		"Remove -5 from asset-a":                  "",
		"Add 2.5 to asset-a":                      "",
		"Do not add 5 to asset-a":                 "",
		"What if we add 5 to asset-a?":            "",
		"Should we add 5 to asset-a?":             "",
		"Add 5 to asset-a and 6 to asset-b":       "",
		"Add 5 to all safety items":               "",
	} {
		made, err := calls(question)
		got := ""
		for _, call := range made {
			if call.Capability == "stock.adjust" {
				got = string(call.Arguments)
			}
		}
		if err != nil || (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%q wrote %q (%v), want %q", question, got, err, want)
		}
	}
}

func FuzzPlan(f *testing.F) {
	for _, seed := range []string{"Which three safety items have the most stock?", "and", "please add ref x", "warehouse-a 中哪些资产需要补货吗？"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, question string) {
		if _, err := calls(question); err != nil {
			t.Errorf("%q: %v", question, err)
		}
	})
}
