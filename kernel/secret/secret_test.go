package secret

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestOnlyReplaceChangesASecret(t *testing.T) {
	path := filepath.Join(t.TempDir(), "keys", "key")
	for _, step := range []struct {
		store       func(string, []byte) error
		given, want string
	}{{Create, "first", "first"}, {Create, "second", "first"}, {Replace, "third", "third"}} {
		err := step.store(path, []byte(step.given))
		if got, unread := os.ReadFile(path); string(got) != step.want || err != nil {
			t.Errorf("after storing %q it holds %q: %v", step.given, got, errors.Join(err, unread))
		}
	}
}

func TestGitIgnoresASecret(t *testing.T) {
	project := t.TempDir()
	if err := exec.Command("git", "init", project).Run(); err != nil {
		t.Skip(err)
	}
	if err := Create(filepath.Join(project, "keys", "key"), []byte("private")); err != nil {
		t.Fatal(err)
	}
	if seen, err := exec.Command("git", "-C", project, "status", "--porcelain").Output(); len(seen) > 0 || err != nil {
		t.Errorf("git sees %q: %v", seen, err)
	}
}
