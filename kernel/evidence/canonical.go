package evidence

import (
	"io"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var encoding = json.JoinOptions(
	jsontext.AllowInvalidUTF8(true),
	json.Deterministic(true),
	json.WithMarshalers(json.MarshalToFunc(func(enc *jsontext.Encoder, f float64) error {
		if math.IsNaN(f) || math.IsInf(f, 0) {
			return enc.WriteToken(jsontext.Null)
		}
		return enc.WriteToken(jsontext.Float(f))
	})),
)

// Marshal encodes v as JSON with struct fields in their declared order.
// Numbers that are not finite become null, and nil slices empty arrays.
func Marshal(v any) (jsontext.Value, error) { return json.Marshal(v, encoding) }

// Canonical encodes v like Marshal, in the form of RFC 8785, so that equal
// values have equal digests.
func Canonical(v any) (jsontext.Value, error) {
	data, err := Marshal(v)
	if err != nil {
		return nil, err
	}
	err = data.Canonicalize()
	return data, err
}

// WriteLine writes v like Marshal, as one line and in one Write.
func WriteLine(w io.Writer, v any) error {
	line, err := Marshal(v)
	if err != nil {
		return err
	}
	_, err = w.Write(append(line, '\n'))
	return err
}

// MapStrings returns a copy of a decoded JSON value with each string passed through fn.
func MapStrings(value any, fn func(string) any) any {
	switch value := value.(type) {
	case string:
		return fn(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = MapStrings(item, fn)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[name] = MapStrings(field, fn)
		}
		return fields
	}
	return value
}
