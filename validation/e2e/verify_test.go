package e2e

import (
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"capstone/kernel/run"
	"capstone/validation/harness"
)

func TestVerifyNamesAnyChangedOrMissingFile(t *testing.T) {
	t.Parallel()
	shell, random := harness.New(t), rand.New(rand.NewPCG(1, 2))
	shell.Ask("q", lossesQuestion)
	shell.Run("capstone", "verify", "--recompute", "runs/q").Exits(0).Says("intact")
	for _, name := range shell.Files("runs/q") {
		file := path.Join("runs/q", name)
		original := shell.Read(file)
		for _, at := range []int{0, random.IntN(len(original)), random.IntN(len(original)), len(original) - 1} {
			changed := []byte(original)
			changed[at] ^= 1
			shell.Write(file, string(changed))
			shell.Run("capstone", "verify", "runs/q").Exits(1).Says("damaged", name)
		}
		if err := os.Remove(shell.Path(file)); err != nil {
			t.Fatal(err)
		}
		if result := shell.Run("capstone", "verify", "runs/q").Exits(1); path.Dir(name) != run.SealsDir {
			result.Says(name)
		}
		shell.Write(file, original)
	}
	shell.Run("capstone", "verify", "runs/q").Exits(0)
}

func TestVerifyNoticesADroppedEvent(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Ask("q", lossesQuestion)
	file := path.Join("runs/q", run.EventsFile)
	events := strings.TrimSuffix(shell.Read(file), "\n")
	shell.Write(file, events[:strings.LastIndex(events, "\n")+1])
	shell.Run("capstone", "verify", "runs/q").Exits(1).Says("damaged", run.EventsFile)
}

func TestVerifyNoticesAnAddedFile(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	shell.Ask("q", lossesQuestion)
	shell.Write("runs/q/core/turns/0002.json", "{}")
	shell.Run("capstone", "verify", "runs/q").Exits(1).Says("core/turns/0002.json")
}

func TestVerifyTellsAnotherRunByItsSeal(t *testing.T) {
	t.Parallel()
	shell := harness.New(t)
	var out run.Output
	shell.Run("grid-agent", "run", "--offline", "--output", "composite", "--question-id", "mine", lossesQuestion).Exits(0).JSON(&out)
	shell.Ask("other", lossesQuestion)
	shell.Run("capstone", "verify", "--expect", out.Core.Seal.String(), "runs/mine").Exits(0)
	shell.Run("capstone", "verify", "--expect", out.Core.Seal.String(), "runs/other").Exits(1).Says("not the expected")
}
