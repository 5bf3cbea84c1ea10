package signing

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

// envelope is a signed document. The signature covers the schema, a NUL and the
// document's canonical JSON, so one made for one purpose serves no other.
type envelope struct {
	Schema    string         `json:"schema"`
	Document  jsontext.Value `json:"document"`
	Key       Key            `json:"key"`
	Signature []byte         `json:"signature"`
}

func message(schema string, data []byte) []byte {
	return slices.Concat([]byte(schema), []byte{0}, data)
}

// Sign returns the bare signature of data, for the purpose that schema names.
func (s *Signer) Sign(schema string, data []byte) []byte {
	return ed25519.Sign(s.private, message(schema, data))
}

// Verify reports whether Sign made this signature.
func (k Key) Verify(schema string, data, signature []byte) bool {
	return ed25519.Verify(k[:], message(schema, data), signature)
}

// Seal returns a document in a signed envelope.
func (s *Signer) Seal(schema string, document any) (jsontext.Value, error) {
	data, err := evidence.Canonical(document)
	if err != nil {
		return nil, err
	}
	return evidence.Marshal(envelope{schema, data, s.Key(), s.Sign(schema, data)})
}

// Open decodes the document in an envelope that a trusted key has signed, and returns that key.
func Open(schema string, data []byte, trusted []Key, document any) (Key, error) {
	var e envelope
	switch {
	case json.Unmarshal(data, &e) != nil || e.Document.Canonicalize() != nil:
		return Key{}, errors.New("it is not a signed document")
	case e.Schema != schema:
		return Key{}, fmt.Errorf("it has format %.60q; this release reads %s", e.Schema, schema)
	case !e.Key.Verify(schema, e.Document, e.Signature):
		return Key{}, errors.New("its signature is false")
	case !slices.Contains(trusted, e.Key):
		return Key{}, fmt.Errorf("it is signed by %s, which is not a trusted key", e.Key)
	}
	return e.Key, json.Unmarshal(e.Document, document)
}
