package remote

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"capstone/validation/harness"
)

// TestMain lets the test's own program stand in for a command or an MCP server.
func TestMain(m *testing.M) {
	switch args := os.Args[1:]; {
	case slices.Contains(args, "print-arguments"):
		_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"words": args[1:], "given": os.Getenv("GIVEN"), "withheld": os.Getenv("WITHHELD")})
	case slices.Contains(args, "serve-tools"):
		serveTools()
	default:
		os.Exit(m.Run())
	}
}

// user works on capstone.yaml in a folder of their own.
type user struct{ *harness.Shell }

func newUser(t *testing.T, env ...string) user {
	t.Parallel()
	u := user{harness.New(t)}
	u.Env = append(u.Env, env...)
	return u
}

func (u user) capstone(args ...string) harness.Result {
	u.T.Helper()
	return u.Run("capstone", args...)
}

func (u user) app(verb string, args ...string) harness.Result {
	u.T.Helper()
	return u.capstone(append([]string{verb, "--app", "capstone.yaml"}, args...)...)
}

// gives checks values of a call's result, each written as PATH=JSON.
func (u user) gives(id, arguments string, wanted ...string) {
	u.T.Helper()
	result := u.app("call", id, arguments).Exits(0).Stdout
	for _, want := range wanted {
		path, value, _ := strings.Cut(want, "=")
		if got := gjson.Get(gjson.Get(result, path).Raw, "@ugly").Raw; got != value {
			u.T.Errorf("%s %s: %s is %s, want %s", id, arguments, path, got, value)
		}
	}
}

func (u user) refused(id, arguments string, says ...string) {
	u.T.Helper()
	u.app("call", id, arguments).Exits(1).Says(says...)
}

func (u user) append(file, text string) { u.Write(file, u.Read(file)+text) }

// answers has a scripted model make one call and answer, and verifies that run.
func (u user) answers(tool, arguments, answer, want string) {
	u.T.Helper()
	u.Write("script.yaml", fmt.Sprintf("schema: capstone-script/1\nsteps:\n- calls: [{tool: %s, arguments: %s}]\n- answer: %q\n", tool, arguments, answer))
	u.app("ask", "--run-id", "asked", "--provider", "script", "--model", "script.yaml", "What does the source say?").Exits(0).Says(want)
	u.app("verify", "--recompute", "runs/asked").Exits(0).Says("is intact", "Recomputed: calls 1")
}

func (u user) conforms() {
	u.T.Helper()
	u.capstone("conformance", "capstone.yaml").Exits(0).Says(" 0 failed")
}

// keeps checks that no file in the user's folder holds a secret.
func (u user) keeps(secrets ...string) {
	u.T.Helper()
	for _, name := range u.Files(".") {
		for _, secret := range secrets {
			if strings.Contains(u.Read(name), secret) {
				u.T.Errorf("%s holds %s", name, secret)
			}
		}
	}
}

func (u user) manual() string {
	text, err := os.ReadFile(filepath.Join(harness.Root(), "docs", "remote.md"))
	if err != nil {
		u.T.Fatal(err)
	}
	return string(text)
}

// copies writes the manual's example of a file.
func (u user) copies(file string) {
	u.Write(file, regexp.MustCompile("(?s)\n(# " + regexp.QuoteMeta(file) + "\n.*?)```").FindStringSubmatch(u.manual())[1])
}

// follows runs the manual's command that starts so, with some texts replaced.
func (u user) follows(start string, replacements ...string) harness.Result {
	u.T.Helper()
	line := regexp.MustCompile("(?m)^capstone (" + start + " .*)$").FindStringSubmatch(u.manual())[1]
	return u.capstone(strings.Fields(strings.NewReplacer(append(replacements, "'", "")...).Replace(line))...).Exits(0)
}

// site is a server that notes what it is asked.
type site struct {
	*httptest.Server
	mu    sync.Mutex
	asked []string
}

func newSite(t *testing.T, handler http.HandlerFunc) *site {
	s := unstarted(t, handler)
	s.Start()
	return s
}

func unstarted(t *testing.T, handler http.HandlerFunc) *site {
	s := new(site)
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.asked = append(s.asked, r.Method+" "+r.RequestURI)
		s.mu.Unlock()
		handler(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

// take returns the requests since it was last called.
func (s *site) take() (asked []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	asked, s.asked = s.asked, nil
	return asked
}

func (s *site) wasAsked(t *testing.T, want ...string) {
	t.Helper()
	if got := s.take(); !slices.Equal(got, want) {
		t.Errorf("the server was asked %q, want %q", got, want)
	}
}
