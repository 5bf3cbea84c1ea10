// Package psse reads PSS/E's RAW files (revisions 32 to 35) and contingency
// lists, and writes RAW revision 33. Buses keep their numbers as indices.
package psse

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
)

type reader struct {
	*assemble.Builder
	rest     string
	line     int
	err      error
	revision int
	layouts  map[string][]string
	arena    []string

	names       busNames
	firstBus    int
	busKind     map[int]int
	swings      map[int]*record // the swing buses that have no machine yet
	units       [][]*record     // transformers wait for the correction tables
	corrections map[int][]correction
}

// Read returns the network in a RAW file. Its errors name the line and the field.
func Read(data []byte) (*network.Network, error) {
	data, err := assemble.Text(data)
	if err != nil {
		return nil, err
	}
	r := &reader{rest: string(data), layouts: layouts(33), busKind: map[int]int{}, swings: map[int]*record{}, corrections: map[int][]correction{}}
	if r.header(); r.err == nil {
		r.sections()
	}
	for i := 0; i < len(r.units) && r.err == nil; i++ {
		r.addTransformer(r.units[i])
	}
	if r.err != nil {
		return nil, r.err
	}
	r.addIdleSwings()
	return r.Finish(), nil
}

func (r *reader) nextLine() (line string, ok bool) {
	for r.rest != "" {
		line, r.rest, _ = strings.Cut(r.rest, "\n")
		if r.line++; !strings.HasPrefix(strings.TrimSpace(line), "@!") {
			return line, true
		}
	}
	return "", false
}

// next returns the next line that holds data, or nil at the end of the file.
func (r *reader) next(kind string) *record {
	for line, ok := r.nextLine(); ok; line, ok = r.nextLine() {
		if cap(r.arena) < 64 {
			r.arena = make([]string, 0, 4096)
		}
		fields, closed := split(line, r.arena)
		c := &record{r: r, line: r.line, kind: kind, names: r.layouts[kind], fields: fields}
		if r.arena = fields[len(fields):]; !closed {
			c.fail("", "a quote is not closed")
		}
		if len(fields) > 0 {
			return c
		}
	}
	return nil
}

// more returns a further line of a record.
func (r *reader) more(kind string) *record {
	c := r.next(kind)
	if c == nil {
		c = &record{r: r, line: r.line, kind: kind}
		c.fail("", "the file ends inside a record; it may be cut short")
	}
	return c
}

func (r *reader) header() {
	c := r.next("case")
	if c == nil {
		r.err = errors.New("the file is empty")
		return
	}
	if c.code("IC", 0, 0, 1) == 1 {
		c.fail("IC", "this file only changes another case; save the whole case")
	}
	if r.revision = int(c.number("REV", 0)); r.revision < 32 || r.revision > 35 {
		c.fail("REV", "it is %s, and revisions 32 to 35 are read", cmp.Or(c.text("REV"), "missing"))
	}
	title, _ := r.nextLine()
	r.nextLine()
	r.Builder, r.layouts = assemble.New(strings.TrimSpace(title), c.positive("SBASE", 100), cmp.Or(c.number("BASFRQ", 0), 60)), layouts(r.revision)
	r.names = namesOf(r.Net)
	// Solver settings may follow. Each starts with a word, and a zero ends them.
	for {
		rest, line := r.rest, r.line
		first := r.more("bus").text("I")
		if _, err := strconv.Atoi(first); first == "0" || r.err != nil {
			return
		} else if err == nil || r.revision < 34 {
			r.rest, r.line = rest, line
			return
		}
	}
}

func namesOf(net *network.Network) busNames {
	return busNames{each: func(add func(int, string, float64)) {
		buses := net.Table("bus")
		kv := buses.Floats("vn_kv")
		for row, name := range buses.Texts("name") {
			add(buses.Index[row], name, kv[row])
		}
	}}
}

type section struct {
	kind  string
	since int
	read  func(*record)
}

func (r *reader) sections() {
	unused := func(c *record) { r.Mention(c.kind+" data is not used", "") }
	sections := []section{
		{"bus", 0, r.addBus}, {"load", 0, r.addLoad}, {"fixed shunt", 0, r.addFixedShunt}, {"generator", 0, r.addGenerator},
		{"branch", 0, r.addBranch}, {"switching device", 34, r.addBranch}, {"transformer", 0, r.keepTransformer}, {"area", 0, r.noteArea},
		{"DC line", 0, r.addDCLine}, {"VSC line", 0, r.addVSCLine}, {"correction table", 0, r.keepCorrection},
		{"multi-terminal DC line", 0, r.passMultiTerminal}, {"multi-section line", 0, unused}, {"zone", 0, unused},
		{"inter-area transfer", 0, unused}, {"owner", 0, unused}, {"FACTS device", 0, r.addFACTS}, {"switched shunt", 0, r.addSwitchedShunt},
		{"GNE device", 0, refuse}, {"induction machine", 0, func(c *record) {
			if c.inService("STAT") {
				refuse(c)
			}
		}},
	}
	for i, s := range sections {
		for count := 0; r.revision >= s.since && r.err == nil; count++ {
			c := r.next(s.kind)
			const essential, equipment = 6, 17 // the last sections that every file has, and that it should
			switch {
			case c == nil && (count > 0 || i <= essential):
				r.err = fmt.Errorf("line %d: the file ends inside its %s data, with no 0 or Q; it may be cut short", r.line, s.kind)
			case c == nil && i <= equipment:
				r.Warn("the file ends without Q before its "+s.kind+" data, so it may be cut short", "")
			}
			if c == nil || len(c.fields) == 1 && strings.EqualFold(c.fields[0], "Q") {
				if i == 0 && count == 0 {
					r.err = cmp.Or(r.err, errors.New("it has no buses"))
				}
				return
			} else if c.fields[0] == "0" {
				break
			}
			s.read(c)
		}
		if i == 0 && len(r.busKind) == 0 {
			r.err = cmp.Or(r.err, errors.New("it has no buses"))
		}
	}
	if c := r.next("substation"); c != nil && r.revision >= 34 && c.fields[0] != "0" && !strings.EqualFold(c.fields[0], "Q") {
		r.Warn("substation nodes and their switches are not read, so each bus is taken whole", c.place())
	}
}

func refuse(c *record) {
	c.fail("", "this equipment is not modelled, and the results would be wrong without it; take it out of service, or replace it by loads")
}

func (r *reader) noteArea(c *record) {
	if c.number("ISW", 0) != 0 {
		r.Mention("area interchange is not controlled", c.place())
	}
}

func (r *reader) passMultiTerminal(c *record) {
	if c.number("MDC", 0) != 0 {
		refuse(c)
	}
	const most = 1000
	for range c.code("NCONV", 0, 0, most) + c.code("NDCBS", 0, 0, most) + c.code("NDCLN", 0, 0, most) {
		r.more(c.kind)
	}
	r.Mention("a blocked multi-terminal DC line is left out", c.place())
}
