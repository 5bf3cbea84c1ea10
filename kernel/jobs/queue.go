package jobs

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"capstone/kernel/evidence"
	"capstone/kernel/signing"
)

// The names on a server. A job's stream and its object store are streamPrefix and its token.
const (
	streamPrefix   = "capstone-job-"
	consumerName   = "workers"
	noticeKey      = "capstone"
	wakeSubject    = "capstone.wake" // says that a job has come or gone
	workersSubject = "capstone.workers"
)

func itemSubject(token string) string { return "capstone.job." + token + ".item" }

// ResultSubject returns where a job's results are published.
func ResultSubject(token string) string { return "capstone.job." + token + ".result" }

// Queue is a connection to NATS.
type Queue struct {
	server   Server
	conn     *nats.Conn
	js       jetstream.JetStream
	embedded *embedded
}

// Connect returns a connection that outlasts the loss of any server. The caller closes it.
func Connect(s Server) (q *Queue, err error) {
	addresses, err := s.addresses()
	if err != nil {
		return nil, err
	}
	sweep(s.State)
	q = &Queue{server: s}
	options := []nats.Option{nats.Name("capstone"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.Timeout(10 * time.Second), nats.PingInterval(10 * time.Second), nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})}
	address, name := s.URL, "NATS at "+s.name()
	if address != "" {
		if options = append(options, s.Options...); !s.Plain {
			options = append(options, protect(addresses))
		}
	} else if q.embedded, err = newEmbedded(filepath.Join(s.State, "nats")); err == nil {
		address, name = "nats://embedded", "the embedded NATS server"
		options = append(options, nats.SetCustomDialer(q.embedded), nats.SkipHostLookup(), nats.Token(q.embedded.token))
	}
	if err != nil {
		return nil, err
	}
	if q.conn, err = nats.Connect(address, options...); err == nil {
		q.js, err = jetstream.New(q.conn)
	}
	if err != nil {
		q.Close()
		if errors.Is(err, nats.ErrAuthorization) {
			err = fmt.Errorf("%w; every command needs the credentials", err)
		} else if errors.Is(err, nats.ErrSecureConnWanted) {
			err = errors.New("it does not offer TLS; turn that on, or accept an unencrypted link with a nats:// address, no certificates and --nats-plain")
		} else if _, untrusted := errors.AsType[x509.UnknownAuthorityError](err); untrusted {
			err = fmt.Errorf("%w; name a private certificate authority with --nats-ca", err)
		}
		return nil, fmt.Errorf("cannot reach %s: %w", name, err)
	}
	return q, nil
}

// Denial returns the server's latest refusal of a subject, which otherwise shows only as silence.
func (q *Queue) Denial() error {
	if err := q.conn.LastError(); errors.Is(err, nats.ErrPermissionViolation) {
		return fmt.Errorf("%w; allow the subjects $JS.>, $O.>, _INBOX.> and capstone.>", err)
	}
	return nil
}

// Close ends the connection, and an embedded server that this process runs.
func (q *Queue) Close() {
	if q.conn != nil {
		_ = q.conn.FlushTimeout(time.Second)
		q.conn.Close()
	}
	if q.embedded != nil {
		q.embedded.close()
	}
}

// patiently repeats an operation through an election or a restart. An answer that will not change ends it.
func patiently[T any](ctx context.Context, operation func() (T, error), options ...backoff.RetryOption) (T, error) {
	pauses := &backoff.ExponentialBackOff{InitialInterval: 20 * time.Millisecond, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: time.Second}
	return backoff.Retry(ctx, func() (T, error) {
		out, err := operation()
		api, refused := errors.AsType[*jetstream.APIError](err)
		if refused && (api.Code != 503 && api.Code != 400 || api.ErrorCode == jetstream.JSErrCodeJetStreamNotEnabledForAccount) || errors.Is(err, jetstream.ErrBucketNotFound) {
			err = backoff.Permanent(err)
		}
		return out, err
	}, append([]backoff.RetryOption{backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(time.Minute)}, options...)...)
}

// signal returns a channel that holds a value once something has been published on a subject.
func (q *Queue) signal(subject string) (_ <-chan struct{}, stop func(), _ error) {
	heard := make(chan struct{}, 1)
	subscription, err := q.conn.Subscribe(subject, func(*nats.Msg) {
		select {
		case heard <- struct{}{}:
		default:
		}
	})
	return heard, func() { _ = subscription.Unsubscribe() }, err
}

// pause waits for a signal or a time, and returns the context's error.
func pause(ctx context.Context, signal <-chan struct{}, longest time.Duration) error {
	select {
	case <-ctx.Done():
	case <-signal:
	case <-time.After(longest):
	}
	return ctx.Err()
}

// channel is one job's stream, consumer and object store.
type channel struct {
	*Queue
	token    string
	stream   jetstream.Stream
	consumer jetstream.Consumer
	objects  jetstream.ObjectStore
}

func (q *Queue) open(ctx context.Context, token string) (_ *channel, err error) {
	c := &channel{Queue: q, token: token}
	if c.stream, err = q.js.Stream(ctx, streamPrefix+token); err != nil {
		return nil, err
	} else if c.consumer, err = c.stream.Consumer(ctx, consumerName); err != nil {
		return nil, err
	}
	c.objects, err = q.js.ObjectStore(ctx, streamPrefix+token)
	return c, err
}

// create makes a job's channel, with its objects in place before any worker can see it.
func (q *Queue) create(ctx context.Context, notice *Notice, lease time.Duration, replicas int, objects ...[]byte) (*channel, error) {
	if replicas == 0 && q.conn.ConnectedClusterName() != "" {
		replicas = 3
	}
	c := &channel{Queue: q, token: notice.Token()}
	config := jetstream.StreamConfig{Name: streamPrefix + c.token, Subjects: []string{itemSubject(c.token), ResultSubject(c.token)}, Replicas: replicas}
	notice.describe(&config)
	return patiently(ctx, func() (_ *channel, err error) {
		if c.objects, err = q.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: config.Name, Replicas: replicas}); errors.Is(err, nats.ErrNoResponders) {
			return nil, backoff.Permanent(errors.New("the server does not have JetStream enabled"))
		} else if err != nil {
			return nil, err
		}
		for _, data := range objects {
			if _, err := c.put(ctx, data); err != nil {
				return nil, err
			}
		}
		if c.stream, err = q.js.CreateOrUpdateStream(ctx, config); err != nil {
			return nil, err
		}
		c.consumer, err = c.stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{Durable: consumerName,
			FilterSubject: itemSubject(c.token), AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease, MaxAckPending: -1, MaxWaiting: 10_000})
		return c, err
	}, backoff.WithMaxElapsedTime(20*time.Second))
}

func (n *Notice) describe(config *jetstream.StreamConfig) {
	data, _ := evidence.Marshal(n) // strings and numbers only
	config.Metadata = map[string]string{noticeKey: string(data)}
}

func (c *channel) notice() (n Notice, err error) {
	err = json.Unmarshal([]byte(c.stream.CachedInfo().Config.Metadata[noticeKey]), &n)
	return n, err
}

// remove deletes all that the server holds of a job.
func (q *Queue) remove(ctx context.Context, token string) error {
	_, err := patiently(ctx, func() (none struct{}, _ error) {
		if err := q.js.DeleteStream(ctx, streamPrefix+token); err != nil && !isGone(err) {
			return none, err
		} else if err := q.js.DeleteObjectStore(ctx, streamPrefix+token); err != nil && !isGone(err) {
			return none, err
		}
		return none, q.conn.Publish(wakeSubject, nil)
	})
	return err
}

func isGone(err error) bool {
	return errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrBucketNotFound)
}

func (c *channel) publish(ctx context.Context, subject string, data []byte) error {
	_, err := patiently(ctx, func() (*jetstream.PubAck, error) { return c.js.Publish(ctx, subject, data) })
	return err
}

func (c *channel) enqueue(ctx context.Context, items []int) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(64)
	for _, item := range items {
		group.Go(func() error { return c.publish(running, itemSubject(c.token), []byte(strconv.Itoa(item))) })
	}
	return errors.Join(group.Wait(), c.conn.Publish(wakeSubject, nil))
}

func (c *channel) report(ctx context.Context, signer *signing.Signer, result Result) error {
	data, err := signer.Seal(ResultSchema, result)
	if err != nil {
		return err
	}
	return c.publish(ctx, ResultSubject(c.token), data)
}

// transfer allows a slow link a microsecond for each byte.
func transfer(ctx context.Context, size int) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, 10*time.Second+time.Duration(size)*time.Microsecond)
}

func (c *channel) put(ctx context.Context, data []byte) (Object, error) {
	ctx, cancel := transfer(ctx, len(data))
	defer cancel()
	object := objectOf(data)
	_, err := c.objects.Put(ctx, jetstream.ObjectMeta{Name: object.Digest.Hex()}, bytes.NewReader(data))
	return object, err
}

// get returns an object, checked against its hash.
func (c *channel) get(ctx context.Context, object Object) ([]byte, error) {
	return patiently(ctx, func() ([]byte, error) {
		ctx, cancel := transfer(ctx, object.Size)
		defer cancel()
		stored, err := c.objects.Get(ctx, object.Digest.Hex())
		if err != nil {
			return nil, err
		}
		defer stored.Close()
		var data bytes.Buffer
		if _, err = data.ReadFrom(io.LimitReader(stored, int64(object.Size)+1)); err == nil && objectOf(data.Bytes()) != object {
			err = evidence.ErrDamaged
		}
		return data.Bytes(), err
	}, backoff.WithMaxTries(5))
}
