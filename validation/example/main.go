// Command capstone-pack-weather is the example pack. It is a module of its own,
// so it sees only what an outsider sees. Its authority is written in Python.
package main

import "capstone/kernel/pack"

func main() {
	pack.Main(pack.Pack{
		Name:    "weather",
		Version: "1.0.0",
		Planner: pack.Patterns{
			{Question: "Which stations are there?", Capability: "station.list", Answer: "{{/stations}}."},
			{Question: "How warm was it at {station}?", Capability: "station.summary", Answer: "{{/mean_c}} on average at {{/station}}, and {{/max_c}} at most."},
		},
	})
}
