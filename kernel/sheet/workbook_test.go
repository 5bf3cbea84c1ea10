package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func cellsOf(data []byte) (rows []string, _ error) {
	book, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	for _, s := range book.sources {
		for row, err := range s.records {
			if err != nil {
				return nil, err
			} else if span(row.cells) > 0 {
				rows = append(rows, fmt.Sprintf("%s %d %q", s.sheet, row.number, row.cells[:span(row.cells)]))
			}
		}
	}
	return rows, nil
}

func TestCellsAreThoseThatExcelizeReads(t *testing.T) {
	random, book := rand.New(rand.NewPCG(1, 1)), excelize.NewFile()
	values := []any{1, -0.1234567890123456, 1e300, true, "a<b>&\"c'", " 母线 ", "line\nend\x01", "_x0041_", "&amp;", strings.Repeat("long ", 6000)}
	for range 6000 { // several of the scanner's windows
		cell, _ := excelize.CoordinatesToCellName(1+random.IntN(30), 1+random.IntN(900))
		_ = book.SetCellValue("Sheet1", cell, values[random.IntN(len(values))])
	}
	_ = book.SetCellRichText("Sheet1", "AZ1", []excelize.RichTextRun{{Text: "bold ", Font: &excelize.Font{Bold: true}}, {Text: "plain"}})
	data, _ := book.WriteToBuffer()
	book, _ = excelize.OpenReader(bytes.NewReader(data.Bytes()))
	rows, _ := book.GetRows("Sheet1", excelize.Options{RawCellValue: true})
	var want []string
	for at, cells := range rows {
		if span(tidy(cells)) > 0 {
			want = append(want, fmt.Sprintf("Sheet1 %d %q", at+1, cells[:span(cells)]))
		}
	}
	if got, err := cellsOf(data.Bytes()); err != nil || len(want) < 800 || !slices.Equal(got, want) {
		t.Errorf("%v: %d rows, want %d:\n%.300q\n%.300q", err, len(got), len(want), got[:1], want[:1])
	}
}

func workbookOf(shared, styles, sheet string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range map[string]string{
		"_rels/.rels":            `<Relationships><Relationship Id="1" Type="a/officeDocument" Target="/xl/Book.xml"/></Relationships>`,
		"xl/Book.xml":            `<workbook><sheets><sheet name="S" sheetId="9" r:id="2"/></sheets></workbook>`,
		"xl/_rels/Book.xml.rels": `<Relationships><Relationship Id="2" Target="s.xml"/><Relationship Type="a/sharedStrings" Target="t.xml"/><Relationship Type="a/styles" Target="u.xml"/></Relationships>`,
		"xl/t.xml":               shared,
		"xl/u.xml":               styles,
		"xl/s.xml":               sheet,
	} {
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = part.Write([]byte(content))
	}
	_ = archive.Close()
	return data.Bytes()
}

const (
	oddShared = `<?xml version="1.0"?><sst><si><t/></si><si><r><t>東</t></r> <r><t>京</t></r><rPh><t>とうきょう</t></rPh></si></sst>`
	oddSheet  = `<x:worksheet><x:row/><x:row><x:c t='s'> <x:v>1</x:v> </x:c><x:c/><x:c t="inlineStr"><x:is><x:t>a<!-- b --><![CDATA[<c>]]></x:t></x:is></x:c>` +
		`<x:c r="E2"><x:f>1+1</x:f><x:v>2</x:v></x:c></x:row></x:worksheet>`
)

func TestWorkbooksOfOtherWriters(t *testing.T) {
	for sheet, want := range map[string]string{
		oddSheet:                   `[S 2 ["東京" "" "a<c>" "" "2"]]`,
		oddSheet[:len(oddSheet)-9]: "cut short",
		`<w><row><c t="str"><f>""</f><v/></c><c><f>1</f><v/></c></row></w>`: `["" "=formula with no saved value`,
		`<w><row><c t="s"><v>2</v></c></row></w>`:                           "which the workbook lacks",
		`<w><row><c r="XFD1"><v>2</v></c></row></w>`:                        `"" "2"]]`,
		`<w><row><c r="XFE1"><v>2</v></c></row></w>`:                        "outside the 16384 columns",
		`<!DOCTYPE w [<!ENTITY a "b">]><w>&a;</w>`:                          "document type",
		`<w><row><c><v>` + strings.Repeat("1", 40<<20):                      "more than 16 MiB",
	} {
		if got := fmt.Sprint(cellsOf(workbookOf(oddShared, "<styleSheet/>", sheet))); !strings.Contains(got, want) {
			t.Errorf("%.100s gave %.200s, want %s", sheet, got, want)
		}
	}
}

func FuzzWorkbook(f *testing.F) {
	const (
		styles = `<s><numFmt numFmtId="164" formatCode="[h]:mm"/><cellXfs><xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></s>`
		styled = `<w><row><c t="s"><v>1</v></c><c t="str"><v>sum</v></c></row><row><c s="1"><v>46000</v></c><c s="0"><v>0.5</v></c></row>` +
			`<row><c r="B3" s="2"><v>1.5</v></c></row><row><c t="str"><v>Total</v></c><c><v>2</v></c></row><mergeCell ref="A2:A3"/></w>`
	)
	f.Add(oddShared, styles, oddSheet)
	f.Add(oddShared, styles, styled)
	f.Fuzz(func(t *testing.T, shared, styles, sheet string) {
		data, most := workbookOf(shared, styles, sheet), strings.Count(sheet, "row")
		if rows, _ := cellsOf(data); len(rows) > most {
			t.Errorf("%d rows came of %q", len(rows), sheet)
		}
		file, err := Open("book.xlsx", data)
		if err != nil {
			return
		}
		table, err := file.Table()
		if err != nil {
			return
		}
		for _, err := range table.Rows() { // with merged cells filled and totals left out
			if most--; err == nil && most < 0 {
				t.Fatalf("the table has more rows than %q", sheet)
			}
		}
	})
}
