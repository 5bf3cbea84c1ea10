package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"capstone/validation/harness"
)

func padded(text string, size int) string { return text + strings.Repeat(" ", size-len(text)) }

func TestStatedLimitsFromBothSides(t *testing.T) {
	t.Parallel()
	network, err := os.ReadFile("testdata/stored/run-1/domains/grid/inputs/nine.m")
	if err != nil {
		t.Fatal(err)
	}
	s := harness.New(t)
	send := func(command string) func(int) harness.Result {
		return func(size int) harness.Result {
			s.Stdin = padded(`{"request_id":"1","capability":"model.list","arguments":{}`, size-1) + "}" + map[string]string{"serve": "\n"}[command]
			defer func() { s.Stdin = "" }()
			return s.Run("gridctl", command, "--workspace", "ws")
		}
	}
	for _, c := range []struct {
		limit   int
		refusal string
		try     func(size int) harness.Result
	}{
		{64 << 10, "longer than 64 KiB", func(size int) harness.Result {
			return s.Run("grid-agent", "run", "--offline", padded("What are the losses of case9", size-1)+"?")
		}},
		{16 << 20, "larger than 16 MiB", func(size int) harness.Result {
			return s.Run("grid-agent", "analysis", "--offline", "--instructions", s.Write("study.txt", padded(lossesQuestion, size)))
		}},
		{64 << 20, "larger than 64 MiB", send("request")},
		{64 << 20, "larger than 64 MiB", send("serve")},
		{2000, "2000 files", func(count int) harness.Result {
			s.Write("folder/nine.m", string(network))
			for i := range count - 1 {
				s.Write(fmt.Sprint("folder/", i), "")
			}
			return s.Run("gridctl", "inspect", "folder")
		}},
	} {
		c.try(c.limit).Exits(0)
		if c.try(c.limit+1).Says(c.refusal).Status == 0 {
			t.Errorf("it said %q, and succeeded", c.refusal)
		}
	}
}

func TestServeLimitsARunsFilesAndACallsArguments(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t), "--app", "inventory")
	arguments := strings.TrimSuffix(openWarehouse, "}")
	id := s.call("catalog.open", "%s}", padded(arguments, 8<<20-1)).Get("run_id").Str
	s.expect(http.StatusRequestEntityTooLarge, "POST /v1/tools/catalog.open", padded(arguments, 8<<20)+"}")
	for i := range 64 {
		s.expect(http.StatusOK, fmt.Sprint("PUT /v1/runs/", id, "/files/", i), "x")
	}
	if reply := s.expect(http.StatusConflict, "PUT /v1/runs/"+id+"/files/more", "x"); !strings.Contains(reply, "up to 64 files") {
		t.Error(reply)
	}
}
