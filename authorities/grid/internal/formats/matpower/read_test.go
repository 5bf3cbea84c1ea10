package matpower_test

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/formats/matpower"
)

// sample has gaps in its numbering, and a charged, tapped, shifting branch in each direction.
const sample = `function mpc = sample
%{
mpc.baseMVA = 1;
%}
mpc.version = '2';
mpc.baseMVA = 100;
mpc.bus = [
	10 3  0  0 0 0 1 1 5 220 1 1.1 0.9;
	20 2 50 10 0 0 1 1 0 110 1 1.1 0.9; % a comment
	35 1 40, 5, 1, 8, 1 1 0 ...
		110 1 1.05 0.95
];
mpc.gen = [10 0 0 Inf -Inf 1.02 100 1 200 0; 20 30 0 50 -50 1.01 100 1 80 10; 35 5 2 9 -9 1 100 1 9 0];
mpc.branch = [
	10 20 0.01 0.1  0.04 150 0 0 0.97  3 1 -20 30;
	35 10 0.02 -0.2 0.06 0   0 0 1.04 -2 1 -20 30;
	20 35 0.03 0.3  0.02 90  0 0 0     0 1 -360 360;
];
mpc.gencost = [2 0 0 3 0.1 20 5 0 0 0; 1 0 0 3 10 300 40 900 80 2100; 2 0 0 2 7 0 0 0 0 0];
mpc.bus_name = {'North'; 'St John''s'; 'South; 100%'};
`

// The expected admittances are equation 3.1 of the MATPOWER 8 manual.
func TestBranchesKeepTheirAdmittances(t *testing.T) {
	net, err := matpower.Read([]byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	c, err := circuit.Build(net, circuit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []struct {
		from           float64
		z              complex128
		b, tap, degree float64
	}{{20, 0.03 + 0.3i, 0.02, 1, 0}, {10, 0.01 + 0.1i, 0.04, 0.97, 3}, {35, 0.02 - 0.2i, 0.06, 1.04, -2}} {
		y, n := c.Branches[i].TwoPort(), cmplx.Rect(want.tap, want.degree*math.Pi/180)
		if c.Branches[i].From != c.Node(want.from) {
			y.FF, y.FT, y.TF, y.TT = y.TT, y.TF, y.FT, y.FF
		}
		self := 1/want.z + complex(0, want.b/2)
		for _, d := range []complex128{y.FF - self/(n*cmplx.Conj(n)), y.FT + 1/want.z/cmplx.Conj(n), y.TF + 1/want.z/n, y.TT - self} {
			if !(cmplx.Abs(d) < 1e-12) {
				t.Errorf("branch %d is off by %v", i, d)
			}
		}
	}
}

func TestTablesKeepTheFilesMeaning(t *testing.T) {
	for name, text := range map[string]string{
		"plain": sample, "windows": "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), "old mac": strings.ReplaceAll(sample, "\n", "\r"),
	} {
		net, err := matpower.Read([]byte(text))
		if err != nil {
			t.Fatal(name, err)
		}
		for what, ok := range map[string]bool{
			"base":           net.SnMVA == 100,
			"bus numbers":    slices.Equal(net.Table("bus").Index, []int{10, 20, 35}),
			"branch rows":    slices.Equal(net.Table("trafo").Index, []int{1, 2}) && slices.Equal(net.Table("line").Index, []int{3}),
			"generator rows": net.Table("ext_grid").Index[0] == 1 && net.Table("gen").Index[0] == 2 && net.Table("sgen").Index[0] == 3,
			"costs' owners":  slices.Equal(net.Table("poly_cost").Floats("element"), []float64{1, 3}),
			"names":          slices.Equal(net.Table("bus").Texts("name"), []string{"North", "St John's", "South; 100%"}),
			"slack angle":    net.Table("ext_grid").Floats("va_degree")[0] == 5,
			"PQ generator":   net.Table("sgen").Floats("q_mvar")[0] == 2,
			"capacitor":      net.Table("shunt").Floats("q_mvar")[0] == -8,
			"angle limits":   slices.Equal(net.Table("trafo").Floats("min_angle_degree"), []float64{-20, -30}),
			"no angle limit": math.IsNaN(net.Table("line").Floats("max_angle_degree")[0]),
			"no rating":      math.IsNaN(net.Table("trafo").Floats("max_loading_percent")[1]),
			"polynomials":    slices.Equal(net.Table("poly_cost").Floats("cp1_eur_per_mw"), []float64{20, 7}),
			"segments":       net.Table("pwl_cost").Texts("points")[0] == "[[10,40,20],[40,80,30]]",
			"offset":         net.Table("pwl_cost").Floats("offset_eur")[0] == 100,
		} {
			if !ok {
				t.Errorf("%s: %s", name, what)
			}
		}
	}
}

func TestErrorsNameTheLineAndField(t *testing.T) {
	for _, c := range [][3]string{
		{"20 2 50", "20 2 5O", "line 9: bus PD: expected a number"},
		{"20 2 50", "20 2 NaN", "line 9: bus PD: NaN is not a finite number"},
		{"20 2 50", "10 2 50", "line 9: bus BUS_I: bus 10 is already on line 8"},
		{"20 2 50", "20 50", "line 9: this row of bus has 12 values"},
		{"20 35 0.03", "20 36 0.03", "line 17: branch T_BUS: there is no bus 36"},
		{"0.03 0.3 ", "0 0 ", "line 17: branch BR_X"},
		{"2 0 0 3 0.1", "2 0 0 4 0.1", "line 19: gencost column 5: a cost of degree 3"},
		{"= 100;", "= 100 * base;", "line 6: baseMVA: expected a number"},
		{"mpc.bus_name", "for k = 1:3\nmpc.bus_name", `line 20: the statement "for k = 1:3" cannot be applied`},
		{"mpc.bus_name", "mpc = scale_load(2, mpc);\nmpc.bus_name", "line 20: "},
		{"mpc.bus_name", "x = mpc.bus(4, 1);\nmpc.bus_name", "line 20: the subscript 4 is outside 1 to 3"},
		{"mpc.bus_name", "x = ones(1e5, 1e5);\nmpc.bus_name", "line 20: the statements compute more than"},
		{"mpc.bus_name", "x = " + strings.Repeat("(", 100), "line 20: it is nested more than"},
		{"100%'};", "100%'", "line 20: bus_name is not closed"},
		{"mpc.gen =", "mpc.generators =", "it sets no mpc.gen"},
	} {
		if _, err := matpower.Read([]byte(strings.Replace(sample, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q: got %v, want %q", c[1], err, c[2])
		}
	}
}

// The expected values are those of GNU Octave 7.3.
func TestStatementsAfterTheMatricesAreApplied(t *testing.T) {
	for statements, want := range map[string][]float64{
		"define_constants; mpc.bus(:, [PD, QD]) = mpc.bus(:, [PD QD]) / 1e3;":                     {0.05, 0.04},
		"[~, ~, ~, ~, ~, ~, P] = idx_bus; k = 2^-1; mpc.bus(end, P) = mpc.bus(end, P) * k^2 - 1;": {50, 9},
		"mpc.bus(2:3, 3) = [1 -2]';":       {1, -2},
		"mpc.bus(2:3, 3) = [1 - 2, -2^2];": {-1, -4},
		"k = find(mpc.bus(:, 3) > 45 & ~isinf(mpc.bus(:, 4))); mpc.bus(k, 3) = sqrt(9);":            {3, 40},
		"if 0, mpc.bus(2, 3) = f('end'); elseif 1, mpc.bus(2, 3) = 7; else, mpc.bus(3, 3) = 8; end": {7, 40},
		"old = mpc.bus; mpc.bus(2, 3) = 1; mpc.bus(3, 3) = old(2, 3);":                              {1, 50},
	} {
		net, err := matpower.Read([]byte(sample + "\n" + statements))
		if err != nil {
			t.Errorf("%s: %v", statements, err)
		} else if got := net.Table("load").Floats("p_mw"); !slices.Equal(got, want) {
			t.Errorf("%s: the loads are %v, not %v", statements, got, want)
		}
	}
}
