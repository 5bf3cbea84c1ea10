// Package grammar reads a question, in English or Chinese, into a typed study.
//
// It works in passes over the vocabulary's tokens (parse.go). Small words fold into the
// next item (fold.go), small phrases become single items (chunks.go), and items fall into
// clauses (clauses.go). Each clause gives up its settings (settings.go) and its edits
// (edits.go), and what is left must be questions (frames.go, asks.go), which may lean on
// the last turn (followup.go). Any item that no pass uses is a Problem, and account.go
// checks that none was used and then lost.
package grammar

import "cmp"

// Study is a question as it was read.
type Study struct {
	// Networks are registered ids. There are none if the question names none.
	Networks  []string
	Described *Described
	// Undo takes back the last turn's edits, and Reset all of them.
	Undo, Reset bool
	// Instead is set if Undo only makes way for the edits of this turn.
	Instead bool
	// Carry keeps the edits so far even though a network is named.
	Carry bool
	// BothCases asks for the cases that earlier turns set side by side.
	BothCases bool
	// AtConnection makes "that bus" the one at which an element was last added.
	AtConnection bool
	// Improves asks whether the changes that the steps find are for the better.
	Improves bool
	Steps    []Step
	// Contest sets the values that the steps find against each other: "gt" or "lt" for a yes
	// or no, Max or Min for which it is, Difference, Shortfall or Ratio for how much.
	Contest string
}

// The contests that ask for an amount: the first value less the second, the reverse, and the first over the second.
const (
	Difference = "difference"
	Shortfall  = "shortfall"
	Ratio      = "ratio"
)

// Step is one of an edit, an ask or a mark, in the order that they take effect.
type Step struct {
	Edit *Edit
	Ask  *Ask
	// Baseline marks the state that a later change is measured from.
	Baseline bool
	// If, when set, decides whether the step is taken.
	If *Condition
}

// Condition holds if its yes-or-no ask comes out as Want.
type Condition struct {
	Ask  *Ask
	Want bool
}

// Number is a value as the user wrote it.
type Number struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit,omitzero"`
	Text  string  `json:"text,omitzero"`
}

// zero is the Text of a zero that the question only implies.
const zero = "zero"

// Ref names one element. Its kind is empty if only a name was given.
type Ref struct {
	Kind  string `json:"kind,omitzero"`
	Index int    `json:"index,omitzero"`
	Name  string `json:"name,omitzero"`
	// Slack stands for the bus of the external grid.
	Slack bool `json:"slack,omitzero"`
}

// The orders of a Rank.
const (
	Max   = "max"
	Min   = "min"
	Worst = "worst"
	// Listed is the order in which the last answer gave them.
	Listed = "listed"
)

// Rank keeps the elements at one end of a scale.
type Rank struct {
	Order string `json:"order"`
	// By is a quantity, or empty for the kind's usual measure.
	By string `json:"by,omitzero"`
	// Count is how many to keep: zero is one, or several if Many.
	Count int  `json:"count,omitzero"`
	Many  bool `json:"many,omitzero"`
	// Nth keeps only the last of those: "the second most loaded".
	Nth bool `json:"nth,omitzero"`
}

// Filter keeps the elements whose quantity compares so with a number.
type Filter struct {
	Quantity string `json:"quantity,omitzero"`
	// Op is gt, gte, lt, lte or eq; or within or outside, which need High too.
	Op    string `json:"op"`
	Value Number `json:"value"`
	High  Number `json:"high,omitzero"`
}

// The ways that a Selection refers back.
const (
	It   = "it"
	Them = "them"
)

// NoSource, as a Selection's Hosting, keeps the buses with no generator or external grid.
const NoSource = "none"

// Lacking, before a kind in a Selection's Hosting, keeps the buses that have none.
const Lacking = "!"

// The constructions of a line, as its column "type" has them. Both asks for each in turn,
// and CableAndAll for the cables and then for all lines.
const (
	Overhead    = "ol"
	Cable       = "cs"
	CableAndAll = "cs+all"
	Both        = "both"
)

// Whole, as an Ask's ShareOf, is the same quantity or count over the whole network.
const Whole = "whole"

// Selection picks elements. Every part that is set narrows it.
type Selection struct {
	Kind string `json:"kind,omitzero"`
	Refs []Ref  `json:"refs,omitzero"`
	// Prior is It or Them, for the elements last spoken of.
	Prior string `json:"prior,omitzero"`
	// At holds buses. With Between, a branch must join two of them.
	At      *Selection `json:"at,omitzero"`
	Between bool       `json:"between,omitzero"`
	// Hosting keeps the buses that have each of these kinds of element, which are parted by spaces.
	Hosting string  `json:"hosting,omitzero"`
	Except  []Ref   `json:"except,omitzero"`
	State   string  `json:"state,omitzero"`
	Filter  *Filter `json:"filter,omitzero"`
	Rank    *Rank   `json:"rank,omitzero"`
	// Level keeps the elements of one rated voltage.
	Level *Number `json:"level,omitzero"`
	// Construction keeps the overhead lines or the cables.
	Construction string `json:"construction,omitzero"`
	// All says that every element of the kind is meant.
	All bool `json:"all,omitzero"`
}

// Named reports whether the selection points at particular elements.
func (s Selection) Named() bool { return len(s.Refs) > 0 || s.Prior != "" }

// Narrowed reports whether it is anything less than a whole kind.
func (s Selection) Narrowed() bool {
	return s.Named() || s.At != nil || s.Hosting != "" || len(s.Except) > 0 || s.State != "" || s.Filter != nil || s.Rank != nil || s.Level != nil || s.Construction != ""
}

// The actions of an Edit.
const (
	Off   = "off"
	On    = "on"
	Set   = "set"
	Shift = "shift"
	Scale = "scale"
	Add   = "add"
)

// Setting is a quantity and what an edit makes of it.
type Setting struct {
	Quantity string `json:"quantity"`
	// Value is the new value, the amount of a Shift or the factor of a Scale.
	Value Number `json:"value"`
}

// Edit changes the network. For Add, Target has the new element's kind and bus.
type Edit struct {
	Action   string    `json:"action"`
	Target   Selection `json:"target"`
	Settings []Setting `json:"settings,omitzero"`
	// Relative is set if a factor was given as a rise or a fall: "up 10%".
	Relative bool `json:"relative,omitzero"`
	// Total makes the value that of all the targets together.
	Total bool `json:"total,omitzero"`
	// Method is that of the power flow which decides a superlative.
	Method string `json:"method,omitzero"`
}

// Run is one analysis with its options. The zero Run leaves it to the quantity asked for.
type Run struct {
	Analysis string `json:"analysis,omitzero"`
	Method   string `json:"method,omitzero"`
	// Options holds meanings of the vocabulary's class "option", sorted.
	Options []string `json:"options,omitzero"`
	// Values holds numeric options by quantity, such as a fault's duration.
	Values map[string]Number `json:"values,omitzero"`
	// Outages is what a contingency study takes out, each in turn.
	Outages *Selection `json:"outages,omitzero"`
}

// Form is the shape of the answer that an Ask wants.
type Form string

// The forms.
const (
	Value      Form = "value"   // a quantity, or the elements selected
	Count      Form = "count"   // how many are selected
	Whether    Form = "whether" // is any selected
	Ends       Form = "ends"
	Neighbours Form = "neighbours"
	Attached   Form = "attached" // all that is at a bus
	Farthest   Form = "farthest"
	Path       Form = "path"
	Distance   Form = "distance"
	Details    Form = "details"
	Limits     Form = "limits"
	Report     Form = "report" // an analysis's own findings
	Help       Form = "help"
	Catalog    Form = "networks"
	Edits      Form = "edits" // those of the conversation so far
)

// Argument is an element or a number that goes with a Report.
type Argument struct {
	// Role is the preposition or the word that came with it, such as "from" or "boundary".
	Role   string     `json:"role,omitzero"`
	Of     *Selection `json:"of,omitzero"`
	Number *Number    `json:"number,omitzero"`
}

// Ask is one thing that the question wants to know.
type Ask struct {
	Form     Form      `json:"form"`
	Quantity string    `json:"quantity,omitzero"`
	Of       Selection `json:"of,omitzero"`
	Unit     string    `json:"unit,omitzero"`
	Side     string    `json:"side,omitzero"`
	Phases   []string  `json:"phases,omitzero"`
	// Reduce is "total", "mean", "median", "spread" or "each". A path or neighbours may have "count"
	// or "common", and a report, a path or a direction has "whether" if a verdict is wanted.
	Reduce string `json:"reduce,omitzero"`
	// Which leads with the elements, and ByName with their names.
	Which  bool `json:"which,omitzero"`
	ByName bool `json:"by_name,omitzero"`
	// ByBus leads with the bus of the element found: "which bus has the largest load".
	ByBus bool `json:"by_bus,omitzero"`
	// WithSlack counts the slack among the generators.
	WithSlack bool `json:"with_slack,omitzero"`
	// ShareOf is "load", "generation" or Whole, for a value as a percentage of that.
	ShareOf string `json:"share_of,omitzero"`
	// Outage says that the subject is outages, not the elements that they affect.
	Outage bool `json:"outage,omitzero"`
	// None turns a Whether around: it holds if nothing is selected.
	None bool `json:"none,omitzero"`
	// Or joins a Whether to the one before: together they hold if either does.
	Or bool `json:"or,omitzero"`
	// Change is "change", "compare", "up" or "down". FromBase measures it from the unedited network.
	Change   string `json:"change,omitzero"`
	FromBase bool   `json:"from_base,omitzero"`
	// Moves ranks the elements by how their value changes: "change", "up" or "down".
	Moves string `json:"moves,omitzero"`
	// Direction says which way a power flows.
	Direction bool `json:"direction,omitzero"`
	// Earlier asks about the state before the last edit, or with FromBase about the unedited network.
	Earlier bool `json:"earlier,omitzero"`
	// Silent only finds elements for a later edit to refer to.
	Silent bool `json:"silent,omitzero"`
	// Optional is part of a summary, and is left out where it does not apply.
	Optional  bool       `json:"optional,omitzero"`
	Depth     int        `json:"depth,omitzero"`
	Arguments []Argument `json:"arguments,omitzero"`
	// Runs has one entry, or several to be set side by side.
	Runs []Run `json:"runs,omitzero"`
}

// Subject returns the quantity that an ask gives, ranks or tests.
func (a Ask) Subject() string {
	id := a.Quantity
	if a.Of.Rank != nil {
		id = cmp.Or(id, a.Of.Rank.By)
	}
	if a.Of.Filter != nil {
		id = cmp.Or(id, a.Of.Filter.Quantity)
	}
	return cmp.Or(id, map[string]string{"overloaded": "loading", "undervoltage": "voltage", "overvoltage": "voltage"}[a.Of.State])
}

// Described is a small radial network given in the question: a source, then
// its parts in order, then perhaps a load.
type Described struct {
	Parts []Part `json:"parts"`
	// FirstBus is the index of the source's bus. The others follow it.
	FirstBus int `json:"first_bus,omitzero"`
}

// Part is the source, a line, a transformer or the load, with its values by quantity.
type Part struct {
	Kind   string            `json:"kind"`
	Values map[string]Number `json:"values"`
}

// Reason says why a question could not be read.
type Reason string

// The reasons.
const (
	Unknown        Reason = "unknown"
	TooLong        Reason = "too_long"
	Unread         Reason = "unread"
	Outside        Reason = "outside"
	NoSize         Reason = "no_size"
	NoSign         Reason = "no_sign"
	NoTarget       Reason = "no_target"
	NoPlace        Reason = "no_place"
	NoAsk          Reason = "no_ask"
	NoValue        Reason = "no_value"
	UnknownNetwork Reason = "unknown_network"
	Several        Reason = "several"
	NoVerdict      Reason = "no_verdict"
	PartlyUndone   Reason = "partly_undone"
)

// Problem is the part of a question that kept it from being read.
type Problem struct {
	Reason Reason
	// Text is that part as it was written.
	Text string
	// Hints depend on the reason: nearby networks, a missing quantity, a topic.
	Hints []string
	// Networks are those that the question names all the same.
	Networks []string
}
