package engine

import (
	"context"
	"net/url"
	"slices"

	"github.com/sudokudb/sudokudb/store"
)

// maxPageSize is the most puzzles on a page.
const maxPageSize = 100

// Query asks for a page of the catalogue.
type Query struct {
	Filter Filter
	Sort   Sort
	// Limit is from 1 to maxPageSize.
	Limit int
	// Cursor is a page's Next or Previous, or empty for the first page.
	Cursor string
}

// ParseQuery reads a filter, and "sort", "limit" and "cursor". Its errors are InvalidErrors.
func ParseQuery(values url.Values, defaultLimit int) (Query, error) {
	filter, err := ParseFilter(values)
	r := &reader{values: values, err: err}
	q := Query{Filter: filter, Limit: defaultLimit}
	if sort := optional(r, "sort", ParseSort); sort != nil {
		q.Sort = *sort
	}
	if limit := optional(r, "limit", wholeNumber(1, maxPageSize)); limit != nil {
		q.Limit = *limit
	}
	if c := optional(r, "cursor", parseCursor); c != nil {
		q.Cursor = c.String()
	}
	return q, r.err
}

// Page is a part of a filter's matches. It may be short, or even empty, and still have a next one:
// matches that are hard to find are searched for a bounded time.
type Page struct {
	Puzzles []Puzzle
	// Next and Previous are cursors, empty at the ends.
	Next, Previous string
	// Onward is set if the search ran out of time before the page was full. It is the cursor that
	// goes on with it: Next, or Previous when paging back.
	Onward string
	// Matches counts all the matches, if Counted.
	Matches int64
	Counted bool
}

// Browse returns a page of puzzles.
func (e *Engine) Browse(ctx context.Context, q Query) (Page, error) {
	request := store.PageRequest{Filter: q.Filter.stored(), Sort: q.Sort.stored(), Limit: min(max(q.Limit, 1), maxPageSize)}
	var from cursor
	if q.Cursor != "" {
		var err error
		if from, err = parseCursor(q.Cursor); err != nil {
			return Page{}, Invalid("cursor", "%v", err)
		}
		if from.Sort != q.Sort {
			return Page{}, Invalid("cursor", "it belongs to sort=%s, not sort=%s", from.Sort, q.Sort)
		}
		request.After = &from.Position
		request.Sort.Descending = request.Sort.Descending != from.Backward
	}
	stored, err := e.store.Page(ctx, request)
	if err != nil {
		return Page{}, err
	}
	page := Page{Puzzles: puzzlesOf(stored.Puzzles), Matches: stored.Matches, Counted: stored.Counted}
	if stored.Next != nil {
		page.Next = cursor{q.Sort, from.Backward, *stored.Next}.String()
		if len(page.Puzzles) < request.Limit {
			page.Onward = page.Next
		}
	}
	if q.Cursor != "" {
		page.Previous = cursor{q.Sort, !from.Backward, request.Sort.JustAfter(from.Position)}.String()
	}
	if from.Backward {
		slices.Reverse(page.Puzzles)
		page.Next, page.Previous = page.Previous, page.Next
	}
	return page, nil
}

// Random returns one of the matches, each with about the same chance, or store.ErrNotFound. If they
// are too rare to find quickly it returns store.ErrTooRare.
func (e *Engine) Random(ctx context.Context, filter Filter) (Puzzle, error) {
	return onePuzzle(e.store.RandomPuzzle(ctx, filter.stored()))
}

// EachPuzzle hands every match to visit, in order, a batch at a time, until visit fails.
func (e *Engine) EachPuzzle(ctx context.Context, filter Filter, sort Sort, visit func([]Puzzle) error) error {
	return e.store.EachPuzzle(ctx, filter.stored(), sort.stored(), func(batch []store.Puzzle) error {
		return visit(puzzlesOf(batch))
	})
}
