// Package dispatch finds the cheapest operating point of a per-unit system, or
// the limits that leave it none.
package dispatch

import (
	"math"

	"capstone/authorities/grid/internal/perunit"
)

// Limit is the range of one quantity. Solve fills in the rest.
type Limit struct {
	Lo, Hi float64
	Value  float64
	// Price is what the cost gains if the bound that holds is raised by a
	// unit: above zero at Lo, below zero at Hi.
	Price float64
	// Breached says that the value is outside the range by more than rounding,
	// and Weighed how much that counts beside the other excesses.
	Breached bool
	Weighed  float64
}

// Unlimited returns a limit that allows anything.
func Unlimited() Limit { return Limit{Lo: math.Inf(-1), Hi: math.Inf(1)} }

// Excess returns how far the value lies outside the range.
func (l *Limit) Excess() float64 { return max(l.Lo-l.Value, l.Value-l.Hi, 0) }

// Kink is where a cost's slope rises.
type Kink struct{ At, Rise float64 }

// Cost is Constant + Linear·x + Quadratic·x² + Σ Rise·max(x − At, 0). Kinks
// are in rising order, and a cost that has them is not quadratic.
type Cost struct {
	Constant, Linear, Quadratic float64
	Kinks                       []Kink
}

// Of returns the cost of x.
func (c *Cost) Of(x float64) float64 {
	sum := c.Constant + (c.Linear+c.Quadratic*x)*x
	for _, k := range c.Kinks {
		sum += k.Rise * max(x-k.At, 0)
	}
	return sum
}

// Offer is a power that can be chosen. Its Value is where the search starts.
type Offer struct {
	Limit
	Cost
}

// Unit is equipment at one node. Sign is 1 if its power is generation and −1 if consumption.
type Unit struct {
	Node int32
	Sign float64
	P, Q Offer
}

// Link takes P at From and delivers Efficiency·P − Loss at To.
type Link struct {
	From, To         int32
	Efficiency, Loss float64
	P                Offer
}

// Flow limits the current or the apparent power at one end of a branch to Hi.
// In a DC problem it limits the active power from the from end, between Lo and Hi.
type Flow struct {
	Limit
	Branch        int
	AtTo, Current bool
	// In a DC problem, Share of the flow on the branch Outage is added.
	Outage int
	Share  float64
}

// Angle limits a branch's from angle less its to angle.
type Angle struct {
	Limit
	Branch int
}

// Problem is an optimal power flow. The system's Power holds only what cannot
// be chosen, and its slacks only fix their angles. All that it names is live.
type Problem struct {
	*perunit.System
	DC       bool
	Voltages []Limit // by node; a DC problem has none
	Units    []Unit
	Links    []Link
	Flows    []Flow
	Angles   []Angle
	// Start holds voltages to start from, by node, if there are any.
	Start         []complex128
	MaxIterations int
	// Doubtful problems are tested for feasibility first.
	Doubtful bool
}

// Status says what Solve found.
type Status uint8

// Failed is numerical trouble: it says nothing about the limits.
const (
	Optimal Status = iota
	Infeasible
	Unbounded
	Failed
)

// Solution is an optimum or, for an infeasible problem, the point that exceeds the limits least.
type Solution struct {
	Status     Status
	Iterations int
	Cost       float64
	// TypicalPower is the size that the tolerances are relative to.
	TypicalPower float64
	// By node. Prices are what a unit more of active and reactive demand costs.
	Vm, Va []float64
	Prices []complex128
	// Shortfalls has, for each node of an infeasible problem, the active and
	// then the reactive demand that no breach of the limits could serve.
	Shortfalls []Limit
}

func (p *Problem) eachOffer(visit func(*Offer)) {
	for i := range p.Units {
		if visit(&p.Units[i].P); !p.DC {
			visit(&p.Units[i].Q)
		}
	}
	for i := range p.Links {
		visit(&p.Links[i].P)
	}
}
