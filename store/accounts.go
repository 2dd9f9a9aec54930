package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Account is a person who may sign in to the admin pages.
type Account struct {
	Key          int32
	Name         string
	PasswordHash string
	CreatedAt    time.Time
	SignedInAt   *time.Time // nil if never
}

// NewAccount is an account to create.
type NewAccount struct {
	Name string
	// FoldedName is the same for all spellings of Name, and unique.
	FoldedName   string
	PasswordHash string
}

const accountColumns = `key, name, password_hash, created_at, signed_in_at`

// CreateAccount fails with ErrConflict if the name is taken. Any set-up links stop working.
func (s *Store) CreateAccount(ctx context.Context, account NewAccount) (Account, error) {
	created, err := insertAccount(ctx, s.pool, account)
	return created, failure("create an account", err)
}

func insertAccount(ctx context.Context, db querier, account NewAccount) (Account, error) {
	return first(ctx, db, pgx.RowToStructByPos[Account], `WITH spent AS (DELETE FROM setup_links)
		INSERT INTO accounts (name, folded_name, password_hash) VALUES ($1, $2, $3) RETURNING `+accountColumns,
		account.Name, account.FoldedName, account.PasswordHash)
}

// Account finds an account by its folded name.
func (s *Store) Account(ctx context.Context, foldedName string) (Account, error) {
	account, err := first(ctx, s.pool, pgx.RowToStructByPos[Account],
		`SELECT `+accountColumns+` FROM accounts WHERE folded_name = $1`, foldedName)
	return account, failure("find an account", err)
}

// Accounts lists every account by name.
func (s *Store) Accounts(ctx context.Context) ([]Account, error) {
	accounts, err := collect(ctx, s.pool, pgx.RowToStructByPos[Account], `SELECT `+accountColumns+` FROM accounts ORDER BY folded_name`)
	return accounts, failure("list accounts", err)
}

// SetPasswordHash changes an account's password and ends all its sign-ins.
func (s *Store) SetPasswordHash(ctx context.Context, accountKey int32, hash string) error {
	return s.transact(ctx, "change a password", func(tx pgx.Tx) error {
		// Two statements, so that the second sees a sign-in that the first had to wait for.
		_, err := first(ctx, tx, pgx.RowTo[int32], `UPDATE accounts SET password_hash = $2 WHERE key = $1 RETURNING key`, accountKey, hash)
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM sign_ins WHERE account_key = $1`, accountKey)
		}
		return err
	})
}

// RemoveAccount removes an account with its sign-ins, and returns its name.
func (s *Store) RemoveAccount(ctx context.Context, accountKey int32) (string, error) {
	name, err := first(ctx, s.pool, pgx.RowTo[string], `DELETE FROM accounts WHERE key = $1 RETURNING name`, accountKey)
	return name, failure("remove an account", err)
}

// AddSetupLink keeps the hash of a set-up link's secret, unless there is an account already.
func (s *Store) AddSetupLink(ctx context.Context, hash []byte, life time.Duration) (added bool, err error) {
	tag, err := s.pool.Exec(ctx, `WITH expired AS (DELETE FROM setup_links WHERE expires_at < now())
		INSERT INTO setup_links SELECT $1, now() + $2 WHERE NOT EXISTS (TABLE accounts)`, hash, life)
	return tag.RowsAffected() == 1, failure("make a set-up link", err)
}

// CheckSetupLink fails with ErrNotFound unless the link can still be used.
func (s *Store) CheckSetupLink(ctx context.Context, hash []byte) error {
	return failure("find a set-up link", checkSetupLink(ctx, s.pool, hash))
}

func checkSetupLink(ctx context.Context, db querier, hash []byte) error {
	_, err := first(ctx, db, pgx.RowTo[bool],
		`SELECT true FROM setup_links WHERE hash = $1 AND expires_at > now() AND NOT EXISTS (TABLE accounts)`, hash)
	return err
}

// CreateFirstAccount spends a set-up link. Of several calls at once, all but one fail with ErrNotFound.
func (s *Store) CreateFirstAccount(ctx context.Context, linkHash []byte, account NewAccount) (created Account, err error) {
	err = s.transact(ctx, "create the first account", func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `LOCK accounts IN SHARE ROW EXCLUSIVE MODE`); err != nil {
			return err
		}
		if err := checkSetupLink(ctx, tx, linkHash); err != nil {
			return err
		}
		created, err = insertAccount(ctx, tx, account)
		return err
	})
	return created, err
}
