package database

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver

	"capstone/authorities/remote/internal/source"
)

type sqlite struct {
	db   *sql.DB
	file string
}

func openSQLite(settings *source.Settings, file string) (engine, error) {
	path, err := filepath.Abs(settings.Resolve(file))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return nil, source.Faultf(source.Refused, "cannot open the SQLite file %s: %v", file, err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&_pragma=query_only(1)&_pragma=busy_timeout(5000)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	return &sqlite{db, file}, nil
}

func (s *sqlite) name() string { return "sqlite:" + s.file }
func (s *sqlite) close()       { _ = s.db.Close() }

// query runs one statement, which is a transaction of its own on a file opened for reading.
func (s *sqlite) query(ctx context.Context, query string, arguments map[string]any, visit func([]column, []any) error) ([]column, error) {
	var named []any
	for name, value := range arguments {
		if _, isList := value.([]any); isList { // for json_each
			value = source.Text(value)
		}
		named = append(named, sql.Named(name, whole(value)))
	}
	rows, err := s.db.QueryContext(ctx, query, named...)
	if err != nil {
		return nil, &refusal{err}
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return nil, &refusal{err}
	}
	columns, row, targets := make([]column, len(types)), make([]any, len(types)), make([]any, len(types))
	for i, t := range types {
		columns[i], targets[i] = column{t.Name(), t.DatabaseTypeName()}, &row[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, &refusal{err}
		}
		for i, value := range row {
			if moment, ok := value.(time.Time); ok {
				row[i] = asStored(moment, columns[i].Type)
			}
		}
		if err := visit(columns, row); err != nil {
			return nil, err
		}
	}
	if err := rows.Err(); err != nil {
		return nil, &refusal{err}
	}
	return columns, nil
}

// asStored undoes the driver's reading of dates, which gives a day an hour and every time a zone.
func asStored(moment time.Time, declared string) string {
	_, offset := moment.Zone()
	switch {
	case offset != 0:
		return moment.Format("2006-01-02 15:04:05.999999999-07:00")
	case declared == "DATE" && moment.Equal(moment.Truncate(24*time.Hour)):
		return moment.Format(time.DateOnly)
	}
	return moment.Format("2006-01-02 15:04:05.999999999")
}
