package handlers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sudokudb/sudokudb/handlers/browsertest"
)

// awaitInFrame returns an expression's value once it is truthy inside the page's frame, which the
// page itself cannot read.
func awaitInFrame[T any](b *browsertest.Browser, expression string) (value T) {
	return browsertest.Run(b, "wait in the frame for "+expression, func(ctx context.Context, target *chromedp.Target) (T, error) {
		tree, err := cdp.Call(ctx, target, page.GetFrameTree, cdp.Empty{})
		if err != nil || len(tree.FrameTree.ChildFrames) != 1 {
			return value, cmp.Or(err, errors.New("there is not one frame"))
		}
		world, err := cdp.Call(ctx, target, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: tree.FrameTree.ChildFrames[0].Frame.ID})
		if err != nil {
			return value, err
		}
		return chromedp.Evaluate[T](
			"new Promise((done) => { const look = (v = "+expression+") => v ? done(v) : setTimeout(look, 20); look(); })",
			chromedp.EvalAwaitPromise, func(p *runtime.EvaluateParams) { p.ContextID = world.ExecutionContextID })(ctx, target)
	})
}

func TestBrowserPlaysTheEmbedFromAnotherOrigin(t *testing.T) {
	b := browsertest.New(t)
	g := newGazette(t, Config{Private: true})
	today := g.planned("2028-02-28")
	b.Open(g.URL + "/daily/gazette")
	snippet := browsertest.Eval[string](b, `document.querySelector(".copy code").textContent`)
	newspaper := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">`+snippet)
	}))
	defer newspaper.Close()

	b.Open(newspaper.URL)
	b.WaitUntil(`document.querySelector("iframe").contentDocument === null`)
	awaitInFrame[bool](b, `document.querySelector("[role=grid]") && document.documentElement.scrollHeight <= innerHeight`)
	corner := awaitInFrame[[]float64](b, `(({x, y}) => [x, y])(document.querySelector(".board td").getBoundingClientRect())`)
	browsertest.Run(b, "click the first cell", chromedp.MouseClickXY(corner[0]+10, corner[1]+10))
	awaitInFrame[bool](b, `document.activeElement === document.querySelector(".board td")`)
	b.Press("h")
	awaitInFrame[bool](b, `/single/i.test(document.querySelector(".player-message-text").innerText)`)
	for c, given := range today.Grid {
		keys := kb.ArrowRight
		if given == 0 {
			keys = fmt.Sprint(today.Solution[c]) + keys
		}
		if c%9 == 8 {
			keys += kb.ArrowDown
		}
		b.Press(keys)
	}
	awaitInFrame[bool](b, `document.body.innerText.includes("Solved!")`)
}

func TestBrowserAuditsThePagesOfDailies(t *testing.T) {
	b := browsertest.New(t)
	g := newGazette(t, Config{})
	for name, path := range map[string]string{
		"daily": "/daily/gazette", "dailies": "/daily", "archive": "/daily/gazette/archive", "embed": "/daily/gazette/embed", "print": "/print?symmetry=rotate180",
	} {
		b.Open(g.URL + path)
		b.Audit(name)
	}
}

func TestBrowserTakesAnEditorThroughTheCalendar(t *testing.T) {
	b := browsertest.New(t)
	g := newGazette(t, Config{})
	g.signInBrowser(b, "/admin/series")
	b.WaitText("main", "Daily Sudoku has no puzzle for 31 dates")
	b.Audit("series-list")

	b.Follow(`a[href="/admin/series/gazette/settings"]`)
	b.Audit("series-form")
	b.Fill(`[name="friday.level"]`, "hard")
	b.Follow("main button.primary")
	b.WaitText("main", "None left")
	b.Audit("series-calendar")

	b.Follow(`.calendar a[href$="2028-02-29"]`)
	b.ExpectError("status of 409")
	b.Fill("[name=puzzle]", g.planned("2028-02-27").Canonical.String())
	b.Follow(`[action$="/pin"] button`)
	b.WaitText(".notice.failure", "on 2028-02-27, in another disguise")
	b.Audit("series-day")
	b.Fill("[name=puzzle]", unlistedPuzzle(0).String())
	b.Follow(`[action$="/pin"] button`)
	b.WaitText("main", unlistedPuzzle(0).String())

	b.Follow(`a[rel=prev]`)
	b.Fill("[name=note]", "A misprint")
	b.AcceptQuestions()
	b.Follow(`[action$="/withdraw"] button`)
	b.WaitText("main", "withdrawn from this date: A misprint")

	history := filepath.Join(t.TempDir(), "printed.csv")
	rows := fmt.Sprintf("Set,Printed,Grid\n2020-01-01,03/04/2021,%[1]s\n2020-01-01,04/04/2021,%[1]s\n2020-01-01,05/04/2021,%s\n", unlistedPuzzle(1), g.planned("2028-03-01").Canonical)
	if err := os.WriteFile(history, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	b.Open(g.URL + "/admin/series/gazette/history")
	b.Upload("[name=file]", history)
	b.Follow("main button")
	b.Click("[value=Printed]")
	b.Follow("main button")
	b.Click("[value=dmy]")
	b.Follow("main button")
	b.WaitText("main", "Nothing is saved yet")
	b.Audit("history")
	g.want(g.get("/daily/gazette/2021-04-03"), http.StatusNotFound, "")
	b.Follow("[name=confirm]")
	b.WaitText("main", "for 2028-03-01, which is now open again")
	g.want(g.get("/daily/gazette/2021-04-03"), http.StatusOK, unlistedPuzzle(1).String())
}
