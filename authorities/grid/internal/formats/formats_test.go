package formats_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"math"
	"math/cmplx"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/opf"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study/studytest"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

type files = map[string]string

// sample returns the files at a name in testdata.
func sample(t testing.TB, name string) files {
	t.Helper()
	found, root := files{}, os.DirFS("testdata")
	err := fs.WalkDir(root, name, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(root, file)
			found[file] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// edited replaces each old text, which must be in some file, by the new one that follows it.
func edited(t testing.TB, contents files, pairs ...string) files {
	t.Helper()
	contents = maps.Clone(contents)
	for pair := range slices.Chunk(pairs, 2) {
		found := false
		for name, text := range contents {
			found, contents[name] = found || strings.Contains(text, pair[0]), strings.Replace(text, pair[0], pair[1], 1)
		}
		if !found {
			t.Fatalf("the sample has no %q", pair[0])
		}
	}
	return contents
}

// open reads one file, or the folder that all are in.
func open(contents files) (*network.Network, error) {
	disk, root := fstest.MapFS{}, ""
	for name, text := range contents {
		disk[name], root = &fstest.MapFile{Data: []byte(text)}, name
	}
	if len(contents) > 1 {
		root = path.Dir(root)
	}
	net, err := formats.Open(disk, root)
	if err != nil {
		return nil, err
	}
	return net, net.Validate()
}

func mustOpen(t testing.TB, contents files) *network.Network {
	t.Helper()
	net, err := open(contents)
	if err != nil {
		t.Fatal(err)
	}
	return net
}

type voltages = map[int]complex128

func polar(vm, degrees float64) complex128 { return cmplx.Rect(vm, degrees*math.Pi/180) }

func solve(t testing.TB, net *network.Network) voltages {
	t.Helper()
	buses := studytest.Table(t, studytest.Run(t, powerflow.AC, net, `"tolerance_mva": 1e-11`), "res_bus")
	v := voltages{}
	for row, index := range buses.Index {
		v[index] = polar(buses.Floats("vm_pu")[row], buses.Floats("va_degree")[row])
	}
	return v
}

func agree(t testing.TB, what string, got, want voltages, tolerance float64) {
	t.Helper()
	for bus, v := range want {
		if !(cmplx.Abs(got[bus]-v) <= tolerance) && !cmplx.IsNaN(v) {
			t.Errorf("%s: bus %d is at %.9f, not %.9f", what, bus, got[bus], v)
			return
		}
	}
}

func refused(t *testing.T, contents files, want string) {
	t.Helper()
	if _, err := open(contents); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func warnings(net *network.Network) string {
	var all []string
	for _, note := range notes.OfModel(net) {
		all = append(all, note.Message)
	}
	return strings.Join(all, "\n")
}

func archive(t testing.TB, contents files) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, text := range contents {
		member, _ := w.Create(name)
		_, _ = member.Write([]byte(text)) // Close reports a failure
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSamplesSolveAsInOtherTools(t *testing.T) {
	feeder := voltages{1: 1.01, 20: polar(0.99476568, -0.01939643), 400: polar(0.97862902, -0.21303274)} // MATPOWER 8.1
	for name, want := range map[string]voltages{
		"feeder.m": feeder, "feeder.mat": feeder, "uncompressed.mat": feeder,
		"valley.raw": { // pypowsybl 1.18.0
			100: 1.02, 200: polar(1.00644960, -1.35409493), 300: polar(1.01382311, -4.40752442), 400: polar(1.01, -4.86738189),
			500: polar(0.98257973, -1.60775397), 600: polar(0.96396225, 25.20656023), 700: polar(1.03, -2.23477687),
		},
		"border": {0: 1.02, 1: polar(1.06214047, -2.50674701), 2: polar(1.06887829, -4.09540530)}, // pypowsybl 1.18.0
	} {
		agree(t, name, solve(t, mustOpen(t, sample(t, name))), want, 2e-8)
	}
}

func TestExportsSolveToTheSameState(t *testing.T) {
	nets := map[string]*network.Network{"valley": mustOpen(t, sample(t, "valley.raw")), "border": mustOpen(t, sample(t, "border"))}
	for _, id := range []string{"case30", "example_multivoltage", "create_cigre_network_lv"} {
		nets[id] = studytest.Network(t, id)
	}
	withOptions := export(t, nets["example_multivoltage"], "pi.json")
	nets["stored options"] = mustOpen(t, edited(t, withOptions, `"user_pf_options": {}`, `"user_pf_options": {"trafo_model": "pi", "calculate_voltage_angles": false}`))
	nets["fixed ssc"] = created(t, nets["case30"], "ssc", map[string]any{"bus": 20.0, "r_ohm": 1.0, "x_ohm": 50.0, "vm_internal_pu": 1.05, "controllable": false})
	for id, net := range nets {
		original := solve(t, net)
		for _, name := range []string{"out.json", "out.xlsx", "out.m", "out.raw"} {
			again, want := solve(t, mustOpen(t, export(t, net, name))), voltages{}
			_, fromZero := original[0]
			for bus, v := range original {
				if fromZero && (name == "out.m" || name == "out.raw") {
					bus++
				}
				if _, kept := again[bus]; kept || name != "out.m" { // it has one bus for those that switches join
					want[bus] = v
				}
			}
			if agree(t, id+" as "+name, again, want, 1e-9); len(want) < len(original)/3 {
				t.Errorf("%s as %s keeps only %d buses", id, name, len(want))
			}
		}
	}
}

func created(t *testing.T, net *network.Network, creator string, arguments map[string]any) *network.Network {
	t.Helper()
	r, err := edit.Derive(dataset.Model{Net: net}, "", []protocol.Patch{{Operation: protocol.Create, ID: "a", Creator: creator, Arguments: arguments}})
	if err != nil {
		t.Fatal(err)
	}
	return r.Net
}

func TestExportsKeepTheOptimum(t *testing.T) {
	net := studytest.Fill(studytest.Network(t, "case5"), "gen", "controllable", math.NaN()) // it has an sgen at a generator's bus
	for _, net := range []*network.Network{net, studytest.Set(net, "gen", "controllable", 0, 0)} {
		net = net.With("gen", &table.Column{Name: "controllable", Type: table.Boolean, Floats: net.Table("gen").Floats("controllable")})
		want := studytest.Run(t, opf.DC, net, "").Summary["objective"].(float64)
		for _, name := range []string{"out.json", "out.m"} {
			if got, _ := studytest.Run(t, opf.DC, mustOpen(t, export(t, net, name)), "").Summary["objective"].(float64); !studytest.Near(got, want) {
				t.Errorf("%s costs %v, not %v", name, got, want)
			}
		}
	}
}

func TestAWorkbookKeepsTextWholeOrIsRefused(t *testing.T) {
	net := mustOpen(t, sample(t, "valley.raw"))
	if got, want := mustOpen(t, export(t, net, "a.xlsx")).Table("line").Texts("origin_id"), net.Table("line").Texts("origin_id"); !slices.Equal(got, want) {
		t.Errorf("the circuits are %q, not %q", got, want)
	}
	long := slices.Repeat([]string{strings.Repeat("x", 40000)}, net.Table("line").Len())
	write, _ := formats.WriterFor("a.xlsx")
	if _, err := write(io.Discard, net.With("line", &table.Column{Name: "geo", Type: table.String, Texts: long})); err == nil || !strings.Contains(err.Error(), "geo of line 0") {
		t.Error(err)
	}
}

func export(t testing.TB, net *network.Network, name string) files {
	t.Helper()
	var out bytes.Buffer
	write, err := formats.WriterFor(name)
	if err == nil {
		_, err = write(&out, net)
	}
	if err != nil {
		t.Fatal(err)
	}
	return files{name: out.String()}
}

func TestNamesStayText(t *testing.T) {
	net := mustOpen(t, edited(t, sample(t, "feeder.m"), "'Source'", "'=1+1'", "'Mill'", "'@x'');%'", "'Harbour'", "'-2'"))
	for _, name := range []string{"out.json", "out.xlsx", "out.m"} {
		if got := mustOpen(t, export(t, net, name)).Table("bus").Texts("name"); !slices.Equal(got, []string{"=1+1", "@x');%", "-2"}) {
			t.Errorf("%s gives the names %q", name, got)
		}
	}
}

func TestCurrentsNeedABaseVoltage(t *testing.T) {
	net := mustOpen(t, edited(t, sample(t, "feeder.m"), "/ ohms;", "/ ohms; mpc.bus(:, BASE_KV) = 0;"))
	lines := studytest.Table(t, studytest.Run(t, powerflow.AC, net, ``), "res_line")
	if !math.IsNaN(lines.Floats("i_ka")[0]) || !(lines.Floats("loading_percent")[0] > 0) || !strings.Contains(warnings(net), "no base voltage") {
		t.Errorf("the current is %v, the loading %v, and the notes %q", lines.Floats("i_ka"), lines.Floats("loading_percent"), warnings(net))
	}
	agree(t, "in per unit", solve(t, net), solve(t, mustOpen(t, sample(t, "feeder.m"))), 1e-10)
}

func TestPandapower2IsUpgraded(t *testing.T) {
	net := studytest.Set(studytest.Network(t, "mv_oberrhein"), "load", "const_z_p_percent", 0, 60)
	net = studytest.Set(net, "load", "const_z_q_percent", 0, 60)
	text := export(t, net, "old.json")["old.json"]
	old := strings.NewReplacer(`"3.1.0"`, `"2.14.0"`, "_p_percent", "_percent", "_q_percent", "_unused", "tap_changer_type", "remark").Replace(text)
	agree(t, "version 2", solve(t, mustOpen(t, files{"old.json": old})), solve(t, net), 1e-10)
	old = strings.NewReplacer(`"3.1.0"`, `"3.0.0"`, "_p_percent", "_percent", "_q_percent", "_unused").Replace(text)
	agree(t, "version 3.0", solve(t, mustOpen(t, files{"old.json": old})), solve(t, net), 1e-10)
	refused(t, files{"new.json": strings.Replace(text, `"3.1.0"`, `"4.0.0"`, 1)}, `its format version is "4.0.0"`)
	refused(t, files{"old.json": strings.Replace(text, `"3.1.0"`, `"1.6.1"`, 1)}, `its format version is "1.6.1"`)
	refused(t, files{"cut.json": text[:len(text)/2]}, "it is not valid JSON")
}

func TestFilesBeyondTheLimitsAreRefused(t *testing.T) {
	refused(t, files{"grid.pfd": "?"}, "grid.pfd is not in a supported format: MATPOWER")
	refused(t, files{"two/a.m": "", "two/b.raw": ""}, "more than one network")
	nested := archive(t, sample(t, "border"))
	mustOpen(t, files{"a.zip": archive(t, files{"b.zip": nested, "__MACOSX/._b.zip": "?"})})
	for range 3 {
		nested = archive(t, files{"a.zip": nested})
	}
	refused(t, files{"a.zip": nested}, "nested 3 deep")
	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: "EQ.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	refused(t, files{"a.zip": bomb.String()}, "512 MiB in all")
	refused(t, files{"a.xlsx": bomb.String()}, "512 MiB in all")
	refused(t, files{"a.xml": "<RDF>" + strings.Repeat("<a>", 100)}, "does not belong")
}

func TestCGMESSaysWhatIsMissing(t *testing.T) {
	for profile, want := range map[string]string{"EQ": "EQ profile is missing", "TP": "TP profile is missing", "SSH": "belongs in the SSH profile"} {
		rest := sample(t, "border")
		delete(rest, "border/border_"+profile+".xml")
		refused(t, rest, want)
	}
	solved := sample(t, "border")
	state, _, _ := strings.Cut(solved["border/border_SSH.xml"], "<md:FullModel")
	for terminal, p := range map[string]string{"DT1": "260", "GT1": "-260"} {
		state += `<cim:SvPowerFlow rdf:ID="_F` + terminal + `"><cim:SvPowerFlow.p>` + p + `</cim:SvPowerFlow.p><cim:SvPowerFlow.q>0</cim:SvPowerFlow.q>` +
			`<cim:SvPowerFlow.Terminal rdf:resource="#_` + terminal + `"/></cim:SvPowerFlow>`
	}
	solved["border/border_SV.xml"] = state + "</rdf:RDF>"
	mustOpen(t, solved)
	delete(solved, "border/border_SSH.xml") // which opens a line
	refused(t, solved, "belongs in the SSH profile")
	border := sample(t, "border")
	refused(t, edited(t, border, "ACLineSegment.x>28<", "ACLineSegment.x>2B<"), `border_EQ.xml: line 14: ACLineSegment "Line 1" x: "2B" is not a number`)
	refused(t, edited(t, border, "<cim:ConformLoad rdf:ID", "<cim:Windmill rdf:ID"), "line 32: </ConformLoad> does not close")
	refused(t, edited(t, border, "<cim:ConformLoad rdf:ID", "<cim:Windmill rdf:ID", "</cim:ConformLoad>\n<cim:Terminal rdf:ID", "</cim:Windmill>\n<cim:Terminal rdf:ID"), "not modelled")
	odd := edited(t, border, ">Bus A<", ">A &amp; <!-- <no> --><![CDATA[<B>]]><", `rdf:ID="_NA"`, "note=\"a>b\"\n rdf:ID = '_NA'")
	if name := mustOpen(t, odd).Table("bus").Texts("name")[0]; name != "A & <B>" {
		t.Errorf("the first bus is named %q", name)
	}
	border["border/later_SSH.xml"] = strings.Replace(border["border/border_SSH.xml"], ">260<", ">270<", 1)
	refused(t, border, "keep the files of one scenario")
}

func TestTapsKeepTheirSideRatioAndShiftThroughExport(t *testing.T) {
	// One tap is on the low-voltage side, and the other between equal voltages.
	net := mustOpen(t, files{"taps.m": `mpc.version = '2'; mpc.baseMVA = 100;
mpc.bus = [1 3 0 0 0 0 1 1 0 220 1 1.1 0.9; 2 1 0 0 0 0 1 1 0 110 1 1.1 0.9; 3 1 0 0 0 0 1 1 0 110 1 1.1 0.9];
mpc.gen = [1 0 0 99 -99 1 100 1 99 0];
mpc.branch = [2 1 0.01 0.1 0 90 0 0 1.05 4 1 -360 360; 2 3 0.01 0.1 0 90 0 0 0.96 -7 1 -360 360];`})
	// With no load the voltages are the ratios themselves.
	want := voltages{1: 1, 2: polar(1.05, 4), 3: polar(1.05/0.96, 11)}
	agree(t, "as read", solve(t, net), want, 1e-10)
	loaded := func(net *network.Network) voltages { // under load the tap's side shows too
		out := *net
		out.Tables = append([]*table.Table{table.FromRecords("load", []struct {
			Bus int     `json:"bus"`
			P   float64 `json:"p_mw"`
		}{{3, 60}})}, net.Tables...)
		return solve(t, &out)
	}
	for _, name := range []string{"out.json", "out.xlsx", "out.m", "out.raw"} {
		again := mustOpen(t, export(t, net, name))
		agree(t, name, solve(t, again), want, 1e-9)
		agree(t, name+" under load", loaded(again), loaded(net), 1e-9)
	}
}

func TestCGMESIsJoinedByIdentifier(t *testing.T) {
	border := sample(t, "border")
	want := solve(t, mustOpen(t, border))
	head, _, _ := strings.Cut(border["border/border_EQ.xml"], "<md:FullModel")
	merged := head
	for _, profile := range []string{"SSH", "TP", "EQ"} {
		merged += strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(border["border/border_"+profile+".xml"], head)), "</rdf:RDF>")
	}
	agree(t, "merged", solve(t, mustOpen(t, files{"all.xml": merged + "</rdf:RDF>"})), want, 1e-12)

	// Bus A and the base voltages move to a boundary set.
	split, moved := maps.Clone(border), ""
	for _, name := range []string{"border/border_EQ.xml", "border/border_TP.xml"} {
		for line := range strings.Lines(border[name]) {
			if strings.HasPrefix(line, "<cim:BaseVoltage ") || strings.Contains(line, `rdf:ID="_NA"`) {
				split[name], moved = strings.Replace(split[name], line, "", 1), moved+line
			}
		}
	}
	if net, err := open(split); err != nil && !strings.Contains(err.Error(), "boundary set") || err == nil && !strings.Contains(warnings(net), "boundary set is missing") {
		t.Errorf("without the boundary set: %v", err)
	}
	split["border/a_BD.xml"] = head + `<md:FullModel rdf:about="urn:uuid:bd"><md:Model.profile>http://entsoe.eu/CIM/TopologyBoundary/3/1</md:Model.profile></md:FullModel>` + moved + "</rdf:RDF>"
	agree(t, "with the boundary set", solve(t, mustOpen(t, split)), want, 1e-12)
}

func TestABlankInAWorkbookIsADefaultOrAnError(t *testing.T) {
	net := studytest.Network(t, "case9")
	blank := func(field string) files {
		return export(t, studytest.Set(net, "load", field, 1, math.NaN()), "out.xlsx")
	}
	agree(t, "no scaling", solve(t, mustOpen(t, blank("scaling"))), solve(t, net), 1e-10)
	refused(t, blank("p_mw"), "load 1 p_mw: a number is required")
}
