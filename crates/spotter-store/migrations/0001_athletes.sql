CREATE TABLE businesses (
    id TEXT PRIMARY KEY,
    -- Null until the first business is set up.
    name TEXT,
    -- Rises with each change to the business's catalogue, so that cached copies can tell.
    catalog_version BIGINT NOT NULL DEFAULT 0
);

-- What the command line stores belongs to this one.
INSERT INTO businesses (id) VALUES ('default');

CREATE TABLE athletes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- The name without case or punctuation, for rosters that have no ids.
    name_key TEXT NOT NULL,
    version BIGINT NOT NULL,
    record_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);

CREATE INDEX athletes_by_name ON athletes (business_id, name_key);
