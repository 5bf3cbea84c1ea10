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

// takeFileName removes the names of the user's files from a question, and notes them.
func (s *session) takeFileName(question string) string {
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, name := range slices.SortedFunc(slices.Values(s.turn.Inputs), longestFirst) {
		noted := map[bool]*string{true: &s.file, false: &s.table}[isNetwork(name)]
		if *noted == "" && path.Ext(name) != "" && !hasExtension(name, ".con") && strings.Contains(question, name) {
			*noted, question = name, strings.ReplaceAll(question, name, " file ")
		}
	}
	return question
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
