package store

import (
	"context"
	"time"
)

// PageRequest asks for a page of the catalogue.
type PageRequest struct {
	Filter Filter
	Sort   Sort
	// After is nil for the first page.
	After *Position
	Limit int
}

// Page is a part of a filter's matches.
type Page struct {
	Puzzles []Puzzle
	// Next is where to go on from, or nil after the last page. A page may be short, or even empty,
	// and not be the last: matches that are hard to find are searched for a bounded time.
	Next *Position
	// Matches counts all the matches, if Counted.
	Matches int64
	Counted bool
}

// pagePatience is how long a page searches for matches that no index leads to.
const pagePatience = 120 * time.Millisecond

// Page returns a page of puzzles.
func (s *Store) Page(ctx context.Context, request PageRequest) (Page, error) {
	page, err := s.page(ctx, request)
	return page, failure("list puzzles", err)
}

func (s *Store) page(ctx context.Context, request PageRequest) (page Page, err error) {
	w, err := s.beginWalk(ctx, request.Filter, request.Sort)
	if err != nil {
		return page, err
	}
	if request.After != nil {
		w.at = *request.After
	}
	// One more than the page holds tells whether there is another.
	found, err := w.next(ctx, request.Limit+1, pagePatience)
	if err != nil {
		return page, err
	}
	switch {
	case len(found) > request.Limit:
		found = found[:request.Limit]
		page.Next = &found[len(found)-1]
	case !w.finished:
		page.Next = &w.at
	}
	page.Matches, page.Counted = w.census.counted()
	page.Puzzles, err = w.read(ctx, found)
	return page, err
}

// EachPuzzle hands every match to visit, in order, a batch at a time. It holds no transaction, so
// puzzles that arrive meanwhile may be among them.
func (s *Store) EachPuzzle(ctx context.Context, filter Filter, sort Sort, visit func([]Puzzle) error) error {
	const batch = 2000
	w, err := s.beginWalk(ctx, filter, sort)
	if err != nil {
		return failure("list puzzles", err)
	}
	for !w.finished {
		found, err := w.next(ctx, batch, 0)
		if err != nil {
			return failure("list puzzles", err)
		}
		puzzles, err := w.read(ctx, found)
		if err != nil {
			return failure("list puzzles", err)
		}
		if err := visit(puzzles); err != nil {
			return err
		}
		// Grading moves puzzles to lanes that were empty before.
		if w.census, err = takeCensus(ctx, s.pool, filter); err != nil {
			return failure("list puzzles", err)
		}
	}
	return nil
}

// CountUpTo counts the matches. Where that takes a search, it stops once it has found enough.
func (s *Store) CountUpTo(ctx context.Context, filter Filter, enough int) (int64, error) {
	w, err := s.beginWalk(ctx, filter, Sort{Descending: true})
	if err != nil {
		return 0, failure("count puzzles", err)
	}
	matches, known := w.census.counted()
	for !known && !w.finished && matches < int64(enough) {
		found, err := w.next(ctx, min(enough-int(matches), 5000), 0)
		if err != nil {
			return 0, failure("count puzzles", err)
		}
		matches += int64(len(found))
	}
	return matches, nil
}

func (s *Store) beginWalk(ctx context.Context, filter Filter, sort Sort) (*walk, error) {
	c, err := takeCensus(ctx, s.pool, filter)
	return &walk{db: s.pool, census: c, sort: sort, at: sort.start()}, err
}

// read returns the puzzles at the positions, less any that a new grade has just taken out of the filter.
func (w *walk) read(ctx context.Context, positions []Position) ([]Puzzle, error) {
	keys := make([]int32, len(positions))
	for i, position := range positions {
		keys[i] = position.Key
	}
	return w.census.matching(ctx, w.db, keys, len(keys))
}

// matching returns, in the order of the keys, the first few of their puzzles that match.
func (c *census) matching(ctx context.Context, db querier, keys []int32, limit int) ([]Puzzle, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return collect(ctx, db, scanPuzzle, `SELECT `+puzzleColumns+` FROM unnest($1::integer[]) WITH ORDINALITY AS wanted (key, place),
		LATERAL (SELECT * FROM puzzles WHERE key = wanted.key LIMIT 1) p
		WHERE `+c.conditions.String()+` ORDER BY place LIMIT $2`, replan, keys, limit)
}
