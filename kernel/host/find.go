package host

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"capstone/kernel/evidence"
)

// PackPrefix starts the name of an installed pack's program.
const PackPrefix = "capstone-pack-"

func ownDir() string {
	self, _ := os.Executable()
	self, _ = filepath.EvalSymlinks(self)
	return filepath.Dir(self)
}

// Find returns the path of a program. A bare name is looked up beside the
// running executable, then on PATH; a relative path starts from dir.
func Find(program, dir string) (string, error) {
	candidates, where := []string{program}, "; has it been built?"
	if filepath.Base(program) == program {
		candidates = []string{filepath.Join(ownDir(), program), program}
		where = fmt.Sprintf(" in %s or on PATH", ownDir())
	} else if !filepath.IsAbs(program) {
		candidates[0] = filepath.Join(dir, program)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("%s was not found%s", program, where)
}

// Installed lists, by name, the packs that Find would find. It starts none.
func Installed() (programs []string) {
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), ownDir()) {
		entries, _ := os.ReadDir(dir) // PATH often names folders that do not exist
		for _, entry := range entries {
			if name := strings.TrimSuffix(entry.Name(), ".exe"); strings.HasPrefix(name, PackPrefix) {
				if _, err := Find(name, ""); err == nil {
					programs = append(programs, name)
				}
			}
		}
	}
	slices.Sort(programs)
	return slices.Compact(programs)
}

// Checksum returns the digest of a program, as a profile pins it.
func Checksum(path string) (digest evidence.Digest, err error) {
	file, err := os.Open(path)
	if err != nil {
		return digest, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return evidence.Digest(hash.Sum(nil)), err
}
