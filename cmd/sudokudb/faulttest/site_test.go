//go:build linux || darwin

package faulttest

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
)

// site is a running server.
type site struct {
	*process
	url string
}

func (c *catalogue) serve(args ...string) *site {
	c.t.Helper()
	return siteOf(c.start(append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...))
}

func siteOf(p *process) *site {
	p.t.Helper()
	return &site{p, "http://" + p.await(`addr=(127\.0\.0\.1:\d+)`)}
}

func (c *catalogue) token() string {
	return strings.TrimSpace(c.run("admin", "token", "create", "test"))
}

type answer struct {
	status int // 0 if there was none
	header http.Header
	body   string
}

var client = &http.Client{
	Timeout:       patience,
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// do takes headers as names and values in turn.
func (s *site) do(method, path string, body io.Reader, headers ...string) answer {
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, body)
	if err != nil {
		return answer{body: err.Error()}
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := client.Do(request)
	if err != nil {
		return answer{body: err.Error()}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{body: err.Error()}
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

func (s *site) get(path string, headers ...string) answer {
	return s.do(http.MethodGet, path, nil, headers...)
}

func getJSON[T any](s *site, path string, headers ...string) (value T) {
	s.t.Helper()
	got := s.get(path, headers...)
	if got.status != http.StatusServiceUnavailable { // a busy machine; the caller is polling
		if err := json.Unmarshal([]byte(got.body), &value); err != nil || got.status != http.StatusOK {
			s.t.Fatalf("GET %s: status %d: %s", path, got.status, got.body)
		}
	}
	return value
}

type stats struct{ Total, Ungraded int }

func (s *site) stats() stats { return getJSON[stats](s, "/api/v1/stats") }

func (s *site) send(token, path string) answer {
	file, err := os.Open(path)
	if err != nil {
		return answer{body: err.Error()}
	}
	defer file.Close()
	return s.do(http.MethodPost, "/api/v1/imports", file, "Authorization", "Bearer "+token)
}

// upload returns the address of an import that has been acknowledged.
func (s *site) upload(token, path string) string {
	s.t.Helper()
	got := s.send(token, path)
	if got.status != http.StatusAccepted {
		s.t.Fatalf("upload: status %d: %s", got.status, got.body)
	}
	return got.header.Get("Location")
}

// awaitImport waits for an import in which every line is a new puzzle.
func (s *site) awaitImport(token, location string, puzzles int) {
	s.t.Helper()
	type report struct {
		State                      string
		Added, Duplicates, Refused int
	}
	var got report
	took := eventually(s.t, "the import ends", func() bool {
		got = getJSON[report](s, location, "Authorization", "Bearer "+token)
		return got.State == "done" || got.State == "failed"
	})
	if got != (report{State: "done", Added: puzzles}) {
		s.t.Fatalf("the import of %d puzzles ended as %+v", puzzles, got)
	}
	s.t.Logf("the import was done after %v", took)
}
