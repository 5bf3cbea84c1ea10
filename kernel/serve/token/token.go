// Package token keeps the bearer tokens of served callers. Each is a file named
// by the digest of its secret, so a revocation holds from the next request.
package token

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/evidence"
	"capstone/kernel/profile"
)

// Scope is something that a token allows.
type Scope string

// The scopes. Write only lets a caller ask: policy and approval still decide.
const (
	Read    Scope = "read"
	Ask     Scope = "ask"
	Upload  Scope = "upload"
	Script  Scope = "script"
	Write   Scope = "write"
	Metrics Scope = "metrics"
)

// Scopes lists every scope.
func Scopes() []Scope { return []Scope{Read, Ask, Upload, Script, Write, Metrics} }

const (
	schema = "capstone-token/1"
	folder = "tokens"
)

// Token is what is stored about a secret.
type Token struct {
	Schema  string    `json:"schema"`
	Name    string    `json:"name"`
	Scopes  []Scope   `json:"scopes"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero"`

	file string
}

// Expired reports whether the token's time has passed.
func (t Token) Expired() bool { return !t.Expires.IsZero() && time.Now().After(t.Expires) }

// Store is the tokens under a state folder.
type Store evidence.Store

// ErrUnknown reports a secret that is wrong, revoked or expired.
var ErrUnknown = errors.New("the token is unknown, revoked or expired")

func fileOf(secret string) string {
	return path.Join(folder, evidence.Sum([]byte(secret)).Hex()+".json")
}

// InUse reports whether a token was ever created, so that revoking the last opens nothing.
func (s Store) InUse() bool {
	_, err := os.Stat(evidence.Store(s).Path(folder))
	return !errors.Is(err, fs.ErrNotExist)
}

// Create stores a new token and returns its secret. A lifetime of zero never ends.
func (s Store) Create(name string, scopes []Scope, lifetime time.Duration) (secret string, err error) {
	if err := profile.CheckName(name); err != nil {
		return "", err
	}
	for _, scope := range scopes {
		if !slices.Contains(Scopes(), scope) {
			return "", fmt.Errorf("%q is not one of the scopes %v", scope, Scopes())
		}
	}
	tokens, err := s.List()
	if err != nil {
		return "", err
	} else if slices.ContainsFunc(tokens, func(t Token) bool { return t.Name == name }) {
		return "", fmt.Errorf("%s has a token already; revoke it first", name)
	}
	token := Token{Schema: schema, Name: name, Scopes: scopes, Created: time.Now().UTC()}
	if lifetime != 0 {
		token.Expires = token.Created.Add(lifetime)
	}
	secret, store := "capstone_"+rand.Text()+rand.Text(), evidence.Store(s)
	if err := os.MkdirAll(store.Path(folder), 0o700); err != nil {
		return "", err
	}
	return secret, store.Save(fileOf(secret), token)
}

// Find returns the live token with this secret.
func (s Store) Find(secret string) (Token, error) {
	token, err := s.read(fileOf(secret))
	if errors.Is(err, fs.ErrNotExist) || token.Expired() {
		return Token{}, ErrUnknown
	}
	return token, err
}

func (s Store) read(file string) (Token, error) {
	token, name := Token{file: file}, evidence.Store(s).Path(file)
	data, err := os.ReadFile(name)
	if err == nil && (json.Unmarshal(data, &token) != nil || token.Schema != schema) {
		err = fmt.Errorf("%s is not in the format %s", name, schema)
	}
	return token, err
}

// List returns the tokens by name, expired ones too.
func (s Store) List() (tokens []Token, err error) {
	files, _ := fs.Glob(os.DirFS(s.Dir), folder+"/*.json") // the pattern is well-formed
	for _, file := range files {
		token, err := s.read(file)
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, token)
	}
	slices.SortFunc(tokens, func(a, b Token) int { return strings.Compare(a.Name, b.Name) })
	return tokens, nil
}

// Revoke ends a caller's token. It is on disk when Revoke returns.
func (s Store) Revoke(name string) error {
	tokens, err := s.List()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(tokens, func(t Token) bool { return t.Name == name })
	if at < 0 {
		return fmt.Errorf("%q has no token", name)
	}
	// A file that stays can be synced, and its folder with it.
	store, revoked := evidence.Store(s), tokens[at].file+".revoked"
	if err := os.Rename(store.Path(tokens[at].file), store.Path(revoked)); err != nil {
		return err
	}
	return store.Sync(revoked)
}
