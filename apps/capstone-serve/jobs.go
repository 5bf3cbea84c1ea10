package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/serve"
	"capstone/kernel/serve/token"
)

type (
	jobCall struct {
		Capability string         `json:"capability"`
		Arguments  map[string]any `json:"arguments,omitzero"`
	}
	jobOrder struct {
		Questions []string       `json:"questions,omitzero" doc:"The offline planner answers each on its own."`
		Calls     []jobCall      `json:"calls,omitzero" doc:"Instead of questions: calls by capability id, made in turn in a new run. The last is split. \"{{r1:/some_ref}}\" passes on a value of the first."`
		Files     []serve.Upload `json:"files,omitzero" jsonschema:"maxItems=64"`
		Parts     int            `json:"parts,omitzero" jsonschema:"minimum=0" doc:"The most parts to split the call into."`
	}
	jobName struct {
		ID string `json:"job_id"`
	}
	jobQuery struct {
		jobName
		WaitSeconds float64 `json:"wait_seconds,omitzero" jsonschema:"minimum=0,maximum=300" doc:"Wait this long for the job to end."`
		Offset      int     `json:"offset,omitzero" jsonschema:"minimum=0" doc:"Skips this many turns. Ten are given at a time."`
	}
	jobReply struct {
		Job map[string]any `json:"job" doc:"job_id, state, items, done, set_aside, seconds_left; once completed, seal, and result or turns. The job's run has its id."`
	}
)

const (
	jobRefused = "job_refused"
	// maxFollowed bounds one caller's open jobs, since a process follows each.
	maxFollowed = 8
	turnsShown  = 10
)

// jobDesk offers jobs as tools. It runs capstone-jobs, so that the server links
// no NATS, and keeps a process attached to each open job to merge it.
type jobDesk struct {
	ctx context.Context
	app string

	mu       sync.Mutex
	followed map[string]chan struct{} // by job; closed when its process ends
	open     map[policy.Caller]int
}

func jobTools(ctx context.Context, app string) []*serve.Tool {
	d := &jobDesk{ctx: ctx, app: app, followed: map[string]chan struct{}{}, open: map[policy.Caller]int{}}
	tools := []*serve.Tool{
		serve.NewTool("submit_job", "Queue many questions, or one long call that can be split, for workers. It returns at once.", token.Ask, serve.NoRun, d.submit),
		serve.NewTool("job_status", "Say how far a job has come, and give its result once it has completed.", token.Read, serve.NoRun, d.status),
		serve.NewTool("cancel_job", "Stop a job.", token.Ask, serve.NoRun, d.cancel),
	}
	for _, tool := range tools {
		tool.Unlisted = true
	}
	return tools
}

func jobsCommand(ctx context.Context, args ...string) (*exec.Cmd, error) {
	program, err := host.Find("capstone-jobs", "")
	cmd := exec.CommandContext(ctx, program, append([]string{"--json", "jobs"}, args...)...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	return cmd, err
}

func runJobs(ctx context.Context, r *serve.Request, stdin []byte, args ...string) (reply jobReply, _ error) {
	cmd, err := jobsCommand(ctx, args...)
	if err != nil {
		return reply, err
	}
	cmd.Stdin = bytes.NewReader(stdin)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		var refusal struct {
			Error *capability.Fault `json:"error"`
		}
		if json.Unmarshal(out, &refusal) == nil && refusal.Error != nil {
			return reply, refusal.Error
		}
		return reply, errors.New(strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return reply, errors.Join(ctx.Err(), err)
	}
	err = json.Unmarshal(out, &reply.Job)
	if !r.Caller.IsLocal() {
		delete(reply.Job, "run") // a path on the server
	}
	return reply, err
}

func (d *jobDesk) submit(ctx context.Context, r *serve.Request, in jobOrder) (reply jobReply, err error) {
	flag, order, err := in.encode()
	if err == nil {
		err = cmp.Or(r.Caller.Require(token.Read), r.Service.CheckDisk(r.Caller))
	}
	if err != nil {
		return reply, err
	} else if !d.count(r.Caller.ID, +1) {
		return reply, serve.Refuse(serve.Busy, "a caller may have %d open jobs", maxFollowed)
	}
	defer d.count(r.Caller.ID, -1)
	dir, err := os.MkdirTemp("", "capstone-upload-")
	if err != nil {
		return reply, err
	}
	defer os.RemoveAll(dir)
	args := []string{"submit", flag, "--app=" + d.app, "--for=" + string(r.Caller.ID), "--parts=" + strconv.Itoa(in.Parts)}
	for _, file := range in.Files {
		data, err := file.Content()
		if err == nil {
			err = r.Caller.Require(token.Upload)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, file.Name), data, 0o600)
		}
		if err != nil {
			return reply, err
		}
		args = append(args, "--file="+filepath.Join(dir, file.Name))
	}
	if reply, err = runJobs(ctx, r, order, args...); err == nil {
		id, _ := reply.Job["job_id"].(string)
		d.follow(r, id)
	}
	return reply, err
}

func (in jobOrder) encode() (flag string, stdin jsontext.Value, err error) {
	if (len(in.Questions) == 0) == (len(in.Calls) == 0) {
		return "", nil, serve.Refuse(jobRefused, "give either questions or calls")
	} else if len(in.Calls) > 0 {
		stdin, err = evidence.Marshal(in.Calls)
		return "--calls=-", stdin, err
	}
	for i, question := range in.Questions {
		words := strings.Fields(question)
		if len(words) == 0 {
			return "", nil, serve.Refuse(jobRefused, "question %d is empty", i+1)
		}
		stdin = append(stdin, "- "+strings.Join(words, " ")+"\n"...) // the marker keeps a leading number in the question
	}
	return "--questions=-", stdin, nil
}

// count changes a caller's open jobs, unless that would make them too many.
func (d *jobDesk) count(caller policy.Caller, change int) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	room := d.open[caller]+change <= maxFollowed || change < 0
	if room {
		d.open[caller] += change
	}
	return room
}

// follow attaches a process to a job unless one is, and returns what closes when it ends.
func (d *jobDesk) follow(r *serve.Request, id string) <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	if ended := d.followed[id]; ended != nil {
		return ended
	}
	ended, caller, service := make(chan struct{}), r.Caller.ID, r.Service
	d.followed[id] = ended
	d.open[caller]++
	go func() {
		cmd, err := jobsCommand(d.ctx, "wait", "--until-stdin-closes", "--", id)
		if err == nil {
			_, err = cmd.StdinPipe() // which closes with this process, however that ends
		}
		if err == nil {
			err = cmd.Run()
		}
		if _, isStatus := errors.AsType[*exec.ExitError](err); err != nil && !isStatus && d.ctx.Err() == nil {
			service.Log.Error().Str("job", id).Err(err).Msg("a job could not be followed")
		}
		service.Measure(id)
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.followed, id)
		d.open[caller]--
		close(ended)
	}()
	return ended
}

func (d *jobDesk) status(ctx context.Context, r *serve.Request, in jobQuery) (jobReply, error) {
	if _, err := r.Service.Owned(r.Caller, in.ID); err != nil {
		return jobReply{}, err
	}
	select {
	case <-d.follow(r, in.ID): // which also takes a job up again after a restart
	case <-time.After(time.Duration(in.WaitSeconds * float64(time.Second))):
	case <-ctx.Done():
	}
	reply, err := runJobs(ctx, r, nil, "status", "--", in.ID)
	if turns, ok := reply.Job["turns"].([]any); ok {
		turns = turns[min(in.Offset, len(turns)):]
		reply.Job["turns"] = turns[:min(turnsShown, len(turns))]
	}
	return reply, err
}

func (d *jobDesk) cancel(ctx context.Context, r *serve.Request, in jobName) (jobReply, error) {
	if _, err := r.Service.Owned(r.Caller, in.ID); err != nil {
		return jobReply{}, err
	}
	return runJobs(ctx, r, nil, "cancel", "--", in.ID)
}
