package pandapower

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// reading is what the JSON and the Excel reader do alike with a file's tables.
type reading struct {
	assemble.Report
	net          *network.Network
	major, minor int
}

func newReading() *reading { return &reading{net: &network.Network{SnMVA: 1, FHz: 50}} }

func (r *reading) setVersion(version string) error {
	if _, err := fmt.Sscanf(version, "%d.%d", &r.major, &r.minor); err != nil || r.major < 2 || r.major > 3 {
		return fmt.Errorf("its format version is %q, and those of pandapower 2 and 3 are read; load and save it with pandapower 3", version)
	}
	return nil
}

// wanted leaves out stored results, except for the voltages.
func wanted(name string) bool {
	return name == "res_bus" || !strings.HasPrefix(name, "res_") && !strings.HasPrefix(name, "_")
}

func isEquipment(name string) bool {
	return network.BusFields(name) != nil || strings.HasSuffix(name, "_dc") || strings.Contains(name, "vsc") || slices.Contains([]string{
		"bus", "poly_cost", "pwl_cost", "measurement", "controller", network.TapTable, network.ShuntTable, network.CapabilityTable,
	}, name)
}

// add takes a frame, or the error in reading it. Users keep tables of their own
// in a network, and one of those that cannot be read is only noted.
func (r *reading) add(name string, f *frame, err error) error {
	var t *table.Table
	if err == nil {
		t, err = f.table(name)
	}
	switch {
	case err != nil && isEquipment(name):
		return err
	case err != nil:
		r.Mention("a table that is not of equipment is left out", name)
	case name != "res_bus":
		r.net.Tables = append(r.net.Tables, t)
	case t.Len() > 0:
		t.Name, t.Columns = network.StartTable, slices.DeleteFunc(t.Columns, func(c *table.Column) bool { return c.Name != "vm_pu" && c.Name != "va_degree" })
		r.net.Tables = append(r.net.Tables, t)
	}
	return nil
}

func (r *reading) finish() (*network.Network, error) {
	if table.Find(r.net.Tables, "bus") == nil {
		return nil, errors.New("it has no table of buses")
	}
	r.renameColumns()
	if r.major == 2 {
		r.upgrade()
	}
	r.dropStandIns()
	r.Attach(r.net)
	return r.net, nil
}

func rename(t *table.Table, old, name string) {
	if c := t.Column(old); c != nil && t.Column(name) == nil {
		c.Name = name
	}
}

// renameColumns goes by the columns alone, since these changed within version 3.
func (r *reading) renameColumns() {
	for _, name := range []string{"gen", "sgen"} {
		rename(r.net.Table(name), "id_q_capability_curve_characteristic", "id_q_capability_characteristic")
	}
	loads := r.net.Table("load")
	for _, part := range []string{"const_z", "const_i"} {
		if c := loads.Column(part + "_percent"); c != nil && loads.Column(part+"_p_percent") == nil {
			c.Name = part + "_p_percent"
			loads.Columns = append(loads.Columns, &table.Column{Name: part + "_q_percent", Type: c.Type, Floats: c.Floats, Texts: c.Texts})
		}
	}
}

// upgrade gives the tables of pandapower 2 the columns that mean the same in 3.
func (r *reading) upgrade() {
	for _, t := range []*table.Table{r.net.Table("trafo"), r.net.Table("trafo3w")} {
		for _, prefix := range []string{"tap", "tap2"} {
			if t.Column(prefix+"_pos") == nil || t.Column(prefix+"_changer_type") != nil {
				continue
			}
			kinds, ideal := t.Add(prefix+"_changer_type", table.String).Texts, t.Floats(prefix+"_phase_shifter")
			for row, side := range t.Texts(prefix + "_side") {
				if !network.Blank(side) {
					kinds[row] = changerType(ideal[row] == 1)
				}
			}
			t.Columns = slices.DeleteFunc(t.Columns, func(c *table.Column) bool { return c.Name == prefix+"_phase_shifter" })
		}
	}
	rename(r.net.Table("group"), "element", "element_index")
	controllers := r.net.Table("controller")
	rename(controllers, "controller", "object")
	settings := strings.NewReplacer(`\"tid\"`, `\"element_index\"`, `\"trafotable\"`, `\"element\"`)
	for objects, row := controllers.Texts("object"), 0; row < len(objects); row++ {
		objects[row] = settings.Replace(objects[row])
	}
	if r.minor < 4 {
		r.flipBusMeasurements()
	}
	r.moveCoordinates()
}

// flipBusMeasurements counts a bus's measured power as consumption, which it is from version 2.4.
func (r *reading) flipBusMeasurements() {
	t := r.net.Table("measurement")
	values, elements := t.Floats("value"), t.Texts("element_type")
	for row, kind := range t.Texts("measurement_type") {
		if elements[row] == "bus" && (kind == "p" || kind == "q") {
			values[row] = -values[row]
		}
	}
}

func (r *reading) moveCoordinates() {
	buses, places := r.net.Table("bus"), r.net.Table("bus_geodata")
	if places.Len() > 0 && buses.Column("geo") == nil {
		geo, x, y := buses.Add("geo", table.String).Texts, places.Floats("x"), places.Floats("y")
		for row, index := range buses.Index {
			if at, ok := places.Row(index); ok && x[at]-x[at] == y[at]-y[at] {
				geo[row] = fmt.Sprintf(`{"coordinates": [%v, %v], "type": "Point"}`, x[at], y[at])
			}
		}
	}
}
