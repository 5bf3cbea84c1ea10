package jobs

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/jobs"
	"capstone/kernel/signing"
	"capstone/validation/harness"
)

var outages = study("case118", "contingency.ac", `{"max_loading_percent":3}`)

func TestAMergedStudyIsTheEvidenceOfOneProcess(t *testing.T) {
	for name, calls := range map[string][]string{
		"outages":   outages,
		"q-limits":  study("case118", "contingency.ac", `{"outages":"all","enforce_q_lims":true,"skip_islanding":true}`),
		"dc-pairs":  study("case39", "contingency.dc", `{"order":2,"max_pairs":300}`),
		"series":    study("case39", "timeseries.ac", `{"record":["bus.vm_pu"],"load_scaling":`+factors(500)+`}`),
		"both":      study("case39", "timeseries.contingency", `{"profile":"day.csv"}`),
		"no-answer": study("case39", "timeseries.contingency", `{"load_scaling":[9,1,9]}`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := harness.New(t)
			s.Write("day.csv", "time,load,gen.0.p_mw\n2026-01-01 00:00,0.8,200\n2026-01-01 01:00,1.05,250\n2026-01-01 02:00,0.9,300\n2026-01-01 03:00,1.05,250\n")
			submit(s, name, calls, "--parts", "3", "--file", "day.csv")
			if status := ask(s, 0, "wait", name); status.State != jobs.Completed || status.Done != 3 || status.Result == nil {
				t.Fatalf("%+v", status)
			}
			sameAsAlone(s, name, calls, "--file", "day.csv")
		})
	}
}

func TestQuestionsAreAnsweredEachOnItsOwn(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	questions := []string{"What are the losses of case39 with line 11 out of service?", "What are the losses of case39?", "Who won the cup?"}
	s.Write("questions.txt", "\ufeff1. "+strings.Join(questions, "\r\n\r\n- "))
	status := ask(s, 0, "submit", "--wait", "--run-id", "batch", "--questions", "questions.txt")
	for i, question := range questions {
		if alone := s.Ask(fmt.Sprint("alone", i), question); !reflect.DeepEqual(status.Turns[i], alone) {
			t.Errorf("the job gave %+v, and the question alone %+v", status.Turns[i], alone)
		}
	}
	s.Run("capstone", "verify", "--recompute", "runs/batch").Exits(0)
}

func TestAJobNeverWrites(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	const adjustment = `{"catalog_id":"warehouse-a","asset_id":"asset-fuse-10a","change":20}`
	s.Run("capstone", "--app", "inventory", "jobs", "submit", "stock.adjust", adjustment).Exits(1).Says("only reads")
	s.Run("capstone", "--app", "inventory", "jobs", "submit", "stock.adjust", adjustment, "environment.describe").Exits(1).Says("only reads")
}

func TestWhatCannotBeAJobIsRefused(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	try := func(args ...string) harness.Result { return s.Run("capstone", append([]string{"jobs"}, args...)...) }
	try(append([]string{"submit", "--run-id", "j"}, study("case9", "powerflow.ac", "{}")...)...).Exits(1).Says("powerflow.ac cannot be split")
	try(append([]string{"submit"}, study("case9", "contingency.ac", `{"lines":[99]}`)...)...).Exits(1).Says("99")
	submit(s, "j", outages) // the refusal has left its id free
	try(append([]string{"submit", "--run-id", "j"}, outages...)...).Exits(2).Says("already exists")
	try("status", "j").Exits(0).Says("queued")
	s.Run("capstone", "verify", "runs/j").Says("interrupted")
	try("submit").Exits(2).Says("--questions")
	try("wait", "nothing").Exits(1).Says("no job")
	if r := try("submit", "model.list", "--nats", "nats://me:hush@"+harness.FreeAddress(t)).Exits(1).Says("cannot reach"); strings.Contains(r.Stderr, "hush") {
		t.Error("the password is in", r.Stderr)
	}
}

func TestCancelClosesTheRunAndEndsTheWait(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	submit(s, "j", outages)
	s.Run("capstone", "jobs", "wait", "j", "--work=false", "--timeout", "200ms").Exits(1).Says("still open")
	s.Run("capstone", "jobs", "status", "j").Exits(0).Says("queued", "no worker is alive")
	s.Run("capstone", "chat", "--offline", "--resume", "j").Exits(2).Says("belongs to a job")
	waiting := start(s, "capstone", "jobs", "wait", "j", "--work=false")
	s.Run("capstone", "jobs", "cancel", "j").Exits(0)
	waiting.says(t, "j: cancelled")
	s.Run("capstone", "verify", "runs/j").Exits(0)
}

// join connects to the embedded server that a process of this test runs.
func join(s *harness.Shell) jetstream.JetStream {
	conn, err := nats.Connect(s.Read(".capstone/nats/address"), nats.Token(s.Read(".capstone/nats/token")), nats.NoReconnect())
	must(s.T, err)
	s.T.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	must(s.T, err)
	return js
}

func TestUnsoundResultsAndLostItemsDoNotChangeTheOutcome(t *testing.T) {
	t.Parallel()
	s, ctx := harness.New(t), t.Context()
	submit(s, "j", outages, "--parts", "5", "--lease", "1s")
	startWorker(s, "--app", "inventory") // which runs the server, and leaves the job alone
	js := join(s)
	ticket, err := jobs.Load(s.Path(".capstone"), "j")
	must(t, err)
	trusted, err := signing.Own(s.Path(".capstone"))
	must(t, err)
	stranger, err := signing.Own(t.TempDir())
	must(t, err)
	name, subject := "capstone-job-"+ticket.Notice.Token(), jobs.ResultSubject(ticket.Notice.Token())
	objects, err := js.ObjectStore(ctx, name)
	must(t, err)
	wrong, corrupt := jobs.Object{Digest: evidence.Sum([]byte("wrong")), Size: 5}, jobs.Object{Digest: evidence.Sum([]byte("sound")), Size: 5}
	for _, object := range []jobs.Object{wrong, corrupt} {
		_, err = objects.PutString(ctx, object.Digest.Hex(), "wrong")
		must(t, err)
	}
	sign := func(signer *signing.Signer, r jobs.Result) string {
		data, err := signer.Seal(jobs.ResultSchema, r)
		must(t, err)
		return string(data)
	}
	job, engine := ticket.Notice.Spec.Digest, ticket.Notice.Engine
	forged := sign(stranger, jobs.Result{Job: job, Engine: engine, Object: wrong})
	unsound := []string{
		"not JSON", forged, strings.Replace(forged, stranger.Key().String(), trusted.Key().String(), 1),
		sign(stranger, jobs.Result{Job: job, Engine: engine, Failure: "give up"}),
		sign(trusted, jobs.Result{Job: evidence.Sum(nil), Engine: engine, Object: wrong}),
		sign(trusted, jobs.Result{Job: job, Engine: "capstone 0.0.1", Object: wrong}),
		sign(trusted, jobs.Result{Job: job, Engine: engine, Object: corrupt}),
	}
	for _, result := range unsound {
		_, err := js.Publish(ctx, subject, []byte(result))
		must(t, err)
	}
	consumer, err := js.Consumer(ctx, name, "workers")
	must(t, err)
	lost, err := consumer.Next() // acknowledged with no result
	must(t, err)
	must(t, lost.DoubleAck(ctx))
	_, err = consumer.Next() // held by a worker that has died
	must(t, err)

	startWorker(s)
	harness.Eventually(t, "every part", func() bool { return ask(s, 0, "status", "j").State == jobs.Ready })
	stream, err := js.Stream(ctx, name)
	must(t, err)
	last, err := stream.GetLastMsgForSubject(ctx, subject)
	must(t, err)
	_, err = js.Publish(ctx, subject, last.Data)
	must(t, err)
	if status := ask(s, 0, "wait", "j", "--work=false"); status.Rejected != len(unsound) || status.Duplicates < 1 || status.Done != 5 {
		t.Errorf("%+v", status)
	}
	sameAsAlone(s, "j", outages)
	if _, err := js.Stream(ctx, name); err == nil {
		t.Error("the server still holds the finished job")
	}
}

func TestAnItemThatKeepsFailingIsSetAside(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	s.Write("strict.yaml", "schema: capstone-profile/1\nname: grid\ndescription: No studies\nbindings:\n"+
		"  - {name: grid, pack: capstone-pack-grid, authority: [gridctl, serve], policy: [{capability: analysis.run, action: deny}]}\n")
	submit(s, "j", outages, "--parts", "2", "--attempts", "2", "--lease", "3s")
	worker := startWorker(s, "--app", "strict.yaml")
	status := ask(s, 1, "wait", "j", "--work=false")
	if status.State != jobs.Incomplete || len(status.SetAside) != 2 || !strings.Contains(status.SetAside[0].Reason, "policy") || status.Result != nil {
		t.Fatalf("%+v", status)
	}
	worker.kill()
	ask(s, 0, "wait", "j", "--retry")
	sameAsAlone(s, "j", outages)
}

func TestAQuestionThatIsSetAsideLeavesTheOthersAnswered(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	s.Write("questions.txt", "What are the losses of case9?\nWhat are the losses of case14?")
	submit(s, "j", nil, "--questions", "questions.txt", "--attempts", "1", "--lease", "1s")
	startWorker(s, "--app", "inventory")
	ticket, err := jobs.Load(s.Path(".capstone"), "j")
	must(t, err)
	consumer, err := join(s).Consumer(t.Context(), "capstone-job-"+ticket.Notice.Token(), "workers")
	must(t, err)
	held, err := consumer.Next() // its only attempt
	must(t, err)
	status, item := ask(s, 1, "wait", "j"), int(held.Data()[0]-'0')
	if status.State != jobs.Incomplete || status.Turns[item].Status != claim.Failed || status.Turns[1-item].Status != claim.Answered {
		t.Fatalf("%+v", status)
	}
	s.Run("capstone", "verify", "runs/j").Exits(0)
}

func TestOnlyATrustedWorkerTakesAJob(t *testing.T) {
	t.Parallel()
	s, other := harness.New(t), harness.New(t)
	submit(s, "j", outages, "--parts", "2")
	startWorker(s, "--app", "inventory", "--name", "host")
	other.Env = append(other.Env, "CAPSTONE_NATS_URL="+s.Read(".capstone/nats/address"))
	other.Run("capstone", "workers").Exits(1).Says("Authorization")
	other.Env = append(other.Env, "CAPSTONE_NATS_TOKEN="+s.Read(".capstone/nats/token"))
	startWorker(other, "--name", "guest").says(t, "capstone key trust")
	harness.Eventually(t, "both workers", func() bool {
		out := s.Run("capstone", "workers").Exits(0).Stdout
		return strings.Contains(out, "guest") && strings.Contains(out, "host")
	})
	s.Run("capstone", "key", "trust", strings.TrimSpace(other.Run("capstone", "key").Stdout)).Exits(0)
	if status := ask(s, 0, "wait", "j", "--work=false"); status.Workers["guest"] != 2 {
		t.Errorf("%+v", status)
	}
}

func TestAnotherProcessTakesOverTheEmbeddedServer(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	calls := study("case9", "timeseries.contingency", `{"load_scaling":`+factors(300)+`}`)
	submit(s, "j", calls, "--parts", "300", "--lease", "1s")
	first := startWorker(s)
	waiting := start(s, "capstone", "jobs", "wait", "j", "--work=false").says(t, "items done")
	if first.kill(); strings.Contains(waiting.output(), "completed") {
		t.Fatal("the job ended before its server was killed")
	}
	second := startWorker(s)
	waiting.says(t, "j: completed")
	sameAsAlone(s, "j", calls)
	if must(t, second.Process.Signal(os.Interrupt)); second.Wait() != nil {
		t.Error("an interrupted worker did not end cleanly:", second.output())
	}
}

func TestAStudyWithNoSolutionFailsItsJob(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	const overload = `{"context_ref":"{{r1:/context_ref}}","patches":[{"operation":"scale","kind":"load","selector":{"where":{}},"fields":["p_mw"],"factor":20}]}`
	submit(s, "j", []string{"context.open", `{"model_id":"case9"}`, "model.revision.derive", overload,
		"analysis.run", `{"context_ref":"{{r2:/context_ref}}","operation":"contingency.ac","options":{}}`})
	s.Run("capstone", "jobs", "wait", "j").Exits(1).Says("j: failed", "contingency.ac found no solution")
	if report := s.Read("runs/j/report.md"); !strings.Contains(report, "No answer: contingency.ac found no solution") || strings.Contains(report, "1 answered") {
		t.Error(report)
	}
	s.Run("capstone", "verify", "runs/j").Exits(0)
}

func TestAKilledWorkersFilesAreRemovedAndALiveOnesKept(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	scratch := func() []os.DirEntry {
		entries, _ := os.ReadDir(s.Path(".capstone/scratch"))
		return entries
	}
	worker := startWorker(s)
	submit(s, "j", outages, "--parts", "2")
	harness.Eventually(t, "the worker has done the job", func() bool { return ask(s, 0, "status", "j").State == jobs.Ready })
	if len(s.Files(".capstone/scratch")) < 2 {
		t.Fatal("a live worker has only", scratch())
	}
	worker.kill()
	if ask(s, 0, "cancel", "j"); len(scratch()) > 0 {
		t.Error("a dead worker has left", scratch())
	}
}
