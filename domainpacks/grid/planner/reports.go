package planner

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/domainpacks/grid/planner/vocabulary"
	"capstone/kernel/claim"
)

//go:embed reports.yaml
var reportData []byte

// reportForm is an entry of reports.yaml.
type reportForm struct {
	Sentences   []string
	Many, Least string
	Verdict     string
	Table       struct {
		Name, Columns, By string
		Always            bool
	}
}

var reportForms = sync.OnceValue(func() (forms map[string]reportForm) {
	vocabulary.Decode(reportData, &forms)
	return forms
})

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\w+)(?::(\w+))?\}`) })

// report runs a study that has a report of its own, and words its summary.
func (s *session) report(a grammar.Ask, at state, run grammar.Run) (found finding) {
	form := reportForms()[run.Analysis]
	if run.Method == "dc" && run.Analysis != "transfer" && (optionRules["q_limits"].fits(run.Analysis) || isSeries(run.Analysis)) {
		s.decline("This study (%s) has only an AC form.", "该分析（%s）只有交流形式。", s.analysisName(run))
	}
	r := s.solve(at, run, s.reportOptions(a, at, run))
	s.warn(r, "loading", "")
	rows, sentences := r.size("result."+form.Table.Name), form.Sentences
	var filters []protocol.Filter
	if slices.Contains(run.Options, "unrestorable") {
		filters, rows, form.Table.Always = []protocol.Filter{{Field: "unrestored_load_mw", Operator: "gt", Value: 0}}, r.summary("unrestorable_count").integer(), true
	} else if grammar.IsBranch(a.Of.Kind) && (run.Analysis == "binding" || form.Many != "") && strings.Contains(form.Table.Columns, "element_kind") {
		filters = []protocol.Filter{equals("element_kind", a.Of.Kind)}
	}
	var page reply
	if rows > 1 || rows == 1 && form.Table.Always {
		page = s.reportRows(a, r, form, filters)
	}
	read := r.summary
	switch first := page.at("rows", 0); {
	case run.Analysis == "binding" && filters != nil && rows > 0:
		found.text = s.say("%s at their limit: %s.", "达到限值的%s有 %s 个。", capital(s.kinds(a.Of.Kind)), page.at("row_count"))
	case run.Analysis == "lodf" && rows > 1 && !wantsLeast(a, run): // its first row is the lost branch itself
		sentences = append(slices.Clip(sentences), form.Many)
	case form.Many != "" && first.known():
		read = func(field string) fact { return first.at(field) }
		sentences = append(slices.Clip(sentences), ifElse(wantsLeast(a, run), form.Least, form.Many))
	}
	for _, pair := range sentences {
		english, chinese, _ := strings.Cut(pair, " | ")
		whole := true
		text := placeholder().ReplaceAllStringFunc(s.own([2]string{english, chinese}), func(match string) string {
			field, kind, _ := strings.Cut(strings.Trim(match, "{}"), ":")
			value := read(field)
			if whole = whole && value.known(); kind != "" {
				return s.identify(cmp.Or(read(kind).text(), kind), value, fact{}, false)
			}
			if strings.HasSuffix(field, "_mw") && whole {
				value = s.express(value, "MW", a.Unit)
			}
			return value.String()
		})
		if whole {
			found.add(finding{text: text})
		}
	}
	if verdict := r.summary(form.Verdict); a.Reduce == "whether" && verdict.known() {
		found.verdict = verdict
	} else if a.Reduce == "whether" && run.Analysis == "binding" {
		found.verdict = s.calculate("any", ifElse(page.at("row_count").known(), page.at("row_count"), r.summary("binding_constraint_count")))
	}
	if size := wantedPower(a); size != nil && run.Analysis == "hosting" {
		if rows != 1 {
			s.decline("At which one bus?", "请指明一个母线。")
		}
		found.verdict = s.holdsAgainst(r.summary("hosting_capacity_mw"), "gte", *size)
	}
	if len(page.at("rows").items()) > 0 {
		found.tables = []claim.Table{s.reportTable(form, page)}
		found.add(finding{text: s.say("The table has the leading rows.", "主要结果见下表。")})
	}
	if found.text == "" {
		s.decline("This study (%s) gives no value here: nothing limits it, or the elements named split the network.", "该分析（%s）在此没有结果：没有限制因素，或所指元件会使网络解列。", s.analysisName(run))
	}
	return found
}

// wantsLeast reports whether an ask is about the low end of a report's table.
func wantsLeast(a grammar.Ask, run grammar.Run) bool {
	rank := a.Of.Rank
	return rank != nil && (rank.Order == grammar.Min || rank.Order == grammar.Worst && run.Analysis == "hosting")
}

// reportRows returns the leading rows of a report's table.
func (s *session) reportRows(a grammar.Ask, r solution, form reportForm, filters []protocol.Filter) reply {
	const shown = 10
	by, descending := strings.CutPrefix(form.Table.By, "-")
	sort := sortBy(by, descending != wantsLeast(a, r.run))
	return s.query(0, source{dataset: "result." + form.Table.Name, solution: &r}, strings.Fields(form.Table.Columns), filters, sort, shown)
}

// headings words the columns of the reports' tables.
var headings = map[string][2]string{
	"element_kind": {"Kind", "类型"}, "element_type": {"Kind", "类型"}, "element_index": {"Index", "索引"}, "element": {"Index", "索引"},
	"index": {"Bus", "母线"}, "bus": {"Bus", "母线"}, "bus_index": {"Bus", "母线"}, "injection_bus": {"Injection at bus", "注入母线"},
	"outage_kind": {"Outage kind", "停运元件类型"}, "outage_index": {"Outage index", "停运元件索引"}, "ptdf": {"PTDF", "PTDF"}, "lodf": {"LODF", "LODF"},
	"hosting_capacity_mw": {"Hosting capacity", "可接入容量"}, "limited_by": {"Limited by", "限制因素"},
	"dvm_dq_pu_per_mvar": {"dV/dQ", "dV/dQ"}, "dvm_dp_pu_per_mw": {"dV/dP", "dV/dP"},
	"lost_load_mw": {"Load cut off", "失电负荷"}, "restored_load_mw": {"Load restored", "恢复负荷"}, "tie_kind": {"Tie kind", "联络元件类型"}, "tie_index": {"Tie index", "联络元件索引"},
	"p_before_mw": {"Before", "调整前"}, "p_after_mw": {"After", "调整后"}, "delta_p_mw": {"Change", "调整量"},
	"limit_name": {"Constraint", "约束"}, "limit": {"Limit", "限值"}, "shadow_price": {"Shadow price", "影子价格"},
	"measurement_index": {"Measurement", "量测"}, "measurement_type": {"Type", "量测类型"}, "normalized_residual": {"Normalised residual", "标准化残差"},
	"severity": {"Severity", "严重程度"}, "message": {"Finding", "问题"},
	"switch_id": {"Switch", "开关"}, "protection_type": {"Device", "保护类型"}, "trip_melt": {"Trips", "是否动作"}, "trip_melt_time_s": {"Time", "动作时间"},
}

func (s *session) reportTable(form reportForm, page reply) (table claim.Table) {
	fields := strings.Fields(form.Table.Columns)
	for _, field := range fields {
		table.Header = append(table.Header, s.own(headings[field]))
	}
	for _, row := range page.at("rows").items() {
		var cells []string
		for _, field := range fields {
			cells = append(cells, row.at(field).String())
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}
