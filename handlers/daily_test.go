package handlers

import (
	"bytes"
	"context"
	"image/png"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store/storetest"
)

// dailyStock is easy puzzles: the first twelve go into the catalogue, and the rest are for pasting.
var dailyStock = sync.OnceValue(func() (puzzles []engine.NewPuzzle) {
	_, easy := grade.Easy.Range()
	generator, err := generate.New(generate.Order{MaxRating: easy, Symmetry: sudoku.Rotate180}, generate.Options{Seed: 5})
	for err == nil && len(puzzles) < 16 {
		var p generate.Puzzle
		p, err = generator.Next(context.Background())
		puzzles = append(puzzles, engine.NewPuzzle{Grid: p.Grid, Grade: &p.Grade})
	}
	if err != nil {
		panic(err)
	}
	return puzzles
})

func unlistedPuzzle(n int) sudoku.Grid { return dailyStock()[12+n].Grid }

// gazette is a site with the series "gazette", out at 06:00 in Kathmandu and planned from 27 February
// to 2 March 2028. Its clock starts at noon UTC on 28 February.
type gazette struct {
	*testSite
	clock *atomic.Int64
}

const gazetteName = `The <Gazette> & "Sons"`

var leapDayRelease = time.Date(2028, 2, 29, 0, 15, 0, 0, time.UTC)

func newGazette(t *testing.T, config Config) gazette {
	t.Helper()
	g := gazette{clock: new(atomic.Int64)}
	e := engine.New(storetest.New(t), engine.Config{Now: func() time.Time { return time.Unix(g.clock.Load(), 0) }})
	g.testSite = serveTestSite(t, e, config)
	g.setClock(time.Date(2028, 2, 27, 12, 0, 0, 0, time.UTC))
	rule := &engine.Rule{Level: new(grade.Easy)}
	_, err := e.Add(t.Context(), "stock", dailyStock()[:12])
	if err == nil {
		_, err = e.CreateSeries(t.Context(), engine.SeriesSettings{
			Slug: "gazette", Name: gazetteName, TimeZone: "Asia/Kathmandu", ReleaseTime: "06:00", DaysAhead: 4,
			Rules: engine.Week{rule, rule, rule, rule, rule, rule, rule},
		})
	}
	if err == nil {
		_, err = e.Plan(t.Context(), "gazette", 5)
	}
	if err != nil {
		t.Fatal(err)
	}
	g.setClock(time.Date(2028, 2, 28, 12, 0, 0, 0, time.UTC))
	return g
}

func (g gazette) setClock(now time.Time) { g.clock.Store(now.Unix()) }

func (g gazette) planned(date string) engine.Puzzle {
	g.t.Helper()
	d, _ := calendar.ParseDate(date)
	series, err := g.engine.Series(g.t.Context(), "gazette")
	if err != nil {
		g.t.Fatal(err)
	}
	days, err := g.engine.PlannedDays(g.t.Context(), series, d, d)
	if err != nil || days[0].Current() == nil {
		g.t.Fatalf("nothing is planned for %s: %v", date, err)
	}
	return days[0].Current().Puzzle
}

func (g gazette) want(a answer, status int, words string) {
	g.t.Helper()
	if a.status != status || !strings.Contains(a.body, words) {
		g.t.Errorf("status %d, want %d with %q: %.600s", a.status, status, words, a.body[max(0, strings.Index(a.body, "<main")):])
	}
}

var todayPaths = []string{
	"/api/v1/daily/gazette", "/daily/gazette", "/daily/gazette/embed", "/daily/gazette/feed.atom",
	"/daily/gazette/puzzle.svg", "/daily/gazette/solution.png", "/daily/gazette/puzzle.pdf",
}

func TestTodayExpiresExactlyAtTheNextRelease(t *testing.T) {
	g := newGazette(t, Config{})
	if got := g.get("/daily/gazette").header.Get("Cache-Control"); got != "public, max-age=44100, must-revalidate" {
		t.Errorf("at noon: %s", got)
	}
	for _, path := range todayPaths {
		g.setClock(leapDayRelease.Add(-time.Second))
		before := g.get(path)
		tag := before.header.Get("ETag")
		if before.status != http.StatusOK || before.header.Get("Expires") != "Tue, 29 Feb 2028 00:15:00 GMT" ||
			!strings.Contains(before.header.Get("Cache-Control"), "max-age=1,") {
			t.Errorf("%s a second before: %d %v", path, before.status, before.header)
		}
		if again := g.get(path, "If-None-Match", tag); again.status != http.StatusNotModified || again.header.Get("Expires") == "" {
			t.Errorf("%s with its ETag: %d", path, again.status)
		}
		g.setClock(leapDayRelease)
		if after := g.get(path, "If-None-Match", tag); after.status != http.StatusOK || after.header.Get("Expires") != "Wed, 01 Mar 2028 00:15:00 GMT" {
			t.Errorf("%s at release: %d %v", path, after.status, after.header)
		}
	}
	today := decode[dailyJSON](t, g.get("/api/v1/daily/gazette"), http.StatusOK)
	if today.Date.String() != "2028-02-29" || today.Puzzle.Puzzle != g.planned("2028-02-29").Grid || today.URL != g.URL+"/daily/gazette/2028-02-29" {
		t.Errorf("%+v", today)
	}
}

func TestNothingPublicShowsWhatIsToCome(t *testing.T) {
	g := newGazette(t, Config{})
	coming, pasted := g.planned("2028-02-29"), unlistedPuzzle(0)
	paths := append([]string{
		"/daily", "/daily/gazette/archive", "/daily/gazette/archive?month=2028-03", "/daily/gazette/2028-02-28",
		"/api/v1/daily", "/api/v1/daily/gazette/archive", "/api/v1/daily/gazette/archive?month=2028-03",
		"/stats", "/puzzles", "/puzzles/" + coming.ID.String(), "/puzzles/" + canon.IDOf(canon.Minlex(pasted)).String(),
		"/api/v1/puzzles", "/api/v1/stats", "/api/v1/sources", "/api/v1/puzzles/" + coming.ID.String(),
		"/check?puzzle=" + coming.Grid.String(), "/check?puzzle=" + pasted.String(),
		"/api/v1/lookup?puzzle=" + coming.Grid.String(), "/api/v1/lookup?puzzle=" + pasted.String(),
	}, todayPaths...)
	for _, date := range []string{"2028-02-29", "2028-03-01"} {
		for _, path := range []string{"/api/v1/daily/gazette/@", "/daily/gazette/@", "/daily/gazette/@/embed", "/daily/gazette/@/puzzle.svg", "/daily/gazette/@/preview.png"} {
			path = strings.Replace(path, "@", date, 1)
			g.want(g.get(path), http.StatusNotFound, "")
			paths = append(paths, path)
		}
	}
	// What the public sees must be the same whatever the plan holds.
	look := func() (seen []string) {
		for _, path := range paths {
			a := g.get(path)
			seen = append(seen, a.header.Get("Cache-Control")+a.body)
		}
		return seen
	}
	before, admin := look(), g.bearer()
	for _, date := range []string{"2028-02-29", "2028-03-01", "2028-03-02"} {
		g.want(g.do(http.MethodDelete, "/api/v1/series/gazette/days/"+date, "", admin...), http.StatusNoContent, "")
	}
	g.want(g.do(http.MethodPut, "/api/v1/series/gazette/days/2028-03-01", `{"puzzle": "`+pasted.String()+`"}`, admin...), http.StatusOK, `"planned"`)
	for i, after := range look() {
		if after != before[i] {
			t.Errorf("%s changed with the plan", paths[i])
		}
	}
}

func TestAPrivateCatalogueLeavesTheReleasedDailiesPublic(t *testing.T) {
	g := newGazette(t, Config{Private: true})
	for _, path := range append([]string{"/daily", "/daily/gazette/archive", "/daily/gazette/2028-02-27", "/daily/gazette/2028-02-27/preview.png"}, todayPaths...) {
		if a := g.get(path); a.status != http.StatusOK || strings.Contains(a.body, `href="/puzzles`) {
			t.Errorf("%s: status %d, or a link into the catalogue", path, a.status)
		}
	}
	for _, path := range []string{"/puzzles/" + g.planned("2028-02-29").ID.String() + "/puzzle.svg", "/print", "/print/booklet.pdf"} {
		g.want(g.get(path), http.StatusUnauthorized, "")
	}
}

func TestAWithdrawnDailyShowsItsNoteAndNoGrid(t *testing.T) {
	g := newGazette(t, Config{})
	withdrawn, admin := g.planned("2028-02-28"), g.bearer()
	g.want(g.do(http.MethodPost, "/api/v1/series/gazette/days/2028-02-28/withdraw", `{"note": "A <b>misprint</b>"}`, admin...), http.StatusOK, `"withdrawn"`)
	g.want(g.get("/daily/gazette"), http.StatusGone, "A &lt;b&gt;misprint")
	g.want(g.get("/daily/gazette/embed"), http.StatusOK, "A &lt;b&gt;misprint")
	g.want(g.get("/daily/gazette/archive"), http.StatusOK, "Withdrawn")
	g.want(g.get("/api/v1/daily/gazette/2028-02-28"), http.StatusGone, "misprint")
	g.want(g.get("/daily/gazette/2028-02-28/puzzle.svg"), http.StatusGone, "misprint")
	if feed := g.get("/daily/gazette/feed.atom").body; strings.Contains(feed, withdrawn.Grid.String()) || !strings.Contains(feed, "misprint") {
		t.Errorf("the feed: %s", feed)
	}
	g.want(g.do(http.MethodPost, "/api/v1/series/gazette/days/2028-02-28/swap", "", admin...), http.StatusOK, `"published"`)
	g.want(g.get("/daily/gazette"), http.StatusOK, "An earlier puzzle for this date was withdrawn")
}

func TestTheFeedParsesInAFeedReader(t *testing.T) {
	g := newGazette(t, Config{})
	feed, err := gofeed.NewParser().ParseURLWithContext(g.URL+"/daily/gazette/feed.atom", t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if feed.FeedType != "atom" || feed.Title != gazetteName || len(feed.Items) != 2 || feed.UpdatedParsed == nil {
		t.Fatalf("%+v", feed)
	}
	latest := feed.Items[0]
	if latest.Title != "Monday 28 February 2028: easy" || !latest.PublishedParsed.Equal(leapDayRelease.Add(-24*time.Hour)) ||
		latest.GUID == feed.Items[1].GUID || !strings.Contains(latest.Content, `<img src="`+latest.Link+`/puzzle.png"`) {
		t.Errorf("%+v", latest)
	}
	g.want(g.get(strings.TrimPrefix(latest.Link, g.URL)+"/puzzle.png"), http.StatusOK, "PNG")
}

func TestOnlyTheEmbedMayBeFramed(t *testing.T) {
	g := newGazette(t, Config{})
	for _, path := range append([]string{"/daily/gazette/2028-02-27/embed", "/daily/gazette/archive"}, todayPaths...) {
		header := g.get(path).header
		framable := header.Get("X-Frame-Options") == "" && !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors")
		if framable != strings.HasSuffix(path, "/embed") {
			t.Errorf("%s may be framed: %t", path, framable)
		}
	}
}

func TestAPuzzlesFilesAndBooklets(t *testing.T) {
	g := newGazette(t, Config{})
	p := g.planned("2028-02-27")
	below := "/puzzles/" + p.ID.String()
	g.want(g.get(below+"/puzzle.svg"), http.StatusOK, p.Grid.String())
	g.want(g.get(below+"/solution.svg"), http.StatusOK, p.Solution.String())
	g.want(g.get(below+"/puzzle.pdf?paper=letter&answers=true"), http.StatusOK, "/Count 2")
	for path, width := range map[string]int{"/puzzle.png?size=300": 300, "/preview.png": 1200} {
		if size, err := png.DecodeConfig(bytes.NewReader([]byte(g.get(below + path).body))); err != nil || size.Width != width {
			t.Errorf("%s: %+v, %v", path, size, err)
		}
	}
	g.want(g.get("/print?level=easy&symmetry=rotate180&cursor="), http.StatusOK, `name="symmetry" value="rotate180"`)
	g.want(g.get("/print/booklet.pdf?level=easy&count=5&per_page=1"), http.StatusOK, "/Count 5")
	g.want(g.get("/print/booklet.pdf?count=200&per_page=2&pick=first&sort=-effort&answers=true"), http.StatusOK, "/Count 7")
	g.want(g.get("/print/booklet.pdf?level=extreme"), http.StatusNotFound, "nothing to print")
	for path, words := range map[string]string{
		below + "/puzzle.png?size=99999": "128 to 2400", below + "/puzzle.pdf?paper=a0": "a4 or letter",
		"/print/booklet.pdf?count=201": "1 to 200", "/print/booklet.pdf?per_page=3": "1, 2, 4 or 6",
		"/print/booklet.pdf?title=%E6%95%B0": "print font", "/print/booklet.pdf?levl=easy": "no such parameter",
		"/api/v1/daily/gazette/2028-02-30": "not a date", "/daily/gazette/archive?month=soon": "2027-01",
	} {
		g.want(g.get(path), http.StatusBadRequest, words)
	}
}
