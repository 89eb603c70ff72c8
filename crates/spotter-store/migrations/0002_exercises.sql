CREATE TABLE custom_exercises (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- Of two twins, the earlier stands for both.
    position BIGINT NOT NULL,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);

-- The next three may name built-in exercises, which have no row to refer to.
CREATE TABLE exercise_aliases (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    alias_key TEXT NOT NULL,
    alias TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    PRIMARY KEY (business_id, alias_key)
);

CREATE TABLE exercise_mappings (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    from_id TEXT NOT NULL,
    to_id TEXT NOT NULL,
    PRIMARY KEY (business_id, from_id)
);

CREATE TABLE hidden_exercises (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    exercise_id TEXT NOT NULL,
    PRIMARY KEY (business_id, exercise_id)
);

-- Names asked for and not found.
CREATE TABLE exercise_gaps (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    times BIGINT NOT NULL,
    last_asked TEXT NOT NULL,
    PRIMARY KEY (business_id, name_key)
);
