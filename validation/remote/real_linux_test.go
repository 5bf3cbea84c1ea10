package remote

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	accounts "os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// installed returns a path in the folder that make test-sources fills.
func installed(t *testing.T, name string) string {
	if os.Getenv("CAPSTONE_SOURCES") == "" {
		t.Skip("make test-sources runs this")
	}
	return filepath.Join(os.Getenv("CAPSTONE_SOURCES"), name)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func freePort() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// start runs a server until the test ends or stop is called, and waits for its port.
func start(t *testing.T, server *exec.Cmd, port string) (stop func()) {
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))
	defer log.Close()
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	stop = func() {
		_ = server.Process.Signal(syscall.SIGQUIT) // which makes PostgreSQL end its children too
		defer time.AfterFunc(5*time.Second, func() { _ = server.Process.Kill() }).Stop()
		_ = server.Wait()
	}
	t.Cleanup(stop)
	for range 600 {
		if connection, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			connection.Close()
			return stop
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("%s did not start: %s", server, must(os.ReadFile(log.Name())))
	return nil
}

// startPostgres starts a server that needs a password, and offers TLS under the user's ca.pem.
func startPostgres(t *testing.T, u user, password, port string) (stop func()) {
	programs := ""
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin"); len(found) > 0 {
		programs = found[len(found)-1]
	}
	dir, owner, id := must(os.MkdirTemp("", "capstone-postgres-")), &syscall.SysProcAttr{}, os.Getuid()
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if id == 0 { // it refuses to run as root
		id = must(strconv.Atoi(must(accounts.Lookup("nobody")).Uid))
		owner.Credential = &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
	}
	lender := unstarted(t, echo)
	lender.StartTLS()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})
	key := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey))})
	u.Write("ca.pem", string(certificate))
	for name, content := range map[string][]byte{"password": []byte(password), "server.crt": certificate, "server.key": key, ".": nil} {
		if content != nil {
			must(0, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		}
		must(0, os.Chown(filepath.Join(dir, name), id, -1))
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(programs, name), append([]string{"-D", "data"}, args...)...)
		cmd.Dir, cmd.SysProcAttr = dir, owner
		return cmd
	}
	if said, err := command("initdb", "--no-sync", "-U", "reader", "-A", "scram-sha-256", "--pwfile", "password", "-E", "UTF8", "--locale", "C").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v: %s", err, said)
	}
	return start(t, command("postgres", "-F", "-h", "127.0.0.1", "-p", port, "-k", "", "-l", "-c", "ssl_cert_file=../server.crt", "-c", "ssl_key_file=../server.key"), port)
}

func TestRealPostgreSQL(t *testing.T) {
	installed(t, "")
	const password = "pa55-of-the-test"
	u, port := newUser(t, "SHOP_PASSWORD="+password), freePort()
	stop := startPostgres(t, u, password, port)
	address := "postgres://reader:" + password + "@127.0.0.1:" + port + "/postgres"
	admin, err := pgx.Connect(t.Context(), address)
	for tries := 0; err != nil && tries < 100; tries++ { // it listens before it is ready
		time.Sleep(100 * time.Millisecond)
		admin, err = pgx.Connect(t.Context(), address)
	}
	must(must(admin, err).Exec(t.Context(), orders+`create function wipe() returns int language sql as 'delete from orders returning 1'`))
	u.copies("queries.yaml")
	u.append("queries.yaml", moreQueries+`  - {id: sly, sql: select wipe()}
  - id: kinds
    sql: >-
      select id, array[1.5, null] as list, '{"a": 1}'::jsonb as document, true as yes, 'NaN'::float8 as nan, day + 1 as due
      from orders where id = any(@ids) and (@since::date is null or day >= @since)
    arguments: {ids: {type: integer, list: true, example: [1]}, since: {optional: true}}
`)
	u.follows("add sql shop", "localhost:5432/shop", "127.0.0.1:"+port+"/postgres --ca-file ca.pem").Says("4 read", "Skipped 3")
	u.refused("sly", "{}", "read-only transaction")
	checkShop(u)
	u.gives("kinds", `{"ids":[1,3],"since":"2026-01-01"}`, `data=[{"document":{"a":1},"due":"2026-01-03","id":1,"list":[1.5,null],"nan":"NaN","yes":true}]`)
	u.refused("kinds", `{"ids":[1],"since":"soon"}`, "source_error", "invalid input syntax")
	u.Env = append(u.Env, "WHOLE="+address, "WRONG=not-the-password")
	u.capstone("add", "sql", "whole", "--database-secret", "WHOLE", "--queries", "queries.yaml").Exits(0)
	u.gives("whole:customer.spend", `{"customer":"Bob"}`, "data.0.spent=7")
	u.capstone("add", "sql", "wrong", "--database", "postgres://reader@127.0.0.1:"+port+"/postgres", "--password", "WRONG", "--queries", "queries.yaml").Exits(1).Says("authentication failed")
	u.Env = append(u.Env, "PGSSLMODE=verify-full")
	u.capstone("add", "sql", "strict", "--database-secret", "WHOLE", "--queries", "queries.yaml").Exits(1).Says("no verified TLS", "--ca-file")
	u.Env = append(u.Env, "PGSSLMODE=require")
	u.capstone("add", "sql", "chosen", "--database-secret", "WHOLE", "--queries", "queries.yaml").Exits(0)
	if file := u.Read("chosen.source.yaml"); !strings.Contains(file, "sslmode: require") {
		t.Error(file)
	}
	stop()
	u.refused("whole:orders.list", "{}", "source_unavailable")
	u.keeps(password)
}

func TestRealMCPServer(t *testing.T) {
	server := installed(t, "node_modules/.bin/mcp-server-filesystem")
	u := newUser(t)
	u.Write("docs/stock.txt", "42 anvils")
	u.follows("add mcp files", "npx -- -y @modelcontextprotocol/server-filesystem", server+" --").Says("10 read, 4 write")
	u.conforms()
	u.answers("files_read_text_file", fmt.Sprintf("{path: %q}", u.Path("docs/stock.txt")), "It says {{r1:/data/content}}.", "It says 42 anvils.")
	u.refused("write_file", `{"path":"x","content":"y"}`, "approval_required")
}

func TestRealOpenAPIService(t *testing.T) {
	python, port := installed(t, "venv/bin/python"), freePort()
	u := newUser(t)
	server := exec.Command(python, "-c", "import sys, chromadb_rust_bindings as chroma; chroma.cli(sys.argv)", "run", "--host", "127.0.0.1", "--port", port, "--path", t.TempDir())
	server.Dir, server.Env = t.TempDir(), append(u.Env, "ANONYMIZED_TELEMETRY=False")
	start(t, server, port)
	u.follows("add openapi chroma", "localhost:8000", "127.0.0.1:"+port).Says("16 read, 17 write")
	const place = `"tenant":"default_tenant","database":"default_database"`
	for _, name := range []string{"anvils", "bolts"} {
		arguments := `{` + place + `,"body":{"name":"` + name + `"}}`
		u.approves("create_collection", arguments)
		u.gives("create_collection", arguments, `data.name="`+name+`"`)
	}
	u.conforms()
	u.answers("chroma_count_collections", "{"+place+"}", "The count is {{r1:/data}}.", "The count is 2.")
	u.gives("list_collections", "{"+place+"}", "count=2")
}

const graphQLServer = `
const schema = require("graphql").buildSchema(process.argv[2]);
const rootValue = { book: ({ title }) => ({ title, price: 12.95, copies: title.length }), order: ({ wish }) => wish.cover.length };
require("http").createServer(require("graphql-http/lib/use/http").createHandler({ schema, rootValue })).listen(process.argv[1], "127.0.0.1");`

func TestRealGraphQLServer(t *testing.T) {
	server, port := exec.Command("node", "-e", graphQLServer), freePort()
	server.Dir, server.Args = installed(t, ""), append(server.Args, port, bookSchema)
	u := newUser(t)
	start(t, server, port)
	u.copies("books.graphql")
	u.append("books.graphql", moreOperations)
	u.follows("add graphql books", "localhost:4000", "127.0.0.1:"+port).Says("2 read, 1 write")
	u.conforms()
	u.answers("books_book", "{title: Emma}", "It costs {{r1:/data/book/price}}.", "It costs 12.95.")
	u.approves("order", `{"wish":{"title":"Emma"}}`)
	u.gives("order", `{"wish":{"title":"Emma"}}`, "data.order=4")
}

func TestRealGitLog(t *testing.T) {
	installed(t, "")
	u := newUser(t, "GIT_AUTHOR_DATE=@1700000000 +0000")
	for _, args := range []string{"init", "commit --allow-empty -m First", "commit --allow-empty -m Second"} {
		u.Run(must(exec.LookPath("git")), strings.Fields("-c user.name=Test -c user.email=test@example.com "+args)...).Exits(0)
	}
	u.follows("add command commits").Says("1 read")
	u.conforms()
	u.answers("commits_commits", "{count: 1}", "It is {{r1:/data/0/subject}}, at {{r1:/data/0/time}}.", "It is Second, at 1700000000.")
}
