package reference_test

import (
	"path/filepath"
	"strings"
	"testing"

	"capstone/kernel/authority"
	"capstone/kernel/evidence"
	"capstone/kernel/reference"
)

type line struct {
	Unit  string `json:"unit,omitzero" jsonschema:"enum=box,enum=pallet,default=box" doc:"A box | a pallet."`
	Count int    `json:"count" jsonschema:"minimum=1,maximum=9"`
	Note  any    `json:"note,omitzero"`
}

type order struct {
	Ref   evidence.Ref `json:"ref"`
	Lines []line       `json:"lines" jsonschema:"maxItems=3"`
}

func page(title string) reference.Page {
	s := authority.New("shop-capability", "1.0")
	authority.Handle(s, authority.Spec{ID: "order.echo", Title: title}, func(_ *authority.Call, in order) (order, error) { return in, nil })
	return reference.Page{Title: "Shop", Sections: []reference.Section{reference.Capabilities(s.Contracts())}}
}

func TestPageShowsTheContract(t *testing.T) {
	text, err := page("Echo").Markdown()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| [`order.echo`](#orderecho) | Echo |",
		"| `ref` | reference | required |  |\n| `lines` | list of object (at most 3) | required |",
		"| `lines[].unit` | `box`, `pallet` | `box` | A box \\| a pallet. |",
		"| `lines[].count` | integer (≥ 1, ≤ 9) | required |",
		"| `lines[].note` | any |",
		"Result: `ref`, `lines[]` {`unit`, `count`, `note`}.",
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the page lacks %q:\n%s", want, text)
		}
	}
}

func TestCheckFindsAStalePage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shop.md")
	if err := page("Echo").Write(path); err != nil {
		t.Fatal(err)
	}
	if err := page("Echo").Check(path); err != nil {
		t.Error(err)
	}
	if page("Repeat").Check(path) == nil {
		t.Error("a changed contract went unnoticed")
	}
}
