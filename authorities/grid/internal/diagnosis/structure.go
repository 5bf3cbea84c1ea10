package diagnosis

import (
	"errors"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/newton"
	"capstone/kernel/table"
)

// checkValues reports what no study would accept, and whether there is nothing of the kind.
func (e *examination) checkValues() bool {
	err := e.Net.Validate()
	if !e.reportProblems(err) && err != nil {
		e.reportWhole(invalidValue, fatal, "%v", err)
	}
	return err == nil
}

func (e *examination) reportProblems(err error) bool {
	problems, ok := errors.AsType[network.Problems](err)
	for _, p := range problems {
		check, t, blame := invalidValue, e.Net.Table(p.Table), float64(fatal)
		switch {
		case strings.HasPrefix(p.Message, "there is no "):
			check = missingBus
		case strings.Contains(p.Message, "the same bus"):
			check = rivalSources
		case strings.Contains(p.Message, "joins buses of"):
			check, blame = mixedLevels, wrong // a bus with the wrong voltage is the likelier cause
		}
		row, _ := t.Row(p.Index)
		e.report(check, blame, t, row, p.Field, "%s", strings.TrimSpace(p.Field+" "+p.Message))
	}
	return ok
}

// opinion is the voltage that one branch expects at one of its buses.
type opinion struct {
	t       *table.Table
	row     int
	field   string
	kv      float64
	farBus  int // of a line or a switch, or -1
	differs bool
}

// opinions returns, by bus row, what each connected branch says of its voltage.
func (e *examination) opinions() [][]opinion {
	buses := e.Net.Table("bus")
	kv, all := buses.Floats("vn_kv"), make([][]opinion, buses.Len())
	join := func(t *table.Table, a, b string, counts func(row int) bool) {
		ends := [2][]float64{t.Floats(a), t.Floats(b)}
		e.each(t, func(row int) {
			from, fromOK := buses.Row(int(ends[0][row]))
			if to, ok := buses.Row(int(ends[1][row])); ok && fromOK && counts(row) {
				differs := math.Abs(kv[from]-kv[to]) > 1e-6*kv[from]
				all[from] = append(all[from], opinion{t, row, b, kv[to], to, differs})
				all[to] = append(all[to], opinion{t, row, a, kv[from], from, differs})
			}
		})
	}
	join(e.Net.Table("line"), "from_bus", "to_bus", func(int) bool { return true })
	kinds := e.Net.Table("switch").Texts("et")
	join(e.Net.Table("switch"), "bus", "element", func(row int) bool { return kinds[row] == "b" })
	for _, t := range []*table.Table{e.Net.Table("trafo"), e.Net.Table("trafo3w")} {
		for _, field := range network.BusFields(t.Name) {
			name := "vn_" + field[:2] + "_kv"
			bus, rated := t.Floats(field), t.Floats(name)
			e.each(t, func(row int) {
				if at, ok := buses.Row(int(bus[row])); ok {
					all[at] = append(all[at], opinion{t, row, name, rated[row], -1, math.Abs(rated[row]/kv[at]-1) > e.NomVoltageTolerance})
				}
			})
		}
	}
	return all
}

// checkLevels blames a bus if none of its branches agrees with it, and otherwise the branch that does not.
func (e *examination) checkLevels() {
	buses, all := e.Net.Table("bus"), e.opinions()
	kv, outvoted := buses.Floats("vn_kv"), make([]bool, buses.Len())
	for row, opinions := range all {
		outvoted[row] = len(opinions) > 0 && !slices.ContainsFunc(opinions, func(o opinion) bool { return !o.differs })
	}
	for row, opinions := range all {
		for i, o := range opinions {
			switch {
			case !o.differs:
			case outvoted[row] && i == 0 && (o.farBus >= 0 || len(opinions) > 1 || !e.swapped(o.t, o.row) && slices.Index(kv, kv[row]) == row && !slices.Contains(kv[row+1:], kv[row])):
				check := map[bool]string{true: mixedLevels, false: ratedVoltage}[o.farBus >= 0]
				e.report(check, wrong+5+float64(min(len(opinions), 10)), buses, row, "vn_kv", "vn_kv is %v, but what is connected to it is for %v kV", kv[row], o.kv).try(o.kv)
			case o.farBus >= 0 && o.farBus < row && !outvoted[row] && !outvoted[o.farBus]:
				e.report(mixedLevels, wrong, o.t, o.row, o.field, "it joins buses of %v kV and %v kV", o.kv, kv[row])
			case o.farBus >= 0 || outvoted[row] && len(opinions) > 1:
			case e.swapped(o.t, o.row):
				hv, lv := o.t.Floats("hv_bus")[o.row], o.t.Floats("lv_bus")[o.row]
				e.report(ratedVoltage, wrong+19, o.t, o.row, "hv_bus", "its high- and low-voltage sides are swapped").try(lv).also("lv_bus", hv)
			default:
				e.report(ratedVoltage, wrong+3, o.t, o.row, o.field, "%s is %v, but that side's bus is for %v kV", o.field, o.kv, kv[row]).try(kv[row])
			}
		}
	}
}

func (e *examination) swapped(t *table.Table, row int) bool {
	buses := e.Net.Table("bus")
	fits := func(bus, rated string) bool {
		at, ok := buses.Row(int(t.Floats(bus)[row]))
		return ok && math.Abs(t.Floats(rated)[row]/buses.Floats("vn_kv")[at]-1) <= e.NomVoltageTolerance
	}
	return fits("hv_bus", "vn_lv_kv") && fits("lv_bus", "vn_hv_kv")
}

func (e *examination) checkSwitches() {
	type place struct {
		kind         string
		bus, element float64
	}
	t, first := e.Net.Table("switch"), map[place]int{}
	bus, element := t.Floats("bus"), t.Floats("element")
	for row, kind := range t.Texts("et") {
		at := place{kind, bus[row], element[row]}
		if kind == "b" {
			at.bus, at.element = min(at.bus, at.element), max(at.bus, at.element)
		}
		if other, ok := first[at]; ok {
			e.report(parallelSwitches, remark, t, row, "", "it is in the same place as switch %d", other)
		} else {
			first[at] = t.Index[row]
		}
	}
}

// checkShifts finds vector groups that do not add up around a loop: with no
// load at all, they leave an angle across the transformer's impedance.
func (e *examination) checkShifts(c *circuit.Circuit) {
	const vectorGroup = 25 // degrees; phase shifters stay below it
	t := e.Net.Table("trafo")
	shift, hv, lv := t.FloatsOr("shift_degree", 0), e.levels(t, "hv_bus"), e.levels(t, "lv_bus")
	if !slices.ContainsFunc(shift, func(degrees float64) bool { return math.Abs(degrees) >= vectorGroup }) {
		return
	}
	peers, va := map[[2]float64][]float64{}, newton.UnloadedAngles(&c.System)
	e.each(t, func(row int) {
		peers[[2]float64{hv[row], lv[row]}] = append(peers[[2]float64{hv[row], lv[row]}], shift[row])
	})
	for _, shifts := range peers {
		slices.Sort(shifts)
	}
	for row, b := range c.BranchesOf("trafo") {
		if !b.Active || math.Abs(va[b.From]-va[b.To]-b.Shift) < 1e-3 {
			continue
		}
		alike := peers[[2]float64{hv[row], lv[row]}]
		usual := alike[(len(alike)-1)/2]
		if len(alike) == 1 {
			usual = 0
		}
		if math.Abs(math.Remainder(shift[row]-usual, 360)) >= vectorGroup {
			e.report(oddShift, suspicious+10, t, row, "shift_degree", "shift_degree is %v, and the other paths between its buses shift by another angle", shift[row]).try(usual)
		}
	}
}
