package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// HasWorker reports whether any process is working the jobs. One of them is always River's leader,
// but for some seconds after the leader has died.
func (s *Store) HasWorker(ctx context.Context) (bool, error) {
	has, err := first(ctx, s.pool, pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM river_leader WHERE expires_at > now() - interval '30 seconds')`)
	return has, failure("look for a worker", err)
}
