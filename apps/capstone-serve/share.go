package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"capstone/kernel/cli"
	"capstone/kernel/host"
	"capstone/kernel/share"
)

// serveLinks shows shared reports at their origin, if one is configured: by its
// Host header, and on a port of its own if it names one on this machine.
func (o *serveOptions) serveLinks(ctx context.Context) error {
	text := cmp.Or(o.shareOrigin, os.Getenv(share.OriginVariable))
	if text == "" {
		return nil
	}
	origin, err := share.ParseOrigin(text)
	if err != nil {
		return cli.Usagef("%w", err)
	}
	bound := url.URL{Host: o.http.Address}
	name, samePort := origin.Hostname(), origin.Port() == bound.Port()
	public, _ := share.ParseOrigin(o.http.PublicURL) // which Listen checks
	if public != nil && public.Host == origin.Host || samePort && (name == "localhost" || net.ParseIP(name) != nil || strings.EqualFold(name, bound.Hostname())) {
		return cli.Usagef("the share origin %s is the API's own; sharing needs another host name or port", origin)
	}
	handler, err := share.Links{State: host.StateDir()}.Handler(origin)
	if err != nil {
		return err
	}
	o.http.Sites = map[string]http.Handler{origin.Host: handler}
	if name == "localhost" || strings.HasSuffix(name, ".localhost") {
		name = "127.0.0.1"
	}
	if samePort || origin.Scheme != "http" || origin.Port() == "" || !net.ParseIP(name).IsLoopback() {
		return nil
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(name, origin.Port()))
	if err != nil {
		return fmt.Errorf("cannot serve the share origin: %w", err)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go func() { _ = server.Serve(listener) }() // until it is closed
	return nil
}
