package report

import (
	"bytes"
	"fmt"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/cli"
)

// Markdown is the report that every conversation writes.
var Markdown = Format{File: "report.md", Render: markdown}

// inert keeps questions, answers and data from becoming links, images, HTML,
// headings or code blocks. Lists and emphasis do no harm, and stay.
func inert(text string) string {
	return strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "`", "\\`", "#", `\#`, "~", `\~`, "&", `\&`).Replace(cli.Plain(text))
}

func markdown(d *Document) ([]byte, error) {
	var out bytes.Buffer
	paragraph := func(text string) { out.WriteString(text + "\n\n") }
	words := WordingFor(d.Language)
	paragraph("# " + words.Title)
	paragraph(inert(d.About()))
	if len(d.Inputs) > 0 {
		paragraph(words.Files + inert(strings.Join(d.Inputs, ", ")))
	}
	paragraph(words.Verify + "`capstone verify runs/" + d.Info.ID + "`")
	for _, turn := range d.Turns {
		paragraph(fmt.Sprintf("## %d. %s", turn.Number, inert(strings.Join(strings.Fields(turn.Question), " "))))
		answer := turn.Answer
		if status, ok := words.Status[answer.Status]; ok {
			paragraph("**" + status + "**")
		}
		paragraph(answer.Rewrite(inert).String())
		if len(answer.Claims) > 0 {
			paragraph(d.claimTable(answer, words).Markdown())
		}
		if len(answer.Quoted) > 0 {
			paragraph(words.Quoted + inert(strings.Join(answer.Quoted, ", ")))
		}
		var calls []string
		for _, call := range turn.Calls {
			calls = append(calls, fmt.Sprintf("[%s](%s)", inert(call.Record.Capability), call.File()))
		}
		if len(calls) > 0 {
			paragraph(words.Calls + strings.Join(calls, ", "))
		}
	}
	return out.Bytes()[:out.Len()-1], nil
}

func (d *Document) claimTable(answer claim.Answer, words Wording) claim.Table {
	table := claim.Table{Header: words.Claims}
	for _, c := range answer.Claims {
		link := fmt.Sprintf("[%s](%s) %s", c.Ref.Short(), d.Files[c.Ref], inert(c.Path))
		table.Rows = append(table.Rows, []string{inert(c.Show(answer.Language)), inert(c.Label), link})
	}
	return table
}
