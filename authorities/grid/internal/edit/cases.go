package edit

import (
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

// caseTable holds the load and generation cases that a model defines.
const caseTable = "study_case"

// studyCase is a named case, with the tap positions that go with it by transformer index.
type studyCase struct {
	protocol.StudyCase
	taps map[int]float64
}

func scaledCase(name, source string, load, sgen float64, taps map[int]float64) studyCase {
	return studyCase{protocol.StudyCase{Case: name, Source: source, Scaling: protocol.CaseScaling{Load: &load, Sgen: &sgen}}, taps}
}

// scaled pairs each table with its share of a case.
func scaled(s *protocol.CaseScaling) map[string]**float64 {
	return map[string]**float64{"load": &s.Load, "sgen": &s.Sgen, "gen": &s.Gen}
}

// casesOf lists the cases that a model defines, those it is published with, and those that every model has.
func casesOf(defined *table.Table, modelID string) (cases []studyCase) {
	for row, name := range defined.Texts("name") {
		c := protocol.StudyCase{Case: name, Source: "model"}
		for kind, share := range scaled(&c.Scaling) {
			if x := defined.Floats(kind + "_scaling")[row]; !math.IsNaN(x) {
				*share = &x
			}
		}
		cases = append(cases, studyCase{StudyCase: c})
	}
	published := map[string][]studyCase{ // the scenario argument of the pandapower function
		"mv_oberrhein": {scaledCase("load", "model", 0.6, 0, map[int]float64{114: -2, 142: -3}),
			scaledCase("generation", "model", 0.1, 0.8, map[int]float64{114: 0, 142: 0})},
	}
	for _, c := range append(published[modelID], scaledCase("high_load", "built_in", 1, 0, nil),
		scaledCase("high_generation", "built_in", 0.1, 1, nil), scaledCase("rated", "built_in", 1, 1, nil)) {
		if findCase(cases, c.Case) < 0 {
			cases = append(cases, c)
		}
	}
	return cases
}

func findCase(cases []studyCase, name string) int {
	return slices.IndexFunc(cases, func(c studyCase) bool { return strings.EqualFold(c.Case, name) })
}

// Cases lists the load and generation cases that can be applied to a network.
func Cases(net *network.Network, modelID string) (list []protocol.StudyCase) {
	for _, c := range casesOf(net.Table(caseTable), modelID) {
		list = append(list, c.StudyCase)
	}
	return list
}

// defineCase stores a case, in place of any with the same name, and returns its index.
func (s *session) defineCase(name string, scaling protocol.CaseScaling) []int {
	d := s.draft(caseTable)
	if row := slices.IndexFunc(d.table().Texts("name"), func(old string) bool { return strings.EqualFold(old, name) }); row >= 0 {
		s.do(Edit{Action: remove, Table: caseTable, Rows: runs([]int{row})})
	}
	v := values{"name": name}
	for kind, share := range scaled(&scaling) {
		if *share != nil {
			v[kind+"_scaling"] = **share
		}
	}
	d.indexRows()
	index := d.next
	s.do(Edit{Action: insert, Table: caseTable, Index: index, Values: v})
	return []int{index}
}

func (s *session) applyCase(modelID, name string) error {
	cases := casesOf(s.draft(caseTable).table(), modelID)
	at := findCase(cases, name)
	if at < 0 {
		var names []string
		for _, c := range cases {
			names = append(names, c.Case)
		}
		return capability.Faultf(capability.Validate, capability.InvalidArguments, "the cases are %s", strings.Join(names, ", ")).With("cases", names)
	}
	for _, kind := range []string{"load", "sgen", "gen"} {
		if share, n := *scaled(&cases[at].Scaling)[kind], len(s.draft(kind).index); share != nil && n > 0 {
			s.do(Edit{Action: assign, Table: kind, Rows: [][2]int{{0, n}}, Values: values{"scaling": *share}})
		}
	}
	for row, index := range s.draft("trafo").index {
		if position, ok := cases[at].taps[index]; ok {
			s.do(Edit{Action: assign, Table: "trafo", Rows: runs([]int{row}), Values: values{"tap_pos": position}})
		}
	}
	return nil
}
