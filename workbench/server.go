// Package workbench serves a read-only web application for investigating runs.
// It knows no domain: what it draws, it reads from the runs' records.
package workbench

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"capstone/kernel/evidence"
	"capstone/kernel/origin"
)

// bundle holds the built web application and the script and style that reports embed.
//
//go:embed web/dist
var bundle embed.FS

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

type server struct {
	root  string
	index *index
	runs  *lru.Cache[string, *record]
}

// newHandler serves the runs under root. Besides localhost and IP addresses,
// which no other site can claim as its own, it answers only to the name host.
func newHandler(root, host string) http.Handler {
	runs, _ := lru.New[string, *record](4) // fails only for a size below one
	s := &server{root, newIndex(root), runs}
	app, _ := fs.Sub(bundle, "web/dist/app") // embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(app))
	mux.Handle("GET /api/runs", answer(s.listRuns))
	for path, read := range map[string]func(*record, *http.Request) (any, error){
		"":                             (*record).overview,
		"/verify":                      (*record).verify,
		"/turns":                       (*record).listTurns,
		"/events":                      (*record).listEvents,
		"/events/{seq}":                (*record).showEvent,
		"/states":                      (*record).listStates,
		"/calls":                       (*record).listCalls,
		"/calls/{handle}":              (*record).showCall,
		"/calls/{handle}/views/{view}": s.showView,
	} {
		mux.Handle("GET /api/runs/{run}"+path, answer(func(request *http.Request) (any, error) {
			r, err := s.open(request.PathValue("run"))
			if err != nil {
				return nil, err
			}
			return read(r, request)
		}))
	}
	return guard(host, mux)
}

func guard(host string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": contentPolicy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
			"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		name := request.Host
		if bare, _, err := net.SplitHostPort(name); err == nil {
			name = bare
		}
		if !answersTo(name, host) {
			http.Error(w, "the workbench does not answer to this host name", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, request)
	})
}

func answersTo(name, host string) bool {
	if address := net.ParseIP(strings.Trim(name, "[]")); address != nil {
		return address.IsLoopback() || !origin.IsLoopback(host)
	}
	return strings.EqualFold(name, "localhost") || strings.EqualFold(name, host)
}

// answer sends what read returns as JSON, unless that can send itself.
func answer(read func(*http.Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := read(request)
		if download, ok := body.(http.HandlerFunc); ok {
			download(w, request)
			return
		}
		var data []byte
		if err == nil {
			data, err = evidence.Marshal(body)
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			// A run that cannot be read is a finding for the page to show, not a failed request.
			data, _ = evidence.Marshal(map[string]string{"problem": err.Error()})
			if errors.Is(err, errNotFound) {
				w.WriteHeader(http.StatusNotFound)
			}
		}
		_, _ = w.Write(data)
	})
}

var errNotFound = errors.New("not found")

func notFound(format string, args ...any) error {
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), errNotFound)
}

// number returns a query parameter, which is 0 if absent, negative or not a number.
func number(request *http.Request, name string) int {
	value, _ := strconv.Atoi(request.FormValue(name))
	return max(value, 0)
}

// list is one page of a longer list.
type list[T any] struct {
	Total int `json:"total"`
	Items []T `json:"items"`
}

func pageOf[T any](all []T, request *http.Request, size int) list[T] {
	start := min(number(request, "offset"), len(all))
	return list[T]{len(all), all[start:min(start+size, len(all))]}
}
