package reference

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"capstone/validation/harness"
)

type comparison struct {
	Operation string         `json:"operation"`
	Network   string         `json:"network"`
	Options   map[string]any `json:"options"`
	Source    string         `json:"source"`
	Tolerance float64        `json:"tolerance"`
}

type results struct {
	Summary map[string]any              `json:"summary"`
	Tables  map[string]map[string][]any `json:"tables"`
}

func TestMatchesIndependentTools(t *testing.T) {
	cases, found := os.DirFS("cases"), 0
	err := fs.WalkDir(cases, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == "case.json" {
			found++
			folder, _ := fs.Sub(cases, path.Dir(name))
			t.Run(path.Dir(name), func(t *testing.T) {
				t.Parallel()
				check(t, folder)
			})
		}
		return err
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d cases: %v", found, err)
	}
}

func check(t *testing.T, folder fs.FS) {
	shell := harness.New(t)
	unpack(t, folder, shell)
	var c comparison
	var want, got results
	must(t, json.Unmarshal([]byte(shell.Read("case.json")), &c))
	must(t, json.Unmarshal([]byte(shell.Read("expected.json")), &want))
	if c.Source == "" || len(want.Summary)+len(want.Tables) == 0 {
		t.Fatal("a case needs a source and something to expect")
	}
	args := []string{"run", c.Operation, c.Network, "--format", "json"}
	for key, value := range c.Options {
		encoded, err := json.Marshal(value)
		must(t, err)
		args = append(args, "--option", key+"="+string(encoded))
	}
	shell.Run("gridctl", args...).Exits(0).JSON(&got)

	for key, value := range want.Summary {
		if !c.agree(got.Summary[key], value) {
			t.Errorf("%s is %v; %s gives %v", key, got.Summary[key], c.Source, value)
		}
	}
	for name, table := range want.Tables {
		for _, column := range slices.Sorted(maps.Keys(table)) {
			if difference := c.compare(got.Tables[name], table, column); difference != "" {
				t.Errorf("%s.%s %s", name, column, difference)
			}
		}
	}
}

// compare describes the first difference in a column. Rows pair up by index,
// so a case may expect only some of them.
func (c comparison) compare(got, want map[string][]any, column string) string {
	rows := map[any]int{}
	for row, index := range got["index"] {
		rows[index] = row
	}
	for at, index := range want["index"] {
		row, ok := rows[index]
		if !ok || row >= len(got[column]) {
			return fmt.Sprintf("has no value at index %v", index)
		}
		if !c.agree(got[column][row], want[column][at]) {
			return fmt.Sprintf("is %v at index %v; %s gives %v", got[column][row], index, c.Source, want[column][at])
		}
	}
	return ""
}

// agree applies the tolerance absolutely below 1 and relatively above.
func (c comparison) agree(got, want any) bool {
	x, isNumber := got.(float64)
	if y, ok := want.(float64); ok && isNumber {
		return math.Abs(x-y) <= c.Tolerance*max(1, math.Abs(y))
	}
	return reflect.DeepEqual(got, want)
}

func unpack(t *testing.T, folder fs.FS, shell *harness.Shell) {
	files, err := fs.ReadDir(folder, ".")
	must(t, err)
	for _, file := range files {
		data, err := fs.ReadFile(folder, file.Name())
		must(t, err)
		name, packed := strings.CutSuffix(file.Name(), ".gz")
		if packed {
			reader, err := gzip.NewReader(bytes.NewReader(data))
			must(t, err)
			data, err = io.ReadAll(reader)
			must(t, err)
		}
		shell.Write(name, string(data))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
