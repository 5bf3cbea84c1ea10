package planner

import (
	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/evidence"
)

// memory is what one turn hands to the next. It is bounded, so late turns cost what early ones do.
type memory struct {
	Network string `json:"network,omitzero"`
	// Named is a network that an unreadable question named, and that is yet to be opened.
	Named string `json:"named,omitzero"`
	// Title is the network as a reading words it.
	Title string `json:"title,omitzero"`
	// Original is the network as it was opened, and Root the state under the first layer.
	Original evidence.Ref `json:"original,omitzero"`
	Root     evidence.Ref `json:"root,omitzero"`
	Layers   []layer      `json:"layers,omitzero"`
	// Older is set once early layers have been folded into Root.
	Older bool `json:"older,omitzero"`
	// Unrated is set for a described network whose line was given no rating.
	Unrated bool `json:"unrated,omitzero"`

	Run  grammar.Run   `json:"run,omitzero"`
	Asks []grammar.Ask `json:"asks,omitzero"`
	// Contest is how the values of Asks were set against each other.
	Contest string `json:"contest,omitzero"`
	// Missed is what the last turn asked of named elements and was declined. "I meant line 8" corrects it.
	Missed []grammar.Ask `json:"missed,omitzero"`
	// Lapsed is set if a question that could not be read came after Asks. Only "the same for case14" still means those.
	Lapsed bool `json:"lapsed,omitzero"`
	// Former is the run before Run, if the last turn only changed how the study is run: "and with AC?".
	Former *grammar.Run `json:"former,omitzero"`
	// Cases are what "both cases" stands for, and Paired is set while the talk is of both.
	Cases  []grammar.Run `json:"cases,omitzero"`
	Paired bool          `json:"paired,omitzero"`
	// Edited is set if the last answered turn made the latest edits.
	Edited bool `json:"edited,omitzero"`
	// Dropped is set if the last turn asked for an edit and was declined.
	Dropped bool `json:"dropped,omitzero"`
	// Files counts the user's files that earlier turns have seen.
	Files int `json:"files,omitzero"`
	// Pending is a question that got a question back, in two parts: the reply goes between them.
	Pending []string `json:"pending,omitzero"`
	// Focus holds the elements last spoken of, one group for each kind, the latest first.
	Focus [][]element `json:"focus,omitzero"`
}

// layer is one edit and the revision that it led to.
type layer struct {
	Ref     evidence.Ref     `json:"ref"`
	Said    string           `json:"said"`
	Edit    grammar.Edit     `json:"edit"`
	Patches []protocol.Patch `json:"patches"`
	// First marks the first edit of a turn.
	First bool `json:"first,omitzero"`
}

// addedAt returns the bus of the element that the edit added, if it added one.
func (l layer) addedAt() (grammar.Selection, bool) {
	bus, added := l.Patches[0].Arguments["bus"].(float64)
	return grammar.Selection{Kind: "bus", Refs: []grammar.Ref{{Kind: "bus", Index: int(bus)}}}, added
}

const (
	maxLayers = 16
	maxFocus  = 20
)

func (m memory) trimmed() memory {
	if extra := len(m.Layers) - maxLayers; extra > 0 {
		m.Root, m.Layers, m.Older = m.Layers[extra-1].Ref, m.Layers[extra:], true
	}
	return m
}

// state is the network with its first so many layers.
type state int

// unedited is the network as it was opened.
const unedited state = -1

func (s *session) now() state { return state(len(s.Layers)) }

// lastTurn returns the state before the latest turn that edited the network.
func (s *session) lastTurn() state {
	at := len(s.Layers)
	for at > 0 {
		if at--; s.Layers[at].First {
			break
		}
	}
	return state(at)
}
