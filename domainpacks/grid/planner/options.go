package planner

import (
	"slices"
	"strings"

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

func (s *session) unfitOption(option, study string) {
	s.decline("The option %q does not go with this study (%s).", "选项 %q 不适用于该分析（%s）。", option, study)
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
