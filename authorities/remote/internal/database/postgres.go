package database

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"capstone/authorities/remote/internal/source"
)

type postgres struct {
	pool    *pgxpool.Pool
	address string
	timeout time.Duration
}

func openPostgres(settings *source.Settings, location string) (engine, error) {
	config, err := configure(settings, location)
	if err != nil {
		return nil, err
	}
	connection := config.ConnConfig
	if settings.Auth.Password != "" {
		if connection.Password, err = settings.Secrets.Get(settings.Auth.Password); err != nil {
			return nil, err
		}
	}
	settings.Secrets.Remember(connection.Password)
	// Unnamed statements work through connection poolers, and see a changed table at once.
	connection.DefaultQueryExecMode = pgx.QueryExecModeDescribeExec
	connection.RuntimeParams["application_name"] = "capstone"
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	return &postgres{pool, fmt.Sprintf("postgres://%s:%d/%s", connection.Host, connection.Port, connection.Database), settings.Limits().Timeout}, nil
}

func (p *postgres) name() string { return p.address }
func (p *postgres) close()       { p.pool.Close() }

func (p *postgres) query(ctx context.Context, sql string, arguments map[string]any, visit func([]column, []any) error) ([]column, error) {
	named := pgx.StrictNamedArgs{}
	for name, value := range arguments {
		named[name] = asText(value)
	}
	sql, values, err := named.RewriteQuery(ctx, nil, sql, nil)
	if err != nil {
		return nil, &refusal{err}
	}
	limited, stop := context.WithCancel(ctx)
	defer stop()
	// The server has a limit of its own, so that it ends a query whose client has left.
	begin := "BEGIN READ ONLY; SET LOCAL statement_timeout = " + strconv.FormatInt((p.timeout+time.Second).Milliseconds(), 10)
	transaction, err := p.pool.BeginTx(limited, pgx.TxOptions{BeginQuery: begin})
	if err != nil {
		return nil, p.unreachable(err)
	}
	defer func() { _ = transaction.Rollback(limited) }() // a failure drops the connection, which rolls back too

	explain := func(err error) error {
		if transaction.Conn().IsClosed() {
			return p.unreachable(err)
		}
		return &refusal{err}
	}
	rows, err := transaction.Query(limited, sql, append([]any{pgx.QueryResultFormats{pgx.TextFormatCode}}, values...)...)
	if err != nil {
		return nil, explain(err)
	}
	defer rows.Close()
	types := transaction.Conn().TypeMap()
	var columns []column
	var oids []uint32
	for _, field := range rows.FieldDescriptions() {
		c := column{Name: field.Name}
		if known, ok := types.TypeForOID(field.DataTypeOID); ok {
			c.Type = known.Name
		}
		columns, oids = append(columns, c), append(oids, field.DataTypeOID)
	}
	row := make([]any, len(columns))
	for rows.Next() {
		for i, text := range rows.RawValues() {
			row[i] = decode(types, oids[i], text)
		}
		if err := visit(columns, row); err != nil {
			stop() // or closing would read the rest
			return nil, err
		}
	}
	if err := rows.Err(); err != nil {
		return nil, explain(err)
	}
	return columns, nil
}

func (p *postgres) unreachable(err error) error {
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && !strings.HasPrefix(refused.Code, "57") { // class 57 is a shutdown or a start
		return source.Faultf(source.Refused, "%s refused the connection: %s", p.address, refused.Message)
	}
	// pgx has no type for the second error.
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); (untrusted || strings.Contains(err.Error(), "server refused TLS")) && p.verifies() {
		return source.Faultf(source.Refused, "%s gave no verified TLS (%v); name a private certificate authority with --ca-file, or accept less with sslmode in the URL", p.address, err)
	}
	return source.Faultf(source.Unavailable, "cannot reach %s: %v", p.address, err)
}

func (p *postgres) verifies() bool {
	secure := p.pool.Config().ConnConfig.TLSConfig
	return secure != nil && !secure.InsecureSkipVerify
}

// asText leaves it to the server to read a value as the type that its parameter has.
func asText(value any) any {
	items, isList := value.([]any)
	if value == nil {
		return nil
	} else if !isList {
		return source.Text(value)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = source.Text(item)
	}
	array, _ := pgtype.NewMap().Encode(pgtype.TextArrayOID, pgx.TextFormatCode, texts, nil) // any texts make an array
	return string(array)
}

// decode keeps every digit of a number. What JSON has no type for stays as PostgreSQL writes it.
func decode(types *pgtype.Map, oid uint32, text []byte) any {
	if text == nil {
		return nil
	}
	switch oid {
	case pgtype.BoolOID:
		return string(text) == "t"
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.Float4OID, pgtype.Float8OID, pgtype.NumericOID, pgtype.JSONOID, pgtype.JSONBOID:
		if value := jsontext.Value(text); value.IsValid() { // NaN is not
			return value
		}
	}
	if known, ok := types.TypeForOID(oid); ok {
		var elements pgtype.Array[*string]
		if array, ok := known.Codec.(*pgtype.ArrayCodec); ok && types.Scan(pgtype.TextArrayOID, pgx.TextFormatCode, text, &elements) == nil && len(elements.Dims) <= 1 {
			items := make([]any, len(elements.Elements))
			for i, element := range elements.Elements {
				if element != nil {
					items[i] = decode(types, array.ElementType.OID, []byte(*element))
				}
			}
			return items
		}
	}
	return string(text)
}
