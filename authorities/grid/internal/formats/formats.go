// Package formats opens users' network files.
package formats

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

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
	if !strings.EqualFold(path.Ext(name), ".json") {
		return nil, fmt.Errorf("%s is not in a supported format: pandapower JSON (.json)", name)
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	net, err := pandapower.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return net, nil
}
