package shortcircuit

import (
	"math"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
)

// maxFactor returns the voltage factor c of the maximum case, from table 1 of the standard.
func (s *Study) maxFactor(node int32) float64 {
	if s.BaseKV[node] < 1 && s.LvTolPercent == 6 {
		return 1.05
	}
	return 1.1
}

// voltageFactor returns c for the study's case.
func (s *Study) voltageFactor(node int32) float64 {
	switch {
	case s.Case == "max":
		return s.maxFactor(node)
	case s.BaseKV[node] < 1:
		return 0.95
	}
	return 1
}

// transformerCorrection returns K_T for a leakage in per unit of the rating.
func transformerCorrection(cMax float64, leakage complex128) float64 {
	return 0.95 * cMax / (1 + 0.6*math.Abs(imag(leakage)))
}

func (s *Study) correctBranches() {
	t, branches := s.Net.Table("trafo"), s.BranchesOf("trafo")
	vk, vkr, inStation := t.Floats("vk_percent"), t.Floats("vkr_percent"), t.FloatsOr("power_station_unit", 0)
	for row, k := range s.zeroPlan.Correction {
		b := &branches[row]
		if k == 0 && (inStation[row] != 0 || s.prefault != nil) {
			k = 1
		} else if k == 0 {
			k = transformerCorrection(s.maxFactor(b.To), circuit.Leakage(vk[row], vkr[row]))
			s.assume("transformer impedances are corrected by K_T")
		}
		s.zeroPlan.Correction[row], b.Z = k, perunit.Scale(b.Z, k)
	}
	if s.prefault == nil {
		s.correctThreeWindings()
		s.heatLines()
	}
}

func (s *Study) correctThreeWindings() {
	t, branches := s.Net.Table("trafo3w"), s.BranchesOf("trafo3w")
	s.zeroPlan.PairCorrection = make([][3]float64, t.Len())
	for row := range t.Len() {
		var pairs [3]complex128
		for w, side := range circuit.Sides {
			leakage := circuit.Leakage(t.Floats("vk_" + side + "_percent")[row], t.Floats("vkr_" + side + "_percent")[row])
			k := transformerCorrection(1.1, leakage)
			s.zeroPlan.PairCorrection[row][w], pairs[w] = k, perunit.Scale(leakage, k)
		}
		for w, z := range sequence.StarBranches(s.Circuit, row, pairs) {
			branches[3*row+w].Z = z
		}
		s.assume("transformer impedances are corrected by K_T")
	}
}

// heatLines gives each line, in the minimum case, its resistance at the end of the fault.
func (s *Study) heatLines() {
	t, branches := s.Net.Table("line"), s.BranchesOf("line")
	if s.Case == "max" || t.Len() == 0 {
		return
	}
	rows := sequence.Active(s.Circuit, t)
	celsius := s.data.Need(t, "endtemp_degree", rows)
	s.zeroPlan.Heating = make([]float64, t.Len())
	for _, row := range rows {
		b, k := &branches[row], 1+0.004*(celsius[row]-20)
		s.zeroPlan.Heating[row], b.Z = k, complex(k*real(b.Z), imag(b.Z))
	}
	s.assume("line resistances are taken at their end temperature")
}
