package main

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"capstone/apps/internal/provider/wire"
	"capstone/kernel/model"
)

var (
	tooLong = regexp.MustCompile(`(?i)context[_ ](length|window|size|limit)|prompt is too long|input is too long|request_too_large|exceed_context|maximum context|too many (input )?tokens`)
	// Waiting does not pay a bill. MiniMax sends its code 1008 with status 429 or 500.
	unpaid  = regexp.MustCompile(`(?i)insufficient[_ ](quota|balance|credit)|\(1008\)|"(status_)?code":\s*"?1008\b|usage_limit_reached|billing_error`)
	passing = regexp.MustCompile(`(?i)rate.?limit|overloaded|server_error|api_error|timeout|unavailable`)
	refused = regexp.MustCompile(`(?i)invalid|authentication|permission|not_found|policy|content_filter`)
)

// classify reads a failure from a response's body or an event in a stream. A
// success status is no guide there, so the code inside decides.
func (x *exchange) classify(status int, body []byte) *model.Error {
	first := func(from gjson.Result, paths ...string) gjson.Result {
		for _, path := range paths {
			if found := from.Get(path); found.String() != "" {
				return found
			}
		}
		return gjson.Result{}
	}
	whole := gjson.ParseBytes(body)
	inner := first(whole, "error", "choices.0.error", "response.error", "base_resp", "@this")
	message := cmp.Or(first(inner, "message", "status_msg", "detail").String(), inner.Str, string(body))
	if raw := inner.Get("metadata.raw").String(); raw != "" {
		message += ": " + raw
	}
	if code := int(inner.Get("code").Int()); status < 300 && code >= 400 && code < 600 {
		status = code
	}
	kind, labels := model.Permanent, inner.Get("type").String()+" "+inner.Get("code").String()
	switch {
	case unpaid.Match(body):
	case status == http.StatusRequestEntityTooLarge || status != http.StatusTooManyRequests && tooLong.Match(body):
		kind = model.Overflow
	case status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests || status >= 500:
		kind = model.Transient
	case status >= 300:
	case !first(inner, "message", "status_msg").Exists() && inner.Str == "":
		return model.Errorf(model.Permanent, "%s did not answer with a stream of events; check the base URL and the provider", x.BaseURL)
	case passing.MatchString(labels) || !refused.MatchString(labels):
		kind = model.Transient
	}
	if status >= 300 {
		message = fmt.Sprintf("HTTP %d: %s", status, cmp.Or(message, http.StatusText(status)))
	}
	return &model.Error{Kind: kind, Message: x.excerpt(message)}
}

// excerpt shortens a server's words to one line. The key goes first, so that
// the cut cannot leave a part of it.
func (x *exchange) excerpt(text string) string {
	return fmt.Sprintf("%.500s", strings.Join(strings.Fields(string(wire.WithoutKey([]byte(text), x.Key))), " "))
}

func retryAfter(header http.Header) time.Duration {
	for _, form := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if count, err := strconv.ParseFloat(header.Get(form.name), 64); err == nil && count >= 0 {
			return time.Duration(min(count, 1e9) * float64(form.unit))
		}
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}
