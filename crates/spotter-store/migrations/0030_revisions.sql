-- How many transactions a business has committed. It tells every copy of the server when to look
-- at its live classes again. It is no part of a backup.
CREATE TABLE revisions (
    business_id TEXT PRIMARY KEY REFERENCES businesses (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL
);

-- With these, a page finds what is recent without going through the years before it.
DROP INDEX athletes_by_name;
CREATE INDEX athletes_by_name ON athletes (business_id, name_key, id);

DROP INDEX class_places_by_athlete;
CREATE INDEX class_places_by_athlete ON class_places (business_id, athlete_id, class_id);

DROP INDEX planned_workouts_by_athlete;
CREATE INDEX planned_workouts_by_athlete ON planned_workouts (business_id, athlete_id, day);
CREATE INDEX planned_workouts_by_day ON planned_workouts (business_id, day, athlete_id);

-- These two are on an expression, so that no query about a few athletes is drawn to them.
CREATE INDEX knee_visits_by_day ON knee_visits (business_id, SUBSTR(day, 1, 10));
CREATE INDEX logged_workouts_by_day
    ON logged_workouts (business_id, SUBSTR(started, 1, 10), athlete_id);

CREATE INDEX logged_workouts_by_id ON logged_workouts (business_id, id, athlete_id);

CREATE INDEX pain_notes_by_day ON journal_notes (business_id, day) WHERE mentions_pain = 1;
CREATE INDEX staff_by_name ON accounts (business_id, name, id) WHERE role <> 'client';
