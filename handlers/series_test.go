package handlers

import (
	"archive/zip"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine"
)

func TestSeriesByAPI(t *testing.T) {
	g := newGazette(t, Config{})
	admin := g.bearer()
	call := func(method, path, body string, status int, words string) {
		t.Helper()
		g.want(g.do(method, "/api/v1/series"+path, body, admin...), status, words)
	}
	const weekend = `{"slug": "weekend", "name": "Weekend", "rules": {"saturday": {"level": "easy", "sources": ["stock"]}}}`
	call("POST", "", weekend, 201, `"friday":null,"saturday":{"level":"easy","sources":["stock"]}`)
	call("POST", "", weekend, 409, "already a series")
	call("POST", "", `{"slug": "other", "name": "Other"}`, 201, `"sunday":{"level":"diabolical"`)
	call("POST", "", `{"slug": "third", "name": "Third", "time_zone": "Mars"}`, 400, `"parameter":"time_zone"`)
	call("PATCH", "/weekend", `{"release_time": "07:30", "rules": {"sunday": {}}}`, 200, `"sources":["stock"]},"sunday":{}`)
	call("PATCH", "/weekend", `{"slug": "renamed"}`, 400, "cannot change")
	call("GET", "/weekend", "", 200, `"07:30"`)
	call("GET", "", "", 200, `"slug":"daily"`)
	call("POST", "/weekend/plan", `{"days": 7}`, 200, `{"planned":2,"open":[]}`)
	call("GET", "/weekend/days?from=2028-03-03&to=2028-03-04", "", 200, `"status":"off"`)
	call("GET", "/weekend/days?to=2030-01-01", "", 400, "at most 366 days")
	call("GET", "/weekend/stock", "", 200, `"low":true`)
	call("DELETE", "/weekend", "", 204, "")
	call("GET", "/weekend", "", 404, "no series")
	call("DELETE", "/gazette", "", 409, "has published")

	ran, wednesday := g.planned("2028-02-27"), g.planned("2028-03-01")
	call("PUT", "/gazette/days/2028-03-05", `{"puzzle": "`+ran.Canonical.String()+`"}`, 409, "on 2028-02-27, in another disguise")
	call("POST", "/gazette/days/2028-03-02/swap", `{"with": "2028-03-01"}`, 200, wednesday.ID.String())
	history := "03/04/2021," + wednesday.Canonical.String()
	call("POST", "/gazette/history", history, 400, `"parameter":"dates"`)
	call("POST", "/gazette/history?dates=mdy&dry-run=true", history, 400, "no such parameter")
	call("POST", "/gazette/history?dates=mdy&dry_run", history, 400, `"parameter":"dry_run"`)
	call("POST", "/gazette/history?dates=mdy", history, 200, "for 2028-03-02, which is now open again")
	g.want(g.get("/api/v1/daily/gazette/2021-03-04"), 200, `"puzzle":"`+wednesday.Canonical.String())

	g.want(g.get("/check?puzzle="+wednesday.Grid.String()), 200, `href="/daily/gazette/2021-03-04"`)
	g.want(g.get("/puzzles/"+wednesday.ID.String()), 200, `href="/daily/gazette/2021-03-04"`)

	metrics := g.get("/metrics")
	g.want(metrics, 200, `sudokudb_series_open_dates{series="gazette"} 2`)
	g.want(metrics, 200, `sudokudb_series_stock_days{series="daily",weekday="sunday"} 0`)
}

func TestTheSeriesFormKeepsEverySetting(t *testing.T) {
	settings := engine.DefaultSeriesSettings()
	settings.Rules[0], settings.Rules[1] = nil, &engine.Rule{}
	settings.Rules[2] = &engine.Rule{MinRating: 26, MaxRating: 34, MinEffort: 0.57, MaxEffort: 4.1, MinGivens: 24, MaxGivens: 30, Sources: []string{"a, b", "c"}}
	got, err := readSeriesForm(seriesFormOf(settings))
	for day, rule := range settings.Rules {
		if err != nil || got.Rules[day].String() != rule.String() {
			t.Errorf("%s came back as %s, %v", rule, got.Rules[day], err)
		}
	}

	g := newGazette(t, Config{})
	form := seriesFormOf(settings)
	form.Set("slug", "typed")
	form.Set("name", "As typed")
	form.Set("tuesday.min_givens", "40")
	refused := g.sendForm("/admin/series", form, g.bearer()...)
	g.want(refused, http.StatusBadRequest, "tuesday: min_givens")
	g.want(refused, http.StatusBadRequest, `value="As typed"`)
	g.want(g.sendForm("/admin/series/gazette/plan", url.Values{"days": {"30"}}, g.bearer()...), http.StatusOK, "Dates planned: 7. Dates that stay open")
}

func TestThePrintDeskGetsWhatIsToCome(t *testing.T) {
	g := newGazette(t, Config{})
	admin, coming := g.bearer(), g.planned("2028-03-02")
	g.want(g.get("/admin/series/gazette/days/2028-03-02/puzzle.svg", admin...), http.StatusOK, coming.Grid.String())
	pdf := g.get("/admin/series/gazette/desk.pdf?from=2028-02-29&to=2028-03-03", admin...)
	if g.want(pdf, http.StatusOK, "/Count 2"); pdf.header.Get("Cache-Control") != "no-store" {
		t.Errorf("caches may keep the plan: %v", pdf.header)
	}
	g.want(g.get("/admin/series/gazette/desk.pdf?form=2028-03-02", admin...), http.StatusBadRequest, "no such parameter")
	packed := g.get("/admin/series/gazette/desk.zip?from=2028-03-02&to=2028-03-03", admin...).body
	archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	if got := strings.Join(names, " "); got != "gazette-2028-03-02-puzzle.svg gazette-2028-03-02-solution.svg gazette-2028-03-03-NO-PUZZLE.txt" {
		t.Error(got)
	}
}
