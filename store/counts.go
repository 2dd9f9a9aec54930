package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Counts describes the whole catalogue.
type Counts struct {
	// Shelves counts by rating and givens, in that order.
	Shelves    []ShelfCount
	Techniques []TechniqueCount
}

// ShelfCount counts the puzzles that share a rating, which is 0 for the ungraded, and a number of givens.
type ShelfCount struct {
	Rating  int16
	Givens  int
	Puzzles int64
}

// TechniqueCount counts the puzzles with a technique on their path.
type TechniqueCount struct {
	Technique int16
	Puzzles   int64
}

// Counts reads the counts that the database keeps as puzzles come and go.
func (s *Store) Counts(ctx context.Context) (counts Counts, err error) {
	counts.Shelves, err = collect(ctx, s.pool, pgx.RowToStructByPos[ShelfCount], `SELECT coalesce(nullif(rating, $1), 0), givens, sum(puzzles)
		FROM shelf_counts GROUP BY 1, 2 HAVING sum(puzzles) > 0 ORDER BY 1, 2`, ungradedRating)
	if err == nil {
		counts.Techniques, err = collect(ctx, s.pool, pgx.RowToStructByPos[TechniqueCount], `SELECT technique, sum(puzzles)
			FROM technique_counts GROUP BY 1 HAVING sum(puzzles) > 0 ORDER BY 1`)
	}
	return counts, failure("read the counts", err)
}

// TableSize is the room that a table takes on disk, with its indexes.
type TableSize struct {
	Table string
	Bytes int64
}

// TableSizes lists every table's size.
func (s *Store) TableSizes(ctx context.Context) ([]TableSize, error) {
	sizes, err := collect(ctx, s.pool, pgx.RowToStructByPos[TableSize], `SELECT relname::text, coalesce(pg_total_relation_size(oid), 0)
		FROM pg_class WHERE relkind = 'r' AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`)
	return sizes, failure("measure the tables", err)
}
