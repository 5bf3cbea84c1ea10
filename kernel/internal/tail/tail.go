// Package tail keeps the end of a child's output, to explain its failure.
package tail

import (
	"strings"
	"sync"
)

const keptBytes = 400

// Buffer is a writer that keeps only the last bytes. It is safe for concurrent use.
type Buffer struct {
	mu   sync.Mutex
	text []byte
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.text = append(b.text, data...)
	b.text = b.text[max(len(b.text)-keptBytes, 0):]
	return len(data), nil
}

// Clause returns the kept text on one line, ready to end an error message.
func (b *Buffer) Clause() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	text := strings.Join(strings.Fields(strings.ToValidUTF8(string(b.text), "")), " ")
	if text == "" {
		return ""
	}
	return "; it said: " + text
}
