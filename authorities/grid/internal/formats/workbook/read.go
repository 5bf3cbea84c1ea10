// Package workbook reads a network that a person typed: a workbook with a sheet
// for each kind of equipment, or a folder with a CSV file for each. Rows go
// through pandapower's creators, so standard types and defaults apply.
package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/sheet"
)

// kinds lists the tables in the order of reading, each with the other names that people give it.
var kinds = [][]string{
	{"network", "settings", "parameters"}, {"bus", "node", "busbar"}, {"ext_grid", "external grid", "grid", "slack", "source"},
	{"line", "cable"}, {"trafo", "transformer"}, {"trafo3w", "transformer3w", "three-winding transformer"}, {"load"},
	{"sgen", "static generator"}, {"gen", "generator"}, {"shunt"}, {"storage"}, {"motor"}, {"impedance"}, {"ward"}, {"xward"}, {"dcline"},
	{"asymmetric_load"}, {"asymmetric_sgen"}, {"svc"}, {"ssc"}, {"tcsc"}, {"switch"}, {"poly_cost", "cost"},
}

// kindOf returns the table that a sheet or a file is named for, or "".
func kindOf(title string) string {
	key := sheet.Key(title)
	for _, names := range kinds {
		for _, name := range names {
			if rest, ok := strings.CutPrefix(key, sheet.Key(name)); ok && slices.Contains([]string{"", "s", "es", "data"}, rest) {
				return names[0]
			}
		}
	}
	return ""
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// NamesBuses reports whether a CSV file is named as a table of buses.
func NamesBuses(file string) bool { return kindOf(stem(file)) == "bus" }

// NamesTable reports whether a file is named as any table of a network.
func NamesTable(file string) bool { return kindOf(stem(file)) != "" }

// source is one sheet or file.
type source struct {
	title string
	open  func(...sheet.Column) (*sheet.Table, error)
}

// Read returns the network in a workbook.
func Read(name string, book *sheet.File) (*network.Network, error) {
	var sources []source
	for _, title := range book.Sheets() {
		sources = append(sources, source{title, func(columns ...sheet.Column) (*sheet.Table, error) { return book.Sheet(title, columns...) }})
	}
	return read(name, sources)
}

// ReadFolder returns the network in CSV files, given their contents by name.
func ReadFolder(name string, files map[string][]byte) (*network.Network, error) {
	var sources []source
	first := ""
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if NamesTable(file) {
			if first = cmp.Or(first, file); path.Dir(file) != path.Dir(first) { // one may be an old copy
				return nil, fmt.Errorf("%s and %s are in different folders; put the network's tables in one, and move any others away", first, file)
			}
		}
		f, err := sheet.Open(file, files[file])
		sources = append(sources, source{stem(file), func(columns ...sheet.Column) (*sheet.Table, error) {
			if err != nil {
				return nil, err
			}
			return f.Table(columns...)
		}})
	}
	return read(name, sources)
}

type reader struct {
	assemble.Report
	model protocol.CreateModel
	// places says, for each of the model's elements, where in the file a column of it is.
	places []place
	tables map[string]*directory
	busKV  map[float64]float64          // by index
	types  map[[2]string]map[string]any // the columns of standard types, by table and name
	// dumped is set for tables that pandapower wrote. They refer to elements by index, and give all parameters.
	dumped bool
}

type place struct {
	sheet.Error
	table   string
	index   int
	stdType string // of a row that has parameters too
}

func (p place) errorf(column, format string, args ...any) error {
	p.Column, p.Message = column, fmt.Sprintf(format, args...)
	return &p.Error
}

func read(name string, sources []source) (*network.Network, error) {
	r := &reader{model: protocol.CreateModel{SnMVA: 1, FHz: 50}, tables: map[string]*directory{}, busKV: map[float64]float64{}, types: map[[2]string]map[string]any{}}
	byKind := map[string]source{}
	for _, s := range sources {
		kind := kindOf(s.title)
		if other, taken := byKind[kind]; taken {
			return nil, fmt.Errorf("%s: %q and %q are both tables of %s; keep one", name, other.title, s.title, kind)
		} else if kind != "" {
			byKind[kind] = s
		} else if s.title == helpSheet || strings.HasPrefix(s.title, "res_") {
			continue
		} else if err := r.passOver(name, s); err != nil {
			return nil, err
		}
	}
	if byKind["bus"].open == nil {
		return nil, fmt.Errorf("%s has no table named bus: give a workbook with a sheet, or a folder with a CSV file, "+
			"for each kind of equipment, as gridctl template writes them", name)
	}
	for _, names := range kinds {
		if s := byKind[names[0]]; s.open != nil {
			if err := r.readTable(names[0], s); err != nil {
				return nil, err
			}
		}
	}
	revision, err := edit.Create(r.model)
	if err != nil {
		return nil, r.locate(name, err)
	}
	if r.dumped && byKind["network"].open == nil {
		r.Warn("there is no table network with f_hz, so the lines' capacitances are taken at 50 Hz", "")
	}
	net := r.labelTypes(revision.Net)
	r.Attach(net)
	return net, nil
}

// passOver refuses a table of equipment under a name that is not known, since the network would lack it.
func (r *reader) passOver(name string, s source) error {
	for _, column := range []string{"bus", "from_bus", "hv_bus"} {
		if _, err := s.open(sheet.Column{Name: column, Aliases: aliases[column]}); err == nil {
			var known []string
			for _, names := range kinds {
				known = append(known, names[0])
			}
			return fmt.Errorf("%s: %q has a column %s but is not named for a kind of equipment; remove it, or name it one of %s",
				name, s.title, column, strings.Join(known, ", "))
		}
	}
	if edit.Fields(strings.TrimSuffix(strings.ToLower(s.title), "s")) != nil {
		r.Warn("one of pandapower's tables is not read from typed tables; use its JSON", s.title)
		return nil
	}
	for _, column := range []string{"p_mw", "p_kw", "length_km", "length_m", "sn_mva", "sn_kva", "std_type"} {
		if _, err := s.open(sheet.Column{Name: column}); err == nil { // it may be a profile, so it is not refused
			r.Warn("a table that is not named for a kind of equipment is left out", s.title)
			return nil
		}
	}
	r.Mention("a table that is not of equipment is left out", s.title)
	return nil
}

// locate gives a creator's complaint its place in the file.
func (r *reader) locate(name string, err error) error {
	fault, ok := errors.AsType[*capability.Fault](err)
	if !ok {
		return fmt.Errorf("%s: %w", name, err)
	}
	if at, ok := fault.Details["element"].(int); ok {
		_, message, _ := strings.Cut(fault.Message, "): ")
		return r.places[at].errorf("", "%s", message)
	}
	var located []error
	problems, _ := fault.Details["problems"].(network.Problems)
	for _, problem := range problems[:min(len(problems), 10)] {
		if at := slices.IndexFunc(r.places, func(p place) bool { return p.table == problem.Table && p.index == problem.Index }); at >= 0 {
			located = append(located, r.places[at].errorf(problem.Field, "%s", problem.Message))
		}
	}
	return cmp.Or(errors.Join(located...), fmt.Errorf("%s: %s", name, fault.Message))
}
