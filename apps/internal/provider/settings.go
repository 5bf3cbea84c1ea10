package provider

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"capstone/kernel/agent"
	"capstone/kernel/origin"
)

// scriptProvider is the provider that plays the file named as its model.
const scriptProvider = "script"

// ErrNoCredentials reports settings that are right but for a key or a login.
var ErrNoCredentials = errors.New("no credentials")

// ErrNotNamed reports that a model is wanted and no provider is named.
var ErrNotNamed = errors.New("name a provider with --provider or " + Prefix + "PROVIDER")

// Settings is the user's choice of a provider.
type Settings struct {
	// Provider has the user's model, base URL and key variable in place of its own.
	Provider
	FallbackModel   string
	Silence         time.Duration
	Retries         int
	MaxOutputTokens int64
	Limits          agent.Limits
	// Reasons says where each choice came from. It holds no secret.
	Reasons []string

	key string
}

// Resolve reads the settings: flags beat the environment, which beats .env. It
// returns nil if no provider is named, since a key alone is no consent to send
// data anywhere. With ErrNoCredentials the settings are still returned.
func Resolve(flags Flags) (*Settings, error) {
	all, err := readLayers(flags)
	if err != nil {
		return nil, err
	}
	id, source := all.lookUp(Prefix + "PROVIDER")
	switch {
	case id == "" && flags.BaseURL != "":
		id, source = "openai", "--base-url"
	case id == "" && flags != Flags{}:
		return nil, ErrNotNamed
	case id == "":
		return nil, nil
	}
	s := &Settings{Provider: Provider{ID: scriptProvider}}
	if id != scriptProvider {
		if s.Provider, err = Find(id); err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
	}
	s.Reasons = []string{s.ID + " from " + source}
	if err := errors.Join(s.readEndpoint(all.of(s.Provider)), s.readNumbers(all)); err != nil {
		return nil, err
	}
	return s, s.readKey(all)
}

func (s *Settings) readEndpoint(own layers) error {
	catalog := s.Provider
	for _, setting := range []struct {
		name, label string
		value       *string
	}{{"MODEL", "model", &s.Model}, {"FALLBACK_MODEL", "fallback model", &s.FallbackModel}, {"BASE_URL", "address", &s.BaseURL}, {"API_KEY_ENV", "key variable", &s.Key}} {
		value, source := own.lookUp(Prefix + setting.name)
		if *setting.value = cmp.Or(value, *setting.value); *setting.value != "" {
			s.Reasons = append(s.Reasons, fmt.Sprintf("%s %s from %s", setting.label, *setting.value, cmp.Or(source, "the catalog")))
		}
	}
	s.BaseURL = strings.TrimRight(s.BaseURL, "/")
	switch {
	case s.Model == "":
		return fmt.Errorf("%s has no default model; name one with --model or %sMODEL", s.ID, Prefix)
	case s.ID == scriptProvider:
		return nil
	case s.OAuth != nil && (s.BaseURL != catalog.BaseURL || s.Key != ""):
		return fmt.Errorf("%s signs in with auth-login at a fixed address, so it takes no base URL or key", s.ID)
	case s.Key != "" && !regexp.MustCompile(`^[A-Za-z_]\w{0,63}$`).MatchString(s.Key):
		return errors.New("--api-key-env takes the name of a variable, not the key itself") // which must not be shown
	}
	// Only a local provider's key may be exposed, and only by choice.
	plain, _ := own.lookUp(Prefix + "PLAIN_HTTP")
	accepted, _ := strconv.ParseBool(plain) // anything else is no consent
	return checkAddress(s.BaseURL, catalog.Key != "" || s.Key != "" && !accepted)
}

// checkAddress never repeats the address, which may hold a password.
func checkAddress(address string, guardsKey bool) error {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "":
		return errors.New("the base URL must start with https:// or http://")
	case parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "":
		return errors.New("the base URL may hold no user, password or query; name a key with --api-key-env")
	case guardsKey && parsed.Scheme == "http" && !origin.IsLoopback(parsed.Hostname()):
		return errors.New("the base URL would send the key unencrypted; use https://, or accept that for a local provider such as vllm with " + Prefix + "PLAIN_HTTP=true")
	}
	return nil
}

func (s *Settings) readNumbers(all layers) (err error) {
	number := func(name string, usual, least float64) float64 {
		text, source := all.lookUp(Prefix + name)
		value, bad := strconv.ParseFloat(text, 64)
		whole := strings.HasSuffix(name, "SECONDS") || value == float64(int64(value))
		if text == "" {
			return usual
		} else if bad != nil || !whole || value < least || value > 1e9 {
			err = errors.Join(err, fmt.Errorf("%s is %q; give a plain number of at least %v", source, text, least))
		}
		return value
	}
	seconds := func(name string, usual float64) time.Duration {
		return time.Duration(number(name, usual, 0.001) * float64(time.Second))
	}
	s.Silence, s.Retries = seconds("TIMEOUT_SECONDS", 180), int(number("MAX_RETRIES", 2, 0))
	s.MaxOutputTokens = int64(number("MAX_OUTPUT_TOKENS", 0, 1))
	s.Limits = agent.Limits{Steps: int(number("MAX_STEPS", 0, 1)), Tokens: int64(number("MAX_TOKENS", 0, 1)),
		ContextTokens: int64(number("CONTEXT_TOKENS", 0, 1)), ToolTimeout: seconds("TOOL_TIMEOUT_SECONDS", 0)}
	return err
}

func (s *Settings) readKey(all layers) error {
	if s.OAuth != nil {
		_, err := s.Login().load()
		return err
	}
	if s.Key == "" || s.ID == scriptProvider {
		return nil
	}
	var source string
	s.key, source = all.lookUp(s.Key)
	// A key that was passed in place of its variable's name has small letters.
	name := s.Key
	if name != strings.ToUpper(name) {
		name = "the variable that was named for it"
	}
	switch {
	case s.key == "":
		return fmt.Errorf("%w: %s needs a key; set %s in the environment or in %s", ErrNoCredentials, s.ID, name, DotEnv)
	case strings.ContainsFunc(s.key, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII || r == '"' || r == '\\' }):
		return fmt.Errorf("%w: %s holds a space or a character that no key has", ErrNoCredentials, source)
	}
	s.Reasons = append(s.Reasons, "key from "+source)
	return nil
}
