-- An entry may now be about no athlete, as one of an erasure is. SQLite can drop NOT NULL only by
-- making the table again.
CREATE TABLE audit_entries (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    -- Counts up within the business.
    position BIGINT NOT NULL,
    athlete_id TEXT,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

INSERT INTO audit_entries (business_id, position, athlete_id, entry_json)
SELECT business_id, position, athlete_id, entry_json FROM audit_log;

DROP TABLE audit_log;

ALTER TABLE audit_entries RENAME TO audit_log;

CREATE INDEX audit_log_by_athlete ON audit_log (business_id, athlete_id, position);
