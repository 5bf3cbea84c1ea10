package workbench

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // the report's template
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/report"
)

// Report is the HTML report: one file that needs no other, whose pictures the workbench's renderer draws.
var Report = report.Format{File: "report.html", Render: renderReport}

//go:embed report.html
var reportTemplate string

type reportPage struct {
	*report.Document
	Words       report.Wording
	Sections    []section
	Assumptions []assumption
	Workbook    template.URL
	Script      template.JS
	ScriptHash  string
	Style       template.CSS
}

// assumption holds for the turns whose results list it, and not for the whole report.
type assumption struct {
	Text  string
	Turns []int
}

// section is one turn of the report.
type section struct {
	report.Turn
	Linked report.Linked
	// Finding is the answer's first paragraph, and Continues says that there is more.
	Finding   []claim.Part
	Continues bool
	attachments
}

const reportScript = "web/dist/report/report.js"

// ReportScriptHash returns the hash by which a content security policy allows a report's script.
func ReportScriptHash() string {
	script, _ := bundle.ReadFile(reportScript) // embedded
	hash := sha256.Sum256(script)
	return base64.StdEncoding.EncodeToString(hash[:])
}

func renderReport(d *report.Document) ([]byte, error) {
	script, scriptErr := bundle.ReadFile(reportScript)
	style, styleErr := bundle.ReadFile("web/dist/report/report.css")
	page := reportPage{Document: d, Words: report.WordingFor(d.Language),
		Script: template.JS(script), ScriptHash: ReportScriptHash(), Style: template.CSS(style)}
	attacher, anchors, capabilities := newAttacher(d), map[string]string{}, map[evidence.Ref]string{}
	for _, turn := range d.Turns {
		linked, err := report.Link(turn.Turn, d.Sources)
		if err != nil {
			return nil, err
		}
		attached, err := attacher.attach(turn, linked)
		if err != nil {
			return nil, err
		}
		finding, cut := firstParagraph(linked.Text)
		page.Sections = append(page.Sections, section{turn, linked, finding, cut || len(linked.Tables) > 0, attached})
		for _, call := range turn.Calls {
			capabilities[call.Ref] = call.Record.Capability
			page.assume(turn.Number, call.Record)
		}
		for i, c := range turn.Answer.Claims {
			if place := string(c.Ref) + c.Path; anchors[place] == "" {
				anchors[place] = fmt.Sprintf("claim-%d-%d", turn.Number, i)
			}
		}
	}
	workbook, workbookErr := attacher.workbook()
	page.Workbook = workbook
	parsed, err := template.New("").Funcs(template.FuncMap{
		"anchor":     func(c *claim.Claim) string { return anchors[string(c.Ref)+c.Path] },
		"capability": func(ref evidence.Ref) string { return capabilities[ref] },
	}).Parse(reportTemplate)
	if err = errors.Join(err, scriptErr, styleErr, workbookErr); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, page)
	return out.Bytes(), err
}

// assume adds what a result lists as its assumptions.
func (p *reportPage) assume(turn int, record *evidence.Record) {
	var result struct {
		Assumptions []string `json:"assumptions"`
	}
	if record.Result == nil || json.Unmarshal(record.Result, &result) != nil {
		return
	}
	for _, text := range result.Assumptions {
		at := slices.IndexFunc(p.Assumptions, func(a assumption) bool { return a.Text == text })
		if at < 0 {
			p.Assumptions = append(p.Assumptions, assumption{text, []int{turn}})
		} else if known := &p.Assumptions[at]; known.Turns[len(known.Turns)-1] != turn {
			known.Turns = append(known.Turns, turn)
		}
	}
}

func firstParagraph(parts []claim.Part) (first []claim.Part, cut bool) {
	for _, part := range parts {
		if before, _, ends := strings.Cut(part.Text, "\n\n"); ends && part.Claim == nil {
			return append(first, claim.Part{Text: before}), true
		}
		first = append(first, part)
	}
	return first, false
}
