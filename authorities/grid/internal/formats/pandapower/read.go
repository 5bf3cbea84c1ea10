// Package pandapower reads and writes the JSON and Excel files of pandapower 2 and 3.
package pandapower

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
)

// object is pandapower's wrapper around a Python value.
type object[T any] struct {
	Module string            `json:"_module"`
	Class  string            `json:"_class"`
	Object T                 `json:"_object"`
	Orient string            `json:"orient,omitzero"`
	Dtype  map[string]string `json:"dtype,omitzero"`
}

// Read returns the network in a JSON file.
func Read(data []byte) (*network.Network, error) {
	data, err := assemble.Text(data)
	if err != nil {
		return nil, err
	}
	fields, err := netFields(data)
	if err != nil {
		return nil, err
	}
	r := newReading()
	var version, format jsontext.Value
	err = errors.Join(scalar(fields, "name", &r.net.Name), scalar(fields, "sn_mva", &r.net.SnMVA), scalar(fields, "f_hz", &r.net.FHz),
		scalar(fields, "version", &version), scalar(fields, "format_version", &format))
	if err == nil {
		err = r.setVersion(strings.Trim(cmp.Or(string(format), string(version)), `"`))
	}
	if err != nil {
		return nil, err
	}
	var options record
	var types map[string]map[string]record
	if err := errors.Join(scalar(fields, network.OptionsTable, &options), scalar(fields, "std_types", &types)); err != nil {
		return nil, err
	}
	r.addOptions(options)
	r.addTypes(types)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var wrapped object[string]
		if !wanted(name) {
			continue
		} else if err := json.Unmarshal(fields[name], &wrapped); err != nil || !strings.HasSuffix(wrapped.Class, "DataFrame") {
			if isEquipment(name) {
				return nil, fmt.Errorf("table %s: it is not a DataFrame", name)
			}
			continue
		}
		f, err := decodeFrame(wrapped)
		if err := r.add(name, f, err); err != nil {
			return nil, fmt.Errorf("table %s: %w", name, err)
		}
	}
	return r.finish()
}

// netFields returns the members of the network, which early versions wrapped otherwise or not at all.
func netFields(data []byte) (map[string]jsontext.Value, error) {
	var file struct {
		Object jsontext.Value            `json:"_object"`
		Bare   map[string]jsontext.Value `json:",embed"`
	}
	err := json.Unmarshal(data, &file)
	if err != nil && (bytes.Contains(data, []byte("NaN")) || bytes.Contains(data, []byte("Infinity"))) {
		err = json.Unmarshal(withoutNaN(data), &file)
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, fmt.Errorf("line %d: it is not valid JSON: %w", 1+bytes.Count(data[:min(int(syntax.ByteOffset), len(data))], []byte{'\n'}), syntax.Err)
	}
	fields := file.Bare
	if inner, quoted := jsontext.AppendUnquote(nil, file.Object); err == nil && quoted == nil {
		err = json.Unmarshal(withoutNaN(inner), &fields)
	} else if err == nil && file.Object != nil {
		err = json.Unmarshal(file.Object, &fields)
	}
	if err != nil || fields["bus"] == nil {
		return nil, errors.New("not pandapower JSON: it holds no pandapowerNet with a table of buses")
	}
	return fields, nil
}

// withoutNaN puts null for the numbers that Python writes and JSON does not have.
func withoutNaN(data []byte) []byte {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`).ReplaceAllFunc(data, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return []byte("null")
	})
}

// scalar reads a plain value, or one that pandapower wrapped as a NumPy type.
func scalar[T any](fields map[string]jsontext.Value, name string, target *T) error {
	value, ok := fields[name]
	if !ok {
		return nil
	}
	var wrapped object[jsontext.Value]
	if value.Kind() == '{' && json.Unmarshal(value, &wrapped) == nil && wrapped.Object != nil {
		value = wrapped.Object
	}
	if err := json.Unmarshal(value, target); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
