package circuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

// Device is an SVC, a TCSC or an SSC in service, in per unit. The system holds
// it at Setting, which a power flow moves if the device is Controlled.
type Device struct {
	Table      string
	Row        int
	Node       int32 // its bus; the to bus of a TCSC
	Branch     int   // of a TCSC or an SSC
	Controlled bool
	// Target is the voltage at Node, or the active power that enters a TCSC there.
	Target float64
	// Setting is the inductive susceptance of an SVC or a TCSC, or the reactive
	// power that an SSC injects at its inner bus.
	Setting, Min, Max float64
	Reactor           Reactor
}

// Reactor is a thyristor-controlled reactor in parallel with a capacitor.
type Reactor struct{ XL, XC float64 }

// Susceptance returns the inductive susceptance at a firing angle, in degrees.
func (r Reactor) Susceptance(degrees float64) float64 {
	alpha := degrees * radiansPerDegree
	return (2*(math.Pi-alpha)+math.Sin(2*alpha))/(math.Pi*r.XL) + 1/r.XC
}

// FiringAngle undoes Susceptance, which falls from 90° to 180°.
func (r Reactor) FiringAngle(susceptance float64) float64 {
	low, high := 90.0, 180.0
	for range 52 {
		if middle := (low + high) / 2; r.Susceptance(middle) > susceptance {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// Regulated reports whether a device's setting is left for the power flow to find.
func (c *Circuit) Regulated() bool {
	return slices.ContainsFunc(c.Devices, func(d Device) bool { return d.Controlled })
}

// Set moves a device, and the system with it.
func (c *Circuit) Set(d *Device, setting float64) {
	switch d.Table {
	case "svc":
		c.Shunt[d.Node] -= complex(0, setting-d.Setting)
	case "tcsc":
		c.Branches[d.Branch].Z = complex(0, 1/setting)
	default:
		c.Power[c.Branches[d.Branch].To] += complex(0, setting-d.Setting)
	}
	d.Setting = setting
}

// addSeriesCapacitors leaves each TCSC's reactance to addSeriesReactors.
func (c *Circuit) addSeriesCapacitors() {
	t, branches := c.Net.Table("tcsc"), c.BranchesOf("tcsc")
	from, to := t.Floats("from_bus"), t.Floats("to_bus")
	for row, on := range network.InService(t) {
		branches[row] = perunit.Branch{From: c.Node(from[row]), To: c.Node(to[row]), Z: 1i, Ratio: 1, Active: on != 0}
	}
}

func (c *Circuit) addDevices() {
	t := c.Net.Table("svc")
	c.EachConnected(t, func(row, busRow int) {
		node := c.NodeOf[busRow]
		c.addReactor(t, node, Device{Row: row, Node: node, Target: t.Floats("set_vm_pu")[row]})
	})
	c.addSeriesReactors()
	t = c.Net.Table("ssc")
	c.EachConnected(t, func(row, busRow int) {
		d := Device{
			Table: "ssc", Row: row, Node: c.NodeOf[busRow], Branch: c.First["ssc"] + row, Min: math.Inf(-1), Max: math.Inf(1),
			Controlled: column(t, "controllable", 1).at(row) != 0, Target: t.Floats("set_vm_pu")[row],
		}
		if inner := c.Branches[d.Branch].To; !d.Controlled {
			c.Kind[inner], c.Vm[inner] = perunit.PV, column(t, "vm_internal_pu", 1).at(row)
		}
		c.Devices = append(c.Devices, d)
	})
}

// addSeriesReactors gives each TCSC the reactance of its firing angle.
func (c *Circuit) addSeriesReactors() {
	t := c.Net.Table("tcsc")
	for row, b := range c.BranchesOf("tcsc") {
		if b.Active {
			c.addReactor(t, b.From, Device{Row: row, Node: b.To, Branch: c.First["tcsc"] + row, Target: t.Floats("set_p_to_mw")[row] / c.BaseMVA})
		}
	}
}

func (c *Circuit) addReactor(t *table.Table, level int32, d Device) {
	d.Table, d.Controlled = t.Name, column(t, "controllable", 1).at(d.Row) != 0
	d.Reactor = Reactor{t.Floats("x_l_ohm")[d.Row] / c.BaseOhm(level), t.Floats("x_cvar_ohm")[d.Row] / c.BaseOhm(level)}
	d.Min = d.Reactor.Susceptance(column(t, "max_angle_degree", 180).at(d.Row))
	d.Max = d.Reactor.Susceptance(column(t, "min_angle_degree", 90).at(d.Row))
	c.Set(&d, d.Reactor.Susceptance(t.Floats("thyristor_firing_angle_degree")[d.Row]))
	c.Devices = append(c.Devices, d)
}
