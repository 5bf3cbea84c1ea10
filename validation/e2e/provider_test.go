package e2e

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"capstone/kernel/run"
	"capstone/validation/harness"
)

func forEachFormat(t *testing.T, test func(*testing.T, wireFormat)) {
	t.Parallel()
	for _, format := range wireFormats {
		t.Run(format.provider, func(t *testing.T) {
			t.Parallel()
			test(t, format)
		})
	}
}

func wantIn(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from …%s", want, text[max(len(text)-1500, 0):])
		}
	}
}

func TestModelAnswersInEachFormat(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format wireFormat) {
		s := newProviderServer(t, format, opensCase39, solvesFlow, says("The losses are 43.6 MW."), givesLosses)
		if result := s.answers(4).Says("calling grid_context_open"); strings.Contains(result.Stdout+result.Stderr, "43.6 MW") {
			t.Error("the rejected number was shown")
		}
		requests := s.received()
		wantIn(t, requests[1].Raw, format.reasoning)
		wantIn(t, requests[3].Raw, "is not bound to evidence", "{{r2:/summary/total_active_loss_mw}} is")
		wantIn(t, s.headers[0].Get("Authorization")+s.headers[0].Get("X-Api-Key"), plantedKey)
		wantIn(t, s.Read("runs/q", run.EventsFile), `"input_tokens":70`, `"output_tokens":7`, "answer.rejected")
		const prefix = `[instructions,system,messages.#(role=="system"),tools]`
		if requests[0].Get(prefix).Raw != requests[3].Get(prefix).Raw {
			t.Error("the prefix changed between requests")
		}
		tools := requests[0].Get("tools")
		if t.Logf("%d bytes of tools", len(tools.Raw)); len(tools.Raw) > 8000 || len(tools.Array()) < 10 {
			t.Errorf("the first request has %d tools in %d bytes", len(tools.Array()), len(tools.Raw))
		}
		if format.provider == "openai" && requests[0].Get(`[store,tools.0.strict,include]`).Raw != `[false,false,["reasoning.encrypted_content"]]` {
			t.Errorf("got %s", requests[0].Get(`[store,tools.0.strict,include]`))
		}
		s.Run("capstone", "verify", "runs/q").Exits(0)
	})
}

func TestPassingFailuresAreRetried(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format wireFormat) {
		s := newProviderServer(t, format,
			fails(429, `{"error":{"message":"slow down"}}`, "Retry-After", "1"), fails(500, "<html>oops</html>"), opensCase39,
			breaksOff, streams(format.streamError), solvesFlow, stalls, givesLosses)
		s.with("TIMEOUT_SECONDS=3").answers(8).Says("HTTP 429: slow down", "HTTP 500", "the stream ended", "try later", "silent for 3s")
		if wait := s.times[1].Sub(s.times[0]); wait < time.Second {
			t.Errorf("Retry-After was one second, and the wait %v", wait)
		}
		if strings.Count(s.Read("runs/q", run.EventsFile), `"call.started"`) != 2 {
			t.Error("a call from a cut stream was run")
		}
	})
}

func TestBadArgumentsComeBackAsErrors(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format wireFormat) {
		s := newProviderServer(t, format,
			replies(said{calls: [][2]string{{"grid_context_open", `{"model_id":"case9`}, {"grid_context_open", `{"model":1}`}, {"shell", `{"command":"ls"}`}}}),
			replies(said{calls: [][2]string{{"grid_context_open", `{"model_id":"case9"}`}}, stopped: true}),
			replies(said{}), opensCase39, solvesFlow, givesLosses)
		s.answers(6) // the handle r2 shows that none of the first calls ran
		wantIn(t, s.received()[3].Raw, "not one JSON object", "missing properties: 'model_id'", "there is no tool", "cut off at the output limit", "the answer is empty")
	})
}

func TestOverflowIsCompacted(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format wireFormat) {
		tooLong := fails(400, format.tooLong)
		s := newProviderServer(t, format, opensCase39, solvesFlow, tooLong, tooLong, givesLosses)
		s.answers(5)
		requests := s.received()
		if len(requests[3].Raw) >= len(requests[2].Raw) || len(requests[4].Raw) >= len(requests[3].Raw) {
			t.Error("the requests did not get shorter")
		}
		wantIn(t, requests[4].Raw, lossesQuestion, "r1: context.open", "{{r1:/context_ref}}=context:sha256:")
	})
}

func TestProviderFailuresSayWhy(t *testing.T) {
	t.Parallel()
	responses, chat, messages := wireFormats[0], wireFormats[1], wireFormats[2]
	busy := fails(503, "", "Retry-After-Ms", "1")
	for want, c := range map[string]struct {
		format    wireFormat
		responses []response
	}{
		"HTTP 401: no such key":        {responses, []response{fails(401, `{"error":{"message":"no such key"}}`)}},
		"Service Unavailable":          {responses, []response{busy, busy, busy}},
		"a wait of 1h0m0s":             {responses, []response{fails(429, "", "Retry-After", "3600")}},
		"HTTP 307":                     {messages, []response{fails(307, "", "Location", "/elsewhere")}},
		"insufficient balance":         {messages, []response{fails(500, `{"type":"error","error":{"type":"api_error","message":"insufficient balance (1008)"}}`)}},
		"no balance":                   {chat, []response{fails(429, `{"base_resp":{"status_code":1008,"status_msg":"no balance"}}`)}},
		"HTTP 403: mid-stream":         {chat, []response{streams(chatChunk(fields{"content": "The"}), fields{"error": fields{"code": 403, "message": "mid-stream"}})}},
		"prompt is too long":           {messages, []response{fails(400, messages.tooLong)}},
		"Provider error: unknown tool": {chat, []response{fails(200, `{"error":{"code":400,"message":"Provider error","metadata":{"raw":"unknown tool"}}}`)}},
		"HTTP 402: no credit":          {chat, []response{streams(fields{"choices": []fields{{"error": fields{"code": 402, "message": "no credit"}}}})}},
		"check the base URL":           {chat, []response{fails(200, `{"status":"ok"}`)}},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			s := newProviderServer(t, c.format, c.responses...)
			var out run.Output
			s.ask().Exits(1).JSON(&out)
			if wantIn(t, out.Core.Turns[0].Answer, want); len(s.received()) != len(c.responses) {
				t.Errorf("got %d requests, want %d", len(s.received()), len(c.responses))
			}
		})
	}
}

func TestFallbackModelTakesOver(t *testing.T) {
	t.Parallel()
	format := wireFormats[2]
	s := newProviderServer(t, format, opensCase39, fails(500, ""), solvesFlow, givesLosses)
	s.with("MAX_RETRIES=0").answers(4, "--fallback-model", "spare")
	if third := s.received()[2]; third.Get("model").Str != "spare" || strings.Contains(third.Raw, "signed") {
		t.Errorf("the fallback got another's name or reasoning: %s", third.Get("[model,messages]"))
	}
}

func TestLocalServerQuirks(t *testing.T) {
	t.Parallel()
	ollama := wireFormats[1]
	ollama.provider = "ollama"
	whole := func(tool, arguments string) fields {
		return chatChunk(fields{"tool_calls": []fields{{"index": 0, "function": fields{"name": tool, "arguments": arguments}}}})
	}
	detail := func(text string) fields {
		return chatChunk(fields{"reasoning_details": []fields{{"type": "reasoning.text", "index": 0, "text": text}}})
	}
	s := newProviderServer(t, ollama,
		streams(detail("first "), detail("open"), whole("grid_context_open", `{"model_id":"case39"}`),
			whole("grid_analysis_run", `{"context_ref":"{{r1:/context_ref}}","operation":"powerflow.ac","options":{}}`), chatEnd("tool_calls", 70)),
		streams(chatChunk(fields{"content": "From half a prompt."}), chatEnd("stop", 1024)),
		streams(chatChunk(fields{"content": "<thi"}), chatChunk(fields{"content": "nk>maybe 40 MW</th"}),
			chatChunk(fields{"content": "ink>The losses are {{r2:/summary/total_active_loss_mw}}."}), chatEnd("stop", 70)))
	s.answers(3, "--model", "small").Says("too long for the model")
	wantIn(t, s.received()[1].Raw, `"reasoning_details":[{"index":0,"text":"first open"`)
	if ids := s.received()[1].Get(ollama.callIDs).Array(); len(ids) != 2 || ids[0].Str == "" || ids[0].Str == ids[1].Str {
		t.Errorf("calls that came with no ids were given %q", ids)
	}
	if key := s.headers[0].Get("Authorization"); key != "" {
		t.Errorf("a local server was sent the key %q", key)
	}
}

func TestANewIDAtTheSameIndexStartsANewCall(t *testing.T) {
	t.Parallel()
	piece := func(id, tool, arguments string) fields {
		return chatChunk(fields{"tool_calls": []fields{{"index": 0, "id": id, "function": fields{"name": tool, "arguments": arguments}}}})
	}
	newProviderServer(t, wireFormats[1], streams(piece("a", "grid_context_open", `{"model_id":`), piece("a", "", `"case39"}`),
		piece("b", "grid_analysis_run", `{"context_ref":"{{r1:/context_ref}}","operation":"powerflow.ac","options":{}}`), chatEnd("tool_calls", 70)), givesLosses).answers(2)
}

func TestDishonestModelLeavesOnlyTheFacts(t *testing.T) {
	t.Parallel()
	lie := says("The losses are 12.5 MW.")
	s := newProviderServer(t, wireFormats[0], opensCase39, solvesFlow, lie, lie, lie)
	var out run.Output
	result := s.ask().Exits(0).JSON(&out).Says("active loss of lines and transformers", "43.6411 MW")
	if strings.Contains(result.Stdout+result.Stderr, "12.5") || out.Core.Turns[0].Status != "declined" || len(out.Core.DiagnosticRefs) != 1 {
		t.Errorf("got %s", result.Stdout)
	}
}

func TestKeyStaysOutOfRunsLogsAndChildren(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format wireFormat) {
		children := 0
		inspect := func(s *providerServer, w http.ResponseWriter, r *http.Request) {
			for _, process := range processesIn(s.Dir) {
				if command, environment, _ := strings.Cut(process, "\n"); !strings.Contains(command, "grid-agent\x00run") {
					if children++; strings.Contains(command+environment, plantedKey) {
						t.Errorf("%q has the key", command)
					}
				}
			}
			fails(500, `{"error":{"message":"bad key `+plantedKey+`"}}`, "Retry-After-Ms", "1")(s, w, r)
		}
		s := newProviderServer(t, format, replies(said{text: plantedKey, calls: [][2]string{{"grid_context_open", `{"model_id":"case39"}`}}}), inspect, solvesFlow, givesLosses)
		s.Env = append(s.Env, "CAPSTONE_LOG=1")
		result := s.answers(4).Says("bad key [key]")
		doctor := s.Run("grid-agent", "doctor").Exits(0)
		written := result.Stdout + result.Stderr + doctor.Stdout + doctor.Stderr
		err := filepath.WalkDir(s.Path("runs"), func(path string, _ fs.DirEntry, err error) error {
			data, _ := os.ReadFile(path)
			written += string(data)
			return err
		})
		if err != nil || strings.Contains(written, plantedKey) {
			t.Errorf("the key was written down (%v)", err)
		}
		if _, err := os.Stat("/proc/self"); err == nil && children < 3 {
			t.Errorf("only %d children were seen", children)
		}
	})
}

// processesIn returns the command line and environment of each process that works in a folder, on Linux.
func processesIn(dir string) (found []string) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if cwd, _ := os.Readlink(process + "/cwd"); cwd == dir {
			command, _ := os.ReadFile(process + "/cmdline")
			environment, _ := os.ReadFile(process + "/environ")
			found = append(found, string(command)+"\n"+string(environment))
		}
	}
	return found
}

func TestOfflineSendsNothing(t *testing.T) {
	t.Parallel()
	newProviderServer(t, wireFormats[0]).ask("--offline").Exits(0).Says("43.6411 MW") // any request fails the test
}

func TestDoctorSaysWhichProviderAndWhy(t *testing.T) {
	t.Parallel()
	s := newProviderServer(t, wireFormats[1]) // any request fails the test
	address := s.Env[len(s.Env)-2]
	s.Env = append(harness.New(t).Env, "OPENAI_API_KEY="+plantedKey)
	s.Run("grid-agent", "doctor").Exits(0).Says("the offline planner answers")
	s.Run("grid-agent", "run", "--online", lossesQuestion).Exits(2).Says("name a provider")
	s.Write(".env", "GRID_AGENT_LLM_PROVIDER=deepseek\n"+address)
	s.Run("grid-agent", "doctor").Exits(1).Says("deepseek from GRID_AGENT_LLM_PROVIDER in .env", "set DEEPSEEK_API_KEY")
	s.Run("grid-agent", "run", lossesQuestion).Exits(1).Says(`"answer_output":"No answer: no credentials`)
	s.Run("capstone", "doctor", "--model", "mine", "--api-key-env", "OPENAI_API_KEY").Exits(0).Says("model mine from --model", "key from OPENAI_API_KEY in the environment")
}
