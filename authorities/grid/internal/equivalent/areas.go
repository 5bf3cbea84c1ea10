package equivalent

import (
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
	"capstone/kernel/table"
)

// area is where a bus lies.
type area uint8

const (
	external area = iota
	boundary
	internal
)

func (r *reduction) busRows(indices []int) (rows []int, _ error) {
	for _, index := range indices {
		row, ok := r.buses.Row(index)
		if !ok {
			return nil, failed("there is no bus %d", index)
		}
		if r.Kind[r.NodeOf[row]] == perunit.Dead {
			return nil, failed("bus %d is out of service or unsupplied", index)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// busesOf returns the bus rows at the ends of a branch's equipment.
func (r *reduction) busesOf(branch int) (rows []int) {
	name, row := r.Element(branch)
	t, fields := r.Net.Table(name), network.BusFields(name)
	if name == "switch" {
		fields = []string{"bus", "element"}
	}
	for _, field := range fields {
		rows = append(rows, r.BusRow(t.Floats(field)[row]))
	}
	return rows
}

// divide finds the buses that the internal ones reach without crossing the boundary.
func (r *reduction) divide(boundaryBuses, internalBuses []int) error {
	edge, err := r.busRows(boundaryBuses)
	if err != nil {
		return err
	}
	seeds, err := r.busRows(internalBuses)
	if err != nil {
		return err
	}
	r.areas = make([]area, r.buses.Len())
	for _, row := range edge {
		r.areas[row] = boundary
	}
	parts, inside := r.parts(), map[int32]bool{}
	for _, row := range seeds {
		if r.areas[row] == boundary {
			return failed("bus %d is both internal and on the boundary", r.buses.Index[row])
		}
		inside[parts.Find(int32(row))] = true
	}
	for row := range r.areas {
		if inside[parts.Find(int32(row))] {
			r.areas[row] = internal
		}
	}
	r.keepSlacks()
	r.keepFused()
	if !slices.Contains(r.areas, external) {
		return failed("the boundary cuts nothing off: the internal buses reach every other bus without crossing it")
	}
	return nil
}

// parts joins the buses, and the nodes that are none, wherever current can flow without passing the boundary.
func (r *reduction) parts() sparse.Sets {
	parts := sparse.NewSets(len(r.Kind))
	join := func(a, b int) {
		if (a >= len(r.areas) || r.areas[a] != boundary) && (b >= len(r.areas) || r.areas[b] != boundary) {
			parts.Join(int32(a), int32(b))
		}
	}
	for i, b := range r.Branches {
		if !b.Active {
			continue
		}
		// A branch knows only its nodes, and a boundary can run between the buses of one.
		ends, rows := [2]int{int(b.From), int(b.To)}, r.busesOf(i)
		for side, node := range ends {
			if at := slices.IndexFunc(rows, func(row int) bool { return int(r.NodeOf[row]) == node }); at >= 0 {
				ends[side] = rows[at]
			}
		}
		join(ends[0], ends[1])
	}
	switches := r.Net.Table("switch")
	bus, element, closed := switches.Floats("bus"), switches.Floats("element"), switches.FloatsOr("closed", 1)
	for row, et := range switches.Texts("et") {
		if et == "b" && closed[row] != 0 && r.Node(bus[row]) == r.Node(element[row]) {
			join(r.BusRow(bus[row]), r.BusRow(element[row]))
		}
	}
	return parts
}

// keepSlacks moves a slack to the boundary if its island would keep buses and have none.
func (r *reduction) keepSlacks() {
	islands, kept, supplied := r.Islands(), map[int32]bool{}, map[int32]bool{}
	for row, a := range r.areas {
		if node := r.NodeOf[row]; a != external {
			kept[islands[node]], supplied[islands[node]] = true, supplied[islands[node]] || r.Kind[node] == perunit.Slack
		}
	}
	for _, s := range r.Sources {
		if island := islands[s.Node]; s.Slack && kept[island] && !supplied[island] {
			r.areas[s.BusRow], supplied[island] = boundary, true
			r.note("bus %d is kept too, because it is the slack", r.buses.Index[s.BusRow])
		}
	}
}

// keepFused extends the boundary across closed switches, which no equivalent can cut.
func (r *reduction) keepFused() {
	r.kept = make([]bool, len(r.Kind))
	for row, a := range r.areas {
		r.kept[r.NodeOf[row]] = r.kept[r.NodeOf[row]] || a != external
	}
	for row, a := range r.areas {
		if a == external && r.kept[r.NodeOf[row]] {
			r.areas[row] = boundary
		}
	}
}

// widenBoundary adds to it the internal buses that closed switches join to it.
func (r *reduction) widenBoundary() {
	onEdge := make([]bool, len(r.Kind))
	for row, a := range r.areas {
		onEdge[r.NodeOf[row]] = onEdge[r.NodeOf[row]] || a == boundary
	}
	for row, node := range r.NodeOf {
		if onEdge[node] {
			r.areas[row] = boundary
		}
	}
}

func (r *reduction) indices(in area) (indices []int) {
	for row, a := range r.areas {
		if a == in {
			indices = append(indices, r.buses.Index[row])
		}
	}
	return indices
}

// reduction is the state of one Reduce. Its circuit is the solved one.
type reduction struct {
	*circuit.Circuit
	buses *table.Table
	v     []complex128 // by node
	areas []area       // by bus row
	kept  []bool       // by node
	notes []string
}
