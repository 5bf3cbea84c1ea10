// Package httpserver carries a service over HTTP: a JSON API, MCP and A2A,
// behind one guard that checks the host, the origin, the token and the limits.
package httpserver

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/net/netutil"

	"capstone/kernel/origin"
	"capstone/kernel/policy"
	"capstone/kernel/serve"
	"capstone/kernel/serve/token"
)

// Options says where and how to serve.
type Options struct {
	// Address is HOST:PORT.
	Address string
	// PublicURL is the origin that callers use, if that is not the address itself.
	PublicURL string
	// CertFile and KeyFile turn on TLS.
	CertFile, KeyFile string
	Tokens            token.Store
	MaxBodyBytes      int64
	// Rate is the requests that one caller may make in a second.
	Rate    int
	Metrics *Metrics
	// Sites serves other origins, by their Host header in lower case. Nothing of
	// the API is reached there, and the guard applies only its rate limit.
	Sites map[string]http.Handler
}

// ErrSettings marks options that are wrong or unsafe.
var ErrSettings = errors.New("cannot serve")

// Listener is a bound address that is not served yet.
type Listener struct {
	options  Options
	listener net.Listener
	public   *url.URL // nil without a PublicURL
	// exposed says that other machines can reach the server.
	exposed bool
}

// Listen binds the address, unless that would serve strangers without tokens, or expose tokens unasked.
func Listen(options Options) (*Listener, error) {
	address, err := net.ResolveTCPAddr("tcp", options.Address)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrSettings, err)
	}
	l := &Listener{options: options, exposed: !address.IP.IsLoopback()}
	if options.PublicURL != "" {
		if l.public, err = origin.Parse(options.PublicURL); err != nil {
			return nil, fmt.Errorf("%w: the public URL: %w", ErrSettings, err)
		}
		l.exposed = l.exposed || !origin.IsLoopback(l.public.Hostname())
	}
	if tokens, err := options.Tokens.List(); err != nil {
		return nil, err
	} else if l.exposed && len(tokens) == 0 {
		return nil, fmt.Errorf("%w: other machines could connect, so callers need tokens; make one with `capstone token create NAME`", ErrSettings)
	}
	if l.exposed && options.CertFile == "" && l.public == nil {
		return nil, fmt.Errorf("%w: tokens would cross the network unencrypted; give --tls-cert, or --public-url with a TLS proxy's address, or with an http:// address to accept that", ErrSettings)
	}
	var secure *tls.Config
	if options.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(options.CertFile, options.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrSettings, err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	}
	if l.listener, err = net.ListenTCP("tcp", address); err != nil {
		return nil, err
	}
	if l.listener = netutil.LimitListener(l.listener, maxConnections+spareConnections); secure != nil {
		l.listener = tls.NewListener(l.listener, secure)
	}
	return l, nil
}

func (l *Listener) scheme() string {
	if l.options.CertFile != "" {
		return "https://"
	}
	return "http://"
}

// Serve calls ready once the packs have started, and serves until ctx ends.
// It then closes the service, giving the calls in progress some grace.
func (l *Listener) Serve(ctx context.Context, service *serve.Service, grace time.Duration, ready func(url string)) error {
	if _, err := service.Menu(ctx, serve.Local(policy.HTTP)); err != nil {
		return errors.Join(err, l.listener.Close(), service.Close(0))
	}
	open := &connections{admitted: map[net.Conn]bool{}}
	web := &http.Server{Handler: newServer(l, service), ConnContext: open.admit, ConnState: open.track,
		ReadHeaderTimeout: headerTime, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
	stopped := make(chan error, 1)
	go func() { stopped <- web.Serve(l.listener) }()
	ready(l.scheme() + l.listener.Addr().String())
	var err error
	select {
	case err = <-stopped:
	case <-ctx.Done():
	}
	// The port stays open meanwhile, to refuse new calls with a reason.
	err = errors.Join(err, service.Close(grace))
	flushing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if web.Shutdown(flushing) != nil {
		_ = web.Close() // only idle streams are left
	}
	return err
}
