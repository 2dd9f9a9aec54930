package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// Work is claimed by locking its rows for the length of a transaction. So no two workers take the
// same puzzle, and what a killed one had taken is free again at once.

// Backlog chooses the puzzles to grade.
type Backlog struct {
	// Grader is the current version. Older grades are due again.
	Grader int16
	// FromKey, unless 0, leaves out the puzzles that arrived before it, and the older grades.
	FromKey int32
}

// Graded is the result of the first pass over one puzzle.
type Graded struct {
	Key int32
	Grade
}

// GradeDue claims up to limit puzzles of the backlog, the ungraded first, and saves the grades that
// work gives to any of them. A lower bound is deferred to GradeDeferred. It returns how many it saved.
func (s *Store) GradeDue(ctx context.Context, backlog Backlog, limit int, work func([]Puzzle) ([]Graded, error)) (saved int, err error) {
	err = s.transact(ctx, "grade puzzles", func(tx pgx.Tx) error {
		const claim = ` LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED`
		due, err := collect(ctx, tx, scanPuzzle, `SELECT `+puzzleColumns+` FROM puzzles p WHERE grader = 0 AND key >= $1 ORDER BY key`+claim,
			replan, backlog.FromKey, limit)
		if err == nil && len(due) == 0 && backlog.FromKey == 0 {
			due, err = collect(ctx, tx, scanPuzzle, `SELECT `+puzzleColumns+` FROM puzzles p WHERE grader < $1 ORDER BY grader`+claim,
				replan, backlog.Grader, limit)
		}
		if err != nil || len(due) == 0 {
			return err
		}
		graded, err := work(due)
		if err != nil {
			return err
		}
		saved = len(graded)
		if err := saveGrades(ctx, tx, graded); err != nil {
			return err
		}
		var bounds []int32
		for _, g := range graded {
			if !g.Exact {
				bounds = append(bounds, g.Key)
			}
		}
		_, err = tx.Exec(ctx, `INSERT INTO deferred_grades (puzzle_key) SELECT unnest($1::integer[]) ON CONFLICT DO NOTHING`, bounds)
		return err
	})
	return saved, err
}

// saveGrades never replaces the grade of a later grader, which a newer process may have given.
func saveGrades(ctx context.Context, tx pgx.Tx, graded []Graded) error {
	var keys []int32
	var graders, ratings, efforts, hardest []int16
	var exact []bool
	var techniques []int64
	for _, g := range graded {
		keys, graders, ratings = append(keys, g.Key), append(graders, g.Grader), append(ratings, g.Rating)
		exact, efforts = append(exact, g.Exact), append(efforts, g.Effort)
		hardest, techniques = append(hardest, g.Hardest), append(techniques, g.Techniques)
	}
	_, err := tx.Exec(ctx, `UPDATE puzzles p
		SET grader = g.grader, rating = g.rating, rating_exact = g.exact, effort = g.effort, hardest = g.hardest, techniques = g.techniques
		FROM unnest($1::integer[], $2::smallint[], $3::smallint[], $4::boolean[], $5::smallint[], $6::smallint[], $7::bigint[])
			AS g (key, grader, rating, exact, effort, hardest, techniques)
		WHERE p.key = g.key AND p.key = ANY ($1) AND p.grader <= g.grader`, replan, keys, graders, ratings, exact, efforts, hardest, techniques)
	return err
}

// GradeDeferred claims one deferred puzzle, one that a visitor is waiting for if there is any, and
// saves the grade and the explanation (JSON) that work gives. It reports whether there was one.
func (s *Store) GradeDeferred(ctx context.Context, backlog Backlog, work func(Puzzle) (Grade, []byte, error)) (found bool, err error) {
	err = s.transact(ctx, "grade a hard puzzle", func(tx pgx.Tx) error {
		key, err := first(ctx, tx, pgx.RowTo[int32], `SELECT puzzle_key FROM deferred_grades WHERE puzzle_key >= $1
			ORDER BY asked DESC, puzzle_key LIMIT 1 FOR UPDATE SKIP LOCKED`, backlog.FromKey)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		found = true
		p, err := first(ctx, tx, scanPuzzle, `SELECT `+puzzleColumns+` FROM puzzles p WHERE key = $1`, key)
		if err == nil {
			err = gradeInFull(ctx, tx, p, work)
		}
		if err != nil && !errors.Is(err, pgx.ErrNoRows) { // an undone import may have taken the puzzle
			return err
		}
		_, err = tx.Exec(ctx, `DELETE FROM deferred_grades WHERE puzzle_key = $1`, key)
		return err
	})
	return found, err
}

func gradeInFull(ctx context.Context, tx pgx.Tx, p Puzzle, work func(Puzzle) (Grade, []byte, error)) error {
	grade, explanation, err := work(p)
	if err != nil {
		return err
	}
	if err := saveGrades(ctx, tx, []Graded{{p.Key, grade}}); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO explanations SELECT key, $2, $3 FROM puzzles WHERE key = $1
		ON CONFLICT (puzzle_key) DO UPDATE SET grader = $2, explanation = $3 WHERE explanations.grader <= $2`,
		p.Key, grade.Grader, string(explanation))
	return err
}

// GradingLeft reports whether the backlog has anything for GradeDue and for GradeDeferred, even if
// it is claimed.
func (s *Store) GradingLeft(ctx context.Context, backlog Backlog) (due, deferred bool, err error) {
	err = s.pool.QueryRow(ctx, `SELECT
			(SELECT min(key) FROM puzzles WHERE grader = 0 AND key >= $2) IS NOT NULL
				OR ($2 = 0 AND coalesce((SELECT min(grader) FROM puzzles) < $1, false)),
			EXISTS (SELECT FROM deferred_grades WHERE puzzle_key >= $2)`, replan, backlog.Grader, backlog.FromKey).Scan(&due, &deferred)
	return due, deferred, failure("look for puzzles to grade", err)
}

// Explanation returns the JSON that was kept for a puzzle by this grader or a later one, or ErrNotFound.
func (s *Store) Explanation(ctx context.Context, puzzleKey int32, grader int16) ([]byte, error) {
	explanation, err := first(ctx, s.pool, pgx.RowTo[[]byte], `SELECT explanation FROM explanations WHERE puzzle_key = $1 AND grader >= $2`,
		puzzleKey, grader)
	return explanation, failure("read an explanation", err)
}

// AskForExplanation puts a puzzle at the head of the deferred ones, unless it is being worked on.
func (s *Store) AskForExplanation(ctx context.Context, puzzleKey int32) error {
	_, err := s.pool.Exec(ctx, `WITH added AS (INSERT INTO deferred_grades VALUES ($1, true) ON CONFLICT DO NOTHING)
		UPDATE deferred_grades SET asked = true
		WHERE puzzle_key = (SELECT puzzle_key FROM deferred_grades WHERE puzzle_key = $1 AND NOT asked FOR UPDATE SKIP LOCKED)`, puzzleKey)
	return failure("ask for an explanation", err)
}
