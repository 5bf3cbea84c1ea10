package e2e

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"capstone/kernel/claim"
	"capstone/validation/harness"
)

// reactance is a 10 kV line with no resistance.
func reactance(from, to int, ohms float64) string {
	return fmt.Sprintf(`line_from_parameters "from_bus":%d,"to_bus":%d,"length_km":1,"r_ohm_per_km":0,"x_ohm_per_km":%v,"c_nf_per_km":0,"max_i_ka":1`, from, to, ohms)
}

func (r gridReply) assumes(texts ...string) gridReply {
	r.t.Helper()
	for _, text := range texts {
		if said := fmt.Sprint(r.at("assumptions")); !strings.Contains(said, text) {
			r.t.Errorf("%q is not among the assumptions %s", text, said)
		}
	}
	return r
}

func TestRoundingNoiseIsZeroAndRanksByIndex(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	grid := servingGrid(shell)
	flow := grid.study(grid.open("case57"), "powerflow.ac") // its transformers have no resistance
	for _, direction := range []string{"ascending", "descending"} {
		grid.call("result.branches.rank", `"result_ref":%q,"metric":"pl_mw","direction":%q,"element_kind":"trafo","limit":2`, flow.at("result_ref"), direction).
			has(`"branches":[{"pandapower_index":0},{"pandapower_index":1}]`)
	}
	for _, c := range []struct{ net, operation, options, table, field string }{
		{"case57", "powerflow.ac", "", "res_trafo", "pl_mw"},
		{"case118", "powerflow.ac", "", "res_trafo", "pl_mw"},
		{"case14", "powerflow.dc", "", "res_trafo", "loading_percent"},
		{"case14", "sensitivity.ptdf", `"trafos":[3]`, "res_ptdf", "ptdf"},
		{"case14", threePhase, `"typical_values":true`, "res_bus_3ph", "unbalance_percent"},
	} {
		for row, x := range grid.cells(grid.analyse(grid.open(c.net), c.operation, c.options), c.table, c.field) {
			if x != 0 && math.Abs(x) < 1e-10 {
				t.Errorf("%s of %s: row %d has the %s %v", c.operation, c.net, row, c.field, x)
			}
		}
	}
}

func TestAnswersUseTheFilesOwnNumbersAndNames(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Write("net/bus.csv", "index,name,vn_kv\n10,Grid,20\n25,Mill,20\n40,Yard,20\n70,Yard,20\n")
	shell.Write("net/ext_grid.csv", "bus,vm_pu\n10,1.02\n")
	shell.Write("net/load.csv", "bus,p_mw\n70,2\n")
	const cable = ",3,NA2XS2Y 1x185 RM/25 12/20 kV\n"
	shell.Write("net/line.csv", "from_bus,to_bus,length_km,std_type\n10,25"+cable+"25,40"+cable+"40,70"+cable)
	ask := func(id, question string, status claim.Status, wanted ...string) {
		t.Helper()
		turn := shell.Ask(id, question, "--network", "net")
		if wantIn(t, turn.Answer, wanted...); turn.Status != status {
			t.Errorf("%q was %s: %s", question, turn.Status, turn.Answer)
		}
	}
	ask("found", "Which bus has the lowest voltage?", claim.Answered, "70", "Yard")
	ask("named", "What is the voltage at bus Mill?", claim.Answered, "25", "Mill")
	ask("gap", "What is the voltage at bus 2?", claim.Declined, "2")
	ask("twice", "What is the voltage at bus Yard?", claim.Declined, "40", "70")
}

func TestNoOhmsOrKiloamperesWithoutABaseVoltage(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Write("plain.m", `mpc.version = '2'; mpc.baseMVA = 100;
mpc.bus = [1 3 0 0 0 0 1 1 0 0 1 1.1 0.9; 2 1 50 10 0 0 1 1 0 0 1 1.1 0.9];
mpc.gen = [1 0 0 99 -99 1 100 1 99 0];
mpc.branch = [1 2 0.01 0.1 0 90 0 0 0 0 1 -360 360];`)
	for i, question := range []string{"What is the reactance of line 1?", "What is the current in line 1?"} {
		if turn := shell.Ask(fmt.Sprint("q", i), question, "--network", "plain.m"); turn.Status != claim.Declined {
			t.Errorf("%q was answered: %s", question, turn.Answer)
		}
	}
	shell.Run("gridctl", "run", shortCircuit, "plain.m", "--option", "typical_values=true", "--format", "json").Exits(1).Says("base voltage")
}

func TestADivergedFlowListsItsAttempts(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Run("gridctl", "run", "powerflow.ac", "case11_iwamoto", "--format", "json").Exits(1).
		Says(`"methods_tried"`, `"worst_mismatch_buses"`, `"suspect_data"`, `"solvable_loading_percent"`)
}

func TestIsolatedBusesCrashNoStudy(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	const load = `load "bus":1,"p_mw":2`
	alone := grid.build(1, `buses "nr_buses":3,"vn_kv":10`, infeed, load, `load "bus":0,"p_mw":1`, `ext_grid "bus":2,"va_degree":40`)
	flow := grid.study(alone, "powerflow.ac").has(`"summary":{"unsupplied_buses":[1],"lost_load_mw":2}`)
	grid.expectCells(flow, "res_bus", "va_degree", 0, math.NaN(), 40)
	grid.expectCells(flow, "res_ext_grid", "p_mw", 1, 0)
	for _, net := range []any{alone, grid.build(1, `buses "nr_buses":2,"vn_kv":10`, load), grid.build(1, `bus "vn_kv":10`, infeed)} {
		for _, operation := range grid.call("analysis.operation.list", "").at("operations").([]any) {
			id := operation.(map[string]any)["id"]
			if ok, reply := grid.send("analysis.run", `"context_ref":%q,"operation":%q,"options":{}`, net, id); !ok && strings.Contains(fmt.Sprint(reply.at("code")), "internal") {
				t.Errorf("%s: %v", id, reply.body)
			}
		}
	}
}

func TestGeneratorsOnOneBusKeepTheirOwnReactiveLimits(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	withDemand := func(mvar float64) any {
		return grid.build(1, `buses "nr_buses":2,"vn_kv":10`, infeed, reactance(0, 1, 1), fmt.Sprintf(`load "bus":1,"p_mw":0,"q_mvar":%v`, mvar),
			`gen "bus":1,"p_mw":0,"vm_pu":1,"min_q_mvar":-1,"max_q_mvar":1`, `gen "bus":1,"p_mw":0,"vm_pu":1,"min_q_mvar":0,"max_q_mvar":8`)
	}
	const enforced = `"enforce_q_lims":true`
	grid.expectCells(grid.analyse(withDemand(7), "powerflow.ac", enforced).assumes("reactive limits are enforced"), "res_gen", "q_mvar", 0.6, 6.4)
	grid.expectCells(grid.analyse(withDemand(12), "powerflow.ac", enforced), "res_gen", "q_mvar", 1, 8)
	grid.study(withDemand(12), "powerflow.ac").assumes("reactive limits are not enforced")
	// Behind a series capacitor more reactive power lowers the voltage, so plain switching would never end.
	hunting := grid.build(1, `buses "nr_buses":2,"vn_kv":10`, infeed, reactance(0, 1, -1), `gen "bus":1,"p_mw":0,"vm_pu":0.97,"min_q_mvar":-1,"max_q_mvar":1`)
	grid.expectCells(grid.analyse(hunting, "powerflow.ac", enforced+`,"release_q_lims":true`), "res_gen", "q_mvar", 1)
}

func TestVoltageDependentLoadsIgnoreTheReferenceAngleAndIdleNeighbours(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	// With q = 0 and a current of 0.4 p.u. in phase with V, V² = 1 − (0.4·0.5)².
	for _, angle := range []int{0, 150} {
		net := grid.build(1, `buses "nr_buses":2,"vn_kv":10`, fmt.Sprintf(`ext_grid "bus":0,"va_degree":%d`, angle), reactance(0, 1, 50),
			`load "bus":1,"p_mw":9,"const_z_p_percent":100,"in_service":false`, `load "bus":1,"p_mw":0.4,"const_i_p_percent":100`)
		flow := grid.study(net, "powerflow.ac")
		grid.expectCells(flow, "res_bus", "vm_pu", 1, math.Sqrt(0.96))
		grid.expectCells(flow, "res_load", "p_mw", 0, 0.4*math.Sqrt(0.96))
	}
}

func TestDCAfterACHoldsNoACValue(t *testing.T) {
	t.Parallel()
	grid, fresh := servingGrid(harness.New(t)), oneShotGrid(harness.New(t))
	net := grid.open("case14")
	grid.study(net, "powerflow.ac")
	after := grid.study(net, "powerflow.dc")
	if first := fresh.study(fresh.open("case14"), "powerflow.dc"); after.at("result_ref") != first.at("result_ref") {
		t.Errorf("after an AC flow the result is %v, and otherwise %v", after.body, first.body)
	}
	if vm := grid.cells(after, "res_bus", "vm_pu")[3]; !math.IsNaN(vm) {
		t.Errorf("a DC flow has the voltage %v", vm)
	}
}

func TestUnbalanceIsNegativeOverPositiveSequence(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	flow := grid.study(grid.build(1, substation(`"vector_group":"Dyn5","shift_degree":150`, `asymmetric_load "bus":3,"p_a_mw":3,"p_b_mw":1`)...), threePhase)
	var positive, negative complex128
	for k, phase := range []string{"a", "b", "c"} {
		v := cmplx.Rect(grid.cells(flow, "res_bus_3ph", "vm_"+phase+"_pu")[3], grid.cells(flow, "res_bus_3ph", "va_"+phase+"_degree")[3]*math.Pi/180)
		turn := cmplx.Rect(1, float64(k)*2*math.Pi/3)
		positive, negative = positive+v*turn, negative+v/turn
	}
	flow.has(`"summary":{"max_unbalance_percent":%v}`, 100*cmplx.Abs(negative/positive))
}

func TestABridgeIsFoundByTopology(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	// Line 0 takes all but a ten-millionth of the flow, and is no bridge. Line 2 is one.
	net := grid.build(1, `buses "nr_buses":3,"vn_kv":10`, infeed, reactance(0, 1, 1e-6), reactance(0, 1, 10), reactance(1, 2, 1), `load "bus":2,"p_mw":1`)
	for _, operation := range []string{"contingency.ac", "contingency.dc"} {
		grid.expectCells(grid.study(net, operation).has(`"summary":{"succeeded_count":2,"islanded_count":1}`), "res_outage", "lost_load_mw", 0, 0, 1)
	}
	grid.analyse(net, "sensitivity.lodf", `"outage_lines":[0,2]`).has(`"summary":{"islanding_count":1}`)
}

func TestAnOutageCanOverloadATransformer(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	const unit = `transformer "hv_bus":0,"lv_bus":1,"std_type":"25 MVA 110/20 kV","max_loading_percent":80`
	study := grid.study(grid.build(1, `bus "vn_kv":110`, `bus "vn_kv":20`, infeed, unit, unit, `load "bus":1,"p_mw":22`), "contingency.ac").
		has(`"summary":{"secure":false,"base_violation_count":0,"new_violation_count":2}`)
	grid.expectCells(study, "res_violation", "limit", 80, 80)
}

func TestOPFCopesWithShiftsEqualBoundsAndNoChoice(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	cost := func(shift int, operation string, more ...string) gridReply {
		elements := append(more, `load "bus":3,"p_mw":6`, `poly_cost "element":0,"et":"ext_grid","cp1_eur_per_mw":10`)
		return grid.study(grid.build(1, substation(fmt.Sprintf(`"shift_degree":%d`, shift), elements...)...), operation).has(`"status":"succeeded"`)
	}
	const pinned, price = `sgen "bus":2,"p_mw":0,"controllable":true,"min_p_mw":2,"max_p_mw":2,"min_q_mvar":0,"max_q_mvar":0`, `poly_cost "element":0,"et":"sgen","cp1_eur_per_mw":3`
	cost(150, "opf.dc", pinned, price).has(`"summary":{"objective":46}`)
	cost(150, "opf.ac", pinned, price).has(`"summary":{"objective":%v}`, cost(0, "opf.ac", pinned, price).at("summary.objective"))
	cost(150, "opf.dc").has(`"summary":{"objective":60}`).assumes("no dispatch to choose")
	cost(150, "opf.ac").assumes("no dispatch to choose")
}

// The expected values are IEC 60909-0's formulas, worked here in ohms.
func TestFaultsReferByRatedRatioAndCountEveryNeutral(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	const source = `ext_grid "bus":0,"s_sc_max_mva":5000,"rx_max":0,"x0x_max":1,"r0x0_max":0`
	xQ, kT, e := 1.1*110*110/5000, 0.95*1.1/(1+0.6*0.12), 1.1*20/math.Sqrt(3)
	offNominal := grid.build(1, `bus "vn_kv":110`, `bus "vn_kv":20`, source,
		`transformer_from_parameters "hv_bus":0,"lv_bus":1,"sn_mva":40,"vn_hv_kv":115,"vn_lv_kv":21,"vk_percent":12,"vkr_percent":0,"pfe_kw":0,"i0_percent":0`)
	fault := grid.analyse(offNominal, shortCircuit, `"bus":1`).assumes("maximum", "1.1", "K_T")
	grid.expectCells(fault, "res_bus_sc", "ikss_ka", e/(xQ*21*21/(115*115)+kT*0.12*21*21/40))

	earthFault := func(base float64, neutral string) gridReply {
		var windings string
		for side, kv := range map[string]int{"hv": 110, "mv": 20, "lv": 10} {
			windings += strings.ReplaceAll(fmt.Sprintf(`"vn_*_kv":%d,"sn_*_mva":40,"vk_*_percent":12,"vkr_*_percent":0.3,"vk0_*_percent":12,"vkr0_*_percent":0.3,`, kv), "*", side)
		}
		net := grid.build(base, `bus "vn_kv":110`, `bus "vn_kv":20`, `bus "vn_kv":10`, source,
			`transformer3w_from_parameters "hv_bus":0,"mv_bus":1,"lv_bus":2,"pfe_kw":0,"i0_percent":0,`+windings+`"vector_group":"YNynd"`+neutral)
		return grid.analyse(net, shortCircuit, `"bus":1,"fault":"1ph","ip":true,"ith":true,"tk_s":0.1,"kappa_method":"B"`)
	}
	solid, earthed := earthFault(1, ""), earthFault(1, `,"rn_mv_ohm":6,"xn_mv_ohm":2`)
	grid.expectCells(earthed, "res_bus_sc", "rk0_ohm", grid.cells(solid, "res_bus_sc", "rk0_ohm")[0]+3*6)
	grid.expectCells(earthed, "res_bus_sc", "xk0_ohm", grid.cells(solid, "res_bus_sc", "xk0_ohm")[0]+3*2)
	ik := grid.cells(earthed, "res_bus_sc", "ikss_ka")[0]
	decay := 2 * 50 * 0.1 * math.Log(grid.cells(earthed, "res_bus_sc", "ip_ka")[0]/(math.Sqrt2*ik)-1)
	grid.expectCells(earthed, "res_bus_sc", "ith_ka", ik*math.Sqrt(1+(math.Exp(2*decay)-1)/decay))
	for _, field := range []string{"ikss_ka", "ip_ka", "ith_ka"} {
		grid.expectCells(earthFault(250, `,"rn_mv_ohm":6,"xn_mv_ohm":2`), "res_bus_sc", field, grid.cells(earthed, "res_bus_sc", field)...)
	}
}

func TestAFaultOnAnEquivalentIsRefused(t *testing.T) {
	t.Parallel()
	grid := servingGrid(harness.New(t))
	whole := grid.open("case9")
	buses := grid.call("model.dataset.query", `"context_ref":%q,"dataset":"network.buses","select":["asset_ref"]`, whole)
	for _, kind := range []string{"ward", "xward", "rei"} {
		reduced := grid.call("model.equivalent.derive", `"context_ref":%q,"equivalent_type":%q,"boundary_bus_refs":[%q,%q],"internal_bus_refs":[%q]`,
			whole, kind, buses.at("rows.4.asset_ref"), buses.at("rows.8.asset_ref"), buses.at("rows.0.asset_ref"))
		grid.refuses(reduced.at("context_ref"), shortCircuit, `"typical_values":true`, "analysis_prerequisite_missing", "lacks the fault current")
	}
}
