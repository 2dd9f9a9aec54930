package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sudokudb/sudokudb/engine/generate"
)

// The fill job gives each order that is short a brief turn, the one that has waited longest first.
// So an order that cannot be met starves no other, and several workers each take a different one.

// FillSource is the source of the puzzles that the fill job makes.
const FillSource = "generated"

const (
	turnTime = time.Second
	// turnBudget ends a turn that finds nothing.
	turnBudget = 2 * generate.WorkPerSecond
	turnLimit  = 5000
)

// shortSupplies lists the orders that are short, in the order in which they should have a turn.
func (e *Engine) shortSupplies(ctx context.Context) ([]Supply, error) {
	orders, err := e.seriesStock(ctx) // first, so that a new series soon has today's puzzle
	if err != nil {
		return nil, err
	}
	targets, err := e.fillTargets(ctx)
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		if !target.Paused {
			orders = append(orders, target.order())
		}
	}
	supplies, err := e.supplies(ctx, orders)
	supplies = slices.DeleteFunc(supplies, func(s Supply) bool { return s.short() == 0 })
	slices.SortStableFunc(supplies, func(a, b Supply) int { return a.LastTurn.Compare(b.LastTurn) })
	return supplies, err
}

// errStocked ends a turn at an order that another worker has filled since stock was taken.
var errStocked = errors.New("the order is filled")

// fillOnce takes a turn at the first order that no other worker is at, and reports whether there was one.
func (e *Engine) fillOnce(ctx context.Context, short []Supply, progress func(added int)) (worked bool, err error) {
	short = slices.DeleteFunc(slices.Clone(short), func(s Supply) bool { return s.resting })
	for i, supply := range short {
		taken, err := e.store.TakeFillTurn(ctx, supply.order.Name, e.now(), func() (made int, err error) {
			if supply.Have, err = e.store.CountUpTo(ctx, supply.order.Filter.stored(), supply.order.Want); err != nil {
				return 0, err
			}
			if supply.short() == 0 {
				return 0, errStocked
			}
			return e.fillTurn(ctx, supply, slices.Delete(slices.Clone(short), i, i+1), progress)
		})
		if errors.Is(err, errStocked) {
			return true, nil
		}
		if taken || err != nil {
			return taken, err
		}
	}
	return false, nil
}

// fillTurn makes puzzles for one order and returns how many were new. What it draws on the way that
// another order is short of, it keeps too.
func (e *Engine) fillTurn(ctx context.Context, supply Supply, others []Supply, progress func(added int)) (int, error) {
	var made, byCatch []NewPuzzle
	options := generate.Options{Seed: rand.Uint64(), Budget: turnBudget}
	for _, other := range others {
		options.Also = append(options.Also, other.recipe)
	}
	if len(others) > 0 {
		options.ByCatch = func(p generate.Puzzle) {
			if countToward(others, p) {
				byCatch = append(byCatch, NewPuzzle{p.Grid, &p.Grade})
			}
		}
	}
	generator, err := generate.New(supply.recipe, options)
	if err != nil {
		return 0, err
	}
	for began := time.Now(); int64(len(made)) < min(supply.short(), turnLimit) && time.Since(began) < turnTime; {
		p, err := generator.Next(ctx)
		if errors.Is(err, generate.ErrBudget) {
			break
		} else if err != nil {
			return 0, err
		}
		made = append(made, NewPuzzle{p.Grid, &p.Grade})
	}
	added, err := e.Add(ctx, FillSource, append(byCatch, made...))
	if err != nil || added == 0 {
		return 0, err
	}
	progress(added)
	return max(added-len(byCatch), 0), e.wakePlanner(ctx)
}

// countToward adds a puzzle to the stock of each order that it fits, and reports whether any was short.
func countToward(supplies []Supply, p generate.Puzzle) (wanted bool) {
	for i := range supplies {
		if s := &supplies[i]; s.short() > 0 && s.recipe.Fits(p) {
			s.Have++
			wanted = true
		}
	}
	return wanted
}

// Fill works in the foreground until every order is met or has spent its budget, beside any workers
// that are doing the same. Its error names the orders that are left short. Several goroutines tell
// progress how many more puzzles were added.
func (e *Engine) Fill(ctx context.Context, threads int, progress func(added int)) error {
	if err := e.store.ForgiveFillTurns(ctx, ""); err != nil {
		return err
	}
	group, working := errgroup.WithContext(ctx)
	for range max(threads, 1) {
		group.Go(func() error { return e.fillUntilRest(working, progress) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	short, err := e.shortSupplies(ctx)
	for _, s := range short {
		if s.resting {
			err = errors.Join(err, fmt.Errorf("%s has %d of %d: %s", s.order.Name, s.Have, s.Want, s.Problem))
		}
	}
	return err
}

func (e *Engine) fillUntilRest(ctx context.Context, progress func(added int)) error {
	for {
		short, err := e.shortSupplies(ctx)
		if err != nil || !slices.ContainsFunc(short, func(s Supply) bool { return !s.resting }) {
			return err
		}
		worked, err := e.fillOnce(ctx, short, progress)
		if err == nil && !worked {
			err = pause(ctx, turnTime/4)
		}
		if err != nil {
			return err
		}
	}
}
