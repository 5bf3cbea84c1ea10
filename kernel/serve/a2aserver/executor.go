package a2aserver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/serve"
)

const (
	maxParts = 64
	// Each update stores the task again, so a long one sends few.
	freeUpdates  = 32
	updatePeriod = time.Second
)

type executor struct {
	service *serve.Service
	caller  serve.Caller
}

// step is one tool that a message asks for.
type step struct {
	tool      string
	arguments any
}

// stepsOf reads a message as its files, then its calls, then its question.
func stepsOf(message *a2a.Message) ([]step, error) {
	if len(message.Parts) > maxParts {
		return nil, serve.Refuse(serve.TooLarge, "a message may have %d parts", maxParts)
	}
	var uploads, calls []step
	var text []string
	for _, part := range message.Parts {
		if part == nil {
			continue
		}
		switch content := part.Content.(type) {
		case a2a.Text:
			text = append(text, string(content))
		case a2a.Raw:
			uploads = append(uploads, step{serve.UploadFile, serve.UploadOf(part.Filename, content)})
		case a2a.Data:
			fields, _ := content.Value.(map[string]any)
			tool, _ := fields["tool"].(string)
			arguments, given := fields["arguments"]
			if tool == "" || len(fields) > 2 || len(fields) == 2 && !given {
				return nil, serve.Refuse(capability.InvalidRequest, `a data part must be {"tool": NAME, "arguments": {…}}`)
			} else if !given {
				arguments = struct{}{}
			}
			calls = append(calls, step{tool, arguments})
		default:
			return nil, serve.Refuse(capability.InvalidRequest, "send a file as bytes: this server fetches no URL")
		}
	}
	steps := slices.Concat(uploads, calls)
	if len(text) > 0 || len(steps) == 0 {
		steps = append(steps, step{serve.Ask, serve.Question{Question: strings.Join(text, "\n")}})
	}
	return steps, nil
}

// Execute runs a message's steps until one is refused. Each gives an artifact.
func (e *executor) Execute(ctx context.Context, task *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		send := func(event a2a.Event) {
			if ctx.Err() == nil && !yield(event, nil) {
				cancel()
			}
		}
		if task.StoredTask == nil {
			send(a2a.NewSubmittedTask(task, withoutFiles(task.Message)))
		}
		send(a2a.NewStatusUpdateEvent(task, a2a.TaskStateWorking, nil))
		var last serve.Result
		steps, err := stepsOf(task.Message)
		if err != nil {
			last = e.service.Failed(e.caller, err)
		}
		for _, step := range steps {
			arguments, _ := evidence.Marshal(step.arguments) // they were JSON
			last = e.service.Call(ctx, serve.Request{Caller: e.caller, Tool: step.tool, Arguments: arguments,
				Thread: task.ContextID, ResultBytes: serve.AgentResultBytes, Notify: updates(task, send)})
			if last.Code != "" {
				break
			}
			artifact := a2a.NewArtifactEvent(task, partsOf(last)...)
			artifact.Artifact.Name, artifact.LastChunk = step.tool, true
			send(artifact)
		}
		var reason *a2a.Message
		if last.Code != "" {
			reason = a2a.NewMessageForTask(a2a.MessageRoleAgent, task, partsOf(last)...)
		}
		send(a2a.NewStatusUpdateEvent(task, stateOf(last.Code), reason))
	}
}

// Cancel marks the task, and the SDK then ends its execution's context.
func (e *executor) Cancel(_ context.Context, task *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		yield(a2a.NewStatusUpdateEvent(task, a2a.TaskStateCanceled, nil), nil)
	}
}

func updates(task *a2asrv.ExecutorContext, send func(a2a.Event)) func(serve.Event) {
	var sent int
	var last time.Time
	return func(event serve.Event) {
		if sent >= freeUpdates && time.Since(last) < updatePeriod {
			return
		}
		sent, last = sent+1, time.Now()
		send(a2a.NewStatusUpdateEvent(task, a2a.TaskStateWorking, a2a.NewMessageForTask(a2a.MessageRoleAgent, task, a2a.NewTextPart(event.String()))))
	}
}

func stateOf(code string) a2a.TaskState {
	switch code {
	case "":
		return a2a.TaskStateCompleted
	case capability.ApprovalRequired: // sending the message again, once it is granted, continues the task
		return a2a.TaskStateInputRequired
	case serve.Unavailable, capability.Cancelled:
		return a2a.TaskStateFailed
	}
	return a2a.TaskStateRejected
}

// partsOf returns a result as data, after its words if it is an answer or a refusal.
func partsOf(result serve.Result) []*a2a.Part {
	var body map[string]any
	_ = json.Unmarshal(result.Body, &body) // it is an object
	fault, _ := body["error"].(map[string]any)
	parts := []*a2a.Part{a2a.NewDataPart(body)}
	if words := cmp.Or(body["answer"], fault["message"]); words != nil {
		parts = slices.Insert(parts, 0, a2a.NewTextPart(fmt.Sprint(words)))
	}
	return parts
}
