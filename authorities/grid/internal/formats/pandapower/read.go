// Package pandapower reads the JSON that pandapower's to_json writes.
package pandapower

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"capstone/authorities/grid/internal/network"
)

// object is pandapower's wrapper around a Python value.
type object[T any] struct {
	Class  string            `json:"_class"`
	Object T                 `json:"_object"`
	Dtype  map[string]string `json:"dtype"`
}

// Read returns the network in a file of pandapower 3. Stored results are left out.
func Read(data []byte) (*network.Network, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var file object[map[string]jsontext.Value]
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("not pandapower JSON: %w", err)
	}
	if file.Class != "pandapowerNet" {
		return nil, errors.New("not pandapower JSON: it holds no pandapowerNet")
	}
	net, version := &network.Network{SnMVA: 1, FHz: 50}, ""
	err = errors.Join(scalar(file.Object, "name", &net.Name), scalar(file.Object, "sn_mva", &net.SnMVA),
		scalar(file.Object, "f_hz", &net.FHz), scalar(file.Object, "format_version", &version))
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(version, "3.") {
		return nil, fmt.Errorf("its format version is %q; load and save it with pandapower 3", version)
	}
	for _, name := range slices.Sorted(maps.Keys(file.Object)) {
		var frame object[string]
		if strings.HasPrefix(name, "res_") || json.Unmarshal(file.Object[name], &frame) != nil || frame.Class != "DataFrame" {
			continue
		}
		t, err := readFrame(name, frame)
		if err != nil {
			return nil, fmt.Errorf("table %s: %w", name, err)
		}
		net.Tables = append(net.Tables, t)
	}
	return net, nil
}

// scalar reads a plain value, or one that pandapower wrapped as a NumPy type.
func scalar[T any](fields map[string]jsontext.Value, name string, target *T) error {
	value, ok := fields[name]
	if !ok {
		return nil
	}
	var wrapped object[jsontext.Value]
	if value.Kind() == '{' && json.Unmarshal(value, &wrapped) == nil {
		value = wrapped.Object
	}
	if err := json.Unmarshal(value, target); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
