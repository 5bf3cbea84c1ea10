package save

import (
	"io"
	"math"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// MaxCellText is how many characters a cell of a workbook holds.
const MaxCellText = excelize.TotalCellChars

// fitted shows where a longer text ends, which would otherwise look whole.
func fitted(text string) string {
	const mark = "… (cut short)"
	if len(text) <= MaxCellText || utf8.RuneCountInString(text) <= MaxCellText {
		return text
	}
	return string([]rune(text)[:MaxCellText-len(mark)]) + mark
}

// XLSX writes a workbook. The sheets' names must be valid in one.
func XLSX(w io.Writer, sheets ...Sheet) error {
	book := excelize.NewFile()
	defer book.Close()
	for i, sheet := range sheets {
		var err error
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), sheet.Name)
		} else {
			_, err = book.NewSheet(sheet.Name)
		}
		if err == nil {
			err = fill(book, sheet)
		}
		if err != nil {
			return err
		}
	}
	return book.Write(w)
}

// fill stores text as strings, which a spreadsheet never runs as formulas.
func fill(book *excelize.File, sheet Sheet) error {
	stream, err := book.NewStreamWriter(sheet.Name)
	if err != nil {
		return err
	}
	for at := range sheet.Len {
		values := sheet.Row(at)
		for i, value := range values {
			switch value := value.(type) {
			case nil, bool, int:
			case float64:
				if math.IsNaN(value) || math.IsInf(value, 0) {
					values[i] = nil
				}
			default:
				values[i] = fitted(text(value, true))
			}
		}
		cell, err := excelize.CoordinatesToCellName(1, at+1)
		if err == nil {
			err = stream.SetRow(cell, values)
		}
		if err != nil {
			return err
		}
	}
	return stream.Flush()
}
