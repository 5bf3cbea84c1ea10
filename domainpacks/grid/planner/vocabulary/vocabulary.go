// Package vocabulary holds the words that the planner knows, as data, and
// splits a question into them.
package vocabulary

import (
	"bytes"
	"embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
)

//go:embed data
var files embed.FS

// Text is the same words in English and in Chinese.
type Text struct{ En, Zh string }

// UnmarshalText reads "English, Chinese".
func (t *Text) UnmarshalText(data []byte) error {
	t.En, t.Zh, _ = strings.Cut(string(data), ", ")
	return nil
}

// Quantity is an entry of quantities.yaml.
type Quantity struct {
	Name            Text
	Say, Unit       string
	Adds            bool
	Worst, Max, Min string
	With            string
	In              map[string]string
}

// Analysis is an entry of analyses.yaml.
type Analysis struct {
	Name                                           Text
	Say, Operation, Sources, Table, Summary, About string
}

// Network is an entry of networks.yaml.
type Network struct {
	ID          string
	Buses       int
	Tags, Names string
}

// Vocabulary is everything in the data files.
type Vocabulary struct {
	Quantities map[string]Quantity
	Analyses   map[string]Analysis
	Networks   []Network
	*Phrases
}

// Builtin returns the embedded vocabulary, which is read on first use.
var Builtin = sync.OnceValue(load)

func load() *Vocabulary {
	v := &Vocabulary{Phrases: NewPhrases(7000)}
	for _, language := range []string{"en/", "zh/"} {
		for _, name := range []string{"words", "fillers", "rewrites", "derived"} {
			v.Load(file(language + name))
		}
	}
	Decode(file("quantities"), &v.Quantities)
	for id, quantity := range v.Quantities {
		v.Add(ClassQuantity, id, quantity.Say)
	}
	Decode(file("analyses"), &v.Analyses)
	for id, analysis := range v.Analyses {
		v.Add(ClassAnalysis, id, analysis.Say)
	}
	list := networks()
	for tag, phrases := range list.Tags {
		v.Add(ClassTag, tag, phrases)
	}
	v.Networks = list.Networks
	for _, network := range v.Networks {
		v.Add(ClassNetwork, network.ID, network.ID+", "+network.Names)
	}
	return v
}

type networkList struct {
	Tags     map[string]string
	Networks []Network
}

var networks = sync.OnceValue(func() (list networkList) {
	Decode(file("networks"), &list)
	return list
})

// NetworkIDs lists the registered networks without reading the rest of the vocabulary.
func NetworkIDs() (ids []string) {
	for _, network := range networks().Networks {
		ids = append(ids, network.ID)
	}
	return ids
}

func file(name string) []byte {
	data, _ := files.ReadFile("data/" + name + ".yaml") // embedded
	return data
}

// Decode reads an embedded YAML file. Tests read them all, so a fault is a panic.
func Decode(data []byte, into any) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		panic(err)
	}
}

// Load adds the phrases of a YAML file that has the form of words.yaml.
func (p *Phrases) Load(data []byte) {
	var classes map[Class]map[string]string
	Decode(data, &classes)
	for class, meanings := range classes {
		for meaning, phrases := range meanings {
			p.Add(class, meaning, phrases)
		}
	}
}

// Kinds lists the kinds of element that have the quantity in a source, the usual one first.
func (q Quantity) Kinds(source string) (kinds []string) {
	for entry := range strings.FieldsSeq(q.In[source]) {
		names, _, _ := strings.Cut(entry, "=")
		kinds = append(kinds, strings.Split(names, "+")...)
	}
	return kinds
}

// Column returns the column that holds the quantity for a kind of element in a source, or "".
func (q Quantity) Column(source, kind string) string {
	for entry := range strings.FieldsSeq(q.In[source]) {
		if names, column, _ := strings.Cut(entry, "="); slices.Contains(strings.Split(names, "+"), kind) {
			return column
		}
	}
	return ""
}

// Settable returns the column that an edit of the quantity changes, or "".
func (q Quantity) Settable(kind string) string {
	if _, own := q.In["set"]; own {
		return q.Column("set", kind)
	}
	return q.Column("model", kind)
}

// Describes reports whether any source has the quantity for this kind.
func (q Quantity) Describes(kind string) bool {
	for source := range q.In {
		if q.Column(source, kind) != "" {
			return true
		}
	}
	return false
}
