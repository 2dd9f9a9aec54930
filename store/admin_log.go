package store

import (
	"context"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"
)

// Via is the way by which an admin came in.
type Via string

// The ways in.
const (
	ViaAccount Via = "account"
	ViaToken   Via = "token"
	ViaCommand Via = "command"
)

// Actor is who made a change: an account, a token, or a user of the machine at the command line.
type Actor struct {
	Via  Via
	Name string
}

// String names the actor in full. An account's name has no spaces, so it cannot pass for the others.
func (a Actor) String() string {
	switch a.Via {
	case ViaToken:
		return "token " + a.Name
	case ViaCommand:
		return a.Name + " at the command line"
	default:
		return a.Name
	}
}

// ChangeOutcome says how a change ended.
type ChangeOutcome string

// A change stays begun if its process died, and may then have been made or not.
const (
	ChangeBegun  ChangeOutcome = "begun"
	ChangeDone   ChangeOutcome = "done"
	ChangeFailed ChangeOutcome = "failed"
)

// Change is one line of the admin log.
type Change struct {
	Key int64
	At  time.Time
	Actor
	Address string // the client's, for a request
	Action  string
	Detail  string
	Outcome ChangeOutcome
}

// RecordChange adds a line to the log, and returns its key.
func (s *Store) RecordChange(ctx context.Context, c Change) (int64, error) {
	key, err := first(ctx, s.pool, pgx.RowTo[int64], `INSERT INTO admin_log (via, actor, address, action, detail, outcome)
		VALUES ($1, $2, $3, $4, $5, $6) RETURNING key`,
		c.Via, logText(c.Name), logText(c.Address), logText(c.Action), logText(c.Detail), c.Outcome)
	return key, failure("record a change", err)
}

// FinishChange writes the action, detail and outcome of a line that was begun.
func (s *Store) FinishChange(ctx context.Context, c Change) error {
	_, err := s.pool.Exec(ctx, `UPDATE admin_log SET action = $2, detail = $3, outcome = $4 WHERE key = $1 AND outcome = 'begun'`,
		c.Key, logText(c.Action), logText(c.Detail), c.Outcome)
	return failure("record a change", err)
}

// WithdrawChange removes a line that was begun, when it turns out that nothing was changed.
func (s *Store) WithdrawChange(ctx context.Context, key int64) error {
	_, err := s.pool.Exec(ctx, `DELETE FROM admin_log WHERE key = $1 AND outcome = 'begun'`, key)
	return failure("record a change", err)
}

// Changes lists the log, newest first, from just before a key, or from the newest if that is 0.
func (s *Store) Changes(ctx context.Context, before int64, limit int) ([]Change, error) {
	if before == 0 {
		before = math.MaxInt64
	}
	changes, err := collect(ctx, s.pool, pgx.RowToStructByPos[Change], `SELECT key, at, via, actor, address, action, detail, outcome
		FROM admin_log WHERE key < $1 ORDER BY key DESC LIMIT $2`, before, limit)
	return changes, failure("read the log", err)
}

// logText makes any text one short line that Postgres accepts and a terminal merely shows.
func logText(text string) string {
	const longest = 1000
	var line strings.Builder
	for _, r := range text {
		if line.Len() >= longest {
			return line.String() + "…"
		}
		if !unicode.IsGraphic(r) {
			r = ' '
		}
		line.WriteRune(r)
	}
	return line.String()
}
