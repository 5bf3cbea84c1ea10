package main

import (
	"context"
	"errors"
	"net/http"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"

	"capstone/kernel/evidence"
	"capstone/kernel/model"
)

// openaiOptions leaves retries to the loop, which records each one.
func (x *exchange) openaiOptions() []option.RequestOption {
	return []option.RequestOption{option.WithBaseURL(x.BaseURL), option.WithAPIKey(x.Key), option.WithHTTPClient(x), option.WithMaxRetries(0)}
}

// openaiFailure reads the event behind an error that the SDK met in a stream.
func (x *exchange) openaiFailure(err error) error {
	if inStream, ok := errors.AsType[*ssestream.StreamError](err); ok {
		return x.classify(http.StatusOK, inStream.Event.Data)
	}
	return err
}

// withoutReasoning matches the models that refuse a request for encrypted reasoning.
var withoutReasoning = regexp.MustCompile(`^(gpt-[34]|chatgpt)|-chat`)

func responsesRequest(x *exchange) responses.ResponseNewParams {
	params := responses.ResponseNewParams{
		Model: x.Model, Instructions: openai.String(x.Request.System), Store: openai.Bool(false),
		PromptCacheKey: openai.String(evidence.Sum([]byte(x.Request.System)).Hex()[:32]),
	}
	if !withoutReasoning.MatchString(x.Model) {
		params.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
	}
	if x.MaxOutputTokens > 0 {
		params.MaxOutputTokens = openai.Int(x.MaxOutputTokens)
	}
	for _, tool := range x.Request.Tools {
		// Unless strict is turned off, optional arguments arrive filled with zeros.
		params.Tools = append(params.Tools, param.Override[responses.ToolUnionParam](verbatim(
			object{"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Parameters, "strict": false})))
	}
	for _, message := range x.Request.Messages {
		for _, item := range responsesItems(message) {
			params.Input.OfInputItemList = append(params.Input.OfInputItemList, param.Override[responses.ResponseInputItemUnionParam](verbatim(item)))
		}
	}
	return params
}

func responsesItems(message model.Message) (items []object) {
	for _, result := range message.Results {
		items = append(items, object{"type": "function_call_output", "call_id": result.CallID, "output": result.Content})
	}
	partType := map[model.Role]string{model.User: "input_text", model.Assistant: "output_text"}[message.Role]
	return append(items, replayed(message, "function_call", func(text string) object {
		return object{"type": "message", "role": message.Role, "content": []object{{"type": partType, "text": text}}}
	}, func(call model.Call) object {
		return object{"type": "function_call", "call_id": call.ID, "name": call.Name, "arguments": string(validArguments(call))}
	})...)
}

func viaResponses(ctx context.Context, x *exchange) (model.Reply, error) {
	service := responses.NewResponseService(x.openaiOptions()...)
	var items []responses.ResponseOutputItemUnion
	var final *responses.Response
	err := drain(x, service.NewStreaming(ctx, responsesRequest(x)), func(event responses.ResponseStreamEventUnion) error {
		switch event.Type {
		case "response.output_item.done":
			items = append(items, event.Item)
		case "response.completed", "response.incomplete":
			final = &event.Response
		case "response.failed", "error":
			return x.classify(http.StatusOK, []byte(event.RawJSON()))
		}
		return nil
	})
	switch {
	case final == nil && err != nil:
		return model.Reply{}, x.openaiFailure(err)
	case final == nil:
		return model.Reply{}, errCutStream
	case final.IncompleteDetails.Reason == "content_filter":
		return model.Reply{}, errFiltered
	case len(final.Output) > 0: // the ChatGPT backend leaves it empty
		items = final.Output
	}
	usage := model.Usage{Input: final.Usage.InputTokens, Cached: final.Usage.InputTokensDetails.CachedTokens, Output: final.Usage.OutputTokens}
	return model.Reply{Message: responsesMessage(items), CutOff: final.Status == "incomplete", Usage: usage}, nil
}

func responsesMessage(items []responses.ResponseOutputItemUnion) (message model.Message) {
	var replay []object
	for _, item := range items {
		var fields object
		if json.Unmarshal([]byte(item.RawJSON()), &fields) != nil {
			continue
		}
		switch item.Type {
		case "function_call":
			call := item.AsFunctionCall()
			message.Calls = append(message.Calls, model.Call{ID: call.CallID, Name: call.Name, Arguments: call.Arguments})
		case "message":
			delete(fields, "id") // nothing is stored for it to name
			for _, part := range item.Content {
				if fields["phase"] != "commentary" {
					message.Text += part.Text + part.Refusal
				}
			}
		default:
			if item.EncryptedContent == "" {
				continue
			}
		}
		replay = append(replay, fields)
	}
	message.Replay = jsonOf(replay)
	return message
}
