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

// modelTerms are the names with numbers that a model's prose uses and the planner's does not.
func modelTerms() []string {
	terms := []string{"N-0", "N-1", "N-1-1", "N-2", "IEC 60909", "IEC 60255", "EN 50160", "3-phase", "3-winding", "2-winding", "trafo3w",
		"3ph", "2ph", "1ph", "two phase", "three phase", "three winding", "two winding"}
	for _, buses := range []string{"9", "14", "24", "30", "39", "57", "118", "300"} {
		terms = append(terms, "case"+buses, "IEEE"+buses, "IEEE "+buses, "IEEE-"+buses, buses+"节点系统")
	}
	return terms
}
