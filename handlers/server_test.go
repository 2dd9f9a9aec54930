package handlers

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store/pgtest"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// testSite is the whole site on a loopback port, over a database of its own.
type testSite struct {
	*server
	t   *testing.T
	app *echo.Echo
	URL string
	// client follows no redirect.
	client *http.Client
}

func newTestSite(t *testing.T) *testSite {
	t.Helper()
	return serveTestSite(t, engine.New(storetest.New(t), engine.Config{}), Config{})
}

func serveTestSite(t *testing.T, e *engine.Engine, config Config) *testSite {
	t.Helper()
	s, app, err := newServer(e, config)
	if err != nil {
		t.Fatal(err)
	}
	listener := httptest.NewServer(answerHeadAsGet(app))
	t.Cleanup(listener.Close)
	client := listener.Client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &testSite{server: s, t: t, app: app, URL: listener.URL, client: client}
}

// answer is a response, read.
type answer struct {
	status int
	header http.Header
	body   string
}

func (site *testSite) get(path string, headers ...string) answer {
	site.t.Helper()
	return site.do(http.MethodGet, path, "", headers...)
}

// do sends a request, with headers as names and values in turn. Every answer of the API is held
// against the OpenAPI description.
func (site *testSite) do(method, path, body string, headers ...string) answer {
	site.t.Helper()
	request, err := http.NewRequestWithContext(site.t.Context(), method, site.URL+path, strings.NewReader(body))
	if err != nil {
		site.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := site.client.Do(request)
	if err != nil {
		site.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		site.t.Fatal(err)
	}
	site.checkAgainstDescription(request, response, text)
	return answer{response.StatusCode, response.Header, string(text)}
}

// decode reads the JSON of an answer that must have this status.
func decode[T any](t *testing.T, a answer, status int) (value T) {
	t.Helper()
	if a.status != status {
		t.Fatalf("status %d, want %d: %s", a.status, status, a.body)
	}
	if err := json.Unmarshal([]byte(a.body), &value); err != nil {
		t.Fatalf("%v: %s", err, a.body)
	}
	return value
}

var description = sync.OnceValues(func() (*openapi3.T, error) {
	text, err := loadOpenAPI()
	if err != nil {
		return nil, err
	}
	return openapi3.NewLoader().LoadFromData(text)
})

var describedRoutes = sync.OnceValues(func() (routers.Router, error) {
	document, err := description()
	if err != nil {
		return nil, err
	}
	return legacy.NewRouter(document) // which validates the document
})

func (site *testSite) checkAgainstDescription(request *http.Request, response *http.Response, body []byte) {
	site.t.Helper()
	if !strings.HasPrefix(request.URL.Path, apiPrefix+"/") || request.Method == http.MethodHead || request.Method == http.MethodOptions {
		return
	}
	router, err := describedRoutes()
	if err != nil {
		site.t.Fatal(err)
	}
	local := request.Clone(request.Context())
	local.URL.Scheme, local.URL.Host = "", ""
	route, parameters, err := router.FindRoute(local)
	if err != nil {
		if response.StatusCode < http.StatusBadRequest {
			site.t.Errorf("%s %s is not described: %v", request.Method, request.URL.Path, err)
		}
		return
	}
	err = openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: local, PathParams: parameters, Route: route},
		Status:                 response.StatusCode, Header: response.Header, Body: io.NopCloser(bytes.NewReader(body)),
		Options: &openapi3filter.Options{
			IncludeResponseStatus: true,
			ExcludeResponseBody:   response.StatusCode < http.StatusBadRequest && strings.Split(response.Header.Get("Content-Type"), ";")[0] != "application/json",
		},
	})
	if err != nil {
		site.t.Errorf("%s %s does not answer as described: %v", request.Method, request.URL, err)
	}
}
