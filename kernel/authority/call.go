package authority

import (
	"context"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/view"
)

// Call is what a capability's function has to work with. It is the call's
// context, and ends when the caller cancels. Only Progress is safe for
// concurrent use.
type Call struct {
	context.Context
	// Workspace is the folder for this call's evidence.
	Workspace evidence.Store
	// Division is nil unless a job is dividing the call.
	Division *Division

	progress func(capability.Progress)
	labels   map[string]evidence.Label
	files    []evidence.File
	staged   map[evidence.File][]byte
	recorded bool
	failure  string
	views    []view.View
	state    *evidence.State
	observed *evidence.Observation
}

// Progress tells the caller how far a long call has come.
func (c *Call) Progress(done, total int, note string) {
	if c.progress != nil {
		c.progress(capability.Progress{Done: int64(done), Total: int64(total), Note: note})
	}
}

// Label says what the value or object at a JSON Pointer into the result is.
// "*" stands for any array index, and "" for the whole result.
func (c *Call) Label(pointer string, label evidence.Label) {
	if c.labels == nil {
		c.labels = map[string]evidence.Label{}
	}
	c.labels[pointer] = label
}

// Observe records that the outcome came from an outside source, which may
// answer differently another time.
func (c *Call) Observe(observation evidence.Observation) { c.observed = &observation }

// MarkFailure says that the result, though worth returning, reports a failure.
// Commands then print the reason, which must quote no value, and exit with 1.
func (c *Call) MarkFailure(reason string) { c.failure = reason }

// labelFields adds the labels that t's struct tags give, where the function gave none.
func (c *Call) labelFields(t reflect.Type, pointer string) {
	switch t.Kind() {
	case reflect.Pointer:
		c.labelFields(t.Elem(), pointer)
	case reflect.Slice:
		c.labelFields(t.Elem(), pointer+"/*")
	case reflect.Struct:
		for field := range t.Fields() {
			at := pointer
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				at += "/" + name
			}
			label := evidence.Label{Text: field.Tag.Get("label"), Unit: field.Tag.Get("unit"), Exact: field.Tag.Get("exact") == "true"}
			if _, given := c.labels[at]; !given && label != (evidence.Label{}) {
				c.Label(at, label)
			}
			if field.IsExported() || field.Anonymous {
				c.labelFields(field.Type, at)
			}
		}
	default:
	}
}

// PutBytes stores data on a shelf of the workspace. Nothing reaches the disk
// unless the call succeeds, or fails with a fault that cites evidence.
func (c *Call) PutBytes(shelf evidence.Shelf, data []byte) evidence.Ref {
	return c.stage(shelf.File(evidence.Sum(data)), data)
}

// PutFile stores data like PutBytes, at a path that a protocol prescribes. The
// path must follow from the data, since a stored file never changes.
func (c *Call) PutFile(path string, data []byte) evidence.Ref {
	return c.stage(evidence.File{Ref: evidence.NewRef("file", evidence.Sum(data)), Path: path}, data)
}

func (c *Call) stage(file evidence.File, data []byte) evidence.Ref {
	if c.staged == nil {
		c.staged = map[evidence.File][]byte{}
	}
	if _, ok := c.staged[file]; !ok {
		c.staged[file], c.files = data, append(c.files, file)
	}
	return file.Ref
}

// Put stores a document as canonical JSON, like PutBytes.
func (c *Call) Put(shelf evidence.Shelf, document any) (evidence.Ref, error) {
	data, err := evidence.Canonical(document)
	if err != nil {
		return "", err
	}
	return c.PutBytes(shelf, data), nil
}

// GetBytes returns a stored object, checked against its reference. The error
// is fs.ErrNotExist or evidence.ErrDamaged where one of those is the cause.
func (c *Call) GetBytes(shelf evidence.Shelf, ref evidence.Ref) ([]byte, error) {
	file, err := shelf.Locate(ref)
	if err != nil {
		return nil, err
	}
	if data, ok := c.staged[file]; ok {
		return data, nil
	}
	return c.Workspace.Read(file)
}

// Get decodes a stored document, like GetBytes.
func (c *Call) Get(shelf evidence.Shelf, ref evidence.Ref, document any) error {
	data, err := c.GetBytes(shelf, ref)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, document)
}
