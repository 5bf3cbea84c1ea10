package psse

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/formats/flat"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

type writer struct {
	*flat.Case
	out *bufio.Writer
	// taken holds the identifiers in use, by the place that they must be unique in.
	taken map[identifier]bool
}

type identifier struct {
	kind     string
	from, to int
	id       string
}

// Write writes RAW revision 33, and returns what the format could not keep.
func Write(to io.Writer, net *network.Network) (notes []string, err error) {
	c, err := flat.New(net, maxBusNumber)
	if err != nil {
		return nil, err
	}
	w := &writer{c, bufio.NewWriter(to), map[identifier]bool{}}
	for i := range c.Sections { // a transformer has room for an admittance only at its first bus
		if b := &c.Sections[i]; b.Transformer {
			c.Ground(b, b.To, b.YTo)
		}
	}
	if net.Table("poly_cost").Len()+net.Table("pwl_cost").Len() > 0 {
		c.Warn("RAW holds no costs", "")
	}
	w.record(0, net.SnMVA, 33, 0, 1, net.FHz)
	fmt.Fprintf(w.out, "%.60s\n\n", plain(net.Name))
	writers := []func(){w.buses, w.loads, w.shunts, w.machines, w.lines, w.transformers}
	for i, section := range strings.Split("BUS,LOAD,FIXED SHUNT,GENERATOR,BRANCH,TRANSFORMER,AREA,TWO-TERMINAL DC,VOLTAGE SOURCE CONVERTER,IMPEDANCE CORRECTION,"+
		"MULTI-TERMINAL DC,MULTI-SECTION LINE,ZONE,INTER-AREA TRANSFER,OWNER,FACTS DEVICE,SWITCHED SHUNT,GNE DEVICE,INDUCTION MACHINE", ",") {
		if i < len(writers) {
			writers[i]()
		}
		fmt.Fprintf(w.out, "0 / END OF %s DATA\n", section)
	}
	fmt.Fprintln(w.out, "Q")
	return c.Lines(), w.out.Flush()
}

// plain replaces what would end a quoted name or start a comment line.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == '\'' || r == '"' || r == '!' {
			return ' '
		}
		return r
	}, text)
}

func (w *writer) record(fields ...any) {
	for i, field := range fields {
		if text, ok := field.(string); ok {
			field = "'" + plain(text) + "'"
		}
		fmt.Fprint(w.out, ", "[:2*min(i, 1)], field)
	}
	fmt.Fprintln(w.out)
}

func (w *writer) name(name string) string {
	const longest = 12
	if runes := []rune(name); len(runes) > longest {
		w.Mention("names are cut to 12 characters", name)
		return string(runes[:longest])
	}
	return name
}

// id returns an identifier of at most two characters that is still free, preferring the element's own.
func (w *writer) id(kind string, from, to int, own string) string {
	key := identifier{kind, min(from, to), max(from, to), own}
	for n := 1; key.id == "" || len(key.id) > 2 || strings.ContainsAny(key.id, "@*") || w.taken[key]; n++ {
		if key.id = strconv.Itoa(n); n > 99 {
			key.id = strings.ToUpper(strconv.FormatInt(int64(n+260), 36)) // from A0 on
		}
		if n > 1000 {
			break
		}
	}
	w.taken[key] = true
	return key.id
}

func (w *writer) buses() {
	for node, b := range w.Buses {
		if int(b.Node) != node && b.Type != isolatedBus {
			b.Type = loadBus
		}
		w.record(b.Index, w.name(b.Name), b.KV, b.Type, int(b.Area), int(b.Zone), 1, b.Vm, b.Degrees, b.MaxVm, b.MinVm, b.MaxVm, b.MinVm)
	}
}

func (w *writer) loads() {
	for _, l := range w.Loads {
		b, constant := w.Buses[l.Node], l.S-l.I-l.Z
		w.record(b.Index, w.id("load", b.Index, 0, ""), 1, int(b.Area), int(b.Zone), real(constant), imag(constant), real(l.I), imag(l.I), real(l.Z), 0-imag(l.Z), 1, 1, 0)
	}
}

func (w *writer) shunts() {
	for _, s := range w.Shunts {
		bus := w.Buses[s.Node].Index
		w.record(bus, w.id("shunt", bus, 0, ""), 1, real(s.S), 0-imag(s.S))
	}
}

func (w *writer) machines() {
	targets := map[int32]float64{}
	for _, r := range w.Remotes {
		targets[r.Node] = r.Target
	}
	for _, m := range w.Machines {
		bus, held, low, high := w.Buses[m.Node].Index, 0, flat.Or(m.MinQ, -noLimit), flat.Or(m.MaxQ, noLimit)
		if m.Held != m.Node {
			held, m.Vm = w.Buses[m.Held].Index, targets[m.Node]
		} else if targets[m.Node] != 0 && m.Table != "sgen" {
			w.Warn("a machine that the format cannot let hold a remote voltage holds its own at its solved value", fmt.Sprint("bus ", bus))
		}
		if m.Table == "sgen" {
			low, high = m.Q, m.Q
		} else if low == high { // which would make it a fixed injection
			low, high = low-1e-6, high+1e-6
		}
		w.record(bus, w.id("machine", bus, 0, ""), flat.Or(m.P, 0), m.Q, high, low, flat.Or(m.Vm, 1), held, flat.Or(m.MVA, w.BaseMVA), 0, 1, 0, 0, 1,
			int(assemble.Bit(m.InService)), flat.Or(m.Share, 100), flat.Or(m.MaxP, noLimit), flat.Or(m.MinP, -noLimit), 1, 1)
	}
}

func (w *writer) lines() {
	for _, b := range w.Sections {
		if from, to := w.Buses[b.From].Index, w.Buses[b.To].Index; !b.Transformer {
			half := complex(0, imag(b.YFrom+b.YTo)/2)
			w.record(from, to, w.id("branch", from, to, b.ID), real(b.Z), imag(b.Z), 2*imag(half), b.MVA, 0, 0,
				real(b.YFrom), imag(b.YFrom-half), real(b.YTo), imag(b.YTo-half), int(assemble.Bit(b.Active)), 1, 0, 1, 1)
		}
	}
	for node, b := range w.Buses {
		if int(b.Node) != node {
			w.Mention("buses that closed switches join hang on the first of them, which has their equipment", fmt.Sprint("bus ", b.Index))
			w.record(w.Buses[b.Node].Index, b.Index, "@1", 0, zeroImpedance, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1)
		}
	}
}

func (w *writer) transformers() {
	for _, b := range w.Sections {
		if from, to := w.Buses[b.From].Index, w.Buses[b.To].Index; b.Transformer {
			y := perunit.Scale(b.YFrom, 1/(b.Ratio*b.Ratio))
			w.record(from, to, 0, w.id("branch", from, to, b.ID), 1, 1, 1, real(y), imag(y), 2, w.name(b.Name), int(assemble.Bit(b.Active)), 1, 1)
			w.record(real(b.Z), imag(b.Z), w.BaseMVA)
			w.record(b.Ratio, 0, b.Shift*180/math.Pi, b.MVA, 0, 0, 0, 0, 1.1, 0.9, 1.1, 0.9, 33, 0, 0, 0, 0)
			w.record(1.0, 0)
		}
	}
}
