package store

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"
)

// Series is a named run of daily puzzles.
type Series struct {
	Key           int32
	Slug, Name    string
	TimeZone      string
	ReleaseMinute int16 // from local midnight
	DaysAhead     int
	// Rules is a JSON object with the rule of each weekday.
	Rules json.RawMessage
}

const selectSeries = `SELECT key, slug, name, time_zone, release_minute, days_ahead, rules FROM series`

// AllSeries lists every series, the oldest first.
func (s *Store) AllSeries(ctx context.Context) ([]Series, error) {
	all, err := collect(ctx, s.pool, pgx.RowToStructByPos[Series], selectSeries+` ORDER BY key`)
	return all, failure("list the series", err)
}

// Series returns the series with this slug, or ErrNotFound.
func (s *Store) Series(ctx context.Context, slug string) (Series, error) {
	return seriesBySlug(ctx, s.pool, slug)
}

// Series is Store.Series, and holds until the transaction ends.
func (p *PlanTx) Series(ctx context.Context, slug string) (Series, error) {
	return seriesBySlug(ctx, p.tx, slug)
}

func seriesBySlug(ctx context.Context, db querier, slug string) (Series, error) {
	series, err := first(ctx, db, pgx.RowToStructByPos[Series], selectSeries+` WHERE slug = $1`, slug)
	return series, failure("read a series", err)
}

// AddSeries returns the new series' key, or ErrConflict if its slug is taken.
func (s *Store) AddSeries(ctx context.Context, series Series) (key int32, err error) {
	err = s.pool.QueryRow(ctx, `INSERT INTO series (slug, name, time_zone, release_minute, days_ahead, rules)
		VALUES ($1, $2, $3, $4, $5, $6) RETURNING key`,
		series.Slug, series.Name, series.TimeZone, series.ReleaseMinute, series.DaysAhead, series.Rules).Scan(&key)
	return key, failure("add a series", err)
}

// UpdateSeries changes all but the slug.
func (p *PlanTx) UpdateSeries(ctx context.Context, series Series) error {
	return p.exec(ctx, "change a series", `UPDATE series SET name = $2, time_zone = $3, release_minute = $4, days_ahead = $5, rules = $6
		WHERE key = $1`, series.Key, series.Name, series.TimeZone, series.ReleaseMinute, series.DaysAhead, series.Rules)
}

// DeleteSeries deletes a series and its plan. It fails if anything of it has been released.
func (p *PlanTx) DeleteSeries(ctx context.Context, key int32) error {
	err := p.takeBack(ctx, "delete a plan", `DELETE FROM publications WHERE series_key = $1 AND release_at > $2 RETURNING release_at`, key, p.now)
	if err != nil {
		return err
	}
	return p.exec(ctx, "delete a series", `DELETE FROM series WHERE key = $1`, key)
}
