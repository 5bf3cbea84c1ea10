package formats_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"

	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/formats/workbook"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table/save"
)

var typed = files{
	"feeder/bus.csv":      "index,name,vn_kv\n1,Grid,20\n5,Mill,20\n7,Yard,0.4\n",
	"feeder/ext_grid.csv": "bus,vm_pu\n1,1.02\n",
	"feeder/line.csv":     "from_bus,to_bus,length_km,std_type\n1,5,2.5,NA2XS2Y 1x185 RM/25 12/20 kV\n",
	"feeder/trafo.csv":    "hv_bus,lv_bus,std_type,tap_pos\n5,7,0.63 MVA 20/0.4 kV,-1\n",
	"feeder/load.csv":     "name,bus,p_mw,q_mvar\nSaw,7,0.45,0.12\n",
}

func TestTypedTables(t *testing.T) {
	want := voltages{1: 1.02, 5: polar(1.01948220, -0.01310925), 7: polar(1.02557303, -152.13834671)} // pandapower 3.4.0
	for name, pairs := range map[string][]string{
		"as the template has it": nil,
		"buses by name":          {"\n1,5,", "\ngrid,MILL,", "Saw,7", "Saw,Yard"},
		"kW and semicolons":      {typed["feeder/load.csv"], "Loads in 2026\n\nName;Bus;P (kW);Q (kvar);Owner\nSaw;7;450;120,0;Town\n"},
		"numbers as names":       {typed["feeder/bus.csv"], "name,vn_kv\n1,20\n5,20\n7,0.4\n"},
		"a column named type":    {"length_km,std_type", "length_km,Type"},
		"an inactive load":       {typed["feeder/load.csv"], "bus,p_mw,q_mvar,Active\n7,0.45,0.12,yes\n7,1,0,no\n"},
		"words for states":       {typed["feeder/load.csv"], "bus,p_mw,q_mvar,Status\n7,0.45,0.12,On\n7,1,0,off\n"},
		"a power factor":         {typed["feeder/load.csv"], "bus,P (kW),Power factor\n7,450,0.966234939601\n"},
		"a voltage in kV":        {"vm_pu\n1,1.02", "vm_kv\n1,20.4"},
		"percent signs":          {typed["feeder/load.csv"], "bus,p_mw,q_mvar,scaling,const_z_p_percent\n7,0.9,0.24,50%,0%\n"},
		"a type and a rating":    {"length_km,std_type\n1,5,2.5,", "length_km,max_i_ka,std_type\n1,5,2.5,0.1,"},
		"as pandas writes them": {
			typed["feeder/bus.csv"], ",name,vn_kv,type,zone,in_service\n1,5,20.0,b,,True\n5,7,20.0,b,,True\n7,1,0.4,b,,True\n",
			typed["feeder/line.csv"], ",std_type,from_bus,to_bus,length_km,r_ohm_per_km,x_ohm_per_km,c_nf_per_km,max_i_ka\n3,OWN,1,5,2.5,0.161,0.117,273.0,0.362\n",
		},
		"a type in lower case": {"NA2XS2Y 1x185", "na2xs2y  1x185"},
	} {
		agree(t, name, solve(t, mustOpen(t, edited(t, typed, pairs...))), want, 2e-8)
	}
	for _, c := range [][3]string{
		{"Saw,7", "Saw,8", `feeder/load.csv, row 2, column bus: no bus has the index or the name "8"`},
		{"q_mvar", "q_mvr", "column q_mvr: load has no such column; name it q_mvar"},
		{"p_mw", "P", "name it p_mw"},
		{"q_mvar", "Reactive power (Mvar)", "name it q_mvar"},
		{"1,1.02", "1,102", "cannot be in per unit"},
		{"q_mvar\nSaw,7,0.45,0.12", "unit\nSaw,7,450,kW", `to leave out "kW" could change`},
		{"vm_pu", "Voltage", "name it vm_pu"},
		{"q_mvar\nSaw,7,0.45,0.12", "cos_phi\nSaw,7,0.45,-0.9", "row 2: cos_phi -0.9 does not give the reactive power"},
		{"std_type,tap_pos\n5,7,0.63 MVA 20/0.4 kV", "sn_mva,vn_hv_kv,vn_lv_kv,vk_percent,vkr_percent,tap_pos\n5,7,0.63,20,0.4,6,1", "tap_pos would change nothing"},
		{"0.45", "much", `row 2, column p_mw: "much" is not a number`},
		{",2.5,", ",-2.5,", "feeder/line.csv, row 2, column length_km: -2.5 is not above zero"},
		{"0.63 MVA", "0.64 MVA", "feeder/trafo.csv, row 2: std_type"},
		{"7,Yard", "5,Yard", "row 4, column index"},
		{typed["feeder/bus.csv"], "name,vn_kv\nGrid,20\nMill,20\nYard,0.4\n", "has no index column"},
	} {
		refused(t, edited(t, typed, c[0], c[1]), c[2])
	}
	misnamed := edited(t, typed)
	misnamed["feeder/consumers.csv"] = "bus,p_mw\n5,1\n"
	refused(t, misnamed, `"consumers" has a column bus`)
}

func TestNoTypedDataIsLeftOutSilently(t *testing.T) {
	for _, c := range []struct{ file, text, warning string }{
		{"load.csv", "bus,p_mw,Homes\n7,0.1,n/a\n7,0.1,30\n", "load Homes"},
		{"measurements.csv", "element,value\n7,1\n", "measurements"},
		{"load.csv", "bus,p_mw,Note on supply\n7,0.1,off\n", "load Note on supply"},
		{"consumers.csv", "Location,P (kW)\nMill,100\n", "consumers"},
		{"load.csv", "bus,p_mw,Owner\n7,0.1,Town\n", ""},
	} {
		contents, warning := edited(t, typed), ""
		contents["feeder/"+c.file] = c.text
		report := mustOpen(t, contents).Table(network.ImportTable)
		for row, code := range report.Texts("code") {
			if code == protocol.ImportApproximated {
				warning += report.Texts("message")[row]
			}
		}
		if !strings.Contains(warning, c.warning) || c.warning == "" && warning != "" {
			t.Errorf("%q: the warning is %q, and should name %q", c.text, warning, c.warning)
		}
	}
	for file, text := range map[string]string{
		"load.csv": "bus,p_mw,Reactive\n7,0.1,n/a\n7,0.1,30 kvar\n", "sgen.csv": "bus,p_mw,Out of service\n7,0.1,yes\n", "switch.csv": "bus,et,element,State\n1,b,5,open\n",
	} {
		contents := edited(t, typed)
		contents["feeder/"+file] = text
		refused(t, contents, "could change the results")
	}
	switches := edited(t, typed)
	switches["feeder/switch.csv"] = "bus,et,element,NO/NC\n1,b,5,NO\n"
	refused(t, switches, "name it closed")
	strays := edited(t, typed)
	strays["feeder/Static generators.txt"], strays["feeder/readme.txt"] = "bus\tp_mw\n5\t1\n", "Typed by hand."
	if got := mustOpen(t, strays).Table("sgen").Len(); got != 1 {
		t.Errorf("a table saved as text gave %d rows", got)
	}
	strays["feeder/shunts.xls"] = "\xd0\xcf\x11\xe0"
	refused(t, strays, "shunts.xls")
}

func TestAWorkbookMeansWhatItShows(t *testing.T) {
	var template bytes.Buffer
	if err := save.XLSX(&template, workbook.Template()...); err != nil {
		t.Fatal(err)
	}
	clean := mustOpen(t, files{"a.xlsx": template.String()})
	for _, data := range []string{template.String(), export(t, clean, "a.xlsx")["a.xlsx"]} {
		book, _ := excelize.OpenReader(strings.NewReader(data))
		percent, _ := book.NewStyle(&excelize.Style{NumFmt: 9})
		cells, _ := book.SearchSheet("trafo", "12")
		_ = book.SetCellValue("trafo", cells[0], 0.12)
		_ = book.SetCellStyle("trafo", cells[0], cells[0], percent)
		_ = book.SetSheetVisible("load", false)
		saved, _ := book.WriteToBuffer()
		agree(t, "a hidden sheet and a percentage", solve(t, mustOpen(t, files{"a.xlsx": saved.String()})), solve(t, clean), 1e-12)
	}
}

func TestOtherFoldersAreNoPartOfANetwork(t *testing.T) {
	disk := fstest.MapFS{"feeder/runs/1/core/run.json": {}, "feeder/runs/1/inputs/bus.csv": {}}
	for name, text := range typed {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if _, err := formats.Open(disk, "feeder"); err != nil {
		t.Error(err)
	}
	disk["feeder/old/sgen.csv"] = &fstest.MapFile{Data: []byte("bus,p_mw\n5,1\n")}
	if _, err := formats.Open(disk, "feeder"); err == nil || !strings.Contains(err.Error(), "in different folders") {
		t.Error(err)
	}
}

func TestABusThatASwitchSuppliesIsNotDisconnected(t *testing.T) {
	net := created(t, mustOpen(t, typed), "switch", map[string]any{"bus": 1.0, "element": 5.0, "et": "b"})
	disk := fstest.MapFS{"a.con": {Data: []byte("CONTINGENCY A\nDISCONNECT BUS 5\nEND\n")}}
	if _, err := formats.Contingencies(net, disk, "a.con"); err == nil || !strings.Contains(err.Error(), "line 2: bus 5 has switch 0") {
		t.Error(err)
	}
}
