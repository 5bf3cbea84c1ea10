package export

import (
	"errors"
	"fmt"
	"io"

	"capstone/kernel/cli"
	"capstone/kernel/table/save"
)

// previewRows is how much of each table is printed when none was picked.
const previewRows = 20

func (r *Report) writeText(w io.Writer) error {
	show := func(sheet save.Sheet, indent string, count int) error {
		rows := make([][]string, count)
		for at := range rows {
			rows[at] = save.Texts(sheet.Row(at), false)
		}
		return cli.PrintTable(w, indent, rows)
	}
	overview := r.overview()
	err := show(overview, "", overview.Len)
	for _, sheet := range r.shown() {
		count := sheet.Len
		if !r.picked {
			count = min(count, 1+previewRows)
		}
		fmt.Fprintf(w, "\n%s\n", sheet.Name)
		err = errors.Join(err, show(sheet, "  ", count))
		if count < sheet.Len {
			fmt.Fprintf(w, "  … %d more rows; see them with --table %s\n", sheet.Len-count, sheet.Name)
		}
	}
	return err
}
