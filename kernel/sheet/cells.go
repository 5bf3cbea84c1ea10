package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"capstone/kernel/xmlscan"
)

// Excel's own limits are 16,384 columns and about a million rows.
const (
	maxColumns = 1 << 14
	maxShared  = 20_000_000
)

// cellText joins the pieces of a value, which formatting may divide, without their phonetic guides.
type cellText struct {
	joined   []byte
	phonetic bool
}

func (c *cellText) read(t *xmlscan.Tag) {
	if t.Name == "rPh" {
		c.phonetic = !t.Closes
	} else if (t.Name == "t" || t.Name == "v") && !t.Opens && !c.phonetic {
		c.joined = append(c.joined, t.Before...)
	}
}

// XML cannot hold a control character, so a workbook writes one like _x000D_.
var escaped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

func (c *cellText) take() string {
	text := strings.ReplaceAll(string(c.joined), "\r\n", "\n")
	if c.joined = c.joined[:0]; !strings.Contains(text, "_x") {
		return text
	}
	return escaped().ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16) // the pattern has checked it
		return string(rune(r))
	})
}

func (w *workbook) readShared(part string) error {
	var text cellText
	return w.scan(part, func(t *xmlscan.Tag) error {
		if text.read(t); t.Name == "si" && t.Closes {
			if w.shared = append(w.shared, text.take()); len(w.shared) > maxShared {
				return fmt.Errorf("it has more than %d different texts", maxShared)
			}
		}
		return nil
	})
}

// columnOf returns the position of a cell such as B7, or next for a cell that gives none.
func columnOf(cell string, next int) int {
	column := 0
	for at := 0; at < len(cell) && cell[at] >= 'A' && column <= maxColumns; at++ {
		column = 26*column + int(cell[at]&31)
	}
	if column == 0 {
		return next
	}
	return column - 1
}

// unsavedFormula stands for a value that the program that wrote the workbook did not compute, lest it pass for an empty cell.
const unsavedFormula = "=formula with no saved value: open and save the workbook"

var errEnough = errors.New("no more rows are wanted")

func (w *workbook) records(part string) func(func(record, error) bool) {
	return func(yield func(record, error) bool) {
		var row record
		var text cellText
		column, kind, as, awaited := -1, "", asNumber, false
		err := w.scan(part, func(t *xmlscan.Tag) (err error) {
			switch text.read(t); {
			case t.Name == "c" && t.Opens:
				column, kind, text.joined = columnOf(t.Attribute("r"), column+1), t.Attribute("t"), text.joined[:0]
				if as, awaited = asNumber, false; len(w.styles) > 0 && (kind == "" || kind == "n") {
					as = w.styles[t.Attribute("s")]
				}
			case t.Name == "f":
				awaited = true
			case t.Name == "v" && kind == "str": // a formula may give an empty text
				awaited = false
			case t.Name == "c" && len(text.joined) > 0 && as != asNumber:
				row.cells, err = w.place(row.cells, column, w.shown(text.take(), as), false)
			case t.Name == "c" && len(text.joined) > 0:
				row.cells, err = w.place(row.cells, column, text.take(), kind == "s")
			case t.Name == "c" && awaited:
				row.cells, err = w.place(row.cells, column, unsavedFormula, false)
			case t.Name == "row" && t.Opens:
				number, _ := strconv.Atoi(t.Attribute("r")) // which a row may leave out
				row, column = record{max(number, row.number+1), row.cells[:0]}, -1
			case t.Name == "row" && !yield(record{row.number, tidy(row.cells)}, nil):
				return errEnough
			}
			return err
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(record{number: row.number}, err)
		}
	}
}

// place puts a value in its column. A shared one is the number of a text.
func (w *workbook) place(cells []string, column int, value string, shared bool) ([]string, error) {
	if column < 0 || column >= maxColumns {
		return nil, fmt.Errorf("a cell lies outside the %d columns of a sheet", maxColumns)
	}
	if shared {
		at, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || at < 0 || at >= len(w.shared) {
			return nil, fmt.Errorf("a cell refers to the text %.20q, which the workbook lacks", value)
		}
		value = w.shared[at]
	}
	if column >= len(cells) {
		cells = append(cells, make([]string, column+1-len(cells))...)
	}
	cells[column] = value
	return cells, nil
}
