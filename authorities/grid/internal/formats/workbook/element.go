package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// This file turns a row's values into the arguments of one of pandapower's creators.

// derivedFrom names the column that people give in the place of one of pandapower's.
var derivedFrom = map[string]string{"q_mvar": "cos_phi", "vm_pu": "vm_kv"}

// creator returns the one for a row, and fills what a person would leave out.
func (r *reader) creator(kind string, columns []column, values map[string]any, at *place) (id string, err error) {
	id = strings.Replace(kind, "trafo", "transformer", 1)
	switch kind {
	case "load", "sgen", "storage":
		return id, applyPowerFactor(kind, values)
	case "ext_grid", "gen":
		return id, r.applyKV(values)
	case "line":
		if name, _ := values["type"].(string); name != "" && values["std_type"] == nil && values["r_ohm_per_km"] == nil {
			values["std_type"] = standardType(kind, name) // to pandapower, a line's type only tells a cable from an overhead line
			delete(values, "type")
		}
	case "trafo", "trafo3w":
	default:
		return id, nil
	}
	if name, typed := values["std_type"].(string); typed {
		if !r.overrideType(kind, id, name, values) {
			return id, nil
		}
		at.stdType = name
		delete(values, "std_type")
	}
	// In pandapower's own table, an empty tap_changer_type means that there is no changer.
	if kind != "line" && (!r.dumped || !has(columns, "tap_changer_type")) {
		err = completeTransformer(values)
	}
	return id + "_from_parameters", err
}

func applyPowerFactor(kind string, values map[string]any) error {
	cosPhi, given := values["cos_phi"].(float64)
	if delete(values, "cos_phi"); !given || values["q_mvar"] != nil {
		return nil
	} else if cosPhi <= 0 || cosPhi > 1 || kind != "load" && cosPhi != 1 {
		return fmt.Errorf("cos_phi %v does not give the reactive power, as only a load's between 0 and 1 does; give q_mvar", cosPhi)
	}
	if s, rated := values["sn_mva"].(float64); rated && values["p_mw"] == nil {
		values["p_mw"] = s * cosPhi
	}
	p, _ := values["p_mw"].(float64) // the creator requires it
	values["q_mvar"] = math.Abs(p) * math.Tan(math.Acos(cosPhi))
	return nil
}

func (r *reader) applyKV(values map[string]any) error {
	if pu, _ := values["vm_pu"].(float64); pu > 2 {
		return fmt.Errorf("vm_pu %v cannot be in per unit; write 1.02 for 102%%, or name the column vm_kv", pu)
	}
	kv, given := values["vm_kv"].(float64)
	bus, _ := values["bus"].(float64)
	if delete(values, "vm_kv"); !given || r.busKV[bus] <= 0 { // a bus with no rated voltage is refused itself
		return nil
	} else if pu, both := values["vm_pu"].(float64); !both {
		values["vm_pu"] = kv / r.busKV[bus]
	} else if math.Abs(pu-kv/r.busKV[bus]) > 1e-3 {
		return fmt.Errorf("vm_kv is %.4f p.u., and vm_pu is %v; keep one", kv/r.busKV[bus], pu)
	}
	return nil
}

// overrideType reports whether a row has parameters of its own beside its standard type, and then gives it the type's others.
func (r *reader) overrideType(kind, id, name string, values map[string]any) bool {
	columns, seen := r.types[[2]string{kind, name}]
	if !seen {
		columns, _ = edit.TypeColumns(catalog.Types(kind), kind, name) // if the row needs an unknown type, its creator says so
		r.types[[2]string{kind, name}] = columns
	}
	if columns == nil || r.dumped { // the name is only a label, if the row needs no more
		if !slices.ContainsFunc(catalog.Arguments(id+"_from_parameters"), func(f catalog.Field) bool { return f.Required && values[f.Name] == nil }) {
			return true
		}
	}
	own, differs := false, false
	for field, value := range columns {
		if values[field] != nil && field != "tap_changer_type" {
			own, differs = true, differs || values[field] != value
		}
	}
	if differs {
		r.Warn("values given beside a standard type take the place of the type's", kind+" of type "+name)
	}
	for field, value := range columns {
		if own {
			values[field] = cmp.Or(values[field], value)
		}
	}
	return own
}

func completeTransformer(values map[string]any) error {
	fill := func(field string, value any) { values[field] = cmp.Or(values[field], value) }
	fill("pfe_kw", 0.0)
	fill("i0_percent", 0.0)
	switch {
	case values["tap_step_percent"] != nil:
		fill("tap_changer_type", "Ratio")
	case values["tap_step_degree"] != nil:
		fill("tap_changer_type", "Ideal")
	case values["tap_pos"] != nil && values["tap_pos"] != cmp.Or(values["tap_neutral"], any(0.0)):
		return errors.New("tap_pos would change nothing; give tap_step_percent or tap_step_degree")
	default:
		return nil
	}
	fill("tap_neutral", 0.0)
	fill("tap_side", "hv")
	return nil
}

// labelTypes names the standard types of the rows that were made from parameters.
func (r *reader) labelTypes(net *network.Network) *network.Network {
	for _, kind := range network.RatedBranches {
		t, changed := net.Table(kind), false
		names := slices.Clone(t.Texts("std_type"))
		for _, p := range r.places {
			if row, _ := t.Row(p.index); p.table == kind && p.stdType != "" {
				names[row], changed = p.stdType, true
			}
		}
		if changed {
			net = net.With(kind, &table.Column{Name: "std_type", Type: table.String, Texts: names})
		}
	}
	return net
}
