package provider

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"capstone/kernel/model"
	"capstone/validation/harness"
)

// issuer is an OAuth server whose refresh tokens work once. Its first access
// token is about to end. It also stands in for the model's endpoint.
type issuer struct {
	mu        sync.Mutex
	challenge string
	issued    int
	sent      http.Header
}

func accessToken(number int) string {
	claims := `{"https://api.openai.com/auth":{"chatgpt_account_id":"account-a"}}`
	return fmt.Sprintf("head.%s.mark%d", base64.RawURLEncoding.EncodeToString([]byte(claims)), number)
}

func (i *issuer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if r.URL.Path == "/codex/responses" {
		i.sent = r.Header
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, `data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","content":[{"type":"output_text","text":"hello"}]}]}}`+"\n\n")
		return
	}
	w.Header().Set("Content-Type", "application/json")
	proved := r.FormValue("code") == "granted" && oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == i.challenge
	if !proved && r.FormValue("refresh_token") != fmt.Sprint("refresh", i.issued) {
		http.Error(w, `{"error":"invalid_grant"}`, http.StatusBadRequest)
		return
	}
	i.issued++
	fmt.Fprintf(w, `{"access_token":%q,"refresh_token":"refresh%d","expires_in":%d}`, accessToken(i.issued), i.issued, 60+3600*(i.issued-1))
}

// signedIn signs in to a loopback issuer, by the browser's return or by pasting its address.
func signedIn(t *testing.T, paste bool) (Provider, *issuer) {
	t.Chdir(t.TempDir())
	issuer := &issuer{}
	server, spare := httptest.NewServer(issuer), httptest.NewServer(nil)
	t.Cleanup(server.Close)
	spare.Close() // leaves a free port
	codex, _ := Find("openai-codex")
	codex.BaseURL, codex.OAuth.AuthorizeURL, codex.OAuth.TokenURL, codex.OAuth.RedirectURL = server.URL, server.URL, server.URL, spare.URL+"/back"
	pasted, typing := io.Pipe()
	defer typing.Close()
	visit := func(address string, want int) {
		response, err := spare.Client().Get(address)
		if err != nil || response.StatusCode != want {
			t.Fatalf("%s gave %v, %v", address, response, err)
		}
		_ = response.Body.Close()
	}
	err := codex.Login().SignIn(t.Context(), func(address string) {
		parsed, _ := url.Parse(address)
		query := parsed.Query()
		issuer.challenge = query.Get("code_challenge")
		back := query.Get("redirect_uri") + "?code=granted&state="
		if visit(back+"wrong", http.StatusBadRequest); paste {
			fmt.Fprintln(typing, back+query.Get("state"))
		} else {
			visit(back+query.Get("state"), http.StatusOK)
		}
	}, pasted)
	if err != nil {
		t.Fatal(err)
	}
	return codex, issuer
}

func TestLoginIsPrivateAndRefreshesOnce(t *testing.T) {
	codex, issuer := signedIn(t, false)
	var users sync.WaitGroup
	for range 4 {
		users.Go(func() {
			if token, err := codex.Login().Token(t.Context()); err != nil || token.AccessToken != accessToken(2) {
				t.Errorf("got %+v, %v", token, err)
			}
		})
	}
	users.Wait()
	if info, err := os.Stat(codex.Login().File); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 || issuer.issued != 2 {
		t.Errorf("after %d tokens the file is %v, %v", issuer.issued, info, err)
	}
}

func TestRevokedLoginAsksForANewOne(t *testing.T) {
	codex, issuer := signedIn(t, true)
	issuer.issued = 9
	if _, err := codex.Login().Token(t.Context()); !errors.Is(err, ErrNoCredentials) || strings.Contains(err.Error(), "refresh1") {
		t.Errorf("got %v", err)
	}
}

func TestRequestCarriesTheLogin(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(harness.Program(t, "capstone-provider")))
	codex, issuer := signedIn(t, false)
	loop, stop, err := (&Settings{Provider: codex, Silence: tokenTimeout}).NewLoop()
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	reply, err := loop.Model.Complete(t.Context(), model.Request{Messages: []model.Message{{Role: model.User, Text: "hi"}}})
	if err != nil || reply.Message.Text != "hello" || issuer.sent.Get("Authorization") != "Bearer "+accessToken(2) || issuer.sent.Get("ChatGPT-Account-ID") != "account-a" {
		t.Errorf("got %+v, %v after sending %v", reply, err, issuer.sent)
	}
}
