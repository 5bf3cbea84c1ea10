package jobs

import (
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"capstone/validation/harness"
)

// serve starts a NATS server in this process, and points the shell at it.
func serve(s *harness.Shell, config string) (url string) {
	s.Write("nats.conf", config)
	options, err := server.ProcessConfigFile(s.Path("nats.conf"))
	must(s.T, err)
	options.Host, options.Port, options.StoreDir, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, s.Path("store"), true
	running, err := server.NewServer(options)
	must(s.T, err)
	s.T.Cleanup(func() { running.Shutdown(); running.WaitForShutdown() })
	if running.Start(); !running.ReadyForConnections(time.Minute) {
		s.T.Fatal("the server did not start")
	}
	s.Env = append(s.Env, "CAPSTONE_NATS_URL="+running.ClientURL())
	return running.ClientURL()
}

func TestTheDocumentedSubjectsAreEnoughAndAMissingOneIsNamed(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	serve(s, `jetstream {}, authorization {timeout: 20, users: [
		{user: enough, password: "a@b/c,d", permissions: {publish: ["$JS.>", "$O.>", "_INBOX.>", "capstone.>"], subscribe: ["_INBOX.>", "capstone.>"]}}
		{user: mute, password: "a@b/c,d", permissions: {publish: {deny: "$JS.ACK.>"}}}]}`)
	s.Run("capstone", "workers").Exits(1).Says("needs the credentials")
	s.Env = append(s.Env, "CAPSTONE_NATS_PASSWORD=a@b/c,d", "CAPSTONE_NATS_USER=mute")
	submit(s, "j", outages, "--parts", "2", "--lease", "1s")
	startWorker(s).says(t, `Permissions Violation for Publish to "$JS.ACK.`)
	s.Env = append(s.Env, "CAPSTONE_NATS_USER=enough")
	ask(s, 0, "wait", "j", "--work")
}

func TestAWorkerSaysThatTheServerHasNoJetStream(t *testing.T) {
	t.Parallel()
	s := harness.New(t)
	serve(s, "authorization {timeout: 20}")
	startWorker(s).says(t, "cannot list the jobs")
}

func TestNoPartOfAPasswordIsTakenForAHost(t *testing.T) {
	t.Parallel()
	s, address := harness.New(t), harness.FreeAddress(t)
	for _, password := range []string{"hush/x", "x/hush", "x,hush", "hush#x", "hush%", "x?hush"} {
		r := s.Run("capstone", "workers", "--nats", "nats://me:"+password+"@"+address).Exits(1).Says("malformed")
		if strings.Contains(r.Stderr, "hush") {
			t.Error("the password is in", r.Stderr)
		}
	}
}

func TestAnotherServerCannotCancelAJob(t *testing.T) {
	t.Parallel()
	s, other := harness.New(t), harness.New(t)
	const config = "jetstream {}, authorization {timeout: 20}"
	first := serve(s, config)
	submit(s, "j", outages)
	second := serve(other, config)
	for _, command := range []string{"status", "cancel"} {
		s.Run("capstone", "jobs", command, "j", "--nats", second).Exits(1).Says("was submitted to " + first)
	}
	s.Run("capstone", "jobs", "status", "j").Exits(0).Says("queued")
	s.Run("capstone", "jobs", "cancel", "j", "--nats", first+","+first).Exits(0).Says("cancelled") // the same server by another name
}
