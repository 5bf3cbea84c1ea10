package calc

import (
	"testing"

	"capstone/kernel/claim"
)

func TestAnyAndNone(t *testing.T) {
	facts := func(values ...any) (out []claim.Fact) {
		for _, value := range values {
			out = append(out, claim.Fact{Claim: claim.Claim{Value: value}})
		}
		return out
	}
	for _, c := range []struct {
		facts []claim.Fact
		any   bool
	}{{facts(), false}, {facts(0.0, false), false}, {facts(0.0, 2.0), true}, {facts(true), true}} {
		some, _ := truth("any", c.facts)
		none, _ := truth("none", c.facts)
		if some != c.any || none == c.any {
			t.Errorf("%v: any is %v and none %v", c.facts, some, none)
		}
	}
	if _, err := truth("none", facts(0.0, nil)); err == nil {
		t.Error("a missing value counted as zero")
	}
}
