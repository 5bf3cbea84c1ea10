package main

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/tidwall/gjson"

	"capstone/apps/internal/provider/wire"
	"capstone/kernel/model"
)

var errFiltered = model.Errorf(model.Permanent, "the provider's content filter stopped the reply")

func chatRequest(x *exchange) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{
		Model: x.Model, Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(x.Request.System)},
		StreamOptions: openai.ChatCompletionStreamOptionsParam{IncludeUsage: openai.Bool(true)},
	}
	if x.MaxOutputTokens > 0 && x.Has(wire.MaxTokens) {
		params.MaxTokens = openai.Int(x.MaxOutputTokens)
	} else if x.MaxOutputTokens > 0 {
		params.MaxCompletionTokens = openai.Int(x.MaxOutputTokens)
	}
	for _, tool := range x.Request.Tools {
		params.Tools = append(params.Tools, param.Override[openai.ChatCompletionToolUnionParam](verbatim(object{"type": "function", "function": tool})))
	}
	for _, message := range x.Request.Messages {
		switch message.Role {
		case model.User:
			params.Messages = append(params.Messages, openai.UserMessage(message.Text))
		case model.Assistant:
			params.Messages = append(params.Messages, param.Override[openai.ChatCompletionMessageParamUnion](verbatim(chatReplay(x, message))))
		case model.Tools:
			for _, result := range message.Results {
				params.Messages = append(params.Messages, openai.ToolMessage(result.Content, result.CallID))
			}
		}
	}
	return params
}

func chatReplay(x *exchange, message model.Message) object {
	fields := object{"role": "assistant", "content": message.Text}
	if x.Has(wire.NeedsReasoning) {
		fields["reasoning_content"] = ""
	}
	var original object
	_ = json.Unmarshal(message.Replay, &original) // there is none for another model's reply
	maps.Copy(fields, original)
	var calls []object
	for _, call := range message.Calls {
		calls = append(calls, object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": string(validArguments(call))}})
	}
	if calls != nil {
		fields["tool_calls"] = calls
	}
	return fields
}

func viaChat(ctx context.Context, x *exchange) (model.Reply, error) {
	service := openai.NewChatCompletionService(x.openaiOptions()...)
	reply := chatReply{atIndex: map[int64]*chatCall{}}
	err := drain(x, service.NewStreaming(ctx, chatRequest(x)), func(chunk openai.ChatCompletionChunk) error {
		if gjson.Get(chunk.RawJSON(), "choices.0.error").IsObject() || gjson.Get(chunk.RawJSON(), "base_resp.status_code").Int() != 0 {
			return x.classify(http.StatusOK, []byte(chunk.RawJSON()))
		}
		reply.add(chunk)
		return nil
	})
	// No text has more bytes in a token. Ollama's smallest window is well above the floor.
	const bytesPerToken, floor = 5, 1000
	switch read := reply.usage.Input; {
	case err != nil:
		return model.Reply{}, x.openaiFailure(err)
	case reply.finish == "":
		return model.Reply{}, errCutStream
	case reply.finish == "content_filter":
		return model.Reply{}, errFiltered
	case reply.finish == "error" || reply.finish == "insufficient_system_resource" || reply.finish == "abort":
		return model.Reply{}, model.Errorf(model.Transient, "the provider gave up on the reply (%s)", reply.finish)
	case x.Has(wire.TruncatesSilently) && read > floor && read < int64(x.Request.Bytes()/bytesPerToken):
		return model.Reply{}, model.Errorf(model.Overflow, "the server read only %d tokens of a longer prompt; raise its context length (OLLAMA_CONTEXT_LENGTH)", read)
	}
	return model.Reply{Message: reply.message(), CutOff: reply.finish == "length", Usage: reply.usage}, nil
}

// chatReply gathers a stream. The SDK's own accumulator drops reasoning, and
// merges calls that share an index.
type chatReply struct {
	text, reasoning strings.Builder
	details         []object
	calls           []*chatCall
	atIndex         map[int64]*chatCall
	finish          string
	usage           model.Usage
}

type chatCall struct {
	id, name  string
	arguments strings.Builder
}

func (r *chatReply) add(chunk openai.ChatCompletionChunk) {
	if usage := chunk.Usage; usage.PromptTokens > 0 {
		r.usage = model.Usage{Input: usage.PromptTokens, Cached: usage.PromptTokensDetails.CachedTokens, Output: usage.CompletionTokens}
	}
	if len(chunk.Choices) == 0 {
		return
	}
	delta := chunk.Choices[0].Delta
	r.finish = cmp.Or(chunk.Choices[0].FinishReason, r.finish)
	r.text.WriteString(delta.Content + delta.Refusal)
	r.reasoning.WriteString(gjson.Get(delta.RawJSON(), "reasoning_content").Str)
	for _, detail := range gjson.Get(delta.RawJSON(), "reasoning_details").Array() {
		if fields, ok := detail.Value().(object); ok {
			r.addDetail(fields)
		}
	}
	for _, part := range delta.ToolCalls {
		// Ollama puts every call at index 0. A new id, or a name after whole arguments, starts another.
		call := r.atIndex[part.Index]
		if call == nil || part.ID != "" && call.id != "" && part.ID != call.id || part.ID == "" && part.Function.Name != "" && gjson.Valid(call.arguments.String()) {
			call = &chatCall{}
			r.calls, r.atIndex[part.Index] = append(r.calls, call), call
		}
		call.id, call.name = cmp.Or(call.id, part.ID), cmp.Or(call.name, part.Function.Name)
		call.arguments.WriteString(part.Function.Arguments)
	}
}

// addDetail joins the pieces in which a block of reasoning is streamed.
func (r *chatReply) addDetail(piece object) {
	if count := len(r.details); count > 0 && piece["type"] != "reasoning.encrypted" {
		last := r.details[count-1]
		if string(jsonOf([]any{last["type"], last["index"]})) == string(jsonOf([]any{piece["type"], piece["index"]})) {
			for name, value := range piece {
				start, _ := last[name].(string)
				if more, ok := value.(string); ok && (name == "text" || name == "summary") {
					last[name] = start + more
				} else if value != nil && value != "" {
					last[name] = value
				}
			}
			return
		}
	}
	r.details = append(r.details, piece)
}

func (r *chatReply) message() model.Message {
	message, replay := model.Message{Text: r.text.String()}, object{}
	for _, call := range r.calls {
		message.Calls = append(message.Calls, model.Call{ID: call.id, Name: call.name, Arguments: call.arguments.String()})
	}
	if strings.Contains(message.Text, "</think>") {
		replay["content"] = message.Text
	}
	if r.reasoning.Len() > 0 {
		replay["reasoning_content"] = r.reasoning.String()
	}
	if r.details != nil {
		replay["reasoning_details"] = r.details
	}
	if len(replay) > 0 {
		message.Replay = jsonOf(replay)
	}
	return message
}
