package workbench

import (
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
	"capstone/kernel/run"
	"capstone/kernel/table/save"
	"capstone/kernel/view"
)

// call is a step whose record became evidence.
type call struct {
	run.Call
	step *step

	describing sync.Once
	brief      brief
}

// brief is what a call's record says about itself.
type brief struct {
	Step    *step           `json:"call"`
	Binding string          `json:"binding"`
	Ref     evidence.Ref    `json:"ref"`
	Label   string          `json:"label"`
	State   *evidence.State `json:"state"`
	Views   []viewHead      `json:"views"`
	Flaw    string          `json:"flaw,omitzero"`
}

type viewHead struct {
	Title string `json:"title"`
	Kind  string `json:"kind"`
}

func (r *record) call(handle string) (*call, error) {
	if c := r.timeline().handles[handle]; c != nil {
		return c, nil
	}
	return nil, notFound("call %q", handle)
}

// views reads a call's record afresh, so that damage shows whenever it happens.
func (r *record) views(c *call) (*evidence.Record, *view.Set, error) {
	source, err := c.Source(r.store)
	if err != nil {
		return nil, nil, err
	}
	set, err := viewsOf(r.store, c.Call, source.Record)
	return source.Record, set, err
}

func viewsOf(store evidence.Store, c run.Call, record *evidence.Record) (*view.Set, error) {
	return view.Of(record, func(file evidence.File) ([]byte, error) { return c.ReadFile(store, file) })
}

func (r *record) describe(c *call) brief {
	c.describing.Do(func() {
		c.brief = brief{Step: c.step, Binding: c.Binding, Ref: c.Ref}
		record, set, err := r.views(c)
		if err != nil {
			c.brief.Flaw = err.Error()
			return
		}
		c.brief.Label, c.brief.State = record.Labels[""].Text, record.State
		for _, v := range set.Views {
			c.brief.Views = append(c.brief.Views, viewHead{v.Title, v.Kind()})
		}
	})
	return c.brief
}

// listCalls pages through the calls of one turn or of all. With "with", only those that have that kind of view count.
func (r *record) listCalls(request *http.Request) (any, error) {
	turn, kind := number(request, "turn"), request.FormValue("with")
	calls := slices.DeleteFunc(slices.Clone(r.timeline().calls), func(c *call) bool {
		return turn != 0 && c.Turn != turn ||
			kind != "" && !slices.ContainsFunc(r.describe(c).Views, func(v viewHead) bool { return v.Kind == kind })
	})
	page := pageOf(calls, request, 200)
	out := list[brief]{Total: page.Total}
	for _, c := range page.Items {
		out.Items = append(out.Items, r.describe(c))
	}
	return out, nil
}

// showCall returns a call, and the cell of the claim whose path is asked for.
func (r *record) showCall(request *http.Request) (any, error) {
	c, err := r.call(request.PathValue("handle"))
	if err != nil {
		return nil, err
	}
	record, set, err := r.views(c)
	if err != nil {
		return nil, err
	}
	var cell *view.Cell
	if found, ok := set.Locate(request.FormValue("path")); ok && request.FormValue("path") != "" {
		cell = &found
	}
	return struct {
		brief     `json:",inline"`
		File      string         `json:"file"`
		Arguments jsontext.Value `json:"arguments"`
		Cell      *view.Cell     `json:"cell"`
	}{r.describe(c), c.File(), record.Arguments, cell}, nil
}

// usedState is a state of the system of record, and the first call that ran on it.
type usedState struct {
	evidence.State `json:",inline"`
	Turn           int    `json:"turn"`
	Handle         string `json:"handle"`
}

func (r *record) listStates(*http.Request) (any, error) {
	var states []usedState
	seen := map[evidence.Ref]bool{}
	for _, c := range r.timeline().calls {
		if state := r.describe(c).State; state != nil && !seen[state.Ref] {
			seen[state.Ref], states = true, append(states, usedState{*state, c.Turn, c.Handle})
		}
	}
	return states, nil
}

func (r *record) view(handle, position string) (*view.Set, view.View, error) {
	c, err := r.call(handle)
	if err != nil {
		return nil, view.View{}, err
	}
	_, set, err := r.views(c)
	if err != nil {
		return nil, view.View{}, err
	}
	at, err := strconv.Atoi(position)
	if err != nil || at < 0 || at >= len(set.Views) {
		return nil, view.View{}, notFound("view %q", position)
	}
	return set, set.Views[at], nil
}

// showView returns a figure, a page of a table, or a whole table as a file.
// A table can be shown as its difference from another, of any run.
func (s *server) showView(r *record, request *http.Request) (any, error) {
	set, v, err := r.view(request.PathValue("handle"), request.PathValue("view"))
	if err != nil {
		return nil, err
	}
	if v.Kind() != "table" {
		return set.Figure(v)
	}
	data, err := set.Load(v.Rows)
	if err == nil && request.FormValue("base_run") != "" {
		data, err = s.subtract(data, request)
	}
	if err != nil {
		return nil, err
	}
	rows, err := data.Select(view.Query{Filter: request.FormValue("filter"), Sort: request.FormValue("sort"), Descending: request.FormValue("order") == "down"})
	if err != nil {
		return nil, err
	}
	format := request.FormValue("format")
	write, ok := map[string]func(io.Writer, ...save.Sheet) error{"csv": save.CSV, "xlsx": save.XLSX}[format]
	if !ok {
		return data.Page(rows, number(request, "offset"), 25), nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": data.Name + "." + format}))
		if write(w, data.Sheet("table", rows)) != nil {
			panic(http.ErrAbortHandler) // a cut file must not pass for a whole one
		}
	}), nil
}

func (s *server) subtract(data view.Data, request *http.Request) (view.Data, error) {
	other, err := s.open(request.FormValue("base_run"))
	if err != nil {
		return data, err
	}
	set, v, err := other.view(request.FormValue("base_call"), request.FormValue("base_view"))
	if err != nil {
		return data, err
	}
	base, err := set.Load(v.Rows)
	if err != nil {
		return data, err
	}
	return data.Minus(base), nil
}
