package packs

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"capstone/kernel/claim"
	"capstone/kernel/run"
	"capstone/validation/harness"
)

// converse asks the questions in one run, which must verify afterwards.
func converse(t *testing.T, shell *harness.Shell, profile string, questions ...string) []run.TurnOutput {
	t.Helper()
	var out run.Output
	shell.Run("grid-agent", "analysis-generic", "--offline", "--application", profile, "--instructions", shell.Write("questions.txt", strings.Join(questions, "\n"))).JSON(&out)
	shell.Run("capstone", "verify", "runs/"+out.Core.RunID).Exits(0)
	if len(out.Core.Turns) != len(questions) {
		t.Fatalf("%d questions gave %+v", len(questions), out.Core.Turns)
	}
	return out.Core.Turns
}

func TestAMisbehavingPackFailsOneCallAndIsRestarted(t *testing.T) {
	for question, cause := range map[string]string{
		"Probe crash":         "stopped (exit status 3)",
		"Probe hang":          "no reply within 3s",
		"Probe stdout":        "which is not a response",
		"Probe endless":       "more than 64 MiB",
		"Probe stderr":        "MiB of logs",
		"Probe outside":       "outside the contract",
		"Crash the pack":      "stopped",
		"Hang the pack":       "no reply within 3s",
		"Flood from the pack": "MiB of logs",
	} {
		t.Run(question, func(t *testing.T) {
			t.Parallel()
			shell, limit := harness.New(t), "timeout_seconds: 60"
			if strings.Contains(cause, "no reply") {
				limit = "timeout_seconds: 3"
			}
			profile := writeProfile(shell, binding(t, "probe", "", limit), inventoryBinding)
			turns := converse(t, shell, profile, "probe: Probe process", "How many hard hats do we have?", "probe: "+question, "probe: Probe process", "inventory: Where is it?")
			if turns[2].Status != claim.Failed || !strings.Contains(turns[2].Answer, cause) {
				t.Errorf("the faulty call gave %+v, want a failure with %q", turns[2], cause)
			}
			if turns[3].Status != claim.Answered || turns[3].Answer == turns[0].Answer {
				t.Errorf("before: %q; after: %q; want an answer from another process", turns[0].Answer, turns[3].Answer)
			}
			if !strings.HasPrefix(turns[4].Answer, "cabinet-c") {
				t.Errorf("the other binding lost its context: %q", turns[4].Answer)
			}
		})
	}
}

func TestAPackThatHangsDoesNotHoldUpAnother(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Env = append(shell.Env, "PACK_FAULT=hangs-always")
	var out run.Output
	shell.Run("capstone", "ask", "--app", writeProfile(shell, binding(t, "probe", ""), inventoryBinding), "--output", "composite", "How many assets are there?").Exits(0).JSON(&out)
	if out.Core.Turns[0].Status != claim.Answered || len(out.Core.DiagnosticRefs) != 1 {
		t.Errorf("want an answer and a diagnostic, got %+v", out.Core)
	}
}

func TestCredentialsReachOnlyTheirBinding(t *testing.T) {
	shell := harness.New(t)
	shell.Env = append(shell.Env, "PACK_FAULT=first-secret", "OPENAI_API_KEY=provider-secret", "OTHER_TOKEN=second-secret")
	profile := writeProfile(shell, binding(t, "one", ""), strings.Replace(binding(t, "two", ""), "PACK_FAULT", "OTHER_TOKEN", 1))
	seen := shell.Run("capstone", "call", "--app", profile, "one:probe.read", `{"how":"environment"}`).Exits(0).Says("first-secret").Stdout
	if strings.Contains(seen, "second-secret") || strings.Contains(seen, "provider-secret") {
		t.Errorf("the authority saw %s", seen)
	}
}

func TestAMismatchNamesBothVersions(t *testing.T) {
	shell := harness.New(t)
	shell.Run("capstone", "list", "--app", writeProfile(shell, binding(t, "probe", "newer"))).Exits(1).Says("probe-capability/1.0", "probe-capability/2.0")
	if runtime.GOOS != "windows" {
		shell.Run("/bin/chmod", "+x", shell.Write("future", "#!/bin/sh\necho '1|7|unix|nowhere|grpc'\nexec sleep 5\n")).Exits(0)
		shell.Run("capstone", "list", "--app", writeProfile(shell, "  - {name: future, pack: ./future, authority: [inventoryctl, serve]}\n")).
			Exits(1).Says("version 7 of the pack protocol", "this kernel version 1")
	}
}

func TestDiscoveryStartsNothingAndAPinHolds(t *testing.T) {
	shell := harness.New(t)
	shell.Run("/bin/chmod", "+x", shell.Write("bin/capstone-pack-stranger", "#!/bin/sh\necho >"+shell.Path("started")+"\n")).Exits(0)
	shell.Env[0] += ":" + shell.Path("bin")
	var packs []struct {
		Name         string   `json:"name"`
		Checksum     string   `json:"checksum"`
		Applications []string `json:"applications"`
	}
	shell.Run("capstone", "packs", "--json").Exits(0).JSON(&packs)
	checksums := map[string]string{}
	for _, p := range packs {
		if checksums[p.Name] = p.Checksum; (p.Name == "stranger" || p.Name == "remote") != (len(p.Applications) == 0) {
			t.Errorf("%s is bound by %v", p.Name, p.Applications)
		}
	}
	pinned := func(pack, checksum string) harness.Result {
		return shell.Run("capstone", "list", "--app", writeProfile(shell, fmt.Sprintf("  - {name: a, pack: capstone-pack-%s, checksum: %q, authority: [inventoryctl, serve]}\n", pack, checksum)))
	}
	pinned("inventory", checksums["inventory"]).Exits(0)
	pinned("stranger", checksums["inventory"]).Exits(1).Says("was not started", checksums["stranger"], checksums["inventory"])
	shell.Run("/bin/sh", "-c", "test ! -e started").Exits(0)
}

func TestAPackThatFailsToStartIsQuotedAndNotWaitedFor(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the packs are shell scripts")
	}
	for script, said := range map[string][]string{
		"echo 'no licence file' >&2; echo 'Loading plugins'; exec sleep 5": {"Loading plugins", "no licence file"},
		"exec sleep 600": {"did not start", "timeout"},
	} {
		shell := harness.New(t)
		shell.Run("/bin/chmod", "+x", shell.Write("pack", "#!/bin/sh\n"+script+"\n")).Exits(0)
		start := time.Now()
		shell.Run("capstone", "list", "--app", writeProfile(shell, "  - {name: odd, pack: ./pack, authority: [inventoryctl, serve]}\n")).Exits(1).Says(said...)
		if took := time.Since(start); took >= time.Minute {
			t.Errorf("%q took %v, which is go-plugin's own limit", script, took)
		}
	}
}

func TestOnePackServesAConversationOfLargeMessages(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	// The context passes gRPC's usual 4 MiB in both directions.
	turns := converse(t, shell, writeProfile(shell, binding(t, "probe", "")), "Probe process", "Remember much", "Probe process")
	if turns[1].Status != claim.Answered || turns[2].Answer != turns[0].Answer {
		t.Errorf("got %+v", turns)
	}
}

func TestAPackNeitherReadsNorWritesTheMCPStream(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Env = append(shell.Env, "CAPSTONE_LOG=1")
	cmd := shell.Command("capstone", "serve", "--stdio", "--app", writeProfile(shell, binding(t, "probe", "")))
	var logs bytes.Buffer
	cmd.Stderr = &logs
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	// A pack that read this stdin would wait for its end, and text on stdout would end the session.
	for _, question := range []string{"Read stdin", "Print a line"} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "ask", Arguments: map[string]any{"question": question}})
		if err != nil || !strings.Contains(result.Content[0].(*mcp.TextContent).Text, `"answered"`) {
			t.Fatalf("%q gave %+v, %v", question, result, err)
		}
	}
	if _ = session.Close(); !strings.Contains(logs.String(), "a stray line") {
		t.Errorf("stderr holds %q", logs.String())
	}
}
