package catalog

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/inventory/protocol"
	"capstone/kernel/sheet"
)

// Builtin is the file of the built-in catalog, whose assets are made up.
//
//go:embed warehouse-a.json
var Builtin []byte

// MaxQuantity keeps the sum of a full catalog exact as a JSON number.
const MaxQuantity = 4_000_000_000

var columns = []sheet.Column{
	{Name: "asset_id", Aliases: []string{"sku", "item_id", "item_code", "item_number", "item_no", "part_number", "part_no", "product_id", "product_code", "article_number", "id", "code", "asset"}},
	{Name: "quantity_on_hand", Aliases: []string{"qty_on_hand", "on_hand", "quantity_in_stock", "in_stock", "stock", "quantity", "qty"}, Amount: true},
	{Name: "reorder_level", Aliases: []string{"reorder_point", "reorder_at", "minimum_stock", "min_stock", "min_qty", "minimum"}},
	{Name: "name", Aliases: []string{"asset_name", "item_name", "product_name", "description", "item", "product"}, Optional: true},
	{Name: "category", Aliases: []string{"group", "type"}, Optional: true},
	{Name: "location", Aliases: []string{"bin", "shelf"}, Optional: true},
	{Name: "unit", Aliases: []string{"units", "uom", "unit_of_measure"}, Optional: true},
	{Name: "updated_at", Aliases: []string{"updated", "last_updated"}, Optional: true},
}

// Read returns the catalog in a CSV, XLSX or JSON file. Every error names its place.
func Read(name string, data []byte) (*Catalog, error) {
	read := readTable
	if strings.EqualFold(path.Ext(name), ".json") {
		read = readJSON
	}
	c, places, err := read(name, data)
	if err != nil {
		return nil, err
	} else if len(c.Assets) == 0 {
		return nil, fmt.Errorf("%s: it holds no assets", name)
	}
	// Sorting positions moves less than sorting assets, and keeps each one's place at hand.
	order := make([]int32, len(c.Assets))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(strings.Compare(c.Assets[a].ID, c.Assets[b].ID), cmp.Compare(a, b))
	})
	sorted := make([]protocol.Asset, len(order))
	for i, at := range order {
		if sorted[i] = c.Assets[at]; i > 0 && sorted[i].ID == sorted[i-1].ID {
			return nil, fmt.Errorf("%s, %s: the id %q is already used by %s", name, places(int(at)), sorted[i].ID, places(int(order[i-1])))
		}
	}
	c.Assets = sorted
	return c, nil
}

func readJSON(name string, data []byte) (*Catalog, func(int) string, error) {
	c, place := new(Catalog), func(i int) string { return fmt.Sprintf("assets[%d]", i) }
	var head struct {
		Schema string `json:"schema_version"`
	}
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); jsontext.Value(data).Kind() != '{' {
		return nil, nil, fmt.Errorf("%s: it must be a JSON object with schema_version and assets", name)
	} else if err := json.Unmarshal(data, &head); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	} else if head.Schema != Schema {
		return nil, nil, fmt.Errorf("%s: schema_version is %.80q, and this release reads %s", name, head.Schema, Schema)
	}
	// Each asset is checked as it is read, so that a long list of wrong ones takes no memory.
	var refusal error
	read := 0
	err := json.Unmarshal(data, c, json.WithUnmarshalers(json.UnmarshalFromFunc(func(d *jsontext.Decoder, a *protocol.Asset) error {
		var given givenAsset
		if err := json.UnmarshalDecode(d, &given); err != nil {
			return err
		} else if read == sheet.MaxRows {
			refusal = fmt.Errorf("%s: it has more than %d assets", name, sheet.MaxRows)
		} else if *a = given.Asset; a.ID == "" || !isCount(given.Quantity) || !isCount(given.Level) {
			refusal = fmt.Errorf("%s, %s: it needs an asset_id, and a quantity_on_hand and reorder_level from 0 to %d", name, place(read), int64(MaxQuantity))
		} else {
			a.Quantity, a.ReorderLevel, a.Category, a.Location = *given.Quantity, *given.Level, protocol.Slug(a.Category), protocol.Slug(a.Location)
		}
		read++
		return refusal
	})))
	if err != nil {
		return nil, nil, cmp.Or(refusal, fmt.Errorf("%s: %w", name, err))
	}
	c.ID = cmp.Or(c.ID, idOf(name))
	return c, place, nil
}

// givenAsset keeps a missing count from passing for zero.
type givenAsset struct {
	protocol.Asset
	Quantity *int64 `json:"quantity_on_hand"`
	Level    *int64 `json:"reorder_level"`
}

func isCount(n *int64) bool { return n != nil && *n >= 0 && *n <= MaxQuantity }

func idOf(file string) string {
	return cmp.Or(protocol.Slug(strings.TrimSuffix(path.Base(file), path.Ext(file))), "catalog")
}

func readTable(name string, data []byte) (*Catalog, func(int) string, error) {
	file, err := sheet.Open(name, data)
	if err != nil {
		return nil, nil, err
	}
	table, err := file.Table(columns...)
	if err != nil {
		return nil, nil, err
	}
	id, quantity, level, title := table.Index("asset_id"), table.Index("quantity_on_hand"), table.Index("reorder_level"), table.Index("name")
	category, location, unit, updated := table.Index("category"), table.Index("location"), table.Index("unit"), table.Index("updated_at")
	slugs := map[string]string{}
	slug := func(text string) string {
		if _, known := slugs[text]; !known {
			slugs[text] = protocol.Slug(text)
		}
		return slugs[text]
	}
	c, lines := &Catalog{ID: idOf(name), Schema: Schema}, []int(nil)
	for row, err := range table.Rows() {
		if err != nil {
			return nil, nil, err
		}
		a := protocol.Asset{ID: row.Text(id), Name: cmp.Or(row.Text(title), row.Text(id)), Category: slug(row.Text(category)),
			Location: slug(row.Text(location)), Unit: row.Text(unit), UpdatedAt: timestamp(row, updated)}
		if a.ID == "" && lines == nil && !strings.ContainsAny(row.Text(quantity)+row.Text(level), "0123456789") {
			continue // the header goes on, as with a row of units
		} else if a.ID == "" {
			return nil, nil, row.Errorf(id, "it is empty, and every asset needs an id")
		}
		if a.Quantity, err = count(row, quantity); err != nil {
			return nil, nil, err
		}
		if a.ReorderLevel, err = count(row, level); err != nil {
			return nil, nil, err
		}
		c.Assets, lines = append(c.Assets, a), append(lines, row.Line)
	}
	return c, func(i int) string { return fmt.Sprint("row ", lines[i]) }, nil
}

func count(row sheet.Row, column int) (int64, error) {
	n, err := row.Integer(column)
	if err == nil && (n < 0 || n > MaxQuantity) {
		err = row.Errorf(column, "%d is not between 0 and %d", n, int64(MaxQuantity))
	}
	return n, err
}

// timestamp returns a cell in RFC 3339. Nothing is computed from it, so one
// that is ambiguous or no date at all is kept as it was written.
func timestamp(row sheet.Row, column int) string {
	text := row.Text(column)
	if text == "" || len(text) == len("2006-01-02T15:04:05Z") && text[10] == 'T' && text[19] == 'Z' {
		return text
	}
	moment, err := row.Time(column)
	if err != nil {
		return text
	}
	return moment.Format(time.RFC3339)
}
