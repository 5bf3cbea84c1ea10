package sparse

import "slices"

// graph is the elimination graph. All neighbour lists lie in one pool, which
// the garbage collector need not scan.
type graph struct {
	spans []span
	pool  []int32
}

type span struct{ at, len, cap int32 }

func (g *graph) of(node int32) []int32 {
	s := g.spans[node]
	return g.pool[s.at : s.at+s.len]
}

// reserve makes room for n neighbours, moving the list to the pool's end if it must.
func (g *graph) reserve(node, n int32) {
	if s := &g.spans[node]; n > s.cap {
		at := int32(len(g.pool))
		g.pool = slices.Grow(g.pool, int(2*n))[:at+2*n]
		copy(g.pool[at:], g.of(node))
		s.at, s.cap = at, 2*n
	}
}

func newGraph(fixed []bool, edges []Edge) *graph {
	const room = 3 // for the first fill-ins
	g := &graph{spans: make([]span, len(fixed))}
	for _, e := range edges {
		g.spans[e.From].cap++
		g.spans[e.To].cap++
	}
	size := int32(0)
	for i := range g.spans {
		s := &g.spans[i]
		s.at, s.cap = size, s.cap+room
		size += s.cap
	}
	g.pool = make([]int32, size, 2*size)
	for _, e := range edges {
		from, to := &g.spans[e.From], &g.spans[e.To]
		if fixed[e.From] || fixed[e.To] || e.From == e.To {
			continue
		}
		if from.len <= to.len && slices.Contains(g.of(e.From), e.To) || from.len > to.len && slices.Contains(g.of(e.To), e.From) {
			continue
		}
		g.pool[from.at+from.len], g.pool[to.at+to.len] = e.To, e.From
		from.len++
		to.len++
	}
	return g
}

// eliminate removes a node of least degree until none is left, and returns
// them in that order. Each keeps the neighbours that it had when it went.
func (g *graph) eliminate(fixed []bool) []int32 {
	n := int32(len(fixed))
	queue, free := newBuckets(n), 0
	for node := n - 1; node >= 0; node-- {
		if !fixed[node] {
			queue.push(node, g.spans[node].len)
			free++
		}
	}
	order, seen, stamp := make([]int32, 0, n), make([]int32, n), int32(0)
	member, lastDegree := make([]int32, n), int32(0) // the last elimination that each node was a neighbour in
	for degree := int32(0); len(order) < free; degree = max(degree-1, 0) {
		for queue.first(degree) >= n {
			degree++
		}
		k := queue.first(degree)
		queue.remove(k)
		order = append(order, k)
		// The last node's neighbours all know each other. If k is one of them and
		// has no others, as in the dense end of an ordering, nothing is filled in.
		complete := degree < 2 || member[k] == int32(len(order)-1) && degree == lastDegree-1
		lastDegree = degree
		for _, i := range g.of(k) {
			member[i] = int32(len(order))
			if complete {
				g.drop(i, k)
			} else {
				stamp++
				g.merge(i, k, seen, stamp)
			}
			queue.remove(i)
			queue.push(i, g.spans[i].len)
		}
	}
	return order
}

// drop removes k from the neighbours of i.
func (g *graph) drop(i, k int32) {
	list := g.of(i)
	last := list[len(list)-1]
	for p, j := range list {
		if j == k {
			j = last
		}
		list[p] = j
	}
	g.spans[i].len--
}

// merge replaces k, among the neighbours of i, by k's other neighbours.
func (g *graph) merge(i, k int32, seen []int32, stamp int32) {
	g.reserve(i, g.spans[i].len+g.spans[k].len-1)
	s := &g.spans[i]
	list, n := g.pool[s.at:s.at+s.cap], s.len-1
	last := list[n]
	for p, j := range list[:n] {
		if j == k {
			j = last
		}
		list[p], seen[j] = j, stamp
	}
	seen[i] = stamp
	for _, j := range g.of(k) {
		list[n] = j // writing always, and counting only what is new, needs no branch
		if seen[j] != stamp {
			n++
		}
	}
	s.len = n
}

// buckets keeps the nodes of each degree in a ring. Entry n+d is the head of
// the ring for degree d, so no operation needs a test.
type buckets struct {
	n     int32
	links []struct{ next, prev int32 }
}

func newBuckets(n int32) buckets {
	b := buckets{n, make([]struct{ next, prev int32 }, 2*n+1)}
	for head := n; head <= 2*n; head++ {
		b.links[head].next, b.links[head].prev = head, head
	}
	return b
}

// first returns a node of this degree, or a number past the nodes if there is none.
func (b buckets) first(degree int32) int32 { return b.links[b.n+degree].next }

func (b buckets) push(node, degree int32) {
	head := b.n + degree
	next := b.links[head].next
	b.links[node].next, b.links[node].prev = next, head
	b.links[next].prev, b.links[head].next = node, node
}

func (b buckets) remove(node int32) {
	link := b.links[node]
	b.links[link.prev].next, b.links[link.next].prev = link.next, link.prev
}
