package engine

import (
	"context"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Stats counts the catalogue.
type Stats struct {
	Total, Ungraded int64
	// Levels is indexed by grade.Level, Ratings by grade.Rating, and Givens by their number.
	Levels  [grade.Extreme + 1]int64
	Ratings [grade.MaxRating + 1]int64
	Givens  [sudoku.Cells + 1]int64
	// Techniques is indexed by grade.Technique, and counts the puzzles with it on their path.
	Techniques []int64
	// Shelves counts the graded puzzles by rating and givens together, in that order.
	Shelves []Shelf
}

// Shelf counts the puzzles that share a rating and a number of givens.
type Shelf struct {
	Rating  grade.Rating
	Givens  int
	Puzzles int64
}

// Stats takes the same time however large the catalogue is.
func (e *Engine) Stats(ctx context.Context) (*Stats, error) {
	counts, err := e.store.Counts(ctx)
	if err != nil {
		return nil, err
	}
	stats := &Stats{Techniques: make([]int64, len(grade.AllTechniques()))}
	for _, count := range counts.Shelves {
		stats.Total += count.Puzzles
		stats.Givens[count.Givens] += count.Puzzles
		if count.Rating == 0 {
			stats.Ungraded += count.Puzzles
			continue
		}
		rating := grade.Rating(count.Rating)
		stats.Levels[rating.Level()] += count.Puzzles
		stats.Ratings[rating] += count.Puzzles
		stats.Shelves = append(stats.Shelves, Shelf{rating, count.Givens, count.Puzzles})
	}
	for _, count := range counts.Techniques {
		if int(count.Technique) < len(stats.Techniques) {
			stats.Techniques[count.Technique] = count.Puzzles
		}
	}
	return stats, nil
}
