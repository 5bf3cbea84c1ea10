package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/kernel/table"
)

// take removes an argument that is not a column, and returns it.
func take(v values, name string) any {
	value := v[name]
	delete(v, name)
	return value
}

func setDefault(v values, name string, value any) {
	if v[name] == nil && value != nil {
		v[name] = value
	}
}

func (w *workbench) busKV(bus any) any { return w.draft("bus").cell(int(number(bus)), "vn_kv") }

func rateShunt(w *workbench, v values) error {
	setDefault(v, "vn_kv", w.busKV(v["bus"]))
	return nil
}

func convertCapacitor(w *workbench, v values) error {
	q := math.Abs(number(v["q_mvar"]))
	v["q_mvar"], v["p_mw"] = -q, q*math.Abs(number(take(v, "loss_factor")))
	return rateShunt(w, v)
}

// fromPowerFactor takes the sign of the reactive power that an underexcited element has in its table.
func fromPowerFactor(sign float64) func(*workbench, values) error {
	return func(_ *workbench, v values) error {
		s, cosPhi, mode := number(v["sn_mva"]), number(take(v, "cos_phi")), take(v, "mode")
		if cosPhi < 0 || cosPhi > 1 {
			return fmt.Errorf("cos_phi: %v is not between 0 and 1", cosPhi)
		}
		q := sign * math.Abs(s) * math.Sqrt(1-cosPhi*cosPhi)
		if mode == "overexcited" || mode == "cap" {
			q = -q
		}
		v["p_mw"], v["q_mvar"] = s*cosPhi, q
		return nil
	}
}

// mirrorImpedance makes an impedance symmetrical where only one direction is given.
func mirrorImpedance(_ *workbench, v values) error {
	for _, pair := range [][2]string{{"rft", "rtf"}, {"xft", "xtf"}, {"gf", "gt"}, {"bf", "bt"}} {
		setDefault(v, pair[1]+"_pu", v[pair[0]+"_pu"])
		setDefault(v, pair[1]+"0_pu", v[pair[0]+"0_pu"])
	}
	return nil
}

func convertReactor(w *workbench, v values) error {
	kv, other := w.busKV(v["from_bus"]), w.busKV(v["to_bus"])
	if kv != other && kv != nil && other != nil {
		return fmt.Errorf("a series reactor joins buses of one rated voltage, not %v and %v kV", kv, other)
	}
	if !(number(v["sn_mva"]) > 0) {
		return fmt.Errorf("sn_mva: %v is not above zero", v["sn_mva"])
	}
	baseOhm := number(kv) * number(kv) / number(v["sn_mva"])
	for ohm, perUnit := range map[string]string{"r_ohm": "rft_pu", "x_ohm": "xft_pu", "r0_ohm": "rft0_pu", "x0_ohm": "xft0_pu"} {
		if value := take(v, ohm); value != nil {
			v[perUnit] = number(value) / baseOhm
		}
	}
	setDefault(v, "gf_pu", 0.0)
	setDefault(v, "bf_pu", 0.0)
	return mirrorImpedance(w, v)
}

// matching returns the rows of a table that have all of these values.
func (w *workbench) matching(name string, want values) []int {
	d := w.draft(name)
	var rows []int
	if element, ok := want["element"].(float64); ok {
		rows = slices.Clone(d.rowsAbout(element))
	} else {
		rows = table.Sequence(len(d.index))
	}
	for field, value := range want {
		c := d.column(field)
		rows = slices.DeleteFunc(rows, func(row int) bool {
			if c != nil && c.Type.IsText() {
				return c.Texts[row] != text(value, c.Type)
			}
			return c == nil || c.Floats[row] != number(value)
		})
	}
	return rows
}

func placeMeasurement(w *workbench, v values) error {
	quantity, kind := take(v, "meas_type"), text(v["element_type"], table.String)
	v["measurement_type"] = quantity
	switch {
	case (quantity == "v" || quantity == "va") && kind != "bus":
		return fmt.Errorf("element_type: a voltage is measured at a bus, not at a %s", kind)
	case (quantity == "i" || quantity == "ia") && kind == "bus":
		return errors.New("element_type: a current is not measured at a bus")
	case v["side"] == nil && (kind == "line" || strings.HasPrefix(kind, "trafo")):
		return fmt.Errorf("side is required for a measurement at a %s", kind)
	case number(v["std_dev"]) <= 0:
		return fmt.Errorf("std_dev: %v is not above zero", v["std_dev"])
	}
	if take(v, "check_existing") == true {
		same := values{"measurement_type": quantity, "element_type": kind, "element": v["element"], "side": v["side"]}
		if rows := w.matching("measurement", same); len(rows) > 0 {
			v["index"] = float64(w.draft("measurement").index[rows[0]])
			w.do(Edit{Action: remove, Table: "measurement", Rows: runs(rows)})
		}
	}
	return nil
}

func checkCost(w *workbench, v values) error {
	if points, ok := v["points"].([]any); v["points"] != nil && (!ok || len(points) == 0 || slices.ContainsFunc(points, func(p any) bool { return !areNumbers(p, 3) })) {
		return errors.New("points is a list of [from, to, cost] segments")
	}
	if take(v, "check") != true {
		return nil
	}
	same := values{"element": v["element"], "et": v["et"]}
	taken := len(w.matching("poly_cost", same))
	if v["power_type"] != nil {
		same["power_type"] = v["power_type"]
	}
	if taken+len(w.matching("pwl_cost", same)) > 0 {
		return fmt.Errorf("%v %v has a cost already", v["et"], v["element"])
	}
	return nil
}

func areNumbers(value any, n int) bool {
	list, _ := value.([]any)
	return len(list) == n && !slices.ContainsFunc(list, func(x any) bool { _, ok := x.(float64); return !ok })
}

// locate turns geodata, a point or a list of points, into the GeoJSON that the geo column holds.
func locate(name string, v values) error {
	geodata := take(v, "geodata")
	points, _ := geodata.([]any)
	shape := "LineString"
	if strings.HasPrefix(name, "bus") {
		shape, points = "Point", []any{geodata}
	}
	if geodata == nil {
		return nil
	}
	if len(points) == 0 || slices.ContainsFunc(points, func(p any) bool { return !areNumbers(p, 2) }) {
		return errors.New("geodata is [x, y] for a bus, and a list of those for a line")
	}
	v["geo"] = text(values{"type": shape, "coordinates": geodata}, table.JSON)
	return nil
}
