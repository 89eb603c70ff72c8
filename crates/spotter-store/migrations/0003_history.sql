-- A workout is always read and written whole, so its sets are in its row. An athlete's years
-- of training are then some hundreds of rows, found through the index whatever the table's size.
CREATE TABLE logged_workouts (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    id TEXT NOT NULL,
    -- By the athlete's clock, as YYYY-MM-DDTHH:MM:SS.
    started TEXT NOT NULL,
    workout_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

CREATE INDEX logged_workouts_by_start ON logged_workouts (business_id, athlete_id, started, id);

CREATE TABLE novelty_adjustments (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    adjustment_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
