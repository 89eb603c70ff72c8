CREATE TABLE programmes (
    business_id TEXT NOT NULL,
    id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    created_at TEXT NOT NULL,
    -- Set when it is stopped early: the first day with no session.
    ended_on TEXT,
    description_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

CREATE INDEX programmes_by_athlete ON programmes (business_id, athlete_id);

-- Single workouts, and each session of a programme as it was last shown.
CREATE TABLE planned_workouts (
    business_id TEXT NOT NULL,
    id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    -- The proposal, or the place in a programme, that the workout is made from.
    origin_json TEXT NOT NULL,
    workout_json TEXT NOT NULL,
    -- 'open', 'skipped', or the date that it was done.
    outcome TEXT NOT NULL,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

CREATE INDEX planned_workouts_by_athlete ON planned_workouts (business_id, athlete_id);

-- Refused requests, kept so that a retry sends only corrections.
CREATE TABLE plan_drafts (
    business_id TEXT NOT NULL,
    id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    created_at TEXT NOT NULL,
    idempotency_key TEXT NOT NULL,
    request_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

CREATE INDEX plan_drafts_by_athlete ON plan_drafts (business_id, athlete_id);

-- The reply to each request that came with an idempotency key.
CREATE TABLE plan_receipts (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    idempotency_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    reply_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, idempotency_key),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
