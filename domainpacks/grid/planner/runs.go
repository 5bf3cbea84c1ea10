package planner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// needsAC lists the quantities that a DC study does not compute.
var needsAC = []string{"voltage", "voltage_kv", "q", "s", "power_factor", "voltage_drop", "reactive_loss",
	"voltage_percent", "voltage_drop_percent", "voltage_deviation", "voltage_deviation_percent", "q_headroom", "q_footroom", "q_margin",
	"voltage_sag", "voltage_sag_percent", "voltage_kv_drop", "voltage_margin", "voltage_headroom", "voltage_footroom", "reactive_injection", "efficiency", "iterations"}

func (s *session) supplies(analysis, quantity string) bool {
	return slices.ContainsFunc(strings.Fields(s.words.Analyses[analysis].Sources), func(source string) bool { return s.words.Quantities[quantity].In[source] != "" })
}

func isSweep(run grammar.Run) bool {
	return run.Analysis == "contingency" || run.Analysis == "double_contingency"
}

func isSeries(analysis string) bool {
	return analysis == "timeseries" || analysis == "series_contingency" || analysis == "series_three_phase"
}

// choose completes a run from the conversation and from the quantity asked for.
// Its analysis stays empty if the input data could answer.
func (s *session) choose(a grammar.Ask, run grammar.Run) grammar.Run {
	if a.Form == grammar.Report {
		return run
	}
	quantity := a.Subject()
	if old := s.Run; s.continued && run.Analysis == "" && !a.Silent {
		fits := quantity == "" || s.supplies(old.Analysis, quantity) && (old.Method != "dc" || !slices.Contains(needsAC, quantity) && quantity != "loss")
		if isSweep(old) { // a sweep goes on only while the talk is of extremes and limits
			fits = fits && len(s.Layers) == s.start && !a.Earlier && (a.Outage || a.Of.Rank != nil || a.Of.Filter != nil || a.Of.State != "" || old.Outages != nil && old.Outages.Named())
		}
		if fits && (quantity != "" || old.Analysis != "short_circuit") {
			run = run.Over(old)
		}
	}
	phased := len(a.Phases) > 0 || slices.Contains(run.Options, "three_phase") || slices.Contains(run.Options, "unbalanced") || slices.Contains(run.Options, "per_phase")
	if (run.Analysis == "" || run.Analysis == "powerflow") && phased && (quantity == "" || s.supplies("three_phase", quantity)) {
		run.Analysis = "three_phase"
	}
	if (run.Analysis == "" || run.Analysis == "powerflow") && quantity != "" && !s.supplies("powerflow", quantity) {
		for _, id := range []string{"short_circuit", "opf", "three_phase"} {
			if s.supplies(id, quantity) && s.words.Quantities[quantity].Column("model", a.Of.Kind) == "" {
				run.Analysis = id
			}
		}
	}
	if run.Analysis == "" && (run.Method != "" || len(run.Options) > 0) {
		run.Analysis = "powerflow"
	}
	return run
}

// solution is the result of an analysis.
type solution struct {
	reply
	run grammar.Run
}

func (r solution) of() protocol.OfResult {
	return protocol.OfResult{ResultRef: r.at("result_ref").ref()}
}

func (r solution) summary(field string) fact { return r.at("summary", field) }

// size returns the number of rows of one of its tables.
func (r solution) size(dataset string) int {
	for _, d := range r.at("datasets").items() {
		if d.at("dataset").text() == dataset {
			return d.at("row_count").integer()
		}
	}
	return 0
}

// solve runs an analysis, and declines if it has no solution.
func (s *session) solve(at state, run grammar.Run, further map[string]any) solution {
	r := s.attempt(at, run, further)
	if r.fault != nil {
		s.refuse(r.reply)
	}
	switch status := r.at("status").text(); {
	case status == "infeasible":
		s.decline("There is no feasible solution: %s.", "没有可行解：%s。", r.summary("reason"))
	case status != "succeeded" && status != "partial":
		s.diverged(r.at("summary"))
	}
	return r
}

// attempt runs an analysis with the options of the run and any further ones.
func (s *session) attempt(at state, run grammar.Run, further map[string]any) solution {
	run.Analysis = cmp.Or(run.Analysis, "powerflow")
	in, options := s.context(at), map[string]any{}
	words := []string{s.analysisName(run)}
	for _, id := range run.Options {
		rule := optionRules[id]
		if !rule.fits(run.Analysis) && id != "typical_values" && id != "skip_islanding" || run.Method == "dc" && id == "q_limits" {
			s.unfitOption(strings.NewReplacer("_", " ", "1ph", "single-phase", "2ph", "two-phase").Replace(id), words[0])
		}
		if rule.field != "" && rule.fits(run.Analysis) && (run.Method != "dc" || id != "no_q_limits") {
			options[rule.field] = rule.value
		}
		if rule.analyses == "" {
			in = s.inCase(at, id)
		}
		if rule.fits(run.Analysis) {
			once(&words, s.own(rule.words))
		}
	}
	if isSweep(run) && !hasExtension(s.table, ".con") || run.Analysis == "series_contingency" || run.Analysis == "restoration" && further["lines"] == nil && further["trafos"] == nil {
		words = append(words, s.takeOut(at, &run, &in, options))
	}
	if run.Analysis == "secure_opf" && run.Outages != nil && (run.Outages.Kind != "branch" || run.Outages.Narrowed()) {
		elements := s.resolve(*run.Outages, at, grammar.Run{}, "")
		for _, e := range elements {
			options["outage_"+e.Kind+"s"] = indices(elements, e.Kind)
		}
		words = append(words, s.say("secure against the outage of %s", "计及%s 停运", s.series(labels(elements))))
	}
	for _, id := range slices.Sorted(maps.Keys(run.Values)) {
		if !valueRules[id].fits(run.Analysis) {
			s.unfitOption(s.quantity(id), words[0])
		}
		options[valueRules[id].field] = s.inUnitOf(run.Values[id], id, "")
		words = append(words, s.quantity(id)+" "+echo(run.Values[id].Text))
	}
	maps.Copy(options, further)
	words = append(words, s.useTable(run, options)...)
	operation := strings.ReplaceAll(s.words.Analyses[run.Analysis].Operation, "{method}", cmp.Or(run.Method, "ac"))
	r := solution{s.try("analysis.run", protocol.RunAnalysis{InContext: in, Operation: operation, Options: options}), run}
	if r.summary("q_limited_gen_count").known() { // a user's file can turn the limits on
		options["enforce_q_lims"] = true
		once(&words, s.own(optionRules["q_limits"].words))
	}
	once(&s.runs, strings.Join(append(words, s.defaults(run, options)...), s.say(", ", "，")))
	return r
}

func (s *session) analysisName(run grammar.Run) string {
	analysis := s.words.Analyses[cmp.Or(run.Analysis, "powerflow")]
	switch {
	case !strings.Contains(analysis.Operation, "{method}"):
		return s.name(analysis.Name)
	case run.Method == "dc":
		return s.say("DC %s", "直流%s", s.name(analysis.Name))
	}
	return s.say("AC %s", "交流%s", s.name(analysis.Name))
}

func (s *session) derive(in protocol.InContext, patches []protocol.Patch) reply {
	return s.call(protocol.DeriveRevisionID, protocol.DeriveRevision{InContext: in, Patches: patches})
}

// context returns the network that a reply is about.
func (r reply) context() protocol.InContext {
	return protocol.InContext{ContextRef: r.at("context_ref").ref()}
}
