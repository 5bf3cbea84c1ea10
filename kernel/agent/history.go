package agent

import (
	"cmp"
	"slices"
	"strings"

	"capstone/kernel/model"
)

// exchange is a reply of the model and what came back. Compaction keeps or
// drops it whole, so a call is never separated from its result.
type exchange struct {
	said, heard model.Message
	// notes holds, for each result, a line with its handle and references.
	notes     []string
	shortened bool
}

// history is what the model has seen of one turn.
type history struct {
	// memory holds lines about earlier turns, and dropped those about this one.
	memory, dropped []string
	question        string
	exchanges       []exchange
}

func (h *history) add(e exchange) { h.exchanges = append(h.exchanges, e) }

// messages returns the history for one model, without any other's reasoning.
func (h *history) messages(reader string) []model.Message {
	opening := h.question
	if known := slices.Concat(h.memory, h.dropped); len(known) > 0 {
		opening = "<context>\n" + strings.Join(known, "\n") + "\n</context>\n\n" + h.question
	}
	messages := []model.Message{{Role: model.User, Text: opening}}
	for _, e := range h.exchanges {
		if e.said.Author != reader {
			e.said.Replay = nil
		}
		messages = append(messages, e.said, e.heard)
	}
	return messages
}

// compact makes the history shorter, giving up what matters least first, and
// reports whether it could. A handle that leaves the messages stays in a note,
// until nothing else can go.
func (h *history) compact() bool {
	older := max(len(h.exchanges)-1, 0)
	switch {
	case shorten(h.exchanges[:older]):
	case older > 0:
		half := (older + 1) / 2
		for _, e := range h.exchanges[:half] {
			h.dropped = append(h.dropped, slices.DeleteFunc(e.notes, func(note string) bool { return note == "" })...)
		}
		h.exchanges = h.exchanges[half:]
	case shorten(h.exchanges):
	case len(h.memory) > 0:
		h.memory = h.memory[(len(h.memory)+1)/2:]
	case len(h.dropped) > 2: // the first note is usually the handle that every call starts from
		h.dropped = slices.Delete(h.dropped, 1, 1+len(h.dropped)/2)
	default:
		return false
	}
	return true
}

// shorten replaces long results by their notes, and reports whether there were any.
func shorten(exchanges []exchange) (changed bool) {
	for i := range exchanges {
		e := &exchanges[i]
		if e.shortened {
			continue
		}
		e.shortened, e.heard.Results = true, slices.Clone(e.heard.Results)
		for j, result := range e.heard.Results {
			stub := "Removed to save space. " + cmp.Or(e.notes[j], "Ask again if you need it.")
			if len(stub) < len(result.Content) {
				e.heard.Results[j].Content, changed = stub, true
			}
		}
	}
	return changed
}
