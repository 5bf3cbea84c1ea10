package agent

import (
	"capstone/kernel/claim"
	"capstone/kernel/run"
)

// Reviewer holds the drafts of an outside agent to the rules for our own
// model's. One Reviewer serves one run, a draft at a time.
type Reviewer struct{ loop Loop }

// Check returns the draft if the text passes, or else what its author must fix.
func (v *Reviewer) Check(r *run.Run, status claim.Status, question, text string) (_ *claim.Draft, feedback string, _ error) {
	t := &turn{Loop: &v.loop, run: r, language: languageOf(question)}
	return t.check(status, text, false)
}
