package schema

import "fmt"

// MaxValues bounds the values in a request. Decoded, each takes many times the two bytes that it may be sent in.
const MaxValues = 2_000_000

// CountValues counts the items and fields of JSON at any depth, and one for
// each empty list or object. It decodes nothing, so the JSON need not be valid.
func CountValues(data []byte) (count int) {
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count
}

// CheckSize returns a *Breach if JSON holds more than MaxValues.
func CheckSize(data []byte) error {
	if len(data) > MaxValues && CountValues(data) > MaxValues {
		return &Breach{[]string{fmt.Sprintf("the JSON holds more than %d million values; put large data in a file", MaxValues/1_000_000)}}
	}
	return nil
}
