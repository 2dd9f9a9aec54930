-- +goose Up

CREATE TABLE series (
    key            integer  GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug           text     NOT NULL UNIQUE CHECK (slug ~ '^[a-z0-9]+(-[a-z0-9]+)*$' AND length(slug) <= 40),
    name           text     NOT NULL CHECK (length(name) BETWEEN 1 AND 100),
    time_zone      text     NOT NULL,
    release_minute smallint NOT NULL CHECK (release_minute BETWEEN 0 AND 1439), -- from local midnight
    days_ahead     smallint NOT NULL CHECK (days_ahead BETWEEN 1 AND 366),
    rules          jsonb    NOT NULL CHECK (jsonb_typeof(rules) = 'object')     -- by weekday, as the API shows them
);

INSERT INTO series (slug, name, time_zone, release_minute, days_ahead, rules)
SELECT 'daily', 'Daily Sudoku', 'UTC', 0, 30, jsonb_object_agg(weekday, jsonb_build_object('level', level, 'symmetry', 'rotate180'))
FROM (VALUES ('monday', 'easy'), ('tuesday', 'medium'), ('wednesday', 'medium'), ('thursday', 'hard'),
             ('friday', 'hard'), ('saturday', 'expert'), ('sunday', 'diabolical')) week (weekday, level);

-- A puzzle on a date, planned or published: it is public from release_at on. The row has its own
-- copy of the puzzle and its grade, in the columns of puzzles, so that nothing done to the catalogue
-- changes what was published, and a puzzle can be planned without being listed there.
CREATE TABLE publications (
    key          integer     GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    series_key   integer     NOT NULL REFERENCES series,
    date         date        NOT NULL,
    release_at   timestamptz NOT NULL,
    changed_at   timestamptz NOT NULL,
    chosen_by    text        NOT NULL CHECK (chosen_by IN ('planner', 'editor', 'history')),
    shown        boolean     NOT NULL, -- false if another puzzle has taken the date, or history has several for it
    listed       boolean     NOT NULL, -- the catalogue is known to have the puzzle
    withdrawal   text        CHECK (length(withdrawal) BETWEEN 1 AND 500), -- the editor's note, if it was withdrawn

    id           bytea       NOT NULL,
    canonical    bytea       NOT NULL,
    look         bytea       NOT NULL,
    solution     bytea       NOT NULL,
    givens       smallint    NOT NULL,
    symmetries   smallint    NOT NULL,
    minimal      boolean     NOT NULL,
    grader       smallint    NOT NULL CHECK (grader > 0),
    rating       smallint    NOT NULL CHECK (rating BETWEEN 10 AND 200),
    rating_exact boolean     NOT NULL CHECK (rating_exact OR chosen_by = 'history'),
    effort       smallint    NOT NULL,
    hardest      smallint    NOT NULL,
    techniques   bigint      NOT NULL,

    -- Never twice. The rows of one canonical form are numbered from 0, the first always exists, and
    -- only imported history may be anything but the first.
    repeat       integer     NOT NULL DEFAULT 0,
    first_run    integer     NOT NULL GENERATED ALWAYS AS (0) STORED,
    CONSTRAINT never_twice UNIQUE (canonical, repeat),
    CONSTRAINT only_history_repeats CHECK (repeat = 0 OR repeat > 0 AND chosen_by = 'history'),
    CONSTRAINT repeats_have_a_first_run FOREIGN KEY (canonical, first_run) REFERENCES publications (canonical, repeat),

    CONSTRAINT id_is_hash_of_canonical_form CHECK (
        id = substr(sha256(decode(replace(left(encode(canonical, 'hex'), 81), '0', '.'), 'escape')), 1, 10)),
    CONSTRAINT grids_have_81_cells CHECK (length(canonical) = 41 AND length(look) = 41 AND length(solution) = 41)
);

CREATE UNIQUE INDEX publications_one_shown_per_date ON publications (series_key, date) WHERE shown;
CREATE INDEX publications_by_date ON publications (series_key, date, key);
CREATE INDEX publications_unlisted ON publications (release_at) WHERE NOT listed;
