package view

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

func example(t testing.TB) (*Set, Data) {
	record := &evidence.Record{Result: []byte(`{"total": 3, "tags": ["a", "b"], "parts": [
		{"name": "Bolt", "price": 2.5}, {"name": "nut", "price": null}, {"name": "a/b", "price": 10}]}`)}
	set, err := Of(record, nil)
	if err != nil {
		t.Fatal(err)
	}
	data, err := set.Load(set.Views[0].Rows)
	if err != nil {
		t.Fatal(err)
	}
	return set, data
}

func TestLocateFindsTheCellOfAClaim(t *testing.T) {
	set, _ := example(t)
	for path, want := range map[string]Cell{
		"/result/parts/2/price": {0, 2, "price"}, "/result/tags/1": {1, 0, "value"}, "/result/total": {1, 1, "value"},
	} {
		if got, ok := set.Locate(path); !ok || got != want {
			t.Errorf("%s is at %v, want %v", path, got, want)
		}
	}
}

func TestSelect(t *testing.T) {
	_, data := example(t)
	for query, want := range map[Query][]int{
		{Sort: "price"}:                   {0, 2, 1},
		{Sort: "price", Descending: true}: {2, 0, 1},
		{Filter: "price >= 2.5"}:          {0, 2},
		{Filter: "price<3 BOLT"}:          {0},
		{Filter: "name=NUT"}:              {1},
	} {
		if got, err := data.Select(query); err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v gave %v, %v; want %v", query, got, err, want)
		}
	}
	for _, filter := range []string{"weight>1", "price>cheap"} {
		if _, err := data.Select(Query{Filter: filter}); err == nil {
			t.Errorf("%s was accepted", filter)
		}
	}
}

func FuzzSelect(f *testing.F) {
	f.Add("price>=2 nut")
	_, data := example(f)
	f.Fuzz(func(t *testing.T, filter string) {
		if rows, err := data.Select(Query{Filter: filter}); err == nil && (!slices.IsSorted(rows) || len(rows) > data.Len()) {
			t.Errorf("%q selected %v", filter, rows)
		}
	})
}

func TestThinningKeepsTheExtremes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		y := make([]float64, 1+random.IntN(20_000))
		for i := range y {
			y[i] = random.NormFloat64()
		}
		low, high, kept := math.Inf(1), math.Inf(-1), shown(Lines, table.Sequence(len(y)), y)
		for _, row := range kept {
			low, high = min(low, y[row]), max(high, y[row])
		}
		if len(kept) > maxPoints || !slices.IsSorted(kept) || low != slices.Min(y) || high != slices.Max(y) {
			t.Fatalf("of %d values, %d were kept, from %v to %v", len(y), len(kept), low, high)
		}
	}
}
