package packs

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"capstone/kernel/claim"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

func governed(shell *harness.Shell, rules string) string {
	return writeProfile(shell, "  - name: inventory\n    pack: capstone-pack-inventory\n    authority: [inventoryctl, serve]\n    policy:\n"+rules)
}

func pendingID(t *testing.T, result harness.Result) string {
	t.Helper()
	found := regexp.MustCompile(`capstone approve ([a-z]+)`).FindStringSubmatch(result.Stdout)
	if found == nil {
		t.Fatalf("no request is pending: %s%s", result.Stdout, result.Stderr)
	}
	return found[1]
}

func TestAWriteNeedsApprovalAndIsAppliedOnce(t *testing.T) {
	shell := harness.New(t)
	ask := func(question string, flags ...string) harness.Result {
		return shell.Run("capstone", append([]string{"ask", "--app", "inventory", question}, flags...)...).Exits(0)
	}
	const add, count = "Add 20 to asset-fuse-10a, reference DN-7", "How many of asset-fuse-10a are in stock?"
	before := ask(count, "--claims", "--run-id", "before").Says("35 each on hand")
	id := pendingID(t, ask(add))
	shell.Run("capstone", "approve").Exits(0).Says(id, "pending", `"change":20`)
	shell.Run("capstone", "approve", id).Exits(0)
	ask(count).Says("35 each on hand")
	if other := pendingID(t, ask("Add 200 to asset-fuse-10a, reference DN-7")); other == id {
		t.Error("the grant covers other arguments")
	}
	pendingID(t, shell.Run("capstone", "call", "--app", "inventory", "stock.adjust", // the same arguments, from another caller
		`{"catalog_id":"warehouse-a","asset_id":"asset-fuse-10a","change":20,"reference":"DN-7"}`).Exits(1))
	ask(add, "--run-id", "write").Says("55 each of asset-fuse-10a on hand now")
	ask(add).Says("55 each", "already applied")
	shell.Run("capstone", "approve", id).Exits(1).Says("may have been used")
	for _, name := range []string{"before", "write"} {
		shell.Run("capstone", "verify", "--recompute", "runs/"+name).Exits(0)
	}
	after := ask(count, "--claims").Says("55 each on hand")
	if revision := regexp.MustCompile(`revision \w+`); revision.FindString(before.Stdout) == revision.FindString(after.Stdout) {
		t.Error("the adjustment made no new revision")
	}
	if events := shell.Read("runs", "write", run.EventsFile); !strings.Contains(events, `"approved_by":"operator`) {
		t.Errorf("the trajectory lacks the approval:\n%s", events)
	}
}

func TestConcurrentRetriesApplyOnce(t *testing.T) {
	shell := harness.New(t)
	profile := governed(shell, "      - {capability: stock.adjust, callers: [cli], action: allow}\n")
	harness.Program(t, "capstone")
	var retries sync.WaitGroup
	outputs := make([]string, 6)
	for i := range outputs {
		retries.Go(func() {
			outputs[i] = shell.Run("capstone", "call", "--app", profile, "stock.adjust", `{"catalog_id":"warehouse-a","asset_id":"asset-hard-hat","change":-3}`).Stdout
		})
	}
	retries.Wait()
	if all := strings.Join(outputs, ""); strings.Count(all, `"applied": true`) != 1 || strings.Count(all, `"quantity_on_hand": 25`) != len(outputs) {
		t.Error(all)
	}
	pendingID(t, shell.Run("capstone", "ask", "--app", profile, "Remove 4 hard hats")) // the rule is not for the planner
}

func TestADeniedCallDoesNotRun(t *testing.T) {
	shell := harness.New(t)
	profile := governed(shell, "      - {capability: 'stock.*', action: deny}\n")
	shell.Run("capstone", "ask", "--app", profile, "Add 1 to asset-hard-hat").Exits(0).Says("does not allow stock.adjust")
	shell.Run("capstone", "approve").Exits(0).Says("Nothing is waiting")
	shell.Run("capstone", "ask", "--app", profile, "How many hard hats do we have?").Exits(0).Says("28 each")
}

func TestRedactedFieldsReachNeitherModelNorAnswer(t *testing.T) {
	shell := harness.New(t)
	profile := governed(shell, "      - {capability: '*', callers: [model, planner], action: redact, fields: [location, locations, quantity_on_hand]}\n")
	script := shell.Write("script.yaml", `schema: capstone-script/1
steps:
  - calls: [{tool: catalog.open, arguments: {catalog_id: warehouse-a}}]
  - calls: [{tool: asset.get, arguments: {context_ref: "{{r1:/context_ref}}", asset_id: asset-cable-3x2-5}}]
  - calls: [{tool: asset.list, arguments: {context_ref: "{{r1:/context_ref}}", sort: quantity_on_hand}}]
  - calls: [{tool: calculate, arguments: {operation: abs, operands: [{ref: "r2:/asset/quantity_on_hand"}]}}]
  - answer: "The stock is {{r2:/asset/quantity_on_hand}}, kept at {{r2:/asset/location}}, with a level of {{r2:/asset/reorder_level}}."
`)
	hidden := regexp.MustCompile(`yard|[^\w.]850\b`)
	for name, flags := range map[string][]string{"planner": {"--offline"}, "model": {"--provider", "script", "--model", script}} {
		result := shell.Run("capstone", append([]string{"ask", "--app", profile, "--run-id", name, "--claims", "Tell me about the power cable"}, flags...)...).Exits(0).Says("[redacted]", "300 m")
		shell.Run("capstone", "verify", "--recompute", "--app", profile, "runs/"+name).Exits(0)
		// All that the model was sent, and all that was answered, lies under core.
		core := shell.Run("/bin/sh", "-c", "find runs/"+name+" -type f ! -path '*/domains/*' -exec cat {} +").Says("redacted").Stdout
		if leak := hidden.FindString(result.Stdout + core); leak != "" {
			t.Errorf("the %s run shows %q", name, leak)
		}
	}
	shell.Run("capstone", "ask", "--app", profile, "Which asset has the most stock?").Exits(0).Says("quantity_on_hand is redacted")
	shell.Run("capstone", "call", "--app", profile, "catalog.open", `{"catalog_id":"warehouse-a"}`).Exits(0).Says("yard")
}

func TestAMisspeltRuleStopsTheBinding(t *testing.T) {
	shell := harness.New(t)
	profile := governed(shell, "      - {capability: stok.adjust, action: deny}\n      - {capability: asset.get, action: redact, fields: [locaton]}\n")
	shell.Run("capstone", "ask", "--app", profile, "How many assets are there?").Exits(1).
		Says(`profile.yaml:8: bindings[0].policy[0].capability: "stok.adjust" fits no capability`, `profile.yaml:9: bindings[0].policy[1].fields[0]: no result`)
}

func TestOnePackBoundTwice(t *testing.T) {
	shell := harness.New(t)
	twice := func(name string) string {
		return strings.Replace(strings.Replace(inventoryBinding, "name: inventory", "name: "+name, 1), "}", ", policy: [{capability: stock.adjust, action: allow}]}", 1)
	}
	profile := writeProfile(shell, twice("north"), twice("south"))
	shell.Run("capstone", "list", "--json", "--app", profile).Exits(0).Says(`"north_asset_list"`, `"south_asset_list"`)
	shell.Run("capstone", "call", "--app", profile, "asset.list").Exits(1).Says("north and south publish asset.list")
	turns := converse(t, shell, profile, "Add 5 to asset-hard-hat", "north", "south: How many hard hats do we have?", "north: How many of it are in stock?")
	if turns[0].Status != claim.Declined || !strings.Contains(turns[0].Answer, "north or south") {
		t.Errorf("a tie gave %+v", turns[0])
	}
	for i, want := range []string{"33 each", "28 each", "33 each"} {
		if !strings.HasPrefix(turns[i+1].Answer, want) {
			t.Errorf("turn %d is %q, want %s", i+2, turns[i+1].Answer, want)
		}
	}
}

const stockHeader = "sku,name,qty,minimum\n"

func TestAGrantIsForOneContentOfAFile(t *testing.T) {
	shell := harness.New(t)
	remove := func(file string) harness.Result {
		return shell.Run("capstone", "ask", "--app", "inventory", "--file", file, "Remove 50 A1").Exits(0)
	}
	north, south := shell.Write("north/x.csv", stockHeader+"A1,Bolt,100,5\n"), shell.Write("south/x.csv", stockHeader+"A1,Bolt,60,5\n")
	id := pendingID(t, remove(north))
	shell.Run("capstone", "approve", id).Exits(0).Says(`with the files ["x.csv"]`)
	if pendingID(t, remove(south)) == id {
		t.Error("both files have one request")
	}
	remove(north).Says("50 of A1 on hand now")
}

func TestAnAnswerSaysThatEarlierAdjustmentsAreNotApplied(t *testing.T) {
	shell := harness.New(t)
	file := shell.Write("stock.csv", stockHeader+"A1,Bolt,10,5\nB2,Nut,1,1\n")
	ask := func(question string, flags ...string) harness.Result {
		return shell.Run("capstone", append([]string{"ask", "--app", "inventory", "--file", file, question}, flags...)...).Exits(0)
	}
	const count, notice = "How many of A1 are in stock?", "Earlier adjustments are not applied (1 in all)"
	shell.Run("capstone", "approve", pendingID(t, ask("Add 3 to A1"))).Exits(0)
	ask("Add 3 to A1")
	if said := ask(count).Says("13 on hand").Stdout; strings.Contains(said, "not applied") {
		t.Error(said)
	}
	below := *shell
	below.Dir = filepath.Dir(shell.Write("sub/folder/empty", ""))
	below.Run("capstone", "ask", "--app", "inventory", "--file", "../../stock.csv", count).Exits(0).Says("10 on hand", notice)

	shell.Write("stock.csv", stockHeader+"A1,Bolt,10,5\nB2,Washer,1,1\n")
	ask(count, "--run-id", "renamed").Says("10 on hand", notice)
	ask("A1 的库存是多少？").Says("此前的调整未计入（共 1 项）")
	elsewhere := harness.New(t)
	elsewhere.Run("capstone", "verify", "--recompute", shell.Path("runs/renamed")).Exits(0)
}
