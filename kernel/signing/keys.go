// Package signing keeps a machine's Ed25519 key and the keys that it trusts,
// and signs documents with them.
package signing

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"capstone/kernel/secret"
)

// The files under a state folder.
const (
	ownFile     = "keys/signing.pem"
	trustedFile = "keys/trusted"
)

const algorithm = "ed25519:"

// Key is a public key.
type Key [ed25519.PublicKeySize]byte

func (k Key) String() string { return algorithm + base64.RawURLEncoding.EncodeToString(k[:]) }

// MarshalText implements encoding.TextMarshaler.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Key) UnmarshalText(text []byte) error {
	raw, _ := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(string(text), algorithm))
	if copy(k[:], raw); k.String() != string(text) {
		return errors.New("it is not a public key as `capstone key` prints one") // and is not quoted, in case it is a private one
	}
	return nil
}

// Signer holds a private key.
type Signer struct{ private ed25519.PrivateKey }

// Key returns the public key.
func (s *Signer) Key() Key { return Key(s.private.Public().(ed25519.PublicKey)) }

// Own returns the key in a state folder, and makes it on first use.
func Own(state string) (*Signer, error) {
	if signer, err := load(state); !errors.Is(err, fs.ErrNotExist) {
		return signer, err
	}
	_, private, _ := ed25519.GenerateKey(nil)      // the system's source cannot fail
	der, _ := x509.MarshalPKCS8PrivateKey(private) // nor can this, for an Ed25519 key
	if err := secret.Create(filepath.Join(state, ownFile), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})); err != nil {
		return nil, fmt.Errorf("cannot store a signing key: %w", err)
	}
	return load(state)
}

func load(state string) (*Signer, error) {
	path := filepath.Join(state, ownFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(data); block != nil {
		key, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if private, ok := key.(ed25519.PrivateKey); ok {
			return &Signer{private}, nil
		}
	}
	return nil, fmt.Errorf("%s is not an Ed25519 private key in PEM form", path)
}

// Parse reads a key, or else the file of that name, which has one at the start of each line.
func Parse(keyOrFile string) (keys []Key, _ error) {
	text, place := keyOrFile, func(int) string { return "the key" }
	if !strings.HasPrefix(strings.TrimSpace(keyOrFile), algorithm) {
		data, err := os.ReadFile(keyOrFile)
		if err != nil {
			return nil, fmt.Errorf("cannot read the key: %w", err)
		}
		// Dropping NUL and byte order marks reads ASCII that was saved as UTF-16 too.
		text = strings.NewReplacer("\x00", "", "\xff\xfe", "", "\xfe\xff", "", "\ufeff", "").Replace(string(data))
		place = func(line int) string { return fmt.Sprintf("%s, line %d", keyOrFile, line) }
	}
	for i, line := range strings.Split(text, "\n") {
		if words := strings.Fields(line); len(words) > 0 && !strings.HasPrefix(words[0], "#") {
			var key Key
			if err := key.UnmarshalText([]byte(words[0])); err != nil {
				return nil, fmt.Errorf("%s: %w", place(i+1), err)
			}
			keys = append(keys, key)
		}
	}
	return keys, nil
}

// Trusted returns a state folder's own key, if it has one, and those that Trust has added.
func Trusted(state string) ([]Key, error) {
	keys, err := Parse(filepath.Join(state, trustedFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	own, err := load(state)
	if errors.Is(err, fs.ErrNotExist) {
		return keys, nil
	} else if err != nil {
		return nil, err
	}
	return append(keys, own.Key()), nil
}

// Trust adds a key to a state folder's list, and returns the list's path.
func Trust(state string, key Key) (string, error) {
	path := filepath.Join(state, trustedFile)
	known, err := Trusted(state)
	if err != nil || slices.Contains(known, key) {
		return path, err
	}
	if err := secret.Create(path, []byte("# One trusted public key a line. Text after a key is a comment.")); err != nil {
		return path, err
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return path, err
	}
	_, err = fmt.Fprintf(file, "\n%s", key)
	return path, errors.Join(err, file.Close())
}
