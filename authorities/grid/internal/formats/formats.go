// Package formats opens users' network files.
package formats

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"capstone/authorities/grid/internal/formats/matpower"
	"capstone/authorities/grid/internal/formats/pandapower"
	"capstone/authorities/grid/internal/network"
)

// MaxFileBytes limits a network file.
const MaxFileBytes = 512 << 20

// Open reads the network at name. Its data has not been validated.
func Open(files fs.FS, name string) (*network.Network, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, MaxFileBytes>>20)
	}
	var read func([]byte) (*network.Network, error)
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		read = pandapower.Read
	case ".m":
		read = matpower.Read
	default:
		return nil, fmt.Errorf("%s is not in a supported format: pandapower JSON (.json), MATPOWER (.m)", name)
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	net, err := read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return net, nil
}
