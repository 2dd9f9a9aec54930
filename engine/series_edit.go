package engine

import (
	"context"
	"errors"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
)

// editPlan runs work in a transaction that has the plan to itself, with the series as it then stands.
func (e *Engine) editPlan(ctx context.Context, slug string, work func(tx *store.PlanTx, s *Series) error) error {
	err := e.store.EditPlan(ctx, e.now, func(tx *store.PlanTx) error {
		s, err := readSeries(ctx, tx, slug)
		if err != nil {
			return err
		}
		return work(tx, s)
	})
	if errors.Is(err, store.ErrReleasing) {
		return refuseEdit("%v; try again in a few seconds", err)
	}
	return err
}

// CreateSeries adds a series. Its dates are left to the planner.
func (e *Engine) CreateSeries(ctx context.Context, settings SeriesSettings) (*Series, error) {
	stored, err := settings.stored()
	if err != nil {
		return nil, err
	}
	all, err := e.store.AllSeries(ctx)
	if err != nil {
		return nil, err
	}
	if len(all) >= maxSeries {
		return nil, refuseEdit("there can be at most %d series", maxSeries)
	}
	stored.Key, err = e.store.AddSeries(ctx, stored)
	if errors.Is(err, store.ErrConflict) {
		return nil, refuseEdit("there is already a series %q", settings.Slug)
	}
	if err != nil {
		return nil, err
	}
	e.nudgeFiller(ctx, settings.Slug)
	e.nudgePlanner(ctx)
	return seriesOf(stored)
}

// UpdateSeries lets change alter a series' settings, all but the slug. What is planned stays, and
// comes out at the new time. With replan, the planner's own picks for the coming dates of each
// weekday whose rule changed are taken back.
func (e *Engine) UpdateSeries(ctx context.Context, slug string, replan bool, change func(*SeriesSettings) error) (updated *Series, err error) {
	err = e.editPlan(ctx, slug, func(tx *store.PlanTx, old *Series) error {
		settings := old.SeriesSettings
		if err := change(&settings); err != nil {
			return err
		}
		if settings.Slug != slug {
			return Invalid("slug", "it is part of every address of the series, and cannot change")
		}
		stored, err := settings.stored()
		if err != nil {
			return err
		}
		stored.Key = old.key
		if updated, err = seriesOf(stored); err != nil {
			return err
		}
		if err := tx.UpdateSeries(ctx, stored); err != nil {
			return err
		}
		pending, err := tx.Publications(ctx, store.PublicationFilter{SeriesKey: old.key, PendingAt: tx.Now()})
		if err != nil {
			return err
		}
		var outdated []int32
		for _, p := range pending {
			if d := calendar.DateOf(p.Date); replan && p.ChosenBy == store.ByPlanner && !old.Rule(d).sameAs(updated.Rule(d)) {
				outdated = append(outdated, p.Key)
			}
		}
		if err := tx.Remove(ctx, outdated...); err != nil {
			return err
		}
		return retime(ctx, tx, updated, pending)
	})
	if err != nil {
		return nil, err
	}
	e.nudgeFiller(ctx, slug)
	e.nudgePlanner(ctx)
	return updated, nil
}

// retime brings the releases still to come into line with the series' schedule.
func retime(ctx context.Context, tx *store.PlanTx, s *Series, publications []store.Publication) error {
	for _, p := range publications {
		if release := s.Release(calendar.DateOf(p.Date)); !release.Equal(p.ReleaseAt) {
			if err := tx.Retime(ctx, p.Key, release); err != nil {
				return err
			}
		}
	}
	return nil
}

// DeleteSeries deletes a series that has published nothing, and frees what it had planned.
func (e *Engine) DeleteSeries(ctx context.Context, slug string) error {
	return e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
		released, err := tx.Publications(ctx, store.PublicationFilter{SeriesKey: s.key, ReleasedBy: tx.Now(), Limit: 1})
		if err != nil {
			return err
		}
		if len(released) > 0 {
			return refuseEdit("%s has published puzzles, which must never run again, so it cannot be deleted; "+
				"to end it, give every weekday no puzzle", s.Name)
		}
		return tx.DeleteSeries(ctx, s.key)
	})
}
