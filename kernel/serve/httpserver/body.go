package httpserver

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"capstone/kernel/capability"
	"capstone/kernel/schema"
	"capstone/kernel/serve"
)

const (
	// bodiesAtOnce is how many of the largest bodies may be in memory together. Each takes about ten times its size.
	bodiesAtOnce = 2
	// small is the usual request, which large ones must not crowd out.
	small    = 64 << 10
	bodyTime = 5 * time.Minute
)

var errCrowded = errors.New("too many large requests are in progress")

// bodies bounds the memory that the requests in progress take.
type bodies struct {
	largest       int64
	bytes, values *semaphore.Weighted
}

func newBodies(largest int64) *bodies {
	return &bodies{largest, semaphore.NewWeighted(bodiesAtOnce * largest), semaphore.NewWeighted(schema.MaxValues)}
}

// body is one request's share of that memory.
type body struct {
	of            *bodies
	bytes, values int64
}

func (b *body) release() {
	b.of.bytes.Release(b.bytes)
	b.of.values.Release(b.values)
}

// load reads the whole body into the request, so that every surface has the same limits.
func (b *body) load(w http.ResponseWriter, r *http.Request, isJSON bool) *capability.Fault {
	var data []byte
	var err error = &http.MaxBytesError{Limit: b.of.largest}
	if r.ContentLength <= b.of.largest {
		control := http.NewResponseController(w)
		_ = control.SetReadDeadline(time.Now().Add(bodyTime)) // every connection here has deadlines
		if data, err = b.read(http.MaxBytesReader(w, r.Body, b.of.largest), r.ContentLength); err == nil {
			_ = control.SetReadDeadline(time.Time{})
		}
	}
	if err == nil && isJSON && len(data) > small {
		err = b.weigh(data)
	}
	if _, ok := errors.AsType[*schema.Breach](err); ok {
		return serve.Refuse(serve.TooLarge, "%v", err)
	} else if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return serve.Refuse(serve.TooLarge, "the request is larger than %d MiB", b.of.largest>>20)
	} else if errors.Is(err, errCrowded) {
		return serve.Refuse(serve.Busy, "%v; try again shortly", err)
	} else if err != nil {
		return serve.Refuse(capability.InvalidRequest, "the body could not be read: %v", err)
	}
	r.Body = io.NopCloser(bytes.NewReader(data))
	return nil
}

// read takes all the room for a large body at once, so that several cannot each get a part and all fail.
func (b *body) read(source io.Reader, length int64) ([]byte, error) {
	start, err := io.ReadAll(io.LimitReader(source, small+1))
	if err != nil || len(start) <= small {
		return start, err
	}
	if length < 0 {
		length = b.of.largest
	}
	if !b.of.bytes.TryAcquire(length) {
		_, _ = io.Copy(io.Discard, source) // or a client that is still sending would miss the refusal
		return nil, errCrowded
	}
	data, err := io.ReadAll(io.MultiReader(bytes.NewReader(start), source))
	b.bytes = int64(len(data))
	b.of.bytes.Release(length - b.bytes)
	return data, err
}

// weigh takes room for decoding the values of JSON.
func (b *body) weigh(data []byte) error {
	switch values := int64(schema.CountValues(data)); {
	case values > schema.MaxValues:
		return schema.CheckSize(data)
	case values <= small/2:
	case b.of.values.TryAcquire(values):
		b.values = values
	default:
		return errCrowded
	}
	return nil
}
