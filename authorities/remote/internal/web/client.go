// Package web makes HTTP requests for a source: only to its origin, with its
// secrets, and never along a redirect.
package web

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
	"capstone/kernel/version"
)

// Client reaches one source. It implements part of source.Source.
type Client struct {
	*source.Settings
	// HTTP adds the source's secrets, and refuses every other origin.
	HTTP *http.Client
	base *url.URL
	// plain carries no secret of the source.
	plain *http.Client

	mu    sync.Mutex
	token *oauth2.Token
}

// NewClient returns the client for the settings' URL.
func NewClient(settings *source.Settings) (*Client, error) {
	base, err := url.Parse(settings.URL)
	if err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.Proxy, transport.MaxIdleConnsPerHost = nil, 16
	if proxy, _ := url.Parse(settings.Proxy); settings.Proxy != "" { // the settings have been checked
		transport.Proxy = http.ProxyURL(proxy)
	}
	if settings.CAFile != "" {
		certificates, err := os.ReadFile(settings.Resolve(settings.CAFile))
		if err != nil {
			return nil, err
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		if system, err := x509.SystemCertPool(); err == nil { // a token server may have a public certificate
			transport.TLSClientConfig.RootCAs = system
		}
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no certificate in PEM form", settings.CAFile)
		}
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	c := &Client{Settings: settings, base: base, plain: &http.Client{Transport: transport, CheckRedirect: stay}}
	c.HTTP = &http.Client{Transport: c, CheckRedirect: stay}
	return c, nil
}

// Name implements source.Source.
func (c *Client) Name() string { return withoutQuery(c.base) }

// Close implements source.Source.
func (c *Client) Close() { c.plain.CloseIdleConnections() }

func withoutQuery(address *url.URL) string {
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}

func origin(address *url.URL) string {
	port := cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
	return address.Scheme + "://" + strings.ToLower(address.Hostname()) + ":" + port
}

// RoundTrip is the one place where secrets join a request.
func (c *Client) RoundTrip(request *http.Request) (*http.Response, error) {
	if origin(request.URL) != origin(c.base) {
		return nil, source.Faultf(source.BadReply, "%s is not the source's origin, so nothing was sent there", origin(request.URL))
	}
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "capstone/"+version.Number)
	for name, value := range c.Headers {
		request.Header.Set(name, value)
	}
	if err := c.authenticate(request); err != nil {
		return nil, err
	}
	response, err := c.plain.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusUnauthorized {
		c.mu.Lock()
		c.token = nil // it may have been revoked before its time
		c.mu.Unlock()
	}
	if c.Kind == source.MCP { // its library reads the replies, which may hold a result twice
		response.Body = http.MaxBytesReader(nil, response.Body, 3*int64(c.Limits().Bytes)+8<<20)
	}
	return response, nil
}

func (c *Client) authenticate(request *http.Request) (err error) {
	get := func(name source.Secret) string {
		value, problem := c.Secrets.Get(name)
		err = cmp.Or(err, problem)
		return value
	}
	for name, secret := range c.Auth.Headers {
		request.Header.Set(name, get(secret))
	}
	for name, secret := range c.Auth.Query {
		request.URL.RawQuery = withParameter(request.URL.RawQuery, name, get(secret))
	}
	switch {
	case c.Auth.Bearer != "":
		request.Header.Set("Authorization", "Bearer "+get(c.Auth.Bearer))
	case c.Auth.User != "":
		pair := base64.StdEncoding.EncodeToString([]byte(c.Auth.User + ":" + get(c.Auth.Password)))
		c.Secrets.Remember(pair)
		request.Header.Set("Authorization", "Basic "+pair)
	case c.Auth.OAuth.TokenURL != "":
		token, err := c.accessToken(request.Context())
		if err != nil {
			return err
		}
		token.SetAuthHeader(request)
	}
	return err
}

// withParameter sets one parameter of a query, and leaves the rest as they are written.
func withParameter(query, name, value string) string {
	pairs := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
		key, _, _ := strings.Cut(pair, "=")
		key, _ = url.QueryUnescape(key) // what cannot be read is another name
		return pair == "" || key == name
	})
	return strings.Join(append(pairs, escape(name)+"="+escape(value)), "&")
}

func (c *Client) accessToken(ctx context.Context) (*oauth2.Token, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.token.Valid() {
		return c.token, nil
	}
	grant := c.Auth.OAuth
	secret, err := c.Secrets.Get(grant.ClientSecret)
	if err != nil {
		return nil, err
	}
	config := clientcredentials.Config{ClientID: grant.ClientID, ClientSecret: secret, TokenURL: grant.TokenURL, Scopes: grant.Scopes}
	if grant.Audience != "" {
		config.EndpointParams = url.Values{"audience": {grant.Audience}}
	}
	c.token, err = config.Token(context.WithValue(ctx, oauth2.HTTPClient, c.plain))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok { // its body may repeat the request
		return nil, source.Faultf(source.Refused, "%s gave no token: %s %s", grant.TokenURL, refusal.Response.Status, c.Excerpt(refusal.ErrorCode))
	} else if err != nil {
		return nil, err
	}
	c.Secrets.Remember(c.token.AccessToken)
	return c.token, nil
}

// Probe implements source.Source. Any reply will do, unless it refuses the secrets or the server is down.
func (c *Client) Probe(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, c.URL, nil)
	if err != nil {
		return err
	}
	response, _, err := c.send(c.HTTP, request)
	if response != nil && response.StatusCode != http.StatusUnauthorized && response.StatusCode < http.StatusBadGateway {
		return nil
	}
	return err
}

// Read implements source.Documented. Secrets go along only to the source's own origin.
func (c *Client) Read(ctx context.Context, location string) ([]byte, error) {
	const longest = 64 << 20
	if !source.IsURL(location) {
		if info, err := os.Stat(c.Resolve(location)); err == nil && (info.Size() > longest || !info.Mode().IsRegular()) {
			return nil, fmt.Errorf("%s is not a file of at most %d MiB", location, longest>>20)
		}
		return os.ReadFile(c.Resolve(location))
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, err
	}
	client := c.plain
	if origin(request.URL) == origin(c.base) {
		client = c.HTTP
	}
	_, body, err := c.sendWithin(longest, client, request)
	return body, err
}

func (c *Client) send(client *http.Client, request *http.Request) (*http.Response, []byte, error) {
	return c.sendWithin(c.Limits().Bytes, client, request)
}

// sendWithin makes a request and reads its reply. Any status but a success is a fault.
func (c *Client) sendWithin(limit int, client *http.Client, request *http.Request) (*http.Response, []byte, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, Explain(withoutQuery(request.URL), err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	asked := request.Method + " " + withoutQuery(request.URL)
	switch status := response.StatusCode; {
	case status >= http.StatusBadRequest:
		fault := source.Faultf(source.Refused, "%s answered %s: %s", asked, response.Status, cmp.Or(c.Excerpt(string(body)), "no details")).With("status", status)
		fault.Retryable = status == http.StatusTooManyRequests || status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout ||
			status == http.StatusUnauthorized && c.Auth.OAuth.TokenURL != ""
		if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
			fault = fault.With(RetryAfter, seconds)
		}
		return response, nil, fault
	case status >= http.StatusMultipleChoices:
		target, _, _ := strings.Cut(response.Header.Get("Location"), "?")
		return response, nil, source.Faultf(source.Refused, "%s answered %s, to %s. Redirects are not followed; if the source has moved, change its url",
			asked, response.Status, c.Excerpt(target)).With("status", status)
	case err != nil:
		return nil, nil, Explain(withoutQuery(request.URL), err)
	case len(body) > limit:
		return response, nil, c.Oversized()
	}
	return response, body, nil
}

// RetryAfter is the detail of a fault that holds the seconds for which the source asks to be left alone.
const RetryAfter = "retry_after_seconds"

// Explain turns a failure to reach an address into a fault.
func Explain(address string, err error) error {
	if fault, ok := errors.AsType[*capability.Fault](err); ok {
		return fault
	} else if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return source.Faultf(source.Refused, "%s is not trusted (%v); name a private certificate authority with --ca-file, or ca_file in the source's file", address, err)
	}
	return source.Faultf(source.Unavailable, "cannot reach %s: %v", address, err)
}
