package jobs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"capstone/kernel/jobs"
	"capstone/validation/harness"
)

func writeCertificate(s *harness.Shell) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(s.T, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(s.T, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(s.T, err)
	s.Write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	s.Write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})))
}

func TestAClusterSurvivesLosingAWorkerAndAServer(t *testing.T) {
	program := os.Getenv("NATS_SERVER")
	if program == "" {
		t.Skip("make test-cluster runs it")
	}
	s := harness.New(t)
	writeCertificate(s)
	var urls, routes []string
	for range 3 {
		urls, routes = append(urls, harness.FreeAddress(t)), append(routes, harness.FreeAddress(t))
	}
	servers := map[string]process{}
	startServer := func(name string) { servers[name] = start(s, program, "--config", name).says(t, "Server is ready") }
	for i := range urls {
		name := fmt.Sprint("n", i)
		s.Write(name, fmt.Sprintf(`server_name: %s, listen: %q, jetstream {store_dir: %q}
			tls {cert_file: cert.pem, key_file: key.pem, timeout: 20}, authorization {user: ada, password: hush, timeout: 20}
			cluster {name: test, listen: %q, routes: ["nats://%s"]}`, name, urls[i], s.Path(name+"-store"), routes[i], strings.Join(routes, `", "nats://`)))
		startServer(name)
	}
	url := "tls://" + strings.Join(urls, ",tls://")
	s.Run("capstone", "workers", "--nats", url).Exits(1).Says("certificate")
	s.Run("capstone", "workers", "--nats", url, "--nats-ca", "cert.pem").Exits(1).Says("Authorization")
	s.Env = append(s.Env, "CAPSTONE_NATS_URL="+url, "CAPSTONE_NATS_CA="+s.Path("cert.pem"), "CAPSTONE_NATS_USER=ada", "CAPSTONE_NATS_PASSWORD=hush")

	var homes []*harness.Shell
	var workers []process
	for i := range 3 { // each with a key of its own
		home := harness.New(t)
		home.Env = s.Env
		s.Run("capstone", "key", "trust", strings.TrimSpace(home.Run("capstone", "key").Stdout)).Exits(0)
		homes, workers = append(homes, home), append(workers, startWorker(home, "--name", fmt.Sprint("w", i)))
	}
	const parts = 48
	calls := study("case1354pegase", "timeseries.contingency", `{"load_scaling":`+factors(3*parts)+`}`)
	submit(s, "j", calls, "--parts", fmt.Sprint(parts), "--lease", "4s")
	reach := func(done int) (status jobs.Status) {
		harness.Eventually(t, fmt.Sprint(done, " parts"), func() bool { status = ask(s, 0, "status", "j"); return status.Done >= done })
		t.Logf("%d of %d parts are done", status.Done, parts)
		return status
	}
	waiting := start(s, "capstone", "jobs", "wait", "j")
	before := reach(3)
	leader := leaderOf(s, url)
	workers[0].kill()
	servers[leader].kill()
	during := reach(before.Done + 8)
	if during.State != jobs.Running {
		t.Fatalf("the job was %s before the server and the worker came back", during.State)
	}
	startServer(leader)
	startWorker(homes[0], "--name", "w0-again")
	waiting.says(t, "j: completed")
	status := ask(s, 0, "status", "j")
	t.Logf("the leader %s was killed; parts by worker: %v; duplicates %d, rejected %v", leader, status.Workers, status.Duplicates, status.Rejections)
	sameAsAlone(s, "j", calls)
}

// leaderOf returns the server whose loss hurts most: the one that leads the job's stream.
func leaderOf(s *harness.Shell, url string) string {
	conn, err := nats.Connect(url, nats.RootCAs(s.Path("cert.pem")), nats.UserInfo("ada", "hush"))
	must(s.T, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	must(s.T, err)
	ticket, err := jobs.Load(s.Path(".capstone"), "j")
	must(s.T, err)
	stream, err := js.Stream(s.T.Context(), "capstone-job-"+ticket.Notice.Token())
	must(s.T, err)
	if replicas := stream.CachedInfo().Config.Replicas; replicas != 3 {
		s.T.Fatalf("the job has %d replicas", replicas)
	}
	return stream.CachedInfo().Cluster.Leader
}
