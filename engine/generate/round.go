package generate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// drawsPerRound is enough to fill the solver's vector lanes.
const drawsPerRound = 128

// harvest is the outcome of one round.
type harvest struct {
	finds, byCatch []Puzzle
	work           int64
}

// workshop is the working memory of one goroutine.
type workshop struct {
	*plan
	source    rand.ChaCha8
	rng       *rand.Rand
	draws     [drawsPerRound]solve.Reduction
	brood     [broodSize]solve.Reduction
	untried   []solve.Reduction // the end of the brood
	solutions [solutionSample]sudoku.Grid
	sparser   [sudoku.Cells]sudoku.Grid
	verdicts  [sudoku.Cells]solve.Result
	work      int64 // done in this round
}

func newWorkshop(p *plan) *workshop {
	w := &workshop{plan: p}
	w.rng = rand.New(&w.source)
	for _, batch := range [][]solve.Reduction{w.draws[:], w.brood[:]} {
		for i := range batch {
			batch[i] = solve.Reduction{Order: make([]sudoku.Cell, len(p.orbits)), Symmetry: p.Symmetry}
		}
	}
	return w
}

func (w *workshop) round(ctx context.Context, number uint64) (h harvest, err error) {
	if err := ctx.Err(); err != nil {
		return h, err
	}
	w.source.Seed(w.key(number))
	w.work = 0
	w.draw()
	nearest, err := w.sift(ctx, &h)
	if err != nil {
		return h, err
	}
	if len(h.finds) == 0 && w.strip() {
		if nearest, err = w.sift(ctx, &h); err != nil {
			return h, err
		}
	}
	if len(h.finds) == 0 {
		if nearest, err = w.walk(ctx, nearest, number); err != nil {
			return h, err
		}
		if nearest.fits() {
			h.finds = append(h.finds, Puzzle{Grid: nearest.grid})
		}
	}
	h.work = w.work
	if w.ByCatch != nil {
		if h.byCatch, err = w.byCatch(ctx, h.finds, nearest.origin); err != nil {
			return h, err
		}
	}
	for i := 0; i < len(h.finds) && !w.NoGrade && err == nil; i++ {
		h.finds[i].Grade, err = grade.RateProper(ctx, h.finds[i].Grid, grade.Options{})
	}
	return h, err
}

// key seeds a round. The order is part of it, or two orders with one seed would get relatives.
func (p *plan) key(round uint64) [32]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%d %d %d %d %d %d %d %t %d %g %g", p.Seed, round,
		p.fewest, p.most, p.lowest, p.highest, p.Symmetry, p.Minimal, p.peaks, p.MinEffort, p.MaxEffort))
}

// draw fills the batch with random puzzles.
func (w *workshop) draw() {
	for i := range w.draws {
		d := &w.draws[i]
		d.Puzzle, d.Floor = solve.RandomGrid(w.rng), w.floor()
		w.shuffleOrbits(d.Order)
	}
	solve.MinimizeMany(w.draws[:])
	w.work += drawsPerRound * drawWork
}

// strip takes the draws below their floors, if the order wants many givens and a hard step. Crowded
// puzzles are all easy alike and show a walk no way; it does better to pad a hard one.
func (w *workshop) strip() bool {
	if w.Minimal || w.MinGivens == 0 || !w.wantsHardStep() {
		return false
	}
	for i := range w.draws {
		w.draws[i].Floor = 0
	}
	solve.MinimizeMany(w.draws[:])
	w.work += drawsPerRound * drawWork
	return true
}

// floor picks how many givens a draw keeps at least, so that a range is covered evenly.
func (w *workshop) floor() int {
	switch {
	case w.Minimal:
		return 0
	case w.MinGivens == 0 || w.MaxGivens == 0:
		return w.MinGivens
	default:
		return w.fewest + w.rng.IntN(w.most-w.fewest+1)
	}
}

// shuffleOrbits lists a cell of each orbit, in random order.
func (w *workshop) shuffleOrbits(cells []sudoku.Cell) {
	for i, orbit := range w.orbits {
		j := w.rng.IntN(i + 1)
		cells[i] = cells[j]
		cells[j] = orbit[0]
	}
}

// sift harvests the draws that fit. If there are none, it returns the one to walk from.
func (w *workshop) sift(ctx context.Context, h *harvest) (nearest trial, err error) {
	nearest.distance = math.Inf(1)
	for i := range w.draws {
		t := trial{grid: w.draws[i].Puzzle, origin: i}
		if err := w.judge(ctx, &t, nearest.distance); err != nil {
			return t, err
		}
		if t.fits() {
			h.finds = append(slices.Grow(h.finds, drawsPerRound-i), Puzzle{Grid: t.grid})
		}
		if t.distance < nearest.distance {
			nearest = t
		}
	}
	return nearest, nil
}

// byCatch grades the draws that other orders may want, leaving out the finds and the start of the walk.
func (w *workshop) byCatch(ctx context.Context, finds []Puzzle, walked int) (caught []Puzzle, err error) {
	for i := range w.draws {
		p := Puzzle{Grid: w.draws[i].Puzzle}
		if len(finds) > 0 && finds[0].Grid == p.Grid {
			finds = finds[1:]
			continue
		}
		var ceiling grade.Rating
		for _, o := range w.Also {
			if shape := (Order{MinGivens: o.MinGivens, MaxGivens: o.MaxGivens, Symmetry: o.Symmetry, Minimal: o.Minimal}); shape.Fits(p) {
				_, highest := o.ratings()
				ceiling = max(ceiling, highest)
			}
		}
		if ceiling == 0 || i == walked {
			continue
		}
		if p.Grade, err = grade.RateProper(ctx, p.Grid, grade.Options{Ceiling: ceiling, NoEffort: true}); err != nil {
			return nil, err
		}
		if !p.Grade.Exact || !slices.ContainsFunc(w.Also, func(o Order) bool { return o.fitsRating(p.Grade) }) {
			continue
		}
		if p.Grade, err = grade.RateProper(ctx, p.Grid, grade.Options{}); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(w.Also, func(o Order) bool { return o.Fits(p) }) {
			caught = append(caught, p)
		}
	}
	return caught, nil
}
