package pandapower

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/sheet"
	"capstone/kernel/table"
	"capstone/kernel/table/save"
)

// IsExport reports whether a workbook is laid out as pandapower's to_excel does it.
func IsExport(book *sheet.File) bool {
	return slices.Contains(book.Sheets(), "dtypes") && slices.Contains(book.Sheets(), "parameters")
}

// ReadExcel returns the network in such a workbook.
func ReadExcel(name string, book *sheet.File) (*network.Network, error) {
	r := newReading()
	if err := r.readParameters(book); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	dtypes, err := readDtypes(book)
	if err != nil {
		return nil, err
	}
	types := map[string]map[string]record{}
	for _, title := range slices.Sorted(slices.Values(book.Sheets())) {
		if kind, isTypes := strings.CutSuffix(title, typesSuffix); isTypes || title == network.OptionsTable {
			records, err := readRecords(book, title)
			if err != nil {
				return nil, err
			} else if isTypes {
				types[kind] = records
			} else {
				r.addOptions(records["0"])
			}
		} else if wanted(title) && title != "dtypes" && title != "parameters" {
			f, err := readSheet(book, title, dtypes[title])
			if err != nil && isEquipment(title) {
				return nil, err
			} else if err := r.add(title, f, err); err != nil {
				return nil, fmt.Errorf("%s, sheet %q: %w", name, title, err)
			}
		}
	}
	r.addTypes(types)
	net, err := r.finish()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return net, nil
}

// readParameters takes one row with a column for each, or as in early versions a row for each.
func (r *reading) readParameters(book *sheet.File) error {
	t, err := book.Sheet("parameters", sheet.Column{Name: "parameter", Optional: true}, sheet.Column{Name: "version", Optional: true})
	if err != nil {
		return err
	}
	values := map[string]string{}
	for row, err := range t.Rows() {
		if err != nil {
			return err
		}
		for column, name := range t.Header {
			if name == "parameter" {
				name = row.Text(0)
			}
			values[name] = row.Text(column)
		}
	}
	r.net.Name = values["name"]
	for name, target := range map[string]*float64{"sn_mva": &r.net.SnMVA, "f_hz": &r.net.FHz} {
		if *target, err = strconv.ParseFloat(cmp.Or(values[name], fmt.Sprint(*target)), 64); err != nil {
			return fmt.Errorf("the parameter %s, %q, is not a number", name, values[name])
		}
	}
	return r.setVersion(cmp.Or(values["format_version"], values["version"]))
}

func readDtypes(book *sheet.File) (map[string]map[string]string, error) {
	t, err := book.Sheet("dtypes", sheet.Column{Name: "element"}, sheet.Column{Name: "column"}, sheet.Column{Name: "dtype"})
	if err != nil {
		return nil, err
	}
	dtypes := map[string]map[string]string{}
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		element := row.Text(t.Index("element"))
		if dtypes[element] == nil {
			dtypes[element] = map[string]string{}
		}
		dtypes[element][row.Text(t.Index("column"))] = row.Text(t.Index("dtype"))
	}
	return dtypes, nil
}

// readSheet reads a table whose first column is its index.
func readSheet(book *sheet.File, title string, dtypes map[string]string) (*frame, error) {
	var known []sheet.Column
	for name := range dtypes {
		known = append(known, sheet.Column{Name: name, Optional: true})
	}
	t, err := book.Sheet(title, known...)
	if err != nil {
		return nil, err
	}
	f := &frame{Columns: t.Header[1:], dtypes: dtypes}
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		index, err := row.Integer(0)
		cells := make([]jsontext.Value, len(f.Columns))
		for i := 0; i < len(cells) && err == nil; i++ {
			cells[i], err = cellValue(row, i+1, f.Columns[i], strings.ToLower(dtypes[f.Columns[i]]))
		}
		if err != nil {
			return nil, err
		}
		f.Index, f.Data = append(f.Index, int(index)), append(f.Data, cells)
	}
	return f, nil
}

// typesSuffix ends the title of a sheet of standard types.
const typesSuffix = "_std_types"

// readRecords reads a sheet that holds a Python dict in each row, by the row's first cell.
func readRecords(book *sheet.File, title string) (map[string]record, error) {
	t, err := book.Sheet(title)
	if err != nil {
		return nil, err
	}
	records := map[string]record{}
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		values := record{}
		for column := 1; column < len(t.Header); column++ {
			var value any
			if text := row.Text(column); text != "" && json.Unmarshal([]byte(strings.ToLower(text)), &value) != nil {
				value = text
			}
			values[t.Header[column]] = value
		}
		records[row.Text(0)] = values
	}
	return records, nil
}

// recordSheet writes what readRecords reads.
func recordSheet(title string, records map[string]record) save.Sheet {
	all := record{}
	for _, values := range records {
		maps.Copy(all, values)
	}
	fields, rows := slices.Sorted(maps.Keys(all)), [][]any{{""}}
	for _, field := range fields {
		rows[0] = append(rows[0], field)
	}
	for _, name := range slices.Sorted(maps.Keys(records)) {
		row := []any{name}
		for _, field := range fields {
			row = append(row, records[name][field])
		}
		rows = append(rows, row)
	}
	return save.Rows(title, rows)
}

// encodedColumns hold JSON in a workbook, even where the value is text.
var encodedColumns = []string{"geo", "object", "recycle"}

// labelColumns hold text, even where it looks like a number.
var labelColumns = []string{"name", "std_type", assemble.IDField}

var null = jsontext.Value("null")

// cellValue returns a cell as the JSON file would have it.
func cellValue(row sheet.Row, column int, field, dtype string) (jsontext.Value, error) {
	text := row.Text(column)
	numeric := strings.HasPrefix(dtype, "float") || strings.Contains(dtype, "int")
	switch {
	case text == "" || numeric && slices.Contains([]string{"inf", "-inf", "nan"}, text):
		return null, nil
	case strings.HasPrefix(dtype, "bool"):
		on, err := row.Bool(column)
		return strconv.AppendBool(nil, on), err
	case slices.Contains(labelColumns, field) || dtype == "string" || dtype == "str":
	case (slices.Contains(encodedColumns, field) || strings.IndexByte("[{-0123456789", text[0]) >= 0) && jsontext.Value(text).IsValid():
		return jsontext.Value(text), nil
	case network.Unit(field) == "percent":
		x, err := row.Percent(column)
		return strconv.AppendFloat(nil, x, 'g', -1, 64), err
	case numeric:
		x, err := row.Factor(column)
		return strconv.AppendFloat(nil, x, 'g', -1, 64), err
	}
	return jsontext.AppendQuote(nil, strings.ToValidUTF8(text, "\ufffd"))
}

// WriteExcel writes a workbook that pandapower's from_excel reads, and returns what that will not follow.
func WriteExcel(w io.Writer, net *network.Network) (notes []string, err error) {
	tables, notes := portable(net)
	dtypes := [][]any{{"", "element", "column", "dtype"}}
	var sheets []save.Sheet
	for _, t := range tables {
		for _, c := range t.Columns {
			dtypes = append(dtypes, []any{len(dtypes) - 1, t.Name, c.Name, dtypeOf(c)})
			for row := range c.Texts {
				if len(appendCell(nil, c, row)) > save.MaxCellText {
					return nil, fmt.Errorf("the %s of %s %d is longer than the %d characters of a cell; write .json", c.Name, t.Name, t.Index[row], save.MaxCellText)
				}
			}
		}
		sheets = append(sheets, sheetOf(t))
	}
	if options := net.StoredOptions(); len(options) > 0 {
		sheets = append(sheets, recordSheet(network.OptionsTable, map[string]record{"0": options}))
	}
	if types := library(net); types != nil {
		for _, kind := range typeKinds {
			sheets = append(sheets, recordSheet(kind+typesSuffix, types[kind]))
		}
	}
	return notes, save.XLSX(w, append(sheets, save.Rows("dtypes", dtypes), save.Rows("parameters", [][]any{
		{"", "version", "format_version", "name", "f_hz", "sn_mva"}, {0, writtenVersion, writtenFormat, net.Name, net.FHz, net.SnMVA},
	}))...)
}

func sheetOf(t *table.Table) save.Sheet {
	s := save.Table(t)
	plain := s.Row
	s.Row = func(at int) []any {
		values := plain(at)
		for i, c := range t.Columns {
			if at > 0 && slices.Contains(encodedColumns, c.Name) {
				values[1+i] = string(appendCell(nil, c, at-1))
			}
		}
		return values
	}
	return s
}
