package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
)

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
		if study == "hosting" && argument.Number != nil && argument.Number == wantedPower(a) {
			continue
		} else if argument.Number != nil {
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
		once(&s.identities, s.say("for new load", "按新增负荷计算"))
	case study == "hosting":
		once(&s.identities, s.say("for new generation", "按新增发电计算"))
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
		s.noPartFor(s.series(labels(elements)))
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
		options[role+"_scaling"] = append(steps, n.Value/ifElse(n.Unit == "percent", 100.0, 1.0))
		once(&s.identities, s.own(factorWords[role]))
		return
	case n.Unit == "percent" && (limited && !slices.Contains([]string{"voltage", "change", "up", "other"}, role) || study == "redispatch"):
		name = "max_loading_percent"
	case n.Unit == "p.u." && limited:
		name = ifElse(n.Value < 1, "min_vm_pu", "max_vm_pu")
	}
	if name == "" || options[name] != nil {
		s.noPartFor(echo(n.Text))
	}
	options[name] = n.Value
	once(&s.identities, strings.ReplaceAll(name, "_", " ")+s.say(": ", "：")+echo(n.Text))
}

func (s *session) noPartFor(what string) {
	s.decline("I could not tell what part %s has in this study.", "无法确定%s 在该分析中的作用。", what)
}

// wantedPower returns the size that a question would connect, as in "can bus 7 take 5 MW?", or nil.
func wantedPower(a grammar.Ask) *grammar.Number {
	for _, argument := range a.Arguments {
		if n := argument.Number; n != nil && strings.HasSuffix(n.Unit, "W") {
			return n
		}
	}
	return nil
}
