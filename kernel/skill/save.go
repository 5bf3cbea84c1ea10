package skill

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/run"
	"capstone/kernel/trajectory"
)

// past is a call of the run that gave a result.
type past struct {
	gateway.Admitted
	source   *claim.Source
	question string
	turn     int
	// needed is set for a call that the skill must make: policy had a say in it,
	// as in every write, or something that the skill shows depends on it.
	needed    bool
	arguments map[string]any
	values    []leaf // of its result, once they have been read
}

// saving turns a run into a skill.
type saving struct {
	*Skill
	calls    []*past
	warnings []string
}

// Saved is a skill with the run that it came from, and what a person should check in it.
type Saved struct {
	*Skill
	Run      run.Info
	Warnings []string
}

// FromRun makes a skill of the answered turns of the run in dir, or of one
// turn if that is not zero.
func FromRun(dir string, turn int) (*Saved, error) {
	report, err := run.Verify(dir)
	if err != nil {
		return nil, err
	} else if report.State != run.Intact {
		return nil, fmt.Errorf("%s is %s, and only an intact run makes a skill; capstone verify says more", dir, report.State)
	} else if turn < 0 || turn > report.Turns {
		return nil, fmt.Errorf("%s has no turn %d", dir, turn)
	}
	store := evidence.Store{Dir: dir}
	v := &saving{Skill: &Skill{Schema: Schema, App: report.Info.Application, Parameters: map[string]Parameter{}}}
	if err := v.readCalls(store); err != nil {
		return nil, err
	}
	chosen := map[int]bool{0: report.Turns == 0} // calls from the command line belong to no turn
	for number := 1; number <= report.Turns; number++ {
		t, err := run.ReadTurn(store, number)
		if err != nil {
			return nil, err
		}
		if chosen[number] = t.Answer.Status == claim.Answered && (turn == 0 || turn == number); chosen[number] {
			v.Description = strings.TrimSpace(v.Description + " " + t.Question)
			t.Draft.Reading = ""
			v.show(number, claim.Slots(t.Draft.String()))
		}
	}
	if report.Turns == 0 {
		v.show(0, nil)
	}
	if len(v.Show) == 0 {
		return nil, errors.New("the run has no answer that a call gave, so there is nothing to repeat")
	}
	for _, call := range v.calls {
		call.needed = call.needed && chosen[call.turn]
	}
	v.writeSteps()
	if v.Description == "" {
		v.Description = "Call " + v.Steps[len(v.Steps)-1].Call
	}
	return &Saved{v.Skill, report.Info, v.warnings}, nil
}

func (v *saving) readCalls(store evidence.Store) error {
	events, err := store.Open(run.EventsFile)
	if err != nil {
		return err
	}
	defer events.Close()
	var failures error
	question, turn, decided := "", 0, map[int]bool{}
	err = trajectory.Scan(events, func(event trajectory.Event, _ trajectory.Head) {
		var data struct {
			gateway.Admitted
			Question string `json:"question"`
		}
		if !slices.Contains([]string{run.EventTurnStarted, gateway.EventDecided, gateway.EventAdmitted}, event.Type) {
			return
		}
		failures = errors.Join(failures, json.Unmarshal(event.Data, &data))
		switch {
		case event.Type == run.EventTurnStarted:
			question, turn = question+"\n"+data.Question, event.Turn
		case event.Type == gateway.EventDecided:
			decided[data.Number] = true
		case data.FaultCode == "":
			call := &past{Admitted: data.Admitted, question: question, turn: turn, needed: decided[data.Number]}
			if call.source, err = call.Source(store); err == nil {
				err = json.Unmarshal(call.source.Record.Arguments, &call.arguments)
			}
			v.calls, failures = append(v.calls, call), errors.Join(failures, err)
		}
	})
	return errors.Join(err, failures)
}

func (v *saving) call(handle string) *past {
	if at := slices.IndexFunc(v.calls, func(c *past) bool { return c.Handle == handle }); at >= 0 {
		return v.calls[at]
	}
	return nil
}

// show notes what a turn's answer stated. Its prose is left behind, since
// words such as "none" or "the highest" are results too. Where the answer
// stated every item of a list, the skill does so, however many there will be.
func (v *saving) show(turn int, targets []string) {
	add := func(target string) {
		if !slices.Contains(v.Show, target) {
			v.Show = append(v.Show, target)
		}
	}
	for _, target := range targets {
		handle, pointer, _ := strings.Cut(target, ":")
		if call := v.call(handle); call != nil {
			everywhere := !slices.ContainsFunc(call.leaves(), func(l leaf) bool {
				return l.pattern == patternOf(pointer) && !slices.Contains(targets, handle+":"+l.pointer)
			})
			kind := call.kindOf(pointer)
			if everywhere {
				pointer, kind = patternOf(pointer), patternOf(kind)
			} else if !startsList(target, targets) {
				v.warnOfPosition(call, pointer)
			}
			if kind != "" {
				add(handle + ":" + kind)
			}
			if field, _, _ := strings.Cut(strings.TrimPrefix(pointer, "/"), "/"); !claim.IsRemark(field) { // a replay has its own
				add(handle + ":" + pointer)
			}
		}
	}
	for _, call := range slices.Backward(v.calls) {
		if call.turn != turn {
			continue
		}
		var result map[string]any
		_ = json.Unmarshal(call.source.Record.Result, &result) // every result is an object
		var empty []string
		for name, field := range result {
			if items, isList := field.([]any); isList && len(items) == 0 && !claim.IsRemark(name) { // it may have items next time
				empty = append(empty, call.Handle+":/"+name)
			}
		}
		if len(targets) == 0 && (turn == 0 || len(empty) == 0) {
			empty = []string{call.Handle + ":"}
		}
		for _, target := range slices.Sorted(slices.Values(empty)) {
			add(target)
		}
		return
	}
}

// kindOf returns the place of the field that says what an index or id refers to, or "". An answer has that in its prose.
func (c *past) kindOf(pointer string) string {
	stem := regexp.MustCompile(`^(.*[/_])(?:index|id)$`).FindStringSubmatch(pointer)
	for _, l := range c.leaves() {
		if stem != nil && (l.pointer == stem[1]+"kind" || l.pointer == stem[1]+"type") {
			return l.pointer
		}
	}
	return ""
}

// startsList reports whether each item before the target's is among the targets too.
func startsList(target string, targets []string) bool {
	tokens := strings.Split(target, "/")
	at := slices.IndexFunc(tokens, isIndex)
	if at < 0 || tokens[at] == "0" {
		return true
	}
	index, _ := strconv.Atoi(tokens[at]) // it is an index
	tokens[at] = strconv.Itoa(index - 1)
	return slices.Contains(targets, strings.Join(tokens, "/"))
}

func (v *saving) warnOfPosition(call *past, pointer string) {
	v.warnings = append(v.warnings, fmt.Sprintf("the run picked %s of %s; the skill takes the item in that position, which other inputs may fill differently",
		pointer, call.source.Record.Capability))
}

// writeSteps keeps the calls that are needed, and numbers them anew.
func (v *saving) writeSteps() {
	need := func(text string) any {
		renumber(text, func(number int) string {
			if call := v.call(fmt.Sprint("r", number)); call != nil {
				call.needed = true
			}
			return ""
		})
		return text
	}
	for _, target := range v.Show {
		need(target)
	}
	for i, call := range slices.Backward(v.calls) {
		if call.needed {
			call.arguments = v.trace(v.calls[:i], call, "", call.arguments).(map[string]any)
			evidence.MapStrings(call.arguments, need)
		}
	}
	steps := map[string]string{}
	renamed := func(text string) string {
		return renumber(text, func(number int) string { return steps[fmt.Sprint("r", number)] })
	}
	for _, call := range v.calls {
		if call.needed {
			arguments := evidence.MapStrings(v.parameterise(call), func(text string) any { return renamed(text) })
			v.Steps = append(v.Steps, Step{call.Binding + ":" + call.source.Record.Capability, arguments.(map[string]any)})
			steps[call.Handle] = fmt.Sprint("r", len(v.Steps))
		}
	}
	for i, target := range v.Show {
		v.Show[i] = renamed(target)
	}
}
