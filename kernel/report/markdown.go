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

// wording is a report's own text in one language.
type wording struct {
	title, about, files, verify, quoted, calls string
	claims                                     []string
	status                                     map[claim.Status]string
}

func wordingFor(language string) wording {
	if strings.HasPrefix(language, "zh") {
		return wording{
			title: "分析报告", about: "应用 %s，运行 %s，开始于 %s。已回答 %d，未作答 %d，失败 %d。", files: "所用文件：",
			verify: "每个数值都链接到其证据。核验命令：", quoted: "引自问题或指南、并非计算所得：", calls: "调用：",
			claims: []string{"数值", "含义", "证据"}, status: map[claim.Status]string{claim.Declined: "未作答。", claim.Failed: "失败。"},
		}
	}
	return wording{
		title: "Report", about: "Application %s, run %s, started %s. %d answered, %d declined, %d failed.", files: "Files used: ",
		verify: "Each value links to its evidence. To check it all, run: ", quoted: "Quoted from a question or a guide, not computed: ", calls: "Calls: ",
		claims: []string{"Value", "Meaning", "Evidence"}, status: map[claim.Status]string{claim.Declined: "Declined.", claim.Failed: "Failed."},
	}
}

// inert keeps questions, answers and data from becoming links, images, HTML,
// headings or code blocks. Lists and emphasis do no harm, and stay.
func inert(text string) string {
	return strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "`", "\\`", "#", `\#`, "~", `\~`, "&", `\&`).Replace(cli.Plain(text))
}

func markdown(d *Document) ([]byte, error) {
	var out bytes.Buffer
	paragraph := func(text string) { out.WriteString(text + "\n\n") }
	words := wordingFor(d.Language)
	paragraph("# " + words.title)
	paragraph(fmt.Sprintf(words.about, inert(d.Info.Application), d.Info.ID, d.Info.Started.Format("2006-01-02 15:04 UTC"),
		d.Count(claim.Answered), d.Count(claim.Declined), d.Count(claim.Failed)))
	if len(d.Inputs) > 0 {
		paragraph(words.files + inert(strings.Join(d.Inputs, ", ")))
	}
	paragraph(words.verify + "`capstone verify runs/" + d.Info.ID + "`")
	for _, turn := range d.Turns {
		paragraph(fmt.Sprintf("## %d. %s", turn.Number, inert(strings.Join(strings.Fields(turn.Question), " "))))
		answer := turn.Answer
		if status, ok := words.status[answer.Status]; ok {
			paragraph("**" + status + "**")
		}
		paragraph(answer.Rewrite(inert).String())
		if len(answer.Claims) > 0 {
			paragraph(d.claimTable(answer, words).Markdown())
		}
		if len(answer.Quoted) > 0 {
			paragraph(words.quoted + inert(strings.Join(answer.Quoted, ", ")))
		}
		var calls []string
		for _, call := range turn.Calls {
			calls = append(calls, fmt.Sprintf("[%s](%s)", inert(call.Record.Capability), call.File()))
		}
		if len(calls) > 0 {
			paragraph(words.calls + strings.Join(calls, ", "))
		}
	}
	return out.Bytes()[:out.Len()-1], nil
}

func (d *Document) claimTable(answer claim.Answer, words wording) claim.Table {
	table := claim.Table{Header: words.claims}
	for _, c := range answer.Claims {
		link := fmt.Sprintf("[%s](%s) %s", c.Ref.Short(), d.Files[c.Ref], inert(c.Path))
		table.Rows = append(table.Rows, []string{inert(c.Show(answer.Language)), inert(c.Label), link})
	}
	return table
}
