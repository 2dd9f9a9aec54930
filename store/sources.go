package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// The most characters in a source's name, and in its credit or licence.
const (
	MaxSourceName = 200
	MaxSourceText = 500
)

// Source is a list, file or job that puzzles came from.
type Source struct {
	Name, Credit, Licence string
	// Puzzles counts the entries that were seen in it.
	Puzzles int64
}

// Sighting is a source that a puzzle was seen in, with the labels that it had there.
type Sighting struct {
	Source
	Notes []string
}

// ensureSource returns the key of the source with this name, making it if need be. A credit or
// licence replaces the one it had.
func ensureSource(ctx context.Context, db querier, source Source) (key int32, err error) {
	// Reading first spares the sequence, and the lock on the row.
	err = db.QueryRow(ctx, `WITH unchanged AS (
			SELECT key FROM sources WHERE name = $1 AND $2 IN ('', credit) AND $3 IN ('', licence)
		), written AS (
			INSERT INTO sources (name, credit, licence) SELECT $1, $2, $3 WHERE NOT EXISTS (TABLE unchanged)
			ON CONFLICT (name) DO UPDATE SET credit = coalesce(nullif($2, ''), sources.credit),
				licence = coalesce(nullif($3, ''), sources.licence)
			RETURNING key)
		TABLE unchanged UNION ALL TABLE written`, source.Name, source.Credit, source.Licence).Scan(&key)
	return key, err
}

// Sources lists, largest first, at most limit of the sources that have puzzles.
func (s *Store) Sources(ctx context.Context, limit int) ([]Source, error) {
	sources, err := collect(ctx, s.pool, pgx.RowToStructByPos[Source], `SELECT name, credit, licence, puzzles
		FROM sources JOIN source_counts ON source_key = key WHERE puzzles > 0 ORDER BY puzzles DESC, name LIMIT $1`, limit)
	return sources, failure("list sources", err)
}

// Sightings lists, by name, every source that a puzzle was seen in.
func (s *Store) Sightings(ctx context.Context, puzzleKey int32) ([]Sighting, error) {
	sightings, err := collect(ctx, s.pool, pgx.RowToStructByPos[Sighting], `SELECT name, credit, licence, puzzles, notes
		FROM (SELECT source_key, array_remove(array_agg(DISTINCT note), NULL) AS notes
		      FROM sightings WHERE puzzle_key = $1 GROUP BY source_key) seen
		JOIN source_counts USING (source_key) JOIN sources ON key = source_key ORDER BY name`, puzzleKey)
	return sightings, failure("list a puzzle's sources", err)
}
