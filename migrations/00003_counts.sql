-- +goose Up

-- A shelf is the puzzles that share rating, givens, symmetries and minimality. These counts spare
-- pages from counting the catalogue. A count is the sum of its rows: a writer merges its change with
-- the rows that nobody else has locked, so writers never wait for each other and the tables stay small.
CREATE TABLE shelf_counts (
    rating     smallint NOT NULL,
    level      smallint NOT NULL GENERATED ALWAYS AS (level_of(rating)) STORED,
    givens     smallint NOT NULL,
    symmetries smallint NOT NULL,
    minimal    boolean  NOT NULL,
    puzzles    integer  NOT NULL
);
CREATE INDEX shelf_counts_by_shelf ON shelf_counts (rating, givens);

CREATE TABLE technique_counts (
    technique smallint NOT NULL,
    puzzles   integer  NOT NULL
);

CREATE TYPE count_change AS (
    rating smallint, givens smallint, symmetries smallint, minimal boolean, techniques bigint, puzzles integer
);

-- +goose StatementBegin
CREATE FUNCTION count_puzzles() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    changes count_change[] := '{}';
BEGIN
    IF TG_OP <> 'DELETE' THEN
        changes := ARRAY(SELECT (rating, givens, symmetries, minimal, techniques, count(*))::count_change
                         FROM new_rows GROUP BY rating, givens, symmetries, minimal, techniques);
    END IF;
    IF TG_OP <> 'INSERT' THEN
        changes := changes || ARRAY(SELECT (rating, givens, symmetries, minimal, techniques, -count(*))::count_change
                                    FROM old_rows GROUP BY rating, givens, symmetries, minimal, techniques);
    END IF;

    WITH change AS (
        SELECT rating, givens, symmetries, minimal, sum(puzzles) AS puzzles
        FROM unnest(changes) GROUP BY 1, 2, 3, 4 HAVING sum(puzzles) <> 0
    ), merged AS (
        DELETE FROM shelf_counts WHERE ctid = ANY (ARRAY(
            SELECT s.ctid FROM shelf_counts s JOIN change USING (rating, givens, symmetries, minimal)
            FOR UPDATE OF s SKIP LOCKED))
        RETURNING rating, givens, symmetries, minimal, puzzles
    )
    INSERT INTO shelf_counts (rating, givens, symmetries, minimal, puzzles)
    SELECT rating, givens, symmetries, minimal, sum(puzzles)
    FROM (TABLE change UNION ALL TABLE merged) parts GROUP BY 1, 2, 3, 4 HAVING sum(puzzles) <> 0;

    WITH change AS (
        SELECT technique, sum(puzzles) AS puzzles
        FROM (SELECT techniques, sum(puzzles) AS puzzles FROM unnest(changes) WHERE techniques <> 0 GROUP BY 1) paths
        JOIN generate_series(0, 62) technique ON techniques & (1::bigint << technique) <> 0
        GROUP BY 1 HAVING sum(puzzles) <> 0
    ), merged AS (
        DELETE FROM technique_counts WHERE ctid = ANY (ARRAY(
            SELECT t.ctid FROM technique_counts t JOIN change USING (technique) FOR UPDATE OF t SKIP LOCKED))
        RETURNING technique, puzzles
    )
    INSERT INTO technique_counts
    SELECT technique, sum(puzzles) FROM (TABLE change UNION ALL TABLE merged) parts GROUP BY 1 HAVING sum(puzzles) <> 0;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER count_added AFTER INSERT ON puzzles REFERENCING NEW TABLE AS new_rows
    FOR EACH STATEMENT EXECUTE FUNCTION count_puzzles();
CREATE TRIGGER count_changed AFTER UPDATE ON puzzles REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
    FOR EACH STATEMENT EXECUTE FUNCTION count_puzzles();
CREATE TRIGGER count_removed AFTER DELETE ON puzzles REFERENCING OLD TABLE AS old_rows
    FOR EACH STATEMENT EXECUTE FUNCTION count_puzzles();
