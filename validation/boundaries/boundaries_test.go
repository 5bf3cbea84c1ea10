package boundaries

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"capstone/validation/harness"
)

// A rule forbids the packages that match from to link, however indirectly,
// those that match to, unless these also match except.
var rules = []struct{ why, from, to, except string }{
	{"the kernel knows no domain or application", `^capstone/kernel/`, `^capstone/(domainpacks|authorities|apps|workbench|configs)\b`, `^$`},
	{"applications reach a domain only through its pack's process", `^capstone/(apps|workbench)\b`, `^capstone/(domainpacks|authorities)/`, `^$`},
	{"a pack sees only its authority's protocol", `^capstone/domainpacks/`, `^capstone/(authorities|apps)/`, `^capstone/authorities/\w+/protocol$`},
	{"a pack sees only the SPI", `^capstone/domainpacks/`, `^capstone/kernel/(gateway|run|host|agent|model|serve|trajectory)\b`, `^$`},
	{"an authority knows no pack", `^capstone/authorities/`, `^capstone/(domainpacks|apps|kernel/(pack|gateway|run|host|agent|model|serve))\b`, `^$`},
	{"an authority links no gRPC", `^capstone/(kernel/authority|authorities/)`, `^google.golang.org/grpc|go-plugin`, `^$`},
	{"only the remote authority links the clients of outside sources", `^capstone/(apps|kernel|workbench|domainpacks|authorities/(grid|inventory))\b`, `jackc/pgx|modernc.org|kin-openapi|gqlparser|go-keyring`, `^$`},
	{"solvers see no JSON and no equipment", `^capstone/authorities/grid/internal/(sparse|newton|perunit)$`, `json|/(network|table)$`, `^$`},
	{"only capstone-jobs pays for starting NATS", `^capstone/(apps/(capstone|capstone-serve|grid-agent)$|domainpacks/|authorities/)`, `nats-io`, `^$`},
	{"only capstone-serve pays for starting the servers", `^capstone/apps/(capstone|grid-agent)$`, `^capstone/kernel/serve\b|a2a-go|starlark|prometheus/client`, `^$`},
	{"provider SDKs stay out of the kernel's core and the plugins", `^capstone/(kernel/(agent|model|run|gateway|pack|authority)$|domainpacks/|authorities/)`, `openai-go|anthropic-sdk-go`, `^$`},
}

func TestImportsKeepToTheirLayer(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	list.Dir = harness.Root()
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules {
		from, to, except := regexp.MustCompile(rule.from), regexp.MustCompile(rule.to), regexp.MustCompile(rule.except)
		checked := 0
		for line := range strings.Lines(string(output)) {
			packages := strings.Fields(line)
			if !from.MatchString(packages[0]) {
				continue
			}
			checked++
			for _, linked := range packages[1:] {
				if to.MatchString(linked) && !except.MatchString(linked) {
					t.Errorf("%s links %s, but %s", packages[0], linked, rule.why)
					break
				}
			}
		}
		if checked == 0 {
			t.Errorf("no package falls under the rule that %s", rule.why)
		}
	}
}

func TestKernelHasNoDomainWord(t *testing.T) {
	words := regexp.MustCompile(`(?i)\b(grid\w*|bus(es)?|voltages?|power[ -]?flows?|trafo\w*|transformers?|pandapower|megawatts?|mvar|inventory|warehouses?|sku)\b|母线|潮流|电压`)
	kernel := os.DirFS(filepath.Join(harness.Root(), "kernel"))
	err := fs.WalkDir(kernel, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") {
			return err
		}
		source, err := fs.ReadFile(kernel, name)
		if word := words.Find(source); word != nil {
			t.Errorf("kernel/%s says %q", name, word)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
