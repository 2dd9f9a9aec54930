package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Arrival is one sighting of a puzzle on its way into the catalogue.
type Arrival struct {
	Entry
	// Note is the source's own label or rating, if it has one.
	Note string
	// Place is where an import found it.
	Place Place
}

// Origin says where a batch of arrivals came from.
type Origin struct {
	SourceKey int32
	// ImportKey is 0 unless an import brought them.
	ImportKey int32
}

// Outcome says what became of an arrival.
type Outcome struct {
	// Key is the entry's, whether new or known.
	Key   int32
	Added bool
	// SameLook is true if the entry has the arrival's very text, and false for an isomorph.
	SameLook bool
}

// Enter adds the arrivals that the catalogue lacks, each with a sighting in the named source, and
// returns how many those were. Those it has are left as they are.
func (s *Store) Enter(ctx context.Context, source string, arrivals []Arrival) (added int, err error) {
	err = s.transact(ctx, "add puzzles", func(tx pgx.Tx) error {
		sourceKey, err := ensureSource(ctx, tx, Source{Name: source})
		if err != nil {
			return err
		}
		outcomes, err := enter(ctx, tx, arrivals)
		if err != nil {
			return err
		}
		var fresh []Arrival
		var freshOutcomes []Outcome
		for i, outcome := range outcomes {
			if outcome.Added {
				fresh, freshOutcomes = append(fresh, arrivals[i]), append(freshOutcomes, outcome)
			}
		}
		added = len(fresh)
		return addSightings(ctx, tx, Origin{SourceKey: sourceKey}, fresh, freshOutcomes)
	})
	return added, err
}

// lockEntry makes the transaction the only one that adds or removes puzzles and sightings until it
// ends. So overlapping batches cannot deadlock, and keys are committed in order: a reader who pages
// by key never misses a row that was committed late.
func lockEntry(ctx context.Context, tx pgx.Tx) error {
	// A process that stalls loses the lock. And the plans that foreign keys and triggers keep for the
	// session must not be scans that were chosen while the tables were nearly empty.
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1),
		set_config('idle_in_transaction_session_timeout', '60s', true), set_config('enable_seqscan', 'off', true)`, entryLock)
	return err
}

// enter is the one way into the catalogue. It takes the entry lock and adds each arrival whose
// canonical form is new, in order; the same form may come twice.
func enter(ctx context.Context, tx pgx.Tx, arrivals []Arrival) ([]Outcome, error) {
	if err := lockEntry(ctx, tx); err != nil {
		return nil, err
	}
	outcomes, err := recognise(ctx, tx, arrivals)
	if err != nil {
		return nil, err
	}
	var fresh []int
	firstWith := make(map[ID]int, len(arrivals))
	for i, arrival := range arrivals {
		if _, repeated := firstWith[arrival.ID]; outcomes[i].Key == 0 && !repeated {
			firstWith[arrival.ID] = i
			fresh = append(fresh, i)
		}
	}
	if len(fresh) == 0 {
		return outcomes, nil
	}
	var key int32
	err = tx.QueryRow(ctx, `SELECT setval('puzzles_key_seq', nextval('puzzles_key_seq') + $1 - 1) - $1`, len(fresh)).Scan(&key)
	if err != nil {
		return nil, err
	}
	for i, arrival := range arrivals {
		switch earliest := firstWith[arrival.ID]; {
		case outcomes[i].Key != 0:
		case earliest == i:
			key++
			outcomes[i] = Outcome{Key: key, Added: true, SameLook: true}
		default:
			outcomes[i] = Outcome{Key: outcomes[earliest].Key, SameLook: arrival.Look == arrivals[earliest].Look}
		}
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"puzzles"}, entryColumns, pgx.CopyFromSlice(len(fresh), func(n int) ([]any, error) {
		return entryValues(outcomes[fresh[n]].Key, &arrivals[fresh[n]].Entry), nil
	}))
	return outcomes, err
}

// recognise looks the arrivals up, and changes nothing. An unknown one's key is 0.
func recognise(ctx context.Context, db querier, arrivals []Arrival) ([]Outcome, error) {
	forms := make([][]byte, len(arrivals))
	for i := range arrivals {
		forms[i] = pack(arrivals[i].Canonical)
	}
	rows, err := db.Query(ctx, `SELECT place - 1, key, look FROM unnest($1::bytea[]) WITH ORDINALITY AS arrival (form, place),
		LATERAL (SELECT key, look FROM puzzles WHERE canonical = form LIMIT 1) known`, replan, forms)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(arrivals))
	var place int
	var key int32
	var look []byte
	_, err = pgx.ForEachRow(rows, []any{&place, &key, &look}, func() error {
		outcomes[place] = Outcome{Key: key, SameLook: unpack(look) == arrivals[place].Look}
		return nil
	})
	return outcomes, err
}

var entryColumns = []string{"key", "id", "canonical", "look", "solution", "givens", "symmetries", "minimal",
	"grader", "rating", "rating_exact", "effort", "hardest", "techniques"}

func entryValues(key int32, e *Entry) []any {
	g := Grade{Rating: ungradedRating, Effort: ungradedEffort}
	if e.Grade != nil {
		g = *e.Grade
	}
	return []any{key, e.ID[:], pack(e.Canonical), pack(e.Look), pack(e.Solution), int16(e.Givens), int16(e.Symmetries), e.Minimal,
		g.Grader, g.Rating, g.Exact, g.Effort, g.Hardest, g.Techniques}
}

// addSightings records each arrival against its outcome's entry. The entry lock must be held.
func addSightings(ctx context.Context, tx pgx.Tx, origin Origin, arrivals []Arrival, outcomes []Outcome) error {
	type sighting struct {
		key  int32
		note string
	}
	seen := make(map[sighting]bool, len(arrivals))
	var keys, files, lines []int32
	var notes []string
	for i := range arrivals {
		s := sighting{outcomes[i].Key, arrivals[i].Note}
		if seen[s] {
			continue
		}
		var place Place
		if outcomes[i].Added {
			place = arrivals[i].Place
		}
		seen[s] = true
		keys, notes, files, lines = append(keys, s.key), append(notes, s.note), append(files, place.File), append(lines, place.Line)
	}
	if len(keys) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `INSERT INTO sightings (puzzle_key, source_key, import_key, note, file, line)
		SELECT key, $1, nullif($2::integer, 0), nullif(note, ''), CASE WHEN line > 0 THEN file END, nullif(line, 0)
		FROM unnest($3::integer[], $4::text[], $5::integer[], $6::integer[]) AS seen (key, note, file, line)`,
		origin.SourceKey, origin.ImportKey, keys, notes, files, lines)
	return err
}
