package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// ID is a puzzle's public name: the start of the hash of its canonical form.
type ID [10]byte

// Entry is what the catalogue keeps of a puzzle.
type Entry struct {
	ID        ID
	Canonical string
	// Look is the puzzle as it first arrived, and Solution is its solution.
	Look, Solution string
	Givens         int
	Symmetries     uint8
	Minimal        bool
	// Grade is nil until the puzzle is graded.
	Grade *Grade
}

// Puzzle is an entry that the catalogue has.
type Puzzle struct {
	// Key rises in the order of arrival.
	Key     int32
	AddedAt time.Time
	Entry
}

// Grade is a grader's verdict.
type Grade struct {
	Grader     int16 // its version, from 1
	Rating     int16 // tenths
	Exact      bool
	Effort     int16 // hundredths, at most MaxEffort
	Hardest    int16
	Techniques int64
}

// MaxEffort is the highest effort that can be stored.
const MaxEffort = ungradedEffort - 1

// What an ungraded puzzle holds in place of nulls.
const (
	ungradedRating = 255
	ungradedEffort = 32767
)

const puzzleColumns = `p.key, p.added_at, p.id, p.canonical, p.look, p.solution, p.givens, p.symmetries, p.minimal,
	p.grader, p.rating, p.rating_exact, p.effort, p.hardest, p.techniques`

func scanPuzzle(row pgx.CollectableRow) (Puzzle, error) {
	var p Puzzle
	var g Grade
	var id, canonical, look, solution []byte
	err := row.Scan(&p.Key, &p.AddedAt, &id, &canonical, &look, &solution, &p.Givens, &p.Symmetries, &p.Minimal,
		&g.Grader, &g.Rating, &g.Exact, &g.Effort, &g.Hardest, &g.Techniques)
	copy(p.ID[:], id)
	p.Canonical, p.Look, p.Solution = unpack(canonical), unpack(look), unpack(solution)
	if g.Grader != 0 {
		p.Grade = &g
	}
	return p, err
}

// Puzzle returns the entry with this id, or ErrNotFound.
func (s *Store) Puzzle(ctx context.Context, id ID) (Puzzle, error) {
	p, err := first(ctx, s.pool, scanPuzzle, `SELECT `+puzzleColumns+` FROM puzzles p WHERE id = $1`, id[:])
	return p, failure("read a puzzle", err)
}

// Puzzles returns those of the entries with these ids that exist, in their order of arrival.
func (s *Store) Puzzles(ctx context.Context, ids []ID) ([]Puzzle, error) {
	wanted := make([][]byte, len(ids))
	for i := range ids {
		wanted[i] = ids[i][:]
	}
	puzzles, err := collect(ctx, s.pool, scanPuzzle, `SELECT `+puzzleColumns+` FROM puzzles p WHERE id = ANY ($1) ORDER BY key`,
		replan, wanted)
	return puzzles, failure("read puzzles", err)
}
