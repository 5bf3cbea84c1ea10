package export

import (
	"bufio"
	"io"
	"math"
	"runtime"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// writeJSON writes the tables by column, without boxing each number.
func (r *Report) writeJSON(w io.Writer) error {
	head, err := evidence.Marshal(struct {
		Operation   string             `json:"operation"`
		Status      string             `json:"status"`
		Summary     map[string]any     `json:"summary"`
		Assumptions []string           `json:"assumptions"`
		Timing      map[string]float64 `json:"timing"`
	}{r.Operation, string(r.Status), r.Summary, r.Assumptions,
		map[string]float64{"load_ms": float64(r.Load.Nanoseconds()) / 1e6, "solve_ms": float64(r.Solve.Nanoseconds()) / 1e6}})
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16) // Flush reports a failed write
	text := append(head[:len(head)-1], `,"tables":{`...)
	buffers := make([][]byte, min(runtime.GOMAXPROCS(0), 8))
	for i, t := range r.Tables {
		text = append(strconv.AppendQuote(comma(text, i), t.Name), `:{"index":[`...)
		for row, index := range t.Index {
			text = strconv.AppendInt(comma(text, row), int64(index), 10)
		}
		_, _ = out.Write(text)
		if err := writeColumns(out, t, buffers); err != nil {
			return err
		}
		text = append(text[:0], "]}"...)
	}
	_, _ = out.Write(append(text, "}}\n"...))
	return out.Flush()
}

// writeColumns formats a column in each buffer at once, since that takes longer than most studies.
func writeColumns(out *bufio.Writer, t *table.Table, buffers [][]byte) error {
	for columns := range slices.Chunk(t.Columns, len(buffers)) {
		var group errgroup.Group
		for i, c := range columns {
			group.Go(func() (err error) {
				text, _ := jsontext.AppendQuote(append(buffers[i][:0], "],"...), c.Name) // bad UTF-8 is replaced
				text = append(text, ":["...)
				for row := 0; row < t.Len() && err == nil; row++ {
					text, err = appendCell(comma(text, row), c, row)
				}
				buffers[i] = text
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, text := range buffers[:len(columns)] {
			_, _ = out.Write(text)
		}
	}
	return nil
}

func comma(text []byte, position int) []byte {
	if position > 0 {
		return append(text, ',')
	}
	return text
}

func appendCell(text []byte, c *table.Column, row int) ([]byte, error) {
	if c.Type == table.String && c.Texts[row] != "" {
		text, _ = jsontext.AppendQuote(text, c.Texts[row]) // bad UTF-8 is replaced
		return text, nil
	} else if c.Type.IsText() {
		encoded, err := evidence.Marshal(c.Value(row))
		return append(text, encoded...), err
	}
	switch x := c.Floats[row]; {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return append(text, "null"...), nil
	case c.Type == table.Boolean:
		return strconv.AppendBool(text, x != 0), nil
	case c.Type == table.Integer:
		return strconv.AppendInt(text, int64(x), 10), nil
	default:
		return strconv.AppendFloat(text, x, 'g', -1, 64), nil
	}
}
