package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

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

func TestServeRefusesAConnectionPastItsLimit(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t), "--app", "inventory")
	var conn net.Conn
	for range 4095 {
		var err error
		if conn, err = net.Dial("tcp", strings.TrimPrefix(s.url, "http://")); err != nil {
			t.Skip("this machine allows too few connections:", err)
		}
		defer conn.Close()
		fmt.Fprint(conn, "GET /none HTTP/1.1\r\nHost: localhost\r\n\r\n") // a silent one would soon be closed
	}
	s.expect(http.StatusOK, "GET /healthz", "")
	other := *s
	other.client = &http.Client{Transport: new(http.Transport)}
	if reply := other.expect(http.StatusTooManyRequests, "GET /healthz", ""); !strings.Contains(reply, "4096 connections") {
		t.Error(reply)
	}
	s.call("catalog.open", openWarehouse)
	conn.Close()
	harness.Eventually(t, "there is room again", func() bool {
		status, _, _ := other.try("GET /healthz", "")
		return status == http.StatusOK
	})
}

func TestServeCountsSessionsThatBeginTogether(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t), "--app", "inventory")
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
	var begun, refused atomic.Int64
	var clients sync.WaitGroup
	for range 32 {
		clients.Go(func() {
			for range 34 {
				if status, reply, _ := s.try("POST /mcp", initialize, "Accept", "application/json, text/event-stream"); status == http.StatusOK {
					begun.Add(1)
				} else if status == http.StatusTooManyRequests && strings.Contains(reply, "1024 sessions") {
					refused.Add(1)
				}
			}
		})
	}
	if clients.Wait(); begun.Load() != 1024 || refused.Load() != 64 {
		t.Errorf("%d sessions began, and %d were refused", begun.Load(), refused.Load())
	}
}

func TestServeRefusesTooManyValuesBeforeDecodingThem(t *testing.T) {
	t.Parallel()
	s := startServing(harness.New(t), "--app", "inventory")
	list := "[" + strings.Repeat("0,", 2_000_000) + "0]"
	for _, route := range []string{"POST /v1/tools/upload_file", "POST /mcp", "POST /a2a"} {
		if reply := s.expect(http.StatusRequestEntityTooLarge, route, list); !strings.Contains(reply, "2 million values") {
			t.Error(reply)
		}
	}
	id := s.call("catalog.open", openWarehouse).Get("run_id").Str
	s.expect(http.StatusOK, "PUT /v1/runs/"+id+"/files/list.json", list)
	s.Stdin = `{"jsonrpc":"2.0","method":"ping","params":` + list + `,"id":7}` + "\n"
	wantAt(t, gjson.Parse(s.Run("capstone", "serve", "--stdio", "--app", "inventory").Exits(0).Stdout), "id", "7", "error.code", "-32600")
}
