package skill

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"capstone/kernel/capability"
)

// Guide returns the skill as advice for a model. tool names the tool for a step's call.
func (s *Skill) Guide(tool func(call string) string) capability.Guide {
	lines := []string{"A recipe that answered: " + s.Description, "",
		"Make these calls yourself. Take each {parameter} from the question, and use the handles that your own calls get in place of r1, r2 and so on.", ""}
	for i, step := range s.Steps {
		lines = append(lines, fmt.Sprintf("r%d: `%s` %s", i+1, tool(step.Call), textOf(step.Arguments)))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Parameters)) {
		parameter := s.Parameters[name]
		line := fmt.Sprintf("{%s} is of type %s", name, parameter.Type)
		if parameter.Default != nil {
			line += ", such as " + textOf(parameter.Default)
		}
		lines = append(lines, line+".")
	}
	if len(s.Show) > 0 {
		lines = append(lines, "", "The answer is at: "+strings.Join(s.Show, ", "))
	}
	if s.Answer != "" {
		lines = append(lines, "", "Answer: "+s.Answer)
	}
	return capability.Guide{ID: "skill/" + s.Name, Title: s.Description, Text: strings.Join(lines, "\n")}
}
