// Package formats opens users' network files, and writes networks in other tools' formats.
package formats

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/formats/cgmes"
	"capstone/authorities/grid/internal/formats/matpower"
	"capstone/authorities/grid/internal/formats/pandapower"
	"capstone/authorities/grid/internal/formats/psse"
	"capstone/authorities/grid/internal/formats/workbook"
	"capstone/authorities/grid/internal/heap"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/evidence"
	"capstone/kernel/sheet"
	"capstone/kernel/table"
)

// supported lists what Open reads.
const supported = "MATPOWER (.m, .mat), PSS/E RAW 32 to 35 (.raw), pandapower 2 and 3 (.json, .xlsx), " +
	"CGMES 2.4.15 and 3.0 (a .zip or a folder of .xml), a workbook (.xlsx), or a folder of .csv tables"

// readers holds the formats that keep a network in one file, by extension.
var readers = map[string]func([]byte) (*network.Network, error){
	".json": pandapower.Read, ".m": matpower.Read, ".mat": matpower.ReadMAT, ".raw": psse.Read,
}

// Source is the contents of a network's files.
type Source struct {
	name  string
	files map[string][]byte
}

// Load reads the file, the archive or the folder at name.
func Load(files fs.FS, name string) (Source, error) {
	if info, err := fs.Stat(files, name); err == nil && info.Size() > 200<<10 {
		heap.PreferHugePages()
	}
	contents, err := collect(files, name)
	return Source{name, contents}, err
}

// Open reads the network at name. Its data has not been validated.
func Open(files fs.FS, name string) (*network.Network, error) {
	source, err := Load(files, name)
	if err != nil {
		return nil, err
	}
	return source.Network()
}

// Digests returns the table network.SourceTable.
func (s Source) Digests() *table.Table {
	t := table.New(network.SourceTable, table.Sequence(len(s.files)))
	names, digests := t.Add("name", table.String).Texts, t.Add("sha256", table.String).Texts
	for row, name := range slices.Sorted(maps.Keys(s.files)) {
		names[row], digests[row] = name, evidence.Sum(s.files[name]).Hex()
	}
	return t
}

// with returns the names of the files that have one of these extensions.
func (s Source) with(extensions ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(name string) bool { return !slices.Contains(extensions, extension(name)) })
}

func (s Source) pick(names []string) map[string][]byte {
	picked := map[string][]byte{}
	for _, name := range names {
		picked[name] = s.files[name]
	}
	return picked
}

// Network reads the network, with the contingency lists that lie beside it as its groups.
func (s Source) Network() (net *network.Network, err error) {
	whole, profiles, tables := s.with(".json", ".m", ".mat", ".raw", ".xlsx"), s.with(".xml", ".rdf"), s.with(".csv", ".tsv")
	used := whole
	switch {
	case len(profiles) > 0 && len(whole) == 0:
		used = profiles
		net, err = cgmes.Read(s.pick(profiles))
	case len(whole) == 1 && len(profiles) == 0 && !slices.ContainsFunc(tables, workbook.NamesBuses):
		net, err = readOne(whole[0], s.files[whole[0]])
	case len(whole) > 0:
		tables = slices.DeleteFunc(tables, func(name string) bool { return !workbook.NamesBuses(name) })
		networks := slices.Concat(whole, profiles[:min(len(profiles), 1)], tables)
		err = fmt.Errorf("%s holds more than one network (%s); name one", s.name, strings.Join(networks[:min(len(networks), 5)], ", "))
	case len(tables) > 0:
		// A table that a spreadsheet saved in another way is read or refused, since the network would lack it.
		strays := slices.DeleteFunc(s.with(".txt", ".xls", ".xlsm", ".xlsb", ".ods"), func(name string) bool { return !workbook.NamesTable(name) })
		used = slices.Concat(tables, strays)
		net, err = workbook.ReadFolder(s.name, s.pick(used))
	default:
		err = fmt.Errorf("%s is not in a supported format: %s", s.name, supported)
	}
	if err != nil {
		return nil, err
	}
	var report assemble.Report
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		if extension(name) == ".con" {
			err = addContingencies(net, name, s.files[name])
		} else if !slices.Contains(used, name) {
			report.Mention("a file is not used", name)
		}
		if err != nil {
			return nil, err
		}
	}
	report.Attach(net)
	return net, nil
}

func readOne(name string, data []byte) (*network.Network, error) {
	if read := readers[extension(name)]; read != nil {
		net, err := read(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return net, nil
	}
	book, err := sheet.Open(name, data)
	if err != nil {
		return nil, err
	}
	if pandapower.IsExport(book) {
		return pandapower.ReadExcel(name, book)
	}
	return workbook.Read(name, book)
}

// Contingencies reads a PSS/E contingency list against a network.
func Contingencies(net *network.Network, files fs.FS, name string) ([]protocol.OutageGroup, error) {
	source, err := Load(files, name)
	if err != nil {
		return nil, err
	}
	groups, err := psse.Contingencies(net, source.files[name])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return groups, nil
}

// addContingencies makes each contingency of a list a group, which has a row for each kind of its members.
func addContingencies(net *network.Network, name string, data []byte) error {
	groups, err := psse.Contingencies(net, data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	} else if net.Table("group").Len() > 0 {
		return fmt.Errorf("%s: the network already has groups; give the list as the option outages_file", name)
	}
	b := assemble.New("", 0, 0)
	for index, group := range groups {
		members := group.Members()
		for _, kind := range slices.Sorted(maps.Keys(members)) {
			indices, _ := json.Marshal(members[kind]) // integers
			b.Add("group").At(index).Text("name", group.Name).Text("element_type", kind).JSON("element_index", string(indices))
		}
	}
	net.Tables = append(slices.DeleteFunc(net.Tables, func(t *table.Table) bool { return t.Name == "group" }), b.Finish().Tables...)
	return nil
}
