package jobs

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"

	"capstone/kernel/evidence"
	"capstone/kernel/secret"
)

// embedded is the server for a machine that has no other. Whichever process
// holds the lock on its folder runs it, and the others reach it on loopback.
// When that process ends, the next one to reconnect takes over.
type embedded struct {
	dir, token string
	lock       *flock.Flock

	mu     sync.Mutex
	server *server.Server
	closed bool
}

const addressFile = "address"

func newEmbedded(dir string) (*embedded, error) {
	path := filepath.Join(dir, "token")
	if err := secret.Create(path, []byte(rand.Text())); err != nil {
		return nil, err
	}
	token, err := os.ReadFile(path)
	return &embedded{dir: dir, token: string(token), lock: flock.New(filepath.Join(dir, "lock"))}, err
}

// Dial implements nats.CustomDialer.
func (e *embedded) Dial(string, string) (net.Conn, error) {
	return patiently(context.Background(), e.dial, backoff.WithMaxElapsedTime(30*time.Second))
}

func (e *embedded) dial() (net.Conn, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, backoff.Permanent(net.ErrClosed)
	}
	if e.server == nil {
		mine, err := e.lock.TryLock()
		if mine {
			err = e.start()
		}
		if err != nil {
			return nil, backoff.Permanent(errors.Join(err, e.lock.Close()))
		}
	}
	address, err := os.ReadFile(filepath.Join(e.dir, addressFile))
	if err != nil {
		return nil, err
	}
	return net.DialTimeout("tcp", string(address), time.Second)
}

func (e *embedded) start() error {
	_ = os.Remove(filepath.Join(e.dir, addressFile)) // of a server that was killed
	s, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, Authorization: e.token, AuthTimeout: 20,
		JetStream: true, StoreDir: e.dir, NoLog: true, NoSigs: true})
	if err != nil {
		return err
	}
	if s.Start(); !s.ReadyForConnections(20 * time.Second) {
		s.Shutdown()
		return errors.New("the embedded NATS server did not start in " + e.dir)
	}
	e.server = s
	return evidence.Store{Dir: e.dir}.Write(addressFile, []byte(s.Addr().String()))
}

func (e *embedded) close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed = true; e.server != nil {
		_ = os.Remove(filepath.Join(e.dir, addressFile))
		e.server.Shutdown()
		e.server.WaitForShutdown()
		_ = e.lock.Close()
	}
}
