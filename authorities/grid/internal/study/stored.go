package study

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/network"
)

// ApplyStored sets the power-flow options that a network came with, but for those
// that were given, in a struct of options. It returns assumptions that say so.
func ApplyStored(net *network.Network, given map[string]any, options any) (assumptions []string) {
	stored := net.StoredOptions()
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		if _, overruled := given[name]; overruled {
			continue
		}
		one, err := json.Marshal(map[string]any{name: stored[name]})
		if err == nil {
			err = json.Unmarshal(one, options, json.RejectUnknownMembers(true))
		}
		format := "%s is %v, as stored with the network"
		if err != nil {
			format = "the network stores %s as %v, which this study cannot follow"
		}
		assumptions = append(assumptions, fmt.Sprintf(format, name, stored[name]))
	}
	return assumptions
}
