package jobs

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"net"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go"
)

// anyServer answers for every address, in memory, and advertises a second server.
type anyServer struct {
	tls         *tls.Config
	heardSecret atomic.Bool
}

func (s *anyServer) Dial(string, string) (net.Conn, error) {
	client, server := net.Pipe()
	go func() {
		defer server.Close()
		conn := server
		fmt.Fprintf(conn, `INFO {"max_payload":1024,"tls_required":%t,"connect_urls":["other.invalid:4222"]}`+"\r\n", s.tls != nil)
		if s.tls != nil {
			conn = tls.Server(conn, s.tls)
		}
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			if strings.Contains(lines.Text(), "hush") {
				s.heardSecret.Store(true)
			} else if lines.Text() == "PING" {
				fmt.Fprint(conn, "PONG\r\n")
			}
		}
	}()
	return client, nil
}

func TestAnotherMachineNeedsVerifiedTLSUnlessPlainIsChosen(t *testing.T) {
	untrusted := httptest.NewTLSServer(nil)
	untrusted.Close()
	for _, c := range []struct {
		url     string
		plain   bool
		tls     *tls.Config
		refusal string
		others  int
	}{
		{url: "nats://queue.invalid", refusal: "--nats-plain"},
		{url: "192.0.2.1:4222", refusal: "--nats-plain"},
		{url: "nats://localhost, nats://queue.invalid", refusal: "--nats-plain"},
		{url: "tls://queue.invalid", plain: true, refusal: "does not offer TLS"},
		{url: "nats://example.com", tls: untrusted.TLS, refusal: "certificate"},
		{url: "nats://queue.invalid", plain: true, others: 1},
		{url: "nats://127.0.0.1,[::1]:4222,localhost,"},
	} {
		server := &anyServer{tls: c.tls}
		q, err := Connect(Server{URL: c.url, State: t.TempDir(), Plain: c.plain, Options: []nats.Option{nats.SetCustomDialer(server), nats.SkipHostLookup(), nats.Token("hush")}})
		if refused := c.refusal != ""; refused != (err != nil) || refused == server.heardSecret.Load() || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: %v; the secret was sent: %v", c.url, err, server.heardSecret.Load())
		}
		if err == nil {
			if others := q.conn.DiscoveredServers(); len(others) != c.others {
				t.Errorf("%s: it would also join %v", c.url, others)
			}
			q.Close()
		}
	}
}
