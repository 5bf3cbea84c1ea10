package approval_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"capstone/kernel/approval"
)

func TestAGrantIsUsedOnceAndNeverGivenByItsCaller(t *testing.T) {
	queue := approval.Queue{Dir: t.TempDir()}
	request := approval.Request{Profile: "shop", Binding: "till", Capability: "sale.make", Arguments: []byte(`{"a":1,"b":2}`), Caller: "http:alice"}
	entry, err := queue.Submit(request)
	if err != nil || entry.GrantedBy != "" {
		t.Fatal(entry, err)
	}
	if _, err := queue.Grant(entry.ID, "http:alice"); err == nil {
		t.Fatal("a caller approved its own request")
	}
	if _, err := queue.Grant(entry.ID, "http:bob"); err != nil {
		t.Fatal(err)
	}
	request.Arguments = []byte(`{"b": 2.0, "a": 1}`) // the same, written otherwise
	var granted atomic.Int64
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if entry, err := queue.Submit(request); err != nil {
				t.Error(err)
			} else if entry.GrantedBy == "http:bob" {
				granted.Add(1)
			}
		})
	}
	if callers.Wait(); granted.Load() != 1 {
		t.Errorf("the grant was used %d times", granted.Load())
	}
}
