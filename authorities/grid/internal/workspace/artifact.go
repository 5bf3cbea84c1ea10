package workspace

import (
	"sync"

	"capstone/kernel/authority"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// An answer reads one network and a result or two again and again, so the latest are kept.
const (
	keptArtifacts = 4
	maxKeptBytes  = 32 << 20 // of each
)

// artifact is a stored network or list of tables, whose bytes match its reference.
type artifact struct {
	data   []byte
	tables func() ([]*table.Table, error)
}

func (l *Library) keep(ref evidence.Ref, data []byte) artifact {
	a := artifact{data, sync.OnceValues(func() ([]*table.Table, error) { return table.Decode(data) })}
	if len(data) <= maxKeptBytes {
		l.artifacts.Add(ref, a)
	}
	return a
}

func (l *Library) putArtifact(call *authority.Call, data []byte) evidence.Ref {
	ref := call.PutBytes(artifacts, data)
	l.keep(ref, data)
	return ref
}

// artifact reads the file every time, so that damage shows. Comparing it with kept bytes is quicker than hashing it.
func (l *Library) artifact(call *authority.Call, ref evidence.Ref) (artifact, error) {
	if a, ok := l.artifacts.Get(ref); ok {
		if file, err := artifacts.Locate(ref); err == nil && call.Workspace.Holds(file.Path, a.data) {
			return a, nil
		}
	}
	data, err := call.GetBytes(artifacts, ref)
	if err != nil {
		return artifact{}, err
	}
	return l.keep(ref, data), nil
}

// PutTables stores tables as one artifact.
func PutTables(call *authority.Call, tables ...*table.Table) evidence.Ref {
	return call.PutBytes(artifacts, table.Encode(tables))
}

// Tables reads an artifact. If that fails, the fault has the given code.
func (l *Library) Tables(call *authority.Call, ref evidence.Ref, code string) (tables []*table.Table, err error) {
	a, err := l.artifact(call, ref)
	if err == nil {
		tables, err = a.tables()
	}
	if err != nil {
		return nil, unreadable(err, ref, code, code)
	}
	return tables, nil
}
