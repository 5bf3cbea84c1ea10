// Package diagnosis finds the data that is most likely to be wrong in a network.
//
// Checks of the data name suspects, each with a plausible value. If the power
// flow is sick, each of those values is tried, and a suspect whose value cures
// it goes to the top.
package diagnosis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Operation is diagnostic.run.
var Operation = study.Define(study.Spec{ID: protocol.OpDiagnose, Title: "Find errors in the data", Pandapower: "diagnostic", TakesBadData: true}, run)

// The checks. Those that pandapower has keep its names.
const (
	missingBus        = "missing_bus_indices"
	invalidValue      = "invalid_values"
	noSlack           = "no_ext_grid"
	disconnected      = "disconnected_elements"
	mixedLevels       = "different_voltage_levels_connected"
	ratedVoltage      = "nominal_voltages_dont_match"
	oddImpedance      = "implausible_impedance_values"
	oddCapacitance    = "wrong_line_capacitance"
	oddParameter      = "implausible_parameters"
	oddPower          = "implausible_power"
	oddShift          = "inconsistent_phase_shift"
	offType           = "deviation_from_std_type"
	wrongSign         = "wrong_reference_system"
	rivalSources      = "multiple_voltage_controlling_elements_per_bus"
	parallelSwitches  = "parallel_switches"
	overload          = "overload"
	voltageOutOfRange = "voltage_out_of_range"
)

// How sure a finding is to be an error. A hunch is only reported if its repair cures the power flow.
const (
	hunch      = 0
	remark     = 10
	odd        = 30
	suspicious = 50
	wrong      = 70
	cures      = 100 // is added
	fatal      = 300
)

// finding is one row of res_finding.
type finding struct {
	Rank     int     `json:"rank"`
	Check    string  `json:"check"`
	Kind     string  `json:"element_kind"`
	Index    float64 `json:"element_index"` // NaN if it is about the whole network
	Field    string  `json:"field"`
	Value    float64 `json:"value"`
	Severity string  `json:"severity"`
	Message  string  `json:"message"`

	blame    float64
	row      int
	ordinary bool               // its value stands out, but no more than sound data can
	repairs  map[string]float64 // plausible values for fields of the row
}

// try gives the value that the finding's own field may have been meant to have.
func (f *finding) try(value float64) *finding { return f.also(f.Field, value) }

func (f *finding) also(field string, value float64) *finding {
	if f.repairs == nil {
		f.repairs = map[string]float64{}
	}
	f.repairs[field] = value
	return f
}

func (f *finding) String() string {
	if f.Kind == "" {
		return f.Message
	}
	return fmt.Sprintf("%s %.0f: %s", f.Kind, f.Index, f.Message)
}

// examination is the state of one diagnosis.
type examination struct {
	*study.Job
	protocol.DiagnosticSettings
	findings []*finding
	summary  map[string]any
}

func (e *examination) report(check string, blame float64, t *table.Table, row int, field, format string, args ...any) *finding {
	f := &finding{Check: check, Kind: t.Name, Index: float64(t.Index[row]), Field: field, Value: math.NaN(), Message: fmt.Sprintf(format, args...), blame: blame, row: row}
	if c := t.Column(field); c != nil && !c.Type.IsText() {
		f.Value = c.Floats[row]
	}
	e.findings = append(e.findings, f)
	return f
}

func (e *examination) reportWhole(check string, blame float64, format string, args ...any) {
	e.findings = append(e.findings, &finding{Check: check, Index: math.NaN(), Value: math.NaN(), Message: fmt.Sprintf(format, args...), blame: blame})
}

// decades orders findings of one grade by how far off they are, without reaching the next grade.
func decades(ratio float64) float64 { return min(4*math.Abs(math.Log10(math.Abs(ratio))), 19) }

// each visits the rows in service.
func (e *examination) each(t *table.Table, visit func(row int)) {
	for row, on := range network.InService(t) {
		if on != 0 {
			visit(row)
		}
	}
}

// levels returns the rated voltage of the bus in each cell of a column, or NaN if there is no such bus.
func (e *examination) levels(t *table.Table, field string) []float64 {
	buses := e.Net.Table("bus")
	kv, levels := buses.Floats("vn_kv"), slices.Clone(t.Floats(field))
	for row, bus := range levels {
		if at, ok := buses.Row(int(bus)); ok && !math.IsNaN(bus) {
			levels[row] = kv[at]
		} else {
			levels[row] = math.NaN()
		}
	}
	return levels
}

func (e *examination) sort() {
	slices.SortStableFunc(e.findings, func(a, b *finding) int { return cmp.Compare(float32(b.blame), float32(a.blame)) })
}

func examine(job *study.Job, settings protocol.DiagnosticSettings) (*examination, error) {
	e := &examination{Job: job, DiagnosticSettings: settings, summary: map[string]any{"converged": false}}
	valid := e.checkValues()
	for _, check := range []func(){e.checkLevels, e.checkLines, e.checkTransformers, e.checkTypes, e.checkPowers, e.checkSetPoints, e.checkSwitches} {
		check()
	}
	if valid {
		e.checkOperation()
	}
	e.sort()
	type cell struct {
		kind, field string
		row         int
	}
	seen := map[cell]bool{}
	e.findings = slices.DeleteFunc(e.findings, func(f *finding) bool {
		at := cell{cmp.Or(f.Kind, f.Check), f.Field, f.row}
		repeated := seen[at]
		seen[at] = true
		return repeated || f.blame < remark
	})
	for i, f := range e.findings {
		if f.Rank, f.Severity = i+1, "info"; f.blame >= wrong {
			f.Severity = "critical"
		} else if f.blame >= odd {
			f.Severity = "warning"
		}
	}
	if len(e.findings) > 0 && e.findings[0].blame >= odd {
		e.summary["likely_cause"] = e.findings[0].String()
	}
	return e, job.Err()
}

func (e *examination) findingTable() *table.Table {
	records := make([]finding, len(e.findings))
	for i, f := range e.findings {
		records[i] = *f
	}
	t := table.FromRecords("res_finding", records)
	t.Column("element_index").Type = table.Integer
	return t
}

// failedCheck is one row of res_diagnostic.
type failedCheck struct {
	Check   string `json:"check"`
	Count   int    `json:"finding_count"`
	Details string `json:"details_json"`
}

func run(job *study.Job, settings protocol.DiagnosticSettings) (*study.Outcome, error) {
	const detailed = 50 // res_finding has them all
	e, err := examine(job, settings)
	if err != nil {
		return nil, err
	}
	var checks []failedCheck
	details := map[string][]map[string]any{}
	for _, f := range e.findings {
		at := slices.IndexFunc(checks, func(c failedCheck) bool { return c.Check == f.Check })
		if at < 0 {
			at, checks = len(checks), append(checks, failedCheck{Check: f.Check})
		}
		if checks[at].Count++; checks[at].Count <= detailed {
			details[f.Check] = append(details[f.Check], map[string]any{"rank": f.Rank, "element_kind": table.String.TextValue(f.Kind),
				"element_index": table.Integer.FloatValue(f.Index), "field": table.String.TextValue(f.Field), "message": f.Message})
		}
	}
	for i := range checks {
		text, err := json.Marshal(details[checks[i].Check], json.Deterministic(true))
		if err != nil {
			return nil, err
		}
		checks[i].Details = string(text)
	}
	e.summary["check_count"], e.summary["finding_count"] = len(checks), len(e.findings)
	return &study.Outcome{Status: study.Succeeded, Summary: e.summary, Tables: []*table.Table{table.FromRecords("res_diagnostic", checks), e.findingTable()},
		Assumptions: []string{"the power flow has default settings; a finding is a suspicion, unless it is an impossible value"}}, nil
}

// Explained makes a power flow that diverges also say which data looks wrong,
// and up to what loading the network solves.
func Explained(flow func(*study.Job) (*study.Outcome, error)) func(*study.Job) (*study.Outcome, error) {
	const named = 5
	return func(job *study.Job) (*study.Outcome, error) {
		outcome, err := flow(job)
		if err != nil || outcome.Status != study.NonConverged {
			return outcome, err
		}
		e, err := examine(job, protocol.DiagnosticSettings{OverloadScalingFactor: 0.001, NomVoltageTolerance: 0.3})
		if err != nil {
			return nil, err
		}
		if e.summary["converged"] == true {
			e.summary["likely_cause"] = "the options: with the default ones the power flow converges"
		}
		for _, key := range []string{"likely_cause", "solvable_loading_percent"} {
			if outcome.Summary[key] == nil && e.summary[key] != nil {
				outcome.Summary[key] = e.summary[key]
			}
		}
		suspects := []string{}
		for _, f := range e.findings {
			if f.blame >= odd && f.Kind != "" && len(suspects) < named {
				suspects = append(suspects, f.String())
			}
		}
		outcome.Summary["suspect_data"], outcome.Tables = suspects, append(outcome.Tables, e.findingTable())
		return outcome, nil
	}
}
