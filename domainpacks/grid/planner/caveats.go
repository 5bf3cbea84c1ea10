package planner

import (
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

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
			if code == protocol.MissingRatings {
				s.unrated = note.at("count")
			}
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

// requireRatings declines a test of loading that found nothing, if some branches could not be tested.
func (s *session) requireRatings(test *grammar.Filter, matches int) {
	if test != nil && test.Quantity == "loading" && matches == 0 && s.unrated.known() {
		s.decline("I cannot say. No branch that has a rating fits, but at least %s have none, so their loading is unknown. Ask for their currents or flows instead.",
			"无法判断。有额定值的支路中没有符合条件的，但至少有 %s 条支路没有额定值，负载率未知。请改问电流或功率。", s.unrated)
	}
}
