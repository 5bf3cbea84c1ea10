package workbench

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/report"
	"capstone/kernel/table"
	"capstone/kernel/table/save"
	"capstone/kernel/view"
)

// A report must stay small enough to send. What does not fit is in the workbench.
const (
	maxFigureBytes = 6 << 20
	maxTableCells  = 200_000
	maxShownCalls  = 2 // in one turn, enough for a before and an after
)

// attachments is the pictures and the downloads of one turn.
type attachments struct {
	Figures   []figure
	Downloads []download
	// Cut says that something was too large to include.
	Cut bool
}

type figure struct {
	Title, About string
	Wide         bool
	Data         template.JS
}

type download struct {
	Name string
	CSV  template.URL
}

// attacher gives each turn its attachments, while the report has room.
type attacher struct {
	document     *report.Document
	shown        map[evidence.Ref]bool
	sheets       []save.Sheet
	bytes, cells int
}

func newAttacher(d *report.Document) *attacher {
	return &attacher{document: d, shown: map[evidence.Ref]bool{}}
}

func (a *attacher) attach(turn report.Turn, linked report.Linked) (out attachments, err error) {
	for i, t := range linked.Tables {
		if err := a.addTable(&out, answerSheet(fmt.Sprintf("%d answer %d", turn.Number, i+1), t), 0); err != nil {
			return out, err
		}
	}
	var labels []string
	for _, c := range turn.Answer.Claims {
		labels = append(labels, c.Label)
	}
	calls := slices.DeleteFunc(slices.Clone(turn.Calls), func(c report.Call) bool { return c.Record.Views == nil })
	for _, call := range calls[max(0, len(calls)-maxShownCalls):] {
		if !a.shown[call.Ref] && turn.Answer.Status == claim.Answered {
			a.shown[call.Ref] = true
			if err := a.addViews(&out, call, labels); err != nil {
				return out, err
			}
		}
	}
	return out, nil
}

func (a *attacher) addViews(out *attachments, call report.Call, labels []string) error {
	if a.bytes > maxFigureBytes && a.cells > maxTableCells {
		out.Cut = true
		return nil
	}
	set, err := viewsOf(a.document.Store, call.Call, call.Record)
	if err != nil {
		return err
	}
	for _, v := range set.Views[:set.Declared] {
		var data view.Data
		if v.Kind() != "table" {
			err = a.addFigure(out, set, v, call.Record.Labels[""].Text, labels)
		} else if data, err = set.Load(v.Rows); err == nil {
			err = a.addTable(out, data.Sheet(call.Handle+" "+v.Title, table.Sequence(data.Len())), data.Len()*len(data.Columns))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *attacher) addFigure(out *attachments, set *view.Set, v view.View, about string, labels []string) error {
	if a.bytes > maxFigureBytes {
		out.Cut = true
		return nil
	}
	drawn, err := set.Figure(v)
	if err != nil {
		return err
	}
	data, err := evidence.Marshal(map[string]any{"figure": drawn, "labels": labels})
	if err == nil {
		data, err = json.Marshal(data, jsontext.EscapeForHTML(true)) // so that no text can end the script element
	}
	a.bytes += len(data)
	out.Figures = append(out.Figures, figure{v.Title, about, v.Graph != nil, template.JS(data)})
	return err
}

func (a *attacher) addTable(out *attachments, sheet save.Sheet, cells int) error {
	if cells > 0 && a.cells+cells > maxTableCells {
		out.Cut = true
		return nil
	}
	// Excel allows 31 characters in a sheet's name, and none of these.
	name := []rune(strings.NewReplacer(":", "_", `\`, "_", "/", "_", "?", "_", "*", "_", "[", "_", "]", "_", "'", "_").Replace(sheet.Name))
	sheet.Name = string(name[:min(len(name), 31)])
	if slices.ContainsFunc(a.sheets, func(other save.Sheet) bool { return strings.EqualFold(other.Name, sheet.Name) }) {
		sheet.Name = fmt.Sprintf("%.24s %d", sheet.Name, len(a.sheets))
	}
	a.cells, a.sheets = a.cells+cells, append(a.sheets, sheet)
	csv, err := dataURL("text/csv", save.CSV, sheet)
	out.Downloads = append(out.Downloads, download{sheet.Name, csv})
	return err
}

// workbook returns every attached table as one XLSX file, or "" if there is none.
func (a *attacher) workbook() (template.URL, error) {
	if len(a.sheets) == 0 {
		return "", nil
	}
	return dataURL("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", save.XLSX, a.sheets...)
}

func dataURL(kind string, write func(io.Writer, ...save.Sheet) error, sheets ...save.Sheet) (template.URL, error) {
	var file bytes.Buffer
	err := write(&file, sheets...)
	return template.URL("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err
}

// answerSheet keeps a cell that is one claim as its value, so that a spreadsheet can compute with it.
func answerSheet(name string, t report.LinkedTable) save.Sheet {
	rows := make([][]any, len(t))
	for at, cells := range t {
		for column, parts := range cells {
			text := ""
			for _, part := range parts {
				text += part.Text
			}
			var value any = text
			if i := slices.IndexFunc(parts, func(p claim.Part) bool { return p.Claim != nil && p.Text == text }); i >= 0 && at > 0 {
				c := parts[i].Claim
				if heading := fmt.Sprint(rows[0][column]); c.Unit == "" || strings.HasSuffix(heading, " ("+c.Unit+")") {
					value = c.Value
				} else if at == 1 {
					value, rows[0][column] = c.Value, heading+" ("+c.Unit+")"
				}
			}
			rows[at] = append(rows[at], value)
		}
	}
	return save.Rows(name, rows)
}
