package cases

import "strings"

// key reduces a name to what tells networks apart: "IEEE 39-bus system" is
// ieee39 and "create_cigre_network_mv" cigremv. Dots and slashes stay, so no
// file's name or path is taken for a registered network.
func key(name string) string {
	name = strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), "()"), "pandapower.networks.")
	for _, filler := range []string{" ", "-", "_", "create", "network", "system", "test", "case", "buses", "bus", "nodes", "node"} {
		name = strings.ReplaceAll(name, filler, "")
	}
	return name
}

// otherNames lists, as keys, what people call a network besides its id.
// IEEE 30 is case_ieee30; MATPOWER's case30 has other data.
var otherNames = map[string]string{
	"ieee39": "39 newengland newengland39 ieee39newengland", "case9": "ieee9 wscc9 wscc", "case5": "pjm5", "case14": "ieee14",
	"case24_ieee_rts": "24 ieee24 ieee24rts ieeerts ieeerts24 rts24 rts79", "case33bw": "ieee33 baranwu", "case57": "ieee57",
	"case118": "ieee118", "case145": "ieee145", "case300": "ieee300", "case_illinois200": "200 illinois activsg200",
	"case3120sp": "polish3120", "GBnetwork": "gb2224 greatbritain", "GBreducednetwork": "gb29",
	"ieee_european_lv_asymmetric": "ieeeeuropeanlv europeanlv", "mv_oberrhein": "oberrhein", "lv_schutterwald": "schutterwald",
	"create_dickert_lv_network": "dickert", "example_multivoltage": "multivoltage",
}

// aliases returns the other keys of a registered id. One such as case9241pegase is also 9241 and pegase9241.
func aliases(id string) []string {
	names := strings.Fields(otherNames[id])
	family := strings.TrimLeft(key(id), "0123456789")
	if size := strings.TrimSuffix(key(id), family); size != "" {
		names = append(names, size, family+size)
	}
	return names
}
