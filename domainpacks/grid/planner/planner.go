// Package planner answers grid questions without a model. The grammar reads a
// question into a study; this package runs the study through the published
// capabilities and words the answer, with a slot for every number.
package planner

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"capstone/domainpacks/grid/guides"
	"capstone/domainpacks/grid/planner/grammar"
	"capstone/domainpacks/grid/planner/vocabulary"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/pack"
)

// Planner is the grid pack's offline planner.
type Planner struct{}

// New returns the planner, and starts reading its vocabulary while the pack starts up.
func New() Planner {
	go vocabulary.Builtin()
	return Planner{}
}

// Terms lists the names with digits that answers use.
func Terms() []string {
	return append(vocabulary.NetworkIDs(), "case39", "IEEE 39", "IEEE-39", "N-1", "N-2", "IEC 60909", "IEC 60255", "trafo3w")
}

// session is one run of Plan: the answer so far, and what it was found with.
type session struct {
	turn    *pack.Turn
	words   *vocabulary.Vocabulary
	chinese bool
	// question is the turn's, or the earlier one that the turn completes.
	question string
	// file is the user's network that the question names, and table any other file.
	file, table string
	// asked holds the numbers of the question, which the answer may repeat.
	asked claim.Scope

	memory
	// continued is set if the turn goes on with the last turn's network.
	continued bool
	// bothCases, atConnection and improves are the study's.
	bothCases, atConnection, improves bool
	// unrated counts the branches with no rating among those whose loading the current ask is about.
	unrated fact
	// lacking is set when a study is refused for data that a reply can supply.
	lacking bool
	// start and baseline count the layers when the turn began, and at its Baseline step.
	start, baseline int
	verdicts        map[*grammar.Ask]bool
	outages         map[string][]element
	calls           map[string]reply

	// entries holds the values of each finding, for a contest.
	entries [][]measured

	sentences, caveats []string
	tables             []claim.Table
	conditions, runs   []string
	identities         []string
}

// halt ends a run of Plan early: with a decline, or with an error to hand to the kernel.
// Nearly every step can end it, since each call first returns as pending, so it travels as
// a panic that Plan recovers.
type halt struct {
	text string
	err  error
}

// Plan implements pack.Planner.
func (Planner) Plan(turn *pack.Turn) (draft claim.Draft, err error) {
	s := &session{turn: turn, words: vocabulary.Builtin(), calls: map[string]reply{}, outages: map[string][]element{}, verdicts: map[*grammar.Ask]bool{}}
	s.chinese = isChinese(turn.Question)
	s.asked.AddQuestion(turn.Question)
	if err := turn.Recall(&s.memory); err != nil {
		return draft, err
	}
	before := s.memory
	var study *grammar.Study
	var problem *grammar.Problem
	draft.Status = claim.Answered
	defer func() {
		if cause := recover(); cause != nil {
			stop, ok := cause.(halt)
			if !ok {
				panic(cause)
			}
			draft.Status, draft.Text, draft.Reading, err = claim.Declined, stop.text, s.reading(), stop.err
			if err == nil {
				err = turn.Remember(s.afterDecline(before, study, problem))
			}
		}
		draft.Language = s.say("en", "zh")
		draft.Text, draft.Reading = fullWidth.Replace(draft.Text), fullWidth.Replace(draft.Reading)
	}()
	study, problem = s.read()
	if found := s.guidesFor(study); len(found) > 0 {
		draft.Text = s.quote(found, s.say("en", "zh"))
		return draft, nil
	}
	if problem != nil {
		s.explain(problem)
	}
	s.perform(study)
	draft.Text = strings.TrimSpace(strings.Join(s.sentences, s.say(" ", "")) + "\n\n" + strings.Join(s.caveats, s.say(" ", "")))
	draft.Tables, draft.Reading = s.tables, s.reading()
	return draft, turn.Remember(s.trimmed())
}

func isChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// fullWidth drops the space after a mark that has its own.
var fullWidth = strings.NewReplacer("） ", "）", "” ", "”")

// guidesFor returns the topics that answer a question about an idea. A question that
// can be computed for the conversation's network is computed instead, unless it is
// plainly about the idea.
func (s *session) guidesFor(study *grammar.Study) []string {
	found, plainly := guides.Match(s.turn.Question, study != nil)
	computable := study != nil && (len(study.Networks) > 0 || study.Described != nil || s.Network != "" || len(s.turn.Inputs) > 0)
	if len(found) > 0 && computable && len(study.Steps) == 1 && study.Described == nil && overview(study.Steps[0].Ask) {
		return found // "what data does a power flow need?" asks for no summary of this network
	}
	if computable && (!plainly || study.Described != nil) || !plainly && s.goesOn() {
		return nil
	}
	return found
}

// goesOn reports whether the question reads as part of a study under way, however little else of it could be read.
func (s *session) goesOn() bool {
	return s.Network != "" && (s.questionHas("compare") || s.questionHas("refer") && s.questionHas("ask", "kind"))
}

func overview(a *grammar.Ask) bool {
	return a != nil && a.Form == grammar.Details && a.Of.Kind == "" && !a.Of.Named()
}

func (s *session) quote(topics []string, language string) string {
	var texts []string
	for _, topic := range topics {
		guide := guides.Get(language + "/" + topic)
		s.turn.Quote(guide.ID)
		texts = append(texts, guide.Text)
	}
	return strings.Join(texts, "\n\n")
}

// say formats the English or the Chinese, as the question was.
func (s *session) say(english, chinese string, args ...any) string {
	if s.chinese {
		return fmt.Sprintf(chinese, args...)
	}
	return fmt.Sprintf(english, args...)
}

func (s *session) decline(english, chinese string, args ...any) {
	panic(halt{text: s.say(english, chinese, args...)})
}

// reply is the outcome of a call.
type reply struct {
	pack.Result
	body  map[string]any
	fault *capability.Fault
}

// try makes a call, once however often it is asked for, and hands back a refusal.
func (s *session) try(id string, arguments any) reply { return s.tryAll(id, arguments)[0] }

// tryAll is try for calls that do not depend on each other, which the kernel then makes in one step.
func (s *session) tryAll(id string, arguments ...any) []reply {
	replies := make([]reply, len(arguments))
	var halted error
	for i := range arguments {
		key := id + encode(arguments[i])
		r, made := s.calls[key]
		if !made {
			var err error
			r.Result, err = s.turn.Call(id, arguments[i], &r.body)
			if fault, refused := errors.AsType[*capability.Fault](err); refused {
				r.fault, r.body = fault, map[string]any{"message": fault.Message, "details": fault.Details}
			} else if err != nil {
				halted = err
				continue
			}
		}
		s.calls[key], replies[i] = r, r
	}
	if halted != nil {
		panic(halt{err: halted})
	}
	return replies
}

// call makes a call, and declines if it is refused.
func (s *session) call(id string, arguments any) reply {
	r := s.try(id, arguments)
	if r.fault != nil {
		s.refuse(r)
	}
	return r
}

func ifElse[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}
