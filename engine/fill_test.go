package engine

import (
	"context"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/store/storetest"
)

// engineWithTargets has no series, and no targets but these query strings.
func engineWithTargets(t *testing.T, queries ...string) *Engine {
	t.Helper()
	e := New(storetest.New(t), Config{})
	if err := e.DeleteSeries(t.Context(), "daily"); err != nil {
		t.Fatal(err)
	}
	defaults, err := e.TargetSupplies(t.Context())
	if err != nil || len(defaults) == 0 {
		t.Fatalf("default targets: %v, %v", defaults, err)
	}
	for _, target := range defaults {
		if err := e.store.DeleteFillTarget(t.Context(), target.Key); err != nil || target.Problem != "" {
			t.Fatal(err, target.Problem)
		}
	}
	for _, query := range queries {
		values, _ := url.ParseQuery(query)
		target, err := ParseFillTarget(values)
		if err == nil {
			_, err = e.SaveFillTarget(t.Context(), target)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return e
}

func stockOfTargets(t *testing.T, e *Engine) (have []int64) {
	t.Helper()
	supplies, err := e.TargetSupplies(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range supplies {
		have = append(have, s.Have)
	}
	return have
}

// eventually waits, for far longer than it should take, until something holds.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened: " + what)
		}
	}
}

func workUntilTheTestEnds(t *testing.T, e *Engine) {
	ctx, stop := context.WithCancel(t.Context())
	var group sync.WaitGroup
	group.Go(func() {
		if err := e.Work(ctx, WorkConfig{Threads: 1}); err != nil && ctx.Err() == nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		stop()
		group.Wait()
	})
}

func TestRacingFillsMeetATargetExactlyAndRest(t *testing.T) {
	t.Parallel()
	e := engineWithTargets(t, "name=a&stock=40&level=hard&symmetry=mirror&min_givens=26&max_givens=30", "name=b&stock=5&level=extreme&paused=true")
	var added atomic.Int64
	for range 2 {
		if err := e.Fill(t.Context(), 3, func(n int) { added.Add(int64(n)) }); err != nil {
			t.Fatal(err)
		}
	}
	if have := stockOfTargets(t, e); added.Load() != 40 || have[0] != 40 || have[1] != 0 {
		t.Errorf("added %d; the stock is %v", added.Load(), have)
	}
	page, err := e.Browse(t.Context(), Query{Limit: 5})
	for _, p := range page.Puzzles {
		if again, err := grade.Rate(t.Context(), p.Grid, grade.Options{}); err != nil || again != *p.Grade {
			t.Errorf("%s is stored as %+v, and grades as %+v", p.Grid, p.Grade, again)
		}
	}
	if err != nil || len(page.Puzzles) != 5 {
		t.Error(page, err)
	}
}

func TestATurnKeepsWhatAnotherTargetLacks(t *testing.T) {
	t.Parallel()
	e := engineWithTargets(t, "name=a&stock=20&level=expert", "name=b&stock=3&level=hard")
	short, err := e.shortSupplies(t.Context())
	if err == nil {
		_, err = e.fillOnce(t.Context(), short, func(int) {})
	}
	if have := stockOfTargets(t, e); err != nil || have[0] == 0 || have[1] != 3 {
		t.Errorf("after one turn at the first target the stock is %v; %v", have, err)
	}
}

func TestAFruitlessTargetRestsAndStarvesNoOther(t *testing.T) {
	t.Parallel()
	e := engineWithTargets(t, "name=beyond reach&stock=1&min_rating=11.5", "name=easy&stock=10&level=easy")
	// All but the last of its turns are entered as spent.
	for range fruitlessTurns - 1 {
		if _, err := e.store.TakeFillTurn(t.Context(), `target "beyond reach"`, time.Time{}, func() (int, error) { return 0, nil }); err != nil {
			t.Fatal(err)
		}
	}
	if err := e.fillUntilRest(t.Context(), func(int) {}); err != nil {
		t.Fatal(err)
	}
	supplies, err := e.TargetSupplies(t.Context())
	if err != nil || !supplies[0].resting || !strings.Contains(supplies[0].Problem, "budget") || supplies[1].Have != 10 {
		t.Fatalf("%+v, %v", supplies, err)
	}
	later := New(e.store, Config{Now: func() time.Time { return time.Now().Add(fruitlessRest) }})
	if supplies, err := later.TargetSupplies(t.Context()); err != nil || supplies[0].resting {
		t.Errorf("after its rest: %+v, %v", supplies, err)
	}
}

func TestTheJobsFillANewTarget(t *testing.T) {
	t.Parallel()
	e := engineWithTargets(t)
	workUntilTheTestEnds(t, e)
	workUntilTheTestEnds(t, e)
	if _, err := e.SaveFillTarget(t.Context(), FillTarget{Name: "any", Stock: 300}); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the target is met", func() bool { return stockOfTargets(t, e)[0] == 300 })
}

func TestIdleTimeKeepsToTheShare(t *testing.T) {
	for _, c := range []struct{ threads, cores, share, idleSeconds int }{{1, 2, 50, 0}, {2, 2, 50, 1}, {1, 2, 10, 4}, {2, 8, 100, 0}} {
		if got := idleTime(time.Second, c.threads, c.cores, c.share); got != time.Duration(c.idleSeconds)*time.Second {
			t.Errorf("%+v: %v", c, got)
		}
	}
}
