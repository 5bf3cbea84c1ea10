// Package cases holds the registered networks. They come from the pandapower
// package (see THIRD_PARTY_NOTICES.md), and `make cases` converts them again.
package cases

import (
	"embed"
	"io/fs"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"capstone/authorities/grid/internal/heap"
	"capstone/authorities/grid/internal/network"
)

//go:embed data
var files embed.FS

// Ext ends the name of each case's file: a stored network, compressed.
const Ext = ".zst"

// Case is a registered network that has not been decoded.
type Case struct {
	ID   string
	Data []byte
}

// IDs lists the registered networks.
func IDs() (ids []string) {
	entries, _ := fs.ReadDir(files, "data") // embedded
	for _, entry := range entries {
		ids = append(ids, strings.TrimSuffix(entry.Name(), Ext))
	}
	return ids
}

// Find returns the case with this id or alias, however it is capitalised and spaced.
func Find(name string) (Case, bool) {
	ids, wanted := IDs(), key(name)
	at := slices.Index(ids, name)
	if at < 0 {
		at = slices.IndexFunc(ids, func(id string) bool { return key(id) == wanted || slices.Contains(aliases(id), wanted) })
	}
	if at < 0 {
		return Case{}, false
	}
	data, err := files.ReadFile("data/" + ids[at] + Ext)
	return Case{ids[at], data}, err == nil
}

// Source names the pandapower function that a registered id comes from.
func Source(id string) string {
	return "pandapower.networks." + strings.Replace(id, "ieee39", "case39", 1)
}

// Network decodes the case.
func (c Case) Network() (*network.Network, error) {
	if len(c.Data) > 64<<10 {
		heap.PreferHugePages()
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	data, err := decoder.DecodeAll(c.Data, nil)
	if err != nil {
		return nil, err
	}
	return network.Decode(data)
}
