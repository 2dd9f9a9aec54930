package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/sudokudb/sudokudb/engine/generate"
)

// PlanGenerating is Plan for dates beyond the fill job's reserve: where the catalogue runs out, it
// first adds puzzles made to the rule. Dates whose rule the generator cannot meet stay open.
func (e *Engine) PlanGenerating(ctx context.Context, slug string, days int) (PlanReport, error) {
	report, err := e.Plan(ctx, slug, days)
	if err != nil {
		return report, err
	}
	s, err := e.Series(ctx, slug)
	if err != nil {
		return report, err
	}
	// A wider rule, or another series, may take what was made for a weekday, so it can take rounds.
	var unmet [7]bool
	for len(report.Open) > 0 {
		var lacking [7]int
		for _, d := range report.Open {
			lacking[d.Weekday()]++
		}
		for day, rule := range s.Rules {
			if rule != nil && lacking[day] > 0 && !unmet[day] {
				made, err := e.makeFor(ctx, rule, lacking[day])
				if err != nil {
					return report, err
				}
				unmet[day] = made < lacking[day]
			}
		}
		round, err := e.Plan(ctx, slug, days)
		report = PlanReport{report.Planned + round.Planned, round.Open}
		if err != nil || round.Planned == 0 {
			return report, err
		}
	}
	return report, nil
}

// makeFor adds up to n puzzles that fit a rule. It saves them as it goes, so a call that runs out of
// time leaves the next less to do.
func (e *Engine) makeFor(ctx context.Context, rule *Rule, n int) (made int, err error) {
	recipe, impossible := recipeFor(rule.stock())
	if impossible != nil {
		e.logger.WarnContext(ctx, "no puzzle can be made for a rule", "rule", rule.String(), "reason", impossible)
		return 0, nil
	}
	generator, err := generate.New(recipe, generate.Options{Seed: rand.Uint64()})
	for err == nil && made < n {
		var batch []NewPuzzle
		for began := time.Now(); err == nil && made < n && time.Since(began) < turnTime; {
			var p generate.Puzzle
			if p, err = generator.Next(ctx); err == nil {
				batch, made = append(batch, NewPuzzle{p.Grid, &p.Grade}), made+1
			}
		}
		if _, err := e.Add(ctx, FillSource, batch); err != nil {
			return made, err
		}
	}
	if errors.Is(err, generate.ErrBudget) {
		err = nil
	}
	return made, err
}
