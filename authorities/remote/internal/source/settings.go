package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"capstone/kernel/origin"
	"capstone/kernel/yamlfile"
)

// Schema versions the format of a source's file.
const Schema = "capstone-source/1"

// The kinds of source.
const (
	SQL     = "sql"
	OpenAPI = "openapi"
	MCP     = "mcp"
	GraphQL = "graphql"
	HTTP    = "http"
	Command = "command"
)

// Settings is a source's file. docs/remote.md explains each field.
type Settings struct {
	Schema string `yaml:"schema"`
	Name   string `yaml:"name"`
	Kind   string `yaml:"kind"`

	URL            string            `yaml:"url,omitempty"`
	Database       string            `yaml:"database,omitempty"`
	DatabaseSecret Secret            `yaml:"database_secret,omitempty"`
	Command        []string          `yaml:"command,omitempty,flow"`
	Env            map[string]Secret `yaml:"env,omitempty"`
	Headers        map[string]string `yaml:"headers,omitempty"`
	Auth           Auth              `yaml:"auth,omitempty"`
	CAFile         string            `yaml:"ca_file,omitempty"`
	SSLMode        string            `yaml:"sslmode,omitempty"`
	PlainHTTP      bool              `yaml:"plain_http,omitempty"`
	Proxy          string            `yaml:"proxy,omitempty"`

	Spec       string     `yaml:"spec,omitempty"`
	File       string     `yaml:"file,omitempty"`
	Operations []Declared `yaml:"operations,omitempty"`

	Include      []string            `yaml:"include,omitempty,flow"`
	Exclude      []string            `yaml:"exclude,omitempty,flow"`
	Reads        []string            `yaml:"reads,omitempty,flow"`
	Writes       []string            `yaml:"writes,omitempty,flow"`
	Capabilities map[string]Override `yaml:"capabilities,omitempty"`
	AllowSlashes bool                `yaml:"allow_slashes,omitempty"`

	TimeoutSeconds int `yaml:"timeout_seconds,omitempty"`
	MaxBytes       int `yaml:"max_bytes,omitempty"`
	MaxRows        int `yaml:"max_rows,omitempty"`
	MaxPages       int `yaml:"max_pages,omitempty"`

	// Path is the file, from whose folder other paths start, and Text its content.
	Path    string   `yaml:"-"`
	Text    []byte   `yaml:"-"`
	Secrets *Secrets `yaml:"-"`
	file    yamlfile.File
}

// Auth names the secrets that go with each request.
type Auth struct {
	Bearer   Secret            `yaml:"bearer,omitempty"`
	Headers  map[string]Secret `yaml:"headers,omitempty"`
	Query    map[string]Secret `yaml:"query,omitempty"`
	User     string            `yaml:"user,omitempty"`
	Password Secret            `yaml:"password,omitempty"`
	OAuth    OAuth             `yaml:"oauth,omitempty"`
}

func (a *Auth) hasSecret() bool {
	return cmp.Or(a.Bearer, a.Password, a.OAuth.ClientSecret) != "" || len(a.Headers)+len(a.Query) > 0
}

// OAuth is the client credentials grant of RFC 6749.
type OAuth struct {
	TokenURL     string   `yaml:"token_url,omitempty"`
	ClientID     string   `yaml:"client_id,omitempty"`
	ClientSecret Secret   `yaml:"client_secret,omitempty"`
	Scopes       []string `yaml:"scopes,omitempty,flow"`
	Audience     string   `yaml:"audience,omitempty"`
}

// Override replaces what a source says about one capability.
type Override struct {
	Description string           `yaml:"description,omitempty"`
	Examples    map[string]any   `yaml:"examples,omitempty"`
	Values      map[string]Value `yaml:"values,omitempty"`
	Paging      *Paging          `yaml:"paging,omitempty"`
}

// Paging says how to get the next page of a reply. Its places are JSON Pointers.
type Paging struct {
	// Style is link, cursor, page, offset or none.
	Style string `yaml:"style" json:"style"`
	// Parameter is the query parameter that takes the cursor, page or offset.
	Parameter string `yaml:"parameter,omitempty" json:"parameter,omitempty"`
	// Next is the place of the next cursor or link.
	Next string `yaml:"next,omitempty" json:"next,omitempty"`
	// Items is the place of the list, if the reply holds several.
	Items string `yaml:"items,omitempty" json:"items,omitempty"`
	// Size is the most items in a reply to a call that sets no size. One that is full, and names no next page, may not be all.
	Size int `yaml:"size,omitempty" json:"size,omitzero"`
}

// Limits bound one call.
type Limits struct {
	Timeout            time.Duration
	Bytes, Rows, Pages int
}

// Limits returns the limits, with their defaults.
func (s *Settings) Limits() Limits {
	return Limits{time.Duration(cmp.Or(s.TimeoutSeconds, 30)) * time.Second, cmp.Or(s.MaxBytes, 8<<20), cmp.Or(s.MaxRows, 10_000), cmp.Or(s.MaxPages, 50)}
}

// Load reads a source's file.
func Load(file string) (*Settings, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return Parse(file, text)
}

// Parse reads what a source's file holds, or will hold.
func Parse(file string, text []byte) (s *Settings, err error) {
	s = &Settings{Path: file, Text: text, Secrets: new(Secrets)}
	if s.file, err = yamlfile.Decode(filepath.Base(file), text, s); err != nil {
		return nil, err
	}
	return s, s.check()
}

// Resolve returns the path of a file that the settings name.
func (s *Settings) Resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(s.Path), filepath.FromSlash(name))
}

// IsURL tells an address on the web from a file's name.
func IsURL(location string) bool {
	lower := strings.ToLower(location)
	return strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://")
}

// SecretNames lists every secret that the settings name.
func (s *Settings) SecretNames() []Secret {
	names := []Secret{s.DatabaseSecret, s.Auth.Bearer, s.Auth.Password, s.Auth.OAuth.ClientSecret}
	for _, group := range []map[string]Secret{s.Env, s.Auth.Headers, s.Auth.Query} {
		names = slices.AppendSeq(names, maps.Values(group))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name Secret) bool { return name == "" })
}

func (s *Settings) check() (err error) {
	unless := func(ok bool, field, format string, args ...any) {
		if !ok {
			err = errors.Join(err, s.file.Errorf(field, format, args...))
		}
	}
	unless(s.Schema == Schema, "schema", "it is %q, and this release reads %s", s.Schema, Schema)
	declares := s.File != "" || len(s.Operations) > 0
	switch s.Kind {
	case SQL:
		unless((s.Database == "") != (s.DatabaseSecret == ""), "database", "give either database or database_secret")
		unless(declares, "file", "it must name the file of queries")
	case OpenAPI:
		unless(s.Spec != "" && s.URL != "", "spec", "both spec and url are needed")
	case GraphQL:
		unless(s.File != "" && s.URL != "", "file", "both file and url are needed")
	case HTTP:
		unless(declares && s.URL != "", "url", "both url and some operations are needed")
	case MCP:
		unless((s.URL == "") != (len(s.Command) == 0), "command", "give either command or url")
	case Command:
		unless(declares, "operations", "at least one is needed")
	default:
		unless(false, "kind", "%q is not sql, openapi, mcp, graphql, http or command", s.Kind)
	}
	// No address is echoed: it may hold a password.
	for _, address := range [][2]string{{"url", s.URL}, {"auth.oauth.token_url", s.Auth.OAuth.TokenURL}, {"proxy", s.Proxy}} {
		parsed, problem := url.Parse(address[1])
		unless(address[1] == "" || problem == nil && IsURL(address[1]) && parsed.Host != "" && parsed.User == nil,
			address[0], "it must be an http or https address with no user or password in it; name secrets under auth")
		exposes := problem == nil && parsed.Scheme == "http" && address[0] != "proxy" && (plainToElsewhere(address[1]) || plainToElsewhere(s.Proxy))
		unless(!exposes || !s.Auth.hasSecret() || s.PlainHTTP, address[0], "secrets would cross the network unencrypted; use https, or accept that with --plain-http (plain_http: true)")
	}
	if database, problem := url.Parse(s.Database); strings.Contains(s.Database, "://") {
		unless(problem == nil && !hasPassword(database), "database", "it must be a URL with no password in it; name the password's secret under auth, or use database_secret")
	}
	for _, name := range s.SecretNames() {
		unless(name.valid(), "auth", "each secret must be the name of an environment variable, or keyring:NAME, and not its value")
	}
	for name := range s.Headers {
		unless(!slices.Contains([]string{"authorization", "cookie", "x-api-key", "api-key"}, strings.ToLower(name)),
			"headers", "%s holds a secret; name that with --bearer or --secret-header, or under auth", name)
	}
	oauth := s.Auth.OAuth
	unless((oauth.TokenURL == "") == (oauth.ClientID == "") && (oauth.ClientID == "") == (oauth.ClientSecret == ""),
		"auth.oauth", "token_url, client_id and client_secret go together")
	for _, pattern := range slices.Concat(s.Include, s.Exclude, s.Reads, s.Writes) {
		_, problem := path.Match(pattern, "")
		unless(problem == nil, "include", "%q is not an id, or a pattern such as order*", pattern)
	}
	for _, id := range slices.Sorted(maps.Keys(s.Capabilities)) {
		if paging := s.Capabilities[id].Paging; paging != nil {
			unless(paging.valid(), fmt.Sprintf("capabilities.%s.paging", id), "its style must be none, link, page or offset with a parameter, or cursor with a parameter and next")
		}
	}
	unless(min(s.TimeoutSeconds, s.MaxBytes, s.MaxRows, s.MaxPages) >= 0 && s.MaxBytes <= 32<<20 && s.TimeoutSeconds <= 24*3600,
		"max_bytes", "no limit can be negative; max_bytes can be up to 32 MiB and timeout_seconds up to a day")
	return err
}

func plainToElsewhere(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Scheme == "http" && !origin.IsLoopback(parsed.Hostname())
}

func hasPassword(database *url.URL) bool {
	_, set := database.User.Password()
	return set || database.Query().Has("password")
}

func (p *Paging) valid() bool {
	switch p.Style {
	case "none", "link":
		return true
	case "page", "offset":
		return p.Parameter != ""
	}
	return p.Style == "cursor" && p.Parameter != "" && p.Next != ""
}
