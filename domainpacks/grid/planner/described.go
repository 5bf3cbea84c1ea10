package planner

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// build creates the radial network that a question describes, with a bus after each part.
func (s *session) build(d *grammar.Described) {
	var elements []protocol.NewElement
	var words []string
	bus, kv, index := "", 0.0, d.FirstBus
	add := func(id, creator string, arguments map[string]any) {
		elements = append(elements, protocol.NewElement{ID: id, Creator: creator, Arguments: arguments})
	}
	nextBus := func(rated float64) (from, to map[string]any) {
		from, bus, kv = protocol.ElementRef(bus), fmt.Sprintf("bus%d", len(elements)), rated
		add(bus, "bus", map[string]any{"vn_kv": kv, "index": index})
		index++
		return from, protocol.ElementRef(bus)
	}
	for _, part := range d.Parts {
		values := maps.Clone(part.Values)
		take := func(key, quantity string) float64 {
			defer delete(values, key)
			return s.inUnitOf(values[key], quantity, "sn_mva")
		}
		switch part.Kind {
		case "source":
			_, at := nextBus(take("rated_voltage", "rated_voltage"))
			if xr := values["xr"]; xr.Value > 0 {
				values["rx"] = grammar.Number{Value: 1 / take("xr", "xr")}
			}
			arguments := s.arguments("ext_grid", values)
			arguments["bus"] = at
			add("source", "ext_grid", arguments)
		case "trafo":
			hv, lv, nominal := take("hv", "rated_voltage"), take("lv", "rated_voltage"), take("bus", "rated_voltage")
			arguments := map[string]any{"vn_hv_kv": hv, "vn_lv_kv": lv, "pfe_kw": 0, "i0_percent": take("i0", "vk")}
			maps.Copy(arguments, s.arguments("trafo", values))
			arguments["hv_bus"], arguments["lv_bus"] = nextBus(cmp.Or(nominal, lv))
			add("trafo", "transformer_from_parameters", arguments)
		case "line":
			arguments := s.lineArguments(values)
			arguments["from_bus"], arguments["to_bus"] = nextBus(kv)
			add("line to "+bus, "line_from_parameters", arguments)
		default:
			arguments := s.arguments(part.Kind, values)
			arguments["bus"] = protocol.ElementRef(bus)
			add(part.Kind, part.Kind, arguments)
		}
		var given []string
		for _, key := range slices.Sorted(maps.Keys(part.Values)) {
			given = append(given, echo(part.Values[key].Text))
		}
		words = append(words, s.say("%s (%s)", "%s（%s）", s.kind(ifElse(part.Kind == "source", "ext_grid", part.Kind)), s.list(given)))
	}
	ref := s.call(protocol.CreateModelID, protocol.CreateModel{Name: "described", Elements: elements}).at("context_ref").ref()
	s.Network, s.Original, s.Root = "described", ref, ref
	s.Title = s.say("a radial network of %s, with no capacitance or no-load loss beyond what is given", "由%s 依次组成的辐射网络，未给出的电容和空载损耗取零", s.series(words))
}

func (s *session) lineArguments(values map[string]grammar.Number) map[string]any {
	if values["length"].Text == "" {
		values["length"] = grammar.Number{Value: 1}
	}
	for _, id := range []string{"r", "x"} {
		if n := values[id]; n.Unit == "ohm" { // of the whole line
			values[id] = grammar.Number{Value: n.Value / s.inUnitOf(values["length"], "length", "length_km")}
		}
	}
	if values["rating"].Text == "" {
		s.Unrated = true
		values["rating"] = grammar.Number{Value: 1} // the creator needs one; questions about loading are declined
	}
	return s.arguments("line", values)
}
