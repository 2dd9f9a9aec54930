-- +goose Up

CREATE TABLE sources (
    key     integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name    text    NOT NULL UNIQUE CHECK (length(name) BETWEEN 1 AND 200),
    credit  text    NOT NULL DEFAULT '' CHECK (length(credit) <= 500),
    licence text    NOT NULL DEFAULT '' CHECK (length(licence) <= 500)
);

-- One occasion on which a puzzle was seen in a source. Sources are never deleted, so source_key is
-- spared a foreign key, which would lock the source's row once for each line of an import.
CREATE TABLE sightings (
    puzzle_key integer NOT NULL REFERENCES puzzles,
    source_key integer NOT NULL,
    import_key integer, -- null if a job made the puzzle
    note       text     -- the source's own label or rating
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_insert_scale_factor = 0.02);
CREATE INDEX sightings_by_puzzle ON sightings (puzzle_key);
CREATE INDEX sightings_by_source ON sightings (source_key, puzzle_key);

-- How many different puzzles each source has. It is apart from sources so that naming a source
-- never waits for a batch that is entering.
CREATE TABLE source_counts (
    source_key integer PRIMARY KEY REFERENCES sources,
    puzzles    integer NOT NULL CHECK (puzzles >= 0)
);

-- Writers of sightings hold the entry lock (store/enter.go), so each sees all that the others did.
-- +goose StatementBegin
CREATE FUNCTION count_sightings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO source_counts SELECT DISTINCT source_key, 0 FROM changed_rows ON CONFLICT DO NOTHING;
    -- A pair of source and puzzle is new if all its sightings are, and gone if none is left.
    UPDATE source_counts c SET puzzles = c.puzzles + CASE TG_OP WHEN 'INSERT' THEN change.pairs ELSE -change.pairs END
    FROM (
        SELECT source_key, count(*) AS pairs
        FROM (SELECT source_key, puzzle_key, count(*) AS changed FROM changed_rows GROUP BY 1, 2) pair
        WHERE (SELECT count(*) FROM sightings s WHERE s.source_key = pair.source_key AND s.puzzle_key = pair.puzzle_key)
              = CASE TG_OP WHEN 'INSERT' THEN changed ELSE 0 END
        GROUP BY 1
    ) change
    WHERE c.source_key = change.source_key;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER count_added AFTER INSERT ON sightings REFERENCING NEW TABLE AS changed_rows
    FOR EACH STATEMENT EXECUTE FUNCTION count_sightings();
CREATE TRIGGER count_removed AFTER DELETE ON sightings REFERENCING OLD TABLE AS changed_rows
    FOR EACH STATEMENT EXECUTE FUNCTION count_sightings();
