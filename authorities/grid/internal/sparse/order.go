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
	const room = 2 // for the first fill-ins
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
	for degree := int32(0); len(order) < free; degree = max(degree-1, 0) {
		for queue.first(degree) >= n {
			degree++
		}
		k := queue.first(degree)
		queue.remove(k)
		order = append(order, k)
		for _, i := range g.of(k) {
			queue.remove(i)
			g.reserve(i, g.spans[i].len+degree-2)
			stamp++
			seen[i] = stamp
			list, at := g.of(i), 0
			for p, j := range list {
				seen[j] = stamp
				if j == k {
					at = p
				}
			}
			list[at] = list[len(list)-1]
			list = list[:len(list)-1]
			for _, j := range g.of(k) {
				if seen[j] != stamp {
					list = append(list, j)
				}
			}
			g.spans[i].len = int32(len(list))
			queue.push(i, int32(len(list)))
		}
	}
	return order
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
