package grid

import (
	_ "embed"

	"capstone/kernel/capability"
)

//go:embed policy.md
var policyText string

// policy tells a language model how to use the pack's tools.
func policy() capability.Guide {
	return capability.Guide{ID: capability.PolicyGuide, Title: "How a language model should use these tools", Text: policyText}
}
