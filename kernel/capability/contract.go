// Package capability holds the vocabulary that the kernel, packs and
// authorities share: contracts, calls, faults and the authority's wire format.
package capability

import (
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
)

// Effect says whether a capability changes the system of record.
type Effect string

// A what-if study stores evidence but is still a Read.
const (
	Read  Effect = "read"
	Write Effect = "write"
)

// Contract is the published description of one capability.
type Contract struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Description says what the capability is for, and what it is not for.
	Description string `json:"description"`
	// ToolName is the name that a language model sees.
	ToolName       string         `json:"tool_name"`
	Effect         Effect         `json:"effect"`
	TimeoutSeconds int            `json:"timeout_seconds"`
	Input          jsontext.Value `json:"input_schema"`
	Output         jsontext.Value `json:"output_schema"`
}

var idPattern = regexp.MustCompile(`^[a-z][a-z0-9_.-]+$`)

// ValidID reports whether id can name a capability.
func ValidID(id string) bool { return idPattern.MatchString(id) }

// Call asks for one capability.
type Call struct {
	Capability string         `json:"capability"`
	Arguments  jsontext.Value `json:"arguments"`
}

// Progress reports how far a long call has come.
type Progress struct {
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
	Note  string `json:"note,omitempty"`
}

// Standing says how near a capability is to being usable.
type Standing struct {
	ID     string `json:"id"`
	Effect Effect `json:"effect,omitempty"`
	State  string `json:"state"`
	// Next is what a person can do to bring it further.
	Next string `json:"next,omitempty"`
}

// The states of a Standing: its source offers it; a binding publishes it; it can be called now.
const (
	Discovered = "discovered"
	Published  = "published"
	Reachable  = "reachable"
)

// State is a finding that prose can report with no number, such as "out of
// stock". A model may affirm or deny it only beside a value that decides it.
type State struct {
	// Says and Denies are regular expressions, in lower case, for the words that
	// name the state and its opposite. The kernel reads negations itself.
	Says, Denies string
	// ShownBy and RuledOutBy are tests such as "quantity <= 0" or "in_stock = true".
	// A test applies to each result field whose name ends with its first word.
	// Its operator is <, <=, =, >= or >, and = finds a text anywhere in a string.
	ShownBy, RuledOutBy []string
}

// Guide is a pack's explanation of one concept, in Markdown.
type Guide struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// PolicyGuide is the id of the guide that a language model reads before every
// question. The tools that it names in backquotes are offered first, in its order.
const PolicyGuide = "model-policy"
