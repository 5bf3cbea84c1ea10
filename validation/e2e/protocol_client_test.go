package e2e

import (
	"bufio"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/schema"
	"capstone/validation/harness"
)

// gridClient calls gridctl in one workspace.
type gridClient struct {
	*harness.Shell
	exchange func(request string) string
	// outputs checks results as the gateway would. It is empty for one-shot processes, which publish no contracts.
	outputs map[string]*schema.Checker
}

// oneShotGrid starts a process for each call, so nothing is ever cached.
func oneShotGrid(shell *harness.Shell) gridClient {
	return gridClient{shell, func(request string) string {
		own := *shell
		own.Stdin = request
		return own.Run("gridctl", "request", "--workspace", "ws").Exits(0).Stdout
	}, nil}
}

// servingGrid keeps one process for all calls.
func servingGrid(shell *harness.Shell) gridClient {
	cmd := shell.Command("gridctl", "serve", "--workspace", "ws")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		shell.T.Fatal(err)
	}
	shell.T.Cleanup(func() { _ = cmd.Wait() })
	lines := bufio.NewReader(out)
	grid := gridClient{shell, func(request string) string {
		_, _ = fmt.Fprintln(in, strings.Join(strings.Fields(request), " "))
		for {
			if line, err := lines.ReadString('\n'); err != nil || strings.Contains(line, `"ok":`) {
				return line
			}
		}
	}, map[string]*schema.Checker{}}
	for _, contract := range grid.call("authority.describe", "").at("contracts").([]any) {
		contract := contract.(map[string]any)
		grid.outputs[contract["id"].(string)] = schema.NewChecker(func() jsontext.Value {
			encoded, _ := json.Marshal(contract["output_schema"])
			return encoded
		})
	}
	return grid
}

// gridReply is a result or an error.
type gridReply struct {
	t    testing.TB
	body map[string]any
}

// send takes the members of the arguments, in JSON with format verbs.
func (g gridClient) send(capability, members string, values ...any) (ok bool, reply gridReply) {
	g.T.Helper()
	var response struct {
		OK     bool           `json:"ok"`
		Result map[string]any `json:"result"`
		Error  map[string]any `json:"error"`
	}
	line := g.exchange(fmt.Sprintf(`{"request_id":"1","capability":%q,"arguments":{%s}}`, capability, fmt.Sprintf(members, values...)))
	if err := json.Unmarshal([]byte(line), &response); err != nil {
		g.T.Errorf("%s answered %q: %v", capability, line, err)
	}
	if response.OK {
		return true, gridReply{g.T, response.Result}
	}
	return false, gridReply{g.T, response.Error}
}

func (g gridClient) call(capability, members string, values ...any) gridReply {
	g.T.Helper()
	ok, reply := g.send(capability, members, values...)
	if !ok {
		g.T.Fatalf("%s failed: %v", capability, reply.body)
	}
	if output := g.outputs[capability]; output != nil {
		encoded, _ := json.Marshal(reply.body)
		if err := output.Check(encoded); err != nil {
			g.T.Errorf("%s broke its contract: %v", capability, err)
		}
	}
	return reply
}

// refused checks that a call fails with the code, and a message that has the text.
func (g gridClient) refused(code, text, capability, members string, values ...any) gridReply {
	g.T.Helper()
	_, reply := g.send(capability, members, values...)
	if message, _ := reply.body["message"].(string); reply.body["code"] != code || !strings.Contains(message, text) {
		g.T.Errorf("%s {%s} gave %.400v; want %s with %q", capability, fmt.Sprintf(members, values...), fmt.Sprint(reply.body), code, text)
	}
	return reply
}

func (g gridClient) open(model string) any {
	g.T.Helper()
	return g.call("context.open", `"model_id":%q`, model).at("context_ref")
}

func (g gridClient) derive(context any, patches string) gridReply {
	g.T.Helper()
	return g.call("model.revision.derive", `"context_ref":%q,"patches":[%s]`, context, patches)
}

func (g gridClient) study(context any, operation string) gridReply {
	g.T.Helper()
	return g.analyse(context, operation, "")
}

// files returns the size of each file in the workspace.
func (g gridClient) files() map[string]int64 {
	sizes := map[string]int64{}
	err := filepath.Walk(g.Path("ws"), func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			sizes[path] = info.Size()
		}
		return err
	})
	if err != nil {
		g.T.Fatal(err)
	}
	return sizes
}

// flipBit changes one bit of a file; doing it again restores the file.
func (g gridClient) flipBit(path string) {
	data, err := os.ReadFile(path)
	if err == nil {
		data[len(data)/2] ^= 1
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		g.T.Fatal(err)
	}
}

// at follows a dotted path.
func (r gridReply) at(path string) any {
	var node any = r.body
	for step := range strings.SplitSeq(path, ".") {
		if list, ok := node.([]any); ok {
			i, _ := strconv.Atoi(step)
			node = append(list, nil)[min(i, len(list))]
		} else {
			object, _ := node.(map[string]any)
			node = object[step]
		}
	}
	return node
}

// has checks that the reply contains the members, which are JSON with format verbs.
func (r gridReply) has(members string, values ...any) gridReply {
	r.t.Helper()
	var want any
	if err := json.Unmarshal(fmt.Appendf(nil, "{"+members+"}", values...), &want); err != nil {
		r.t.Fatal(err)
	}
	r.contains("", r.body, want)
	return r
}

// contains allows further members in objects, and numbers within 1e-6.
func (r gridReply) contains(path string, got, want any) {
	r.t.Helper()
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for name, value := range want {
			if _, ok := object[name]; !ok {
				r.t.Errorf("%s.%s is missing", path, name)
			} else {
				r.contains(path+"."+name, object[name], value)
			}
		}
	case []any:
		if list, _ := got.([]any); len(list) != len(want) {
			r.t.Errorf("%s is %.300s; want %d items", path, fmt.Sprint(got), len(want))
		} else {
			for i := range want {
				r.contains(fmt.Sprintf("%s.%d", path, i), list[i], want[i])
			}
		}
	case float64:
		if x, ok := got.(float64); !ok || math.Abs(x-want) > 1e-6*max(1, math.Abs(want)) {
			r.t.Errorf("%s is %v, want %v", path, got, want)
		}
	default:
		if got != want {
			r.t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}

func (g gridClient) analyse(context any, operation, options string) gridReply {
	g.T.Helper()
	return g.call("analysis.run", `"context_ref":%q,"operation":%q,"options":{%s}`, context, operation, options)
}
