package export

import (
	"io"
	"math"

	"github.com/xuri/excelize/v2"
)

// writeXLSX writes the overview and each table as a sheet.
func (r *Report) writeXLSX(w io.Writer) error {
	book := excelize.NewFile()
	defer book.Close()
	overview := r.overview()
	if err := book.SetSheetName("Sheet1", "summary"); err != nil {
		return err
	}
	if err := writeSheet(book, "summary", len(overview), func(row int) []any { return overview[row] }); err != nil {
		return err
	}
	for _, t := range r.shown() {
		err := writeSheet(book, t.Name, 1+t.Len(), func(row int) (values []any) {
			if row > 0 {
				return cells(t, row-1)
			}
			for _, name := range header(t) {
				values = append(values, name)
			}
			return values
		})
		if err != nil {
			return err
		}
	}
	return book.Write(w)
}

// writeSheet stores text as strings, which a spreadsheet never runs as formulas.
func writeSheet(book *excelize.File, name string, rows int, at func(row int) []any) error {
	if _, err := book.NewSheet(name); err != nil {
		return err
	}
	sheet, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	for row := range rows {
		values := at(row)
		for i, value := range values {
			switch value := value.(type) {
			case nil, bool, int, string:
			case float64:
				if math.IsNaN(value) || math.IsInf(value, 0) {
					values[i] = nil
				}
			default:
				values[i] = asText(value, true)
			}
		}
		cell, err := excelize.CoordinatesToCellName(1, row+1)
		if err == nil {
			err = sheet.SetRow(cell, values)
		}
		if err != nil {
			return err
		}
	}
	return sheet.Flush()
}
