package httpserver

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"strconv"
	"strings"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/schema"
	"capstone/kernel/serve"
)

const (
	toolsPath = "/v1/tools/"
	maxPage   = 1000
)

type (
	toolList struct {
		Instructions string             `json:"instructions"`
		Tools        []serve.Definition `json:"tools"`
	}
	runList struct {
		Runs []serve.RunInfo `json:"runs"`
	}
)

func (s *server) apiRoutes() []endpoint {
	limit := parameter{Name: "limit", In: "query", Schema: raw(`{"type":"integer","minimum":1,"maximum":%d,"default":100}`, maxPage)}
	before := parameter{Name: "before", In: "query", Description: "The last run_id of the page before.", Schema: raw(`{"type":"string"}`)}
	return []endpoint{
		{Pattern: "GET /v1/tools", Handle: s.listTools,
			Operation: &operation{ID: "list_tools", Summary: "List your tools", Output: schema.Output[toolList]}},
		{Pattern: "POST " + toolsPath + "{name}", Handle: func(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
			s.call(w, r, serve.Request{Caller: caller, Tool: r.PathValue("name"), Arguments: jsonBody(r)})
		}},
		{Pattern: "POST /v1/ask", Handle: func(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
			s.call(w, r, serve.Request{Caller: caller, Tool: serve.Ask, Arguments: jsonBody(r), Finish: true})
		}, Operation: &operation{ID: "ask_once", Summary: "Answer a question, and finish its run", Tool: serve.Ask, TakesArguments: true}},
		{Pattern: "POST /v1/runs", Handle: s.inRun(serve.StartRun, nil),
			Operation: &operation{ID: "post_run", Summary: "Begin a run", Tool: serve.StartRun}},
		{Pattern: "GET /v1/runs", Handle: s.listRuns,
			Operation: &operation{ID: "list_runs", Summary: "List your runs, newest first", Query: []parameter{limit, before}, Output: schema.Output[runList]}},
		{Pattern: "GET /v1/runs/{run_id}", Handle: func(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
			summary, err := s.service.Summary(caller, r.PathValue("run_id"))
			s.answer(w, caller, summary, err)
		}, Operation: &operation{ID: "get_run", Summary: "Verify a run and list what it holds", Output: schema.Output[serve.RunSummary]}},
		{Pattern: "GET /v1/runs/{run_id}/results/{handle}", Handle: s.inRun(serve.ReadResult, func(r *http.Request) any {
			return map[string]string{"handle": r.PathValue("handle")}
		}), Operation: &operation{ID: "get_result", Summary: "Read one result", Tool: serve.ReadResult}},
		{Pattern: "PUT /v1/runs/{run_id}/files/{name}", Handle: s.inRun(serve.UploadFile, func(r *http.Request) any {
			return serve.UploadOf(r.PathValue("name"), rawBody(r))
		}), Operation: &operation{ID: "put_file", Summary: "Upload a file as it is", Tool: serve.UploadFile, TakesFile: true}},
		{Pattern: "POST /v1/runs/{run_id}/finish", Handle: s.inRun(serve.FinishRun, nil),
			Operation: &operation{ID: "post_finish", Summary: "Seal a run as finished", Tool: serve.FinishRun}},
	}
}

func rawBody(r *http.Request) []byte {
	data, _ := io.ReadAll(r.Body) // the guard has put it in memory
	return data
}

func jsonBody(r *http.Request) []byte { return bytes.TrimPrefix(rawBody(r), []byte("\ufeff")) }

func (s *server) call(w http.ResponseWriter, r *http.Request, request serve.Request) {
	if accept := r.Header.Get("Accept"); !strings.Contains(accept, streamType) || strings.Contains(accept, jsonType) {
		reply(w, s.service.Call(r.Context(), request))
		return
	}
	stream := &eventStream{w: w}
	request.Notify = stream.notify
	stream.end(s.service.Call(r.Context(), request))
}

// inRun serves a tool whose run, and any arguments, are in the path.
func (s *server) inRun(tool string, arguments func(*http.Request) any) func(http.ResponseWriter, *http.Request, serve.Caller) {
	return func(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
		request := serve.Request{Caller: caller, Tool: tool, RunID: r.PathValue("run_id")}
		if arguments != nil {
			request.Arguments, _ = evidence.Marshal(arguments(r)) // they are strings
		}
		reply(w, s.service.Call(r.Context(), request))
	}
}

func (s *server) listTools(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
	var list toolList
	menu, err := s.service.Menu(r.Context(), caller)
	if err == nil {
		list.Instructions = menu.Instructions
		for _, tool := range menu.Listed {
			list.Tools = append(list.Tools, tool.Definition)
		}
	}
	s.answer(w, caller, list, err)
}

func (s *server) listRuns(w http.ResponseWriter, r *http.Request, caller serve.Caller) {
	query := r.URL.Query()
	limit, err := strconv.Atoi(cmp.Or(query.Get("limit"), "100"))
	if err != nil || limit < 1 || limit > maxPage || query.Has("limit") && query.Get("limit") == "" || len(query["limit"]) > 1 || len(query["before"]) > 1 {
		refuse(w, capability.InvalidRequest, "give before at most once, and limit as one number from 1 to %d", maxPage)
		return
	}
	runs, err := s.service.ListRuns(caller, query.Get("before"), limit)
	s.answer(w, caller, runList{runs}, err)
}
