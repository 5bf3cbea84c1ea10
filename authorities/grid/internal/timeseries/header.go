package timeseries

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/sheet"
)

// kinds lists the tables whose power a profile can set.
var kinds = []string{"load", "sgen", "gen", "storage", "asymmetric_load", "asymmetric_sgen"}

// families is how many of kinds are balanced. A column for every load or sgen takes the asymmetric ones along.
const families = 4

// covers reports whether a column for the whole of one kind drives the elements of another.
func covers(whole, kind int) bool { return kind == whole || kind == whole+families }

// quantity is what a profile's column holds.
type quantity int

const (
	factor quantity = iota
	active
	reactive
)

// suffixes gives the quantity that the end of a column's name stands for, and its size in MW or Mvar.
var suffixes = []struct {
	key      string
	quantity quantity
	scale    float64
}{{"pmw", active, 1}, {"pkw", active, 1e-3}, {"qmvar", reactive, 1}, {"qkvar", reactive, 1e-3}, {"scaling", factor, 1}, {"factor", factor, 1},
	{"mw", active, 1}, {"kw", active, 1e-3}, {"mvar", reactive, 1}, {"kvar", reactive, 1e-3}}

// member is a row of one of kinds. Row -1 stands for the whole table.
type member struct{ kind, row int }

// target is what a column drives.
type target struct {
	members  []member
	quantity quantity
	scale    float64
	phase    int // from 1 for a, or 0 for all three
}

// directory finds elements by the loose form of whatever users call them.
type directory struct {
	net *network.Network
	// named must give one element, and following may give many.
	named, following map[string][]member
}

func newDirectory(net *network.Network) *directory {
	d := &directory{net, map[string][]member{}, map[string][]member{}}
	add := func(to map[string][]member, key string, m member) {
		if key != "" && !slices.Contains(to[key], m) {
			to[key] = append(to[key], m)
		}
	}
	for k, kind := range kinds {
		t := net.Table(kind)
		names, profiles := t.Texts("name"), t.Texts("profile")
		add(d.named, sheet.Key(kind), member{k, -1})
		add(d.named, sheet.Key(kind)+"s", member{k, -1})
		for row, index := range t.Index {
			add(d.named, sheet.Key(kind)+strconv.Itoa(index), member{k, row})
			if name := sheet.Key(names[row]); name != "" && len(d.named[name]) < 3 { // enough to show that it is ambiguous
				add(d.named, name, member{k, row})
				add(d.named, sheet.Key(kind)+name, member{k, row})
			}
			if profile := sheet.Key(profiles[row]); profile != "" {
				d.following[profile] = append(d.following[profile], member{k, row})
			}
		}
	}
	return d
}

func (d *directory) describe(m member) string {
	if m.row < 0 {
		return "every " + kinds[m.kind]
	}
	return fmt.Sprintf("%s.%d", kinds[m.kind], d.net.Table(kinds[m.kind]).Index[m.row])
}

// exact reads the forms KIND and KIND.INDEX, with or without a further dot and
// what follows it. They mean the table and the index whatever the elements' names.
func (d *directory) exact(header string) (m member, rest string, ok bool) {
	kind, rest, _ := strings.Cut(strings.ToLower(header), ".")
	if m = (member{slices.Index(kinds, kind), -1}); m.kind < 0 {
		return m, "", false
	}
	first, after, _ := strings.Cut(rest, ".")
	index, err := strconv.Atoi(first)
	if err != nil {
		return m, sheet.Key(rest), true
	}
	m.row, ok = d.net.Table(kind).Row(index)
	return m, sheet.Key(after), ok
}

// onePhase matches the end of a name such as asymmetric_load.3.p_a_mw.
var onePhase = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)([pq])[ _]([abc])([ _(\[]+[mk](w|var)[)\]]?)$`) })

// resolve returns what a column's name means.
func (d *directory) resolve(header string) (target, error) {
	whole, unknown := d.resolveWhole(header) // first, since the letter may end a name, as in "Pump A kW"
	if unknown == nil || !onePhase().MatchString(header) {
		return whole, unknown
	}
	parts := onePhase().FindStringSubmatch(header)
	t, err := d.resolveWhole(strings.TrimSuffix(header, parts[0]) + parts[1] + parts[3])
	if err != nil {
		return t, err
	}
	if m := t.members[0]; m.row < 0 || m.kind < families {
		return t, errors.New("the power of a phase can be given only for one asymmetric_load or asymmetric_sgen")
	}
	t.phase = 1 + strings.Index("abc", strings.ToLower(parts[2]))
	return t, nil
}

func (d *directory) resolveWhole(header string) (t target, err error) {
	key := sheet.Key(header)
	m, rest, isExact := d.exact(header)
	// The first entry is the name with no suffix.
	for i := -1; i < len(suffixes); i++ {
		suffix := ""
		if t = (target{scale: 1}); i >= 0 {
			suffix, t.quantity, t.scale = suffixes[i].key, suffixes[i].quantity, suffixes[i].scale
		}
		name, ok := strings.CutSuffix(key, suffix)
		switch {
		case isExact && rest == suffix:
			t.members = []member{m}
		case !ok:
			continue
		case d.following[name] != nil && t.quantity == factor:
			t.members = d.following[name]
		case len(d.named[name]) > 1:
			return t, fmt.Errorf("this could be %s or %s; name the column as one of those", d.describe(d.named[name][0]), d.describe(d.named[name][1]))
		default:
			t.members = d.named[name]
		}
		if t.members == nil {
			continue
		}
		if m = t.members[0]; t.quantity == reactive && (m.row < 0 || kinds[m.kind] == "gen") {
			return t, errors.New("reactive power can be given only for one load, sgen or storage")
		}
		return t, nil
	}
	example := "load"
	if loads := d.net.Table("load"); loads.Len() > 0 {
		example = d.describe(member{0, 0})
	} else if d.net.Table(kinds[families]).Len() > 0 {
		example = d.describe(member{families, 0})
	}
	return t, fmt.Errorf("this names no load, sgen, gen or storage of %s; use a name such as %s.p_mw for values, or %[2]s for factors",
		cmp.Or(d.net.Name, "the network"), example)
}
