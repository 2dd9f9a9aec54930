package store_test

import (
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/storetest"
)

// gradeAll races four workers over the backlog, and returns how many grades they gave in all.
func gradeAll(t *testing.T, s *store.Store, backlog store.Backlog) int64 {
	var given atomic.Int64
	var group sync.WaitGroup
	for worker := range uint64(4) {
		rng := rand.New(rand.NewPCG(7, worker))
		group.Go(func() {
			for {
				saved, err := s.GradeDue(t.Context(), backlog, 25, func(due []store.Puzzle) (graded []store.Graded, _ error) {
					for _, p := range due {
						g := randomGrade(rng)
						g.Grader = backlog.Grader
						graded = append(graded, store.Graded{Key: p.Key, Grade: g})
					}
					given.Add(int64(len(due)))
					return graded, nil
				})
				if err != nil {
					t.Error(err)
				}
				if saved == 0 {
					return
				}
			}
		})
	}
	group.Wait()
	return given.Load()
}

func TestRacingWorkersGradeEachPuzzleOnce(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	mustEnter(t, s, "list", randomArrivals(rand.New(rand.NewPCG(8, 8)), 600))
	for _, step := range []struct {
		backlog store.Backlog
		want    int64
	}{
		{store.Backlog{Grader: 1, FromKey: 501}, 100},
		{store.Backlog{Grader: 1}, 500},
		{store.Backlog{Grader: 1}, 0},
		{store.Backlog{Grader: 2}, 600}, // a new grader
		{store.Backlog{Grader: 1}, 0},   // an old process beside it
	} {
		if due, _, err := s.GradingLeft(t.Context(), step.backlog); err != nil || due != (step.want > 0) {
			t.Errorf("%+v: due is %t; %v", step.backlog, due, err)
		}
		if got := gradeAll(t, s, step.backlog); got != step.want {
			t.Errorf("%+v: %d grades, want %d", step.backlog, got, step.want)
		}
	}
	if wrong, err := s.WrongCounts(t.Context()); err != nil || len(wrong) > 0 {
		t.Errorf("the counts have drifted: %v, %v", wrong, err)
	}
}

func TestDeferredPuzzlesWaitTheirTurn(t *testing.T) {
	t.Parallel()
	s, backlog := storetest.New(t), store.Backlog{Grader: 1}
	mustEnter(t, s, "list", randomArrivals(rand.New(rand.NewPCG(9, 9)), 3))
	bound := store.Grade{Grader: 1, Rating: 90}
	_, err := s.GradeDue(t.Context(), backlog, 3, func([]store.Puzzle) ([]store.Graded, error) {
		return []store.Graded{{Key: 1, Grade: bound}, {Key: 2, Grade: store.Grade{Grader: 1, Rating: 12, Exact: true}}, {Key: 3, Grade: bound}}, nil
	})
	if err = errors.Join(err, s.AskForExplanation(t.Context(), 3)); err != nil {
		t.Fatal(err)
	}
	crash := errors.New("crash")
	if _, err := s.GradeDeferred(t.Context(), backlog, func(store.Puzzle) (store.Grade, []byte, error) { return bound, nil, crash }); !errors.Is(err, crash) {
		t.Fatal(err)
	}
	var order []int32
	for found := true; found; {
		found, err = s.GradeDeferred(t.Context(), backlog, func(p store.Puzzle) (store.Grade, []byte, error) {
			order = append(order, p.Key)
			return store.Grade{Grader: 1, Rating: 105, Exact: true}, []byte(`{"steps":[]}`), nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(order) != 2 || order[0] != 3 || order[1] != 1 {
		t.Errorf("worked in the order %v", order)
	}
	if kept, err := s.Explanation(t.Context(), 1, 1); err != nil || string(kept) != `{"steps":[]}` {
		t.Errorf("kept %s; %v", kept, err)
	}
	if _, err := s.Explanation(t.Context(), 1, 2); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("an older grader's explanation: %v", err)
	}
}
