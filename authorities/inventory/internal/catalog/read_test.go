package catalog_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"capstone/authorities/inventory/internal/catalog"
	"capstone/authorities/inventory/protocol"
	"capstone/kernel/evidence"
)

func TestAFileIsReadAsItsOwnerMeantIt(t *testing.T) {
	c, err := catalog.Read("Store Room.csv", []byte("Stock list\nSKU;Qty;Reorder Point;Location;Updated\n;pcs;pcs;;\nB<2>;1.200;30;Aisle 1;14.03.2026\nA-1;7;7;;soon\n"))
	if err != nil {
		t.Fatal(err)
	}
	if want := (protocol.Asset{ID: "B<2>", Name: "B<2>", Location: "aisle-1", Quantity: 1200, ReorderLevel: 30, UpdatedAt: "2026-03-14T00:00:00Z"}); c.ID != "store-room" || len(c.Assets) != 2 || c.Assets[1] != want {
		t.Errorf("got %+v", c)
	}
	plain, _ := json.Marshal(c)
	if canonical, _ := evidence.Canonical(c); string(plain) != string(canonical) {
		t.Errorf("a revision is not canonical:\n%s\n%s", plain, canonical)
	}
}

func TestABadCatalogNamesThePlace(t *testing.T) {
	const header = "asset_id,quantity_on_hand,reorder_level\n"
	for _, c := range [][3]string{
		{"c.csv", header + "a,1,1\nb,1,1\na,2,1\n", `c.csv, row 4: the id "a" is already used by row 2`},
		{"c.csv", header + "a,-1,1\n", "row 2, column quantity_on_hand: -1 is not between"},
		{"c.csv", header + "a,1,\n", "row 2, column reorder_level: it is empty"},
		{"c.csv", header + ",1,1\n", "row 2, column asset_id: it is empty"},
		{"c.csv", "asset_id,quantity_on_hand\na,1\n", "the header lacks reorder_level"},
		{"c.csv", header, "it holds no assets"},
		{"c.json", `{"schema_version":"inventory-catalog/1.0","assets":[{"asset_id":"a","reorder_level":1}]}`, "c.json, assets[0]: it needs"},
		{"c.json", `{"assets":[{"asset_id":"a","quantity_on_hand":0,"reorder_level":0},null],"schema_version":"inventory-catalog/1.0"}`, "c.json, assets[1]: it needs"},
		{"c.json", `{"assets":[{}],"schema_version":"inventory-catalog/2.0"}`, "this release reads"},
		{"c.json", `[{"asset_id":"a"}]`, "it must be a JSON object"},
	} {
		if _, err := catalog.Read(c[0], []byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q gave %v, want %s", c[1], err, c[2])
		}
	}
}
