package database

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/origin"
)

// ModeVariable chooses a PostgreSQL URL's sslmode, if that names none.
const ModeVariable = "PGSSLMODE"

// configure reads a PostgreSQL URL. Left to itself, pgx checks no certificate and
// falls back to plain text, so another machine gets verify-full unless the user chose a mode.
func configure(settings *source.Settings, location string) (*pgxpool.Config, error) {
	address, err := url.Parse(location)
	if err != nil || address.Host == "" && !address.Query().Has("host") { // the error would quote the password
		return nil, errors.New("the database's URL must have the form postgres://USER@HOST:PORT/NAME")
	}
	// The last value of a name counts. pgx does not read + as a space, so the query cannot be encoded again.
	set := func(name, value string) {
		address.RawQuery = strings.TrimLeft(strings.TrimRight(address.RawQuery, "&")+"&"+name+"="+strings.ReplaceAll(url.QueryEscape(value), "+", "%20"), "&")
	}
	if settings.CAFile != "" {
		set("sslrootcert", settings.Resolve(settings.CAFile))
	}
	config, err := pgxpool.ParseConfig(address.String())
	if err != nil || address.Query().Get("sslmode") != "" {
		return config, err
	}
	switch mode := cmp.Or(settings.SSLMode, os.Getenv(ModeVariable)); {
	case settings.CAFile != "" || mode == "" && leavesMachine(&config.ConnConfig.Config):
		set("sslmode", "verify-full") // which a Unix socket ignores
	case mode != "":
		set("sslmode", mode)
	}
	return pgxpool.ParseConfig(address.String())
}

func leavesMachine(config *pgconn.Config) bool {
	elsewhere := func(server *pgconn.FallbackConfig) bool {
		network, _ := pgconn.NetworkAddress(server.Host, server.Port)
		return network != "unix" && !origin.IsLoopback(server.Host)
	}
	return elsewhere(&pgconn.FallbackConfig{Host: config.Host, Port: config.Port}) || slices.ContainsFunc(config.Fallbacks, elsewhere)
}
