package sequence

import (
	"math"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// winding is how one side of a transformer is connected.
type winding uint8

const (
	star winding = iota // or zigzag, with its neutral not earthed
	delta
	earthedStar
	earthedZigzag
)

func (w winding) earthed() bool { return w >= earthedStar }

// parseGroup reads a vector group such as Dyn5 or YN0yn0d5, in any letter case.
// Clock numbers are passed over: the shift has a column of its own.
func parseGroup(group string) (windings []winding) {
	names := []struct {
		prefix string
		winding
	}{{"yn", earthedStar}, {"zn", earthedZigzag}, {"y", star}, {"z", star}, {"d", delta}}
next:
	for rest := strings.ToLower(strings.TrimSpace(group)); rest != ""; {
		for _, name := range names {
			if after, ok := strings.CutPrefix(rest, name.prefix); ok {
				windings, rest = append(windings, name.winding), strings.TrimLeft(after, "0123456789 ")
				continue next
			}
		}
		return nil
	}
	return windings
}

// windings returns the connections of these rows of trafo or trafo3w, by row. A refused group has none.
func (d *Data) windings(t *table.Table, rows []int) [][]winding {
	groups, all := t.Texts("vector_group"), make([][]winding, t.Len())
	shift, lowKV := t.FloatsOr("shift_degree", 0), t.Floats("vn_lv_kv")
	for _, row := range rows {
		group, count := groups[row], 2
		if t.Name == "trafo3w" {
			count = 3
		}
		if network.Blank(group) {
			switch odd := math.Mod(math.Round(shift[row]/30), 2) != 0; {
			case count == 3:
				group = "YNynd"
			case odd || lowKV[row] < 1:
				group = "Dyn"
			default:
				group = "YNyn"
			}
			d.note(t, row, "vector_group", group)
		}
		if all[row] = parseGroup(group); len(all[row]) != count || count == 3 && strings.ContainsAny(group, "Zz") {
			all[row] = nil
			d.Bad.Add(t, row, "vector_group", "%q is not supported; give %d windings, each D, Y or YN (with two windings also Z or ZN)", group, count)
		}
	}
	return all
}
