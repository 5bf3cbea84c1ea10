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
		filters = []protocol.Filter{{Field: "element_kind", Operator: "eq", Value: a.Of.Kind}}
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
		sentences = append(slices.Clip(sentences), map[bool]string{true: form.Least, false: form.Many}[wantsLeast(a, run)])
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
			found.add(finding{text: text}, s.say(" ", ""))
		}
	}
	if verdict := r.summary(form.Verdict); a.Reduce == "whether" && verdict.known() {
		found.verdict = verdict
	}
	if len(page.at("rows").items()) > 0 {
		found.tables = []claim.Table{s.reportTable(form, page)}
		found.add(finding{text: s.say("The table has the leading rows.", "主要结果见下表。")}, s.say(" ", ""))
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
	sort := &protocol.Sort{Field: by, Direction: map[bool]string{true: "descending", false: "ascending"}[descending != wantsLeast(a, r.run)]}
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

// elementOptions gives, for each study, the option that takes elements of a kind in a role.
// A role that is not listed falls back on the entry with none. A "*" marks a single value.
var elementOptions = map[string]map[string]string{
	"hosting":             {"bus": "buses"},
	"loadability":         {"bus": "*watch_bus"},
	"ptdf":                {"bus": "buses", "bus to": "*to_bus", "line": "lines", "trafo": "trafos"},
	"lodf":                {"line": "lines", "trafo": "trafos", "line outage": "outage_lines", "trafo outage": "outage_trafos"},
	"voltage_sensitivity": {"bus": "buses", "bus again": "injection_buses"},
	"transfer":            {"bus": "from_buses", "bus to": "to_buses"},
	"redispatch":          {"line": "lines", "trafo": "trafos"},
	"restoration":         {"line": "lines", "trafo": "trafos"},
	"protection":          {"bus": "bus"},
	"equivalent":          {"bus boundary": "boundary_buses", "bus internal": "internal_buses"},
}

// neededOptions lists what each study cannot run without, and the question that asks for it.
var neededOptions = map[string]struct {
	options []string
	ask     [2]string
}{
	"transfer":   {[]string{"from_buses", "to_buses"}, [2]string{"From which bus, and to which?", "从哪个母线输送到哪个母线？"}},
	"equivalent": {[]string{"boundary_buses", "internal_buses"}, [2]string{"Which are the boundary buses, and which is an internal bus?", "请给出边界母线和一个内部母线。"}},
	"lodf":       {[]string{"outage_lines|outage_trafos|!lines"}, [2]string{"Which branch is out? Say \"the outage of\" it.", "哪条支路停运？请注明“停运”。"}},
}

// reportOptions turns a report's arguments into the options of its operation.
func (s *session) reportOptions(a grammar.Ask, at state, run grammar.Run) map[string]any {
	options, study := map[string]any{}, run.Analysis
	for _, argument := range a.Arguments {
		if argument.Number != nil {
			s.numberOption(options, study, argument.Role, *argument.Number)
			continue
		}
		elements := s.pointed(*argument.Of, at, "")
		s.attend(elements)
		if argument.Role == "between" && len(elements) == 2 {
			s.elementOption(options, study, "from", elements[:1])
			elements, argument.Role = elements[1:], "to"
		}
		s.elementOption(options, study, argument.Role, elements)
	}
	switch {
	case study == "hosting" && a.Of.Kind == "load":
		options["kind"] = "load"
	case study == "transfer" && run.Method != "":
		options["method"] = run.Method
	case study == "protection" && options["bus"] != nil:
		options["scenario"] = "sc"
	case study == "equivalent" && len(run.Options) == 0:
		options["equivalent_type"] = "ward"
	case options["generation_scaling"] != nil && options["load_scaling"] == nil && a.Of.Kind == "load":
		s.decline("Which factors are the loads'? List theirs and the generation's separately.", "请分别给出负荷和发电的各时段系数。")
	}
	need := neededOptions[study]
	for _, alternatives := range need.options {
		if !slices.ContainsFunc(strings.Split(alternatives, "|"), func(name string) bool {
			absent, negated := strings.CutPrefix(name, "!")
			return (options[absent] != nil) != negated
		}) {
			s.decline("%s", "%s", s.own(need.ask))
		}
	}
	return options
}

func (s *session) elementOption(options map[string]any, study, role string, elements []element) {
	kind, rules := elements[0].Kind, elementOptions[study]
	name := cmp.Or(rules[kind+" "+role], rules[kind])
	if options[name] != nil {
		name = rules[kind+" again"]
	}
	name, single := strings.CutPrefix(name, "*")
	values := indices(elements, kind)
	if name == "" || options[name] != nil || len(values) < len(elements) || single && len(values) > 1 {
		s.decline("I could not tell what part %s has in this study.", "无法确定%s 在该分析中的作用。", s.series(labels(elements)))
	}
	if options[name] = values; single {
		options[name] = values[0]
	}
	once(&s.identities, strings.ReplaceAll(name, "_", " ")+s.say(": ", "：")+s.list(labels(elements)))
}

var factorWords = map[string][2]string{
	"load":       {"factors on every load, an hour each", "全部负荷按各系数缩放，每个时段一小时"},
	"generation": {"factors on every generator and static generator, an hour each", "全部发电按各系数缩放，每个时段一小时"},
}

func (s *session) numberOption(options map[string]any, study, role string, n grammar.Number) {
	limited := slices.Contains([]string{"hosting", "transfer", "restoration"}, study) || isSeries(study)
	name := ""
	switch {
	case role == "power_factor" && n.Unit == "" && study == "hosting":
		name = "power_factor"
	case (role == "change" || role == "up") && n.Unit == "percent" && study == "hosting":
		name = "max_voltage_change_percent"
	case isSeries(study) && (role == "load" || role == "generation") && (n.Unit == "" || n.Unit == "times" || n.Unit == "percent"):
		steps, _ := options[role+"_scaling"].([]float64)
		options[role+"_scaling"] = append(steps, n.Value/map[bool]float64{true: 100, false: 1}[n.Unit == "percent"])
		once(&s.identities, s.own(factorWords[role]))
		return
	case n.Unit == "percent" && (limited && !slices.Contains([]string{"voltage", "change", "up", "other"}, role) || study == "redispatch"):
		name = "max_loading_percent"
	case n.Unit == "p.u." && limited:
		name = map[bool]string{true: "min_vm_pu", false: "max_vm_pu"}[n.Value < 1]
	}
	if name == "" || options[name] != nil {
		s.decline("I could not tell what part %s has in this study.", "无法确定%s 在该分析中的作用。", echo(n.Text))
	}
	options[name] = n.Value
	once(&s.identities, strings.ReplaceAll(name, "_", " ")+s.say(": ", "：")+echo(n.Text))
}
