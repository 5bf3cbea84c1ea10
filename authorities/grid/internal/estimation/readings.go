package estimation

import (
	"cmp"
	"io/fs"
	"maps"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/kernel/sheet"
	"capstone/kernel/table"
)

// reading is a row of pandapower's measurement table.
type reading struct {
	Type        string  `json:"measurement_type"`
	ElementType string  `json:"element_type"`
	Element     int     `json:"element"`
	Side        string  `json:"side"`
	Value       float64 `json:"value"`
	StdDev      float64 `json:"std_dev"`
}

// units gives, for each kind of measurement, how many of a unit make one of pandapower's.
var (
	angleUnits = map[string]float64{"degree": 1, "degrees": 1, "deg": 1, "°": 1, "rad": math.Pi / 180}
	units      = map[string]map[string]float64{
		"v": {"pu": 1}, "p": {"mw": 1, "kw": 1e3, "w": 1e6}, "q": {"mvar": 1, "kvar": 1e3, "var": 1e6}, "i": {"ka": 1, "a": 1e3},
		"va": angleUnits, "ia": angleUnits,
	}
)

// readFile returns a file's measurements, each indexed by its row there.
func readFile(files fs.FS, name string) (*table.Table, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	file, err := sheet.Open(name, data)
	if err != nil {
		return nil, err
	}
	t, err := file.Table(sheet.Column{Name: "measurement_type", Aliases: []string{"meas_type", "type"}}, sheet.Column{Name: "element_type"},
		sheet.Column{Name: "element", Aliases: []string{"element_index"}}, sheet.Column{Name: "side", Optional: true},
		sheet.Column{Name: "value"}, sheet.Column{Name: "std_dev", Aliases: []string{"sigma", "standard_deviation"}},
		sheet.Column{Name: "unit", Aliases: []string{"units"}, Optional: true},
		sheet.Column{Name: "in_service", Aliases: []string{"status", "active", "enabled", "valid"}, Optional: true})
	if err != nil {
		return nil, err
	}
	var readings []reading
	var lines []int
	kind, elementType, element, side, value, stdDev := t.Index("measurement_type"), t.Index("element_type"), t.Index("element"), t.Index("side"), t.Index("value"), t.Index("std_dev")
	unit, inService := t.Index("unit"), t.Index("in_service")
	for row, err := range t.Rows() {
		used := true
		if err == nil && row.Text(inService) != "" {
			used, err = row.Bool(inService)
		}
		if err != nil {
			return nil, err
		} else if !used {
			continue
		}
		r := reading{Type: sheet.Key(row.Text(kind)), ElementType: sheet.Key(row.Text(elementType)), Side: strings.ToLower(row.Text(side))}
		index, badIndex := row.Integer(element)
		var badValue, badStdDev error
		r.Value, badValue = row.Number(value)
		r.StdDev, badStdDev = row.Number(stdDev)
		if err := cmp.Or(badIndex, badValue, badStdDev); err != nil {
			return nil, err
		}
		if given, known := cmp.Or(sheet.Key(row.Text(unit)), row.Text(unit)), units[r.Type]; given != "" && known != nil {
			if known[given] == 0 {
				return nil, row.Errorf(unit, "a measurement of %s is in %s, not %.20q", r.Type, strings.Join(slices.Sorted(maps.Keys(known)), ", "), row.Text(unit))
			}
			r.Value, r.StdDev = r.Value/known[given], r.StdDev/known[given]
		}
		r.Element = int(index)
		readings, lines = append(readings, r), append(lines, row.Line)
	}
	measurements := table.FromRecords(name+" row", readings)
	measurements.Index = lines
	return measurements, nil
}

// Simulated errors, as standard deviations: of a voltage, in p.u.; of a power,
// as a share of its apparent power plus a share of the mean over all meters.
const voltageError, powerError, powerFloor = 0.004, 0.01, 0.001

// simulate measures a power flow: the voltage and power of each bus, and the
// power at the first end of each line and transformer.
func simulate(flow powerflow.Point, seed int) *table.Table {
	c := flow.Circuit
	var readings []reading
	var total, meters float64
	power := func(kind string, index int, side string, s complex128) {
		s = perunit.Scale(s, c.BaseMVA)
		total, meters = total+cmplx.Abs(s), meters+1
		readings = append(readings, reading{"p", kind, index, side, real(s), powerError * cmplx.Abs(s)}, reading{"q", kind, index, side, imag(s), powerError * cmplx.Abs(s)})
	}
	sent := flow.Results("current").Injection
	for row, index := range c.Net.Table("bus").Index {
		if v := flow.V[row]; int(c.NodeOf[row]) == row && c.Kind[row] != perunit.Dead {
			readings = append(readings, reading{"v", "bus", index, "", cmplx.Abs(v), voltageError})
			power("bus", index, "", -sent[row]-perunit.Scale(cmplx.Conj(c.Shunt[row]), perunit.SquaredAbs(v)))
		}
	}
	for _, kind := range []string{"line", "trafo"} {
		for row, b := range c.BranchesOf(kind) {
			if port := b.TwoPort(); b.Active {
				s, _ := port.Flow(flow.V[b.From], flow.V[b.To])
				power(kind, c.Net.Table(kind).Index[row], sides[kind][0], s)
			}
		}
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for i := range readings {
		r := &readings[i]
		if r.Type != "v" {
			r.StdDev += powerFloor * cmp.Or(total/meters, 1)
		}
		r.Value += r.StdDev * random.NormFloat64()
	}
	return table.FromRecords("measurement", readings)
}

// sides names the ends of the branches that can be measured.
var sides = map[string][]string{"line": {"from", "to"}, "trafo": {"hv", "lv"}, "trafo3w": {"hv", "mv", "lv"}, "impedance": {"from", "to"}}

// sideTexts returns the column side, which pandapower may fill with bus indices.
func sideTexts(t *table.Table) []string {
	column := t.Column("side")
	if column == nil || column.Type.IsText() {
		return t.Texts("side")
	}
	texts := make([]string, t.Len())
	for row, bus := range column.Floats {
		if !math.IsNaN(bus) {
			texts[row] = strconv.Itoa(int(bus))
		}
	}
	return texts
}

// findSide returns which end of a branch a side names, by word or by bus, or -1.
func findSide(branches *table.Table, words []string, row int, side string) int {
	if end := slices.Index(words, side); end >= 0 {
		return end
	}
	if bus, err := strconv.ParseFloat(strings.Trim(side, `"`), 64); err == nil {
		return network.EndAt(branches, row, bus)
	}
	return slices.Index(words, strings.Trim(side, `"`)) // a column of words and numbers holds JSON
}
