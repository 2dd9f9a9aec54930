package handlers

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/handlers/browsertest"
	"github.com/sudokudb/sudokudb/store"
)

const (
	importedA = "93....72...8..7..1.7....3..75..8.....6.2.9.7.....5..62..1....4.6..3..2...23....97"
	importedB = "2...9.31..1.28.......6.3.....7.....939..2..515.....4.....4.9.......62.4..65.3...2"
	// importedList has a heading, a new puzzle, the same relabelled, a clash, and another new puzzle.
	importedList = "=Spring <b>list</b>\n" + importedA + " @SUM(1) <i>x</i>\n93....71...8..7..2.7....3..75..8.....6.1.9.7.....5..61..2....4.6..3..1...13....97\n11" +
		"...............................................................................\n" + importedB + "\n"
)

// workImports runs the jobs, with little time for the fill job, until the test ends.
func (site *testSite) workImports() {
	if err := site.store.SaveFillSettings(site.t.Context(), store.FillSettings{IntervalSeconds: 3600, SharePercent: 5}); err != nil {
		site.t.Fatal(err)
	}
	// The series would plan some of the puzzles, which an undo then spares.
	if err := site.engine.DeleteSeries(site.t.Context(), "daily"); err != nil {
		site.t.Fatal(err)
	}
	ctx, stop := context.WithCancel(site.t.Context())
	var group sync.WaitGroup
	group.Go(func() {
		if err := site.engine.Work(ctx, engine.WorkConfig{Threads: 1}); err != nil && ctx.Err() == nil {
			site.t.Error(err)
		}
	})
	site.t.Cleanup(func() {
		stop()
		group.Wait()
	})
}

// awaitImport polls the Location of an answer.
func (site *testSite) awaitImport(accepted answer, token []string) importJSON {
	site.t.Helper()
	i := decode[importJSON](site.t, accepted, http.StatusAccepted)
	for deadline := time.Now().Add(time.Minute); !i.Finished; time.Sleep(50 * time.Millisecond) {
		if i = decode[importJSON](site.t, site.get(accepted.header.Get("Location"), token...), http.StatusOK); time.Now().After(deadline) {
			site.t.Fatalf("it never finished: %+v", i)
		}
	}
	return i
}

func TestImportByAPI(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	token := site.bearer()
	post := func(path, body string) answer { return site.do(http.MethodPost, apiPrefix+path, body, token...) }

	post("/imports", importedA)
	if i := site.awaitImport(post("/imports/1/cancel", ""), token); i.State != store.ImportCancelled {
		t.Errorf("%+v", i)
	}
	site.workImports()
	trial := site.awaitImport(post("/imports?dry_run=true&name=a/b.txt&source=Spring", importedList), token)
	i := site.awaitImport(post("/imports/2/apply", ""), token)
	for _, got := range []importJSON{trial, i} {
		if summary := fmt.Sprintln(got.State, got.Name, got.Source, got.Actor, got.Progress, got.Added, got.Duplicates, got.Isomorphs, got.Refused, got.Skipped); summary != "done b.txt Spring token 1 (test) 1 2 1 1 1 1\n" {
			t.Errorf("got %s", summary)
		}
	}

	metrics := site.get("/metrics").body
	for _, want := range []string{`sudokudb_imports{state="done"} 2`, `sudokudb_imports{state="failed"} 0`, `sudokudb_import_lines{outcome="added"} 2`} {
		if !strings.Contains(metrics, want+"\n") {
			t.Errorf("the metrics lack %s", want)
		}
	}

	var outcomes []string
	for cursor := new(""); cursor != nil; {
		page := decode[importLinesJSON](t, site.get(apiPrefix+"/imports/3/lines?limit=2&cursor="+*cursor, token...), http.StatusOK)
		for _, line := range page.Lines {
			outcomes = append(outcomes, fmt.Sprint(line.Line, line.Outcome, line.EarlierLine, line.Cells))
		}
		cursor = page.NextCursor
	}
	if want := "1skipped0 [] 2added0 [] 3isomorph2 [] 4refused0 [r1c1 r1c2] 5added0 []"; strings.Join(outcomes, " ") != want {
		t.Errorf("got %v, want %s", outcomes, want)
	}
	if added := decode[importLinesJSON](t, site.get(apiPrefix+"/imports/3/lines?outcome=added", token...), http.StatusOK); len(added.Lines) != 2 || added.Lines[1].ID != idOfText(importedB) {
		t.Errorf("%+v", added)
	}
	rows, err := csv.NewReader(strings.NewReader(site.get(apiPrefix+"/imports/3/report.csv", token...).body)).ReadAll()
	if err != nil || len(rows) != 6 || !slices.Contains(rows[1], "'=Spring <b>list</b>") || !slices.Contains(rows[2], "'@SUM(1) <i>x</i>") {
		t.Errorf("the report's text must stay text: %q, %v", rows, err)
	}

	if got := site.get(apiPrefix + "/export?source=Spring&sort=newest"); got.body != importedB+"\n"+importedA+"\n" || !strings.Contains(got.header.Get("Content-Disposition"), "puzzles.txt") {
		t.Errorf("%+v", got)
	}
	for _, path := range []string{"/export/all?format=csv&limit=1&source=Spring", "/puzzles/" + idOfText(importedA) + "/puzzle.ipuz"} {
		again := site.awaitImport(post("/imports?dry_run=1", site.get(apiPrefix+path, token...).body), token)
		if again.Duplicates != 1 || again.Added+again.Refused+again.Isomorphs != 0 {
			t.Errorf("%s: %+v", path, again)
		}
	}

	if undone := site.awaitImport(post("/imports/3/undo", ""), token); undone.Removed != 2 {
		t.Errorf("%+v", undone)
	}
	if got := site.get(apiPrefix + "/export?source=Spring"); got.status != http.StatusOK || got.body != "" {
		t.Errorf("after the undo: %+v", got)
	}
	for _, path := range []string{"/imports/3/undo", "/imports/2/undo", "/imports/3/cancel", "/imports/3/apply"} {
		decode[problem](t, post(path, ""), http.StatusConflict)
	}
	if list := decode[importListJSON](t, site.get(apiPrefix+"/imports", token...), http.StatusOK); len(list.Imports) != 5 || list.Imports[0].ID != 5 {
		t.Errorf("%+v", list)
	}
}

// importForm takes names and values in turn. It returns a multipart body, and adds its header.
func importForm(headers []string, fields ...string) (string, []string) {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	for field := range slices.Chunk(fields, 2) {
		_ = form.WriteField(field[0], field[1])
	}
	form.Close()
	return body.String(), append([]string{"Content-Type", form.FormDataContentType()}, headers...)
}

func TestBadImportAndExportRequestsNameTheCause(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	token := site.bearer()
	want := func(got answer, parameter string) {
		t.Helper()
		if p := decode[problem](t, got, http.StatusBadRequest); p.Parameter != parameter {
			t.Errorf("got %+v, want the parameter %s", p, parameter)
		}
	}
	for query, parameter := range map[string]string{"dryrun=true": "dryrun", "dry_run=perhaps": "dry_run", "dry_run": "dry_run", "source=a%0Ab": "source", "credit=" + strings.Repeat("x", 501): "credit"} {
		want(site.do(http.MethodPost, apiPrefix+"/imports?"+query, importedA, token...), parameter)
	}
	want(site.do(http.MethodPost, apiPrefix+"/imports", "", token...), "file")
	for parameter, fields := range map[string][]string{"file": {"file", importedA, "text", importedB}, "licence": {"text", importedA, "licence", "\x00"}} {
		body, headers := importForm(token, fields...)
		want(site.do(http.MethodPost, apiPrefix+"/imports", body, headers...), parameter)
	}
	body, headers := importForm(token, "text", importedList)
	want(site.do(http.MethodPost, apiPrefix+"/imports", body[:len(body)-100], headers...), "body")
	if due, err := site.store.ImportsDue(t.Context()); due || err != nil {
		t.Errorf("a refused upload was kept: %v", err)
	}
	for path, parameter := range map[string]string{"/export?format=pdf": "format", "/export?limit=100001": "limit", "/export?colour=easy": "colour", "/export?sort=x": "sort", "/imports/x": "number", "/imports?cursor=-1": "cursor"} {
		want(site.get(apiPrefix+path, token...), parameter)
	}
	decode[problem](t, site.get(apiPrefix+"/imports/99/lines", token...), http.StatusNotFound)
}

func TestTheImportFormWorksWithoutScripts(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	token := site.bearer()
	body, headers := importForm(token, "file", "", "text", " \r\n", "source", "kept")
	wantAdminPage(t, site.do(http.MethodPost, "/admin/imports", body, headers...), http.StatusBadRequest, `value="kept"`)
	body, headers = importForm(token, "file", "", "text", importedA)
	wantAdminPage(t, site.get(site.do(http.MethodPost, "/admin/imports", body, headers...).header.Get("Location"), token...), http.StatusOK, "pasted text")
}

func TestADownloadThatFailsHalfwayIsBrokenOff(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	site.app.GET("/halfway", func(c echo.Context) error {
		return site.streamDownload(c, "x.txt", "text/plain", func(out io.Writer) error {
			_, _ = io.WriteString(out, strings.Repeat(importedList, 100))
			return store.ErrUnavailable
		})
	})
	response, err := site.client.Get(site.URL + "/halfway")
	if err == nil {
		defer response.Body.Close()
		_, err = io.ReadAll(response.Body)
	}
	if err == nil {
		t.Error("the part passed for a whole file")
	}
}

func TestImportInABrowser(t *testing.T) {
	b := browsertest.New(t)
	site := newTestSite(t)
	file := filepath.Join(t.TempDir(), "spring.txt")
	if err := os.WriteFile(file, []byte(importedList), 0o600); err != nil {
		t.Fatal(err)
	}
	site.newAccount() // until there is one, the site offers no sign-in
	site.signInBrowser(b, "/admin/imports")
	b.ExpectError("status of 400")
	b.Click("#import")
	b.WaitText("#upload .notice", "choose a file")
	b.Upload("[name=file]", file)
	b.Fill("[name=source]", "<u>Spring</u>")
	b.Follow("#import")
	b.WaitText("#state", "Queued")

	site.workImports()
	b.WaitText("#state", "Done")
	for _, words := range []string{"<b>list</b>", "<i>x</i>", "A disguise of line 2", "digit 1 stands twice"} {
		b.WaitText("#lines", words)
	}
	b.Audit("import-report")
	b.Follow(`.tabs a[href*="refused"]`)
	if rows, marked := b.Count("#lines tbody tr"), b.Count("#lines .figure-mark"); rows != 1 || marked != 2 {
		t.Errorf("%d refused lines, with %d cells marked", rows, marked)
	}
	b.AcceptQuestions()
	b.Follow("#undo")
	b.WaitText("#undone", "2 puzzles removed")
	if got := site.get(apiPrefix + "/puzzles/" + idOfText(importedA)); got.status != http.StatusNotFound {
		t.Errorf("the catalogue still has %s", got.body)
	}

	// This import waits after each batch, so that the page can be seen to follow it.
	long := strings.Repeat("# a heading that is long enough for the file to be read in many pieces\n", 20_000) + importedA
	entered, proceed := make(chan struct{}, 10), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		_, _ = site.engine.NewImporter(1).Import(t.Context(), store.ImportRequest{Name: "long.txt"}, strings.NewReader(long), int64(len(long)),
			func(store.Import, []store.ReportLine) { entered <- struct{}{}; <-proceed })
	})
	defer running.Wait()
	defer close(proceed)
	<-entered
	b.Open(site.URL + "/admin/imports/2")
	before := browsertest.Eval[float64](b, `window.sameLoad = true, document.querySelector("progress").value`)
	proceed <- struct{}{}
	b.WaitText("[data-count=skipped]", "8,000")
	b.WaitUntil(fmt.Sprintf(`window.sameLoad && document.querySelector("progress").value > %v`, before+10))
	b.Audit("import-progress")
	b.Follow("#cancel")
	b.WaitText("#state", "Cancelled")
	b.Open(site.URL + "/admin/imports")
	b.Audit("imports")
}
