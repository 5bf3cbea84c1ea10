package source

import (
	"cmp"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zalando/go-keyring"
)

// Secret names an environment variable or, as keyring:NAME, an entry of the system keyring.
type Secret string

const (
	keyringPrefix  = "keyring:"
	keyringService = "capstone"
	// hidden stands for a secret that a source repeats.
	hidden = "[secret]"
	// A shorter secret occurs inside other text by chance, so it is hidden only where it stands alone.
	minEmbedded = 6
)

// InKeyring reports whether the secret is not an environment variable.
func (s Secret) InKeyring() bool { return strings.HasPrefix(string(s), keyringPrefix) }

func (s Secret) valid() bool {
	return regexp.MustCompile(`^(keyring:[\w.-]+|[A-Za-z_]\w*)$`).MatchString(string(s))
}

// Secrets resolves secrets, and remembers them so that none is passed on.
type Secrets struct {
	resolved sync.Map // Secret -> string

	mu       sync.RWMutex
	known    []string
	replacer *strings.Replacer
}

// Get returns a secret's value, or "" if it has no name.
func (s *Secrets) Get(name Secret) (string, error) {
	if value, ok := s.resolved.Load(name); ok {
		return value.(string), nil
	} else if name == "" {
		return "", nil
	}
	value := os.Getenv(string(name))
	if entry, ok := strings.CutPrefix(string(name), keyringPrefix); ok {
		var err error
		if value, err = keyring.Get(keyringService, entry); err != nil {
			return "", Faultf(noSecret, "the system keyring gave no secret for service %s and user %s: %v", keyringService, entry, err)
		}
	}
	if value = strings.TrimRight(value, "\r\n"); value == "" {
		return "", Faultf(noSecret, "the secret %s is not set; export it, and list it under the binding's credentials", name)
	}
	s.Remember(value)
	s.resolved.Store(name, value)
	return value, nil
}

// Remember adds a value to hide, in the forms that a server might repeat it in.
func (s *Secrets) Remember(value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if value == "" || slices.Contains(s.known, value) {
		return
	}
	s.known = append(s.known, value, url.QueryEscape(value), url.PathEscape(value), strings.Trim(string(Encode(value)), `"`))
	slices.SortFunc(s.known, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, known := range s.known {
		if len(known) >= minEmbedded {
			pairs = append(pairs, known, hidden)
		}
	}
	s.replacer = strings.NewReplacer(pairs...)
}

// Scrub returns text without any secret that has been resolved.
func (s *Secrets) Scrub(text string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.replacer == nil {
		return text
	} else if slices.Contains(s.known, text) {
		return hidden
	}
	return s.replacer.Replace(text)
}
