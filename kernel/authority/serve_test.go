package authority

import (
	"bytes"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
)

// Whatever a line holds, the reply is a response and the next line is still served.
func FuzzServe(f *testing.F) {
	type Words struct {
		Words []string `json:"words"`
		Count int      `json:"count,omitzero"`
	}
	service := New("echo", "1.0")
	Handle(service, Spec{ID: "words.echo", Title: "Echo", Description: "Repeat words."},
		func(_ *Call, in Words) (Words, error) { return in, nil })
	f.Add(`{"protocol":"echo","protocol_version":"1.0","request_id":"1","capability":"words.echo","arguments":{"words":["a"],"count":2},"record":true}`)
	f.Add(`{"request_id":"1","capability":"authority.describe","arguments":{}}` + "\n" + `{"request_id":"1","cancel":true}`)
	f.Add(`{"request_id":"1","capability":"` + capability.Split + `","arguments":{"capability":"words.echo","arguments":{},"parts":2}}`)
	workspace := f.TempDir()
	f.Fuzz(func(t *testing.T, lines string) {
		if strings.Contains(lines, "workspace") || strings.Contains(lines, `\u`) || strings.Contains(lines, "last") {
			t.Skip("it could name a folder outside the test's, or the last request")
		}
		var out bytes.Buffer
		in := strings.NewReader(lines + "\n" + `{"request_id":"last","capability":"words.echo","arguments":{"words":[]}}`)
		s := &session{service: service, workspace: workspace, out: &out, slots: make(chan struct{}, maxConcurrent)}
		if err := s.read(t.Context(), in); err != nil {
			t.Fatal(err)
		}
		served := false
		for line := range bytes.Lines(out.Bytes()) {
			var response capability.Response
			if err := json.Unmarshal(line, &response); err != nil || response.OK != (response.Error == nil) || !response.OK && response.Error.Code == capability.Internal {
				t.Fatalf("%v: %s", err, line)
			}
			served = served || response.ID == "last" && response.OK
		}
		if !served {
			t.Errorf("the last request has no reply in %s", &out)
		}
	})
}
