// Package trajectory keeps a run's events as JSON lines, each of which holds
// the digest of the line before it.
package trajectory

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

// Event is one thing that happened in a run.
type Event struct {
	Seq  int             `json:"seq"` // from 1
	Prev evidence.Digest `json:"prev"`
	Time time.Time       `json:"time"`
	Turn int             `json:"turn"` // 0 outside any turn
	Type string          `json:"type"`
	Data jsontext.Value  `json:"data"`
}

// Head identifies a log's whole content up to some event.
type Head struct {
	Count  int             `json:"count"`
	Digest evidence.Digest `json:"digest"`
}

func (h Head) after(line []byte) Head { return Head{h.Count + 1, evidence.Sum(line)} }

// Log appends events to a file. It is safe for concurrent use.
type Log struct {
	mu     sync.Mutex
	file   *os.File
	head   Head
	broken error
}

// Create starts a log in a file that must not exist.
func Create(path string) (*Log, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	return &Log{file: file}, nil
}

// Reopen continues a log after its first head.Count events, which the caller
// has checked. Whatever follows them is passed to save, and then cut off.
func Reopen(path string, head Head, save func(rest []byte) error) (*Log, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rest := data
	for range head.Count {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	if len(rest) > 0 {
		if err := save(rest); err != nil {
			return nil, err
		}
		if err := os.Truncate(path, int64(len(data)-len(rest))); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	return &Log{file: file, head: head}, nil
}

// Append writes one event. After a failed write it refuses all others, so a
// torn line can only be the last.
func (l *Log) Append(turn int, kind string, data any) error {
	encoded, err := evidence.Marshal(data)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.broken != nil {
		return l.broken
	}
	line, err := evidence.Marshal(Event{l.head.Count + 1, l.head.Digest, time.Now().UTC(), turn, kind, encoded})
	if err != nil {
		return err
	}
	line = append(line, '\n')
	if _, l.broken = l.file.Write(line); l.broken == nil {
		l.head = l.head.after(line)
	}
	return l.broken
}

// Head returns the end of the log.
func (l *Log) Head() Head {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.head
}

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }

// ErrTorn reports a log whose last line was not written to its end.
var ErrTorn = errors.New("the last line is incomplete")

// Scan calls visit with each event and the head after it, until the log ends
// or its chain breaks.
func Scan(r io.Reader, visit func(Event, Head)) error {
	var head Head
	lines := bufio.NewReaderSize(r, 1<<16)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			if len(line) > 0 {
				return ErrTorn
			}
			return nil
		} else if err != nil {
			return err
		}
		var event Event
		if err := json.Unmarshal(line, &event); err != nil {
			return fmt.Errorf("line %d is not an event: %w", head.Count+1, err)
		}
		if event.Seq != head.Count+1 || event.Prev != head.Digest {
			return fmt.Errorf("line %d does not follow from the line before it", head.Count+1)
		}
		head = head.after(line)
		visit(event, head)
	}
}
