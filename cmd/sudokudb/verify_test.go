package main

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func TestVerifyNamesWhatDisagrees(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	var puzzles []engine.NewPuzzle
	for p, err := range generate.Stream(t.Context(), generate.Order{}, generate.Options{Seed: 1}, 1) {
		if puzzles = append(puzzles, engine.NewPuzzle{Grid: p.Grid, Grade: &p.Grade}); err != nil || len(puzzles) == 5 {
			break
		}
	}
	if _, err := engine.New(storetest.Open(t, url), engine.Config{}).Add(t.Context(), "list", puzzles); err != nil {
		t.Fatal(err)
	}
	if got := call(t, "", "verify", "--database-url", url); got.status != exitDone || !strings.HasPrefix(got.stdout, "puzzles: 5,") {
		t.Fatalf("a sound catalogue: %+v", got)
	}

	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	// Damage that the schema's constraints cannot see.
	_, err = conn.Exec(t.Context(), `
		UPDATE puzzles SET minimal = false WHERE key = 1;
		UPDATE puzzles SET canonical = look, id = substr(sha256(decode(replace(left(encode(look, 'hex'), 81), '0', '.'), 'escape')), 1, 10) WHERE key = 2;
		UPDATE puzzles SET solution = decode(replace(left(encode(look, 'hex'), 81), '0', '1') || '0', 'hex') WHERE key = 3;
		INSERT INTO publications (series_key, date, release_at, changed_at, chosen_by, shown, listed,
			id, canonical, look, solution, givens, symmetries, minimal, grader, rating, rating_exact, effort, hardest, techniques)
		SELECT 1, '2020-02-29', now(), now(), 'planner', true, true,
			id, canonical, look, solution, givens, symmetries, minimal, grader, rating, rating_exact, effort, hardest, techniques FROM puzzles WHERE key = 4;
		DELETE FROM sightings WHERE puzzle_key = 4; DELETE FROM puzzles WHERE key = 4;
		INSERT INTO technique_counts VALUES (8, 3);
		INSERT INTO shelf_counts (rating, givens, symmetries, minimal, puzzles) VALUES (99, 30, 0, true, 1);
		UPDATE source_counts SET puzzles = 9`)
	if err != nil {
		t.Fatal(err)
	}
	got := call(t, "", "verify", "--database-url", url)
	for _, want := range []string{"its minimality", "its canonical form", "its id", "its solution", "daily on 2020-02-29: the catalogue has lost",
		"count of technique 8", "count of shelf with rating 99", "count of source 'list': 9 is kept, but there are 4"} {
		if got.status != exitFailed || !strings.Contains(got.stdout, want) {
			t.Errorf("%q is not in %+v", want, got)
		}
	}
	if got := call(t, "", "verify", "--recount", "--database-url", url); strings.Contains(got.stdout, "count of") || !strings.Contains(got.stderr, "disagreements: 5") {
		t.Errorf("after a recount: %+v", got)
	}
}
