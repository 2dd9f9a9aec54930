package dump

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sudokudb/sudokudb/store/localpg"
)

// database is a connection of our own, and what Postgres's programs need to make theirs.
type database struct {
	conn  *pgx.Conn
	url   string
	major int
}

func connect(ctx context.Context, url string) (*database, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The driver's message may quote the password.
		return nil, errors.New("the database URL cannot be read: it should look like postgres://user:password@host:5432/name")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	db := &database{url: url}
	if db.conn, err = pgx.ConnectConfig(ctx, config.ConnConfig); err != nil {
		return nil, plain("connect", err)
	}
	if err := db.conn.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000`).Scan(&db.major); err != nil {
		db.close()
		return nil, plain("connect", err)
	}
	return db, nil
}

func (db *database) close() { db.conn.Close(context.Background()) }

// plain keeps the driver's words but not its types.
func plain(doing string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s", doing, err.Error())
}

// client prepares a program to connect to the database. The password goes by the environment, since
// every user of the machine can read a command line.
func (db *database) client(ctx context.Context, name string, args ...string) (*program, error) {
	path, err := localpg.ClientProgram(ctx, localpg.Options{}, name, db.major)
	if err != nil {
		return nil, err
	}
	target, err := forLibpq(db.url)
	if err != nil {
		return nil, err
	}
	p := newProgram(ctx, path, append(args, "--no-password", "--dbname="+target)...)
	p.Env = os.Environ()
	if password := db.conn.Config().Password; password != "" {
		p.Env = append(p.Env, "PGPASSWORD="+password)
	}
	return p, nil
}

// program is a command that keeps its complaints for the error.
type program struct {
	*exec.Cmd
	complaints strings.Builder
}

func newProgram(ctx context.Context, path string, args ...string) *program {
	p := &program{Cmd: exec.CommandContext(ctx, path, args...)}
	p.Stderr = &p.complaints
	return p
}

func (p *program) explain(err error) error {
	if err == nil {
		return nil
	}
	if complaints := strings.TrimSpace(p.complaints.String()); complaints != "" {
		return errors.New(complaints)
	}
	return fmt.Errorf("%s: %w", filepath.Base(p.Path), err)
}
