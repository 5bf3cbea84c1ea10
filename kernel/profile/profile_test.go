package profile_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"capstone/kernel/profile"
)

const valid = `schema: capstone-profile/1
name: shop
bindings:
  - name: till
    pack: capstone-pack-till
    authority: [tillctl, serve]
    policy:
      - capability: sale.*
        action: deny
`

func load(text string) error {
	_, err := profile.Load(fstest.MapFS{"profiles/p.yaml": {Data: []byte(text)}}, "p")
	return err
}

func TestAWrongProfileNamesFileLineAndField(t *testing.T) {
	if err := load("\ufeff" + strings.ReplaceAll(valid, "\n", "\r\n")); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{"profile/1", "profile/9", `p:1: schema: it is "capstone-profile/9"`},
		{"name: till", "name: core", `p:4: bindings[0].name: "core" is taken`},
		{"    pack: capstone-pack-till\n", "", "p:4: bindings[0].pack: it must name"},
		{"    pack:", "    pak:", `p:5: bindings[0].pak: unknown field "pak"`},
		{"[tillctl, serve]", "tillctl serve", "p:6: bindings[0].authority: it must be a list"},
		{"[tillctl, serve]", "[tillctl, serve", "p:"},
		{"    policy:", "    timeout_seconds: soon\n    policy:", "p:7: bindings[0].timeout_seconds: it must be a number"},
		{"    policy:", "    checksum: abc\n    policy:", "p:7: bindings[0].checksum:"},
		{"    policy:", "    credentials: [TOKEN=hunter2]\n    policy:", "p:7: bindings[0].credentials[0]: it must be the name"},
		{"action: deny", "action: forbid", `p:9: bindings[0].policy[0].action: "forbid" is not`},
		{"action: deny", "action: redact", "p:8: bindings[0].policy[0].fields: redact needs"},
		{"action: deny", "action: deny\n        callers: [robot]", `p:10: bindings[0].policy[0].callers[0]: "robot"`},
		{"action: deny", "action: deny\n  - {name: b, tool_prefix: till, pack: p, authority: [a]}", `p:10: bindings[1].tool_prefix: "till" is taken`},
	} {
		err := load(strings.Replace(valid, c[0], c[1], 1))
		if err == nil || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %v, want %s", c[1], err, c[2])
		}
	}
}

func FuzzApplicationProfile(f *testing.F) {
	f.Add(valid + "    credentials: [A, B]\n    timeout_seconds: &t 5\nscripts: true\ndescription: !!str |\n  text\n")
	f.Add(valid + "  - {<<: &b {pack: p, authority: [a]}, name: b}\n  - {<<: *b, name: c}\n")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := profile.Parse("p", []byte(text)); err == nil && len(p.Bindings) == 0 || err != nil && !strings.HasPrefix(err.Error(), "p") {
			t.Errorf("%+v, %v", p, err)
		}
	})
}
