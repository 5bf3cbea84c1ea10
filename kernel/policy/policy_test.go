package policy_test

import (
	"strings"
	"testing"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/policy"
)

func TestTheFirstRuleDecidesAndTheStrictestPartyWins(t *testing.T) {
	rules := []policy.Rule{
		{Capability: "sale.make", Callers: []policy.Caller{"http:alice"}, Action: policy.Allow},
		{Capability: "*", Callers: []policy.Caller{policy.HTTP}, Action: policy.Deny},
	}
	read, write := capability.Contract{ID: "sale.list", Effect: capability.Read}, capability.Contract{ID: "sale.make", Effect: capability.Write}
	for _, c := range []struct {
		contract capability.Contract
		parties  []policy.Caller
		want     policy.Action
	}{
		{read, []policy.Caller{policy.Model}, policy.Allow},
		{write, []policy.Caller{policy.CLI}, policy.Approve},
		{capability.Contract{ID: "no.effect"}, []policy.Caller{policy.CLI}, policy.Approve},
		{write, []policy.Caller{"http:alice"}, policy.Allow},
		{write, []policy.Caller{"http:alice", policy.Model}, policy.Approve},
		{write, []policy.Caller{"http:bob"}, policy.Deny},
		{read, []policy.Caller{policy.Model, "http:alice"}, policy.Deny},
	} {
		if got := policy.Decide(rules, c.contract, c.parties...).Action; got != c.want {
			t.Errorf("%s by %v: %s, want %s", c.contract.ID, c.parties, got, c.want)
		}
	}
}

func TestHideReachesEveryDepthAndEcho(t *testing.T) {
	record := &evidence.Record{
		Result: []byte(`{"note":"sold to Ada Byron","rows":[{"buyer":{"name":"Ada Byron"},"total":3}]}`),
		Labels: map[string]evidence.Label{"/rows/0": {Text: "Ada Byron"}},
	}
	seen, err := policy.Hide(record, []string{"buyer"})
	if want := `{"note":"sold to [redacted]","rows":[{"buyer":"[redacted]","total":3}]}`; err != nil || string(seen.Result) != want {
		t.Errorf("got %s (%v)", seen.Result, err)
	}
	if seen.Labels["/rows/0"].Text != evidence.Redacted || record.Labels["/rows/0"].Text != "Ada Byron" {
		t.Errorf("the labels are %v, and were %v", seen.Labels, record.Labels)
	}
}

func TestHideSparesAReferenceButNotASentenceThatEndsInOne(t *testing.T) {
	ref := string(evidence.NewRef("order", evidence.Sum(nil)))
	record := &evidence.Record{Result: []byte(`{"buyer":"order","note":"the order is in ` + ref + `","ref":"` + ref + `"}`)}
	seen, err := policy.Hide(record, []string{"buyer"})
	if got := string(seen.Result); err != nil || strings.Contains(got, "the order") || !strings.Contains(got, `"ref":"`+ref) {
		t.Errorf("got %s (%v)", got, err)
	}
}
