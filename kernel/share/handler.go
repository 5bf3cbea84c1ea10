package share

import (
	"bytes"
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"
	"time"

	"capstone/kernel/evidence"
	"capstone/kernel/signing"
)

// closedPolicy lets a page load and send nothing, and gives it no origin.
const closedPolicy = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; sandbox"

// Handler serves the pages of the links that were made for an origin, and nothing else.
func (s Links) Handler(origin *url.URL) (http.Handler, error) {
	signer, err := signing.Own(s.State)
	if err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": closedPolicy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
			"Cache-Control": "no-store", "Cross-Origin-Resource-Policy": "same-origin", "X-Robots-Tag": "noindex",
		} {
			w.Header().Set(name, value)
		}
		link, sound := s.open(r.URL.Path, signer.Key())
		switch {
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			http.Error(w, "A link can only be read.", http.StatusMethodNotAllowed)
		case !sound || link.Origin != origin.String() || !strings.EqualFold(r.Host, origin.Host):
			http.Error(w, "This link is not valid. It has been revoked or altered.", http.StatusNotFound)
		case !time.Now().Before(link.Expires):
			http.Error(w, "This link has expired.", http.StatusGone)
		default:
			s.send(w, r, link)
		}
	}), nil
}

// open returns the link whose URL has exactly this path.
func (s Links) open(path string, key signing.Key) (Link, bool) {
	parts := strings.Split(strings.TrimPrefix(path, "/"), ".")
	link, err := s.read(parts[0])
	signature, _ := base64.RawURLEncoding.DecodeString(parts[len(parts)-1])
	return link, err == nil && link.path(signature) == path && key.Verify(Schema, link.signed(), signature)
}

func (s Links) send(w http.ResponseWriter, r *http.Request, link Link) {
	page, err := s.store().Read(evidence.File{Ref: evidence.NewRef("file", link.Page), Path: pageFile(link.ID)})
	if err != nil {
		http.Error(w, "The page of this link is damaged.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Security-Policy", closedPolicy+" allow-scripts allow-downloads; style-src 'unsafe-inline'; script-src 'sha256-"+link.Script+"'")
	http.ServeContent(w, r, pageFile(link.ID), time.Time{}, bytes.NewReader(page))
}
