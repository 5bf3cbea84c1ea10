package jobs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"

	"capstone/kernel/signing"
)

// Presence is what a worker says of itself. It is not signed, and nothing is admitted on its word.
type Presence struct {
	Name    string      `json:"name"`
	Key     signing.Key `json:"key"`
	Started time.Time   `json:"started"`
	// Engines is keyed by application.
	Engines map[string]string `json:"engines"`
	Done    int               `json:"done"`
	// Job is empty while it is idle.
	Job string `json:"job"`
}

// Workers returns the workers that answer within a moment.
func (q *Queue) Workers(ctx context.Context) (workers []Presence, _ error) {
	replies, err := q.conn.SubscribeSync(q.conn.NewInbox())
	if err != nil {
		return nil, err
	}
	defer func() { _ = replies.Unsubscribe() }()
	if err := q.conn.PublishRequest(workersSubject, replies.Subject, nil); err != nil {
		return nil, err
	}
	moment, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
	defer cancel()
	for {
		reply, err := replies.NextMsgWithContext(moment)
		if moment.Err() != nil || errors.Is(err, nats.ErrNoResponders) {
			slices.SortFunc(workers, func(a, b Presence) int { return cmp.Compare(a.Name, b.Name) })
			return workers, ctx.Err()
		} else if err != nil {
			return nil, err
		}
		var worker Presence
		if json.Unmarshal(reply.Data, &worker) == nil {
			workers = append(workers, worker)
		}
	}
}
