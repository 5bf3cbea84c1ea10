package remote

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	_ = json.NewEncoder(w).Encode(map[string]any{"uri": r.RequestURI, "header": r.Header, "body": string(body)})
}

// declares binds GET requests whose ids are their paths.
func (u user) declares(url string, ids []string, flags ...string) {
	text := "schema: capstone-operations/1\noperations:\n- {id: send, method: POST, path: /busy}\n"
	for _, id := range ids {
		text += fmt.Sprintf("- {id: %s, path: /%[1]s}\n", id)
	}
	u.Write("requests.yaml", text)
	u.capstone(append([]string{"add", "http", "web", "--url", url, "--requests", "requests.yaml"}, flags...)...).Exits(0)
}

func (u user) approves(id, arguments string) {
	u.T.Helper()
	said := u.app("call", id, arguments).Exits(1).Says("approval_required")
	u.capstone("approve", regexp.MustCompile(`capstone approve ([\w-]+)`).FindStringSubmatch(said.Stdout)[1]).Exits(0)
}

func TestDeclaredRequests(t *testing.T) {
	u, server := newUser(t), newSite(t, echo)
	u.follows("add http rates", "https://rates.example.com", server.URL)
	u.gives("rates", `{"base":"€ x","target":"a&b=c#d"}`, `data.uri="/latest/%E2%82%AC%20x?to=a%26b%3Dc%23d"`)
	u.copies("requests.yaml")
	u.capstone("add", "http", "desk", "--url", server.URL+"/v1/", "--requests", "requests.yaml").Exits(0).Says("1 read")
	u.gives("ticket.search", `{"project":"ops","text":"\",\"admin\":true {project}"}`, `data.uri="/v1/projects/ops/search"`,
		`data.body.@fromstr={"newest_first":true,"text":"\",\"admin\":true {project}"}`)
	u.conforms()
	u.capstone("add", "http", "anywhere", "--url", "http://{host}/x", "--arg", "host").Exits(2).Says("fixed host")
}

func TestSecretsStayWithTheirOrigin(t *testing.T) {
	const token, key = "t0ken-of-the-test", "key/of+the=test"
	u, other := newUser(t, "TOKEN="+token, "KEY="+key), newSite(t, echo)
	server := newSite(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer "+token || r.URL.Query().Get("key") != key:
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/away":
			http.Redirect(w, r, other.URL+"/?"+r.URL.RawQuery, http.StatusTemporaryRedirect)
		case r.URL.Path == "/pages":
			w.Header().Set("Link", "<"+other.URL+`/more>; rel="next"`)
			fmt.Fprint(w, "[1]")
		case r.URL.Path == "/blames":
			w.WriteHeader(http.StatusBadRequest)
			fallthrough
		default:
			echo(w, r)
		}
	})
	u.declares(server.URL, []string{"echo", "away", "pages", "blames"}, "--bearer", "TOKEN", "--secret-query", "key=KEY")
	u.gives("echo", "{}", `data.header.Authorization=["Bearer [secret]"]`, `data.uri="/echo?key=[secret]"`)
	u.refused("away", "{}", "Redirects are not followed")
	u.refused("pages", "{}", "not the source's origin")
	u.refused("blames", "{}", "400 Bad Request", "[secret]")
	u.conforms()
	other.wasAsked(t)
	u.capstone("add", "http", "pasted", "--url", server.URL, "--bearer", "pasted_value").Exits(2).Says("rather than its value")
	u.capstone("add", "http", "pasted", "--url", server.URL, "--header", "Authorization=Bearer "+token).Exits(2).Says("holds a secret")
	u.capstone("add", "http", "blank", "--url", server.URL, "--header", "Accept=").Exits(2).Says("--header takes NAME=VALUE")
	u.keeps("pasted_value", token, key, "key%2Fof")
	u.Env = u.Env[:len(u.Env)-1]
	u.refused("echo", "{}", "secret_missing", "KEY")
	u.capstone("status").Exits(1).Says("published", "KEY is not set")
	u.append("capstone.yaml", "  - {name: second, pack: no-such-pack, authority: [none]}\n")
	u.capstone("status").Exits(1).Says("KEY is not set", "no-such-pack was not found")
}

func TestPrivateAuthorityAndOAuth(t *testing.T) {
	u := newUser(t, "CLIENT_SECRET=s3cret-of-the-client")
	var granted atomic.Int32
	tokens := unstarted(t, func(w http.ResponseWriter, r *http.Request) {
		if id, secret, _ := r.BasicAuth(); id != "capstone" || secret != "s3cret-of-the-client" || r.FormValue("grant_type") != "client_credentials" || r.FormValue("scope") != "stock" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token":"granted-%d","token_type":"Bearer","expires_in":3600}`, granted.Add(1))
	})
	server := unstarted(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer granted-2" { // the first has been revoked
			w.WriteHeader(http.StatusUnauthorized)
		}
		echo(w, r)
	})
	tokens.Config.ErrorLog = log.New(io.Discard, "", 0)
	tokens.StartTLS()
	server.StartTLS()
	u.declares(server.URL, []string{"echo"}, "--oauth-token-url", tokens.URL, "--oauth-client-id", "capstone", "--oauth-client-secret", "CLIENT_SECRET", "--oauth-scope", "stock")
	u.refused("echo", "{}", "not trusted", "ca_file")
	u.Write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	u.append("web.source.yaml", "ca_file: ca.pem\n")
	u.app("call", "echo", "echo").Exits(0).Says("Bearer [secret]")
	tokens.wasAsked(t, "POST /", "POST /")
	u.keeps("s3cret-of-the-client", "granted-")
}

func TestFaultsAreClearAndOnlyReadsAreRetried(t *testing.T) {
	u := newUser(t)
	var tries atomic.Int32
	server := newSite(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/slow":
			<-r.Context().Done()
		case "/page":
			fmt.Fprint(w, "<html>Sign in</html>")
		case "/large":
			fmt.Fprintf(w, "%q", strings.Repeat("x", 9<<20))
		case "/deep":
			fmt.Fprint(w, strings.Repeat("[", 500)+strings.Repeat("]", 500))
		case "/flaky":
			if tries.Add(1) == 3 {
				fmt.Fprint(w, "\ufeff7")
				return
			}
			fallthrough
		case "/busy":
			http.Error(w, "try later", http.StatusServiceUnavailable)
		default:
			http.NotFound(w, r)
		}
	})
	u.declares(server.URL, []string{"slow", "page", "large", "deep", "flaky", "missing"})
	u.refused("page", "{}", "source_bad_reply", "text/html", "Sign in")
	u.refused("large", "{}", "source_reply_too_large")
	u.refused("deep", "{}", "nested more than")
	server.take()
	u.refused("missing", "{}", "source_error", "404 Not Found")
	u.gives("flaky", "{}", "data=7")
	server.wasAsked(t, "GET /missing", "GET /flaky", "GET /flaky", "GET /flaky")

	u.approves("send", "{}")
	u.app("call", "--run-id", "sent", "send").Exits(1).Says("503", "may have taken effect")
	u.app("verify", "--recompute", "runs/sent").Exits(0).Says("Not repeated: writes 1")
	u.append("web.source.yaml", "reads: [send]\ntimeout_seconds: 1\n")
	u.capstone("update").Exits(0).Says(`effect was "write" and is now "read"`)
	u.app("verify", "--recompute", "runs/sent").Exits(0).Says("Not repeated: writes 1")
	server.wasAsked(t, "POST /busy")

	u.refused("slow", "{}", "source_timeout", "within 1s")
	u.Write("web.source.yaml", strings.Replace(u.Read("web.source.yaml"), "timeout_seconds: 1", "", 1))
	server.Close()
	u.refused("missing", "{}", "source_unavailable", "cannot reach")
}

func TestAReplyWithFewerItemsThanItsTotalIsPartial(t *testing.T) {
	u := newUser(t)
	replies := map[string][2]string{
		"top":    {`{"total":57,"items":[1,2]}`, "complete=false"},
		"nested": {`{"data":[1,2],"meta":{"total_count":"57"}}`, "complete=false"},
		"header": {`[1,2]`, "complete=false"},
		"whole":  {`{"total":2,"items":[1,2]}`, "complete="},
		"order":  {`{"id":7,"total":57,"items":[1,2]}`, "complete="},
	}
	server := newSite(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/header" {
			w.Header().Set("X-Total-Count", "57")
		}
		fmt.Fprint(w, replies[r.URL.Path[1:]][0])
	})
	spec := "openapi: 3.1.0\ninfo: {title: x, version: x}\npaths:\n"
	for path := range replies {
		spec += fmt.Sprintf("  /%s: {get: {}}\n", path)
	}
	u.capstone("add", "openapi", "api", "--spec", u.Write("api.yaml", spec), "--base-url", server.URL).Exits(0)
	for path, reply := range replies {
		u.gives("get_"+path, "{}", reply[1])
	}
}

func TestPagesAreFollowed(t *testing.T) {
	u := newUser(t)
	server := newSite(t, func(w http.ResponseWriter, r *http.Request) {
		number := func(name string) int { n, _ := strconv.Atoi(r.URL.Query().Get(name)); return n }
		items := func(from int) string {
			text, _ := json.Marshal([]int{1, 2, 3, 4, 5}[min(from, 5):min(from+2, 5)])
			return string(text)
		}
		switch from := number("at") + number("pageToken") + number("offset"); r.URL.Path {
		case "/link":
			if from < 4 {
				w.Header().Set("Link", fmt.Sprintf(`</link?at=4>; rel="last", </link?at=%d>; rel="next"`, from+2))
			}
			fmt.Fprint(w, items(from))
		case "/cursor":
			fmt.Fprintf(w, `{"things":%s,"meta":{"total":5,"from":%d,"nextPageToken":%q}}`, items(from), from, map[int]string{0: "2", 2: "4"}[from])
		case "/offset":
			fmt.Fprint(w, items(from))
		case "/zero":
			fmt.Fprint(w, items(2*number("page")))
		case "/one":
			fmt.Fprint(w, items(2*(max(number("page"), 1)-1)))
		case "/stuck":
			fmt.Fprint(w, items(0))
		case "/endless":
			fmt.Fprintf(w, `{"results":[%d],"next":"/endless?at=%d"}`, from, from+1)
		}
	})
	spec := "openapi: 3.1.0\ninfo: {title: x, version: x}\npaths:\n"
	for path, parameter := range map[string]string{"link": "q", "cursor": "pageToken", "offset": "offset", "zero": "page", "one": "page", "stuck": "page", "endless": "q"} {
		spec += fmt.Sprintf("  /%s: {get: {parameters: [{name: %s, in: query, schema: {}}, {name: limit, in: query, schema: {}}]}}\n", path, parameter)
	}
	u.Write("api.yaml", spec)
	u.capstone("add", "openapi", "api", "--spec", "api.yaml", "--base-url", server.URL).Exits(0)
	for _, id := range []string{"get_link", "get_offset", "get_zero", "get_one"} {
		u.gives(id, "{}", "data=[1,2,3,4,5]", "count=5", "complete=true")
	}
	u.gives("get_cursor", "{}", `data={"meta":{"total":5},"things":[1,2,3,4,5]}`, "complete=true")
	u.gives("get_offset", `{"limit":2}`, "data=[1,2]", "complete=false", "count=")
	u.gives("get_stuck", "{}", "data=[1,2]", "complete=false")
	u.gives("get_endless", "{}", "data.results.#=50", "complete=false")
}
