package network

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
)

// TapController holds the voltage at one side of a transformer between two limits.
type TapController struct {
	Table        string
	Row          int
	Side         string
	Lower, Upper float64
	// A Continuous controller takes any position, and aims at Target.
	Continuous bool
	Target     float64
	// Controllers of a lower Level settle first.
	Level float64
}

// numbers is a number, a list of them or null, as pandapower writes them: bare,
// or wrapped as a NumPy value.
type numbers []float64

func (n *numbers) UnmarshalJSON(data []byte) error {
	var value any
	err := json.Unmarshal(data, &value)
	n.collect(value)
	return err
}

func (n *numbers) collect(value any) {
	switch value := value.(type) {
	case float64:
		*n = append(*n, value)
	case map[string]any:
		n.collect(value["_object"])
	case []any:
		for _, item := range value {
			n.collect(item)
		}
	}
}

// at returns the value for element i; a single value serves all.
func (n numbers) at(i int) float64 {
	if len(n) == 0 {
		return math.NaN()
	}
	return n[min(i, len(n)-1)]
}

// TapControllers reads the controllers in service: pandapower's DiscreteTapControl
// and ContinuousTapControl. Any other is a problem.
func (n *Network) TapControllers(problems *Problems) (controllers []TapController) {
	t := n.Table("controller")
	objects, levels := t.Texts("object"), t.FloatsOr("level", 0)
	for row, on := range InService(t) {
		if on == 0 {
			continue
		}
		found, err := n.readController(objects[row], levels[row])
		if err != nil {
			problems.Add(t, row, "object", "%v", err)
		}
		controllers = append(controllers, found...)
	}
	return controllers
}

func (n *Network) readController(object string, level float64) (controllers []TapController, err error) {
	var wrapper struct {
		Class  string `json:"_class"`
		Object string `json:"_object"`
	}
	var fields struct {
		Element string  `json:"element"`
		Side    string  `json:"side"`
		Index   numbers `json:"element_index"`
		Lower   numbers `json:"vm_lower_pu"`
		Upper   numbers `json:"vm_upper_pu"`
		Target  numbers `json:"vm_set_pu"`
		Margin  numbers `json:"tol"`
	}
	if err := json.Unmarshal([]byte(object), &wrapper); err != nil {
		return nil, fmt.Errorf("it is not a controller: %w", err)
	}
	continuous := wrapper.Class == "ContinuousTapControl"
	if !continuous && wrapper.Class != "DiscreteTapControl" {
		return nil, fmt.Errorf("a %s is not modelled; only DiscreteTapControl and ContinuousTapControl are", wrapper.Class)
	}
	if err := json.Unmarshal([]byte(wrapper.Object), &fields); err != nil {
		return nil, fmt.Errorf("its settings cannot be read: %w", err)
	}
	if fields.Element != "trafo" && fields.Element != "trafo3w" || !slices.Contains(BusFields(fields.Element), fields.Side+"_bus") {
		return nil, fmt.Errorf("there is no side %q of a transformer in table %q", fields.Side, fields.Element)
	}
	for i, index := range fields.Index {
		c := TapController{Table: fields.Element, Side: fields.Side, Lower: fields.Lower.at(i), Upper: fields.Upper.at(i), Continuous: continuous, Level: level}
		if continuous {
			c.Target = fields.Target.at(i)
			c.Lower, c.Upper = c.Target/(1+fields.Margin.at(i)), c.Target/(1-fields.Margin.at(i))
		}
		var ok bool
		if c.Row, ok = n.Table(c.Table).Row(int(index)); !ok {
			return nil, fmt.Errorf("there is no %s %v", c.Table, index)
		}
		if !(c.Lower <= c.Upper) {
			return nil, errors.New("it has no valid voltage band")
		}
		controllers = append(controllers, c)
	}
	return controllers, nil
}

// ControllerWithout returns a controller's object without some elements of a table,
// which is nil if it has no others. changed is false if it has none of them.
func ControllerWithout(object, name string, gone map[float64]bool) (rest map[string]any, changed bool) {
	var settings map[string]any
	if json.Unmarshal([]byte(object), &rest) != nil {
		return nil, false
	}
	if inner, _ := rest["_object"].(string); json.Unmarshal([]byte(inner), &settings) != nil || settings["element"] != name {
		return nil, false
	}
	var indices numbers
	indices.collect(settings["element_index"])
	remaining := func(all numbers) (kept numbers) {
		for i, index := range indices {
			if !gone[index] {
				kept = append(kept, all[i])
			}
		}
		return kept
	}
	if left := len(remaining(indices)); left == 0 || left == len(indices) {
		return nil, left < len(indices)
	}
	for field, value := range settings { // a list as long as the elements has an item for each
		var items numbers
		if items.collect(value); len(items) == len(indices) {
			settings[field] = remaining(items)
		}
	}
	inner, _ := json.Marshal(settings, json.Deterministic(true)) // it was read from JSON
	rest["_object"] = string(inner)
	return rest, true
}
