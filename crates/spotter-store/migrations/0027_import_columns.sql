-- What somebody said that a column of an athlete's sheet holds, for the next file like it.
CREATE TABLE import_columns (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    -- A digest of all the sheet's headings.
    headings TEXT NOT NULL,
    -- Counts the columns from 0.
    place BIGINT NOT NULL,
    holds TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, headings, place),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
