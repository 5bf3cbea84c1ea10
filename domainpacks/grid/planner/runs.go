package planner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// optionRule says what an option of the vocabulary sets, and for which analyses.
type optionRule struct {
	field    string
	value    any
	analyses string
	words    [2]string
}

const (
	acStudies    = "powerflow contingency double_contingency restoration hosting loadability voltage_sensitivity transfer timeseries series_contingency"
	sweeps       = "contingency double_contingency series_contingency"
	faultStudies = "short_circuit protection"
	phaseStudies = " three_phase series_three_phase"
	estimates    = "estimation bad_data remove_bad_data observability"
)

var optionRules = map[string]optionRule{
	"q_limits":          {"enforce_q_lims", true, acStudies, [2]string{"reactive limits on", "计及无功限值"}},
	"no_q_limits":       {"enforce_q_lims", false, acStudies, [2]string{}},
	"distributed_slack": {"distributed_slack", true, "powerflow", [2]string{"distributed slack", "分布式平衡"}},
	"flat_start":        {"init", "flat", "powerflow", [2]string{"flat start", "平启动"}},
	"tap_control":       {"auto_taps", true, "powerflow", [2]string{"automatic tap control", "自动调档"}},
	"power_limits":      {"flow_limit", "power", "opf binding", [2]string{"ratings limit apparent power", "按视在功率限制支路"}},
	"three_phase":       {"", nil, faultStudies + phaseStudies, [2]string{}},
	"unbalanced":        {"", nil, phaseStudies, [2]string{}},
	"per_phase":         {"", nil, "three_phase", [2]string{}},
	"2ph":               {"fault", "2ph", faultStudies, [2]string{"two-phase fault", "两相短路"}},
	"1ph":               {"fault", "1ph", faultStudies, [2]string{"single-phase fault", "单相接地短路"}},
	"2ph_earth":         {"fault", "2ph_earth", faultStudies, [2]string{"two-phase-to-earth fault", "两相接地短路"}},
	"max_case":          {"", nil, faultStudies, [2]string{}},
	"min_case":          {"case", "min", faultStudies, [2]string{"minimum case", "最小方式"}},
	"short_circuit":     {"scenario", "sc", "protection", [2]string{"against a short circuit", "按短路校核"}},
	"typical_values":    {"typical_values", true, faultStudies + phaseStudies, [2]string{"typical values for missing data", "缺失数据取典型值"}},
	"skip_islanding":    {"skip_islanding", true, sweeps, [2]string{"outages that cut off buses left out", "不计造成解列的停运"}},
	"contingency":       {"n_minus_one", true, "transfer", [2]string{"N-1 secure", "满足 N-1"}},
	"unrestorable":      {"", nil, "restoration", [2]string{"the table has those that leave load cut off", "表中为仍有负荷无法恢复的停运"}},
	"simulated":         {"simulate_seed", 0, estimates, [2]string{"simulated measurements", "模拟量测"}},
	"ward":              {"equivalent_type", "ward", "equivalent", [2]string{"Ward", "Ward"}},
	"xward":             {"equivalent_type", "xward", "equivalent", [2]string{"extended Ward", "扩展 Ward"}},
	"rei":               {"equivalent_type", "rei", "equivalent", [2]string{"REI", "REI"}},
	"high_load":         {words: [2]string{"high-load case", "高负荷场景"}},
	"high_generation":   {words: [2]string{"high-generation case", "高发电场景"}},
}

// valueRules does the same for the options that take a number.
var valueRules = map[string]optionRule{
	"duration":         {field: "tk_s", analyses: "short_circuit"},
	"fault_r":          {field: "r_fault_ohm", analyses: faultStudies},
	"fault_x":          {field: "x_fault_ohm", analyses: faultStudies},
	"emergency_rating": {field: "emergency_loading_percent", analyses: sweeps},
	"seed":             {field: "simulate_seed", analyses: estimates},
}

func (r optionRule) fits(analysis string) bool {
	return r.analyses == "" || slices.Contains(strings.Fields(r.analyses), analysis)
}

// needsAC lists the quantities that a DC study does not compute.
var needsAC = []string{"voltage", "voltage_kv", "q", "s", "power_factor", "voltage_drop", "reactive_loss",
	"voltage_percent", "voltage_drop_percent", "voltage_deviation", "voltage_deviation_percent", "q_headroom", "q_footroom", "q_margin",
	"voltage_sag", "voltage_sag_percent", "voltage_kv_drop", "voltage_margin", "voltage_headroom", "voltage_footroom", "reactive_injection", "efficiency", "iterations"}

// subjectOf returns the quantity that decides which analysis an ask needs.
func subjectOf(a grammar.Ask) string {
	id := a.Quantity
	if a.Of.Rank != nil {
		id = cmp.Or(id, a.Of.Rank.By)
	}
	if a.Of.Filter != nil {
		id = cmp.Or(id, a.Of.Filter.Quantity)
	}
	return cmp.Or(id, map[string]string{"overloaded": "loading", "undervoltage": "voltage", "overvoltage": "voltage"}[a.Of.State])
}

func (s *session) supplies(analysis, quantity string) bool {
	return slices.ContainsFunc(strings.Fields(s.words.Analyses[analysis].Sources), func(source string) bool { return s.words.Quantities[quantity].In[source] != "" })
}

func isSweep(run grammar.Run) bool {
	return run.Analysis == "contingency" || run.Analysis == "double_contingency"
}

func isSeries(analysis string) bool {
	return analysis == "timeseries" || analysis == "series_contingency" || analysis == "series_three_phase"
}

// choose completes a run from the conversation and from the quantity asked for.
// Its analysis stays empty if the input data could answer.
func (s *session) choose(a grammar.Ask, run grammar.Run) grammar.Run {
	if a.Form == grammar.Report {
		return run
	}
	quantity := subjectOf(a)
	if old := s.Run; s.continued && run.Analysis == "" && !a.Silent {
		fits := quantity == "" || s.supplies(old.Analysis, quantity) && (old.Method != "dc" || !slices.Contains(needsAC, quantity) && quantity != "loss")
		if isSweep(old) { // a sweep goes on only while the talk is of extremes and limits
			fits = fits && len(s.Layers) == s.start && !a.Earlier && (a.Outage || a.Of.Rank != nil || a.Of.Filter != nil || a.Of.State != "" || old.Outages != nil && old.Outages.Named())
		}
		if fits && (quantity != "" || old.Analysis != "short_circuit") {
			run = run.Over(old)
		}
	}
	phased := len(a.Phases) > 0 || slices.Contains(run.Options, "three_phase") || slices.Contains(run.Options, "unbalanced") || slices.Contains(run.Options, "per_phase")
	if (run.Analysis == "" || run.Analysis == "powerflow") && phased && (quantity == "" || s.supplies("three_phase", quantity)) {
		run.Analysis = "three_phase"
	}
	if (run.Analysis == "" || run.Analysis == "powerflow") && quantity != "" && !s.supplies("powerflow", quantity) {
		for _, id := range []string{"short_circuit", "opf", "three_phase"} {
			if s.supplies(id, quantity) && s.words.Quantities[quantity].Column("model", a.Of.Kind) == "" {
				run.Analysis = id
			}
		}
	}
	if run.Analysis == "" && (run.Method != "" || len(run.Options) > 0) {
		run.Analysis = "powerflow"
	}
	return run
}

// solution is the result of an analysis.
type solution struct {
	reply
	run grammar.Run
}

func (r solution) of() protocol.OfResult {
	return protocol.OfResult{ResultRef: r.at("result_ref").ref()}
}

func (r solution) summary(field string) fact { return r.at("summary", field) }

// size returns the number of rows of one of its tables.
func (r solution) size(dataset string) int {
	for _, d := range r.at("datasets").items() {
		if d.at("dataset").text() == dataset {
			return d.at("row_count").integer()
		}
	}
	return 0
}

// solve runs an analysis, and declines if it has no solution.
func (s *session) solve(at state, run grammar.Run, further map[string]any) solution {
	r := s.attempt(at, run, further)
	if r.fault != nil {
		s.refuse(r.reply)
	}
	switch status := r.at("status").text(); {
	case status == "infeasible":
		s.decline("There is no feasible solution: %s.", "没有可行解：%s。", r.summary("reason"))
	case status != "succeeded" && status != "partial":
		s.decline("The calculation does not converge, so there are no values.%s", "计算不收敛，因此没有结果。%s", s.divergence(r.at("summary")))
	}
	return r
}

// attempt runs an analysis with the options of the run and any further ones.
func (s *session) attempt(at state, run grammar.Run, further map[string]any) solution {
	run.Analysis = cmp.Or(run.Analysis, "powerflow")
	in, options := s.context(at), map[string]any{}
	words := []string{s.analysisName(run)}
	for _, id := range run.Options {
		rule := optionRules[id]
		if !rule.fits(run.Analysis) && id != "typical_values" && id != "skip_islanding" || run.Method == "dc" && id == "q_limits" {
			s.decline("The option %q does not go with this study (%s).", "选项 %q 不适用于该分析（%s）。", strings.NewReplacer("_", " ", "1ph", "single-phase", "2ph", "two-phase").Replace(id), words[0])
		}
		if rule.field != "" && rule.fits(run.Analysis) && (run.Method != "dc" || id != "no_q_limits") {
			options[rule.field] = rule.value
		}
		if rule.analyses == "" {
			in = s.inCase(at, id)
		}
		if rule.fits(run.Analysis) {
			once(&words, s.own(rule.words))
		}
	}
	if isSweep(run) && !hasExtension(s.table, ".con") || run.Analysis == "series_contingency" || run.Analysis == "restoration" && further["lines"] == nil && further["trafos"] == nil {
		words = append(words, s.takeOut(at, &run, &in, options))
	}
	if run.Analysis == "secure_opf" && run.Outages != nil && (run.Outages.Kind != "branch" || run.Outages.Narrowed()) {
		elements := s.resolve(*run.Outages, at, grammar.Run{}, "")
		for _, e := range elements {
			options["outage_"+e.Kind+"s"] = indices(elements, e.Kind)
		}
		words = append(words, s.say("secure against the outage of %s", "计及%s 停运", s.series(labels(elements))))
	}
	for _, id := range slices.Sorted(maps.Keys(run.Values)) {
		if !valueRules[id].fits(run.Analysis) {
			s.decline("The option %q does not go with this study (%s).", "选项 %q 不适用于该分析（%s）。", s.quantity(id), words[0])
		}
		options[valueRules[id].field] = s.inUnitOf(run.Values[id], id, "")
		words = append(words, s.quantity(id)+" "+echo(run.Values[id].Text))
	}
	maps.Copy(options, further)
	words = append(words, s.useTable(run, options)...)
	operation := strings.ReplaceAll(s.words.Analyses[run.Analysis].Operation, "{method}", cmp.Or(run.Method, "ac"))
	r := solution{s.try("analysis.run", protocol.RunAnalysis{InContext: in, Operation: operation, Options: options}), run}
	if r.summary("q_limited_gen_count").known() { // a user's file can turn the limits on
		options["enforce_q_lims"] = true
		once(&words, s.own(optionRules["q_limits"].words))
	}
	once(&s.runs, strings.Join(append(words, s.defaults(run, options)...), s.say(", ", "，")))
	return r
}

func (s *session) analysisName(run grammar.Run) string {
	analysis := s.words.Analyses[cmp.Or(run.Analysis, "powerflow")]
	switch {
	case !strings.Contains(analysis.Operation, "{method}"):
		return s.name(analysis.Name)
	case run.Method == "dc":
		return s.say("DC %s", "直流%s", s.name(analysis.Name))
	}
	return s.say("AC %s", "交流%s", s.name(analysis.Name))
}

// defaults words the choices that the question left open.
func (s *session) defaults(run grammar.Run, options map[string]any) (words []string) {
	if (run.Analysis == "powerflow" || isSweep(run)) && run.Method != "dc" && options["enforce_q_lims"] != true {
		words = append(words, s.say("reactive limits off", "不计无功限值"))
	}
	if run.Analysis == "short_circuit" && options["fault"] == nil {
		words = append(words, s.say("three-phase fault", "三相短路"))
	}
	if run.Analysis == "short_circuit" && options["case"] == nil {
		words = append(words, s.say("maximum case", "最大方式"))
	}
	return words
}

// inCase returns the network in a load and generation case. The case goes under the
// edits, so that what the user added or set keeps the value that they gave.
func (s *session) inCase(at state, id string) protocol.InContext {
	in := s.context(0)
	if at == unedited {
		in = s.context(at)
	}
	for _, c := range s.call(protocol.ListCasesID, in).at("cases").items() {
		if name := c.at("case").text(); "high_"+name == id {
			id = name // the model's own
		}
	}
	patches := []protocol.Patch{{Operation: protocol.ApplyCase, Case: id}}
	for _, l := range s.Layers[:max(at, 0)] {
		patches = append(patches, l.Patches...)
	}
	return s.derive(in, patches).context()
}

func (s *session) derive(in protocol.InContext, patches []protocol.Patch) reply {
	return s.call(protocol.DeriveRevisionID, protocol.DeriveRevision{InContext: in, Patches: patches})
}

// context returns the network that a reply is about.
func (r reply) context() protocol.InContext {
	return protocol.InContext{ContextRef: r.at("context_ref").ref()}
}

var noteWords = map[string][2]string{
	protocol.PlaceholderRatings: {"%s %s have placeholder ratings, so their loading says nothing about overloads.", "%s 个%s的额定值只是占位数据，其负载率不能说明是否过载。"},
	protocol.MissingRatings:     {"%s %s have no rating, so their loading is unknown.", "%s 个%s没有额定值，负载率未知。"},
	protocol.GenerationZeroed:   {"all %s %s of the model are scaled to zero.", "模型中 %s 个%s的缩放系数均为零。"},
	protocol.LoadZeroed:         {"all %s %s of the model are scaled to zero.", "模型中 %s 个%s的缩放系数均为零。"},
	protocol.FarOutsideLimits:   {"this operating point is not realistic, as %[2]s are far outside their limits (%[1]s of them).", "%s 个%s严重越限，该运行点不符合实际。"},
}

// warn adds what a reader must know before trusting a solution's values of a quantity.
func (s *session) warn(r solution, quantity, kind string) {
	for _, note := range r.at("notes").items() {
		code, lead := note.at("code").text(), s.say("Note: ", "注意：")
		if id := caseOf(r.run); id != "" && !strings.HasSuffix(code, "_ratings") {
			lead = s.say("Note on the %s: ", "注意（%s）：", s.own(optionRules[id].words))
		}
		if words, ok := noteWords[code]; ok && (!strings.HasSuffix(code, "_ratings") || quantity == "loading" && (kind == "" || slices.Contains(tablesOf(kind), note.at("table").text()))) {
			s.caveat(lead + s.say(words[0], words[1], note.at("count"), s.kinds(note.at("table").text())))
		}
	}
	for _, assumption := range r.at("assumptions").items() {
		if strings.HasPrefix(assumption.text(), protocol.Warning) {
			s.caveat(s.say("The result carries a %s.", "结果附有警告（%s）。", assumption))
		}
	}
	if r.run.Analysis == "timeseries" || r.run.Analysis == "series_three_phase" {
		s.warnOfSeries(r)
	}
	if cut := r.summary("unsupplied_bus_count"); cut.integer() > 0 && r.summary("lost_load_mw").known() && quantity != "unsupplied" {
		s.caveat(s.say("Buses without supply, which these values leave out: %s, with %s of load.", "有 %s 个母线失电（负荷 %s），上述结果不含这些母线。", cut, r.summary("lost_load_mw")))
	}
	if n := r.summary("islanding_outage_count"); n.integer() > 0 {
		s.caveat(s.say("Outages that split the network, which the dispatch is not secure against: %s.", "有 %s 个停运会造成解列，该调度方案不能防范这些停运。", n))
	}
	if r.summary("low_voltage_solution").yes() {
		s.caveat(s.say("This is a low-voltage solution, not a normal operating point.", "这是低电压解，不是正常运行点。"))
	}
	if assumed := r.size("result.res_assumed"); assumed > 0 {
		s.caveat(s.say("Assumptions: %s.", "假设：%s。", r.at("assumptions")))
	}
	if r.run.Method == "dc" && quantity == "loss" {
		s.caveat(s.say("A DC study neglects losses.", "直流模型不计损耗。"))
	}
}

// warnOfSeries says what a time series left out or could not check.
func (s *session) warnOfSeries(r solution) {
	if n := r.summary("non_converged_count"); n.integer() > 0 {
		s.caveat(s.say("Steps that do not converge, which these values leave out: %s.", "有 %s 个时段不收敛，上述结果不含这些时段。", n))
	}
	if n := r.summary("unsupplied_bus_count"); n.integer() > 0 {
		s.caveat(s.say("Buses without supply, which these values leave out: %s.", "有 %s 个母线失电，上述结果不含这些母线。", n))
	}
	switch n := r.summary("unchecked_count"); {
	case !r.summary("violation_h").known():
		s.caveat(s.say("No time in violation is given, because the model sets no limit for %s elements and I assume none. State a loading limit and a voltage band in the question.",
			"模型中有 %s 个元件没有限值，我也不作假设，因此不给出越限时间。请在问题中给出负载率限值和电压范围。", n))
	case n.integer() > 0:
		s.caveat(s.say("Elements with no limit, which were not checked: %s.", "有 %s 个元件没有限值，未作检查。", n))
	}
}

// noteImport adds what reading a user's file approximated, as far as it could change an answer.
func (s *session) noteImport(context reply) {
	for _, note := range context.at("notes").items() {
		if code := note.at("code").text(); code == protocol.ImportApproximated || code == protocol.NoBaseVoltage {
			once(&s.caveats, s.say("From the file's import report: %s.", "文件导入报告：%s。", note.at("message")))
		}
	}
}
