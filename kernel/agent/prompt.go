package agent

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/model"
	"capstone/kernel/run"
	"capstone/kernel/toolbox"
)

//go:embed rules.md
var rules string

// Bounds on what a request starts with.
const (
	coreToolBytes = 7500
	nameListBytes = 2000
	recalledTurns = 6
	recalledCalls = 16
)

// prefix returns the part of a request that is the same throughout a run.
func prefix(catalog *toolbox.Catalog, r *run.Run) model.Request {
	core, rest := catalog.Core(coreToolBytes)
	core = append(core, model.Tool{
		Name: declineTool, Description: "End without the value asked for. Give the true reason, or ask what is missing.",
		Parameters: []byte(`{"type":"object","properties":{"reason":{"type":"string"}},"required":["reason"],"additionalProperties":false}`),
	})
	var guides []string
	for _, guide := range catalog.Guides {
		guides = append(guides, guide.ID)
	}
	system := []string{rules, "The application: " + r.App.Profile.Description + ".", catalog.Policy}
	if len(rest) > 0 {
		system = append(system, "Other tools, for describe_tool and call_tool: "+clip(strings.Join(rest, ", "), nameListBytes))
	}
	if len(guides) > 0 {
		system = append(system, "Guides: "+clip(strings.Join(guides, ", "), nameListBytes))
	}
	if len(catalog.Unavailable) > 0 {
		system = append(system, "These parts of the application did not start, so decline questions about them: "+strings.Join(catalog.Unavailable, ", "))
	}
	return model.Request{System: strings.Join(system, "\n"), Tools: core}
}

// recall summarises the verified context in a bounded number of lines. It reads
// only the run, so it is the same after a resume, and covers offline turns too.
func recall(r *run.Run) (lines []string) {
	for _, call := range latest(r.Calls(), recalledCalls) {
		if call.FaultCode == "" {
			lines = append(lines, note(r, call.Handle))
		}
	}
	for _, turn := range latest(r.Turns(), recalledTurns) {
		lines = append(lines, fmt.Sprintf("Turn %d asked: %s", turn.Number, quote(clip(turn.Question, 500))))
		if turn.Draft != nil {
			lines = append(lines, fmt.Sprintf("Turn %d %s: %s, shown as %s", turn.Number, turn.Answer.Status,
				quote(clip(turn.Draft.Text, 400)), quote(clip(turn.Answer.Text, 300))))
		}
	}
	for _, input := range r.Inputs {
		lines = append(lines, "The user's own file, to open by this name when a question names nothing else: "+quote(input))
	}
	return lines
}

// note describes a call in one line: its handle, what was asked, and the
// references that it returned.
func note(r *run.Run, handle string) string {
	source, err := r.Gateway.Source(handle)
	if err != nil {
		return ""
	}
	var fields map[string]any
	body, _ := source.Record.Body()
	_ = json.Unmarshal(body, &fields) // a result that is no object has no references to list
	line := fmt.Sprintf("%s: %s %s", handle, source.Record.Capability, defuse(clip(string(source.Record.Arguments), 400)))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if text, _ := fields[name].(string); evidence.IsRef(text) && !strings.Contains(string(source.Record.Arguments), text) {
			line += fmt.Sprintf(" %s=%s", claim.Slot(handle, "/"+name), text)
		}
	}
	return line
}

// quote writes text as a JSON string, so that data cannot end a line or the context.
func quote(text string) string {
	data, _ := evidence.Marshal(text) // any string can be written
	return defuse(string(data))
}

func defuse(encoded string) string { return strings.ReplaceAll(encoded, "<", `\u003c`) }

func latest[T any](items []T, count int) []T { return items[max(len(items)-count, 0):] }

func clip(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

// languageOf tells Chinese from English, which are the languages that claims are
// worded in. A Chinese name in an English question does not make it Chinese.
func languageOf(question string) string {
	han, words := 0, 0
	for _, r := range question {
		if unicode.Is(unicode.Han, r) {
			han++
		}
	}
	for field := range strings.FieldsSeq(question) {
		if strings.IndexFunc(field, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsDigit(r) }) < 0 {
			words++
		}
	}
	if han > words {
		return "zh"
	}
	return "en"
}
