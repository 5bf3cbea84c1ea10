package grammar

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// derive works out the values that a description gives in another form.
func (d *description) derive() {
	if d.last("source").Kind == "" {
		d.parts = slices.Insert(d.parts, 0, &Part{Kind: "source", Values: map[string]Number{}})
	}
	if d.last("trafo").Kind == "" && d.hasTrafo() {
		d.parts = append(d.parts, &Part{Kind: "trafo", Values: map[string]Number{}})
	}
	for _, part := range d.parts {
		v := part.Values
		maps.Copy(v, d.voltages[part.Kind])
		replace := func(old, key string, value float64, unit string) {
			v[key] = Number{value, unit, v[old].Text}
			delete(v, old)
		}
		if n, given := v["ikss"]; given && v["skss"].Text == "" {
			replace("ikss", "skss", math.Sqrt(3)*kilovolts(v["rated_voltage"])*n.Value/ifElse(n.Unit == "A", 1000.0, 1.0), "MVA")
		}
		if n, given := v["copper_loss"]; given && v["capacity"].Value > 0 && v["vkr"].Text == "" {
			replace("copper_loss", "vkr", 100*mega(n)/mega(v["capacity"]), "percent")
		}
		if n, given := v["s"]; given && v["p"].Text == "" && (v["power_factor"].Text != "" || d.s.has(option, "unity_pf")) {
			replace("s", "p", mega(n)*cmp.Or(v["power_factor"].Value, 1), "MW")
		}
		if leads := d.s.first(detail, "leading"); leads.is(detail) && part.Kind == "load" {
			if pf := v["power_factor"].Value; pf > 0 && pf <= 1 && v["p"].Text != "" {
				replace("power_factor", "q", -mega(v["p"])*math.Tan(math.Acos(pf)), "Mvar")
			}
			v["q"], leads.used = Number{-math.Abs(v["q"].Value), v["q"].Unit, v["q"].Text + " " + leads.Text}, v["q"].Text != ""
		}
	}
}

// inSeries reports whether a part leads from one bus to the next.
func inSeries(part *Part) bool { return part.Kind == "line" || part.Kind == "trafo" }

// arrange puts the parts in order: the source, what is in series, then what is at the far end.
// Those in series stay as they were told, unless they were told from the far end.
func (d *description) arrange() {
	series := slices.DeleteFunc(slices.Clone(d.parts), func(part *Part) bool { return !inSeries(part) })
	source, trafo := d.last("source"), d.last("trafo")
	if len(series) > 1 && trafo.Kind != "" {
		lineEnds := slices.ContainsFunc(d.s, func(it *item) bool { return it.is(side, "to") || it.is(relation, "ends") && it.says("end") })
		told := slices.Index(d.parts, source) < slices.Index(d.parts, series[0])
		switch first := series[0] == trafo; {
		case d.lineLevel != "" && first != (d.lineLevel == "lv"),
			d.lineLevel == "" && !told && lineEnds && !first,
			d.lineLevel == "" && !told && !lineEnds && slices.Index(d.parts, source) > slices.Index(d.parts, series[len(series)-1]):
			slices.Reverse(series)
		}
	}
	d.parts = slices.Concat([]*Part{source}, series, slices.DeleteFunc(d.parts, func(part *Part) bool { return inSeries(part) || part == source }))
}

var required = map[string][]string{"source": {"rated_voltage"}, "line": {"r", "x"}, "trafo": {"capacity", "vk", "vkr", "lv"}, "load": {"p"}, "sgen": {"p"}, "shunt": {"q"}}

// checkWhole asks for what a part lacks, and refuses a value that nothing could use.
func (d *description) checkWhole() {
	if d.last("line").Kind == "" && slices.ContainsFunc(d.s, func(it *item) bool { return it.is(kind, "line") }) {
		d.fail(NoValue).Hints = []string{"line", "length"}
	}
	for _, part := range d.parts {
		needs := slices.Clone(required[part.Kind])
		if part.Kind == "line" && (part.Values["r"].Unit != "ohm" || part.Values["x"].Unit != "ohm") {
			needs = append(needs, "length")
		}
		if part.Kind == "source" && d.faults {
			needs = append(needs, "skss", ifElse(part.Values["xr"].Text == "", "rx", "xr"))
		}
		if part.Values["s"].Text != "" {
			needs = []string{"power_factor"}
		}
		for _, key := range needs {
			if part.Values[key].Text == "" {
				d.fail(NoValue).Hints = []string{tableOf(part.Kind), strings.Replace(key, "lv", "rated_voltage", 1)}
			}
		}
		for _, key := range []string{"s", "ikss", "copper_loss"} {
			if n, left := part.Values[key]; left {
				d.fail(Unread).Text = n.Text
			}
		}
	}
}

// stretch is the items between two links, marks or values of a description.
type stretch struct {
	items
	// lead is the link or mark before it, and told is set if a value stands next to it.
	lead *item
	told bool
}

// dataOnly lists the quantities that a description gives and that nobody asks back.
var dataOnly = []string{"r", "x", "c", "length", "capacity", "rating", "rated_voltage", "setpoint", "vk", "vkr", "rx", "xr", "iron_loss"}

// scenery reports whether an item only tells how the parts are joined, or which one is meant.
func scenery(it *item) bool {
	return it.is(kind, "bus", "line", "trafo", "branch", "load", "source", "ext_grid") || it.is(relation, "feeds", "connect", "ends") || it.is(side) ||
		it.is(refer, It, "that") || it.is(action, Add, Set) || it.is(detail, "side", "impedance", "lagging") || it.is(asking, "which") || it.is(quantity, dataOnly...) ||
		it.is(option, "no_capacitance", "unity_pf", "constant_pf") || it.is(state, "supplied", "radial") || it.is(asking, "details")
}

func (d *description) stretches() (out []*stretch) {
	out = []*stretch{{lead: &item{}}}
	for _, it := range d.s {
		switch current := out[len(out)-1]; {
		case it.is(number) && it.used:
			current.told, out = true, append(out, &stretch{lead: &item{}, told: true})
		case it.is(link) || it.is(mark):
			out = append(out, &stretch{lead: it})
		case !it.used:
			current.items = append(current.items, it)
		}
	}
	for i, st := range out {
		if st.lead.is(link, "and") && st.at(0).is(side) && out[i-1].at(len(out[i-1].items)-1).is(side) {
			st.told = false // "on the HV and LV sides of a 40 MVA transformer"
		}
		if st.told && !slices.ContainsFunc(st.items, func(it *item) bool {
			return !scenery(it) && !it.is(asking, "each", "total") && (d.faults || !it.is(option, "three_phase"))
		}) {
			st.items = nil
		}
	}
	return out
}

// places returns the words of a stretch that say where something is asked for. They end where the description resumes.
func (st *stretch) places() (out items) {
	for i, it := range st.items {
		switch {
		case st.told && i == 0 && st.lead.Class == "" && it.is(kind) && len(st.items) > 1 && it.Start > 0 && it.prep != "at": // the "line" of "8 km of line"
		case i > 0 && it.an && it.is(kind), it.is(relation, "feeds") && len(out) > 0:
			return out
		case it.is(side), it.is(relation, "ends"), it.is(kind) && scenery(it) && !it.is(kind, "bus"):
			out = append(out, it)
		}
	}
	return out
}

// busAt returns the index of the bus that some words mean: the last, unless they say otherwise.
func (d *description) busAt(words items) int {
	last := len(slices.DeleteFunc(slices.Clone(d.parts), func(part *Part) bool { return !inSeries(part) }))
	line := slices.IndexFunc(d.parts, func(part *Part) bool { return part.Kind == "line" })
	trafo, lineEnd := slices.Index(d.parts, d.last("trafo")), slices.Index(d.parts, d.last("line"))
	switch ends := words.has(side, "to") || words.has(relation, "ends"); {
	case words.has(side, "from"):
		return max(line-1, 0)
	case words.has(kind, "line") && line > 0 && (ends || !words.has(side)):
		return lineEnd
	case words.has(side, "to") || words.has(kind, "load"):
	case words.has(side, "hv") && trafo > 0:
		return trafo - 1
	case (words.has(side, "lv") || words.has(kind, "trafo")) && trafo > 0:
		return trafo
	case words.has(kind, "source", "ext_grid"):
		return 0
	}
	return last
}

// measures returns the quantity that a stretch asks for, by its name or by its unit.
func (st *stretch) measures(byUnitToo bool) string {
	if st.has(unit, "A", "kA") && st.has(quantity, "p") && !st.has(quantity, "current") {
		return "current" // "how many amps flow"
	}
	for _, it := range st.items {
		if it.is(quantity) && !scenery(it) || it.is(order) && it.by != "" || it.is(filter) {
			return cmp.Or(it.by, ifElse(it.is(quantity), it.Meaning, (&frame{items: st.items}).about()))
		}
	}
	switch i := st.index(unit); {
	case st.has(action, "outage"):
		return "loss"
	case i >= 0 && (byUnitToo || st.has(asking, "count", "amount") && len(st.places()) > 0):
		return byUnit[baseUnit(st.items[i].Meaning)]
	}
	return ""
}

// placeAsks drops the words of the description, and points each ask at the element that it means.
func (d *description) placeAsks() (out items) {
	all := slices.DeleteFunc(d.stretches(), func(st *stretch) bool { return len(st.items) == 0 })
	unnamed := !slices.ContainsFunc(all, func(st *stretch) bool { return st.measures(false) != "" })
	var loose items // places that stand apart from any quantity: "for a fault at the end, …"
	for _, st := range all {
		if st.measures(unnamed) == "" && !st.has(relation, "feeds") && len(loose) == 0 {
			loose = st.places()
		}
	}
	for i, st := range all {
		kept := slices.DeleteFunc(slices.Clone(st.items), scenery)
		valueFollows := slices.ContainsFunc(d.s, func(it *item) bool { return it.is(number) && it.Start > st.items[0].Start })
		if len(kept) == 1 && kept[0].is(quantity, "voltage") && valueFollows && i+1 < len(all) && len(st.places()) > 0 && d.busAt(st.places()) == 0 { // "the source is at nominal voltage"
			continue
		}
		if st.has(order) && !d.faults { // "the lowest voltage" is of all buses
			kept = slices.DeleteFunc(slices.Clone(st.items), func(it *item) bool { return scenery(it) && !it.is(kind, "bus", "line", "trafo") })
		} else if id := st.measures(unnamed); id != "" || unnamed && d.faults && st.has(analysis) {
			wanted := []items{st.places()}
			for j := i + 1; j < len(all) && all[j].lead.is(link, "and") && !all[j].told; j++ {
				if other := all[j].measures(false); other == "" && len(all[j].places()) > 0 && (!unnamed || !all[j].has(unit)) {
					wanted = append(wanted, all[j].places()) // "at the source and at the end"
				} else if len(wanted[0]) == 0 && d.atBus(other) == d.atBus(id) && !strings.HasSuffix(other, "loss") {
					wanted[0] = all[j].places() // "P and Q of the source"
				}
			}
			if len(wanted[0]) == 0 && (d.atBus(id) || !strings.HasSuffix(id, "loss")) {
				wanted[0] = loose
			}
			kept = append(kept, d.subject(id, wanted)...)
		}
		if len(kept) > 0 && len(out) > 0 {
			comma := &item{}
			if comma.Class, comma.Meaning = mark, ","; st.lead.is(link, "and") {
				comma = st.lead
			}
			out = append(out, comma)
		}
		out = append(out, kept...)
	}
	return out
}

func (d *description) atBus(id string) bool { return d.faults || id == "voltage" || id == "angle" }

// subject returns the items that name what a quantity is asked of, at each of some places.
func (d *description) subject(id string, wanted []items) items {
	it, words := &item{}, wanted[0]
	kindOf := func(k string) items {
		it.Class, it.Meaning, it.kinds = kind, k, []string{k}
		return items{it}
	}
	power := slices.Contains([]string{"p", "q", "s", "capacity", "power_factor"}, id)
	switch branch := words.first(kind, "line", "trafo"); {
	case d.atBus(id):
		it.Class, it.Meaning = element, "bus"
		for _, words := range wanted {
			it.refs = append(it.refs, Ref{Kind: "bus", Index: d.study.Described.FirstBus + d.busAt(words)})
		}
		return items{it}
	case len(wanted) > 1:
		d.fail(Several, slices.Concat(wanted...)...)
	case power && (len(words) == 0 || words.has(kind, "source", "ext_grid") || !branch.is(kind) && d.busAt(words) == 0):
		return kindOf("ext_grid")
	case power && !branch.is(kind) && d.last("load").Kind != "" && !words.has(side, "hv", "lv"):
		return kindOf("load")
	case strings.HasSuffix(id, "loss") && !branch.is(kind), id == "iterations":
	case id == "voltage_drop" && !branch.is(kind) && d.busAt(nil) > 1:
		d.fail(NoTarget).Text = d.words.Quantities[id].Name.En
	default:
		k := cmp.Or(branch.Meaning, ifElse(d.last("line").Kind == "" || words.has(side, "hv", "lv"), "trafo", "line"))
		if slices.Index(d.parts, d.last(k)) != slices.IndexFunc(d.parts, func(part *Part) bool { return part.Kind == k }) || strings.HasSuffix(id, "loss") {
			return kindOf(k)
		}
		it.Class, it.Meaning, it.refs = element, k, []Ref{{Kind: k}}
		return append(items{it}, slices.DeleteFunc(slices.Clone(words), func(x *item) bool { return !x.is(side) || id == "loading" })...)
	}
	return nil
}
