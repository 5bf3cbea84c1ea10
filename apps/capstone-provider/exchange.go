package main

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"capstone/apps/internal/provider/wire"
	"capstone/kernel/model"
)

// Limits on one reply, for a stream that never ends.
const (
	maxStreamBytes = 64 << 20
	maxSilences    = 10 // its whole time, in multiples of the silence allowed
)

// exchange is one request. It is the SDKs' HTTP client, so that every format
// has the same watchdog and reads failures in the same way.
type exchange struct {
	*wire.Job
	silence            time.Duration
	watchdog, deadline *time.Timer
	cancel             context.CancelCauseFunc
}

func newExchange(ctx context.Context, job *wire.Job) (context.Context, *exchange) {
	x := &exchange{Job: job, silence: time.Duration(job.SilenceMS) * time.Millisecond}
	ctx, x.cancel = context.WithCancelCause(ctx)
	x.watchdog = time.AfterFunc(x.silence, func() { x.cancel(model.Errorf(model.Transient, "the provider was silent for %v", x.silence)) })
	x.deadline = time.AfterFunc(maxSilences*x.silence, func() {
		x.cancel(model.Errorf(model.Transient, "the reply had not ended after %v", maxSilences*x.silence))
	})
	return ctx, x
}

func (x *exchange) close() {
	x.watchdog.Stop()
	x.deadline.Stop()
	x.cancel(nil)
}

// Do sends a request. It follows no redirect, which could take the key elsewhere.
func (x *exchange) Do(request *http.Request) (*http.Response, error) {
	for name, value := range x.Headers {
		request.Header.Set(name, value)
	}
	if x.Key == "" {
		request.Header.Del("Authorization")
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	kind := response.Header.Get("Content-Type")
	if response.StatusCode < 300 && !strings.Contains(kind, "json") && !strings.Contains(kind, "html") {
		response.Body = http.MaxBytesReader(nil, response.Body, maxStreamBytes)
		return response, nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10)) // the status says enough without it
	failure := x.classify(response.StatusCode, body)
	failure.RetryAfterMS = retryAfter(response.Header).Milliseconds()
	return nil, failure
}

// stream is what the SDKs' streams have in common.
type stream[Event any] interface {
	Next() bool
	Current() Event
	Err() error
	Close() error
}

// drain passes each event to handle. Only events calm the watchdog: a server
// that sends nothing but comments or pings has stalled.
func drain[Event any](x *exchange, events stream[Event], handle func(Event) error) error {
	defer events.Close()
	for events.Next() {
		x.watchdog.Reset(x.silence)
		if err := handle(events.Current()); err != nil {
			return err
		}
	}
	return events.Err()
}

var errCutStream = model.Errorf(model.Transient, "the stream ended before the reply did")

// explain says whether an adapter's error is worth another try.
func (x *exchange) explain(ctx context.Context, err error) *model.Error {
	for _, cause := range []error{context.Cause(ctx), err} {
		if failure, ok := errors.AsType[*model.Error](cause); ok {
			return failure
		}
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return model.Errorf(model.Permanent, "%s: %v", x.BaseURL, err)
	}
	return model.Errorf(model.Transient, "no whole reply from %s: %s", x.BaseURL, x.excerpt(err.Error()))
}
