package web

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"capstone/authorities/remote/internal/source"
)

// Parameter is an argument that travels outside the body, in a style of OpenAPI.
type Parameter struct {
	Argument string `json:"argument"`
	Name     string `json:"name"`
	// In is path, query, header or cookie.
	In string `json:"in"`
	// Style is simple, label, matrix, form, spaceDelimited, pipeDelimited, deepObject or json.
	Style   string `json:"style"`
	Explode bool   `json:"explode,omitzero"`
}

// escape leaves only the characters that mean nothing in any part of a URL.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// serialize writes a value as the table "Style Examples" of OpenAPI 3.1.1 prescribes.
func (p Parameter) serialize(value any) string {
	encode := escape
	if p.In == "header" {
		encode = func(text string) string { return text }
	}
	if p.Style == "json" {
		value = string(source.Encode(value))
	}
	name := escape(p.Name)
	prefix, named, between, within := "", p.In == "query" || p.In == "cookie", ",", ","
	switch p.Style {
	case "label":
		prefix, between = ".", "."
	case "matrix":
		prefix, named, between = ";", true, ";"
	case "spaceDelimited":
		within = "%20"
	case "pipeDelimited":
		within = "%7C"
	}
	switch p.In {
	case "query":
		between = "&"
	case "cookie":
		between = "; "
	}
	label := ""
	if named {
		label = name + "="
	}
	var flat, exploded []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			text := encode(source.Text(item))
			flat, exploded = append(flat, text), append(exploded, label+text)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			field, text := encode(key), encode(source.Text(value[key]))
			flat = append(flat, field, text)
			if p.Style == "deepObject" {
				field = name + "%5B" + field + "%5D"
			}
			exploded = append(exploded, field+"="+text)
		}
	default:
		return prefix + label + encode(source.Text(value))
	}
	if p.Explode || p.Style == "deepObject" {
		return prefix + strings.Join(exploded, between)
	}
	return prefix + label + strings.Join(flat, within)
}
