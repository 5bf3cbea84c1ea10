package powerflow

import (
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// DC is the operation powerflow.dc.
var DC = study.Define(study.Spec{ID: "powerflow.dc", Title: "DC power flow", Pandapower: "rundcpp", FailsAsError: true}, runDC)

// DCTolerance is the largest mismatch of a DC power flow, per unit.
const DCTolerance = 1e-8

// runDC solves the linear, lossless approximation of the network.
func runDC(job *study.Job, options protocol.DCOptions) (*study.Outcome, error) {
	c, err := BuildDC(job.Net, options.DCSettings, options.EquipmentModels)
	if err != nil {
		return nil, err
	}
	outcome := SolveDC(c).Results(options.TrafoLoading).Outcome(DCTolerance)
	outcome.Assumptions = append(outcome.Assumptions, DCAssumptions(c)...)
	return outcome, nil
}

// BuildDC is Build for a DC study.
func BuildDC(net *network.Network, settings protocol.DCSettings, equipment protocol.EquipmentModels) (*circuit.Circuit, error) {
	c, err := Build(net, circuit.Options{PiTransformers: settings.TrafoModel == "pi", Trafo3wLosses: equipment.Trafo3wLosses, SwitchRX: equipment.SwitchRXRatio})
	if err != nil {
		return nil, err
	}
	return c, CheckDC(c)
}

// DCAssumptions returns what every DC result rests on.
func DCAssumptions(c *circuit.Circuit) []string {
	assumptions := []string{"losses, reactive power and voltage magnitudes are neglected"}
	if c.Regulated() {
		assumptions = append(assumptions, "FACTS devices stay at their given firing angle")
	}
	return assumptions
}

// SolveDC finds the angles of a circuit that has passed CheckDC.
func SolveDC(c *circuit.Circuit) Point {
	va, _ := newton.NewDC(&c.System, c.Analyze()).Angles(DCTolerance)
	return Point{Circuit: c, Va: va}
}

// CheckDC reports, as network.Problems, the branches that a DC power flow cannot model.
func CheckDC(c *circuit.Circuit) error {
	var problems network.Problems
	for i := range c.Branches {
		if b := &c.Branches[i]; b.Active && imag(b.Z) == 0 {
			name, row := c.Element(i)
			field := map[string]string{"line": "x_ohm_per_km", "trafo": "vk_percent", "impedance": "xft_pu", "xward": "x_ohm", "ssc": "x_ohm"}[name]
			problems.Add(c.Net.Table(name), row, field, "a DC power flow needs a reactance")
		}
	}
	return problems.Err()
}
