package planner

import (
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
)

// part is something that an ask can say, which changes what the right answer is.
type part struct {
	name  string
	said  bool
	words [2]string
}

func partsOf(a grammar.Ask) []part {
	of := a.Of
	return []part{
		{"quantity", a.Quantity != "", [2]string{"that quantity", "该量"}},
		{"named", of.Named(), [2]string{"particular elements", "指定的元件"}},
		{"place", of.At != nil || of.Hosting != "" || of.Level != nil || of.Construction != "", [2]string{"a part of the network", "所限定的范围"}},
		{"except", len(of.Except) > 0, [2]string{"an exception", "排除条件"}},
		{"filter", of.Filter != nil, [2]string{"a threshold", "阈值"}},
		{"rank", of.Rank != nil, [2]string{"an extreme", "极值"}},
		{"side", a.Side != "", [2]string{"one end of a branch", "支路的某一端"}},
		{"phases", len(a.Phases) > 0, [2]string{"a phase", "相别"}},
		{"statistic", isStatistic(a.Reduce), [2]string{"a mean, a median or a spread", "平均值、中位数或极差"}},
		{"share", a.ShareOf != "", [2]string{"a share", "比例"}},
		{"moves", a.Moves != "", [2]string{"the largest change", "最大变化量"}},
		{"direction", a.Direction, [2]string{"a direction", "方向"}},
	}
}

// selecting names the parts that resolve and pick honour.
const selecting = "named place except filter rank "

// uses declines an ask that has any part but those named, since an answer without it would be to another question.
func (s *session) uses(a grammar.Ask, names string) {
	for _, p := range partsOf(a) {
		if p.said && !slices.Contains(strings.Fields(names), p.name) {
			s.decline("I cannot combine %s with the rest of this question. Ask for the parts one at a time.", "无法把%s与问题的其余部分结合，请分开提问。", s.own(p.words))
		}
	}
}

func isStatistic(reduce string) bool {
	return reduce == "mean" || reduce == "median" || reduce == "spread"
}

// formUses lists the parts of an ask that each form can honour.
var formUses = map[grammar.Form]string{
	grammar.Ends: selecting + "side quantity", grammar.Neighbours: selecting, grammar.Attached: selecting, grammar.Details: selecting + "side",
	grammar.Path: "named", grammar.Distance: "named", grammar.Farthest: "named",
	grammar.Limits:  selecting + "quantity side",
	grammar.Count:   selecting + "quantity side phases share",
	grammar.Whether: selecting + "quantity side phases statistic share",
}
