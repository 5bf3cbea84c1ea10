// Package database publishes named queries on PostgreSQL or SQLite. Values
// travel as bound parameters, in transactions that cannot write.
package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
)

// engine is one kind of database.
type engine interface {
	name() string
	// query passes each row to visit, and stops at its first error. A statement
	// that the database refuses gives a *refusal.
	query(ctx context.Context, sql string, arguments map[string]any, visit func([]column, []any) error) ([]column, error)
	close()
}

type column struct {
	Name string `json:"name"`
	Type string `json:"type,omitempty"`
}

type refusal struct{ error }

// Database is a source of declared queries.
type Database struct {
	settings *source.Settings

	mu     sync.Mutex
	engine engine
}

// New returns a source that connects when it is first used.
func New(settings *source.Settings) *Database { return &Database{settings: settings} }

func (d *Database) open() (_ engine, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.engine != nil {
		return d.engine, nil
	}
	location, err := d.settings.Secrets.Get(d.settings.DatabaseSecret)
	if err != nil {
		return nil, err
	}
	location = cmp.Or(location, d.settings.Database)
	switch scheme, _, isURL := strings.Cut(strings.ToLower(location), "://"); {
	case scheme == "postgres" || scheme == "postgresql":
		d.engine, err = openPostgres(d.settings, location)
	case isURL || d.settings.DatabaseSecret != "":
		err = errors.New("the database must be a postgres:// URL, or the plain path of a SQLite file")
	default:
		d.engine, err = openSQLite(d.settings, location)
	}
	return d.engine, err
}

// Name implements source.Source.
func (d *Database) Name() string {
	if engine, err := d.open(); err == nil {
		return engine.name()
	}
	return cmp.Or(d.settings.Database, "the database of "+d.settings.Name)
}

// Probe implements source.Source. Discovery has reached the database already.
func (*Database) Probe(context.Context) error { return nil }

// Close implements source.Source.
func (d *Database) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.engine != nil {
		d.engine.close()
	}
}

type plan struct {
	SQL string `json:"sql"`
	// Defaults has every argument, with null for one that has no default.
	Defaults map[string]any `json:"defaults,omitempty"`
}

// Discover implements source.Source. The database itself checks each query and names its columns.
func (d *Database) Discover(ctx context.Context) (*source.Catalog, error) {
	engine, err := d.open()
	if err != nil {
		return nil, err
	}
	return d.settings.Declare(func(declared source.Declared, operation *source.Operation) error {
		p, nulls := plan{strings.TrimRight(declared.SQL, "; \t\r\n"), map[string]any{}}, map[string]any{}
		if p.SQL == "" || declared.Effect == capability.Write {
			return errors.New("it needs a query under sql, and cannot be a write")
		}
		var used []string
		for name, argument := range declared.Arguments {
			nulls[name], p.Defaults[name] = nil, argument.Default
			if strings.Contains(p.SQL, "@"+name) || strings.Contains(p.SQL, ":"+name) {
				used = append(used, name)
			}
		}
		if err := declared.CheckUsed(used); err != nil {
			return fmt.Errorf("%w; write @name in the query", err)
		}
		// Only a single query can stand inside another, and this one reads no row.
		columns, err := engine.query(ctx, "SELECT * FROM (\n"+p.SQL+"\n) AS published LIMIT 0", nulls, nil)
		if _, refused := errors.AsType[*refusal](err); refused {
			return fmt.Errorf("the database does not take it as one SELECT with @name parameters: %w", err)
		} else if err != nil {
			return err
		}
		var names []string
		for _, c := range columns {
			if name, _, _ := strings.Cut(c.Name, ":"); slices.Contains(names, name) { // SQLite numbers a repeat
				return fmt.Errorf("it has two columns named %s; rename one with AS", name)
			}
			names = append(names, c.Name)
		}
		operation.Title, _, _ = strings.Cut(cmp.Or(declared.Description, declared.ID), ". ")
		operation.Description = strings.TrimSpace(declared.Description + " Columns: " + strings.Join(names, ", ") + ".")
		operation.Effect, operation.Plan, operation.Declares = capability.Read, source.Encode(p), source.Encode(map[string]any{"columns": columns})
		return nil
	})
}

// Call implements source.Source.
func (d *Database) Call(ctx context.Context, exchange *source.Exchange) error {
	var p plan
	engine, err := d.open()
	if err = cmp.Or(err, exchange.ReadPlan(&p)); err != nil {
		return err
	}
	arguments := exchange.WithDefaults(p.Defaults)
	exchange.Requests = append(exchange.Requests, map[string]any{"sql": p.SQL, "parameters": maps.Clone(arguments)})
	data, rows, limits := []byte("["), 0, d.settings.Limits()
	_, err = engine.query(ctx, p.SQL, arguments, func(columns []column, values []any) error {
		if rows++; rows > limits.Rows {
			return source.Faultf(source.TooLarge, "the query gives more than %d rows; ask for less, or raise max_rows in the source's file", limits.Rows)
		} else if rows > 1 {
			data = append(data, ',')
		}
		if data = appendRow(data, columns, values); len(data) > limits.Bytes {
			return d.settings.Oversized()
		}
		return nil
	})
	if _, refused := errors.AsType[*refusal](err); refused {
		return source.Faultf(source.Refused, "the database refused the query: %s", d.settings.Excerpt(err.Error()))
	}
	exchange.Data = append(data, ']')
	return err
}

func appendRow(data []byte, columns []column, values []any) []byte {
	data = append(data, '{')
	for i, value := range values {
		if i > 0 {
			data = append(data, ',')
		}
		data, _ = jsontext.AppendQuote(data, columns[i].Name) // bytes that are not UTF-8 are replaced
		data = append(data, ':')
		switch value := value.(type) {
		case string:
			data, _ = jsontext.AppendQuote(data, value)
		case int64:
			data = strconv.AppendInt(data, value, 10)
		case jsontext.Value:
			data = append(data, value...)
		default:
			data = append(data, source.Encode(value)...)
		}
	}
	return append(data, '}')
}

// whole returns a JSON number as an integer if it is one.
func whole(value any) any {
	if number, ok := value.(float64); ok && number == math.Trunc(number) && math.Abs(number) <= source.MaxInteger {
		return int64(number)
	}
	return value
}
