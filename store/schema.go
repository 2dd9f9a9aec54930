package store

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/sudokudb/sudokudb/migrations"
)

// ErrNewerSchema means that a later release has migrated the database.
var ErrNewerSchema = migrations.ErrNewerSchema

const oldestPostgres = 15

// migrate has connections of its own, which no statement timeout cuts short.
func migrate(ctx context.Context, connection *pgx.ConnConfig, logger *slog.Logger) (int64, error) {
	config, err := pgxpool.ParseConfig("")
	if err != nil {
		return 0, failure("connect", err)
	}
	config.ConnConfig = connection.Copy()
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return 0, failure("connect", err)
	}
	defer pool.Close()
	if err := checkServer(ctx, pool); err != nil {
		return 0, err
	}
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()

	version, err := migrations.Up(ctx, db, func(ctx context.Context, riverVersion int) error {
		migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			return err
		}
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: riverVersion})
		return err
	}, logger)
	return version, failure("migrate", err)
}

func checkServer(ctx context.Context, db querier) error {
	var major int
	var encoding string
	err := db.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')`).
		Scan(&major, &encoding)
	switch {
	case err != nil:
		return failure("connect", err)
	case major < oldestPostgres:
		return fmt.Errorf("the server is Postgres %d, and sudokudb needs %d or later", major, oldestPostgres)
	case encoding != "UTF8":
		return fmt.Errorf("the database's encoding is %s, and sudokudb needs UTF8: create it with ENCODING 'UTF8'", encoding)
	}
	return nil
}

// SchemaVersion returns the number of the last migration.
func (s *Store) SchemaVersion() int64 { return s.version }

// Ready fails if the database does not answer, or if a later release has migrated it meanwhile.
func (s *Store) Ready(ctx context.Context) error {
	var version int64
	if err := s.pool.QueryRow(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version); err != nil {
		return failure("reach the database", err)
	}
	if version > s.version {
		return ErrNewerSchema
	}
	return nil
}
