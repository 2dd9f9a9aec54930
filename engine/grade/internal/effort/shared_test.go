//go:build shared

package effort_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/grade/internal/effort"
	"github.com/sudokudb/sudokudb/engine/internal/ranktest"
	"github.com/sudokudb/sudokudb/engine/solve"
)

func TestEffortAgainstHumanTimes(t *testing.T) {
	puzzles, times := ranktest.Read(t, "human-times.tsv")
	var played []effort.Played
	var ratings []float64
	for i, puzzle := range puzzles {
		g, err := grade.Rate(t.Context(), puzzle, grade.Options{})
		if err != nil {
			t.Fatal(err)
		}
		canonical := canon.Minlex(puzzle)
		played = append(played, effort.NewPlayed(canonical, solve.Solve(canonical).Solution, uint8(g.Rating), times[i]))
		ratings = append(ratings, g.Rating.Float())
		if want := effort.Fitted.Predict(played[i]); g.Effort != want {
			t.Errorf("%s is graded with effort %v, but the model gives %v", puzzle, g.Effort, want)
		}
	}
	if refitted := effort.Fit(played); refitted != effort.Fitted {
		t.Errorf("the times give %+v, but %+v ships", refitted, effort.Fitted)
	}

	const folds, shuffles = 10, 5
	var scores, misses []float64
	var mean float64
	for shuffle := range uint64(shuffles) {
		order := rand.New(rand.NewPCG(shuffle, 0)).Perm(len(played))
		predicted := make([]float64, len(played))
		for fold := range folds {
			var others []effort.Played
			for i, p := range played {
				if order[i]%folds != fold {
					others = append(others, p)
				}
			}
			model := effort.Fit(others)
			for i, p := range played {
				if order[i]%folds == fold {
					predicted[i] = model.Predict(p)
					misses = append(misses, math.Abs(predicted[i]/p.Time-1))
				}
			}
		}
		scores = append(scores, ranktest.Spearman(predicted, times))
		mean += scores[shuffle] / shuffles
	}
	t.Logf("cross-validated Spearman %.3f (%.3f to %.3f); the rating alone %.3f; median miss %.0f%%",
		mean, slices.Min(scores), slices.Max(scores), ranktest.Spearman(ratings, times), 100*ranktest.Quantile(misses, 0.5))
	if mean < 0.78 {
		t.Errorf("a cross-validated Spearman of %.3f is below 0.78", mean)
	}
}

func TestEffortRisesFromLevelToLevel(t *testing.T) {
	last := 0.0
	rises := func(name string, efforts []float64) {
		median := ranktest.Quantile(efforts, 0.5)
		t.Logf("%-10s %4d puzzles: median %.2f, 80%% from %.2f to %.2f, most %.2f", name, len(efforts), median,
			ranktest.Quantile(efforts, 0.1), ranktest.Quantile(efforts, 0.9), slices.Max(efforts))
		if median <= last {
			t.Errorf("%s is no more effort than what comes before it", name)
		}
		last = median
	}
	random := effortsByLevel(t, "ratings-random.tsv")
	for _, level := range grade.AllLevels() {
		rises(level.String(), random[level])
	}
	rises("hardest", effortsByLevel(t, "ratings-hardest.tsv")[grade.Extreme])
}

func effortsByLevel(t *testing.T, file string) map[grade.Level][]float64 {
	efforts := map[grade.Level][]float64{}
	puzzles, ratings := ranktest.Read(t, file)
	for i, puzzle := range puzzles {
		rating, canonical := grade.Rating(math.Round(10*ratings[i])), canon.Minlex(puzzle)
		efforts[rating.Level()] = append(efforts[rating.Level()], effort.Of(canonical, solve.Solve(canonical).Solution, uint8(rating)))
	}
	return efforts
}
