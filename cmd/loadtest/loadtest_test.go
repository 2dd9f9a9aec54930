package main

import (
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/handlers"
	"github.com/sudokudb/sudokudb/store/pgtest"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// Nothing is sent here: making a client opens no connection.
func TestOnlyLoopbackIsATarget(t *testing.T) {
	for addr, allowed := range map[string]bool{"127.0.0.1:8080": true, "[::1]:80": true, "192.0.2.1:80": false, "0.0.0.0:80": false, "localhost:80": false} {
		if _, err := newClient(addr); (err == nil) != allowed {
			t.Errorf("%s: %v", addr, err)
		}
	}
}

func TestPercentiles(t *testing.T) {
	var timings []timing
	for ms := 200; ms > 0; ms-- {
		timings = append(timings, timing{path: "/", took: time.Duration(ms) * time.Millisecond})
	}
	if got := summary(timings); got != "100.0\t198.0\t200.0\t/" {
		t.Errorf("got %q", got)
	}
}

func TestBuildAndRun(t *testing.T) {
	s := storetest.New(t)
	if err := build(t.Context(), s, 1500, io.Discard); err != nil {
		t.Fatal(err)
	}
	if err := build(t.Context(), s, 1500, io.Discard); err == nil {
		t.Error("synthetic rows were added to a catalogue that has puzzles")
	}
	e := engine.New(s, engine.Config{})
	if stats, err := e.Stats(t.Context()); err != nil || stats.Total != 1500 {
		t.Fatalf("%+v, %v", stats, err)
	}
	site, err := handlers.New(e, handlers.Config{})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(site)
	defer server.Close()
	var out strings.Builder
	err = plan{addr: server.Listener.Addr().String(), only: "filter", requests: 10, clients: 2}.run(t.Context(), &out)
	if err != nil || strings.Count(out.String(), "\t10\t0\t") != len(filters()) {
		t.Errorf("%v\n%s", err, out.String())
	}
}
