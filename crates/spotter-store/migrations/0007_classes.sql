-- With no row, the business's equipment is unlimited.
CREATE TABLE business_equipment (
    business_id TEXT PRIMARY KEY REFERENCES businesses (id) ON DELETE CASCADE,
    equipment_json TEXT NOT NULL
);

CREATE TABLE class_templates (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    template_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);

CREATE TABLE classes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    day TEXT NOT NULL,
    -- Day, time, moment of creation and id, which sort as the timetable does.
    position TEXT NOT NULL,
    -- In the clear, as the QR code is drawn from it. It opens only a list of names.
    join_code TEXT NOT NULL,
    is_finished BIGINT NOT NULL,
    -- Rises with every change, check-ins too. Live screens watch it.
    revision BIGINT NOT NULL,
    class_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);

CREATE INDEX classes_in_order ON classes (business_id, position);
CREATE INDEX classes_by_join_code ON classes (join_code);

CREATE TABLE class_places (
    business_id TEXT NOT NULL,
    class_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    check_in_json TEXT,
    link_hash TEXT,
    PRIMARY KEY (business_id, class_id, athlete_id),
    FOREIGN KEY (business_id, class_id) REFERENCES classes (business_id, id) ON DELETE CASCADE,
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

CREATE INDEX class_places_by_athlete ON class_places (business_id, athlete_id);
CREATE INDEX class_places_by_link ON class_places (link_hash);

-- One athlete's part of one numbered plan. Earlier numbers are kept for undo.
CREATE TABLE class_shares (
    business_id TEXT NOT NULL,
    class_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    plan BIGINT NOT NULL,
    share_json TEXT NOT NULL,
    PRIMARY KEY (business_id, class_id, athlete_id, plan),
    FOREIGN KEY (business_id, class_id, athlete_id)
        REFERENCES class_places (business_id, class_id, athlete_id) ON DELETE CASCADE
);

-- How often coaches swapped an exercise out, for whomever.
CREATE TABLE class_swaps (
    business_id TEXT NOT NULL,
    class_id TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    swaps BIGINT NOT NULL,
    PRIMARY KEY (business_id, class_id, exercise_id),
    FOREIGN KEY (business_id, class_id) REFERENCES classes (business_id, id) ON DELETE CASCADE
);

CREATE TABLE disliked_exercises (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, exercise_id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
