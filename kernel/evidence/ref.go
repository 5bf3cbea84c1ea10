// Package evidence names, encodes and stores the facts that answers rest on.
// Every stored object is named by the SHA-256 of its bytes.
package evidence

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
)

const algorithm = "sha256:"

// Digest is the SHA-256 of an object's stored bytes.
type Digest [sha256.Size]byte

// Sum returns the digest of data.
func Sum(data []byte) Digest { return sha256.Sum256(data) }

// ParseDigest reads the form that String writes.
func ParseDigest(text string) (Digest, error) {
	var d Digest
	raw, err := hex.DecodeString(strings.TrimPrefix(text, algorithm))
	if copy(d[:], raw); err != nil || d.String() != text {
		return Digest{}, fmt.Errorf("%q is not sha256: followed by 64 lowercase hex digits", text)
	}
	return d, nil
}

// Hex returns the digest without the algorithm's name, as used in file names.
func (d Digest) Hex() string { return hex.EncodeToString(d[:]) }

func (d Digest) String() string { return algorithm + d.Hex() }

// MarshalText implements encoding.TextMarshaler.
func (d Digest) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Digest) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDigest(string(text))
	return err
}

// Ref names an object as KIND:sha256:HEX. A kind may itself contain colons.
type Ref string

// NewRef joins a kind and a digest.
func NewRef(kind string, d Digest) Ref { return Ref(kind + ":" + d.String()) }

// Parse splits the reference into its kind and digest.
func (r Ref) Parse() (kind string, d Digest, err error) {
	at := strings.LastIndex(string(r), ":"+algorithm)
	if at < 1 {
		return "", d, fmt.Errorf("%q is not a reference of the form KIND:sha256:HEX", r)
	}
	d, err = ParseDigest(string(r[at+1:]))
	return string(r[:at]), d, err
}

// Short returns the first hex digits of the reference, for labels.
func (r Ref) Short() string {
	_, d, _ := r.Parse()
	return d.Hex()[:8]
}

// IsRef reports whether a value is a reference and nothing else, unlike a sentence that ends in one.
func IsRef(value any) bool {
	text, _ := value.(string)
	kind, _, err := Ref(text).Parse()
	return err == nil && !strings.ContainsFunc(kind, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_:.-", r)
	})
}
