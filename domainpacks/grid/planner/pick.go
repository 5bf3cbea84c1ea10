package planner

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// row is an element and one of its values.
type row struct {
	element
	value fact
	// part words its phase or end, and cause the outage that it follows.
	part, cause string
	// cells is the dataset's row.
	cells fact
}

// picked is the rows that a selection keeps.
type picked struct {
	scope
	rows []row
	// counts holds how many rows matched, for each query made.
	counts []fact
	more   bool
	// key is the quantity of the rows' values.
	key        string
	descending bool
	// nth words the place of a rank that is not the first.
	nth string
	// cut counts the buses without supply, which have no value to pick.
	cut fact
}

func (p picked) elements() (elements []element) {
	for _, r := range p.rows {
		if !slices.ContainsFunc(elements, r.is) {
			elements = append(elements, r.element)
		}
	}
	return elements
}

// usualMeasure gives the quantity that "largest" or "worst" means for a kind.
func usualMeasure(kind, order string, run grammar.Run) string {
	switch {
	case run.Analysis == "short_circuit":
		return "ikss"
	case kind == "bus" && order == grammar.Worst:
		return "voltage"
	case kind == "load" || kind == "gen" || kind == "sgen" || kind == "ext_grid":
		return "p"
	case kind == "trafo" && order != grammar.Worst:
		return "capacity"
	case order == grammar.Worst || order == grammar.Max && kind != "bus" && kind != "":
		return "loading"
	}
	return ""
}

// usualKind returns the kind that a quantity is of when the question names none.
func (s *session) usualKind(id string, run grammar.Run) string {
	q := s.words.Quantities[id]
	for _, from := range append(strings.Fields(s.words.Analyses[cmp.Or(run.Analysis, "powerflow")].Sources), "model") {
		if kinds := slices.DeleteFunc(q.Kinds(from), func(k string) bool { return k == "system" }); len(kinds) > 0 && id != "p" && id != "q" {
			return kinds[0]
		}
	}
	if id == "" {
		s.decline("Which quantity do you mean, and of what?", "请指明是什么元件的什么量。")
	}
	s.decline("The %s of what? Name an element or a kind, such as the slack or the loads.", "请指明是什么的%s，例如平衡机或负荷。", s.quantity(id))
	return ""
}

// asOverload turns the state "overloaded" into the filter that it stands for.
func asOverload(of *grammar.Selection) {
	if of.State == "overloaded" {
		of.State, of.Filter = "", &grammar.Filter{Quantity: "loading", Op: "gt", Value: grammar.Number{Value: 100}}
	}
}

// keyOf fills in what a selection leaves to custom, and returns the quantity that it sorts or tests.
func (s *session) keyOf(a *grammar.Ask, run grammar.Run) string {
	of := &a.Of
	asOverload(of)
	key := a.Quantity
	if of.Filter != nil {
		key = of.Filter.Quantity
	}
	if of.Rank != nil {
		if key = cmp.Or(of.Rank.By, ifElse(of.Filter != nil, key, ""), usualMeasure(of.Kind, of.Rank.Order, run), key); key == "" {
			s.decline("By which quantity? Say, for example, voltage or loading.", "按哪个量比较？例如电压或负载率。")
		}
	}
	if of.Kind == "" && !of.Named() {
		if of.Kind = s.usualKind(key, run); key == "loading" && of.Rank == nil {
			of.Kind = "branch"
		}
	}
	if key == "generation" && of.Kind != "" {
		key = "p"
	}
	return key
}

// pick finds the rows of a selection, with the value that it ranks or tests, or else the one asked for.
func (s *session) pick(a grammar.Ask, at state, run grammar.Run) picked {
	key := s.keyOf(&a, run)
	of, q := a.Of, s.words.Quantities[key]
	if of.State != "" && of.State != "in_service" && of.State != "out_of_service" {
		s.decline("I cannot combine that condition with the rest of the question. Ask for it alone first.", "无法把该条件与问题的其余部分结合，请先单独询问。")
	}
	place := of
	if run.Analysis == "short_circuit" && of.Kind != "bus" && of.Named() {
		place.At = nil // its bus is where the fault is
	}
	p := picked{scope: s.settle(place, at, run, key), key: key}
	if place.At != of.At {
		p.buses = s.resolve(*of.At, at, run, "")
	}
	if key != "" && (!q.Describes(p.kind) || key == "angle" && p.kind == "ext_grid") && q.Describes("bus") && p.kind != "branch" && len(busesOf(p.kind)) == 1 {
		p.scope = s.throughBus(p.scope, at) // "the voltage at load 3"
	}
	if run.Analysis == "short_circuit" && key != a.Quantity && !s.supplies(run.Analysis, key) && s.supplies("powerflow", key) {
		run = grammar.Run{} // "the fault level at the bus with the lowest voltage"
	}
	if key == "loading" && of.Rank == nil && of.Filter == nil && slices.Contains(run.Options, "per_phase") {
		p.key = "phase_loading"
	}
	limit := pageRows
	if of.Rank != nil {
		p.descending = of.Rank.Order == grammar.Max || of.Rank.Order == grammar.Worst && q.Worst != grammar.Min
		if limit = listLimit(a); of.Rank.Many && of.Rank.Count == 0 && len(p.named) > 0 {
			limit = len(p.named)
		} else if of.Rank.Many && of.Rank.Count == 0 && of.Filter != nil {
			limit = pageRows
		}
	}
	for _, kind := range p.tables() {
		s.gather(&p, a, kind, at, run, limit)
	}
	if of.Rank != nil {
		size := func(r row) float64 {
			return ifElse(isFlow(key, r.Kind), math.Abs(r.value.number()), r.value.number())
		}
		slices.SortStableFunc(p.rows, func(x, y row) int {
			return cmp.Compare(size(x), size(y)) * ifElse(p.descending, -1, 1)
		})
		p.more = of.Rank.Count > pageRows && len(p.rows) >= pageRows
	} else {
		slices.SortStableFunc(p.rows, func(x, y row) int { return slices.IndexFunc(p.named, x.is) - slices.IndexFunc(p.named, y.is) })
	}
	if len(p.rows) > limit {
		p.rows, p.more = p.rows[:limit], p.more || of.Rank == nil
	}
	if of.Rank != nil && of.Rank.Nth {
		p.rows, p.nth = p.rows[min(limit-1, len(p.rows)):], s.ordinal(limit)
	}
	if s.requireRatings(of.Filter, len(p.rows)); of.Filter != nil {
		p.words = s.say("%s with %s", "%[2]s 的%[1]s", p.words, s.test(of.Filter))
	}
	return p
}

// isFlow reports whether a value's sign is only a direction, so that its size is what counts.
func isFlow(quantity, kind string) bool {
	return (quantity == "p" || quantity == "q") && grammar.IsBranch(kind)
}

// gather adds the rows of one table.
func (s *session) gather(p *picked, a grammar.Ask, kind string, at state, run grammar.Run, limit int) {
	of, base := a.Of, p.scope.rows[kind]
	if of.Filter != nil && of.Rank != nil && of.Filter.Quantity != p.key { // it tests one quantity and ranks another
		tested := a
		tested.Of.Rank, tested.Quantity = nil, ""
		first := s.pick(tested, at, run)
		if of.Filter = nil; first.more {
			s.tooMany(kind)
		}
		base = append(base, among("index", indices(first.elements(), kind)))
	}
	sources := []source{{kind: kind, dataset: "network." + kind, field: "index"}}
	if p.key != "" {
		sources = s.sources(a, p.key, kind, at, run, p.scope)
	}
	for _, c := range sources {
		if c.solution != nil && c.solution.size(c.dataset) == 0 {
			continue
		}
		if c.solution != nil {
			p.cut = c.solution.summary("unsupplied_bus_count")
		}
		if entered, scaled := strings.CutPrefix(c.field, "scaled_"); scaled && of.Rank != nil && s.aggregate(at, c, base, "sum").number() == 0 {
			c.field = entered
			s.caveat(s.say("All of them are scaled to zero, so they are ranked as entered.", "它们的缩放系数均为零，因此按录入值排序。"))
		}
		kept := base
		if f := of.Filter; of.Rank != nil && !p.descending || f != nil && f.Op[0] != 'g' && f.Op != "eq" || strings.HasSuffix(p.key, "headroom") {
			kept = s.running(of, c, base, at)
		}
		bySize := isFlow(p.key, kind)
		var sort *protocol.Sort
		if of.Rank != nil {
			sort = sortBy(c.field, p.descending)
			if bySize {
				sort.Field = "abs_" + c.field
			}
		}
		for _, test := range s.tests(of.Filter, c, bySize) {
			page := s.query(at, c, slices.Compact([]string{"name", "index", c.field, strings.TrimPrefix(c.field, "scaled_")}), slices.Concat(kept, test), sort, limit)
			p.counts, p.more = append(p.counts, page.at("row_count")), p.more || of.Rank == nil && page.at("next_offset").known()
			s.collect(p, a, c, page)
		}
	}
}

func (s *session) collect(p *picked, a grammar.Ask, c source, page reply) {
	for _, cells := range page.at("rows").items() {
		r := row{value: cells.at(c.field), part: c.part, cells: cells}
		r.element = element{Kind: c.kind, Index: cells.at("index").integer(), Label: s.identify(c.kind, cells.at("index"), cells.at("name"), a.ByName), Ranked: a.Of.Rank != nil}
		if i := slices.IndexFunc(p.named, r.is); i >= 0 && p.named[i].Given && a.Of.Rank == nil {
			r.element = p.named[i]
		}
		if (r.value.known() || a.Of.Rank == nil) && !slices.ContainsFunc(p.rows, func(old row) bool { return r.is(old.element) && old.part == r.part }) {
			p.rows = append(p.rows, r)
		}
	}
}

// tests returns a filter as alternatives, each a list of conditions on a column.
func (s *session) tests(f *grammar.Filter, c source, bySize bool) [][]protocol.Filter {
	if f == nil || f.Op == "eq" {
		return [][]protocol.Filter{nil}
	}
	on := func(operator string, n grammar.Number, sign float64) protocol.Filter {
		// A bus held at its limit must not cross it by a rounding error.
		const slack = 1e-9
		value := sign * s.inUnitOf(n, f.Quantity, c.field)
		return protocol.Filter{Field: c.field, Operator: operator, Value: value + ifElse(operator == "gt" || operator == "lte", slack, -slack)}
	}
	mirror := map[string]string{"gt": "lt", "gte": "lte", "lt": "gt", "lte": "gte"}[f.Op]
	switch {
	case f.Op == "within":
		return [][]protocol.Filter{{on("gte", f.Value, 1), on("lte", f.High, 1)}}
	case f.Op == "outside":
		return [][]protocol.Filter{{on("lt", f.Value, 1)}, {on("gt", f.High, 1)}}
	case bySize && f.Value.Value > 0 && f.Op[0] == 'g':
		return [][]protocol.Filter{{on(f.Op, f.Value, 1)}, {on(mirror, f.Value, -1)}}
	case bySize && f.Value.Value > 0:
		return [][]protocol.Filter{{on(f.Op, f.Value, 1), on(mirror, f.Value, -1)}}
	}
	return [][]protocol.Filter{{on(f.Op, f.Value, 1)}}
}

// unitOf returns the unit of a quantity's column.
func (s *session) unitOf(quantity, field string) string {
	suffix := field[strings.LastIndexAny(field, "_/")+1:]
	if quantity == "capacity" {
		return map[string]string{"mw": "MW", "mva": "MVA", "ka": "kA"}[suffix]
	}
	return s.words.Quantities[quantity].Unit
}

// inUnitOf returns a number of the question in the unit of a column.
func (s *session) inUnitOf(n grammar.Number, quantity, field string) float64 {
	value, ok := rescale(n.Value, n.Unit, s.unitOf(quantity, field))
	if !ok {
		s.decline(`"%s" is not in a unit of the %s.`, "“%s”的单位与%s不符。", echo(n.Text), s.quantity(quantity))
	}
	return value
}
