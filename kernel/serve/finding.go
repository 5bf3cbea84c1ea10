package serve

import (
	"context"
	"slices"

	"capstone/kernel/capability"
	"capstone/kernel/serve/token"
	"capstone/kernel/toolbox"
)

// The names of the tools that the surfaces use themselves.
const (
	CallTool   = "call_tool"
	ReadResult = "read_result"
	Ask        = "ask"
	UploadFile = "upload_file"
	StartRun   = "start_run"
	FinishRun  = "finish_run"
)

type (
	search struct {
		Query string `json:"query"`
	}
	matches struct {
		Matches []toolbox.Match `json:"matches"`
	}
	named struct {
		Name string `json:"name"`
	}
	indirectCall struct {
		Name      string         `json:"name"`
		Arguments map[string]any `json:"arguments,omitzero"`
	}
	page struct {
		Handle  string `json:"handle"`
		Pointer string `json:"pointer,omitzero"`
		Offset  int    `json:"offset,omitzero" jsonschema:"minimum=0,maximum=1000000000"`
	}
)

// findingTools reach any number of capabilities through a listing of constant size.
func findingTools() []*Tool {
	find := NewTool("find_tools", "Search the tools and the guides by keywords.", token.Read, NoRun,
		func(_ context.Context, r *Request, in search) (matches, error) {
			var unlisted []toolbox.Match
			for _, tool := range r.Menu.All {
				if tool.Unlisted {
					unlisted = append(unlisted, toolbox.Match{Tool: tool.Name, Summary: tool.Description})
				}
			}
			return matches{r.Menu.Catalog.Search(in.Query, 10, unlisted...)}, nil
		})
	describe := NewTool("describe_tool", "Give a tool's arguments and result.", token.Read, NoRun, describeTool)
	call := NewTool(CallTool, "Call a tool that find_tools found. Its result becomes evidence.", token.Read, NoRun,
		func(context.Context, *Request, indirectCall) (struct{}, error) {
			return struct{}{}, Refuse(capability.Unsupported, "%s cannot call itself", CallTool)
		})
	call.relays, call.Output = true, viewSchema("{}")
	call.addRunID()
	guide := NewTool("read_guide", "Read a guide to a concept.", token.Read, SharedRun, readGuide)
	read := NewTool(ReadResult, "Read an earlier result, or the list at a JSON Pointer in it from an offset.", token.Read, NoRun, readResult)
	read.Output = viewSchema("{}")
	read.addRunID()
	return []*Tool{find, describe, call, guide, read}
}

func describeTool(_ context.Context, r *Request, in named) (Definition, error) {
	tool, _ := r.Menu.find(in.Name)
	if !slices.Contains(r.Menu.All, tool) {
		return Definition{}, r.Menu.Catalog.Unknown(in.Name)
	}
	definition := tool.Definition
	definition.Output = tool.WholeOutput()
	return definition, nil
}

func readGuide(_ context.Context, r *Request, in named) (capability.Guide, error) {
	guide, ok := r.Menu.Catalog.Guide(in.Name)
	if !ok {
		return guide, Refuse(NotFound, "there is no guide %.80q; search with find_tools", in.Name)
	}
	r.Run.Scope.AddGuide(guide.Text)
	return guide, nil
}

func readResult(_ context.Context, r *Request, in page) (toolbox.View, error) {
	source, err := r.source(in.Handle)
	if err != nil {
		return toolbox.View{}, err
	}
	view, err := toolbox.Page(in.Handle, source.Record, in.Pointer, in.Offset, r.ResultBytes)
	if err != nil {
		return view, Refuse(NotFound, "%v", err)
	}
	return view, nil
}
