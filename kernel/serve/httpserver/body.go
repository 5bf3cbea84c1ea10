package httpserver

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"

	"capstone/kernel/capability"
	"capstone/kernel/schema"
	"capstone/kernel/serve"
)

const (
	// bodiesAtOnce is how many of the largest bodies may be in memory together.
	bodiesAtOnce = 4
	// small is the usual request, which large ones must not crowd out.
	small    = 64 << 10
	bodyTime = 5 * time.Minute
)

// meteredBody counts what it reads against the memory for all bodies.
type meteredBody struct {
	server       *server
	source       io.Reader
	size, values int64
}

var errCrowded = errors.New("too many large requests are in progress")

func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.source.Read(p)
	b.size += int64(n)
	if b.server.heldBytes.Add(int64(n)) > bodiesAtOnce*b.server.options.MaxBodyBytes && b.size > small {
		return n, errCrowded
	}
	return n, err
}

func (b *meteredBody) release() {
	b.server.heldBytes.Add(-b.size)
	b.server.heldValues.Add(-b.values)
}

// weigh counts the values of JSON against the memory for decoding them all.
func (b *meteredBody) weigh(data []byte) error {
	if len(data) <= small {
		return nil
	} else if err := schema.CheckSize(data); err != nil {
		return err
	}
	if b.values = int64(schema.CountValues(data)); b.server.heldValues.Add(b.values) > schema.MaxValues && b.values > small/2 {
		return errCrowded
	}
	return nil
}

// load reads the whole body into the request, so that every surface has the same limits.
func (b *meteredBody) load(w http.ResponseWriter, r *http.Request, isJSON bool) *capability.Fault {
	limit := b.server.options.MaxBodyBytes
	var data []byte
	var err error = &http.MaxBytesError{Limit: limit}
	if r.ContentLength <= limit {
		control := http.NewResponseController(w)
		_ = control.SetReadDeadline(time.Now().Add(bodyTime)) // every connection here has deadlines
		if data, err = io.ReadAll(b); err == nil {
			_ = control.SetReadDeadline(time.Time{})
		}
	}
	if err == nil && isJSON {
		err = b.weigh(data)
	}
	if _, ok := errors.AsType[*schema.Breach](err); ok {
		return serve.Refuse(serve.TooLarge, "%v", err)
	} else if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return serve.Refuse(serve.TooLarge, "the request is larger than %d MiB", limit>>20)
	} else if errors.Is(err, errCrowded) {
		return serve.Refuse(serve.Busy, "%v; try again shortly", err)
	} else if err != nil {
		return serve.Refuse(capability.InvalidRequest, "the body could not be read: %v", err)
	}
	r.Body = io.NopCloser(bytes.NewReader(data))
	return nil
}
