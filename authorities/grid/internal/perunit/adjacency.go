package perunit

// End is one end of a branch: twice the branch's number, plus one for its to end.
type End int32

// Branch returns the position of the end's branch.
func (e End) Branch() int { return int(e >> 1) }

// Other returns the opposite end.
func (e End) Other() End { return e ^ 1 }

// NodeAt returns the node that an end lies at.
func (s *System) NodeAt(end End) int32 {
	if end&1 == 0 {
		return s.Branches[end.Branch()].From
	}
	return s.Branches[end.Branch()].To
}

// Adjacency lists the ends of active branches by node, each list in rising order.
type Adjacency struct {
	start []int32
	ends  []End
}

// NewAdjacency lists the branches that are active now.
func NewAdjacency(s *System) Adjacency {
	a := Adjacency{make([]int32, len(s.Kind)+2), make([]End, 2*len(s.Branches))}
	for i := range s.Branches {
		if b := &s.Branches[i]; b.Active {
			a.start[b.From+2]++
			a.start[b.To+2]++
		}
	}
	for node := range s.Kind {
		a.start[node+2] += a.start[node+1]
	}
	for i := range s.Branches {
		if b := &s.Branches[i]; b.Active {
			for side, node := range [2]int32{b.From, b.To} {
				a.ends[a.start[node+1]] = End(2*i + side)
				a.start[node+1]++
			}
		}
	}
	return a
}

// EndsAt returns the ends that meet at a node. Do not change them.
func (a *Adjacency) EndsAt(node int32) []End { return a.ends[a.start[node]:a.start[node+1]] }
