// Package dump backs up and restores a whole database, over pg_dump, pg_restore and psql. It never
// migrates, so a backup can be taken before an upgrade, and restored after one that went wrong.
package dump

import (
	"context"
	"errors"
	"io"
)

// Write writes a consistent backup, in pg_dump's custom format. The database stays in use meanwhile.
func Write(ctx context.Context, url string, to io.Writer) error {
	db, err := connect(ctx, url)
	if err != nil {
		return err
	}
	defer db.close()
	var migrated bool
	if err := db.conn.QueryRow(ctx, `SELECT to_regclass('goose_db_version') IS NOT NULL`).Scan(&migrated); err != nil {
		return plain("read the database", err)
	}
	if !migrated {
		return errors.New("the database holds no catalogue: check DATABASE_URL or SUDOKUDB_DATA_DIR")
	}
	pgDump, err := db.client(ctx, "pg_dump", "--format=custom", "--no-owner", "--no-privileges")
	if err != nil {
		return err
	}
	pgDump.Stdout = to
	return pgDump.explain(pgDump.Run())
}
