// Package migrations holds the database schema as numbered goose migrations, and applies them.
// A released migration is never edited: a change is a new file.
package migrations

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed *.sql
var files embed.FS

// ErrNewerSchema means that a later release has migrated the database.
var ErrNewerSchema = errors.New("the database's schema is newer than this program: upgrade sudokudb")

// Up brings the schema up to date and returns its version. Any number of processes may call it at
// once. It needs two connections of db; queue migrates the job queue's tables.
func Up(ctx context.Context, db *sql.DB, queue QueueMigrator, logger *slog.Logger) (int64, error) {
	const retrySeconds, retries = 1, 3600
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(retrySeconds, retries))
	if err != nil {
		return 0, err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files,
		goose.WithSessionLocker(locker),
		goose.WithDisableGlobalRegistry(true),
		goose.WithGoMigrations(queueMigrations(queue)...))
	if err != nil {
		return 0, err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil {
		return 0, err
	}
	if current > latest {
		return 0, fmt.Errorf("%w (the database has version %d, this program knows up to %d)", ErrNewerSchema, current, latest)
	}
	if current == latest {
		return latest, nil
	}
	applied, err := provider.Up(ctx)
	if err != nil {
		return 0, err
	}
	if len(applied) > 0 {
		logger.InfoContext(ctx, "migrated the database", "from", current, "to", latest)
	}
	return latest, nil
}

// QueueMigrator brings River's own tables to one of River's versions.
type QueueMigrator func(ctx context.Context, riverVersion int) error

// queueMigrations run River's migrator, which takes no lock, under goose's. Each names a fixed
// version, so that upgrading the library never changes what a released migration does.
func queueMigrations(queue QueueMigrator) []*goose.Migration {
	return []*goose.Migration{
		goose.NewGoMigration(1, &goose.GoFunc{RunDB: func(ctx context.Context, _ *sql.DB) error { return queue(ctx, 8) }}, nil),
	}
}

// Fingerprint changes whenever the SQL migrations do.
func Fingerprint() (string, error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, name := range names {
		text, err := files.ReadFile(name)
		if err != nil {
			return "", err
		}
		hash.Write(text)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}
