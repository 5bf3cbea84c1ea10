package main

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/model"
)

// usualOutputTokens is sent because this API has no default. It leaves room for thinking.
const usualOutputTokens = 16384

// messagesRequest marks two places for the cache: the end of the prefix that
// every request shares, and the end of this one, which the next starts with.
func messagesRequest(x *exchange) anthropic.MessageNewParams {
	params := anthropic.MessageNewParams{
		Model: x.Model, MaxTokens: cmp.Or(x.MaxOutputTokens, usualOutputTokens),
		System: []anthropic.TextBlockParam{{Text: x.Request.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}},
	}
	for _, tool := range x.Request.Tools {
		params.Tools = append(params.Tools, param.Override[anthropic.ToolUnionParam](verbatim(
			object{"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters})))
	}
	for i, message := range x.Request.Messages {
		role, blocks := "user", messagesBlocks(message)
		if message.Role == model.Assistant {
			role = "assistant"
		}
		if i == len(x.Request.Messages)-1 && len(blocks) > 0 {
			blocks[len(blocks)-1]["cache_control"] = object{"type": "ephemeral"}
		}
		params.Messages = append(params.Messages, param.Override[anthropic.MessageParam](verbatim(object{"role": role, "content": blocks})))
	}
	return params
}

func messagesBlocks(message model.Message) (blocks []object) {
	for _, result := range message.Results {
		blocks = append(blocks, object{"type": "tool_result", "tool_use_id": result.CallID, "content": result.Content, "is_error": result.Failed})
	}
	return append(blocks, replayed(message, "tool_use", func(text string) object {
		return object{"type": "text", "text": text}
	}, func(call model.Call) object {
		return object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": jsontext.Value(validArguments(call))}
	})...)
}

func viaMessages(ctx context.Context, x *exchange) (model.Reply, error) {
	service := anthropic.NewMessageService(option.WithBaseURL(strings.TrimSuffix(x.BaseURL, "/v1")), option.WithAPIKey(x.Key), option.WithHTTPClient(x), option.WithMaxRetries(0))
	var whole anthropic.Message
	// The arguments are kept as written, since the SDK may mend those that are not JSON.
	written := map[int64][]byte{}
	err := drain(x, service.NewStreaming(ctx, messagesRequest(x)), func(event anthropic.MessageStreamEventUnion) error {
		if event.Type == "content_block_delta" && event.Delta.Type == "input_json_delta" {
			written[event.Index] = append(written[event.Index], event.Delta.PartialJSON...)
			return nil
		}
		return whole.Accumulate(event)
	})
	if inStream, ok := errors.AsType[*anthropic.Error](err); ok {
		err = x.classify(http.StatusOK, []byte(inStream.RawJSON()))
	}
	switch {
	case err != nil:
		return model.Reply{}, err
	case whole.StopReason == "":
		return model.Reply{}, errCutStream
	case whole.StopReason == anthropic.StopReasonRefusal:
		return model.Reply{}, errFiltered
	case whole.StopReason == "model_context_window_exceeded":
		return model.Reply{}, model.Errorf(model.Overflow, "the reply did not fit into the model's context")
	}
	used := whole.Usage
	usage := model.Usage{Input: used.InputTokens + used.CacheReadInputTokens + used.CacheCreationInputTokens, Cached: used.CacheReadInputTokens, Output: used.OutputTokens}
	return model.Reply{Message: messagesMessage(whole.Content, written), CutOff: whole.StopReason == anthropic.StopReasonMaxTokens, Usage: usage}, nil
}

func messagesMessage(blocks []anthropic.ContentBlockUnion, written map[int64][]byte) (message model.Message) {
	var replay []object
	for i, block := range blocks {
		switch block.Type {
		case "text":
			if message.Text += block.Text; strings.TrimSpace(block.Text) != "" { // an empty block is refused
				replay = append(replay, object{"type": "text", "text": block.Text})
			}
		case "thinking":
			replay = append(replay, object{"type": "thinking", "thinking": block.Thinking, "signature": block.Signature})
		case "redacted_thinking":
			replay = append(replay, object{"type": "redacted_thinking", "data": block.Data})
		case "tool_use":
			message.Calls = append(message.Calls, model.Call{ID: block.ID, Name: block.Name, Arguments: cmp.Or(string(written[int64(i)]), string(block.Input))})
			replay = append(replay, object{"type": "tool_use"})
		}
	}
	message.Replay = jsonOf(replay)
	return message
}
