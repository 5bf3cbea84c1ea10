package cgmes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/kernel/xmlscan"
)

// maxDepth limits the nesting of elements. CGMES needs four levels.
const maxDepth = 16

// object is all that the profiles say about one identifier. A nil object has no properties.
type object struct {
	m          *model
	id, class  string
	file       string
	line       int
	defined    bool // by rdf:ID, as against being only referred to or added to
	boundary   bool
	properties []property
	// children holds the objects that refer to this one.
	children []*object
}

// property is named without its class: "r" for ACLineSegment.r.
type property struct {
	name, text string
	target     *object
}

// model joins the objects of all files by identifier.
type model struct {
	objects map[string]*object
	order   []*object
	err     error
}

func (m *model) object(reference string) *object {
	id := strings.TrimLeft(strings.TrimPrefix(reference, "urn:uuid:"), "#_")
	o := m.objects[id]
	if o == nil {
		o = &object{m: m, id: id, properties: make([]property, 0, 6)}
		m.objects[id] = o
	}
	return o
}

// operating lists the properties on which two scenarios would disagree.
var operating = []string{"p", "q", "step", "open", "sections", "connected", "targetValue"}

func (o *object) set(p property, file string) {
	if slices.Contains(operating, p.name) && o.has(p.name) && o.text(p.name) != p.text {
		o.fail(p.name, "%s gives it a second value; keep the files of one scenario", file)
	}
	if o.properties = append(o.properties, p); p.target != nil {
		if n := len(p.target.children); n == 0 || p.target.children[n-1] != o {
			p.target.children = append(p.target.children, o)
		}
	}
}

// load adds one RDF/XML file.
func (m *model) load(file string, data []byte) error {
	data, err := assemble.Text(data)
	if err != nil {
		return err
	}
	s := &xmlscan.Scanner{Rest: string(data), Lines: 1}
	var open []string
	var current *object
	var pending property
	for boundary := false; ; {
		t, err := s.Next()
		if t.Opens {
			open = append(open, t.Name)
		}
		switch depth := len(open); {
		case err != nil:
			return fmt.Errorf("line %d: %w", s.Lines, err)
		case depth == 0 || open[depth-1] != t.Name:
			return fmt.Errorf("line %d: </%.40s> does not close the element that is open", s.Lines, t.Name)
		case depth == 1 && t.Name != "RDF", depth > maxDepth:
			return fmt.Errorf("line %d: <%.40s> does not belong in a CGMES file", s.Lines, t.Name)
		case depth == 2 && t.Name == "DifferenceModel":
			return fmt.Errorf("line %d: difference models are not read; export full profiles", s.Lines)
		case depth == 2 && t.Opens:
			current = m.describe(&t, file, s.Lines, boundary)
		case depth == 3 && t.Opens:
			pending = m.property(&t)
		case depth == 3 && pending.text == "":
			pending.text = strings.TrimSpace(t.Before)
		}
		if !t.Closes {
			continue
		}
		switch open = open[:len(open)-1]; len(open) {
		case 0:
			if strings.Contains(s.Rest, ":RDF") {
				return fmt.Errorf("line %d: a second document follows; give each its own file", s.Lines)
			}
			return nil
		case 2:
			current.set(pending, file)
			boundary = boundary || pending.name == "profile" && strings.Contains(pending.text, "Boundary")
		}
	}
}

func (m *model) property(t *xmlscan.Tag) property {
	p, resource := property{name: t.Name[strings.IndexByte(t.Name, '.')+1:]}, t.Attribute("resource")
	if fragment := resource[strings.LastIndexByte(resource, '#')+1:]; strings.HasPrefix(resource, "http") && strings.Contains(fragment, ".") {
		p.text = fragment[strings.LastIndexByte(fragment, '.')+1:] // a value of an enumeration
	} else if resource != "" {
		p.target = m.object(fragment)
	}
	return p
}

func (m *model) describe(element *xmlscan.Tag, file string, line int, boundary bool) *object {
	id := element.Attribute("ID")
	reference := cmp.Or(id, element.Attribute("about"))
	o := m.object(reference[strings.LastIndexByte(reference, '#')+1:])
	if o.class == "" {
		m.order = append(m.order, o)
	}
	if o.class == "" || !o.defined && (id != "" || o.class == "Equipment") {
		o.class, o.file, o.line = element.Name, file, line
	}
	o.defined, o.boundary = o.defined || id != "", o.boundary || boundary
	return o
}

func (o *object) fail(field, format string, args ...any) {
	if o.m.err == nil {
		o.m.err = fmt.Errorf("%s: line %d: %s: %s", o.file, o.line, strings.TrimSpace(fmt.Sprintf("%s %q %s", o.class, o.name(), field)), fmt.Sprintf(format, args...))
	}
}

func (o *object) find(name string) *property {
	for i := 0; o != nil && i < len(o.properties); i++ {
		if o.properties[i].name == name {
			return &o.properties[i]
		}
	}
	return nil
}

func (o *object) has(name string) bool { return o.find(name) != nil }

func (o *object) text(name string) string {
	if p := o.find(name); p != nil {
		return p.text
	}
	return ""
}

func (o *object) name() string { return cmp.Or(o.text("name"), o.id) }

func (o *object) link(name string) *object {
	if p := o.find(name); p != nil {
		return p.target
	}
	return nil
}

func (o *object) number(name string, fallback float64) float64 {
	text := o.text(name)
	if text == "" {
		return fallback
	}
	x, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		o.fail(name, "%.40q is not a number", text)
	}
	if err != nil || !(math.Abs(x) < assemble.Huge) {
		return fallback
	}
	return x
}

// needed reads a number that the given profile must supply.
func (o *object) needed(name, profile string) float64 {
	if o.text(name) == "" {
		o.fail(name, "it is missing; it belongs in the %s profile", profile)
	}
	return o.number(name, 1)
}

func (o *object) flag(name string, fallback bool) bool {
	text := o.text(name)
	if text == "" {
		return fallback
	}
	on, err := strconv.ParseBool(text)
	if err != nil {
		o.fail(name, "%.40q is not true or false", text)
	}
	return on
}

// all returns the objects of these classes that refer to this one.
func (o *object) all(classes ...string) (found []*object) {
	for i := 0; o != nil && i < len(o.children); i++ {
		if child := o.children[i]; slices.Contains(classes, child.class) && (len(found) > 64 || !slices.Contains(found, child)) {
			found = append(found, child)
		}
	}
	return found
}

// first is all for a class of which there is at most one.
func (o *object) first(classes ...string) *object {
	for i := 0; o != nil && i < len(o.children); i++ {
		if slices.Contains(classes, o.children[i].class) {
			return o.children[i]
		}
	}
	return nil
}

func sortedBy(objects []*object, field string) []*object {
	slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Compare(a.number(field, 0), b.number(field, 0)) })
	return objects
}
