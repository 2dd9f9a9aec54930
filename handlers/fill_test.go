package handlers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/handlers/browsertest"
)

func TestFillTargetsByAPI(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	site.addUngraded(sampler...)
	headers := append(site.bearer(), "Content-Type", "application/json")
	send := func(method, path, body string) answer { return site.do(method, "/api/v1/fill"+path, body, headers...) }

	added := decode[savedTargetJSON](t, send("POST", "/targets", `{"name": "Sparse", "filter": "max_givens=23", "stock": 9}`), http.StatusCreated)
	path := fmt.Sprint("/targets/", added.Key)
	decode[savedTargetJSON](t, send("PUT", path, `{"name": "Sparse", "filter": "max_givens=23", "stock": 8, "paused": true}`), http.StatusOK)
	decode[struct{}](t, send("PUT", "/settings", `{"interval_seconds": 600, "share_percent": 25}`), http.StatusOK)
	got := send("GET", "", "").body
	if !strings.Contains(got, `"filter":"max_givens=23","stock":8,"paused":true,"have":1`) || !strings.Contains(got, `"share_percent":25`) {
		t.Errorf("got %s", got)
	}
	for body, reason := range map[string]string{
		`{"name": "Sparse", "stock": 1}`:                                   "another target",
		`{"name": "", "stock": 1}`:                                         "name",
		`{"name": "x", "stock": 0}`:                                        "stock",
		`{"name": "x", "stock": 1, "filter": "max_givens=16"}`:             "17",
		`{"name": "x", "stock": 1, "filter": "colour=easy"}`:               "colour",
		`{"name": "x", "stock": 1, "filter": "level=easy&hardest=x-wing"}`: "x-wing",
	} {
		if got := decode[problem](t, send("POST", "/targets", body), http.StatusBadRequest); !strings.Contains(strings.ToLower(got.Detail), reason) {
			t.Errorf("%s: %+v", body, got)
		}
	}
	decode[problem](t, send("PUT", "/settings", `{"interval_seconds": 600, "share_percent": 0}`), http.StatusBadRequest)
	if run, deleted, again := send("POST", "/run", ""), send("DELETE", path, ""), send("DELETE", path, ""); run.status != http.StatusAccepted ||
		deleted.status != http.StatusNoContent || again.status != http.StatusNotFound {
		t.Errorf("run %d, delete %d, delete again %d", run.status, deleted.status, again.status)
	}
}

func TestFillTargetsInABrowser(t *testing.T) {
	b := browsertest.New(t)
	site := newTestSite(t)
	site.signInBrowser(b, "/admin/fill/targets/new")
	b.Fill("[name=name]", "<Weekend>")
	b.Fill("[name=max_givens]", "16")
	b.ExpectError("status of 400")
	b.Follow("main form button")
	b.WaitText(".notice", "17")
	b.Audit("fill-target")
	b.Fill("[name=max_givens]", "30")
	b.Follow("main form button")
	b.WaitText("tbody tr:last-child", "<Weekend>")
	b.WaitText("tbody tr:last-child", "givens up to 30")
	b.Follow("tbody tr:last-child button")
	b.WaitText("tbody tr:last-child .tag", "Paused")
	b.Audit("fill")
}
