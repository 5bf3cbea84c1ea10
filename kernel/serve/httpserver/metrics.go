package httpserver

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"capstone/kernel/policy"
	"capstone/kernel/serve"
)

// Metrics counts a server's work. No label names a caller or holds its words.
type Metrics struct {
	// Registry takes further collectors.
	Registry        *prometheus.Registry
	calls, requests *prometheus.CounterVec
	seconds         *prometheus.HistogramVec
}

// NewMetrics returns counters at zero.
func NewMetrics() *Metrics {
	m := &Metrics{Registry: prometheus.NewRegistry(),
		calls: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "capstone_calls_total", Help: "Calls of tools, by how they ended."},
			[]string{"surface", "tool", "outcome"}),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "capstone_http_requests_total", Help: "HTTP requests, by status."},
			[]string{"status"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: "capstone_call_seconds", Help: "The time from a call to its evidence being on disk.",
			Buckets: prometheus.ExponentialBuckets(0.001, 3, 11)}, []string{"surface"}),
	}
	m.Registry.MustRegister(m.calls, m.requests, m.seconds, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// ObserveCall is a service's Observe.
func (m *Metrics) ObserveCall(surface policy.Caller, tool, code string, took time.Duration) {
	m.calls.WithLabelValues(string(surface), tool, cmp.Or(code, "ok")).Inc()
	m.seconds.WithLabelValues(string(surface)).Observe(took.Seconds())
}

func (m *Metrics) observeRequest(status int) { m.requests.WithLabelValues(strconv.Itoa(status)).Inc() }

func (m *Metrics) watch(service *serve.Service) {
	m.Registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "capstone_open_runs", Help: "Runs that still take calls."},
		func() float64 { return float64(service.OpenRuns()) }))
}

func (m *Metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.Registry, promhttp.HandlerOpts{})
}
