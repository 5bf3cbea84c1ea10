// Package cgmes reads the EQ, TP, SSH, SV and boundary profiles of CGMES 2.4.15
// and 3.0. A node-breaker model gets a bus for each connectivity node, and a
// bus-branch model one for each topological node.
package cgmes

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
)

// CGMES gives everything in physical units, and states no frequency that a power flow needs.
const baseMVA, frequency = 100, 50

type reader struct {
	*assemble.Builder
	*model
	nodeBreaker bool
	buses       map[*object]int
	// references holds the topological nodes that the saved state measures its angles from.
	references     map[*object]bool
	stateIsCurrent bool
	moved          []string // the machines whose solved power is not their scheduled one
}

// Read returns the network that a set of files describes, given their contents by name.
func Read(files map[string][]byte) (*network.Network, error) {
	m := &model{objects: map[string]*object{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := m.load(name, files[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	r := &reader{Builder: assemble.New("", baseMVA, frequency), model: m, buses: map[*object]int{}, references: map[*object]bool{}}
	for _, step := range []func(){r.survey, r.compareStates, r.guessBaseVoltages, r.addBuses, r.addEquipment, r.noteDispatch} {
		if m.err == nil {
			step()
		}
	}
	if m.err != nil {
		return nil, m.err
	}
	return r.Finish(), nil
}

// survey decides between the two kinds of model, and says which profile is missing.
func (r *reader) survey() {
	terminals, hasTopology := 0, false
	r.nodeBreaker = true
	for _, o := range r.order {
		switch o.class {
		case "TopologicalIsland":
			r.references[o.link("AngleRefTopologicalNode")] = true
		case "TopologicalNode":
			hasTopology = true
		case "Terminal":
			equipment := o.link("ConductingEquipment")
			if equipment == nil || equipment.class == "" {
				o.fail("ConductingEquipment", "no file defines its equipment; an EQ profile is missing")
			}
			terminals++
			r.nodeBreaker = r.nodeBreaker && (o.has("ConnectivityNode") || !o.has("TopologicalNode"))
		}
	}
	if terminals == 0 {
		r.err = errors.New("no file holds equipment; the EQ profile is missing")
	}
	for _, o := range r.order {
		if o.class == "Terminal" && r.node(o) == nil && r.err == nil && !passive(o.link("ConductingEquipment")) {
			o.fail("", "it is connected to no node%s", map[bool]string{false: "; the TP profile is missing"}[hasTopology])
		}
	}
}

func (r *reader) node(terminal *object) *object {
	if r.nodeBreaker {
		return terminal.link("ConnectivityNode")
	}
	return topological(terminal)
}

func topological(terminal *object) *object {
	return cmp.Or(terminal.link("TopologicalNode"), terminal.link("ConnectivityNode").link("TopologicalNode"))
}

func (r *reader) bus(terminal *object) int { return r.buses[r.node(terminal)] }

// level returns the voltage level that a node or a piece of equipment is in.
func level(o *object) *object {
	container := cmp.Or(o.link("ConnectivityNodeContainer"), o.link("EquipmentContainer"))
	return cmp.Or(container.link("VoltageLevel"), container)
}

func nominalKV(o *object) float64 {
	return cmp.Or(o.link("BaseVoltage").number("nominalVoltage", 0), level(o).link("BaseVoltage").number("nominalVoltage", 0))
}

// guessBaseVoltages gives a value to the base voltages that only a missing
// boundary set defines. Voltages in kV, currents and powers do not depend on it.
func (r *reader) guessBaseVoltages() {
	for _, class := range []string{"VoltageLevel", "PowerTransformerEnd"} {
		for _, o := range r.order {
			base := o.link("BaseVoltage")
			if o.class != class || base == nil || base.class != "" || base.has("nominalVoltage") {
				continue
			}
			low, high := o.number("lowVoltageLimit", 0), o.number("highVoltageLimit", 0)
			named, _ := strconv.ParseFloat(o.text("name"), 64)
			kv := o.number("ratedU", named)
			if low > 0 && high > low {
				kv = math.Round((low+high)/2*1000) / 1000
			}
			if kv > 0 && !math.IsInf(kv, 0) {
				base.properties = append(base.properties, property{name: "nominalVoltage", text: fmt.Sprint(kv)})
				r.Warn("the boundary set is missing, so per-unit voltages rest on a base voltage inferred from limits or ratings", fmt.Sprint(kv, " kV"))
			}
		}
	}
}

// nodeKV falls back on what is connected, as it must for a node of a boundary set that was not given.
func (r *reader) nodeKV(node *object, terminals []*object) float64 {
	kv := cmp.Or(nominalKV(node), nominalKV(topological(terminals[0])))
	for _, terminal := range terminals {
		equipment := terminal.link("ConductingEquipment")
		if end := terminal.first("PowerTransformerEnd"); kv == 0 && end != nil {
			kv = cmp.Or(nominalKV(end), end.number("ratedU", 0))
		} else if kv == 0 {
			kv = nominalKV(equipment)
			for _, other := range equipment.all("Terminal") {
				kv = cmp.Or(kv, nominalKV(r.node(other)))
			}
		}
	}
	return kv
}

func (r *reader) addBuses() {
	var nodes []*object
	attached := map[*object][]*object{}
	for _, o := range r.order {
		if node := r.node(o); o.class == "Terminal" && node != nil {
			attached[node] = append(attached[node], o)
		}
	}
	for _, described := range []bool{true, false} { // in the order of the files, then those that no file describes
		for _, o := range r.order {
			if !described && o.class == "Terminal" {
				o = r.node(o)
			}
			if _, done := r.buses[o]; attached[o] != nil && !done {
				r.buses[o], nodes = len(nodes), append(nodes, o)
			}
		}
	}
	for index, node := range nodes {
		terminals := attached[node]
		kv, tn := r.nodeKV(node, terminals), topological(terminals[0])
		if !(kv > 0) {
			terminals[0].fail("", "no file gives the base voltage of its node %s; the boundary set may be missing", node.id)
			return
		}
		if node.class == "" && len(terminals) == 1 {
			terminals[0].link("ConductingEquipment").fail("", "it ends at the node %s, which no file defines; the boundary set or a TP profile is missing", node.id)
		} else if node.class == "" {
			r.Mention("the boundary set is missing, so its nodes take the voltage of their lines", node.id)
		}
		saved, limits := tn.first("SvVoltage"), cmp.Or(level(node), level(tn))
		row := r.Bus(assemble.Bus{
			Index: index, Name: r.busName(node, tn, terminals), KV: kv, Vm: saved.number("v", 0) / kv, Degrees: saved.number("angle", 0),
			MinVm: limits.number("lowVoltageLimit", 0) / kv, MaxVm: limits.number("highVoltageLimit", 0) / kv, InService: true,
		}).Text(assemble.IDField, node.id).Text("substation", limits.link("Substation").text("name"))
		if r.nodeBreaker && tn != nil {
			row.Text("topological_node", tn.name())
		}
	}
}

// busName prefers the names that people know: a busbar's, or that of a topological node with nothing else in it.
func (r *reader) busName(node, tn *object, terminals []*object) string {
	if !r.nodeBreaker {
		return node.name()
	}
	if len(tn.all("ConnectivityNode")) == 1 && tn.has("name") {
		return tn.name()
	}
	for _, terminal := range terminals {
		if equipment := terminal.link("ConductingEquipment"); equipment.class == "BusbarSection" {
			return equipment.name()
		}
	}
	if container := level(node).text("name"); !strings.Contains(node.name(), container) {
		return container + " " + node.name()
	}
	return node.name()
}

// passive reports whether equipment has no part in a balanced power flow.
func passive(o *object) bool {
	return slices.Contains([]string{
		"BusbarSection", "Junction", "Ground", "GroundDisconnector", "GroundingImpedance", "PetersenCoil", "SurgeArrester", "WaveTrap",
	}, o.class)
}

// equipment is a piece of conducting equipment, with its terminals in order.
type equipment struct {
	*object
	terminals []*object
	inService bool
}

func connected(terminal *object) bool { return terminal.flag("connected", true) }

func (r *reader) addEquipment() {
	for _, o := range r.order {
		terminals := slices.DeleteFunc(o.all("Terminal"), func(t *object) bool { return t.link("ConductingEquipment") != o })
		add, ends := r.adder(o.class)
		if passive(o) || len(terminals) == 0 && add == nil {
			continue
		}
		e := equipment{o, sortedBy(terminals, "sequenceNumber"), o.flag("inService", o.first("SvStatus").flag("inService", true))}
		switch {
		case add == nil && e.inService:
			o.fail("", "this kind of equipment is not modelled, and the results would be wrong without it")
		case add == nil:
			r.Mention("equipment that is not modelled and is out of service is left out", o.name())
		case len(terminals) == 0 && !o.defined:
			o.fail("", "no file defines it; an EQ profile is missing")
		case len(terminals) < ends:
			o.fail("", "it has %d terminals, and needs %d", len(terminals), ends)
		default:
			add(e)
		}
		if r.err != nil {
			return
		}
	}
}

// adder returns how to add equipment of a class, and how many terminals it needs.
func (r *reader) adder(class string) (add func(equipment), terminals int) {
	switch class {
	case "ACLineSegment", "SeriesCompensator", "EquivalentBranch":
		return r.addLine, 2
	case "Switch", "Breaker", "Disconnector", "LoadBreakSwitch", "ProtectedSwitch", "DisconnectingCircuitBreaker", "Fuse", "Jumper", "Recloser", "Sectionaliser":
		return r.addSwitch, 2
	case "PowerTransformer":
		return r.addTransformer, 2
	case "EnergyConsumer", "ConformLoad", "NonConformLoad", "StationSupply", "AsynchronousMachine":
		return r.addLoad, 1
	case "LinearShuntCompensator", "NonlinearShuntCompensator", "EquivalentShunt":
		return r.addShunt, 1
	case "SynchronousMachine", "ExternalNetworkInjection", "PowerElectronicsConnection", "EnergySource":
		return r.addMachine, 1
	case "EquivalentInjection":
		return r.addEquivalent, 1
	case "StaticVarCompensator":
		return r.addCompensator, 1
	case "CsConverter", "VsConverter":
		return r.addConverter, 1
	}
	return nil, 0
}
