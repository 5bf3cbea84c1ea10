package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

func (s *session) context(at state) protocol.InContext {
	switch at {
	case unedited:
		return protocol.InContext{ContextRef: s.Original}
	case 0:
		return protocol.InContext{ContextRef: s.Root}
	}
	return protocol.InContext{ContextRef: s.Layers[at-1].Ref}
}

// perform takes the steps of a study, on each network that it names.
func (s *session) perform(study *grammar.Study) {
	if first := study.Steps[0].Ask; first != nil && len(study.Steps) == 1 && (first.Form == grammar.Help || first.Form == grammar.Catalog) {
		s.catalog(first.Form)
		return
	}
	s.bothCases = study.BothCases && !hasOwnCases(study)
	s.atConnection, s.improves = study.AtConnection, study.Improves
	networks := study.Networks
	if len(networks) == 0 {
		networks = []string{""}
	}
	var titles []string
	contest := cmp.Or(s.contestOf(study), s.repeatedContest(study))
	if contest != "" {
		balanceOnOneFlow(study)
	}
	for _, id := range networks {
		s.open(study, id)
		from, entered := len(s.sentences), len(s.entries)
		s.take(study.Steps)
		for _, values := range s.entries[entered:] {
			for i := 0; i < len(values) && len(networks) > 1; i++ {
				values[i].label += s.say(" in %s", "（%s）", s.Title)
			}
		}
		if titles = append(titles, s.Title); len(networks) > 1 && len(s.sentences) > from {
			s.sentences[from] = s.Title + s.say(": ", "：") + s.sentences[from]
		}
	}
	if s.Contest = ifElse(len(networks) == 1, contest, ""); contest != "" {
		s.sentences = slices.Insert(s.sentences, 0, s.decide(contest))
	}
	if len(networks) > 1 {
		s.conditions = append(s.conditions, s.say("the same on %s", "%s 相同处理", s.series(titles[:len(titles)-1])))
	}
}

// open makes the study's network the conversation's.
func (s *session) open(study *grammar.Study, id string) {
	if study.Described == nil {
		id = s.preferFile(cmp.Or(id, s.Named))
	}
	if id == "" && s.Network == "" && study.Described == nil {
		s.decline("Which network do you mean? Name a registered one, such as case14 or ieee39, or give your own with --file FILE.",
			"请问是哪个网络？可指定已注册的网络（如 case14、ieee39），或用 --file FILE 提供自己的网络。")
	}
	old := s.memory
	switch {
	case study.Described != nil:
		s.memory = memory{}
		s.build(study.Described)
	case id == "" || id == s.Network && (study.Carry || study.Undo):
		if s.continued = true; s.isUsers() {
			s.noteImport(s.call("context.get", protocol.InContext{ContextRef: s.Original}))
		}
	default:
		opened := s.call("context.open", protocol.OpenContext{ModelID: id})
		ref := opened.at("context_ref").ref()
		s.memory = memory{Network: id, Title: id, Original: ref, Root: ref, Dropped: old.Dropped && len(study.Networks) == 0}
		if strings.HasPrefix(id, protocol.FilePrefix) {
			s.Title = opened.at("model").String()
			s.noteImport(opened)
		}
		if s.continued = study.Carry; study.Carry && !study.Reset {
			s.carry(old)
		}
	}
	switch edits := slices.ContainsFunc(study.Steps, func(step grammar.Step) bool { return step.Edit != nil }); {
	case study.Reset:
		s.Layers, s.Root, s.Older = nil, s.Original, false
	case study.Instead && edits && s.Dropped: // it replaces an edit that was declined
	case study.Undo && len(s.Layers) > 0:
		s.Layers = s.Layers[:s.lastTurn()]
	case study.Undo && !edits:
		s.decline("There is no edit to undo.", "没有可以撤销的修改。")
	}
	s.start, s.baseline, s.Files = len(s.Layers), -1, len(s.turn.Inputs)
}

// carry repeats the conversation's edits and analysis on another network.
func (s *session) carry(old memory) {
	if s.Run = old.Run; old.Older {
		s.decline("There are too many earlier edits to repeat on another network. State the ones that you want.", "之前的修改太多，无法在另一个网络上重复。请重新说明需要的修改。")
	}
	for _, l := range old.Layers {
		s.edit(&l.Edit)
	}
}

func (s *session) take(steps []grammar.Step) {
	var asks []grammar.Ask
	edited := s.Edited
	for i := 0; i < len(steps); i++ {
		step, caveats := steps[i], s.caveats
		skipped := step.If != nil && !s.holds(step.If)
		s.caveats = caveats // those of a state on the way do not bear on the answer
		switch {
		case skipped:
		case step.Baseline:
			s.baseline = len(s.Layers)
		case step.Edit != nil:
			s.edit(step.Edit)
			s.caveats = caveats
			s.noteEdit(s.Layers[s.now()-1], s.now()-1)
		case step.Ask.Silent:
			s.find(*step.Ask, s.now(), s.choose(*step.Ask, step.Ask.Runs[0]))
			s.caveats = caveats
		default:
			group := []grammar.Ask{*step.Ask}
			for ; i+1 < len(steps) && step.Ask.Form == grammar.Whether && steps[i+1].Ask != nil && steps[i+1].Ask.Or && steps[i+1].Ask.Form == grammar.Whether; i++ {
				group = append(group, *steps[i+1].Ask)
			}
			asks = append(asks, s.answer(group)...)
		}
	}
	if s.Edited = len(s.Layers) > s.start; s.Dropped && !s.Edited {
		s.caveat(s.say("The last question was declined, so this is without its edits.", "上一个问题未能回答，因此这里不含其中的修改。"))
	}
	// A look at the edits leaves the last question, and the last edit, to be followed up.
	if s.Dropped = false; len(asks) == 1 && asks[0].Form == grammar.Edits {
		s.Edited = s.Edited || edited && s.continued && len(s.Layers) > 0
	} else if len(asks) > 0 {
		s.Asks = asks
	} else if len(s.sentences) == 0 {
		s.decline("The condition does not hold, so nothing was run.", "条件不成立，因此没有进行计算。")
	}
}

// holds tests a condition, once, on the network as it is when it is first met.
func (s *session) holds(c *grammar.Condition) bool {
	verdict, tested := s.verdicts[c.Ask]
	if !tested {
		focus := s.Focus
		found := s.find(*c.Ask, s.now(), s.choose(*c.Ask, c.Ask.Runs[0]))
		if verdict = found.verdict.yes(); !verdict {
			s.Focus = focus
		}
		s.verdicts[c.Ask] = verdict
		once(&s.conditions, s.say("condition (%s): %s", "条件（%s）：%s", found.question, found.verdict))
	}
	return verdict == c.Want
}
