package harness

import (
	"net"
	"testing"
	"time"
)

// Eventually waits until a condition holds. Its patience allows for a busy machine.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for pause := time.Millisecond; !holds(); pause = min(pause+time.Millisecond, 50*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting:", what)
		}
		time.Sleep(pause)
	}
}

// FreeAddress returns a loopback address and port that nothing listens on.
func FreeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}
