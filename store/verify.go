package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// ScanPuzzles returns up to limit puzzles after a key. Unlike a page it trusts no count.
func (s *Store) ScanPuzzles(ctx context.Context, afterKey int32, limit int) ([]Puzzle, error) {
	puzzles, err := collect(ctx, s.pool, scanPuzzle, `SELECT `+puzzleColumns+` FROM puzzles p WHERE key > $1 ORDER BY key LIMIT $2`,
		afterKey, limit)
	return puzzles, failure("scan puzzles", err)
}

// WrongCount is a kept count that differs from what is there.
type WrongCount struct {
	What         string
	Kept, Actual int64
}

// WrongCounts counts everything afresh, which reads the whole catalogue.
func (s *Store) WrongCounts(ctx context.Context) (wrong []WrongCount, err error) {
	err = s.transact(ctx, "check the counts", func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL statement_timeout = 0`); err != nil {
			return err
		}
		// One statement sees one moment, so work that goes on meanwhile cannot look like a fault.
		wrong, err = collect(ctx, tx, pgx.RowToStructByPos[WrongCount], `
			SELECT format('shelf with rating %s tenths, %s givens, symmetries %s, minimal %s', rating, givens, symmetries, minimal::text),
				sum(kept)::bigint, sum(actual)::bigint
			FROM (SELECT rating, givens, symmetries, minimal, puzzles AS kept, 0 AS actual FROM shelf_counts
			      UNION ALL SELECT rating, givens, symmetries, minimal, 0, count(*) FROM puzzles GROUP BY 1, 2, 3, 4) shelves
			GROUP BY rating, givens, symmetries, minimal HAVING sum(kept) <> sum(actual)
			UNION ALL
			SELECT format('technique %s', technique), sum(kept), sum(actual)
			FROM (SELECT technique, puzzles AS kept, 0 AS actual FROM technique_counts
			      UNION ALL SELECT technique, 0, puzzles FROM (`+actualTechniqueCounts+`) counted) techniques
			GROUP BY technique HAVING sum(kept) <> sum(actual)
			UNION ALL
			SELECT format('source %L', coalesce(name, source_key::text)), coalesce(kept.puzzles, 0), coalesce(actual.puzzles, 0)
			FROM source_counts kept FULL JOIN (`+actualSourceCounts+`) actual USING (source_key) LEFT JOIN sources ON key = source_key
			WHERE coalesce(kept.puzzles, 0) <> coalesce(actual.puzzles, 0)`)
		return err
	})
	return wrong, err
}

const (
	actualTechniqueCounts = `SELECT technique, sum(puzzles) AS puzzles
		FROM (SELECT techniques, count(*) AS puzzles FROM puzzles GROUP BY 1) paths
		JOIN generate_series(0, 62) technique ON techniques & (1::bigint << technique) <> 0 GROUP BY 1`
	actualSourceCounts = `SELECT source_key, count(DISTINCT puzzle_key) AS puzzles FROM sightings GROUP BY 1`
)

// Recount replaces every kept count with a fresh one. Writers wait meanwhile.
func (s *Store) Recount(ctx context.Context) error {
	return s.transact(ctx, "recount", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `SET LOCAL statement_timeout = 0;
			LOCK puzzles, sightings IN SHARE MODE;
			DELETE FROM shelf_counts; DELETE FROM technique_counts; DELETE FROM source_counts;
			INSERT INTO shelf_counts (rating, givens, symmetries, minimal, puzzles)
			SELECT rating, givens, symmetries, minimal, count(*) FROM puzzles GROUP BY 1, 2, 3, 4;
			INSERT INTO technique_counts `+actualTechniqueCounts+`;
			INSERT INTO source_counts `+actualSourceCounts)
		return err
	})
}
