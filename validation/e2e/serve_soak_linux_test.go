package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"capstone/kernel/run"
	"capstone/validation/harness"
)

const soakClients = 64

type soak struct {
	*served
	runs, acknowledged, failed atomic.Int64
}

// TestServeSoak keeps a server busy while its pack and authority are killed in turn.
func TestServeSoak(t *testing.T) {
	duration, err := time.ParseDuration(os.Getenv("CAPSTONE_SOAK"))
	if err != nil {
		t.Skip("run it with: make soak DURATION=10m")
	}
	s := &soak{served: startServing(harness.New(t), "--max-disk", "1000000")}
	var callers []*served
	for number := range soakClients {
		callers = append(callers, s.as(fmt.Sprint("client", number)))
	}
	end := time.Now().Add(duration)
	var clients sync.WaitGroup
	for number, client := range callers {
		clients.Go(func() {
			for random := rand.New(rand.NewPCG(1, uint64(number))); time.Now().Before(end) && !t.Failed(); {
				s.study(client, number%3, random)
			}
		})
	}
	const samples, killEvery = 200, 10
	var resident []float64
	kills, server := 0, s.cmd.Process.Pid
	for period := time.Until(end) / samples; len(resident) < samples && !t.Failed(); time.Sleep(period) {
		if resident = append(resident, residentMiB(server)); len(resident)%killEvery != 0 {
			continue
		}
		victim := childOf(server)
		if kills%2 == 1 {
			victim = childOf(victim)
		}
		if victim > 0 && syscall.Kill(victim, syscall.SIGKILL) == nil {
			kills++
		}
	}
	clients.Wait()
	s.stop()
	if t.Failed() {
		return
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	early, late := median(resident[samples/4:samples/2]), median(resident[3*samples/4:])
	t.Logf("%d runs verified, with all %d acknowledged results; %d calls failed over %d kills; resident memory %.0f MiB in the second quarter, %.0f MiB in the last",
		s.runs.Load(), s.acknowledged.Load(), s.failed.Load(), kills, early, late)
	if kills == 0 || s.acknowledged.Load() < s.failed.Load() {
		t.Error("the soak must kill, and most calls must still succeed")
	}
	if duration >= 2*time.Minute && late > 1.2*early { // before that, the bounded caches are still filling
		t.Error("the server's memory grows")
	}
}

func residentMiB(pid int) float64 {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	pages, _ := strconv.ParseFloat(append(strings.Fields(string(statm)), "", "")[1], 64)
	return pages * float64(os.Getpagesize()) / (1 << 20)
}

// study makes one run, and then finds on disk each result that it was given.
func (s *soak) study(client *served, via int, random *rand.Rand) {
	id, given := "", map[string]string{}
	call := func(tool, fields string) gjson.Result {
		for range 100 {
			reply, err := soakCall(client, via, tool, fmt.Sprintf(`{"run_id":%q%s}`, id, fields))
			if code := reply.Get("error.code").Str; err == nil && code == "" {
				if id = reply.Get("run_id").Str; reply.Get("handle").Exists() {
					given[reply.Get("handle").Str] = reply.Get("ref").Str
				}
				return reply
			} else if err != nil || code != "unavailable" {
				s.T.Errorf("%s: %v %s", tool, err, reply)
				return reply
			}
			s.failed.Add(1)
			time.Sleep(50 * time.Millisecond)
		}
		s.T.Errorf("%s never recovered", tool)
		return gjson.Result{}
	}
	call("start_run", "")
	base := call("context.open", `,"model_id":"case39"`).Get("result.context_ref").Raw
	for range 8 {
		patch := fmt.Sprintf(`{"operation":"scale","kind":"load","selector":{"where":{}},"fields":["p_mw"],"factor":%v}`, 1-random.Float64()/20)
		revision := call("model.revision.derive", `,"context_ref":`+base+`,"patches":[`+patch+`]`)
		call("analysis.powerflow.ac.run", `,"context_ref":`+revision.Get("result.context_ref").Raw)
	}
	answer := call("ask", `,"question":"What are the losses of case39?"`).Get("answer").Str
	call("finish_run", "")

	stored, err := run.Read(s.Path("runs"), id)
	if err != nil || stored.Report.State != run.Intact {
		s.T.Errorf("the run %s: %v %+v", id, err, stored)
		return
	}
	for handle, ref := range given {
		if source := stored.Sources[handle]; source == nil || string(source.Ref) != ref {
			s.T.Errorf("the run %s has lost %s", id, handle)
		}
	}
	if !slices.ContainsFunc(stored.Turns, func(turn run.Turn) bool { return turn.Answer.String() == answer }) {
		s.T.Errorf("the run %s has lost its answer", id)
	}
	s.runs.Add(1)
	s.acknowledged.Add(int64(len(given) + 1))
	_ = os.RemoveAll(s.Path("runs", id)) // ten minutes of them would take gigabytes
}

// soakCall goes over HTTP, MCP or A2A.
func soakCall(client *served, via int, tool, arguments string) (gjson.Result, error) {
	route, body, path := "POST /v1/tools/"+tool, arguments, "@this"
	var headers []string
	switch via {
	case 1:
		const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
		route, path = "POST /mcp", "result.content.0.text.@fromstr"
		body = fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{%s,"name":%q,"arguments":%s}}`, meta, tool, arguments)
		headers = []string{"Accept", "application/json, text/event-stream", "Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call", "Mcp-Name", tool}
	case 2:
		route, path = "POST /a2a/message:send", "[task.artifacts.0.parts.#.data,task.status.message.parts.#.data]|@flatten|0"
		body, headers = a2aMessage(fmt.Sprintf(`{"data":{"tool":%q,"arguments":%s}}`, tool, arguments)), []string{"A2A-Version", "1.0"}
	}
	status, text, err := client.try(route, body, headers...)
	reply := gjson.Get(strings.TrimPrefix(text, "event: message\ndata: "), path)
	if err == nil && (!reply.IsObject() || status != http.StatusOK && via != 0) {
		err = fmt.Errorf("status %d: %.500s", status, text)
	}
	return reply, err
}
