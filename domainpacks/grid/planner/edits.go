package planner

import (
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// edit derives a revision with one edit and makes it the conversation's network.
func (s *session) edit(e *grammar.Edit) {
	l := layer{Edit: *e, First: len(s.Layers) == s.start}
	run := grammar.Run{Method: e.Method}
	if e.Action == grammar.Scale && e.Target.Kind == "load" && !e.Target.Named() {
		scaled := *e
		scaled.Target.Kind, e = s.loadKind(s.now()), &scaled
	}
	if e.Action == grammar.Add {
		l.Patches, l.Said = s.addition(e, run)
	} else {
		targets, words := s.targets(e, run)
		for _, kind := range slices.Sorted(maps.Keys(targets)) {
			l.Patches = append(l.Patches, s.patches(e, kind, targets[kind])...)
		}
		if len(l.Patches) == 0 {
			s.hasNo(s.kinds(e.Target.Kind))
		}
		l.Said = s.editWords(e, l.Patches[0].Kind, words)
	}
	derived := s.derive(s.context(s.now()), l.Patches)
	if index := derived.at("created", "added"); index.known() && len(l.Patches) == 1 {
		s.attend([]element{{Kind: e.Target.Kind, Index: index.integer(), Label: s.say("the new %s", "新增的%s", s.kind(e.Target.Kind)), New: true}})
	}
	l.Ref = derived.at("context_ref").ref()
	s.Layers = append(slices.Clip(s.Layers), l)
}

// targets returns the rows that an edit applies to, by table, and the words for them.
func (s *session) targets(e *grammar.Edit, run grammar.Run) (map[string]*protocol.Selector, string) {
	of, at, targets := e.Target, s.now(), map[string]*protocol.Selector{}
	quantity := ""
	if len(e.Settings) > 0 {
		quantity = e.Settings[0].Quantity
	}
	for _, l := range slices.Backward(s.Layers) { // "put it back" is about what was last taken out, and "them" about all of it
		if p := l.Patches[0]; e.Action == grammar.On && (of.Prior != "" || e.Target.Prior == grammar.Them) && l.Edit.Action == grammar.Off && (e.Target.Kind == "" || e.Target.Kind == p.Kind) && len(p.Selector.Indices) > 0 {
			of = grammar.Selection{Kind: p.Kind, Refs: append(patched(p).Refs, of.Refs...)}
		}
	}
	if n := len(s.Layers); n > 0 && e.Action == grammar.Off && of.Prior == grammar.It && of.Kind == "" && of.Rank == nil && len(s.Focus) > 0 && s.Focus[0][0].Kind == "bus" {
		if last := s.Layers[n-1]; last.Edit.Action == grammar.On && len(last.Patches[0].Selector.Indices) > 0 { // "open it again"
			of = patched(last.Patches[0])
		}
	}
	if !of.Narrowed() && !of.All && of.Kind != "load" && slices.ContainsFunc(s.Focus, func(group []element) bool { return group[0].New && group[0].Kind == of.Kind }) {
		of.Prior = grammar.It // "the capacitor" is the one that was added
	}
	if of.Named() || of.Rank != nil || of.Filter != nil || of.At != nil || of.State == "overloaded" {
		elements := s.resolve(of, at, run, quantity)
		if len(elements) > 1 && !of.Named() && !of.All && !e.Total && of.Rank == nil && e.Action != grammar.Scale && !of.Between {
			s.decline("Several elements fit: %s. Which do you mean?", "有多个元件符合：%s。请指明是哪一个。", s.list(labels(elements)))
		}
		for _, element := range elements {
			targets[element.Kind] = &protocol.Selector{Indices: indices(elements, element.Kind)}
		}
		s.attend(elements)
		return targets, s.series(labels(elements))
	}
	sc := s.settle(of, at, run, "")
	if quantity != "" && len(sc.rows) > 1 && s.words.Quantities[quantity].Settable("trafo3w") == "" {
		delete(sc.rows, "trafo3w")
	}
	for _, kind := range sc.tables() {
		n := s.count(at, kind, sc.rows[kind]...).integer()
		additive := s.words.Quantities[quantity].Adds
		switch {
		case n == 0 && len(sc.rows) > 1:
			continue // one of the tables is enough
		case n == 0:
			s.hasNo(sc.words)
		case n > 1 && e.Action == grammar.Shift && additive:
			s.decline("Is that for each of the %s or for all together? Name the elements, or give a percentage.", "是每个%s各自改变，还是合计改变？请指明元件，或给出百分比。", sc.words)
		case (n > 1 || len(targets) > 0 && kind == "trafo3w") && !of.All && !e.Total && e.Action != grammar.Scale:
			s.decline("Which of the %s do you mean? Give an index or a name, or say all.", "有多个%s，请给出索引或名称，或说明是全部。", sc.words)
		}
		targets[kind] = &protocol.Selector{Where: map[string]any{}, Filters: sc.rows[kind]}
	}
	return targets, s.say("all %s", "全部%s", sc.words)
}

// patched returns the elements that a patch names by index.
func patched(p protocol.Patch) grammar.Selection {
	of := grammar.Selection{Kind: p.Kind}
	for _, index := range p.Selector.Indices {
		of.Refs = append(of.Refs, grammar.Ref{Kind: p.Kind, Index: index})
	}
	return of
}

func (s *session) patches(e *grammar.Edit, kind string, selector *protocol.Selector) (patches []protocol.Patch) {
	patch := protocol.Patch{Operation: e.Action, Kind: kind, Selector: selector}
	switch on := e.Action == grammar.On; {
	case len(e.Settings) > 0:
	case kind == "switch":
		patch.Operation, patch.Closed = protocol.SwitchState, &on
		return []protocol.Patch{patch}
	default:
		patch.Operation, patch.Value = protocol.InService, &on
		return []protocol.Patch{patch}
	}
	for _, setting := range e.Settings {
		field := s.words.Quantities[setting.Quantity].Settable(kind)
		if field == "" {
			s.decline("The %s of a %s is not something that can be set.", "%[2]s的%[1]s不能直接设定。", s.quantity(setting.Quantity), s.kind(kind))
		}
		one, value := patch, s.inUnitOf(setting.Value, setting.Quantity, field)
		switch before, after, phased := strings.Cut(field, "{phase}"); {
		case phased && e.Action != grammar.Scale:
			s.decline("This load is given by phase. Change it by a percentage.", "该负荷按相给出，请按百分比修改。")
		case phased:
			one.Fields, one.Factor = []string{before + "a" + after, before + "b" + after, before + "c" + after}, &value
		case e.Action == grammar.Scale:
			one.Fields, one.Factor = []string{field}, &value
		case e.Action == grammar.Shift:
			one.Fields, one.Amount = []string{field}, &value
		case e.Total && field == "p_mw" && len(e.Settings) == 1:
			if one.Operation, one.Fields, one.Total = protocol.Scale, []string{field}, &value; kind == "load" {
				one.Fields = append(one.Fields, "q_mvar")
			}
		case e.Total:
			s.decline("Only a total of active power can be set.", "只能设定有功功率的合计值。")
		default:
			one.Values = map[string]any{field: value}
		}
		patches = append(patches, one)
	}
	return patches
}

func (s *session) editWords(e *grammar.Edit, kind, target string) string {
	switch {
	case e.Action == grammar.Off && kind == "switch":
		return s.say("%s open", "%s 断开", target)
	case e.Action == grammar.On && kind == "switch":
		return s.say("%s closed", "%s 闭合", target)
	case e.Action == grammar.Off:
		return s.say("%s out of service", "%s 停运", target)
	case e.Action == grammar.On:
		return s.say("%s in service", "%s 投运", target)
	}
	var parts []string
	for _, setting := range e.Settings {
		what, n := s.quantity(setting.Quantity), setting.Value
		size := strings.TrimLeft(echo(n.Text), "+-")
		rises := n.Value > map[string]float64{grammar.Scale: 1}[e.Action]
		switch {
		case n.Text == "":
			parts = append(parts, s.say("%s up by one", "%s加一", what))
		case e.Action == grammar.Set && e.Total:
			parts = append(parts, s.say("total %s scaled to %s", "总%s按比例调至 %s", what, echo(n.Text)))
		case e.Action == grammar.Set:
			parts = append(parts, s.say("%s set to %s", "%s设为 %s", what, echo(n.Text)))
		case e.Action == grammar.Scale && !e.Relative:
			parts = append(parts, s.say("%s scaled (%s)", "%s按比例缩放（%s）", what, size))
		case rises:
			parts = append(parts, s.say("%s up by %s", "%s增加 %s", what, size))
		default:
			parts = append(parts, s.say("%s down by %s", "%s减少 %s", what, size))
		}
	}
	return s.say("%s: %s", "%s：%s", target, s.list(parts))
}

// editsInWords words the latest edits of the conversation.
func (s *session) editsInWords(most int) (edits []string) {
	if s.Older || len(s.Layers) > most {
		edits = []string{s.say("earlier edits", "更早的修改")}
	}
	for _, l := range s.Layers[max(0, len(s.Layers)-most):] {
		edits = append(edits, l.Said)
	}
	return edits
}

func (s *session) editsSoFar() finding {
	edits := s.editsInWords(maxLayers)
	if len(edits) == 0 {
		return finding{text: s.say("None: %s is as it was opened.", "%s 没有任何修改。", s.Title)}
	}
	return finding{text: s.say("The edits to %s, in order: %s.", "对 %s 的修改依次为：%s。", s.Title, strings.Join(edits, s.say("; ", "；")))}
}
