package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/store"
)

// stockOrder asks the fill job to keep a number of puzzles that match a filter.
type stockOrder struct {
	// Name is the same from one run to the next, and no other order has it.
	Name   string
	Filter Filter
	Want   int
}

// An order that makes nothing for so many turns in a row has spent its budget. From then on it gets
// one turn after each rest, until it makes something or is changed.
const (
	fruitlessTurns = 30
	fruitlessRest  = 10 * time.Minute
)

// Supply is how an order of the fill job stands.
type Supply struct {
	// Have counts the stock. Where that takes a search, it stops at Want.
	Have, Want int64
	// LastTurn is zero if the order has never been short.
	LastTurn time.Time
	// Rate is puzzles a second, in that turn.
	Rate float64
	// Problem says why the order is not being met, if it is not.
	Problem string

	order   stockOrder
	recipe  generate.Order
	resting bool
}

func (s *Supply) short() int64 { return max(s.Want-s.Have, 0) }

// supplies takes stock of each order.
func (e *Engine) supplies(ctx context.Context, orders []stockOrder) ([]Supply, error) {
	turns, err := e.store.FillTurns(ctx)
	if err != nil {
		return nil, err
	}
	supplies := make([]Supply, len(orders))
	for i, order := range orders {
		s := Supply{Want: int64(order.Want), order: order}
		if s.Have, err = e.store.CountUpTo(ctx, order.Filter.stored(), order.Want); err != nil {
			return nil, err
		}
		var turn store.FillTurn
		if at := slices.IndexFunc(turns, func(t store.FillTurn) bool { return t.Name == order.Name }); at >= 0 {
			turn = turns[at]
			s.LastTurn, s.Rate = turn.At, float64(turn.Made)/max(turn.Seconds, 1e-3)
		}
		var impossible error
		switch s.recipe, impossible = recipeFor(order.Filter); {
		case s.short() == 0:
		case impossible != nil:
			s.Problem, s.resting = impossible.Error(), true
		case turn.Fruitless >= fruitlessTurns:
			s.Problem, s.resting = generate.ErrBudget.Error(), e.now().Before(turn.At.Add(fruitlessRest))
		}
		supplies[i] = s
	}
	return supplies, nil
}

// recipeFor turns a filter into an order for the generator, or says why there can be none.
func recipeFor(f Filter) (generate.Order, error) {
	order := generate.Order{MinGivens: f.MinGivens, MaxGivens: f.MaxGivens, MinEffort: f.MinEffort, MaxEffort: f.MaxEffort, Technique: f.Hardest}
	order.MinRating, order.MaxRating = f.ratings()
	if f.Symmetry != nil {
		order.Symmetry = *f.Symmetry
	}
	order.Minimal = f.Minimal != nil && *f.Minimal
	switch {
	case len(f.Sources) > 0 && !slices.Contains(f.Sources, FillSource):
		return order, errors.New("puzzles from a named source are imported, and cannot be generated")
	case f.Technique != nil:
		return order, errors.New("puzzles are made to the technique of their hardest step: name that")
	case f.Minimal != nil && !*f.Minimal:
		return order, errors.New("puzzles are not made to have spare givens: ask for more givens instead")
	}
	return order, order.Validate()
}
