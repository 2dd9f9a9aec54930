-- +goose Up

-- How many puzzles of a kind the fill job keeps in stock.
CREATE TABLE fill_targets (
    key    integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name   text    NOT NULL UNIQUE CHECK (length(name) BETWEEN 1 AND 100),
    filter text    NOT NULL, -- a query string, as /puzzles takes it
    stock  integer NOT NULL CHECK (stock BETWEEN 1 AND 100000000),
    paused boolean NOT NULL DEFAULT false
);

INSERT INTO fill_targets (name, filter, stock) VALUES
    ('Easy, as in newspapers', 'level=easy&min_givens=30&max_givens=45&symmetry=rotate180', 200),
    ('Medium, symmetric', 'level=medium&symmetry=rotate180', 200),
    ('Hard, symmetric', 'level=hard&symmetry=rotate180', 200),
    ('Expert, symmetric', 'level=expert&symmetry=rotate180', 200),
    ('Diabolical, symmetric', 'level=diabolical&symmetry=rotate180', 200),
    ('Extreme, symmetric', 'level=extreme&symmetry=rotate180', 100),
    ('Easy, minimal', 'level=easy&minimal=true', 200),
    ('Medium, minimal', 'level=medium&minimal=true', 200),
    ('Hard, minimal', 'level=hard&minimal=true', 200),
    ('Expert, minimal', 'level=expert&minimal=true', 200),
    ('Diabolical, minimal', 'level=diabolical&minimal=true', 200),
    ('Extreme, minimal', 'level=extreme&minimal=true', 100),
    ('X-wings to practise', 'hardest=x-wing', 12),
    ('Swordfish to practise', 'hardest=swordfish', 12),
    ('XYZ-wings to practise', 'hardest=xyz-wing', 12);

-- The fill job's last turn at each order: a target, or a rule of a series.
CREATE TABLE fill_turns (
    name       text        PRIMARY KEY,
    at         timestamptz NOT NULL,
    made       integer     NOT NULL CHECK (made >= 0),
    seconds    real        NOT NULL CHECK (seconds >= 0),
    fruitless  integer     NOT NULL CHECK (fruitless >= 0) -- turns in a row that made nothing
);

CREATE TABLE fill_settings (
    single           boolean     PRIMARY KEY DEFAULT true CHECK (single),
    interval_seconds integer     NOT NULL DEFAULT 30 CHECK (interval_seconds BETWEEN 5 AND 604800),
    share_percent    integer     NOT NULL DEFAULT 50 CHECK (share_percent BETWEEN 5 AND 100),
    last_due         timestamptz NOT NULL DEFAULT '-infinity'
);
INSERT INTO fill_settings DEFAULT VALUES;
