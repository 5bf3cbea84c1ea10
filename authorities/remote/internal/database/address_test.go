package database

import (
	"context"
	"encoding/pem"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"capstone/authorities/remote/internal/source"
)

// attempts lists how pgx would try to connect, in order.
func attempts(config *pgxpool.Config) string {
	var kinds []string
	for _, server := range append([]*pgconn.FallbackConfig{{Host: config.ConnConfig.Host, TLSConfig: config.ConnConfig.TLSConfig}}, config.ConnConfig.Fallbacks...) {
		switch secure := server.TLSConfig; {
		case secure == nil:
			kinds = append(kinds, "plain")
		case secure.InsecureSkipVerify || secure.ServerName != server.Host:
			kinds = append(kinds, "unverified")
		default:
			kinds = append(kinds, "verified")
		}
	}
	return strings.Join(kinds, " ")
}

func TestAnotherMachineNeedsVerifiedTLSUnlessAModeIsChosen(t *testing.T) {
	for _, c := range []struct{ url, variable, want string }{
		{"db.invalid/shop", "", "verified"},
		{"192.0.2.1:5432/shop?sslmode=", "", "verified"},
		{"db.invalid/shop?ssl=true", "", "verified"},
		{"db.invalid/shop?sslnegotiation=direct&", "", "verified"},
		{"localhost/shop?host=db.invalid", "", "verified"},
		{"localhost:5432,db.invalid:5433/shop", "", "verified verified"},
		{"/shop?host=/run/postgresql,db.invalid", "", "plain verified"},
		{"localhost/shop", "", "unverified plain"},
		{"[::1]:5432/shop", "", "unverified plain"},
		{"/shop?host=/run/postgresql", "", "plain"},
		{"db.invalid/shop?sslmode=disable", "verify-full", "plain"},
		{"db.invalid/shop?sslmode=prefer", "", "unverified plain"},
		{"db.invalid/shop", "require", "unverified"},
		{"db.invalid/shop?sslmode=", "verify-full", "verified"},
	} {
		t.Setenv(ModeVariable, c.variable)
		config, err := configure(new(source.Settings), "postgres://reader@"+c.url)
		if err != nil {
			t.Errorf("%v: %v", c, err)
		} else if got := attempts(config); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestTheSourcesFileCanChooseTheMode(t *testing.T) {
	if config, err := configure(&source.Settings{SSLMode: "disable"}, "postgres://db.invalid/shop"); err != nil || attempts(config) != "plain" {
		t.Error(err)
	}
}

func TestSpacesSurviveInTheQueryAndTheCertificatesPath(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	file := filepath.Join(t.TempDir(), "our ca+1.pem")
	if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	config, err := configure(&source.Settings{CAFile: file}, "postgres://localhost/shop?options=-c%20search_path%3Dshop")
	if err != nil {
		t.Fatal(err)
	} else if options := config.ConnConfig.RuntimeParams["options"]; options != "-c search_path=shop" || attempts(config) != "verified" {
		t.Error(options, attempts(config))
	}
}

func TestAServerWithoutTLSHearsNothingButTheRequestForIt(t *testing.T) {
	t.Setenv(ModeVariable, "")
	config, err := configure(new(source.Settings), "postgres://reader:hush@db.invalid/shop")
	if err != nil {
		t.Fatal(err)
	}
	heard := make(chan []byte, 4)
	config.ConnConfig.LookupFunc = func(_ context.Context, host string) ([]string, error) { return []string{host}, nil }
	config.ConnConfig.DialFunc = func(context.Context, string, string) (net.Conn, error) {
		client, server := net.Pipe()
		go func() { _, _ = server.Write([]byte("N")) }()
		go func() { all, _ := io.ReadAll(server); heard <- all }()
		return client, nil
	}
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if _, err = (&postgres{pool: pool}).query(t.Context(), "select 1", nil, nil); err == nil || !strings.Contains(err.Error(), "accept less with sslmode") {
		t.Error(err)
	}
	if all := <-heard; len(all) != 8 || len(heard) > 0 {
		t.Errorf("it heard %q", all)
	}
}
