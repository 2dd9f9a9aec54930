package engine

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/sudokudb/sudokudb/engine/generate"
)

// PlanGenerating is Plan for dates beyond the fill job's reserve: where the catalogue runs out, it
// first adds puzzles made to the rule. Dates whose rule the generator cannot meet stay open.
func (e *Engine) PlanGenerating(ctx context.Context, slug string, days int) (PlanReport, error) {
	first, err := e.Plan(ctx, slug, days)
	if err != nil || len(first.Open) == 0 {
		return first, err
	}
	s, err := e.Series(ctx, slug)
	if err != nil {
		return first, err
	}
	var lacking [7]int
	for _, d := range first.Open {
		lacking[d.Weekday()]++
	}
	for day, rule := range s.Rules {
		if rule != nil && lacking[day] > 0 {
			if err := e.makeFor(ctx, rule, lacking[day]); err != nil {
				return first, err
			}
		}
	}
	second, err := e.Plan(ctx, slug, days)
	second.Planned += first.Planned
	return second, err
}

// makeFor adds up to n puzzles that fit a rule.
func (e *Engine) makeFor(ctx context.Context, rule *Rule, n int) error {
	recipe, impossible := recipeFor(rule.stock())
	if impossible != nil {
		e.logger.WarnContext(ctx, "no puzzle can be made for a rule", "rule", rule.String(), "reason", impossible)
		return nil
	}
	generator, err := generate.New(recipe, generate.Options{Seed: rand.Uint64()})
	var made []NewPuzzle
	for err == nil && len(made) < n {
		var p generate.Puzzle
		if p, err = generator.Next(ctx); err == nil {
			made = append(made, NewPuzzle{p.Grid, &p.Grade})
		}
	}
	if err == nil || errors.Is(err, generate.ErrBudget) {
		_, err = e.Add(ctx, FillSource, made)
	}
	return err
}
