package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"capstone/kernel/claim"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

func inventoryConversation(shell *harness.Shell, app string, questions ...string) (out run.Output) {
	shell.Run("grid-agent", "analysis-generic", "--offline", "--application", app, "--instructions", shell.Write("q.txt", strings.Join(questions, "\n"))).Exits(0).JSON(&out)
	return out
}

func TestInventoryKeepsContextAndReplays(t *testing.T) {
	shell := harness.New(t)
	out := inventoryConversation(shell, "inventory", "Which assets in warehouse-a need reordering?", "Which of those are electrical?")
	if second := out.Core.Turns[1]; second.Status != claim.Answered || second.Claims[0].Value != "asset-fuse-10a" || strings.Contains(second.Answer, "breaker") {
		t.Errorf("the second turn is %+v", second)
	}
	if section := out.Domains["inventory"]; len(out.Domains) != 1 || section.Schema != "inventory-output/1.0" || section.ReportRef == nil || out.Core.Seal == nil {
		t.Errorf("the output is %+v", out)
	}
	if report := shell.Read("runs", out.Core.RunID, "report.md"); !strings.Contains(report, "Which of those are electrical?") || strings.Contains(report, "grid") {
		t.Errorf("the report is not this domain's alone:\n%s", report)
	}
	shell.Run("capstone", "verify", "--recompute", "runs/"+out.Core.RunID).Exits(0).Says("Recomputed: calls 4")
}

func TestInventoryAnswersOutliveAFailedReport(t *testing.T) {
	shell := harness.New(t)
	chat := shell.Command("capstone", "chat", "--offline", "--app", "inventory", "--run-id", "talk")
	stdin, _ := chat.StdinPipe()
	stdout, _ := chat.StdoutPipe()
	if err := chat.Start(); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(stdin, "How many assets are there?")
	for said, chunk := []byte{}, make([]byte, 4096); !bytes.Contains(said, []byte("Number of assets: 12")); {
		n, err := stdout.Read(chunk)
		if said = append(said, chunk[:n]...); err != nil {
			t.Fatalf("%v after %s", err, said)
		}
	}
	if err := os.Mkdir(shell.Path("runs", "talk", "report.md"), 0o755); err != nil { // so that the report cannot be stored
		t.Fatal(err)
	}
	_ = stdin.Close()
	if err := chat.Wait(); err != nil {
		t.Errorf("the conversation failed with its report: %v", err)
	}
	if diagnostics, _ := os.ReadDir(shell.Path("runs", "talk", "core", "diagnostics")); len(diagnostics) == 0 {
		t.Error("nothing says why the report is missing")
	}
	shell.Run("capstone", "verify", "runs/talk").Exits(0).Says("turns 1")
}

func TestInventoryAndGridShareARun(t *testing.T) {
	shell := harness.New(t)
	out := inventoryConversation(shell, "grid-inventory", "What are the active power losses of case39?", "Which assets in warehouse-a need reordering?")
	for i, binding := range []string{"grid", "inventory"} {
		_, digest, _ := out.Core.Turns[i].Claims[0].Ref.Parse()
		shell.Read("runs", out.Core.RunID, "domains", binding, "records", digest.Hex()+".json")
		if out.Domains[binding].Schema == "" {
			t.Errorf("the output lacks %s: %+v", binding, out.Domains)
		}
	}
	shell.Run("capstone", "verify", "--recompute", "runs/"+out.Core.RunID).Exits(0)
}

func TestInventoryWire(t *testing.T) {
	shell := harness.New(t)
	send := func(line string) (response map[string]any) {
		shell.Stdin = line + "\n"
		shell.Run("inventoryctl", "request", "--workspace", "ws").Exits(0).JSON(&response)
		if _, failed := response["error"]; len(response) != 5 || failed == response["ok"] {
			t.Fatalf("the envelope is %v", response)
		}
		return response
	}
	envelope := `{"protocol":"inventory-capability","protocol_version":"1.0","request_id":"q","capability":%q,"arguments":{%s}}`
	call := func(id, arguments string) map[string]any {
		return send(fmt.Sprintf(envelope, id, arguments))["result"].(map[string]any)
	}
	if published := call("environment.describe", "")["executable_capabilities"].([]any); len(published) != 4 {
		t.Errorf("it publishes %v", published)
	}
	opened := call("catalog.open", `"catalog_id":"warehouse-a"`)
	in := fmt.Sprintf(`"context_ref":%q`, opened["context_ref"])
	summary := call("stock.summary", in)
	if want := []any{"asset-bearing-6204", "asset-fuse-10a", "asset-gloves-insulated", "asset-pump-seal"}; !reflect.DeepEqual(summary["reorder_asset_ids"], want) {
		t.Errorf("the summary is %v", summary)
	}
	if page := call("asset.list", in+`,"category":"safety","limit":2`); page["count"] != 2.0 || page["total_count"] != 3.0 {
		t.Errorf("the page is %v", page)
	}
	path := func(folder string, ref any) string {
		return "ws/evidence/" + folder + "/" + ref.(string)[strings.LastIndex(ref.(string), ":")+1:] + ".json"
	}
	for folder, ref := range map[string]any{"revisions": opened["revision_ref"], "contexts": opened["context_ref"], "results": summary["result_ref"], "facts": summary["evidence_refs"].([]any)[0]} {
		text, ended := strings.CutSuffix(shell.Read(path(folder, ref)), "\n")
		if !ended || !strings.HasSuffix(ref.(string), fmt.Sprintf(":sha256:%x", sha256.Sum256([]byte(text)))) {
			t.Errorf("%v does not name its file", ref)
		}
	}
	refused := func(line, id, code string) {
		response := send(line)
		if failure, _ := response["error"].(map[string]any); response["request_id"] != id || failure["code"] != code || len(failure) != 3 {
			t.Errorf("%s gave %v, want %s", line, response, code)
		}
	}
	refused("nonsense", "unknown", "invalid_request")
	refused(`{"request_id":"q","capability":"asset.get","arguments":{}}`, "q", "invalid_request")
	for _, c := range [][3]string{
		{"stock.adjust", "", "capability_not_published"},
		{"asset.list", in + `,"limit":101`, "invalid_arguments"},
		{"asset.list", in + `,"category":"food"`, "invalid_arguments"},
		{"catalog.open", `"catalog_id":"warehouse-z"`, "catalog_not_found"},
		{"catalog.open", `"catalog_id":"file:../q.txt"`, "catalog_not_found"},
		{"stock.summary", `"context_ref":"x"`, "invalid_context_ref"},
		{"stock.summary", `"context_ref":"inventory-context:sha256:` + strings.Repeat("0", 64) + `"`, "context_not_found"},
		{"asset.get", in + `,"asset_id":"asset-none"`, "asset_not_found"},
	} {
		refused(fmt.Sprintf(envelope, c[0], c[1]), "q", c[2])
	}
	revision := path("revisions", opened["revision_ref"])
	shell.Write(revision, strings.Replace(shell.Read(revision), ":35,", ":36,", 1))
	refused(fmt.Sprintf(envelope, "stock.summary", in), "q", "context_integrity_error")
}

func TestInventoryReadsALocationNamedAAndOmitsAMissingOne(t *testing.T) {
	shell := harness.New(t)
	shell.Write("aisles.csv", "SKU,Name,Location,Qty,Minimum\nA1,Bolt,A,10,5\nA2,Nut,B,3,5\nA3,Drill,A,30,5\nA4,Saw,,2,1\n")
	for question, want := range map[string]string{
		"What is the total quantity in location A?":  "on hand is 40,",
		"In location a, what is the total quantity?": "on hand is 40,",
		"How many saws are in stock?":                "Saw (A4).",
	} {
		if got := shell.Run("capstone", "ask", "--offline", "--app", "inventory", "--file", "aisles.csv", question).Exits(0).Stdout; !strings.Contains(got, want) {
			t.Errorf("%s: %s", question, got)
		}
	}
}
