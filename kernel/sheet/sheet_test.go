package sheet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"capstone/kernel/sheet"
)

func Example() {
	file, _ := sheet.Open("parts.csv", []byte("Parts list\n\nPart Name;Mass (kg)\nbolt;0,25\nnut;heavy\n"))
	table, _ := file.Table(sheet.Column{Name: "part", Aliases: []string{"part_name"}}, sheet.Column{Name: "mass_kg"})
	part, mass := table.Index("part"), table.Index("mass_kg")
	for row, err := range table.Rows() {
		if err != nil {
			break
		}
		kg, err := row.Number(mass)
		fmt.Println(row.Text(part), kg, err)
	}
	// Output:
	// bolt 0.25 <nil>
	// nut 0 parts.csv, row 5, column Mass (kg): "heavy" is not a number
}

// read renders the name and the second column of each row, or the first error.
func read(data []byte, cell func(sheet.Row, int) (any, error), columns ...sheet.Column) string {
	file, err := sheet.Open("f", data)
	if err != nil {
		return err.Error()
	}
	table, err := file.Table(columns...)
	if err != nil {
		return err.Error()
	}
	var out []string
	for row, err := range table.Rows() {
		if err != nil {
			return err.Error()
		}
		value, err := cell(row, table.Index("the_value"))
		if err != nil {
			return err.Error()
		}
		out = append(out, fmt.Sprint(row.Text(table.Index("name")), "=", value))
	}
	return strings.Join(out, " ")
}

func number(r sheet.Row, i int) (any, error)  { return r.Number(i) }
func percent(r sheet.Row, i int) (any, error) { return r.Percent(i) }
func factor(r sheet.Row, i int) (any, error)  { return r.Factor(i) }
func integer(r sheet.Row, i int) (any, error) { return r.Integer(i) }
func moment(r sheet.Row, i int) (any, error) {
	t, err := r.Time(i)
	return t.Format("2006-01-02T15:04"), err
}

var known = []sheet.Column{{Name: "name"}, {Name: "the_value"}}

func TestSavedFormsReadAlike(t *testing.T) {
	const clean = "name,the_value\né,1234.5\nb,-0.25\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":        clean,
		"mark":         "\ufeff" + clean,
		"utf-16":       utf16,
		"windows-1252": strings.ReplaceAll(clean, "é", "\xe9"),
		"decomposed":   strings.ReplaceAll(clean, "é", "e\u0301"),
		"old mac":      strings.ReplaceAll(clean, "\n", "\r"),
		"german":       "sep=;\r\nName;The Value\r\né;1.234,5\r\nb;-0,25\r\n;\r\n",
		"titled":       "Stock, by part\n\n NAME |The-Value |\né| 1 234.5|\n\nb|(0.25)|\nTotal|1234.25|\n",
		"reordered":    "the_value, note, name\n\"1,234.5\", 3\" long, é\n−0.25, \"a, b\", b",
	} {
		for _, columns := range [][]sheet.Column{known, nil} {
			if got := read([]byte(text), number, columns...); got != "é=1234.5 b=-0.25" {
				t.Errorf("%s with %d known columns: %s", name, len(columns), got)
			}
		}
	}
}

func TestValuesAndRefusals(t *testing.T) {
	for _, c := range []struct {
		text string
		cell func(sheet.Row, int) (any, error)
		want string
	}{
		{"name;the_value\na;1,234\nb;0,5", number, "a=1.234 b=0.5"},
		{"name;the_value\na;1.234\nb;0,5", number, "a=1234 b=0.5"},
		{"name;the_value\na;1.234\nb;0.5", number, "a=1.234 b=0.5"},
		{"name,the_value\na,1.234", number, "a=1.234"},
		{"name;the_value\na;1.234", number, `row 2, column the_value: "1.234" may be 1.234 or 1234`},
		{"name,the_value\na,NaN", number, `"NaN" is not a number`},
		{"name,the_value\na,", number, "it is empty"},
		{"name,the_value\na,\"1,200\"\nb,12.0\nc,1.2E+3", integer, "a=1200 b=12 c=1200"},
		{"name;the_value\na;1.200", integer, "a=1200"},
		{"name;the_value\na;1.000", integer, "may be 1 or 1000"},
		{"name;the_value\na;1.000\nb;7", integer, "a=1000 b=7"},
		{"name,the_value\na,46095.5", moment, "a=2026-03-14T12:00"},
		{"name,the_value\na,1.000\nb,7", integer, "may be 1 or 1000"},
		{"name,the_value\na,1.25", integer, "not a whole number"},
		{"name,the_value\na,1,5", number, "row 2: it has 3 cells and the header 2"},
		{"the_value,name\n1,\"a\n2,b\n3,c", number, "row 2: a quote opens here"},
		{"name,the_value\nTotal,1\nb,2", number, "Total=1 b=2"},
		{"name,note,the_value\na,,10\nb,,3\nFasteners Total,,13\nc,,4\nTools Total,,4\nGrand Total,,17\nd,,1", number, "a=10 b=3 c=4 d=1"},
		{"name,note,the_value\na,,10\nSubtotal,,11\nb,,3\n甲 汇总,,3", number, "a=10 b=3"},
		{"name,note,the_value\na,,10\nTotal Station,new,3\nTotal,refinery,4", number, "a=10 Total Station=3 Total=4"},
		{"name,note,the_value\na,x,2\nb,x,1\nVillage total,x,3\nc,y,4", number, "a=2 b=1 c=4"},
		{"name,note,the_value\na,x,2\nb,x,1\nTotal Fasteners,,3", number, "a=2 b=1"},
		{"name,note,the_value\nTotal,x,3\na,x,2\nb,x,1", number, "a=2 b=1"},
		{"name,note,the_value\nLevel,x,2\nTotal Station,y,2", number, `row 3: "Total Station" reads like a total`},
		{"name,the_value\na,10\nTotal,4", number, `row 3: "Total" reads like a total`},
		{"name;the_value\na;12,5 %\nb;7", percent, "a=12.5 b=7"},
		{"name,the_value\na,80%\nb,0.5", factor, "a=0.8 b=0.5"},
		{"name,the_value\na,80%", number, `"80%" is not a number`},
		{"name,mass\na,1", number, "row 1: the header lacks the_value"},
		{"name,the_value,The Value\na,1,2", number, "names it twice"},
		{"name,the_value\n\xc2\xdd\xcb\xa8\xff,1", number, "CSV UTF-8"},
		{" \n", number, "the file is empty"},
		{"name,the_value\na,01/02/2026\nb,13/02/2026 09:30", moment, "a=2026-02-01T00:00 b=2026-02-13T09:30"},
		{"name,the_value\na,01/02/2026\nb,2/13/2026 9:30 PM", moment, "a=2026-01-02T00:00 b=2026-02-13T21:30"},
		{"name,the_value\na,01/02/2026", moment, "may be 2026-02-01 or 2026-01-02"},
		{"name,the_value\na,2026-03-14T09:30:00+0100\nb,14.03.2026", moment, "a=2026-03-14T08:30 b=2026-03-14T00:00"},
	} {
		if got := read([]byte(c.text), c.cell, known...); !strings.Contains(got, c.want) {
			t.Errorf("%q\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	_ = book.SetCellValue("Sheet1", "A1", "Read me first")
	_, _ = book.NewSheet("Data")
	_ = book.SetSheetRow("Data", "B3", &[]any{"Name", "The value"})
	_ = book.SetSheetRow("Data", "B5", &[]any{"a", time.Date(2026, 3, 14, 12, 0, 0, 0, time.UTC)})
	data, _ := book.WriteToBuffer()
	if got := read(data.Bytes(), moment, known...); got != "a=2026-03-14T12:00" {
		t.Error(got)
	}
	if got := read(data.Bytes(), integer, known...); !strings.HasPrefix(got, `f, sheet "Data", row 5, column The value: "2026-03-14T12:00:00Z"`) {
		t.Error(got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("title\nname;the_value\na;1.234,5\n\"b\";01/02/2026\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, cell := range []func(sheet.Row, int) (any, error){number, integer, moment} {
			if got := read(data, cell); strings.HasSuffix(got, "=NaN") {
				t.Error(got)
			}
		}
	})
}

func TestCellsMeanWhatTheyShow(t *testing.T) {
	for _, c := range []struct {
		format, merged string
		cell           func(sheet.Row, int) (any, error)
		want           string
	}{
		{"0.0%", "", percent, "a=125 b=250"},
		{"0.0%", "", factor, "a=1.25 b=2.5"},
		{`0.0"%"`, "", percent, "a=1.25 b=2.5"},
		{`[Red]0.0\d`, "", number, "a=1.25 b=2.5"},
		{"dd.mm.yyyy", "", number, `Z" is not a number`},
		{"[h]:mm", "", func(row sheet.Row, column int) (any, error) { return row.Text(column), nil }, "a=30:00:00 b=60:00:00"},
		{"0.0", "B3", number, "a=1.25 b=1.25"},
	} {
		book := excelize.NewFile()
		for i, row := range [][]any{{"name", "the_value", "note"}, {"a", 1.25}, {"b", 2.5}, {nil, nil, "more on b"}} {
			_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row)
		}
		style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		_ = book.SetCellStyle("Sheet1", "B2", "B3", style)
		if _ = book.MergeCell("Sheet1", "A3", "A4"); c.merged != "" {
			_ = book.MergeCell("Sheet1", "B2", c.merged)
		}
		data, _ := book.WriteToBuffer()
		if got := read(data.Bytes(), c.cell, known...); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.format, got, c.want)
		}
		if got := read(data.Bytes(), c.cell, known[0], sheet.Column{Name: "the_value", Amount: true}); strings.Contains(got, "is merged") != (c.merged != "") {
			t.Errorf("as an amount, with %q merged: got %s", c.merged, got)
		}
	}
}
