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

const dcTolerance = 1e-8

// runDC solves the linear, lossless approximation of the network.
func runDC(job *study.Job, options protocol.DCOptions) (*study.Outcome, error) {
	c, err := Build(job.Net, circuit.Options{PiTransformers: options.TrafoModel == "pi", Trafo3wLosses: options.Trafo3wLosses, SwitchRX: options.SwitchRXRatio})
	if err != nil {
		return nil, err
	}
	point, err := SolveDC(c)
	if err != nil {
		return nil, err
	}
	outcome := point.Results(options.TrafoLoading).Outcome(dcTolerance)
	outcome.Assumptions = append(outcome.Assumptions, "losses, reactive power and voltage magnitudes are neglected")
	if c.Regulated() {
		outcome.Assumptions = append(outcome.Assumptions, "FACTS devices stay at their given firing angle")
	}
	return outcome, nil
}

// SolveDC finds the angles of a circuit's DC power flow.
func SolveDC(c *circuit.Circuit) (Point, error) {
	if err := CheckDC(c); err != nil {
		return Point{}, err
	}
	va, _ := newton.NewDC(&c.System, c.Analyze()).Angles(dcTolerance)
	return Point{Circuit: c, Va: va}, nil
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
