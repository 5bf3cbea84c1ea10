// Package ipm is a sparse primal-dual interior-point method for problems that
// have the shape of a network:
//
//	minimise Σ (c₁·x + c₂·x²)  subject to  rows(x) = 0,  Lo ≤ x ≤ Hi.
//
// Each node owns two variables and two rows. Any other variable is private to
// one row, in which it is linear: a generator, a slack, an allowed excess. Any
// other row has a private variable, and so is an inequality. Private variables
// and those rows are eliminated first, which leaves one 4×4 block a node.
package ipm

import "slices"

// Variable is one unknown. Equal bounds fix it, so the zero value is a constant 0.
type Variable struct {
	Lo, Hi, Start     float64
	Linear, Quadratic float64 // cost coefficients
}

// Entry places one value in a sparse matrix. Values in the same place add up.
type Entry struct{ Row, Col int32 }

// Functions is the nonlinear part of the rows. It depends only on the nodes' variables.
type Functions interface {
	// AddValues adds that part of each row at x to rows.
	AddValues(x, rows []float64)
	// Derive fills the rows' first derivatives at x, and the second derivatives
	// of Σ y·row, in the order of Problem.Jacobian and Problem.Hessian.
	Derive(x, y, jacobian, hessian []float64)
}

// Problem is built by New and its methods. Node n owns the variables and the rows 2n and 2n+1.
type Problem struct {
	Variables []Variable
	Constants []float64 // the constant term of each row
	// Functions is nil if all rows are linear. Hessian lists an entry or its mirror, not both.
	Functions         Functions
	Jacobian, Hessian []Entry

	nodes        int
	terms        []Entry
	coefficients []float64
}

// New returns a problem whose nodes have fixed variables and empty rows.
func New(nodes int) *Problem {
	return &Problem{nodes: nodes, Variables: make([]Variable, 2*nodes), Constants: make([]float64, 2*nodes)}
}

// Reserve makes room for this many more private variables and terms.
func (p *Problem) Reserve(variables, terms int) {
	p.Variables, p.terms, p.coefficients = slices.Grow(p.Variables, variables), slices.Grow(p.terms, terms), slices.Grow(p.coefficients, terms)
}

// AddRow adds an inequality, which needs a private variable that is not fixed.
func (p *Problem) AddRow(constant float64) int32 {
	p.Constants = append(p.Constants, constant)
	return int32(len(p.Constants) - 1)
}

// AddTerm adds coefficient·x to a row, for a variable x of a node.
func (p *Problem) AddTerm(row, variable int32, coefficient float64) {
	p.terms, p.coefficients = append(p.terms, Entry{row, variable}), append(p.coefficients, coefficient)
}

// AddPrivate adds a variable that appears only in one row, with this coefficient.
func (p *Problem) AddPrivate(v Variable, row int32, coefficient float64) int32 {
	p.Variables = append(p.Variables, v)
	index := int32(len(p.Variables) - 1)
	p.AddTerm(row, index, coefficient)
	return index
}

// Evaluate sets rows to their values at x.
func (p *Problem) Evaluate(x, rows []float64) {
	copy(rows, p.Constants)
	for k, e := range p.terms {
		rows[e.Row] += p.coefficients[k] * x[e.Col]
	}
	if p.Functions != nil {
		p.Functions.AddValues(x, rows)
	}
}

// Cost returns the objective at x.
func (p *Problem) Cost(x []float64) (cost float64) {
	for i := range p.Variables {
		v := &p.Variables[i]
		cost += (v.Linear + v.Quadratic*x[i]) * x[i]
	}
	return cost
}

// StartSlacks starts the first private variable of each row, among the
// variables from this one on, at the value that makes the row zero.
func (p *Problem) StartSlacks(first int) {
	x, rows := make([]float64, len(p.Variables)), make([]float64, len(p.Constants))
	for i := range x[:first] {
		x[i] = p.Variables[i].start()
	}
	p.Evaluate(x, rows)
	for k, e := range p.terms {
		if int(e.Col) >= first {
			v := &p.Variables[e.Col]
			v.Start = -rows[e.Row] / p.coefficients[k]
			rows[e.Row] += p.coefficients[k] * v.start()
		}
	}
}

// start returns Start, moved well inside the bounds.
func (v *Variable) start() float64 {
	margin := 0.2 * min(v.Hi-v.Lo, 1)
	return min(max(v.Start, v.Lo+margin), v.Hi-margin)
}
