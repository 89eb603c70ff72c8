CREATE TABLE knee_visits (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    day TEXT NOT NULL,
    visit_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, number),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);

-- The questionnaire's wording, where a clinic has loaded its licensed text.
CREATE TABLE knee_forms (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    language TEXT NOT NULL,
    text_json TEXT NOT NULL,
    PRIMARY KEY (business_id, language)
);
