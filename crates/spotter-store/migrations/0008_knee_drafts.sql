-- A questionnaire that is still being filled in.
CREATE TABLE knee_drafts (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    draft_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
