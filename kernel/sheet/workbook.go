package sheet

import (
	"bytes"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// maxUnzipped limits what a workbook may expand to.
const maxUnzipped = 2 << 30

type workbook struct {
	*excelize.File
	date1904 bool
}

func openWorkbook(data []byte) (*workbook, error) {
	// Values are read as stored: a cell's format may round them.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: 128 << 20})
	if err != nil {
		return nil, fmt.Errorf("it cannot be read as an XLSX workbook: %w", err)
	}
	properties, err := file.GetWorkbookProps()
	return &workbook{file, properties.Date1904 != nil && *properties.Date1904}, err
}

func (w *workbook) sources() (sources []source) {
	for _, name := range w.GetSheetList() {
		if visible, _ := w.GetSheetVisible(name); visible {
			sources = append(sources, source{sheet: name, records: w.records(name)})
		}
	}
	return sources
}

func (w *workbook) records(sheet string) func(func(record, error) bool) {
	return func(yield func(record, error) bool) {
		rows, err := w.Rows(sheet)
		if err != nil {
			yield(record{}, err)
			return
		}
		defer rows.Close()
		for number := 1; rows.Next(); number++ {
			cells, err := rows.Columns()
			if !yield(record{number, tidy(cells)}, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(record{}, err)
		}
	}
}
