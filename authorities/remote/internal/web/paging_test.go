package web

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
)

// Merging any two pages keeps the items in their place.
func FuzzPages(f *testing.F) {
	f.Add(`{"items":[1],"meta":{"total":2,"next_cursor":"a"},"links":{"next":{"href":"?p=2"}}}`, `{"items":[2],"has_more":false}`, `</b?p=2>; rel="next"`)
	f.Add(`[1]`, `[]`, "")
	f.Fuzz(func(t *testing.T, first, last, link string) {
		if !jsontext.Value(first).IsValid() || !jsontext.Value(last).IsValid() {
			return // the client refuses such a reply
		}
		p, ok := readPage(jsontext.Value(first), "")
		if !ok {
			return
		}
		header := http.Header{"Link": {link}}
		for _, style := range []string{"link", "cursor", "page", "offset"} {
			_, _, _ = (&pager{Paging: &source.Paging{Style: style, Parameter: "p"}, address: &url.URL{Path: "/a"}}).next(p, header)
		}
		p.fallsShort(header, 0)
		merged := merge(p.body, jsontext.Value(last), p.place, jsontext.Value(`["all"]`))
		if !merged.IsValid() || string(at(merged, p.place)) != `["all"]` {
			t.Errorf("the pages became %s", merged)
		}
	})
}
