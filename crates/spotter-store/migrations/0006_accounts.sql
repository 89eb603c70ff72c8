CREATE TABLE accounts (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- Set for a client, whose account goes when their record does.
    athlete_id TEXT,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    -- An account without these two has only tokens.
    email TEXT,
    password_hash TEXT,
    PRIMARY KEY (business_id, id),
    UNIQUE (email, business_id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

-- Bearer tokens and browser sessions.
CREATE TABLE credentials (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    is_assistant BIGINT NOT NULL,
    created TEXT NOT NULL,
    -- Set for a session. A token lasts until it is revoked.
    expires TEXT,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, account_id) REFERENCES accounts (business_id, id) ON DELETE CASCADE
);

CREATE INDEX credentials_by_account ON credentials (business_id, account_id);

CREATE TABLE audit_log (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    -- Counts up within the business.
    position BIGINT NOT NULL,
    athlete_id TEXT NOT NULL,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

CREATE INDEX audit_log_by_athlete ON audit_log (business_id, athlete_id, position);

-- The next two are about visitors whose business is not yet known. The first business keeps them.
CREATE TABLE password_attempts (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    email_hash TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    expires TEXT NOT NULL,
    PRIMARY KEY (business_id, email_hash)
);

CREATE TABLE setup_codes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    code_hash TEXT NOT NULL,
    PRIMARY KEY (business_id, code_hash)
);
