package dump

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sudokudb/sudokudb/migrations"
)

// ErrNotEmpty means that a restore would have destroyed data, and did nothing.
var ErrNotEmpty = errors.New("the database is not empty")

// seededTables get rows from a migration or from a server that nobody has used yet. A change that an
// admin makes to one of them leaves a row in admin_log.
var seededTables = []string{
	"goose_db_version", "series", "fill_targets", "fill_settings", "fill_turns", "setup_links", "sign_in_limits",
}

// Restore puts a backup in place of what the database holds, in one transaction: if it fails, nothing
// has changed. Unless told to replace, it refuses a database that holds any data.
func Restore(ctx context.Context, url string, from io.Reader, replace bool) error {
	archive := bufio.NewReader(from)
	if magic, err := archive.Peek(5); err != nil && !errors.Is(err, io.EOF) {
		return err
	} else if string(magic) != "PGDMP" {
		return errors.New("this is not a backup: it does not start as the files of `sudokudb backup` do")
	}
	db, err := connect(ctx, url)
	if err != nil {
		return err
	}
	defer db.close()
	if err := db.checkUnused(ctx); err != nil {
		return err
	}
	if !replace {
		if err := db.checkEmpty(ctx); err != nil {
			return err
		}
	}
	if err := db.load(ctx, archive); err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	// A backup holds neither the planner's statistics nor the visibility map, and browsing needs both.
	_, err = db.conn.Exec(ctx, `VACUUM (ANALYZE)`)
	return plain("the backup is restored, but could not be analysed", err)
}

// checkUnused allows a moment for the connections of a process that has just exited to close.
func (db *database) checkUnused(ctx context.Context) error {
	for deadline := time.Now().Add(2 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		var used bool
		err := db.conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database()
			AND pid <> pg_backend_pid() AND application_name IN ('sudokudb', nullif(current_setting('application_name'), '')))`).Scan(&used)
		if err != nil || !used {
			return plain("read the database", err)
		}
		if time.Now().After(deadline) {
			return errors.New("the database is in use: stop every sudokudb server and worker first")
		}
	}
}

func (db *database) checkEmpty(ctx context.Context) error {
	// Without goose's table the database is another program's, and even an empty table is somebody's work.
	rows, _ := db.conn.Query(ctx, `SELECT tablename, to_regclass('goose_db_version') IS NULL FROM pg_tables
		WHERE schemaname = current_schema() AND tablename <> ALL ($1) AND NOT starts_with(tablename, 'river_')
		ORDER BY tablename <> 'puzzles', tablename`, seededTables)
	tables, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct {
		Name    string
		Foreign bool
	}])
	if err != nil {
		return plain("read the database", err)
	}
	for _, table := range tables {
		if table.Foreign {
			return fmt.Errorf("%w: it has another program's table, %s", ErrNotEmpty, table.Name)
		}
		var filled bool
		if err := db.conn.QueryRow(ctx, `SELECT EXISTS (TABLE `+pgx.Identifier{table.Name}.Sanitize()+`)`).Scan(&filled); err != nil {
			return plain("read the database", err)
		}
		if filled {
			return fmt.Errorf("%w: its table %s has rows", ErrNotEmpty, table.Name)
		}
	}
	return nil
}

// load pipes pg_restore's script through psql. COMMIT is sent only once pg_restore has succeeded: psql's
// own --single-transaction would commit the first half of a backup that was cut short.
func (db *database) load(ctx context.Context, archive io.Reader) error {
	var schema string
	if err := db.conn.QueryRow(ctx, `SELECT quote_ident(coalesce(current_schema(), 'public'))`).Scan(&schema); err != nil {
		return plain("read the database", err)
	}
	psql, err := db.client(ctx, "psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse")
	if err != nil {
		return err
	}
	// Both come from one release, since the script may use commands that an older psql lacks.
	pgRestore := newProgram(ctx, filepath.Join(filepath.Dir(psql.Path), "pg_restore"), "--file=-", "--no-owner", "--no-privileges")
	pgRestore.Stdin = archive
	script, err := pgRestore.StdoutPipe()
	if err != nil {
		return err
	}
	input, err := psql.StdinPipe()
	if err != nil {
		return err
	}
	if err := psql.Start(); err != nil {
		return psql.explain(err)
	}

	_, sendErr := io.WriteString(input, openingScript(schema))
	readErr := pgRestore.Start()
	if readErr == nil {
		sendErr = errors.Join(sendErr, copyScript(input, script))
		script.Close()
		readErr = pgRestore.Wait()
	}
	if sendErr == nil && readErr == nil {
		_, sendErr = io.WriteString(input, closingScript(schema))
	}
	input.Close()
	loadErr := psql.explain(psql.Wait())
	switch {
	case sendErr != nil && loadErr != nil:
		return loadErr
	case readErr != nil:
		return fmt.Errorf("the backup is damaged, or needs a later pg_restore: %w", pgRestore.explain(readErr))
	}
	return errors.Join(loadErr, sendErr)
}

func openingScript(schema string) string {
	script := "BEGIN;\nSET client_min_messages = warning;\nSET lock_timeout = '30s';\nDROP SCHEMA IF EXISTS " + schema + " CASCADE;\n"
	if schema == "public" { // a backup creates any schema but this one
		script += "CREATE SCHEMA public;\n"
	}
	return script
}

func closingScript(schema string) string {
	return fmt.Sprintf(`
SET search_path = %s;
DO $$ BEGIN
    IF to_regclass('goose_db_version') IS NULL OR to_regclass('puzzles') IS NULL THEN
        RAISE 'this is not a backup of a sudokudb catalogue';
    END IF;
    IF (SELECT max(version_id) FROM goose_db_version) > %d THEN
        RAISE 'the backup has a newer schema than this program: upgrade sudokudb';
    END IF;
END $$;
COMMIT;
`, schema, migrations.Latest())
}

// copyScript leaves out the one setting that pg_restore 17 writes and earlier servers reject.
func copyScript(to io.Writer, from io.Reader) error {
	const preambleLines = 20
	script := bufio.NewReader(from)
	for range preambleLines {
		line, _ := script.ReadString('\n') // pg_restore's status tells of a script that ends early
		if !strings.HasPrefix(line, "SET transaction_timeout") {
			if _, err := io.WriteString(to, line); err != nil {
				return err
			}
		}
	}
	_, err := script.WriteTo(to)
	return err
}
