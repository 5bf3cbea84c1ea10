package formats_test

import (
	"maps"
	"testing"

	"capstone/authorities/grid/internal/circuit"
)

// fuzz varies one file of a sample. What opens and validates must also be modelled without a panic.
func fuzz(f *testing.F, contents files, name string) {
	f.Add(contents[name])
	f.Fuzz(func(t *testing.T, text string) {
		varied := maps.Clone(contents)
		varied[name] = text
		if net, err := open(varied); err == nil {
			_, _ = circuit.Build(net, circuit.Options{})
		} else if text == contents[name] {
			t.Fatal(err)
		}
	})
}

func FuzzMATPOWER(f *testing.F) { fuzz(f, sample(f, "feeder.m"), "feeder.m") }
func FuzzRAW(f *testing.F)      { fuzz(f, sample(f, "valley.raw"), "valley.raw") }
func FuzzCGMES(f *testing.F)    { fuzz(f, sample(f, "border"), "border/border_EQ.xml") }
func FuzzTables(f *testing.F)   { fuzz(f, typed, "feeder/bus.csv") }

func FuzzMAT(f *testing.F) {
	f.Add(sample(f, "uncompressed.mat")["uncompressed.mat"])
	fuzz(f, sample(f, "feeder.mat"), "feeder.mat")
}

func FuzzPandapower(f *testing.F) {
	fuzz(f, export(f, mustOpen(f, sample(f, "feeder.m")), "net.json"), "net.json")
}

func FuzzContingencies(f *testing.F) {
	fuzz(f, files{"v/v.raw": sample(f, "valley.raw")["valley.raw"], "v/v.con": sample(f, "valley.con")["valley.con"]}, "v/v.con")
}
