package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/suggest"
	"capstone/kernel/table"
)

// types returns the parent's standard types for a table.
func (w *workbench) types(kind string) map[string]map[string]any {
	if w.library[kind] == nil {
		w.library[kind] = w.parent.Types(kind)
	}
	return w.library[kind]
}

// typeColumns returns the columns that a standard type sets.
func (w *workbench) typeColumns(kind string, name any) (values, error) {
	return TypeColumns(w.types(kind), kind, text(name, table.String))
}

// TypeColumns returns the columns that one of these standard types sets in a table.
func TypeColumns(types map[string]map[string]any, kind, given string) (map[string]any, error) {
	if types[given] == nil {
		return nil, fmt.Errorf("std_type: %s has no standard type %q%s", kind, given, suggest.Clause(suggest.Nearest(given, slices.Sorted(maps.Keys(types)))))
	}
	columns := maps.Clone(types[given])
	maps.DeleteFunc(columns, func(column string, _ any) bool {
		_, known := Fields(kind)[column]
		return !known || column == "alpha" || kind == "trafo3w" && column == "vector_group" // as in pandapower
	})
	for _, column := range slices.Sorted(maps.Keys(columns)) {
		if err := checkValue(Fields(kind)[column], columns[column]); err != nil {
			return nil, fmt.Errorf("std_type %q: %w", given, err)
		}
	}
	return columns, nil
}

func fromType(kind string) func(*workbench, values) error {
	return func(w *workbench, v values) error {
		columns, err := w.typeColumns(kind, v["std_type"])
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(columns)) {
			if v[name] != nil && v[name] != columns[name] && name != "tap_changer_type" {
				return fmt.Errorf("%s is set by the standard type; change it with a set patch, or create from parameters", name)
			}
			setDefault(v, name, columns[name])
		}
		if strings.HasPrefix(kind, "line") {
			setDefault(v, "g_us_per_km", 0.0)
			if w.draft(kind).column("alpha") != nil {
				setDefault(v, "alpha", w.types(kind)[text(v["std_type"], table.String)]["alpha"])
			}
		}
		return fromParameters(w, v)
	}
}

func fromParameters(_ *workbench, v values) error {
	setDefault(v, "tap_pos", v["tap_neutral"])
	setDefault(v, "tap2_pos", v["tap2_neutral"])
	if v["r0_ohm_per_km"] == nil && v["g0_us_per_km"] == 0.0 {
		delete(v, "g0_us_per_km")
	}
	return nil
}
