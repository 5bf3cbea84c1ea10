package httpserver

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/serve"
)

const (
	jsonType   = "application/json"
	streamType = "text/event-stream"
)

// statusOf says what kind of refusal a result is. Its code says which.
func statusOf(result serve.Result) int {
	if result.Recorded && result.Code != "" {
		return http.StatusConflict
	}
	switch result.Code {
	case "":
		return http.StatusOK
	case capability.InvalidRequest:
		return http.StatusBadRequest
	case serve.Unauthenticated:
		return http.StatusUnauthorized
	case serve.Forbidden, capability.Denied, capability.ApprovalRequired:
		return http.StatusForbidden
	case serve.NotFound, capability.Unsupported:
		return http.StatusNotFound
	case serve.TooLarge:
		return http.StatusRequestEntityTooLarge
	case serve.Busy:
		return http.StatusTooManyRequests
	case serve.Unavailable, capability.Cancelled:
		return http.StatusServiceUnavailable
	}
	if result.Malformed {
		return http.StatusBadRequest
	}
	return http.StatusConflict
}

// reply writes a result with the status that fits it.
func reply(w http.ResponseWriter, result serve.Result) { write(w, statusOf(result), result.Body) }

func write(w http.ResponseWriter, status int, body jsontext.Value) {
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", jsonType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a caller that has gone needs no reply
}

func refuse(w http.ResponseWriter, code, format string, args ...any) {
	reply(w, serve.Refused(serve.Refuse(code, format, args...)))
}

// answer writes a document, or the error that came in its place.
func (s *server) answer(w http.ResponseWriter, caller serve.Caller, document any, err error) {
	var result serve.Result
	if err == nil {
		result, err = serve.Succeeded(document)
	}
	if err != nil {
		result = s.service.Failed(caller, err)
	}
	reply(w, result)
}

// unrouted gives the mux's own refusal the form of all others.
func unrouted(w http.ResponseWriter, r *http.Request, refusal http.Handler) {
	probe := headerOnly{}
	refusal.ServeHTTP(probe, r)
	allowed := probe.Header().Get("Allow")
	if allowed == "" {
		refuse(w, serve.NotFound, "there is no such path; see /openapi.json")
		return
	}
	w.Header().Set("Allow", allowed)
	write(w, http.StatusMethodNotAllowed, serve.Refused(serve.Refuse(capability.InvalidRequest, "this path takes only %s", allowed)).Body)
}

type headerOnly http.Header

func (h headerOnly) Header() http.Header       { return http.Header(h) }
func (headerOnly) Write(p []byte) (int, error) { return len(p), nil }
func (headerOnly) WriteHeader(int)             {}

// eventStream writes server-sent events. Until the first, a refusal can still have its own status.
type eventStream struct {
	w     http.ResponseWriter
	begun bool
}

func (e *eventStream) send(name string, data jsontext.Value) {
	if !e.begun {
		e.w.Header().Set("Content-Type", streamType)
		e.begun = true
	}
	fmt.Fprintf(e.w, "event: %s\ndata: %s\n\n", name, data)
	_ = http.NewResponseController(e.w).Flush() // a caller that has gone cancels the call
}

func (e *eventStream) notify(event serve.Event) {
	data, _ := evidence.Marshal(event) // it holds only text and integers
	e.send(event.Type, data)
}

func (e *eventStream) end(result serve.Result) {
	switch {
	case result.Code == "":
		e.send("result", result.Body)
	case e.begun:
		e.send("error", result.Body)
	default:
		reply(e.w, result)
	}
}

// response notes the status, and keeps a caller that stops reading from holding a call.
type response struct {
	http.ResponseWriter
	status int
}

func (r *response) Unwrap() http.ResponseWriter { return r.ResponseWriter }

func (r *response) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *response) Write(p []byte) (int, error) {
	defer r.limitTime()()
	return r.ResponseWriter.Write(p)
}

func (r *response) Flush() {
	defer r.limitTime()()
	_ = http.NewResponseController(r.ResponseWriter).Flush() // the next write reports it
}

func (r *response) limitTime() (lift func()) {
	control := http.NewResponseController(r.ResponseWriter)
	_ = control.SetWriteDeadline(time.Now().Add(writeTime)) // every connection here has deadlines
	return func() { _ = control.SetWriteDeadline(time.Time{}) }
}
