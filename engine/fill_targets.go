package engine

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokudb/sudokudb/store"
)

// Limits on the fill job's targets and settings.
const (
	maxFillTargets  = 200
	maxFillStock    = 100_000_000
	maxTargetName   = 100
	minFillInterval = 5
	maxFillInterval = 7 * 24 * 60 * 60
	minFillShare    = 5
)

// FillTarget is a number of puzzles to keep in stock. Every puzzle that matches counts, wherever it came from.
type FillTarget struct {
	Key    int32
	Name   string
	Filter Filter
	Stock  int
	Paused bool
}

func (t FillTarget) order() stockOrder {
	return stockOrder{Name: fmt.Sprintf("target %q", t.Name), Filter: t.Filter, Want: t.Stock}
}

// ParseFillTarget reads a form with a filter, "name", "stock" and "paused". Its errors are InvalidErrors.
func ParseFillTarget(values url.Values) (FillTarget, error) {
	filter, err := ParseFilter(values)
	r := &reader{values: values, err: err}
	target := FillTarget{Name: values.Get("name"), Filter: filter, Paused: values.Has("paused")}
	if stock := optional(r, "stock", wholeNumber(1, maxFillStock)); stock != nil {
		target.Stock = *stock
	}
	return target, r.err
}

// Values returns what ParseFillTarget reads as this target.
func (t FillTarget) Values() url.Values {
	values := t.Filter.Values()
	values.Set("name", t.Name)
	values.Set("stock", strconv.Itoa(t.Stock))
	if t.Paused {
		values.Set("paused", "true")
	}
	return values
}

func (e *Engine) fillTargets(ctx context.Context) ([]FillTarget, error) {
	stored, err := e.store.FillTargets(ctx)
	targets := make([]FillTarget, len(stored))
	for i, t := range stored {
		values, queryErr := url.ParseQuery(t.Filter)
		filter, filterErr := ParseFilter(values)
		if err := errors.Join(queryErr, filterErr); err != nil {
			return nil, fmt.Errorf("the stored fill target %q cannot be read: %s", t.Name, err.Error())
		}
		targets[i] = FillTarget{t.Key, t.Name, filter, t.Stock, t.Paused}
	}
	return targets, err
}

// FillTarget returns one target, or store.ErrNotFound.
func (e *Engine) FillTarget(ctx context.Context, key int32) (FillTarget, error) {
	targets, err := e.fillTargets(ctx)
	if err != nil {
		return FillTarget{}, err
	}
	i := slices.IndexFunc(targets, func(t FillTarget) bool { return t.Key == key })
	if i < 0 {
		return FillTarget{}, store.ErrNotFound
	}
	return targets[i], nil
}

// TargetSupply is a target and how it stands.
type TargetSupply struct {
	FillTarget
	Supply
}

// TargetSupplies takes stock of every target.
func (e *Engine) TargetSupplies(ctx context.Context) ([]TargetSupply, error) {
	targets, err := e.fillTargets(ctx)
	if err != nil {
		return nil, err
	}
	orders := make([]stockOrder, len(targets))
	for i, target := range targets {
		orders[i] = target.order()
	}
	supplies, err := e.supplies(ctx, orders)
	both := make([]TargetSupply, len(supplies))
	for i, supply := range supplies {
		both[i] = TargetSupply{targets[i], supply}
	}
	return both, err
}

// SaveFillTarget adds a target if its key is 0, and otherwise changes it, and sets the fill job to
// work. It returns the key. An order that no puzzle can fit is refused.
func (e *Engine) SaveFillTarget(ctx context.Context, t FillTarget) (int32, error) {
	t.Name = strings.TrimSpace(t.Name)
	if err := checkLine("name", t.Name, maxTargetName); err != nil {
		return 0, err
	}
	if t.Stock < 1 || t.Stock > maxFillStock {
		return 0, Invalid("stock", "it must be from 1 to %d", maxFillStock)
	}
	if _, err := recipeFor(t.Filter); err != nil {
		return 0, Invalid("filter", "%v", err)
	}
	existing, err := e.store.FillTargets(ctx)
	if err != nil {
		return 0, err
	}
	if t.Key == 0 && len(existing) >= maxFillTargets {
		return 0, Invalid("name", "there can be at most %d targets", maxFillTargets)
	}
	key, err := e.store.SaveFillTarget(ctx, store.FillTarget{Key: t.Key, Name: t.Name, Filter: t.Filter.Values().Encode(), Stock: t.Stock, Paused: t.Paused})
	if errors.Is(err, store.ErrConflict) {
		return 0, Invalid("name", "another target is called %q", t.Name)
	} else if err != nil {
		return 0, err
	}
	if err := e.store.ForgiveFillTurns(ctx, t.order().Name); err != nil {
		return 0, err
	}
	return key, e.store.Wake(ctx, fillJob{})
}

// FillNow runs the fill job without waiting for its schedule, and gives every order its full budget again.
func (e *Engine) FillNow(ctx context.Context) error {
	if err := e.store.ForgiveFillTurns(ctx, ""); err != nil {
		return err
	}
	return e.store.Wake(ctx, fillJob{})
}

// SaveFillSettings changes the fill job's schedule and its share of the processor.
func (e *Engine) SaveFillSettings(ctx context.Context, settings store.FillSettings) error {
	if settings.IntervalSeconds < minFillInterval || settings.IntervalSeconds > maxFillInterval {
		return Invalid("interval_seconds", "it must be a whole number from %d to %d", minFillInterval, maxFillInterval)
	}
	if settings.SharePercent < minFillShare || settings.SharePercent > 100 {
		return Invalid("share_percent", "it must be a whole number from %d to 100", minFillShare)
	}
	return e.store.SaveFillSettings(ctx, settings)
}
