package shortcircuit

import (
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// End is one end of a branch.
type End = perunit.End

// sign is 1 at a from end and -1 at a to end.
func sign(e End) float64 { return float64(1 - 2*(e&1)) }

// NoEnd stands for the end of a switch that has no branch.
const NoEnd End = -1

// SwitchEnds returns the branch end whose current passes through each switch. One that
// joins two buses with no impedance has none, since those buses are a single node.
func (s *Study) SwitchEnds() []End {
	t := s.Net.Table("switch")
	ends, bus, element := make([]End, t.Len()), t.Floats("bus"), t.Floats("element")
	for row, et := range t.Texts("et") {
		if ends[row] = NoEnd; et != "b" {
			target := s.Net.Table(network.SwitchTargets[et])
			at, _ := target.Row(int(element[row]))
			side, branches := network.EndAt(target, at, bus[row]), s.BranchesAt(target.Name, at)
			ends[row] = End(2*branches[min(side, len(branches)-1)] + min(side, 1))
		}
	}
	for i, row := range s.SwitchRows {
		ends[row] = End(2 * (s.First["switch"] + i))
	}
	return ends
}
