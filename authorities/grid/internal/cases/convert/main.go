// Command convert stores each pandapower JSON file of one folder as a
// registered case in another.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/formats"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: convert JSON_DIR DATA_DIR")
		os.Exit(2)
	}
	if err := convert(os.DirFS(os.Args[1]), os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "convert:", err)
		os.Exit(1)
	}
}

func convert(from fs.FS, to string) error {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return err
	}
	names, err := fs.Glob(from, "*.json")
	if err != nil {
		return err
	}
	for _, name := range names {
		net, err := formats.Open(from, name)
		if err != nil {
			return err
		}
		target := filepath.Join(to, strings.TrimSuffix(name, ".json")+cases.Ext)
		if err := os.WriteFile(target, encoder.EncodeAll(net.Encode(), nil), 0o644); err != nil {
			return err
		}
	}
	return nil
}
