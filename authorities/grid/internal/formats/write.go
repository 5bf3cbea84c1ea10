package formats

import (
	"fmt"
	"io"
	"path"
	"strings"

	"capstone/authorities/grid/internal/formats/matpower"
	"capstone/authorities/grid/internal/formats/pandapower"
	"capstone/authorities/grid/internal/formats/psse"
	"capstone/authorities/grid/internal/network"
)

// Writer writes a validated network, and returns what the format could not keep.
type Writer func(io.Writer, *network.Network) (notes []string, err error)

// WriterFor returns the writer for the extension of a file's name.
func WriterFor(name string) (Writer, error) {
	switch extension(name) {
	case ".json":
		return pandapower.Write, nil
	case ".xlsx":
		return pandapower.WriteExcel, nil
	case ".raw":
		return psse.Write, nil
	case ".m":
		return func(w io.Writer, net *network.Network) ([]string, error) {
			return matpower.Write(w, net, strings.TrimSuffix(name, path.Ext(name)))
		}, nil
	}
	return nil, fmt.Errorf("%s must end in .json (pandapower), .xlsx (pandapower's Excel), .m (MATPOWER) or .raw (PSS/E 33)", name)
}
