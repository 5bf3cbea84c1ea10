package conversation

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/kernel/claim"
	"capstone/kernel/run"
)

// instructionsFile lets a conversation resume without the user's own file.
const instructionsFile = "core/instructions.json"

// Begin stores the instructions in a new run and makes it resumable.
func Begin(r *run.Run, instructions []string) error {
	if len(instructions) > 0 {
		if err := r.WriteJSON(instructionsFile, instructions); err != nil {
			return err
		}
	}
	return r.MakeResumable()
}

// Recall returns the instructions for a resumed run: the given ones, which
// must start with the turns that it has finished, or else those it began with.
func Recall(r *run.Run, given []string) ([]string, error) {
	if len(given) == 0 {
		data, err := r.Store.ReadPath(instructionsFile)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, errors.New("the run began without a file of instructions")
		} else if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data, &given); err != nil {
			return nil, err
		}
	}
	for i, turn := range r.Turns() {
		if i >= len(given) || given[i] != turn.Question && len(given[i]) <= run.MaxQuestionBytes {
			return nil, fmt.Errorf("instruction %d is not the question that the run has answered: %q", i+1, turn.Question)
		}
	}
	return given, nil
}

// Follow asks each instruction that the run has not finished, and passes its
// turn to heard. A failed turn does not stop the others; cancelling ctx does.
func Follow(ctx context.Context, r *run.Run, instructions []string, answer run.Answerer, heard func(run.Turn)) error {
	for _, instruction := range instructions[len(r.Turns()):] {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		turn, err := r.Ask(ctx, instruction, answer)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		heard(turn)
	}
	return Failures(r)
}

// Failures returns an error that names the run's first failed turn, if it has any.
func Failures(r *run.Run) error {
	failed := slices.DeleteFunc(slices.Clone(r.Turns()), func(turn run.Turn) bool { return turn.Answer.Status != claim.Failed })
	if len(failed) == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d turns failed, first turn %d. %s", len(failed), len(r.Turns()), failed[0].Number, failed[0].Answer.Text)
}
