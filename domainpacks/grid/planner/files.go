package planner

import (
	"path"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
)

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// isNetwork tells a network's file from a profile or a list of outages.
func isNetwork(name string) bool { return !hasExtension(name, ".csv", ".con") }

// takeFileName removes the name of one of the user's networks from a question, and notes it.
func (s *session) takeFileName(question string) string {
	for _, name := range s.turn.Inputs {
		if isNetwork(name) && path.Ext(name) != "" && len(name) > len(s.file) && strings.Contains(question, name) {
			s.file = name
		}
	}
	if s.file == "" {
		return question
	}
	return strings.ReplaceAll(question, s.file, " network ")
}

// preferFile returns the network that a turn is about: the file that it names, the user's
// own copy of a registered network that it names, or a file that is new since the last turn.
func (s *session) preferFile(id string) string {
	if s.file != "" && id == "" {
		if id = protocol.FilePrefix + s.file; id == s.Network {
			return ""
		}
		return id
	}
	for i, name := range slices.Backward(s.turn.Inputs) {
		stem := s.words.Lex(strings.TrimSuffix(name, path.Ext(name)))
		if isNetwork(name) && (id == "" && (i >= s.Files || s.Network == "") || id != "" && len(stem) == 1 && stem[0].Meaning == id) {
			return protocol.FilePrefix + name
		}
	}
	if id == "" && s.Network == "" && len(s.turn.Inputs) > 0 { // the authority says what a lone table lacks
		return protocol.FilePrefix + s.turn.Inputs[0]
	}
	return id
}
