package claim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

// Source is an admitted record that slots can point into.
type Source struct {
	Ref    evidence.Ref
	Record *evidence.Record
	body   func() (any, error)
}

// NewSource returns the source for a record that has been checked against ref.
func NewSource(ref evidence.Ref, record *evidence.Record) *Source {
	return &Source{ref, record, sync.OnceValues(func() (body any, err error) {
		data, _ := record.Body()
		err = json.Unmarshal(data, &body)
		return body, err
	})}
}

// Sources finds an admitted record by its handle.
type Sources func(handle string) (*Source, error)

// Fact is a claim and how to show it.
type Fact struct {
	Claim
	Exact bool
}

// Resolve returns the facts at "HANDLE:POINTER": one, or one for each item of a list.
func (find Sources) Resolve(target string) ([]Fact, error) {
	handle, pointer, ok := strings.Cut(target, ":")
	if !ok || !strings.HasPrefix(pointer, "/") {
		return nil, fmt.Errorf("%q is not of the form HANDLE:/json/pointer", target)
	}
	source, err := find(handle)
	if err != nil {
		return nil, err
	}
	body, err := source.body()
	if err != nil {
		return nil, err
	}
	return source.walk(body, nil, slices.Collect(jsontext.Pointer(pointer).Tokens()))
}

// step is one token of a resolved pointer.
type step struct {
	token string
	index bool
}

func (s *Source) walk(node any, at []step, rest []string) ([]Fact, error) {
	at = slices.Clip(at)
	switch node := node.(type) {
	case map[string]any:
		if len(rest) == 0 {
			return nil, fmt.Errorf("%s is an object; point at one of its fields", pointerOf(at, false))
		}
		if child, ok := node[rest[0]]; ok {
			return s.walk(child, append(at, step{token: rest[0]}), rest[1:])
		}
	case []any:
		if len(rest) == 0 {
			rest = []string{"*"}
		}
		var facts []Fact
		for i, item := range node {
			if token := strconv.Itoa(i); rest[0] == "*" || rest[0] == token {
				found, err := s.walk(item, append(at, step{token, true}), rest[1:])
				if err != nil || rest[0] == token {
					return found, err
				}
				facts = append(facts, found...)
			}
		}
		if rest[0] == "*" {
			return facts, nil
		}
	default:
		if len(rest) == 0 || node == evidence.Redacted {
			return []Fact{s.fact(node, at)}, nil
		}
	}
	return nil, fmt.Errorf("%s has nothing at %q", cmp.Or(pointerOf(at, false), "the result"), rest[0])
}

// fact labels the value at a path. The unit comes from the value's own label,
// or from its list's.
func (s *Source) fact(value any, at []step) Fact {
	_, root := s.Record.Body()
	fact := Fact{Claim: Claim{Value: value, Ref: s.Ref, Path: root + pointerOf(at, false)}}
	var texts []string
	own := true
	for n := len(at); n >= 0; n-- {
		label, ok := s.Record.Labels[pointerOf(at[:n], false)]
		if !ok {
			label = s.Record.Labels[pointerOf(at[:n], true)]
		}
		if own {
			fact.Unit, fact.Exact = cmp.Or(fact.Unit, label.Unit), fact.Exact || label.Exact
			if own = n > 0 && at[n-1].index; !own && n > 0 && label.Text == "" && texts == nil {
				label.Text = at[n-1].token
			}
		}
		if label.Text != "" {
			texts = append(texts, label.Text)
		}
	}
	fact.Label = strings.Join(texts, ", ")
	return fact
}

func pointerOf(path []step, anyIndex bool) string {
	var pointer jsontext.Pointer
	for _, s := range path {
		if s.index && anyIndex {
			s.token = "*"
		}
		pointer = pointer.AppendToken(s.token)
	}
	return string(pointer)
}
