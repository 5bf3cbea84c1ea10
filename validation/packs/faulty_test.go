package packs

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/pack"
	"capstone/validation/harness"
)

// TestMain lets the test program stand in as a pack or an authority with one
// fault. The pack takes its fault from its environment, the authority from its arguments.
func TestMain(m *testing.M) {
	switch {
	case os.Getenv("CAPSTONE_PACK") != "" && len(os.Args) == 1:
		pack.Main(pack.Pack{Name: "probe", Version: "1", Planner: pack.PlannerFunc(plan)})
	case len(os.Args) > 2 && os.Args[1] == "perturb":
		perturb(os.Args[2])
	case len(os.Args) > 2 && os.Args[1] == "authority":
		serve(os.Args[2])
	default:
		os.Exit(m.Run())
	}
}

// binding returns the profile's lines for the probe pack with a faulty authority.
func binding(t *testing.T, name, fault string, more ...string) string {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("  - {name: %s, pack: %q, authority: [%[2]q, authority, %q], %s}\n", name, self, fault, strings.Join(append(more, "credentials: [PACK_FAULT]"), ", "))
}

func writeProfile(shell *harness.Shell, bindings ...string) string {
	return shell.Write("profile.yaml", "schema: capstone-profile/1\nname: probe\nbindings:\n"+strings.Join(bindings, ""))
}

const inventoryBinding = "  - {name: inventory, pack: capstone-pack-inventory, authority: [inventoryctl, serve]}\n"

func plan(turn *pack.Turn) (claim.Draft, error) {
	switch fault := os.Getenv("PACK_FAULT"); {
	case fault == "answers-anything":
		return claim.Draft{Status: claim.Answered, Text: "Certainly."}, nil
	case fault == "hangs-always", turn.Question == "Hang the pack":
		select {}
	case turn.Question == "Crash the pack":
		os.Exit(3)
	case turn.Question == "Flood from the pack":
		flood(os.Stdout, "noise\n")
	case turn.Question == "Read stdin":
		stolen, _ := io.ReadAll(os.Stdin)
		return claim.Draft{Status: claim.Answered, Text: "It held: " + string(stolen)}, nil
	case turn.Question == "Print a line":
		fmt.Println("a stray line")
		return claim.Draft{Status: claim.Answered, Text: "Printed."}, nil
	case turn.Question == "Remember much":
		return claim.Draft{Status: claim.Answered, Text: "Kept."}, turn.Remember(strings.Repeat("x", 5<<20))
	case turn.Question == "Invent a number":
		return claim.Draft{Status: claim.Answered, Text: "The reading is 7."}, nil
	}
	return pack.Patterns{{Question: "Probe {how}", Capability: "probe.read", Answer: "{{/value}} from process {{/process}}"}}.Plan(turn)
}

func flood(w io.Writer, text string) {
	for chunk := strings.Repeat(text, 4096); ; {
		_, _ = io.WriteString(w, chunk)
	}
}

type probeQuery struct {
	How string `json:"how" jsonschema:"example=gently"`
}

type reading struct {
	Value        int      `json:"value" jsonschema:"minimum=0"`
	Process      int      `json:"process,omitzero"`
	Note         string   `json:"note"`
	HandleRef    string   `json:"handle_ref"`
	EvidenceRefs []string `json:"evidence_refs"`
}

type handleQuery struct {
	HandleRef evidence.Ref `json:"handle_ref"`
}

var handles = evidence.Shelf{Kind: "handle", Dir: "handles", Ext: ".json"}

func serve(fault string) {
	service, version := "probe-capability", "1.0"
	if fault == "newer" {
		version = "2.0"
	}
	s, remembered := authority.New(service, version), map[evidence.Ref]bool{}
	spec := authority.Spec{ID: "probe.read", Title: "Read", Description: "Read the probe."}
	if fault == "undescribed" {
		spec.Description = ""
	}
	authority.Handle(s, spec, func(call *authority.Call, in probeQuery) (reading, error) {
		ref := call.PutBytes(handles, []byte("{}"))
		remembered[ref] = true
		return read(call, reading{Value: 7, HandleRef: string(ref)}, fault, in.How)
	})
	authority.Handle(s, authority.Spec{ID: "probe.again", Title: "Read again", Description: "Use a handle."}, func(call *authority.Call, in handleQuery) (struct{}, error) {
		if _, err := call.GetBytes(handles, in.HandleRef); err != nil && fault != "remembers" || fault == "remembers" && !remembered[in.HandleRef] {
			return struct{}{}, authority.Refuse("unknown_handle", "no such handle")
		}
		return struct{}{}, nil
	})
	if fault == "open-schema" {
		authority.Handle(s, authority.Spec{ID: "probe.any", Title: "Any", Description: "Take anything."},
			func(*authority.Call, map[string]any) (struct{}, error) { return struct{}{}, nil })
	}
	_ = s.Serve(context.Background(), "", filterLines(os.Stdin, func(line string) string {
		if fault == "fragile" && !strings.HasPrefix(line, "{") || fault == "uncancellable" && strings.Contains(line, `"cancel"`) {
			os.Exit(1)
		}
		return line
	}), os.Stdout)
	if fault == "unclean" {
		os.Exit(1)
	}
}

func read(call *authority.Call, out reading, fault, how string) (reading, error) {
	switch fault + how {
	case "crash":
		os.Exit(3)
	case "hang":
		select {}
	case "stdout":
		flood(os.Stdout, "noise\n")
	case "endless":
		flood(os.Stdout, "no end of line ")
	case "stderr":
		flood(os.Stderr, "noise\n")
	case "outside", "outsidegently":
		out.Value = -1
	case "process":
		out.Process = os.Getpid()
	case "environment":
		out.Note = strings.Join(os.Environ(), " ")
	case "clockgently":
		out.Note = time.Now().String()
	case "leaksgently":
		fmt.Fprintln(os.Stderr, os.Environ())
	case "danglinggently":
		out.EvidenceRefs = []string{string(evidence.NewRef("evidence", evidence.Sum([]byte("never stored"))))}
	case "straygently":
		return out, call.Workspace.Write("notes.txt", []byte("unlisted"))
	case "breaksgently":
		panic("a bug")
	}
	return out, nil
}

func filterLines(in io.Reader, change func(string) string) io.Reader {
	reader, writer := io.Pipe()
	go func() {
		lines := bufio.NewScanner(in)
		for lines.Buffer(nil, capability.MaxMessageBytes); lines.Scan(); {
			fmt.Fprintln(writer, change(lines.Text()))
		}
		_ = writer.Close()
	}()
	return reader
}

// perturb relays a real authority, with one digit of case39's losses changed in
// well-formed records, as a fault in its engine would leave them.
func perturb(program string) {
	workspace := make(chan string, 64)
	cmd := exec.Command(program, "serve")
	cmd.Stdin = filterLines(os.Stdin, func(line string) string {
		var request capability.ServeRequest
		if json.Unmarshal([]byte(line), &request) == nil && request.Record {
			workspace <- request.Workspace
		}
		return line
	})
	stdout, _ := cmd.StdoutPipe()
	_ = cmd.Start()
	_, _ = io.Copy(os.Stdout, filterLines(stdout, func(line string) string {
		var response capability.Line
		if json.Unmarshal([]byte(line), &response) != nil || response.RecordRef == "" {
			return line
		}
		store := evidence.Store{Dir: filepath.Clean(<-workspace)}
		record, _ := store.ReadRecord(response.RecordRef)
		record.Result = []byte(strings.ReplaceAll(string(record.Result), "43.641", "43.642"))
		file, _ := store.WriteRecord(*record)
		return strings.Replace(line, string(response.RecordRef), string(file.Ref), 1)
	}))
}
