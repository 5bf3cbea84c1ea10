package protection

import (
	"math"
	"strconv"
	"testing"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// Whatever a file holds, a device is either refused or has a time for every current.
func FuzzSavedDevices(f *testing.F) {
	f.Add(fuse, `{"switch_index":0,"characteristic_index":{"_object":0}}`, `{"_x_vals":[1,2,{"_object":3}],"_y_vals":{"_object":[1,0,-2]}}`)
	f.Add(fuse, `{"characteristic_index":0}`, `{"_x_vals":[2,2],"_y_vals":[1]}`)
	f.Add(relay, `{"switch_index":0,"I_s":0.1,"tms":1,"I_g":null,"curve_type":"very_inverse"}`, ``)
	f.Fuzz(func(t *testing.T, class, attributes, characteristic string) {
		saved := func(name, attributes string) *table.Table {
			objects := table.New(name, []int{0})
			objects.Add("object", table.JSON).Texts[0] = `{"_class":` + strconv.Quote(class) + `,"_object":` + strconv.Quote(attributes) + `}`
			return objects
		}
		net := &network.Network{Tables: []*table.Table{table.New("switch", []int{0}), saved("protection", attributes), saved("characteristic", characteristic)}}
		devices, err := readDevices(net, nil)
		if err != nil {
			return
		}
		for _, ka := range []float64{0, 0.05, 0.5, 50} {
			if seconds := devices[0].operating.seconds(ka); math.IsNaN(seconds) || seconds < 0 {
				t.Fatalf("the time at %v kA is %v", ka, seconds)
			}
		}
	})
}
