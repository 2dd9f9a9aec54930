//go:build shared

package effort

import (
	"math"

	"github.com/sudokudb/sudokudb/engine/internal/ranktest"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// The fitting is here and its tests are outside the package, because they need ratings, and the
// grader imports this package.

// Fitted is the model that ships.
var Fitted = fitted

// Played is a puzzle with the time that people took, and its search under each of the habits tried.
type Played struct {
	Rating   uint8
	Time     float64
	searches map[habits]float64
}

func habitsTried() (all []habits) {
	for _, line := range []int32{25, 50, 100} {
		for _, cell := range []int32{1, 10, 100} {
			for _, insight := range []int32{10, 25, 50} {
				for _, sameDigit := range []int32{1, 2, 4, 8} {
					all = append(all, habits{box: 100, line: line, cell: cell, insight: insight, sameDigit: sameDigit})
				}
			}
		}
	}
	return all
}

func NewPlayed(puzzle, solution sudoku.Grid, rating uint8, time float64) Played {
	p := Played{rating, time, map[habits]float64{}}
	for _, h := range habitsTried() {
		p.searches[h] = search(&puzzle, &solution, h)
	}
	return p
}

func (m model) Predict(p Played) float64 { return m.effort(p.searches[m.habits], p.Rating) }

// Fit takes the habits that rank the times best, with base and slope by least squares.
func Fit(played []Played) (best model) {
	bestScore := -1.0
	for _, h := range habitsTried() {
		var n, sx, sy, sxx, sxy float64
		for _, p := range played {
			x, y := felt(p.searches[h]), p.Time/hardness(p.Rating)
			n, sx, sy, sxx, sxy = n+1, sx+x, sy+y, sxx+x*x, sxy+x*y
		}
		slope := (n*sxy - sx*sy) / (n*sxx - sx*sx)
		m := model{h, math.Round(1e3*(sy-slope*sx)/n) / 1e3, math.Round(1e3*slope) / 1e3}
		var predicted, times []float64
		for _, p := range played {
			predicted, times = append(predicted, m.Predict(p)), append(times, p.Time)
		}
		if score := ranktest.Spearman(predicted, times); score > bestScore {
			best, bestScore = m, score
		}
	}
	return best
}
