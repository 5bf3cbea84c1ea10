package jobs

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"capstone/kernel/jobs"
	"capstone/validation/harness"
)

const losses = "What are the losses of case39?"

// fetch makes a request of a server that the test has started. A body makes it a POST.
func fetch(t *testing.T, url, body string, headers ...string) (status int, header http.Header, text string) {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method, headers = http.MethodPost, append(headers, "Content-Type", "application/json")
	}
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	must(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, response.Header, string(data)
}

func (p process) address(t *testing.T) string {
	return regexp.MustCompile(`http://127[0-9.:]+`).FindString(p.says(t, "http://127").output())
}

// repack copies an archive with its files changed. An empty file is left out.
func repack(s *harness.Shell, from string, change func(files map[string]string)) string {
	r, err := zip.OpenReader(s.Path(from))
	must(s.T, err)
	defer r.Close()
	files := map[string]string{}
	for _, file := range r.File {
		in, err := file.Open()
		must(s.T, err)
		data, err := io.ReadAll(in)
		must(s.T, err)
		files[file.Name] = string(data)
	}
	change(files)
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, content := range files {
		if content != "" {
			file, err := w.Create(name)
			must(s.T, err)
			_, err = io.WriteString(file, content)
			must(s.T, err)
		}
	}
	must(s.T, w.Close())
	return s.Write("changed.zip", out.String())
}

func TestAnArchiveVerifiesOnlyAgainstItsSignersKey(t *testing.T) {
	t.Parallel()
	sender, reader := harness.New(t), harness.New(t)
	sender.Ask("a", losses)
	sender.Run("capstone", "export", "a").Exits(0).Says("a.zip")
	sender.Run("capstone", "export", "runs/a").Exits(1).Says("exists")
	sender.Run("capstone", "export", "runs/a", "--out", "runs/a/a.zip").Exits(2).Says("damage")
	reader.Write("a.zip", sender.Read("a.zip"))
	reader.Write("sender.pub", "\ufeff"+strings.TrimSpace(sender.Run("capstone", "key").Stdout)+"\r\n")
	reader.Run("capstone", "verify", "a.zip").Exits(1).Says("not a trusted key")
	reader.Run("capstone", "workbench", "a.zip", "--port", "0").Exits(1).Says("not a trusted key")
	reader.Run("capstone", "verify", "a.zip", "--key", "sender.pub", "--recompute").Exits(0).Says("intact")

	alone := reader.Path("capstone") // with no pack beside it
	must(t, exec.Command("cp", harness.Program(t, "capstone"), alone).Run())
	reader.Env = []string{"PATH="}
	address := start(reader, alone, "workbench", "a.zip", "--key", "sender.pub", "--port", "0").address(t)
	if _, _, text := fetch(t, address+"/api/runs/a/turns", ""); !strings.Contains(text, "43.6411") {
		t.Errorf("the workbench shows %s", text)
	}

	forger := harness.New(t) // whose run of the same name is sound in itself
	forger.Ask("a", "What are the losses of case9?")
	forger.Run("capstone", "export", "a").Exits(0)
	var signature string
	repack(reader, "a.zip", func(files map[string]string) { signature = files["signature.json"] })
	verify := func(path string) harness.Result {
		return reader.Run("capstone", "verify", path, "--key", "sender.pub").Exits(1)
	}
	verify(forger.Path("a.zip")).Says("not a trusted key")
	verify(repack(forger, "a.zip", func(files map[string]string) { files["signature.json"] = signature })).Says("not the signed")
	const turn = "core/turns/0001.json"
	for says, change := range map[string]func(map[string]string){
		"does not match":  func(f map[string]string) { f[turn] = strings.ReplaceAll(f[turn], "43.6", "33.6") },
		"missing":         func(f map[string]string) { f[turn] = "" },
		"larger than":     func(f map[string]string) { f["extra"] = strings.Repeat("0", 1<<20) },
		"not an ordinary": func(f map[string]string) { f["../outside"], f[turn] = "x", "" },
		"no signature":    func(f map[string]string) { f["signature.json"] = "" },
		"signature is false": func(f map[string]string) {
			f["signature.json"] = strings.Replace(signature, `"run_id":"a"`, `"run_id":"b"`, 1)
		},
	} {
		verify(repack(reader, "a.zip", change)).Says(says)
	}
	sender.Write("runs/a/"+turn, "{}")
	sender.Run("capstone", "export", "a", "--out", "b.zip").Exits(1).Says("damaged")
}

func TestAnArchiveRevealsRedactedFieldsOnlyOnRequest(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	s.Write("app.yaml", "schema: capstone-profile/1\nname: grid\ndescription: Discreet\nbindings:\n"+
		"  - {name: grid, pack: capstone-pack-grid, authority: [gridctl, serve], policy: [{capability: context.open, action: redact, fields: [revision_ref]}]}\n")
	s.Run("capstone", "--app", "app.yaml", "call", "--run-id", "a", "context.open", `{"model_id":"case9"}`).Exits(0)
	s.Run("capstone", "export", "a").Exits(1).Says("redacts")
	s.Run("capstone", "export", "a", "--include-redacted").Exits(0)
}

func TestALinkHoldsUntilItExpiresOrIsRevoked(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	s.Ask("a", losses)
	s.Run("capstone", "share", "a").Exits(1).Says("separate origin")
	s.Run("capstone", "serve", "--listen", "127.0.0.1:8470", "--share-origin", "http://localhost:8470").Exits(2).Says("the API's own")
	s.Env = append(s.Env, "CAPSTONE_SHARE_ORIGIN=https://Reports.test:443/")
	s.Run("capstone", "share", "a", "--expires", "never").Exits(2)
	api := start(s, "capstone", "serve", "--listen", "127.0.0.1:0").address(t)
	share := func(expires string) string {
		return strings.TrimPrefix(strings.TrimSpace(s.Run("capstone", "share", "runs/a", "--expires", expires).Exits(0).Stdout), "https://reports.test")
	}
	get := func(path string) int {
		status, _, text := fetch(t, api+path, "", "Host", "reports.test")
		if strings.Contains(text, "43.6411") != (status == http.StatusOK) {
			t.Errorf("%s gave %d and %.200s", path, status, text)
		}
		return status
	}
	link, brief := share("7d"), share("1s")
	if _, header, _ := fetch(t, api+link, "", "Host", "reports.test"); get(link) != http.StatusOK || !strings.Contains(header.Get("Content-Security-Policy"), "sandbox") {
		t.Fatal("the link does not open in a sandbox:", header)
	}
	for i := 1; i < len(link); i++ {
		if altered := link[:i] + map[bool]string{true: "2", false: "1"}[link[i] == '1'] + link[i+1:]; get(altered) != http.StatusNotFound {
			t.Errorf("%s is not refused", altered)
		}
	}
	if status, _, _ := fetch(t, api+link, ""); status != http.StatusNotFound || get("/openapi.json") != http.StatusNotFound {
		t.Error("the two origins are not apart")
	}
	harness.Eventually(t, "the link to expire", func() bool { return get(brief) == http.StatusGone })
	s.Run("capstone", "share", "revoke", "https://reports.test"+link).Exits(0)
	if get(link) != http.StatusNotFound {
		t.Error("a revoked link opens")
	}
}

type jobReply struct {
	Job jobs.Status `json:"job"`
}

func TestAServedCallerSubmitsAndFollowsItsOwnJobs(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	bearer := func(name string) string {
		return "Bearer " + strings.TrimSpace(s.Run("capstone", "token", "create", name).Exits(0).Stdout)
	}
	ada, bob := bearer("ada"), bearer("bob")
	api := start(s, "capstone", "serve", "--listen", "127.0.0.1:0").address(t)
	call := func(token, tool, body, says string) jobs.Status {
		t.Helper()
		var reply jobReply
		_, _, text := fetch(t, api+"/v1/tools/"+tool, body, "Authorization", token)
		if must(t, json.Unmarshal([]byte(text), &reply)); !strings.Contains(text, says) {
			t.Fatalf("%s gave %s", tool, text)
		}
		return reply.Job
	}
	order := func(calls []string) string {
		return `{"parts":3,"calls":[{"capability":"context.open","arguments":` + calls[1] + `},{"capability":"analysis.run","arguments":` + calls[3] + `}]}`
	}
	call(ada, "submit_job", order(study("case9", "powerflow.ac", "{}")), "cannot be split")
	id := call(ada, "submit_job", order(outages), "queued").ID
	call(bob, "cancel_job", `{"job_id":"`+id+`"}`, "not_found")
	if status := call(ada, "job_status", `{"wait_seconds":100,"job_id":"`+id+`"}`, "outage_count"); status.State != jobs.Completed || status.Run != "" {
		t.Fatalf("%+v", status)
	}
	sameAsAlone(s, id, outages)

}

func TestAnMCPClientSubmitsAndFollowsAJob(t *testing.T) {
	t.Parallel()
	transport := &mcp.CommandTransport{Command: harness.New(t).Command("capstone", "serve", "--stdio")}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	must(t, err)
	defer session.Close()
	call := func(tool string, arguments map[string]any) jobs.Status {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "call_tool", Arguments: map[string]any{"name": tool, "arguments": arguments}})
		must(t, err)
		var reply jobReply
		text := result.Content[0].(*mcp.TextContent).Text
		if must(t, json.Unmarshal([]byte(text), &reply)); result.IsError {
			t.Fatal(text)
		}
		return reply.Job
	}
	id := call("submit_job", map[string]any{"questions": []string{losses}}).ID
	if status := call("job_status", map[string]any{"job_id": id, "wait_seconds": 100}); len(status.Turns) != 1 || !strings.Contains(status.Turns[0].Answer, "43.6411") {
		t.Errorf("%+v", status)
	}
}
