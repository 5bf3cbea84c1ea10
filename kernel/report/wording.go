package report

import (
	"fmt"
	"strings"

	"capstone/kernel/claim"
)

// Wording is a report's own text in one language.
type Wording struct {
	Title, Files, Verify, Quoted, Calls           string
	Findings, Assumptions, Details, Workbook, Cut string
	Question, Rest                                string
	// Claims is the header of a table of claims.
	Claims []string
	Status map[claim.Status]string

	about string
}

// WordingFor returns the text for a BCP 47 tag.
func WordingFor(language string) Wording {
	if strings.HasPrefix(language, "zh") {
		return Wording{
			Title: "分析报告", about: "应用 %s，运行 %s，开始于 %s。已回答 %d，未作答 %d，失败 %d。", Files: "所用文件：",
			Verify: "每个数值都链接到其证据。核验命令：", Quoted: "引自问题或指南、并非计算所得：", Calls: "调用：",
			Findings: "结论", Assumptions: "假设", Details: "详情", Workbook: "下载全部表格（XLSX）", Cut: "部分图表过大，未收入本报告；请在工作台中查看。",
			Question: "问题", Rest: "完整回答",
			Claims: []string{"数值", "含义", "证据"}, Status: map[claim.Status]string{claim.Declined: "未作答。", claim.Failed: "失败。"},
		}
	}
	return Wording{
		Title: "Report", about: "Application %s, run %s, started %s. %d answered, %d declined, %d failed.", Files: "Files used: ",
		Verify: "Each value links to its evidence. To check it all, run: ", Quoted: "Quoted from a question or a guide, not computed: ", Calls: "Calls: ",
		Findings: "Findings", Assumptions: "Assumptions", Details: "Details", Workbook: "Download all tables (XLSX)",
		Cut:      "Some pictures or tables are too large for this report; the workbench shows them.",
		Question: "question", Rest: "Full answer",
		Claims: []string{"Value", "Meaning", "Evidence"}, Status: map[claim.Status]string{claim.Declined: "Declined.", claim.Failed: "Failed."},
	}
}

// About says in one line what ran and how its turns ended.
func (d *Document) About() string {
	return fmt.Sprintf(WordingFor(d.Language).about, d.Info.Application, d.Info.ID, d.Info.Started.Format("2006-01-02 15:04 UTC"),
		d.Count(claim.Answered), d.Count(claim.Declined), d.Count(claim.Failed))
}
