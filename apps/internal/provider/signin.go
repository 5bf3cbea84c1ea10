package provider

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// SignIn runs the authorisation code flow with PKCE. It passes the address to
// visit to show, and then waits for the browser to come back. Where the browser
// is on another machine, the address that it ends on can be typed into pasted.
func (l Login) SignIn(ctx context.Context, show func(address string), pasted io.Reader) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	state, verifier, replies := rand.Text(), oauth2.GenerateVerifier(), make(chan url.Values, 1)
	accept := func(query url.Values) bool {
		if query.Get("state") != state {
			return false
		}
		select {
		case replies <- query:
		default:
		}
		return true
	}
	server, err := l.listen(ctx, accept)
	if err != nil {
		return err
	}
	defer server.Shutdown(ctx) //nolint:errcheck // it only lets the browser get its page
	go func() {
		for lines := bufio.NewScanner(pasted); lines.Scan(); {
			if address, err := url.Parse(strings.TrimSpace(lines.Text())); err == nil {
				accept(address.Query())
			}
		}
	}()
	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(verifier)}
	for name, value := range l.Parameters {
		options = append(options, oauth2.SetAuthURLParam(name, value))
	}
	show(l.config().AuthCodeURL(state, options...))
	select {
	case query := <-replies:
		return l.redeem(ctx, query, verifier)
	case <-ctx.Done():
		return errors.New("the sign-in was not finished")
	}
}

func (l Login) listen(ctx context.Context, accept func(url.Values) bool) (*http.Server, error) {
	redirect, err := url.Parse(l.RedirectURL)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+redirect.Port())
	if err != nil {
		return nil, fmt.Errorf("cannot wait for the browser; is another sign-in open? %w", err)
	}
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != redirect.Path || !accept(r.URL.Query()) {
			http.Error(w, "This is not the sign-in that is waiting.", http.StatusBadRequest)
			return
		}
		fmt.Fprintln(w, "You can close this page and go back to the terminal.")
	})}
	go func() { _ = server.Serve(listener) }() // it ends with Shutdown
	return server, nil
}

func (l Login) redeem(ctx context.Context, query url.Values, verifier string) error {
	if query.Get("code") == "" {
		return fmt.Errorf("the provider refused the sign-in: %q", query.Get("error"))
	}
	ctx, cancel := context.WithTimeout(ctx, tokenTimeout)
	defer cancel()
	granted, err := l.config().Exchange(ctx, query.Get("code"), oauth2.VerifierOption(verifier))
	if err != nil {
		return fmt.Errorf("the provider gave no token: %s", withoutBody(err))
	}
	_, err = l.store(granted, "")
	return err
}
