package httpserver

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"capstone/kernel/origin"
	"capstone/kernel/policy"
	"capstone/kernel/serve"
	"capstone/kernel/serve/token"
)

const (
	headerTime = 10 * time.Second
	writeTime  = 30 * time.Second
)

// endpoint is one method and path.
type endpoint struct {
	// Pattern is as for http.ServeMux: "GET /v1/runs/{run_id}".
	Pattern string
	// Surface is the kind of caller. It defaults to policy.HTTP.
	Surface policy.Caller
	// Open marks a route that needs no token. Its Handle gets no caller.
	Open bool
	// Operation, if set, describes the route in the OpenAPI document.
	Operation *operation
	Handle    func(http.ResponseWriter, *http.Request, serve.Caller)
}

type server struct {
	*Listener
	service  *serve.Service
	routes   []endpoint
	mux      *http.ServeMux
	limiters sync.Map // of *rate.Limiter, by the caller's name
	bodies   *bodies
}

func newServer(l *Listener, service *serve.Service) *server {
	s := &server{Listener: l, service: service, mux: http.NewServeMux(), bodies: newBodies(l.options.MaxBodyBytes)}
	l.options.Metrics.watch(service)
	s.routes = slices.Concat(s.apiRoutes(), s.discoveryRoutes(), s.agentRoutes())
	for _, route := range s.routes {
		s.mux.HandleFunc(route.Pattern, func(w http.ResponseWriter, r *http.Request) { s.admit(w, r, route) })
	}
	return s
}

func (s *server) ServeHTTP(raw http.ResponseWriter, r *http.Request) {
	w := &response{ResponseWriter: raw, status: http.StatusOK}
	defer func() { s.options.Metrics.observeRequest(w.status) }()
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if r.ContentLength != 0 { // so that a refused request whose body stalls gives its connection back
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(headerTime)) // every connection here has deadlines
	}
	site := s.options.Sites[strings.ToLower(r.Host)]
	handler, pattern := s.mux.Handler(r)
	switch {
	case isSurplus(r):
		w.Header().Set("Connection", "close")
		refuse(w, serve.Busy, "the server has %d connections open, which is its limit; try again shortly", maxConnections)
	case site != nil:
		if s.withinRate(w, "sites") {
			site.ServeHTTP(w, r)
		}
	case !s.isOwnHost(r.Host):
		refuse(w, serve.Forbidden, "this server does not answer to that Host; its operator can name one with --public-url")
	case slices.ContainsFunc(r.Header.Values("Origin"), func(origin string) bool { return !s.isOwnOrigin(origin, r.Host) }):
		refuse(w, serve.Forbidden, "requests from another Origin are refused")
	case path.Clean(r.URL.EscapedPath()) != r.URL.EscapedPath(): // which the mux would redirect
		refuse(w, serve.NotFound, "there is no such path; see /openapi.json")
	case pattern == "":
		unrouted(w, r, handler)
	default:
		s.mux.ServeHTTP(w, r)
	}
}

// isOwnHost refuses a stranger's name, which a web page could point at this machine.
func (s *server) isOwnHost(header string) bool {
	host := (&url.URL{Host: header}).Hostname()
	bound, _, _ := net.SplitHostPort(s.options.Address)
	return origin.IsLoopback(host) || s.public != nil && strings.EqualFold(host, s.public.Hostname()) ||
		s.exposed && (net.ParseIP(host) != nil || host != "" && strings.EqualFold(host, bound))
}

func (s *server) isOwnOrigin(origin, host string) bool {
	return strings.EqualFold(origin, s.scheme()+host) || s.public != nil && strings.EqualFold(origin, s.public.String())
}

// baseURL returns the origin by which the request's sender reaches the server.
func (s *server) baseURL(r *http.Request) string {
	if s.public != nil {
		return s.public.String()
	}
	return s.scheme() + r.Host
}

func (s *server) needsTokens() bool { return s.exposed || s.options.Tokens.InUse() }

// admit passes a request to its route once its caller is known and within the limits.
func (s *server) admit(w http.ResponseWriter, r *http.Request, route endpoint) {
	if route.Open {
		if s.withinRate(w, "open") {
			r.Body = http.MaxBytesReader(w, r.Body, s.options.MaxBodyBytes)
			route.Handle(w, r, serve.Caller{})
		}
		return
	}
	caller, err := s.identify(r, cmp.Or(route.Surface, policy.HTTP))
	if err != nil {
		if !errors.Is(err, token.ErrUnknown) {
			s.service.Log.Error().Err(err).Msg("a token could not be read")
		}
		w.Header().Set("WWW-Authenticate", `Bearer realm="capstone"`)
		refuse(w, serve.Unauthenticated, "send a live token as Authorization: Bearer TOKEN")
		return
	}
	if !s.withinRate(w, strings.TrimPrefix(string(caller.ID), string(caller.ID.Kind()))) { // one rate for all surfaces
		return
	}
	body := body{of: s.bodies}
	defer body.release()
	if fault := body.load(w, r, route.Operation == nil || !route.Operation.TakesFile); fault != nil {
		reply(w, serve.Refused(fault))
		return
	}
	route.Handle(w, r, caller)
}

func (s *server) identify(r *http.Request, surface policy.Caller) (serve.Caller, error) {
	if !s.needsTokens() {
		return serve.Local(surface), nil
	}
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return serve.Caller{}, token.ErrUnknown
	}
	found, err := s.options.Tokens.Find(strings.TrimSpace(secret))
	return serve.Bearer(surface, found), err
}

func (s *server) withinRate(w http.ResponseWriter, name string) bool {
	limiter, ok := s.limiters.Load(name)
	if !ok {
		limiter, _ = s.limiters.LoadOrStore(name, rate.NewLimiter(rate.Limit(s.options.Rate), s.options.Rate))
	}
	if limiter.(*rate.Limiter).Allow() {
		return true
	}
	refuse(w, serve.Busy, "a caller may make %d requests in a second", s.options.Rate)
	return false
}
