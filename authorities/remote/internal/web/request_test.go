package web

import (
	"net/url"
	"path"
	"testing"

	"capstone/authorities/remote/internal/source"
)

// Whatever a value holds, it is refused or arrives whole, in its own place. Nothing is sent.
func FuzzAValueStaysInItsPlace(f *testing.F) {
	for _, seed := range []string{"plain", "..", "a/../b", "%2F", "?x=1#y", "@other", "a&b=c", "{id}", "é \x00"} {
		f.Add(seed)
	}
	client, err := NewClient(&source.Settings{URL: "http://127.0.0.1:1/v1"})
	if err != nil {
		f.Fatal(err)
	}
	plan := Plan{Path: "/items/{id}", Parameters: []Parameter{{Argument: "id", Name: "id", In: "path"}, {Argument: "id", Name: "q", In: "query"}}}
	f.Fuzz(func(t *testing.T, value string) {
		request, err := client.build(plan, map[string]any{"id": value})
		if err != nil {
			return
		}
		address, err := url.Parse(request.URL)
		if err != nil || address.Host != "127.0.0.1:1" || path.Dir(path.Clean(address.Path)) != "/v1/items" || path.Base(address.Path) != value ||
			len(address.Query()) != 1 || address.Query().Get("q") != value {
			t.Errorf("%q gave %s", value, request.URL)
		}
	})
}
