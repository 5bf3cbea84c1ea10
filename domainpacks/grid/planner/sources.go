package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
)

// source is one column of one dataset. A quantity has several if it spans kinds, phases or ends.
type source struct {
	kind, dataset, field string
	// part words the phase or the end, if the column is of one.
	part string
	// solution is nil for input data.
	solution *solution
}

// sources returns the columns that hold a quantity for one kind of element.
func (s *session) sources(a grammar.Ask, id, kind string, at state, run grammar.Run, sc scope) []source {
	q := s.words.Quantities[id]
	template := ""
	for from := range strings.FieldsSeq(s.words.Analyses[cmp.Or(run.Analysis, "powerflow")].Sources) {
		template = cmp.Or(template, q.Column(from, kind))
	}
	if input := q.Column("model", kind); input != "" && (template == "" || run.Analysis == "") {
		s.noteInput(id, kind, sc.rows[kind], at)
		return s.spell(a, source{kind: kind, dataset: "network." + kind, field: input})
	}
	if template == "" {
		s.notProvided(s.quantity(id), s.kinds(kind), s.analysisName(run))
	}
	r := s.solveFor(id, at, run, sc)
	if kind == "bus" && (id == "p" || id == "q") {
		s.caveat(s.say("A bus's power is what is consumed there, so an injection is negative.", "母线功率以吸收为正，注入为负。"))
	}
	table := cmp.Or(s.words.Analyses[r.run.Analysis].Table, "res_{kind}")
	return s.spell(a, source{kind: kind, dataset: "result." + strings.ReplaceAll(table, "{kind}", kind), field: template, solution: &r})
}

// solveFor runs the analysis that gives a quantity, with the options that the quantity needs.
func (s *session) solveFor(id string, at state, run grammar.Run, sc scope) solution {
	if run.Method == "dc" && slices.Contains(needsAC, id) {
		s.decline("A DC study does not compute the %s. Ask for an AC one.", "直流模型不计算%s，请改用交流计算。", s.quantity(id))
	}
	if s.Unrated && id == "loading" && sc.kind != "trafo" {
		s.decline("What is the current rating of the line? Its loading needs one.", "线路的额定电流是多少？计算负载率需要它。")
	}
	further := map[string]any{}
	if run.Analysis == "short_circuit" {
		if buses := indices(append(sc.named, sc.buses...), "bus"); len(buses) > 0 {
			further["bus"] = buses
		}
		if id == "ip" || id == "ith" || id == "ib" {
			further[id] = true
		}
		if sc.kind != "bus" {
			further["branch_results"] = true
		}
	}
	r := s.solve(at, run, further)
	s.warn(r, id, sc.kind)
	return r
}

var sideWords = map[string][2]string{
	"from": {"at the from end", "首端"}, "to": {"at the to end", "末端"}, "hv": {"on the high-voltage side", "高压侧"}, "lv": {"on the low-voltage side", "低压侧"},
}

// spell fills the side and the phase into a column's name.
func (s *session) spell(a grammar.Ask, template source) (out []source) {
	if template.field == "i_ka" && a.Side != "" {
		template.field = "i_{side}_ka"
	}
	if template.field == "loading_percent" && len(a.Phases) > 0 {
		template.field = "loading_{phase}_percent"
	}
	ends := ifElse(template.kind == "line", []string{"from", "to"}, []string{"hv", "lv"})
	sides, phases := []string{""}, []string{""}
	switch sided := strings.Contains(template.field, "{side}"); {
	case !sided && a.Side != "":
		s.decline("That quantity has no separate value for each end of a %s.", "%s的该量不区分两端。", s.kind(template.kind))
	case !sided:
	case a.Side == "both" || a.Side == "" && strings.HasPrefix(template.field, "v"): // a voltage has no usual end
		sides = ends
	case a.Side == "to" || a.Side == "lv":
		sides = ends[1:]
	default:
		sides = ends[:1]
	}
	if phased := strings.Contains(template.field, "{phase}"); phased && len(a.Phases) > 0 {
		phases = a.Phases
	} else if phased {
		phases = []string{"a", "b", "c"}
	} else if len(a.Phases) > 0 {
		s.decline("That quantity has no separate value for each phase.", "该量不区分相别。")
	}
	for _, side := range sides {
		for _, phase := range phases {
			c := template
			c.field = strings.NewReplacer("{side}", side, "{phase}", phase).Replace(c.field)
			if c.part = s.own(sideWords[side]); phase != "" {
				c.part = strings.TrimSpace(s.say("in phase %s %s", "%[2]s %[1]s 相", strings.ToUpper(phase), c.part))
			}
			out = append(out, c)
		}
	}
	return out
}

func (s *session) notProvided(quantity, of, study string) {
	s.decline("I have no %s for %s from this study (%s).", "该分析（%[3]s）不提供%[2]s的%[1]s。", quantity, of, study)
}
