package matpower

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
)

// levels lists the binary operators, those that bind least first.
var levels = [][]string{{"||", "|"}, {"&&", "&"}, {"==", "~=", "!=", "<=", ">=", "<", ">"}, {":"}, {"+", "-"}, {".*", "./", "*", "/"}}

func arithmetic(operator string, x, y float64) float64 {
	switch strings.TrimPrefix(operator, ".") {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	case "^":
		return math.Pow(x, y)
	case "|", "||":
		return assemble.Bit(x != 0 || y != 0)
	case "&", "&&":
		return assemble.Bit(x != 0 && y != 0)
	case "~=", "!=":
		return assemble.Bit(x != y)
	}
	return assemble.Bit(x < y && operator[0] == '<' || x > y && operator[0] == '>' || x == y && strings.HasSuffix(operator, "="))
}

func (p *parser) expression() *matrix { return p.binary(0) }

// operator takes one of these operators, if it comes next. In a list, "1 -2" is two values.
func (p *parser) operator(operators ...string) string {
	start, line := p.at, p.line
	p.skip("")
	for _, operator := range operators {
		isSign := p.inList && p.at > start && (operator == "+" || operator == "-") && !isBlank(p.peek(1))
		if bytes.HasPrefix(p.data[p.at:], []byte(operator)) && !isSign {
			p.at += len(operator)
			return operator
		}
	}
	p.at, p.line = start, line
	return ""
}

func (p *parser) binary(level int) *matrix {
	if level == len(levels) {
		return p.unary(p.power)
	}
	left := p.binary(level + 1)
	for operator := p.operator(levels[level]...); operator != ""; operator = p.operator(levels[level]...) {
		if right := p.binary(level + 1); operator != ":" {
			left = p.apply(operator, left, right)
			left.logical = level <= 2
		} else if p.operator(":") != "" {
			left = p.span(left, right, p.binary(level+1))
		} else {
			left = p.span(left, scalar(1), right)
		}
	}
	return left
}

func (p *parser) apply(operator string, a, b *matrix) *matrix {
	manyLeft, manyRight := len(a.values) != 1, len(b.values) != 1
	if operator == "*" && manyLeft && manyRight || operator == "/" && manyRight || operator == "^" && (manyLeft || manyRight) {
		p.fail("%s between matrices is not supported; did you mean .%[1]s?", operator)
	}
	return p.elementwise(a, b, func(x, y float64) float64 { return arithmetic(operator, x, y) })
}

func (p *parser) one(m *matrix) float64 {
	if len(p.numeric(m).values) != 1 {
		p.fail("one number is needed here, not %d", len(m.values))
	}
	return m.values[0]
}

// count reads a size.
func (p *parser) count(x float64) int {
	p.spend(max(x, 0))
	return int(max(x, 0))
}

func (p *parser) span(from, by, to *matrix) *matrix {
	first, step := p.one(from), p.one(by)
	return p.fill(1, p.count(math.Floor((p.one(to)-first)/step+1e-10)+1), func(_, i int) float64 { return first + float64(i)*step })
}

func (p *parser) unary(operand func() *matrix) *matrix {
	defer p.nest()()
	switch {
	case p.take('-'):
		return p.apply("*", scalar(-1), p.unary(operand))
	case p.take('+'):
		return p.unary(operand)
	case p.take('~') || p.take('!'):
		not := p.apply("==", scalar(0), p.unary(operand))
		not.logical = true
		return not
	}
	return operand()
}

func (p *parser) power() *matrix {
	value := p.primary()
	for {
		if m := value; p.peek(0) == '\'' {
			p.at++
			if m.texts == nil {
				value = p.fill(m.width, m.height, func(r, c int) float64 { return m.at(c, r) })
				value.logical = m.logical
			}
		} else if operator := p.operator(".^", "^"); operator != "" {
			value = p.apply(operator, value, p.unary(p.primary))
		} else {
			return value
		}
	}
}

// within sets whether blanks separate values, until the returned function is called.
func (p *parser) within(list bool) (leave func()) {
	outer := p.inList
	p.inList = list
	return func() { p.inList = outer }
}

func (p *parser) primary() *matrix {
	p.skip("")
	start := p.at
	switch c := p.peek(0); {
	case c == '\'' || c == '"':
		return &matrix{height: 1, width: 1, texts: []string{p.text()}}
	case p.take('['):
		return p.list(']')
	case p.take('{'):
		return p.list('}')
	case p.take('('):
		defer p.within(false)()
		value := p.expression()
		p.expect(')')
		return value
	case isLetter(c):
		if value := p.named(p.name()); value != nil {
			return value
		}
	default:
		p.digits()
		if x, err := strconv.ParseFloat(string(p.data[start:p.at]), 64); err == nil && !isLetter(p.peek(0)) {
			return scalar(x)
		}
	}
	p.at = start
	p.fail("%s: expected a number at %.20q", strings.TrimSpace(p.assigning+" "+p.cell()), p.restOfLine())
	return nil
}

// cell names the column that a list has reached.
func (p *parser) cell() string {
	if !p.inList {
		return ""
	}
	return columnName(p.assigning, p.column)
}

// named returns a variable, a part of one, or what a function gives; nil if the name is unknown.
func (p *parser) named(name string) *matrix {
	opens := p.peek(0) == '(' || !p.inList
	if m := p.variables[name]; m != nil && opens && p.take('(') {
		return p.pick(m, p.subscripts(m))
	} else if m != nil {
		return m
	}
	switch name {
	case "end":
		if len(p.ends) > 0 {
			return scalar(float64(p.ends[len(p.ends)-1]))
		}
	case "pi":
		return scalar(math.Pi)
	case "Inf", "inf":
		return scalar(math.Inf(1))
	case "NaN", "nan":
		return scalar(math.NaN())
	case "true", "false":
		return scalar(assemble.Bit(name == "true"))
	}
	if !opens || !p.take('(') {
		return nil
	}
	defer p.within(false)()
	arguments := []*matrix{p.numeric(p.expression())}
	for p.take(',') {
		arguments = append(arguments, p.numeric(p.expression()))
	}
	p.expect(')')
	return p.call(name, arguments)
}

// subscripts reads the rest of (…) after a matrix. A colon gives nil.
func (p *parser) subscripts(m *matrix) (subscripts []*matrix) {
	defer p.within(false)()
	sizes := []int{m.height, m.width}
	if !p.hasSecondSubscript() {
		sizes[0] = len(m.values)
	}
	for _, size := range sizes {
		var subscript *matrix
		if !p.take(':') {
			p.ends = append(p.ends, size)
			subscript, p.ends = p.expression(), p.ends[:len(p.ends)-1]
		}
		if subscripts = append(subscripts, subscript); !p.take(',') {
			break
		}
	}
	p.expect(')')
	return subscripts
}

func (p *parser) hasSecondSubscript() bool {
	depth := 0
	for i, c := range p.data[p.at:] {
		switch c {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth < 0 || depth == 0 && c == ',' {
			p.spend(float64(i))
			return c == ','
		}
	}
	return false
}

var functions = map[string]func(float64) float64{
	"sqrt": math.Sqrt, "abs": math.Abs, "exp": math.Exp, "log": math.Log, "round": math.Round, "floor": math.Floor, "ceil": math.Ceil,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"isinf": func(x float64) float64 { return assemble.Bit(math.IsInf(x, 0)) }, "isnan": func(x float64) float64 { return assemble.Bit(math.IsNaN(x)) },
}

func (p *parser) call(name string, arguments []*matrix) *matrix {
	a, b, pair := arguments[0], arguments[len(arguments)-1], len(arguments) == 2
	switch single := len(arguments) == 1; {
	case functions[name] != nil && single:
		m := p.fill(a.height, a.width, func(r, c int) float64 { return functions[name](a.at(r, c)) })
		m.logical = strings.HasPrefix(name, "is")
		return m
	case name == "find" && single:
		mask := *a
		mask.logical = true
		at := p.positions(&mask, len(a.values), false)
		return p.fill(len(at), 1, func(i, _ int) float64 { return float64(at[i] + 1) })
	case name == "length" && single:
		return scalar(float64(min(max(a.height, a.width), len(a.values))))
	case name == "size" && pair && slices.Contains([]float64{1, 2}, p.one(b)):
		return scalar(float64([]int{a.height, a.width}[int(p.one(b))-1]))
	case (name == "ones" || name == "zeros") && (single || pair):
		return p.fill(p.count(p.one(a)), p.count(p.one(b)), func(int, int) float64 { return assemble.Bit(name == "ones") })
	case name == "max" && pair:
		return p.elementwise(a, b, math.Max)
	case name == "min" && pair:
		return p.elementwise(a, b, math.Min)
	}
	p.fail("%s(…) cannot be computed; load the case in MATPOWER and write it out with savecase", name)
	return nil
}
