package e2e

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"capstone/validation/harness"
)

// served is a running `capstone serve`, as one caller reaches it.
type served struct {
	*harness.Shell
	cmd        *exec.Cmd
	url, token string
	client     *http.Client
}

// pandapower 3.4.0 gives these losses for case39.
const servedLossesMW = 43.641126

func startServing(shell *harness.Shell, flags ...string) *served {
	shell.T.Helper()
	cmd := shell.Command("capstone", append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // when the test ends
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		shell.T.Fatal(err)
	}
	s := &served{Shell: shell, cmd: cmd, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64, ExpectContinueTimeout: time.Minute}}}
	shell.T.Cleanup(func() { _ = cmd.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		shell.T.Fatal("the server did not start:", err)
	}
	s.url = strings.TrimSpace(strings.TrimPrefix(line, "Listening on"))
	return s
}

func (s *served) stop() {
	s.T.Helper()
	_ = s.cmd.Process.Signal(os.Interrupt)
	if err := s.cmd.Wait(); err != nil {
		s.T.Fatal("the server did not shut down cleanly:", err)
	}
}

// as returns the server for a caller with a new token.
func (s served) as(name string, flags ...string) *served {
	s.token = strings.TrimSpace(s.Run("capstone", append([]string{"token", "create", name}, flags...)...).Exits(0).Stdout)
	return &s
}

func (s *served) RoundTrip(r *http.Request) (*http.Response, error) {
	if s.token != "" {
		r.Header.Set("Authorization", "Bearer "+s.token)
	}
	return s.client.Transport.RoundTrip(r)
}

// try sends "METHOD /path". The headers are names and values in turn.
func (s *served) try(route, body string, headers ...string) (status int, reply string, err error) {
	method, path, _ := strings.Cut(route, " ")
	r, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	r.Header.Set("Content-Type", "application/json")
	for ; len(headers) > 0; headers = headers[2:] {
		r.Header.Set(headers[0], headers[1])
	}
	r.Host = cmp.Or(r.Header.Get("Host"), r.Host)
	response, err := s.RoundTrip(r)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), err
}

func (s *served) expect(status int, route, body string, headers ...string) string {
	s.T.Helper()
	got, reply, err := s.try(route, body, headers...)
	if err != nil || got != status {
		s.T.Fatalf("%s %.200s gave %d, want %d: %v %.2000s", route, body, got, status, err, reply)
	}
	return reply
}

// call runs a tool that must succeed.
func (s *served) call(tool, format string, args ...any) gjson.Result {
	s.T.Helper()
	return gjson.Parse(s.expect(http.StatusOK, "POST /v1/tools/"+tool, fmt.Sprintf(format, args...)))
}

func (s *served) mcpSession(version string) *mcp.ClientSession {
	return connectMCP(s.T, &mcp.StreamableClientTransport{Endpoint: s.url + "/mcp", HTTPClient: &http.Client{Transport: s}}, version)
}

func connectMCP(t testing.TB, transport mcp.Transport, version string) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// surface calls a tool and returns the body of its result, a refusal too.
type surface func(tool, arguments string) gjson.Result

func mcpSurface(t testing.TB, session *mcp.ClientSession) surface {
	return func(tool, arguments string) gjson.Result {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: gjson.Parse(arguments).Value()})
		if err != nil {
			t.Fatal(err)
		}
		body := gjson.Parse(result.Content[0].(*mcp.TextContent).Text)
		if result.IsError != body.Get("error").Exists() {
			t.Errorf("isError is %v for %s", result.IsError, body)
		}
		return body
	}
}

func (s *served) httpSurface(tool, arguments string) gjson.Result {
	s.T.Helper()
	_, reply, err := s.try("POST /v1/tools/"+tool, arguments)
	if err != nil {
		s.T.Fatal(err)
	}
	return gjson.Parse(reply)
}

func (s *served) a2a(method, params string) gjson.Result {
	s.T.Helper()
	return gjson.Parse(s.expect(http.StatusOK, "POST /a2a", fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params), "A2A-Version", "1.0"))
}

func a2aMessage(parts string) string {
	return `{"message":{"messageId":"m","contextId":"talk","role":"ROLE_USER","parts":[` + parts + `]}}`
}

func (s *served) a2aSurface(tool, arguments string) gjson.Result {
	s.T.Helper()
	task := s.a2a("SendMessage", a2aMessage(fmt.Sprintf(`{"data":{"tool":%q,"arguments":%s}}`, tool, arguments))).Get("result.task")
	if task.Get("status.state").Str == "TASK_STATE_COMPLETED" {
		return task.Get("artifacts.0.parts.#.data|0")
	}
	return task.Get("status.message.parts.#.data|0")
}

func jsonText(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// wantAt checks values in a reply. The pairs are paths and what is there, as text.
func wantAt(t testing.TB, reply gjson.Result, pairs ...string) {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if got := reply.Get(pairs[0]).String(); got != pairs[1] {
			t.Fatalf("%s is %q, want %q, in %.2000s", pairs[0], got, pairs[1], reply.Raw)
		}
	}
}
