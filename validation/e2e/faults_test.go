package e2e

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"capstone/validation/harness"
)

const (
	shortCircuit = "short_circuit.iec60909"
	threePhase   = "powerflow.three_phase"
)

// build creates a network from elements written as a creator and its arguments' members.
func (g gridClient) build(baseMVA float64, elements ...string) any {
	g.T.Helper()
	for i, element := range elements {
		creator, members, _ := strings.Cut(element, " ")
		elements[i] = fmt.Sprintf(`{"id":"e%d","creator":%q,"arguments":{%s}}`, i, creator, members)
	}
	return g.call("model.create", `"name":"made","sn_mva":%v,"elements":[%s]`, baseMVA, strings.Join(elements, ",")).at("context_ref")
}

func (g gridClient) refuses(context any, operation, options, code, text string) gridReply {
	g.T.Helper()
	return g.refused(code, text, "analysis.run", `"context_ref":%q,"operation":%q,"options":{%s}`, context, operation, options)
}

// cells returns a column of a result's table, with NaN for null and 1 for true.
func (g gridClient) cells(result gridReply, table, field string) (values []float64) {
	g.T.Helper()
	page := g.call("result.dataset.query", `"result_ref":%q,"dataset":"result.%s","select":[%q]`, result.at("result_ref"), table, field)
	for _, row := range page.at("rows").([]any) {
		switch value := row.(map[string]any)[field].(type) {
		case float64:
			values = append(values, value)
		case bool:
			values = append(values, map[bool]float64{true: 1}[value])
		default:
			values = append(values, math.NaN())
		}
	}
	return values
}

func (g gridClient) expectCells(result gridReply, table, field string, want ...float64) {
	g.T.Helper()
	got := g.cells(result, table, field)
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		same = math.Abs(got[i]-want[i]) <= 1e-6*max(1, math.Abs(want[i])) || math.IsNaN(got[i]) && math.IsNaN(want[i])
	}
	if !same {
		g.T.Errorf("%s.%s is %v, want %v", table, field, got, want)
	}
}

const infeed = `ext_grid "bus":0,"s_sc_max_mva":5000,"rx_max":0.1,"x0x_max":1,"r0x0_max":0.1`

// substation is a 110 kV infeed, a 40 MVA transformer and two 20 kV lines in a row, each behind a switch.
func substation(transformer string, more ...string) []string {
	const line = `"length_km":4,"r_ohm_per_km":0.2,"x_ohm_per_km":0.35,"c_nf_per_km":0,"max_i_ka":0.4,"r0_ohm_per_km":0.6,"x0_ohm_per_km":1,"c0_nf_per_km":0`
	return append([]string{
		`bus "vn_kv":110`, `buses "nr_buses":3,"vn_kv":20`, infeed,
		`transformer_from_parameters "hv_bus":0,"lv_bus":1,"sn_mva":40,"vn_hv_kv":110,"vn_lv_kv":20,"vk_percent":12,"vkr_percent":0.4,"pfe_kw":0,"i0_percent":0,` +
			`"vk0_percent":12,"vkr0_percent":0.4,"mag0_percent":1000,"mag0_rx":0,"si0_hv_partial":0.5,` + transformer,
		`line_from_parameters "from_bus":1,"to_bus":2,` + line, `line_from_parameters "from_bus":2,"to_bus":3,` + line,
		`switch "bus":1,"element":0,"et":"l"`, `switch "bus":2,"element":1,"et":"l"`,
	}, more...)
}

// The expected values are IEC 60909-0's formulas, worked here in ohms.
func TestFaultsFollowTheStandardsFormulas(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	single := grid.analyse(grid.build(1, `bus "vn_kv":110`, infeed), shortCircuit, `"ip":true,"ib":true`)
	single.has(`"summary":{"fault":"3ph","case":"max","voltage_factor":1.1,"max_ikss_ka":26.243194}`)
	grid.expectCells(single, "res_bus_sc", "ip_ka", math.Sqrt2*26.243194*(1.02+0.98*math.Exp(-0.3)))
	grid.expectCells(single, "res_bus_sc", "ib_ka", 26.243194)

	xT := math.Sqrt(0.12*0.12 - 0.004*0.004)
	zT := complex(0.004, xT) * complex(10*0.95*1.1/(1+0.6*xT), 0)
	z1 := zT + complex(0.1, 1)*complex(1.1*400/5000/math.Sqrt(1.01), 0)
	z0, e, a := zT+3*(8+2i), 1.1*20/math.Sqrt(3), cmplx.Rect(1, 2*math.Pi/3)
	for _, base := range []float64{1, 250} {
		net := grid.build(base, substation(`"vector_group":"Dyn5","shift_degree":150,"rn_ohm":8,"xn_ohm":2`)...)
		at := func(options string) gridReply { return grid.analyse(net, shortCircuit, `"bus":1,`+options) }
		earth := at(`"fault":"1ph","r_fault_ohm":5,"branch_results":true`)
		ik1 := 3 * e / cmplx.Abs(2*z1+z0+15)
		grid.expectCells(earth, "res_bus_sc", "ikss_ka", ik1)
		grid.expectCells(earth, "res_trafo_sc", "ikss_hv_ka", ik1*20/110/math.Sqrt(3))
		double := at(`"fault":"2ph_earth"`)
		grid.expectCells(double, "res_bus_sc", "ike_ka", 3*e/cmplx.Abs(z1+2*z0))
		grid.expectCells(double, "res_bus_sc", "ikss_ka", math.Sqrt(3)*e*max(cmplx.Abs(z0-a*z1), cmplx.Abs(z0-a*a*z1))/cmplx.Abs(z1*z1+2*z1*z0))
		all := grid.analyse(net, shortCircuit, `"bus":[1,2],"return_all_currents":true`)
		grid.expectCells(all, "res_line_sc", "ikss_ka", 0, e/cmplx.Abs(z1+0.8+1.4i), 0, 0)
	}

	// With no earthed neutral an earth fault draws nothing, whatever converters there are.
	floating := grid.build(1, substation(`"vector_group":"YNd"`, `sgen "bus":2,"p_mw":5,"sn_mva":5,"k":1.2`)...)
	grid.expectCells(grid.analyse(floating, shortCircuit, `"bus":[1,3],"fault":"1ph"`), "res_bus_sc", "ikss_ka", 0, 0)

	// Each of two generators on a bus has its own K_G, and one alone decays by μ.
	const machine = `gen "bus":0,"p_mw":1,"vn_kv":10,"sn_mva":20,"rdss_ohm":0,"cos_phi":0.8,"xdss_pu":`
	alone := func(x float64) float64 { return 20 / (math.Sqrt(3) * 10) * (1 + 0.6*x) / x }
	two := grid.analyse(grid.build(1, `bus "vn_kv":10`, machine+"0.1", machine+"0.25"), shortCircuit, "")
	grid.expectCells(two, "res_bus_sc", "ikss_ka", alone(0.1)+alone(0.25))
	one := grid.analyse(grid.build(1, `bus "vn_kv":10`, machine+"0.25"), shortCircuit, `"ib":true,"tmin_s":0.05`)
	grid.expectCells(one, "res_bus_sc", "ib_ka", alone(0.25)*(0.71+0.51*math.Exp(-0.3*4.6)))
}

func TestFaultStudiesNameWhatIsMissing(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	const missing = "analysis_prerequisite_missing"
	ieee, cigre := grid.open("case9"), grid.open("create_cigre_network_mv")
	grid.refuses(ieee, shortCircuit, "", missing, "ext_grid 0: s_sc_max_mva, rx_max; gen 0, 1: sn_mva, vn_kv, xdss_pu, rdss_ohm, cos_phi")
	grid.refuses(cigre, shortCircuit, `"case":"min"`, missing, "endtemp_degree")
	grid.refuses(cigre, threePhase, "", missing, "trafo 0, 1: vector_group")
	grid.refuses(cigre, shortCircuit, `"bus":99`, "analysis_options_invalid", "no bus with index 99")
	grid.refuses(cigre, "protection.static", "", missing, "no protection device")

	typical := grid.analyse(ieee, shortCircuit, `"typical_values":true`).has(`"summary":{"assumed_value_count":12}`)
	if said := fmt.Sprint(typical.at("assumptions")); !strings.Contains(said, "typical xdss_pu assumed for gen 0, 1: 0.2") {
		t.Errorf("the assumptions do not name the typical values: %s", said)
	}
	supplied := grid.derive(cigre, `{"operation":"set","kind":"line","selector":{"where":{}},"values":{"endtemp_degree":80}}`)
	grid.analyse(supplied.at("context_ref"), shortCircuit, `"case":"min"`).has(`"summary":{"voltage_factor":1}`)

	auto := grid.build(1, substation(`"vector_group":"YNa0"`)...)
	grid.refuses(auto, shortCircuit, `"fault":"1ph"`, "analysis_failed", `trafo 0 vector_group: "YNa0" is not supported`)
	grid.refuses(auto, threePhase, "", "analysis_failed", `"YNa0" is not supported`)
	unearthed := grid.build(1, substation(`"vector_group":"YNd"`, `asymmetric_load "bus":3,"p_a_mw":1`)...)
	grid.refuses(unearthed, threePhase, "", "analysis_failed", "no earthed neutral")
}

func TestProtectionFindsWhatIsNotSelective(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	net := grid.build(1, substation(`"vector_group":"Dyn"`)...)
	grade := func(backup string) gridReply {
		return grid.analyse(net, "protection.static", `"scenario":"sc","bus":3,"relays":[{"switch_index":1,"i_g_ka":0.5,"t_g_s":0.2},{"switch_index":0,`+backup+`}]`)
	}
	grade(`"i_g_ka":0.5,"t_g_s":0.5`).has(`"summary":{"selective":true,"tripped_device_count":2,"first_trip_switch":1}`)
	grade(`"i_g_ka":0.5,"t_g_s":0.4`).has(`"summary":{"selective":false,"unselective_pair_count":1}`)
	overreach := grade(`"i_g_ka":0.5,"t_g_s":0.6,"i_gg_ka":2,"t_gg_s":0.05`).has(`"summary":{"selective":false,"first_trip_switch":0}`)
	grid.expectCells(overreach, "res_selectivity", "margin_s", -0.15)
	inverse := grade(`"i_s_ka":0.5,"tms":0.3,"curve_type":"very_inverse"`)
	ka := grid.cells(grid.analyse(net, shortCircuit, `"bus":3`), "res_bus_sc", "ikss_ka")[0]
	grid.expectCells(inverse, "res_protection", "trip_melt_time_s", 0.2, 0.3*13.5/(ka/0.5-1))
	if currents := grid.cells(inverse, "res_protection_curve", "i_ka"); len(currents) != 40 {
		t.Errorf("the plot has %d points", len(currents))
	}
	grid.refuses(net, "protection.static", `"relays":[{"switch_index":0,"i_s_ka":1}]`, "analysis_options_invalid", "both i_s_ka and tms")

	fused := grid.build(1, substation(`"vector_group":"Dyn"`, `load "bus":3,"p_mw":4`,
		`protection_fuse "switch_index":0,"fuse_type":"HV 200A"`, `protection_fuse "switch_index":1,"fuse_type":"HV 25A"`)...)
	grid.expectCells(grid.analyse(fused, "protection.static", ""), "res_protection", "trip_melt", 0, 1)
	grid.analyse(fused, "protection.static", `"scenario":"sc","bus":3`).has(`"summary":{"selective":true}`)

	// A device on one of two paths leaves the fault to be fed by the other.
	for want, more := range [][]string{nil, {reactance(1, 3, 1)}} {
		grid.analyse(grid.build(1, substation(`"vector_group":"Dyn"`, more...)...), "protection.static", `"scenario":"sc","bus":3,"relays":[{"switch_index":1,"i_g_ka":0.5}]`).
			has(`"summary":{"unprotected_bus_count":%d}`, want)
	}

	rated := grid.derive(net, `{"operation":"set","kind":"switch","selector":{"where":{}},"values":{"rated_breaking_ka":8}}`)
	duties := grid.analyse(rated.at("context_ref"), shortCircuit, "").has(`"summary":{"overstressed_breaker_count":1}`)
	grid.expectCells(duties, "res_breaker", "adequate", 0, 1)
}

// With balanced loads every phase must equal the balanced power flow, generators and all.
func TestThreePhaseFlowAgreesWithTheBalancedOne(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	for _, name := range []string{"case30", "example_multivoltage", "create_cigre_network_lv"} {
		net := grid.open(name)
		balanced, phased := grid.study(net, "powerflow.ac"), grid.analyse(net, threePhase, `"typical_values":true`)
		grid.expectCells(phased, "res_bus_3ph", "vm_c_pu", grid.cells(balanced, "res_bus", "vm_pu")...)
		phased.has(`"summary":{"total_active_loss_mw":%v,"max_unbalance_percent":0}`, balanced.at("summary.total_active_loss_mw"))
	}
}

func TestThreePhaseFlowReportsDivergence(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	heavy := grid.build(1, substation(`"vector_group":"Dyn","shift_degree":150`, `asymmetric_load "bus":3,"p_a_mw":30`)...)
	grid.refuses(heavy, threePhase, "", "analysis_non_converged", "")
	series := grid.analyse(heavy, "timeseries.three_phase", `"load_scaling":[0.1,1,0.1]`)
	series.has(`"status":"partial","summary":{"non_converged_count":1,"within_limits":false}`)
	low := grid.cells(series, "res_step", "min_vm_pu")
	grid.expectCells(series, "res_step", "min_vm_pu", low[0], math.NaN(), low[0])
}

func TestThreePhaseSeriesEqualsEachStepAlone(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	grid := servingGrid(shell)
	network := func(phaseB, scaling float64) any {
		return grid.build(1, substation(`"vector_group":"Dyn","shift_degree":150`,
			fmt.Sprintf(`asymmetric_load "bus":3,"p_a_mw":1,"p_b_mw":%v,"q_c_mvar":0.5`, phaseB),
			fmt.Sprintf(`asymmetric_load "bus":2,"p_a_mw":2,"q_b_mvar":1,"type":"delta","scaling":%v`, scaling),
			`gen "bus":2,"p_mw":3,"vn_kv":20,"sn_mva":10,"xdss_pu":0.2,"rdss_ohm":0.1`, `motor "bus":1,"pn_mech_mw":1,"cos_phi":0.9`)...)
	}
	profile, want := "asymmetric_load.0.p_b_kw,asymmetric_load.1\n", map[string][]float64{}
	var recorded []float64
	for step := range 11 {
		phaseB, scaling := float64(step*7%11)/4, float64(step)/5
		profile += fmt.Sprintf("%v,%v\n", 1000*phaseB, scaling)
		alone := grid.study(network(phaseB, scaling), threePhase)
		for _, field := range []string{"min_vm_pu", "max_vm_pu", "max_unbalance_percent", "max_line_loading_percent", "total_active_loss_mw"} {
			want[field] = append(want[field], alone.at("summary."+field).(float64))
		}
		recorded = append(recorded, grid.cells(alone, "res_line_3ph", "i_n_from_ka")[1])
	}
	shell.Write("ws/inputs/steps.csv", profile)
	series := grid.analyse(network(0, 1), "timeseries.three_phase", `"profile":"steps.csv","record":["line.1.i_n_ka"],"min_vm_pu":0.97`)
	for field, values := range want {
		grid.expectCells(series, "res_step", strings.Replace(field, "total_active_", "", 1), values...)
	}
	grid.expectCells(series, "res_series", "line.1.i_n_ka", recorded...)
	low := 0
	for _, vm := range want["min_vm_pu"] {
		if vm < 0.97 {
			low++
		}
	}
	if series.has(`"summary":{"violating_step_count":%d}`, low); low == 0 || low == 11 {
		t.Errorf("the limit should part the steps, but %d break it: %v", low, want["min_vm_pu"])
	}
	grid.refuses(network(0, 1), "timeseries.ac", `"profile":"steps.csv"`, "analysis_options_invalid", "needs timeseries.three_phase")
}

func TestThreePhaseFlowCountsNoDischargingStorageAsLostLoad(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	net := grid.build(1, substation(`"vector_group":"Dyn"`, `switch "bus":3,"element":1,"et":"l","closed":false`,
		`load "bus":3,"p_mw":2`, `storage "bus":3,"p_mw":-0.5,"max_e_mwh":1`)...)
	grid.analyse(net, threePhase, "").has(`"summary":{"lost_load_mw":2}`)
}
