package main

import "testing"

func TestReferenceIsCurrent(t *testing.T) {
	if err := page().Check(path); err != nil {
		t.Errorf("%v; run make generate", err)
	}
}
