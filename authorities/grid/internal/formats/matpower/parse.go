package matpower

import (
	"slices"
	"strconv"
	"strings"
)

// maxDepth limits the nesting of brackets, of if, and of a .mat file's arrays.
const maxDepth = 64

// parse returns the function's name and the case's fields.
func parse(data []byte) (name string, fields map[string]*matrix, err error) {
	defer func() {
		if r := recover(); r != nil {
			failed, ok := r.(failure)
			if err = failed.error; !ok {
				panic(r)
			}
		}
	}()
	p := &parser{data: data, line: 1, variables: map[string]*matrix{}, target: "mpc."}
	name, outputs := p.header()
	if stop := p.block(true); strings.HasPrefix(stop, "else") {
		p.fail("%s has no if", stop)
	}
	fields = map[string]*matrix{}
	for variable, m := range p.variables {
		if field, ok := strings.CutPrefix(variable, p.target); ok && (p.target != "" || slices.Contains(outputs, variable)) {
			m.name, fields[field] = field, m
		}
	}
	return name, fields, nil
}

// header reads the function line, if there is one. Format version 1 returns each matrix by itself.
func (p *parser) header() (name string, outputs []string) {
	p.skip(";,\n")
	if start := p.at; p.name() != "function" {
		p.at = start
		return "", nil
	}
	if p.take('[') {
		outputs = p.names()
	} else {
		outputs = []string{p.name()}
	}
	if p.target = ""; len(outputs) == 1 {
		p.target = outputs[0] + "."
	}
	p.expect('=')
	name = p.name()
	p.restOfLine()
	return name, outputs
}

// names reads the rest of a list such as [a, b, ~].
func (p *parser) names() (names []string) {
	for p.skip(",\n"); !p.take(']'); p.skip(",\n") {
		name := p.name()
		if name == "" && !p.take('~') {
			p.fail("expected a name at %.20q", p.restOfLine())
		}
		names = append(names, name)
	}
	return names
}

func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail("it is nested more than %d deep", maxDepth)
	}
	return func() { p.depth-- }
}

// block runs or passes statements, and returns the keyword that ends them.
func (p *parser) block(run bool) string {
	defer p.nest()()
	for p.skip(";,\n"); !p.done(); p.skip(";,\n") {
		start, line := p.at, p.line
		switch word := p.name(); {
		case slices.Contains([]string{"end", "endif", "endfunction", "else", "elseif"}, word):
			return word
		case word == "if":
			if p.conditional(run) == "return" {
				return "return"
			}
		case slices.Contains([]string{"for", "while", "switch", "try", "function"}, word):
			p.refuse(start, line)
		case !run:
			p.skipStatement()
		case word == "return":
			return word
		case word == "define_constants":
			for function := range indices {
				p.defineIndices(function, nil)
			}
		case word == "" && p.take('['):
			names := p.names()
			if p.expect('='); !p.defineIndices(p.name(), names) {
				p.refuse(start, line)
			}
		case word == "" || !p.assignment(word):
			p.refuse(start, line)
		}
	}
	return ""
}

func (p *parser) refuse(start, line int) {
	p.at, p.line = start, line
	p.fail("the statement %.60q cannot be applied, and skipping it could change the network; "+
		"load the case in MATPOWER and write it out with savecase", p.restOfLine())
}

func (p *parser) conditional(run bool) (stop string) {
	for stop = "elseif"; strings.HasPrefix(stop, "else"); {
		taken := run
		if stop == "elseif" && run {
			condition := p.numeric(p.expression())
			taken = len(condition.values) > 0 && !slices.Contains(condition.values, 0)
		} else if stop == "elseif" {
			p.skipStatement()
		}
		stop, run = p.block(taken), run && !taken
	}
	if stop == "" {
		p.fail("an if has no end; the file may be cut short")
	}
	return stop
}

// assignment runs NAME = … or NAME(…) = …, and reports whether the statement is one.
func (p *parser) assignment(name string) bool {
	old, line := p.variables[name], p.line
	var subscripts []*matrix
	if old != nil && p.take('(') {
		subscripts = p.subscripts(old)
	}
	if !p.take('=') {
		return false
	}
	p.assigning = strings.TrimPrefix(name, p.target)
	value := *p.expression()
	if p.skip(""); strings.IndexByte(";,\n", p.peek(0)) < 0 {
		p.fail("%s: unexpected %.20q", name, p.restOfLine())
	}
	if value.name != "" { // another variable's
		p.spend(float64(len(value.values)))
		value.values = slices.Clone(value.values)
	}
	if value.name, value.line = name, line; subscripts != nil {
		p.store(old, subscripts, &value)
	} else {
		p.variables[name] = &value
	}
	return true
}

// indices lists what MATPOWER's idx functions return, in order. A name stands
// for one more than the name before it, unless it is given a number.
var indices = map[string]string{
	"idx_bus": "PQ=1 PV REF NONE BUS_I=1 BUS_TYPE PD QD GS BS BUS_AREA VM VA BASE_KV ZONE VMAX VMIN LAM_P LAM_Q MU_VMAX MU_VMIN",
	"idx_brch": "F_BUS=1 T_BUS BR_R BR_X BR_B RATE_A RATE_B RATE_C TAP SHIFT BR_STATUS PF=14 QF PT QT MU_SF MU_ST " +
		"ANGMIN=12 ANGMAX MU_ANGMIN=20 MU_ANGMAX",
	"idx_gen": "GEN_BUS=1 PG QG QMAX QMIN VG MBASE GEN_STATUS PMAX PMIN MU_PMAX=22 MU_PMIN MU_QMAX MU_QMIN " +
		"PC1=11 PC2 QC1MIN QC1MAX QC2MIN QC2MAX RAMP_AGC RAMP_10 RAMP_30 RAMP_Q APF",
	"idx_cost": "PW_LINEAR=1 POLYNOMIAL MODEL=1 STARTUP SHUTDOWN NCOST COST",
}

// defineIndices gives an idx function's values to names, or to their own if names is nil.
func (p *parser) defineIndices(function string, names []string) bool {
	value := 0
	for i, entry := range strings.Fields(indices[function]) {
		name, number, given := strings.Cut(entry, "=")
		if value++; given {
			value, _ = strconv.Atoi(number)
		}
		if i < len(names) {
			name = names[i]
		} else if names != nil {
			break
		}
		p.variables[name] = scalar(float64(value))
		p.variables[name].name = name
	}
	return indices[function] != ""
}
