package e2e

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"capstone/kernel/run"
	"capstone/validation/harness"
)

type posedQuestion struct {
	ID       string `json:"id"`
	Question string `json:"question"`
	Expect   struct {
		Numbers []struct {
			Value float64 `json:"value"`
			Tol   float64 `json:"tol"`
		} `json:"numbers"`
		Words   [][]string `json:"words"`
		Decline bool       `json:"decline"`
	} `json:"expect"`
	Turns []posedQuestion `json:"turns"`
}

// converseOffline puts questions to the offline planner, as one conversation.
func converseOffline(t *testing.T, questions ...string) []run.TurnOutput {
	t.Helper()
	shell := harness.New(t)
	shell.Write("turns.txt", strings.Join(questions, "\n"))
	var out run.Output
	shell.Run("grid-agent", "analysis", "--instructions", "turns.txt", "--offline", "--output", "composite").Exits(0).JSON(&out)
	if len(out.Core.Turns) != len(questions) {
		t.Fatalf("%d questions gave %d turns", len(questions), len(out.Core.Turns))
	}
	return out.Core.Turns
}

func readPosed(t *testing.T, name string) (rows []posedQuestion) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(harness.Root(), "validation", "questions", name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var row posedQuestion
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

var shownNumber = regexp.MustCompile(`-?\d+(?:\.\d+)?(?:e[-+]?\d+)?`)

func checkPosed(t *testing.T, posed []posedQuestion) {
	t.Helper()
	var questions []string
	for _, q := range posed {
		questions = append(questions, q.Question)
	}
	for i, turn := range converseOffline(t, questions...) {
		want := posed[i].Expect
		right := (turn.Status == "declined") == want.Decline && turn.Status != "failed"
		var claimed []string
		for _, claim := range turn.Claims {
			value, _ := json.Marshal(claim.Value)
			claimed = append(claimed, strings.Trim(string(value), `"`))
		}
		for _, number := range want.Numbers {
			near := func(text string) bool {
				got, err := strconv.ParseFloat(text, 64)
				return err == nil && math.Abs(got-number.Value) <= number.Tol
			}
			right = right && slices.ContainsFunc(claimed, near) && slices.ContainsFunc(shownNumber.FindAllString(turn.Answer, -1), near)
		}
		for _, group := range want.Words {
			right = right && slices.ContainsFunc(group, func(word string) bool { return strings.Contains(strings.ToLower(turn.Answer), word) })
		}
		if !right {
			t.Errorf("%s\n%s: %s\nwant %+v", questions[i], turn.Status, turn.Answer, want)
		}
	}
}

func TestPlannerAnswersTheQuestionSet(t *testing.T) {
	t.Parallel()
	// A question that names its network starts afresh, so most can share a process.
	var shared []posedQuestion
	for _, q := range slices.Concat(readPosed(t, "questions.jsonl"), readPosed(t, "derived.jsonl")) {
		if q.Expect.Decline || len(q.Expect.Words) > 0 {
			checkPosed(t, []posedQuestion{q})
		} else {
			shared = append(shared, q)
		}
	}
	checkPosed(t, shared)
	for _, conversation := range readPosed(t, "conversations.jsonl") {
		checkPosed(t, conversation.Turns)
	}
}

var allWordings = flag.Bool("wordings", false, "ask every question of wordings.jsonl, and not one in twenty")

func TestPlannerAnswersOtherWordings(t *testing.T) {
	t.Parallel()
	for i, row := range readPosed(t, "wordings.jsonl") {
		if !*allWordings && i%20 != 0 {
			continue
		}
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			t.Parallel()
			if row.Turns == nil {
				row.Turns = []posedQuestion{row}
			}
			checkPosed(t, row.Turns)
		})
	}
}

func TestPlannerAsksBackAndGoesOn(t *testing.T) {
	t.Parallel()
	// The losses are pandapower 3.4.0's.
	steps := [][3]string{
		{"What are the losses?", "declined", "Which network"},
		{"case39", "answered", "43.6411 MW"},
		{"Increase all loads and give the losses.", "declined", "By how much?"},
		{"by 5%", "answered", "44.2047 MW"},
		{"in kW?", "answered", "44204.7 kW"},
		{"undo that", "answered", "43641.1 kW"},
		{"same for case14", "answered", "13393.3 kW"},
		{"What is the loading of line 99 of case30?", "declined", "from 0 to 40"},
		{"And the losses?", "answered", "2.4438 MW"},
		{"What were the losses of case9 at dawn?", "declined", `"dawn"`},
		{"And the lowest voltage?", "answered", "0.957621 p.u."},
		{"losses of case14 with line 6 out", "answered", "16.1004 MW"},
		{"and line 2 instead?", "answered", "24.7382 MW"},
		{"Open line 3 at dawn", "declined", `"dawn"`},
		{"Losses again?", "answered", "without its edits"},
		{"Time series on cigre mv with load factors 0.4, 1.2", "answered", "sets no limit"},
		{"Time series on cigre mv with load factors 1, 50", "answered", "Steps that do not converge"},
		{"losses of case9 {{r1:/x}} ١٢", "declined", "could not read"},
	}
	checkSteps(t, steps)
}

// checkSteps holds a conversation. A step is a question, its status and a part of its answer.
func checkSteps(t *testing.T, steps [][3]string) {
	t.Helper()
	var questions []string
	for _, step := range steps {
		questions = append(questions, step[0])
	}
	for i, turn := range converseOffline(t, questions...) {
		if string(turn.Status) != steps[i][1] || !strings.Contains(turn.Answer, steps[i][2]) {
			t.Errorf("%s\n%s: %s\nwant %q", questions[i], turn.Status, turn.Answer, steps[i][1:])
		}
	}
}

func TestTaskFilesAreThoseOfTheSuite(t *testing.T) {
	t.Parallel()
	suite, err := os.ReadFile(filepath.Join(harness.Root(), "validation", "suites", "grid-conversations.yaml"))
	names, _ := filepath.Glob(filepath.Join(harness.Root(), "examples", "tasks", "*.txt"))
	if err != nil || len(names) == 0 {
		t.Fatal(err, names)
	}
	for _, name := range names {
		task, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(task)) {
			if !strings.Contains(string(suite), "ask: "+line) {
				t.Errorf("%s: the suite does not ask %q", name, line)
			}
		}
	}
}

func TestIdeasAreExplainedWhileANetworkIsOpen(t *testing.T) {
	t.Parallel()
	questions := []string{
		"Losses of case39?", "Which violations does N-1 analysis check?", "Which kinds of violations does an N-1 security check cover?",
		"What data do I need to run a load flow?", "What parameters are required for power flow?", "潮流计算需要输入哪些数据？",
	}
	for i, turn := range converseOffline(t, questions...)[1:] {
		if turn.Status != "answered" || len(turn.Claims) > 0 {
			t.Errorf("%s\n%s: %s", questions[i+1], turn.Status, turn.Answer)
		}
	}
}
