-- Gives the demo's SQLite database a past, by copying its last four weeks into earlier ones.
--
-- Whoever runs it first makes a table `temp.size (first_month, months, groups)`. A month is 28 days,
-- and month 0 is the demo's own. In each month, each group of six has eight classes with their logs.
-- Fifteen more people come once and leave, and five of those are patients.
BEGIN;

CREATE TEMP TABLE numbers AS
WITH RECURSIVE counted (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n < 999)
SELECT n FROM counted;

CREATE TEMP TABLE months AS
SELECT n AS month, '-' || (28 * n) || ' days' AS shift FROM numbers, size
WHERE n >= first_month AND n < months;

CREATE TEMP TABLE copies AS
SELECT month, shift, iif(n = 0, '', '_' || n) AS person, '_' || n || '_' || month AS class
FROM months, numbers, size WHERE n < groups AND month + n > 0 ORDER BY month DESC;

CREATE TEMP TABLE model AS SELECT * FROM classes WHERE is_finished = 1 AND instr(id, '_') = 0;
CREATE TEMP TABLE model_logs AS
SELECT * FROM logged_workouts WHERE id IN (SELECT 'class-' || id FROM model) AND instr(athlete_id, '_') = 0;
CREATE TEMP TABLE model_sets AS
SELECT * FROM logged_sets WHERE (athlete_id, workout_id) IN (SELECT athlete_id, id FROM model_logs);
CREATE TEMP TABLE model_places AS
SELECT * FROM class_places WHERE class_id IN (SELECT id FROM model) AND instr(athlete_id, '_') = 0;
CREATE TEMP TABLE model_rounds AS SELECT * FROM class_rounds WHERE class_id IN (SELECT id FROM model);

INSERT OR IGNORE INTO athletes (business_id, id, name_key, version, record_json)
SELECT business_id, id || person, name_key || substr(person, 2), version, json_set(record_json,
    '$.id', id || person, '$.name', json_extract(record_json, '$.name') || ' ' || substr(person, 2))
FROM athletes, (SELECT DISTINCT person FROM copies) WHERE id IN (SELECT athlete_id FROM model_places);

INSERT INTO classes (business_id, id, day, position, join_code, is_finished, has_plan, revision, class_json)
SELECT business_id, id || class, date(day, shift), date(day, shift) || substr(position, 11) || class,
    join_code || class, 1, has_plan, revision, json_set(class_json, '$.id', id || class,
        '$.date', date(day, shift), '$.edited', date(day, shift) || 'T19:30:00Z')
FROM copies CROSS JOIN model;

INSERT INTO class_places (business_id, class_id, athlete_id)
SELECT business_id, class_id || class, athlete_id || person FROM copies CROSS JOIN model_places;

INSERT INTO class_rounds (business_id, class_id, athlete_id, number, round_json)
SELECT business_id, class_id || class, athlete_id || person, number, round_json
FROM copies CROSS JOIN model_rounds;

INSERT INTO class_swaps (business_id, class_id, exercise_id, swaps)
SELECT business_id, id || class, 'push-up', 1 FROM copies CROSS JOIN model;

CREATE TEMP TABLE formers AS
SELECT 'former_' || month || '_' || n AS former, 'Member ' || (100 * month + n) AS called,
    n < 5 AS is_patient, date('now', shift, '-' || (n + 1) || ' days') AS seen,
    (SELECT min(id) FROM model) || iif(month = 0, '', '_0_' || month) AS came_to
FROM months, numbers WHERE n < 15;

INSERT INTO athletes (business_id, id, name_key, version, record_json)
SELECT business_id, former, replace(lower(called), ' ', ''), 1,
    json_set(record_json, '$.id', former, '$.name', called)
FROM formers, athletes WHERE id = 'dev';

INSERT INTO accounts (business_id, id, athlete_id, name, role)
SELECT 'default', former, former, called, 'client' FROM formers;

INSERT INTO class_places (business_id, class_id, athlete_id) SELECT 'default', came_to, former FROM formers;

-- Each log to copy, with its new athlete, id and day.
CREATE TEMP TABLE logs AS
SELECT athlete_id AS athlete, id AS log, athlete_id || person AS new_athlete, id || class AS new_log,
    date(started, shift) AS new_day, month, started AS start, workout_json AS document
FROM copies CROSS JOIN model_logs
UNION ALL SELECT athlete_id, id, former, 'class-' || came_to, seen, 0, started, workout_json
FROM formers, model_logs WHERE athlete_id = 'dev' AND id = (SELECT min(id) FROM model_logs);

INSERT INTO logged_workouts (business_id, athlete_id, id, started, workout_json)
SELECT 'default', new_athlete, new_log, new_day || substr(start, 11), document FROM logs;

-- Ana used to lift less, so that one person in each group has a record to check.
CREATE INDEX temp.model_sets_by_log ON model_sets (athlete_id, workout_id);
INSERT INTO logged_sets (business_id, athlete_id, workout_id, position, is_repeat, id, weight, reps,
    source, day, exercise_id, name, set_number, kind, unit, rpe, seconds, distance_m, block_type)
SELECT business_id, new_athlete, new_log, position, is_repeat, id + 1000 * month,
    weight - iif(month > 0 AND athlete = 'ana' AND weight > 5, 5, 0), reps,
    source, new_day, exercise_id, name, set_number, kind, unit, rpe, seconds, distance_m, block_type
FROM logs CROSS JOIN model_sets WHERE athlete_id = athlete AND workout_id = log;

INSERT INTO limits (business_id, athlete_id, id, kind, subject, from_day, until_day, is_lifted, limit_json)
SELECT business_id, former, id, kind, subject, seen, seen, is_lifted, limit_json
FROM formers, limits WHERE athlete_id = 'ben' AND id = 1;

INSERT INTO knee_visits (business_id, athlete_id, number, day, visit_json)
SELECT business_id, former, 1, seen, json_set(visit_json, '$.day', seen)
FROM formers, knee_visits WHERE is_patient AND athlete_id = 'mei' AND number = 1;

INSERT INTO knee_records (business_id, athlete_id, number, version, record_json)
SELECT business_id, former, 1, version, json_set(record_json, '$.day', seen, '$.signed.at', seen || 'T12:00:00Z')
FROM formers, knee_records WHERE is_patient AND athlete_id = 'mei' AND number = 1;

-- They are older than all that are there, and so come before them.
INSERT INTO audit_log (business_id, position, athlete_id, entry_json)
SELECT business_id, (SELECT min(position) FROM audit_log) - row_number() OVER (ORDER BY seen DESC), former,
    json_set(entry_json, '$.athlete', former, '$.at', seen || 'T12:00:00Z')
FROM formers, numbers, audit_log WHERE n < 10 AND position = 1;

INSERT INTO journal_notes (business_id, athlete_id, day, position, id, text_json, mentions_pain)
SELECT 'default', 'ana', date('now', shift, '-' || (3 * n + 1) || ' days'), 0, 'note_' || month || '_' || n,
    iif(n = 7, '"My knee hurts"', '"Slept well"'), n = 7
FROM months, numbers WHERE n < 8;

-- Ana had one programme a year.
CREATE TEMP TABLE years AS SELECT shift, 'old' || month AS programme FROM months WHERE month % 13 = 9;

INSERT INTO programmes (business_id, id, athlete_id, created_at, description_json)
SELECT business_id, programme, athlete_id, date(created_at, shift) || substr(created_at, 11),
    json_set(description_json, '$.start', date(json_extract(description_json, '$.start'), shift))
FROM years, programmes WHERE id NOT GLOB 'old[0-9]*';

INSERT INTO planned_workouts (business_id, id, athlete_id, day, origin_json, workout_json, outcome)
SELECT business_id, programme || substr(id, instr(id, '-')), athlete_id, date(day, shift),
    json_set(origin_json, '$.id', programme), json_set(workout_json, '$.date', date(day, shift)), 'skipped'
FROM years, planned_workouts WHERE id NOT GLOB 'old[0-9]*';

DROP TABLE size; DROP TABLE numbers; DROP TABLE months; DROP TABLE copies; DROP TABLE formers;
DROP TABLE logs; DROP TABLE years; DROP TABLE model; DROP TABLE model_logs; DROP TABLE model_sets;
DROP TABLE model_places; DROP TABLE model_rounds;
COMMIT;
