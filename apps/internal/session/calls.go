package session

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/cli"
)

// ParseCalls reads a command line of capabilities, each followed by any arguments as JSON.
func ParseCalls(args []string) (calls []capability.Call, err error) {
	for _, arg := range args {
		if !strings.HasPrefix(strings.TrimSpace(arg), "{") {
			calls = append(calls, capability.Call{Capability: arg, Arguments: []byte("{}")})
			continue
		}
		arguments := jsontext.Value(arg)
		if err := arguments.Compact(); err != nil {
			return nil, cli.Usagef("the arguments %s are not JSON: %w", arg, err)
		} else if len(calls) == 0 {
			return nil, cli.Usagef("name a capability before its arguments")
		}
		calls[len(calls)-1].Arguments = arguments
	}
	return calls, nil
}
