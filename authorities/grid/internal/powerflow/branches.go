package powerflow

import (
	"math"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/table"
)

var sqrt3 = math.Sqrt(3)

// branchResults fills the columns that all two-ended branches have, and
// returns the currents at both ends.
func (s *state) branchResults(name, a, b string) (t *table.Table, iA, iB []float64) {
	t = table.New("res_"+name, s.Net.Table(name).Index)
	pA, qA := t.AddNumbers("p_"+a+"_mw"), t.AddNumbers("q_"+a+"_mvar")
	pB, qB := t.AddNumbers("p_"+b+"_mw"), t.AddNumbers("q_"+b+"_mvar")
	pl, ql := t.AddNumbers("pl_mw"), t.AddNumbers("ql_mvar")
	iA, iB = t.AddNumbers("i_"+a+"_ka"), t.AddNumbers("i_"+b+"_ka")
	vmA, vaA := t.AddNumbers("vm_"+a+"_pu"), t.AddNumbers("va_"+a+"_degree")
	vmB, vaB := t.AddNumbers("vm_"+b+"_pu"), t.AddNumbers("va_"+b+"_degree")
	branches := s.BranchesOf(name)
	for row := range branches {
		branch := &branches[row]
		f, to := branch.From, branch.To
		var sA, sB complex128
		if branch.Active {
			sA, sB = s.flow(branch)
			s.injection[f] += sA
			s.injection[to] += sB
			sA, sB = perunit.Scale(sA, s.BaseMVA), perunit.Scale(sB, s.BaseMVA)
			s.loss += sA + sB
		}
		pA[row], qA[row], pB[row], qB[row] = real(sA), imag(sA), real(sB), imag(sB)
		pl[row], ql[row] = real(sA+sB), imag(sA+sB)
		vmA[row], vaA[row], vmB[row], vaB[row] = s.vm[f], s.va[f], s.vm[to], s.va[to]
		iA[row] = math.Sqrt(perunit.SquaredAbs(sA)) / (sqrt3 * s.vm[f] * s.BaseKV[f])
		iB[row] = math.Sqrt(perunit.SquaredAbs(sB)) / (sqrt3 * s.vm[to] * s.BaseKV[to])
	}
	return t, iA, iB
}

func (s *state) lineResults() *table.Table {
	t, iFrom, iTo := s.branchResults("line", "from", "to")
	lines := s.Net.Table("line")
	rated, derating, parallel := lines.Floats("max_i_ka"), lines.FloatsOr("df", 1), lines.FloatsOr("parallel", 1)
	current, loading := t.AddNumbers("i_ka"), t.AddNumbers("loading_percent")
	for row := range current {
		current[row] = max(iFrom[row], iTo[row])
		loading[row] = 100 * current[row] / (rated[row] * derating[row] * parallel[row])
	}
	return t
}

func (s *state) trafoResults(measure string) *table.Table {
	t, iHV, iLV := s.branchResults("trafo", "hv", "lv")
	trafos := s.Net.Table("trafo")
	rated, derating, parallel := trafos.Floats("sn_mva"), trafos.FloatsOr("df", 1), trafos.FloatsOr("parallel", 1)
	vnHV, vnLV := trafos.Floats("vn_hv_kv"), trafos.Floats("vn_lv_kv")
	pHV, qHV, pLV, qLV := t.Floats("p_hv_mw"), t.Floats("q_hv_mvar"), t.Floats("p_lv_mw"), t.Floats("q_lv_mvar")
	loading := t.AddNumbers("loading_percent")
	for row := range loading {
		mva := sqrt3 * max(iHV[row]*vnHV[row], iLV[row]*vnLV[row])
		if measure == "power" {
			mva = max(math.Hypot(pHV[row], qHV[row]), math.Hypot(pLV[row], qLV[row]))
		}
		loading[row] = 100 * mva / (rated[row] * derating[row] * parallel[row])
	}
	return t
}
