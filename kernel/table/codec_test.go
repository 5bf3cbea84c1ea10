package table

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func randomTables(random *rand.Rand) (tables []*Table) {
	floats := []float64{0, math.Copysign(0, -1), math.NaN(), math.Float64frombits(0xfff8000000000001), math.Inf(-1), 5e-324, 1.5}
	word := func() string {
		return strings.Repeat([]string{"a", "线", "\x00", "\xff"}[random.IntN(4)], random.IntN(4)*random.IntN(50))
	}
	for range random.IntN(4) {
		t := New(word(), make([]int, random.IntN(20)))
		for row := range t.Index {
			t.Index[row] = int(random.Int64() >> random.IntN(64) * int64(random.IntN(3)-1))
		}
		for range random.IntN(6) {
			c := t.Add(word(), Type(random.IntN(int(JSON)+1)))
			for row := range c.Floats {
				c.Floats[row] = floats[random.IntN(len(floats))] * random.NormFloat64()
			}
			for row := range c.Texts {
				c.Texts[row] = word()
			}
		}
		tables = append(tables, t)
	}
	return tables
}

func sameTable(a, b *Table) bool {
	return a.Name == b.Name && slices.Equal(a.Index, b.Index) && slices.EqualFunc(a.Columns, b.Columns, func(a, b *Column) bool {
		return a.Name == b.Name && a.Type == b.Type && slices.Equal(a.Texts, b.Texts) && slices.EqualFunc(a.Floats, b.Floats, func(x, y float64) bool {
			return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
		})
	})
}

func TestCodecRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		tables := randomTables(random)
		data := Encode(tables)
		if back, err := Decode(data); err != nil || !slices.EqualFunc(tables, back, sameTable) {
			t.Fatalf("round %d came back changed: %v", round, err)
		}
		if _, err := Decode(data[:random.IntN(len(data))]); err == nil {
			t.Fatalf("round %d: cut data was accepted", round)
		}
		if _, err := Decode(append(data, 0)); err == nil {
			t.Fatalf("round %d: trailing data was accepted", round)
		}
	}
}

func TestEveryNullHasTheSameBytes(t *testing.T) {
	encode := func(bits uint64) []byte {
		one := New("t", Sequence(1))
		one.AddNumbers("x")[0] = math.Float64frombits(bits)
		return Encode([]*Table{one})
	}
	if !bytes.Equal(encode(0x7ff8000000000001), encode(0xfff8000000000000)) {
		t.Error("two NaNs are stored differently")
	}
}

func FuzzDecode(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10 {
		f.Add(Encode(randomTables(random)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tables, err := Decode(data)
		if err != nil {
			return
		}
		if back, err := Decode(Encode(tables)); err != nil || !slices.EqualFunc(tables, back, sameTable) {
			t.Fatalf("accepted data does not round-trip: %v", err)
		}
	})
}
