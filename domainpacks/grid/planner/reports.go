package planner

import "capstone/domainpacks/grid/planner/grammar"

func (s *session) report(_ grammar.Ask, _ state, run grammar.Run) finding {
	s.decline("I cannot yet run this study (%s) from a question.", "暂时不能通过提问运行该分析（%s）。", s.analysisName(run))
	return finding{}
}
