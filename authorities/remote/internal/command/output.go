package command

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
)

func checkOutput(format string, columns []string) error {
	if !slices.Contains([]string{"lines", "text", "json", "jsonl", "tsv", "csv"}, format) {
		return fmt.Errorf("the output %q is not lines, text, json, jsonl, tsv or csv", format)
	} else if (format == "tsv" || format == "csv") != (len(columns) > 0) {
		return errors.New("tsv and csv need columns, and no other output takes them")
	}
	for _, column := range columns {
		if name, kind, _ := strings.Cut(column, ":"); name == "" || !slices.Contains([]string{"", "string", "integer", "number"}, kind) {
			return fmt.Errorf("the column %q is not NAME, NAME:integer or NAME:number", column)
		}
	}
	return nil
}

// readOutput returns what a program wrote as JSON.
func readOutput(text, format string, columns []string) (jsontext.Value, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	switch format {
	case "text":
		return source.Encode(strings.TrimSpace(text)), nil
	case "lines":
		return source.Encode(lines), nil
	case "json", "jsonl":
		data := jsontext.Value(strings.TrimSpace(text))
		if format == "jsonl" {
			data = jsontext.Value("[" + strings.Join(lines, ",") + "]")
		}
		return data, data.Compact(jsontext.AllowDuplicateNames(false))
	case "csv":
		records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil {
			return nil, err
		}
		return readRecords(records, columns)
	}
	records := make([][]string, len(lines))
	for i, line := range lines {
		records[i] = strings.SplitN(line, "\t", len(columns)) // the last column may hold tabs
	}
	return readRecords(records, columns)
}

func readRecords(records [][]string, columns []string) (jsontext.Value, error) {
	names, numeric := make([]string, len(columns)), make([]bool, len(columns))
	for i, column := range columns {
		name, kind, _ := strings.Cut(column, ":")
		names[i], numeric[i] = name, kind == "integer" || kind == "number"
	}
	rows := []map[string]any{}
	for number, record := range records {
		if number == 0 && slices.EqualFunc(record, names, strings.EqualFold) {
			continue
		} else if len(record) != len(names) {
			return nil, fmt.Errorf("row %d has %d fields, not %d", number+1, len(record), len(names))
		}
		row := map[string]any{}
		for i, field := range record {
			switch value := jsontext.Value(strings.TrimSpace(field)); {
			case !numeric[i]:
				row[names[i]] = field
			case len(value) == 0:
				row[names[i]] = nil
			case value.Kind() == '0' && value.IsValid():
				row[names[i]] = value
			default:
				return nil, fmt.Errorf("row %d has %q for %s, which is not a number", number+1, field, names[i])
			}
		}
		rows = append(rows, row)
	}
	return source.Encode(rows), nil
}
