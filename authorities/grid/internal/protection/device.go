package protection

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/suggest"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// The kinds of device, by pandapower's names.
const (
	fuse  = "Fuse"
	relay = "OCRelay"
)

// device is a fuse or a relay at a switch.
type device struct {
	kind                   string
	switchIndex, switchRow int
	// operating says when it trips or melts, and clearing when the current has ended.
	operating, clearing curve
}

// readDevices returns the network's devices that are in service, followed by the relays of the options.
func readDevices(net *network.Network, relays []protocol.Relay) ([]device, error) {
	var devices []device
	var problems network.Problems
	t, switches := net.Table("protection"), net.Table("switch")
	place := func(d device, err error) error {
		row, ok := switches.Row(d.switchIndex)
		if err == nil && !ok {
			return fmt.Errorf("there is no switch %d", d.switchIndex)
		}
		d.switchRow = row
		devices = append(devices, d)
		return err
	}
	for row, on := range network.InService(t) {
		if on == 0 {
			continue
		}
		read := deviceFromColumns
		if cell[any](t, row, "object") != nil {
			read = deviceFromObject
		}
		if err := place(read(net, t, row)); err != nil {
			problems.Add(t, row, "", "%v", err)
		}
	}
	for i, settings := range relays {
		if err := place(newRelay(settings)); err != nil {
			return nil, study.BadOptions("relays/%d: %v", i, err)
		}
	}
	if len(devices) == 0 && len(problems) == 0 {
		return nil, study.Missing("the network has no protection device in service; create a fuse with protection_fuse, or give the option relays")
	}
	return devices, problems.Err()
}

// cell returns a value of a row, or the zero value if it is null or of another type.
func cell[T any](t *table.Table, row int, field string) (value T) {
	if column := t.Column(field); column != nil {
		value, _ = column.Value(row).(T)
	}
	return value
}

func deviceFromColumns(_ *network.Network, t *table.Table, row int) (device, error) {
	number := func(field string) float64 { return cell[float64](t, row, field) }
	if cell[any](t, row, "switch_index") == nil {
		return device{}, errors.New("it has no switch_index")
	}
	at := int(number("switch_index"))
	if cell[string](t, row, "protection_type") == relay {
		return newRelay(protocol.Relay{SwitchIndex: at, IggKA: number("i_gg_ka"), TggS: number("t_gg_s"),
			IgKA: number("i_g_ka"), TgS: number("t_g_s"), IsKA: number("i_s_ka"), TMS: number("tms"),
			TGradeS: number("t_grade_s"), CurveType: cell[string](t, row, "curve_type")})
	}
	d, err := standardFuse(cell[string](t, row, "fuse_type"))
	if d.switchIndex = at; number("curve_select") == 1 {
		d.operating = d.clearing
	}
	return d, err
}

func newRelay(settings protocol.Relay) (device, error) {
	c, err := newRelayCurve(settings)
	return device{kind: relay, switchIndex: settings.SwitchIndex, operating: c, clearing: c}, err
}

// fusesJSON is written by validation/peers/fuses.py.
//
//go:embed fuses.json
var fusesJSON []byte

type points struct {
	Amperes []float64 `json:"i_a"`
	Seconds []float64 `json:"t_s"`
}

func (p points) curve() (curve, error) {
	logarithms := func(values []float64) (logs []float64) {
		for _, x := range values {
			logs = append(logs, math.Log10(x))
		}
		return logs
	}
	return newFuseCurve(logarithms(p.Amperes), logarithms(p.Seconds))
}

var fuseTypes = sync.OnceValues(func() (types map[string]map[string]points, err error) {
	err = json.Unmarshal(fusesJSON, &types)
	return types, err
})

func standardFuse(name string) (d device, err error) {
	types, err := fuseTypes()
	if err != nil {
		return d, err
	}
	curves, ok := types[name]
	if !ok {
		return d, fmt.Errorf("fuse_type %q has no time-current curve; use a standard type such as \"HV 100A\" or \"Siemens NH-2-315\"%s",
			name, suggest.Clause(suggest.Nearest(name, slices.Sorted(maps.Keys(types)))))
	}
	d.kind = fuse
	d.operating, err = curves["melting"].curve()
	d.clearing = d.operating
	if total, ok := curves["clearing"]; ok && err == nil {
		d.clearing, err = total.curve()
	}
	return d, err
}
