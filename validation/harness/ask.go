package harness

import (
	"os"
	"path/filepath"

	"capstone/kernel/run"
)

// Ask puts a question to grid-agent offline and returns its one turn. The run is kept under runs/ID.
func (s *Shell) Ask(id, question string, flags ...string) run.TurnOutput {
	s.T.Helper()
	var out run.Output
	args := append([]string{"run", "--offline", "--output", "composite", "--question-id", id, question}, flags...)
	s.Run("grid-agent", args...).Exits(0).JSON(&out)
	if len(out.Core.Turns) != 1 {
		s.T.Fatalf("%q gave %d turns", question, len(out.Core.Turns))
	}
	return out.Core.Turns[0]
}

// Files lists the files under a folder of the working folder, by slash-separated paths from it.
func (s *Shell) Files(folder string) (names []string) {
	s.T.Helper()
	err := filepath.WalkDir(s.Path(folder), func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			name, _ := filepath.Rel(s.Path(folder), path)
			names = append(names, filepath.ToSlash(name))
		}
		return err
	})
	if err != nil {
		s.T.Fatal(err)
	}
	return names
}
