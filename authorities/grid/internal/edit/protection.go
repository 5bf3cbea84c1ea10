package edit

import (
	"reflect"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

var deviceArguments = []catalog.Field{{Name: "switch_index", Type: table.Integer, Required: true},
	{Name: "name", Type: table.String}, {Name: "index", Type: table.Integer}, {Name: "in_service", Type: table.Boolean, Default: true}}

var fuseColumns = []catalog.Field{{Name: "fuse_type", Type: table.String}, {Name: "rated_i_a"}, {Name: "curve_select", Type: table.Integer, Default: 0.0}}

// addFuse also gives the switch the fuse's resistance, through which its current can be known.
func addFuse(w *workbench, v values) error {
	ohm := take(v, "z_ohm")
	if row, ok := w.draft("switch").row(int(number(v["switch_index"]))); ok {
		w.do(Edit{Action: assign, Table: "switch", Rows: runs([]int{row}), Values: values{"z_ohm": ohm}})
	}
	v["protection_type"] = "Fuse"
	return nil
}

// relayArguments follows the settings that a protection study takes for a relay.
func relayArguments() []catalog.Field {
	fields := slices.Clone(deviceArguments)
	for setting := range reflect.TypeFor[protocol.Relay]().Fields() {
		name, _, _ := strings.Cut(setting.Tag.Get("json"), ",")
		if kind, ok := map[reflect.Kind]table.Type{reflect.Float64: table.Number, reflect.String: table.String}[setting.Type.Kind()]; ok {
			fields = append(fields, catalog.Field{Name: name, Type: kind})
		}
	}
	return fields
}

func addRelay(_ *workbench, v values) error {
	v["protection_type"] = "OCRelay"
	return nil
}
