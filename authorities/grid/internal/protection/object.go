package protection

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// numpy is a value that pandapower may have wrapped with its NumPy type.
type numpy[T any] struct{ value T }

func (n *numpy[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, &n.value)
	}
	return json.Unmarshal(data, &struct {
		Object *T `json:"_object"`
	}{&n.value})
}

// readObject reads the attributes of a Python object that pandapower saved in a table, and returns its class.
func readObject(t *table.Table, row int, attributes any) (class string, err error) {
	var saved struct {
		Class      string `json:"_class"`
		Attributes string `json:"_object"`
	}
	if err = json.Unmarshal(cell[jsontext.Value](t, row, "object"), &saved); err == nil {
		err = json.Unmarshal([]byte(saved.Attributes), attributes)
	}
	return saved.Class, err
}

// deviceFromObject reads a Fuse or an OCRelay, with the settings that pandapower gave it.
func deviceFromObject(net *network.Network, t *table.Table, row int) (device, error) {
	var saved struct {
		Switch         numpy[int]     `json:"switch_index"`
		FuseType       string         `json:"fuse_type"`
		Characteristic numpy[*int]    `json:"characteristic_index"`
		Igg            numpy[float64] `json:"I_gg"`
		Tgg            numpy[float64] `json:"t_gg"`
		Ig             numpy[float64] `json:"I_g"`
		Tg             numpy[float64] `json:"t_g"`
		Is             numpy[float64] `json:"I_s"`
		TMS            numpy[float64] `json:"tms"`
		TGrade         numpy[float64] `json:"t_grade"`
		CurveType      string         `json:"curve_type"`
	}
	class, err := readObject(t, row, &saved)
	switch {
	case err != nil:
		return device{}, err
	case class == relay:
		return newRelay(protocol.Relay{SwitchIndex: saved.Switch.value, IggKA: saved.Igg.value, TggS: saved.Tgg.value,
			IgKA: saved.Ig.value, TgS: saved.Tg.value, IsKA: saved.Is.value, TMS: saved.TMS.value,
			TGradeS: saved.TGrade.value, CurveType: saved.CurveType})
	case class != fuse:
		return device{}, fmt.Errorf("%s is neither a Fuse nor an OCRelay", class)
	case saved.Characteristic.value == nil:
		return device{}, errors.New("the fuse has no time-current curve")
	}
	d := device{kind: fuse, switchIndex: saved.Switch.value}
	d.operating, err = savedCurve(net.Table("characteristic"), *saved.Characteristic.value)
	d.clearing = d.operating
	if standard, unknown := standardFuse(saved.FuseType); unknown == nil {
		d.clearing = standard.clearing
	}
	return d, err
}

func savedCurve(t *table.Table, index int) (curve, error) {
	row, ok := t.Row(index)
	if !ok {
		return nil, fmt.Errorf("there is no characteristic %d", index)
	}
	var saved struct {
		X numpy[[]numpy[float64]] `json:"_x_vals"`
		Y numpy[[]numpy[float64]] `json:"_y_vals"`
	}
	if _, err := readObject(t, row, &saved); err != nil {
		return nil, fmt.Errorf("characteristic %d: %w", index, err)
	}
	plain := func(wrapped []numpy[float64]) (values []float64) {
		for _, x := range wrapped {
			values = append(values, x.value)
		}
		return values
	}
	return newFuseCurve(plain(saved.X.value), plain(saved.Y.value))
}
