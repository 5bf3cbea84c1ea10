// Package share gives out signed, expiring, revocable links to pages, and
// serves those pages in a sandbox on an origin of their own.
package share

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/evidence"
	"capstone/kernel/origin"
	"capstone/kernel/signing"
)

// Schema versions a stored Link, and what its signature covers.
const Schema = "capstone-share/1"

// OriginVariable names the environment variable that holds the origin of links.
const OriginVariable = "CAPSTONE_SHARE_ORIGIN"

// Link is a shared page. Only its URL, which is not stored, opens it.
type Link struct {
	Schema  string          `json:"schema"`
	ID      string          `json:"id"`
	RunID   string          `json:"run_id"`
	Origin  string          `json:"origin"`
	Expires time.Time       `json:"expires"`
	Page    evidence.Digest `json:"page"`
	// Script is the SHA-256, in base64, of the only script that the page may run.
	Script string `json:"script"`
}

func (l Link) signed() []byte {
	data, _ := evidence.Canonical(l) // strings only
	return data
}

func linkFile(id string) string { return path.Join(id, "link.json") }
func pageFile(id string) string { return path.Join(id, "page.html") }

// Links is the links of a state folder.
type Links struct{ State string }

func (s Links) store() evidence.Store {
	return evidence.Store{Dir: evidence.Store{Dir: s.State}.Path("shares")}
}

// Create keeps a copy of a page, completes its link and returns the URL.
func (s Links) Create(link *Link, page []byte) (string, error) {
	signer, err := signing.Own(s.State)
	if err != nil {
		return "", err
	}
	link.Schema, link.ID, link.Page = Schema, strings.ToLower(rand.Text()[:12]), evidence.Sum(page)
	link.Expires = link.Expires.UTC().Round(time.Second)
	err = errors.Join(s.store().Write(pageFile(link.ID), page), s.store().Write(linkFile(link.ID), link.signed()),
		s.store().Sync(pageFile(link.ID), linkFile(link.ID)))
	return link.Origin + link.path(signer.Sign(Schema, link.signed())), err
}

func (l Link) path(signature []byte) string {
	return fmt.Sprintf("/%s.%d.%s", l.ID, l.Expires.Unix(), base64.RawURLEncoding.EncodeToString(signature))
}

func (s Links) read(id string) (link Link, err error) {
	data, err := s.store().ReadPath(linkFile(id))
	if err == nil {
		err = json.Unmarshal(data, &link)
	}
	if err == nil && (link.Schema != Schema || link.ID != id) {
		err = fs.ErrNotExist
	}
	return link, err
}

// List returns the links that have not been revoked, the first to expire first.
func (s Links) List() (links []Link) {
	entries, _ := os.ReadDir(s.store().Dir) // there may be none yet
	for _, entry := range entries {
		if link, err := s.read(entry.Name()); err == nil {
			links = append(links, link)
		}
	}
	slices.SortFunc(links, func(a, b Link) int { return a.Expires.Compare(b.Expires) })
	return links
}

// Revoke deletes a link, by its id or URL, or all those of a run.
func (s Links) Revoke(name string) (revoked []Link, _ error) {
	name = path.Base(strings.TrimSpace(name))
	id, _, _ := strings.Cut(name, ".")
	for _, link := range s.List() {
		if link.ID != id && link.RunID != name {
			continue
		}
		// Emptied and synced first, so that no crash brings it back.
		err := errors.Join(s.store().Write(linkFile(link.ID), nil), s.store().Sync(linkFile(link.ID)), os.RemoveAll(s.store().Path(link.ID)))
		if err != nil {
			return revoked, err
		}
		revoked = append(revoked, link)
	}
	return revoked, nil
}

// ParseOrigin reads the origin of links.
func ParseOrigin(text string) (*url.URL, error) {
	u, err := origin.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the share origin: %w", err)
	}
	return u, nil
}
