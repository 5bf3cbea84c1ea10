// Package matpower reads MATPOWER cases (.m and .mat), and writes .m files.
//
// Buses keep their numbers as indices. What pandapower's tables cannot hold
// goes into further columns: charging_percent and unrated of a transformer; limit_kind,
// min_angle_degree and max_angle_degree of a branch; min_p_mw of a DC line;
// offset_eur of a piecewise-linear cost.
package matpower

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// frequency turns susceptances into capacitances and back. Case files state none.
const frequency = 50

// extensions lists the fields in which other tools keep equipment that carries power.
var extensions = []string{"busdc", "convdc", "branchdc", "bus3p", "storage", "switch", "bus_dc", "branch_dc", "tcsc", "svc", "ssc", "vsc",
	"branch_g", "branch_r_asym", "branch_x_asym", "branch_g_asym", "branch_b_asym"}

type converter struct {
	assemble.Report
	fields map[string]*matrix
	net    *network.Network
	bus    *matrix
	busRow map[float64]int
	// kVByNumber spares the map for the low bus numbers, since each branch asks many times.
	kVByNumber []float64
}

// Read returns the network in a case file. Its errors name the line and the field.
func Read(data []byte) (*network.Network, error) {
	data, err := assemble.Text(data)
	if err != nil {
		return nil, err
	}
	name, fields, err := parse(data)
	if err != nil {
		return nil, err
	}
	return convert(name, fields)
}

func convert(name string, fields map[string]*matrix) (*network.Network, error) {
	c := &converter{fields: fields, net: &network.Network{Name: name, FHz: frequency}}
	for _, step := range []func() error{c.checkFields, c.addBuses, c.checkBusNumbers, c.addGenerators, c.addBranches} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	c.Attach(c.net)
	return c.net, nil
}

func (c *converter) part(name string, source *matrix, keep func(row int) bool) part {
	p := newPart(name, source, keep)
	c.net.Tables = append(c.net.Tables, p.Table)
	return p
}

func (c *converter) matrix(name string) *matrix { return cmp.Or(c.fields[name], &matrix{name: name}) }

func (c *converter) checkFields() error {
	for _, name := range []string{"baseMVA", "bus", "gen", "branch"} {
		if c.fields[name] == nil {
			return fmt.Errorf("not a MATPOWER case: it sets no mpc.%s", name)
		}
	}
	base := c.fields["baseMVA"]
	if len(base.values) != 1 || !(base.values[0] > 0) || math.IsInf(base.values[0], 0) {
		return fmt.Errorf("%s: baseMVA must be one number above zero", base.place(-1))
	}
	c.net.SnMVA = base.values[0]
	for _, name := range slices.Sorted(maps.Keys(c.fields)) {
		if layouts[name] != "" {
			if err := c.fields[name].check(); err != nil {
				return err
			}
		} else if group, _, _ := strings.Cut(name, "."); slices.Contains([]string{"A", "N", "reserves", "if", "softlims"}, group) {
			c.Warn("an optimal power flow leaves out the case's own constraints and costs", "mpc."+name)
		} else if extension := c.fields[name]; slices.Contains(extensions, name) && slices.ContainsFunc(extension.values, func(x float64) bool { return x != 0 }) {
			return fmt.Errorf("%s: mpc.%s extends the format with equipment that is not read, so the results would be wrong", extension.place(-1), name)
		} else if !slices.Contains([]string{"version", "baseMVA", "bus_name"}, name) {
			c.Mention("mpc."+name+" is not used", "")
		}
	}
	return nil
}

// kV returns a bus's base voltage. A case that is only in per unit is given 1 kV.
func (c *converter) kV(bus float64) float64 {
	if at := int(bus); at < len(c.kVByNumber) {
		return c.kVByNumber[at]
	}
	return cmp.Or(c.bus.row(c.busRow[bus])[baseKV], 1)
}

func (c *converter) addBuses() error {
	m := c.matrix("bus")
	c.bus, c.busRow = m, make(map[float64]int, m.rows())
	c.kVByNumber = make([]float64, 4*m.rows())
	buses, names, unscaled := c.part("bus", m, func(int) bool { return true }), c.matrix("bus_name"), false
	for row := range m.rows() {
		r := m.row(row)
		earlier, repeated := c.busRow[r[busI]]
		switch {
		case r[busI] != math.Trunc(r[busI]) || r[busI] < 0 || r[busI] > math.MaxInt32:
			return m.errorf(row, busI, "%v is not a bus number", r[busI])
		case repeated:
			return m.errorf(row, busI, "bus %v is already on %s", r[busI], m.place(earlier))
		case !slices.Contains([]float64{pq, pv, ref, isolated}, r[busType]):
			return m.errorf(row, busType, "%v is not 1, 2, 3 or 4", r[busType])
		case r[baseKV] < 0:
			return m.errorf(row, baseKV, "%v is below zero", r[baseKV])
		case r[baseKV] == 0:
			unscaled = true
			c.NoBaseVoltage(int(r[busI]))
		}
		c.busRow[r[busI]], buses.Index[row] = row, int(r[busI])
		if at := int(r[busI]); at < len(c.kVByNumber) {
			c.kVByNumber[at] = cmp.Or(r[baseKV], 1)
		}
	}
	if names.texts != nil && len(names.texts) != m.rows() {
		return fmt.Errorf("%s: bus_name has %d names for %d buses", names.place(-1), len(names.texts), m.rows())
	}
	buses.text("name", func(row int) string {
		if names.texts != nil {
			return names.texts[row]
		}
		return strconv.Itoa(buses.Index[row])
	})
	buses.number("vn_kv", func(r []float64) float64 { return c.kV(r[busI]) })
	buses.number("zone", from(zone))
	buses.number("area", from(busArea))
	buses.number("min_vm_pu", from(vMin))
	buses.number("max_vm_pu", from(vMax))
	buses.flag("in_service", func(r []float64) bool { return r[busType] != isolated })
	if unscaled {
		buses.flag(network.PerUnitOnly, func(r []float64) bool { return r[baseKV] == 0 })
	}
	start := c.part(network.StartTable, m, func(int) bool { return true })
	start.Index = buses.Index
	start.number("vm_pu", from(vm))
	start.number("va_degree", from(va))

	consumers := func(name string, p, q int, qSign float64) part {
		t := c.part(name, m, func(row int) bool { return m.row(row)[p] != 0 || m.row(row)[q] != 0 })
		t.add("bus", table.Integer, from(busI))
		t.number("p_mw", from(p))
		t.number("q_mvar", func(r []float64) float64 { return qSign * r[q] })
		t.flag("in_service", always)
		return t
	}
	consumers("load", pd, qd, 1).number("scaling", constant(1))
	shunts := consumers("shunt", gs, bs, -1)
	shunts.number("vn_kv", func(r []float64) float64 { return c.kV(r[busI]) })
	shunts.number("step", constant(1))
	shunts.number("max_step", constant(1))
	return nil
}

func (c *converter) checkBusNumbers() error {
	check := func(name string, columns ...int) error {
		m := c.matrix(name)
		for row := range m.rows() {
			for _, column := range columns {
				if _, ok := c.busRow[m.row(row)[column]]; !ok {
					return m.errorf(row, column, "there is no bus %v", m.row(row)[column])
				}
			}
		}
		return nil
	}
	return errors.Join(check("gen", genBus), check("branch", fBus, tBus), check("dcline", fBus, tBus))
}
