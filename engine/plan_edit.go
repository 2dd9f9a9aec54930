package engine

import (
	"context"
	"errors"
	"strings"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
)

// MaxWithdrawalNote is the most characters in the note of a withdrawal.
const MaxWithdrawalNote = 500

// daysToMakeUp is how long a date that was missed can still be given a puzzle. That publishes it
// at once and for good, which a mistyped year or month must not do.
const daysToMakeUp = 7

// shownOn returns the publication that stands for a date, or nil.
func shownOn(ctx context.Context, tx *store.PlanTx, s *Series, d calendar.Date) (*store.Publication, error) {
	filter := s.between(d, d)
	filter.Shown = true
	found, err := tx.Publications(ctx, filter)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// vacate makes room on a date. A planned puzzle goes back into stock; a withdrawn one stays on record.
func vacate(ctx context.Context, tx *store.PlanTx, s *Series, d calendar.Date) error {
	if d > s.Today(tx.Now())+maxPlanDays {
		return Invalid("date", "it is more than %d days away", maxPlanDays)
	}
	switch p, err := shownOn(ctx, tx, s, d); {
	case err != nil:
		return err
	case p == nil && d < s.Today(tx.Now())-daysToMakeUp:
		return refuseEdit("%s is more than %d days past: check the date, or import what ran on it as history", d, daysToMakeUp)
	case p == nil:
		return nil
	case p.Withdrawal != "":
		return tx.Supersede(ctx, p.Key)
	case p.ReleaseAt.After(tx.Now()):
		return tx.Remove(ctx, p.Key)
	default:
		return alreadyPublished(d)
	}
}

func alreadyPublished(d calendar.Date) error {
	return refuseEdit("the puzzle of %s is published and cannot be changed, only withdrawn", d)
}

// Swap gives a date another unused puzzle that fits its rule. If there is none, the date keeps what it has.
func (e *Engine) Swap(ctx context.Context, slug string, d calendar.Date) error {
	return e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
		if s.Rule(d) == nil {
			return refuseEdit("%s has no rule for %ss to pick by: pin a puzzle instead", s.Name, d.Weekday())
		}
		// The pick comes first, while the old puzzle still counts as used.
		picked, pickErr := tx.Pick(ctx, s.Rule(d).stock().stored(), 1)
		if pickErr != nil && !errors.Is(pickErr, store.ErrNotFound) {
			return pickErr
		}
		if err := vacate(ctx, tx, s, d); err != nil {
			return err
		}
		if pickErr != nil {
			return refuseEdit("no unused puzzle fits the rule of %s (%s), so nothing was changed", d, s.Rule(d))
		}
		return tx.Add(ctx, s.publication(d, picked[0].Entry, store.ByPlanner, true))
	})
}

// Exchange lets the puzzles of two dates to come change places. One of the dates may be open.
func (e *Engine) Exchange(ctx context.Context, slug string, a, b calendar.Date) error {
	if a == b {
		return Invalid("with", "it is the same date")
	}
	err := e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
		var moved []store.Publication
		for _, move := range [][2]calendar.Date{{a, b}, {b, a}} {
			from, to := move[0], move[1]
			p, err := shownOn(ctx, tx, s, from)
			if err != nil {
				return err
			}
			if !s.Release(from).After(tx.Now()) || p != nil && !p.ReleaseAt.After(tx.Now()) {
				return refuseEdit("the release of %s has passed: only dates to come can change places", from)
			}
			if err := vacate(ctx, tx, s, from); err != nil {
				return err
			}
			if p != nil {
				moved = append(moved, s.publication(to, p.Entry, store.ByEditor, p.Listed))
			}
		}
		if len(moved) == 0 {
			return refuseEdit("neither %s nor %s has a puzzle", a, b)
		}
		return tx.Add(ctx, moved...)
	})
	if err == nil {
		e.nudgePlanner(ctx)
	}
	return err
}

// Reopen takes the puzzle off a date to come. If the date has a rule, the planner will fill it again.
func (e *Engine) Reopen(ctx context.Context, slug string, d calendar.Date) error {
	err := e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
		switch p, err := shownOn(ctx, tx, s, d); {
		case p == nil:
			return err
		case p.ReleaseAt.After(tx.Now()):
			return tx.Remove(ctx, p.Key)
		default:
			return alreadyPublished(d)
		}
	})
	if err == nil {
		e.nudgePlanner(ctx)
	}
	return err
}

// Withdraw replaces a published puzzle by a note. The puzzle stays used for good.
func (e *Engine) Withdraw(ctx context.Context, slug string, d calendar.Date, note string) error {
	note = strings.TrimSpace(note)
	if err := checkLine("note", note, MaxWithdrawalNote); err != nil {
		return err
	}
	return e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
		switch p, err := shownOn(ctx, tx, s, d); {
		case err != nil:
			return err
		case p == nil:
			return refuseEdit("%s has no puzzle to withdraw", d)
		case p.ReleaseAt.After(tx.Now()):
			return refuseEdit("the puzzle of %s is not out yet: swap it, or pin another", d)
		default:
			return tx.Withdraw(ctx, p.Key, note)
		}
	})
}
