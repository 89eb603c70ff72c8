-- The forms that browsers have lately sent, so that one that is sent again acts once.
-- Whose a form is may not be known, so the first business keeps them all.
CREATE TABLE sent_forms (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    request_hash TEXT NOT NULL,
    expires TEXT NOT NULL,
    -- Encrypted with a key that only the same request gives. NULL until the form is answered.
    sealed_answer TEXT,
    PRIMARY KEY (business_id, request_hash)
);

CREATE INDEX sent_forms_by_expiry ON sent_forms (business_id, expires);
