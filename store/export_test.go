package store

import "context"

// PickPuzzle is the planner's pick, outside a plan.
func (s *Store) PickPuzzle(ctx context.Context, filter Filter) (Puzzle, error) {
	return pickPuzzle(ctx, s.pool, filter)
}
