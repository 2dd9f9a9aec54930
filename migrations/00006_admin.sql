-- +goose Up

-- No secret is stored: a password is kept as its argon2id hash, and each of the random secrets (a
-- sign-in's cookie, a token, a set-up link) as its SHA-256.

CREATE TABLE accounts (
    key           integer     GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text        NOT NULL CHECK (length(name) BETWEEN 1 AND 64),
    folded_name   text        NOT NULL UNIQUE, -- without case, by the program: lower() follows the locale
    password_hash text        NOT NULL CHECK (starts_with(password_hash, '$argon2id$')),
    created_at    timestamptz NOT NULL DEFAULT now(),
    signed_in_at  timestamptz
);

CREATE TABLE sign_ins (
    hash        bytea       PRIMARY KEY CHECK (length(hash) = 32),
    account_key integer     NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at  timestamptz NOT NULL
);
CREATE INDEX sign_ins_by_account ON sign_ins (account_key);

-- A revoked token keeps its row, so that its number in the log stays its own.
CREATE TABLE api_tokens (
    key        integer     GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text        NOT NULL CHECK (length(name) BETWEEN 1 AND 64),
    hash       bytea       NOT NULL UNIQUE CHECK (length(hash) = 32),
    created_by text        NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    used_at    timestamptz,
    revoked_at timestamptz
);

-- Each server that starts before there is an account prints a link of its own. Using one ends them all.
CREATE TABLE setup_links (
    hash       bytea       PRIMARY KEY CHECK (length(hash) = 32),
    expires_at timestamptz NOT NULL
);

-- A leaky bucket for each address and each name that has tried to sign in: every attempt puts off the
-- moment at which it is empty.
CREATE TABLE sign_in_limits (
    subject  bytea       PRIMARY KEY,
    empty_at timestamptz NOT NULL
);
CREATE INDEX sign_in_limits_by_age ON sign_in_limits (empty_at);

-- Who changed what. A request's row is written before its work begins, so a crash cannot hide a change.
CREATE TABLE admin_log (
    key      bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at       timestamptz NOT NULL DEFAULT now(),
    via      text        NOT NULL CHECK (via IN ('account', 'token', 'command')),
    actor    text        NOT NULL, -- a name and not a key, since it outlives the account
    address  text        NOT NULL,
    action   text        NOT NULL,
    detail   text        NOT NULL,
    outcome  text        NOT NULL CHECK (outcome IN ('begun', 'done', 'failed'))
);
