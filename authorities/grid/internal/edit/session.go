package edit

import (
	"errors"
	"fmt"
	"slices"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
)

// Revision is a network, and how a request made it.
type Revision struct {
	Net     *network.Network
	Edits   []Edit
	Changes []protocol.Change
	// Created gives the index of each element by its id; for a plural creator, the first.
	Created map[string]int
}

// session is one request's work.
type session struct {
	*workbench
	made     map[string]made
	moved    map[string][]int // the indices of the rows whose references were set, by table
	count    int
	problems network.Problems // bad data, which is reported together at the end
	accepted map[*creator]map[string]catalog.Field
}

// made is what an id stands for.
type made struct {
	table   string
	indices []int
	many    bool
}

func newSession(parent *network.Network) *session {
	return &session{workbench: newWorkbench(parent), made: map[string]made{}, moved: map[string][]int{},
		accepted: map[*creator]map[string]catalog.Field{}}
}

// located starts an error's message with its place in the request. A plain error gets the given code.
func located(err error, code, list string, position int, what string) error {
	fault, ok := errors.AsType[*capability.Fault](err)
	if !ok {
		fault = capability.Faultf(capability.Validate, code, "%v", err)
	}
	fault.Message = fmt.Sprintf("%s %d (%s): %s", list, position, what, fault.Message)
	return fault.With(list, position)
}

// finish refuses a network with bad data that its parent did not have.
func (s *session) finish(code string) (*Revision, error) {
	r := &Revision{Net: s.network(), Edits: s.edits, Created: map[string]int{}}
	if problems := s.newProblems(r.Net); len(problems) > 0 {
		return nil, capability.Faultf(capability.Validate, code, "the network would have bad data: %v", problems).
			With("problems", problems[:min(len(problems), 100)])
	}
	for id, m := range s.made {
		r.Created[id] = m.indices[0]
	}
	return r, nil
}

// newProblems returns one problem for each bad cell that the parent did not have.
func (s *session) newProblems(net *network.Network) network.Problems {
	found, _ := errors.AsType[network.Problems](net.Validate())
	lines := net.Table("line")
	for row, km := range lines.Floats("length_km") {
		if km < 0 { // validation passes over lines that are out of service
			found.Add(lines, row, "length_km", "%v is not above zero", km)
		}
	}
	if found != nil {
		old, _ := errors.AsType[network.Problems](s.parent.Validate())
		inherited := map[network.Problem]bool{}
		for _, problem := range old {
			inherited[problem] = true
		}
		found = slices.DeleteFunc(found, func(p network.Problem) bool { return inherited[p] })
	}
	seen := map[network.Problem]bool{}
	return slices.DeleteFunc(slices.Concat(s.problems, found), func(p network.Problem) bool {
		p.Message = ""
		repeated := seen[p]
		seen[p] = true
		return repeated
	})
}
