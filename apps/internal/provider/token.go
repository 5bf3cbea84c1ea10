package provider

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"
	"golang.org/x/oauth2"

	"capstone/kernel/model"
	"capstone/kernel/secret"
)

// authDir holds the logins, under the current folder.
const authDir = ".grid-agent/auth"

const tokenSchema = "capstone-login/1"

// OAuth says how to sign in to a provider.
type OAuth struct {
	ClientID     string            `yaml:"client_id"`
	AuthorizeURL string            `yaml:"authorize_url"`
	TokenURL     string            `yaml:"token_url"`
	RedirectURL  string            `yaml:"redirect_url"`
	Scopes       []string          `yaml:"scopes"`
	Parameters   map[string]string `yaml:"parameters"`
}

// Login is the user's sign-in to one provider.
type Login struct {
	OAuth
	// File holds the token, readable only by its owner.
	File string
}

// Login returns the sign-in of a provider that uses OAuth.
func (p Provider) Login() Login { return Login{*p.OAuth, filepath.Join(authDir, p.ID+".json")} }

// Token is what a login stores.
type Token struct {
	Schema       string    `json:"schema"`
	AccessToken  string    `json:"access_token"`
	RefreshToken string    `json:"refresh_token"`
	Expiry       time.Time `json:"expiry"`
	Account      string    `json:"account"`
}

func (l Login) config() *oauth2.Config {
	return &oauth2.Config{ClientID: l.ClientID, RedirectURL: l.RedirectURL, Scopes: l.Scopes,
		Endpoint: oauth2.Endpoint{AuthURL: l.AuthorizeURL, TokenURL: l.TokenURL, AuthStyle: oauth2.AuthStyleInParams}}
}

var errSignedOut = fmt.Errorf("%w: sign in with `grid-agent auth-login`", ErrNoCredentials)

func (l Login) load() (token Token, err error) {
	data, err := os.ReadFile(l.File)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (json.Unmarshal(data, &token) != nil || token.Schema != tokenSchema) {
		return Token{}, errSignedOut
	}
	return token, err
}

// Expiry returns when the stored access token ends, and refreshes nothing.
func (l Login) Expiry() (time.Time, error) {
	token, err := l.load()
	return token.Expiry, err
}

// SignOut forgets the token.
func (l Login) SignOut() error {
	if err := os.Remove(l.File); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

const tokenTimeout = time.Minute

// Token returns a token that has some minutes left, refreshing it if need be.
func (l Login) Token(ctx context.Context) (Token, error) {
	fresh := func(token Token) bool { return token.Expiry.IsZero() || time.Until(token.Expiry) > 5*time.Minute }
	if token, err := l.load(); err != nil || fresh(token) {
		return token, err
	}
	// A refresh token works once, so processes take turns, and an interrupt
	// must not lose the new one.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tokenTimeout)
	defer cancel()
	lock := flock.New(l.File + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return Token{}, err
	}
	defer lock.Close()
	token, err := l.load()
	if err != nil || fresh(token) {
		return token, err
	}
	granted, err := l.config().TokenSource(ctx, &oauth2.Token{RefreshToken: token.RefreshToken}).Token()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.Response.StatusCode < 429 {
		return Token{}, fmt.Errorf("the login has ended (%s); %w", refusal.Response.Status, errSignedOut)
	} else if err != nil {
		return Token{}, model.Errorf(model.Transient, "the login could not be refreshed: %s", withoutBody(err))
	}
	return l.store(granted, token.Account)
}

// withoutBody describes a failed token request. The reply's body may repeat a secret.
func withoutBody(err error) string {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return strings.TrimSpace(refusal.Response.Status + " " + refusal.ErrorCode)
	}
	return err.Error()
}

func (l Login) store(granted *oauth2.Token, account string) (Token, error) {
	identity, _ := granted.Extra("id_token").(string)
	token := Token{tokenSchema, granted.AccessToken, granted.RefreshToken, granted.Expiry, cmp.Or(accountIn(granted.AccessToken), accountIn(identity), account)}
	data, err := json.Marshal(token)
	if err != nil {
		return Token{}, err
	}
	return token, secret.Replace(l.File, data)
}

// accountIn reads the ChatGPT account from a JWT. Only the provider needs to trust it.
func accountIn(jwt string) string {
	var claims struct {
		Auth struct {
			Account string `json:"chatgpt_account_id"`
		} `json:"https://api.openai.com/auth"`
	}
	if parts := strings.Split(jwt, "."); len(parts) == 3 {
		payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
		_ = json.Unmarshal(payload, &claims) // a token of another form names no account
	}
	return claims.Auth.Account
}
