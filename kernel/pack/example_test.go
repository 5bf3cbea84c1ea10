package pack_test

import (
	"fmt"

	"capstone/kernel/claim"
	"capstone/kernel/pack"
)

func ExamplePatterns() {
	planner := pack.Patterns{{Question: "How many copies of {title} are there?", Capability: "book.get", Answer: "{{/copies}} copies."}}
	for _, question := range []string{"how many copies of “Emma” are there", "Who wrote Emma?"} {
		calls, draft, _ := pack.Rehearse(planner, question, `{"copies": 3}`)
		fmt.Printf("%s %s: %s\n", calls, draft.Status, draft.Text)
	}
	// Output:
	// [{book.get {"title":"Emma"}}] answered: {{r1:/copies}} copies.
	// [] declined: I could not read the question. I can answer: "How many copies of {title} are there?"
}

// A planner reads results to choose its next call, and states values only by their slots.
func ExamplePlannerFunc() {
	planner := pack.PlannerFunc(func(turn *pack.Turn) (claim.Draft, error) {
		var newest struct {
			Title string `json:"title"`
		}
		if _, err := turn.Call("book.newest", struct{}{}, &newest); err != nil {
			return claim.Draft{}, err
		}
		book, err := turn.Call("book.get", newest, nil)
		if err != nil {
			return claim.Draft{}, err
		}
		return claim.Draft{Status: claim.Answered, Text: book.Slot("/copies") + " copies."}, turn.Remember(newest)
	})
	calls, draft, _ := pack.Rehearse(planner, "How many of the newest book?", `{"title": "Emma"}`, `{"copies": 3}`)
	fmt.Printf("%s %s\n", calls, draft.Text)
	// Output: [{book.newest {}} {book.get {"title":"Emma"}}] {{r2:/copies}} copies.
}
