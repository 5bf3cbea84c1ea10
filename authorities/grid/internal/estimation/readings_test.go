package estimation

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAFileGivesUnitsAndServiceState(t *testing.T) {
	const header = "measurement_type,element_type,element,value,std_dev,Unit,In service\n"
	files := fstest.MapFS{
		"good.csv": {Data: []byte(header + "v,bus,1,1.02,0.5,p.u.,\np,bus,2,9,1,MW,no\np,bus,2,3200,250,kW,yes\nq,bus,2,0.9,1,,\n")},
		"bad.csv":  {Data: []byte(header + "v,bus,1,20.4,0.1,kV,\n")},
	}
	read, err := readFile(files, "good.csv")
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Concat(read.Floats("value"), read.Floats("std_dev")); !slices.Equal(got, []float64{1.02, 3.2, 0.9, 0.5, 0.25, 1}) {
		t.Errorf("the values and their deviations are %v", got)
	}
	if _, err := readFile(files, "bad.csv"); err == nil || !strings.Contains(err.Error(), `row 2, column Unit: a measurement of v is in pu, not "kV"`) {
		t.Error(err)
	}
}
