package serve

import (
	"testing"

	"capstone/kernel/policy"
)

func TestOneCallerCannotTakeEveryScriptSlot(t *testing.T) {
	slots := &scriptSlots{held: map[string]int{}, free: maxScripts}
	for _, c := range []struct {
		id   policy.Caller
		want int
	}{{"http:alice", 4}, {"mcp:alice", 0}, {"http:bob", 2}, {"http:eve", 1}, {"http:joe", 1}, {"http:kim", 0}} {
		taken := 0
		for slots.change(Caller{ID: c.id}, +1) {
			taken++
		}
		if taken != c.want {
			t.Errorf("%s took %d slots, want %d", c.id, taken, c.want)
		}
	}
	if slots.change(Caller{ID: "http:alice"}, -1); !slots.change(Caller{ID: "http:kim"}, +1) {
		t.Error("a freed slot was not given out")
	}
}
