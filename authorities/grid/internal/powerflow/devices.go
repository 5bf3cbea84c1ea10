package powerflow

import (
	"capstone/authorities/grid/internal/perunit"
)

// deviceResults fills the tables of SVCs, TCSCs and SSCs.
func (s *state) deviceResults() {
	series, _ := s.twoEnded("tcsc", "from", "to", &s.OtherLoss)
	series.addLargerCurrent()
	series.drop("i_from_ka", "i_to_ka")
	seriesAngle, seriesOhm := addNulls(series.Table, "thyristor_firing_angle_degree"), addNulls(series.Table, "x_ohm")

	svc := s.newTable("svc")
	angle, ohm, q := addNulls(svc, "thyristor_firing_angle_degree"), addNulls(svc, "x_ohm"), svc.AddNumbers("q_mvar")
	vm, va := addNulls(svc, "vm_pu"), addNulls(svc, "va_degree")

	ssc := s.newTable("ssc")
	sscQ := ssc.AddNumbers("q_mvar")
	s.innerResults("ssc", ssc, func(row, busRow int, power complex128) {
		sscQ[row] = imag(power)
		s.buses.add(busRow, complex(0, imag(power)))
		s.OtherLoss += complex(real(power), 0)
	})
	sscVm, sscVa := addNulls(ssc, "vm_pu"), addNulls(ssc, "va_degree")

	for _, d := range s.Devices {
		if s.Kind[d.Node] == perunit.Dead {
			continue
		}
		switch row := d.Row; d.Table {
		case "tcsc":
			seriesAngle[row], seriesOhm[row] = d.Reactor.FiringAngle(d.Setting), s.BaseOhm(s.Branches[d.Branch].From)/d.Setting
		case "svc":
			power := s.atVoltage(d.Node, complex(0, d.Setting*s.BaseMVA))
			s.consume(s.BusRow(s.Net.Table("svc").Floats("bus")[row]), power)
			angle[row], ohm[row], q[row] = d.Reactor.FiringAngle(d.Setting), s.BaseOhm(d.Node)/d.Setting, imag(power)
			vm[row], va[row] = s.vm[d.Node], s.va[d.Node]
		default:
			sscVm[row], sscVa[row] = s.vm[d.Node], s.va[d.Node]
			// The converter supplies whatever reactive power its inner bus needs.
			inner := s.Branches[d.Branch].To
			s.balance[inner] -= complex(0, imag(s.Injection[inner])*s.BaseMVA)
		}
	}
}
