package e2e

import (
	"flag"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"capstone/validation/harness"
)

var archive = flag.String("archive", "", "a native archive from make dist; with it, installations are tested")

// asDeveloper runs a script with the tester's own environment, which has Go and its caches.
func asDeveloper(t *testing.T, dir, script string, args ...string) {
	t.Helper()
	cmd := exec.Command("sh", append([]string{"-c", script, "sh"}, args...)...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
}

func TestInstallation(t *testing.T) {
	if *archive == "" {
		t.Skip("make test-packages runs this")
	}
	for name, install := range map[string]string{
		"archive": `(cd "${1%/*}" && shasum -a 256 -c SHA256SUMS) && tar -xzf "$1" --strip-components 1`,
		"clone":   `git clone --quiet "file://$2" source && make -C source install PREFIX="$PWD" && rm -rf source`,
	} {
		t.Run(name, func(t *testing.T) {
			prefix, shell := t.TempDir(), harness.New(t)
			asDeveloper(t, prefix, install, *archive, harness.Root())
			capstone := filepath.Join(prefix, "bin", "capstone")
			shell.Run(capstone, "doctor").Exits(0).Says(filepath.Join(prefix, "bin", "gridctl"))
			shell.Run(filepath.Join(prefix, "bin", "grid-agent"), "run", "--offline", lossesQuestion).Exits(0).Says("43.6411 MW")
			shell.Run(capstone, "ask", "--app", "inventory", "Which assets in warehouse-a need reordering?").Exits(0).Says("asset-pump-seal")
			shell.Run(capstone, "new", "pack", "library").Exits(0)
			asDeveloper(t, shell.Path("library"), "go build -o bin/ ./...")
			shell.Run(capstone, "conformance", "library/profile.yaml").Exits(0)
			shell.Run(capstone, "ask", "--app", "library/profile.yaml", "How heavy is the anvil?").Exits(0).Says("45.5 kg")
			// Each of these hands over to another program.
			shell.Run(capstone, "tools").Exits(0).Says("find_tools")
			shell.Run(capstone, "jobs", "status").Exits(0)

			address := serveWorkbench(t, shell.Command(capstone, "workbench", "--port", "0"))
			for path, want := range map[string]string{"/app.js": "verified intact", "/api/runs": "warehouse-a"} {
				response, err := http.Get(address + path)
				if err != nil {
					t.Fatal(err)
				}
				body, _ := io.ReadAll(response.Body)
				if response.Body.Close(); !strings.Contains(string(body), want) {
					t.Errorf("%s lacks %q", path, want)
				}
			}
		})
	}
}
