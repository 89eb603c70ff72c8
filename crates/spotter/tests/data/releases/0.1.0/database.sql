BEGIN TRANSACTION;
CREATE TABLE accounts (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- Set for a client, whose account goes when their record does.
    athlete_id TEXT,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    -- An account without these two has only tokens.
    email TEXT,
    password_hash TEXT,
    PRIMARY KEY (business_id, id),
    UNIQUE (email, business_id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "accounts" VALUES('default','ty1ahnz5bd4wxt03',NULL,'Owner','owner',NULL,NULL);
INSERT INTO "accounts" VALUES('default','p7q71z3tg0m8r7q7',NULL,'Cleo','clinician','cleo@gym.example','$argon2id$v=19$m=19456,t=2,p=1$PA/IxSlmd8ymaCG33HBMag$5LeVa00hlaYmYeobhmcBKA7m0oRnLcIUIat5x+x7zMg');
CREATE TABLE athletes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- The name without case or punctuation, for rosters that have no ids.
    name_key TEXT NOT NULL,
    version BIGINT NOT NULL,
    record_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
INSERT INTO "athletes" VALUES('default','mei','mei',3,'{"id":"mei","user_id":"mei","muscle_target":[],"muscle_lessen":[],"exercise_requests":{"include":[],"avoid":[]},"avoid_joints":[],"avoid_demands":[],"favorites":[],"recent":[],"novelty_preference":0.8,"clinic":{"avoid_demands":["single_leg","impact","deep_knee_flexion"],"prescribed":["straight-leg-raise","single-leg-glute-bridge","mini-band-squat","hip-hinge"]},"version":3}');
INSERT INTO "athletes" VALUES('default','ana','ana',1,'{"id":"ana","user_id":"ana","name":"Ana","strength_capacity":"moderate","muscle_target":[],"muscle_lessen":[],"exercise_requests":{"include":[],"avoid":[]},"avoid_joints":["wrists"],"avoid_demands":[],"favorites":[],"recent":[],"unit":"kg","novelty_preference":0.8,"version":1}');
CREATE TABLE audit_log (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    -- Counts up within the business.
    position BIGINT NOT NULL,
    athlete_id TEXT NOT NULL,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "audit_log" VALUES('default',1,'mei','{"at":"2026-12-25T10:19:54.771647284Z","actor":{"id":"p7q71z3tg0m8r7q7","role":"clinician","is_assistant":false},"action":"change_restrictions","athlete":"mei","details":["added clinic demand single_leg","added clinic demand impact","added clinic demand deep_knee_flexion","added clinic exemption for straight-leg-raise","added clinic exemption for single-leg-glute-bridge","added clinic exemption for mini-band-squat","added clinic exemption for hip-hinge"]}');
INSERT INTO "audit_log" VALUES('default',2,'mei','{"at":"2026-12-25T10:19:54.776425141Z","actor":{"id":"p7q71z3tg0m8r7q7","role":"clinician","is_assistant":false},"action":"read_assessment","athlete":"mei","details":["knee visits"]}');
INSERT INTO "audit_log" VALUES('default',3,'ana','{"at":"2026-12-25T10:19:54.780845779Z","actor":{"id":"ty1ahnz5bd4wxt03","role":"owner","is_assistant":false},"action":"change_restrictions","athlete":"ana","details":["added joint wrists"]}');
CREATE TABLE business_equipment (
    business_id TEXT PRIMARY KEY REFERENCES businesses (id) ON DELETE CASCADE,
    equipment_json TEXT NOT NULL
);
INSERT INTO "business_equipment" VALUES('default','{"bench":2,"dumbbells":6}');
CREATE TABLE businesses (
    id TEXT PRIMARY KEY,
    -- Null until the first business is set up.
    name TEXT,
    -- Rises with each change to the business's catalogue, so that cached copies can tell.
    catalog_version BIGINT NOT NULL DEFAULT 0
);
INSERT INTO "businesses" VALUES('default','Gym',5);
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
INSERT INTO "class_places" VALUES('default','j97etz0w1f0kkvfa','ana','{"intensity":"low","muscle_target":[],"muscle_lessen":[],"avoid_joints":[],"avoid_demands":[],"avoid":[],"requests":[],"words":[],"questions":[]}',NULL);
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
INSERT INTO "class_shares" VALUES('default','j97etz0w1f0kkvfa','ana',0,'{"athlete":"ana","start":0,"picks":[{"block":"Round1","exercise":"bodyweight-squat","pinned":false},{"block":"Round2","exercise":"chest-supported-dumbbell-row","pinned":false},{"block":"Round3","exercise":"single-leg-glute-bridge","pinned":false},{"block":"Round3","exercise":"dead-bug","pinned":false},{"block":"FinalRound","exercise":"kneeling-side-plank-hip-dip","pinned":false},{"block":"FinalRound","exercise":"standing-cross-body-crunch","pinned":false}],"changes":[]}');
CREATE TABLE class_swaps (
    business_id TEXT NOT NULL,
    class_id TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    swaps BIGINT NOT NULL,
    PRIMARY KEY (business_id, class_id, exercise_id),
    FOREIGN KEY (business_id, class_id) REFERENCES classes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE class_templates (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    template_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
INSERT INTO "class_templates" VALUES('default','short','{"id":"short","name":"Short","blocks":[{"id":"A","name":"A","function_tags":[],"max_exercises":1,"movement_pattern_filter":{"include":[],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}}],"model_blocks":[],"balance":[],"weights":{"staple":0.25,"recent":-1,"too_easy":-1.5,"off_block":-4,"shared":1,"target":3,"balance":2}}');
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
INSERT INTO "classes" VALUES('default','j97etz0w1f0kkvfa','2026-12-25','2026-12-25 00:00:00 2026-12-25T10:19:54.848558Z j97etz0w1f0kkvfa','zwf0fnc6nx0n4w5s',0,3,'{"id":"j97etz0w1f0kkvfa","name":"Morning","date":"2026-12-25","time":null,"template":{"id":"full_body_bmf","name":"Full Body BMF","description":"A leg lift, a pull, a free pair, then core and capacity.","blocks":[{"id":"Round1","name":"Round 1","function_tags":["primary_strength","secondary_strength"],"max_exercises":1,"candidate_count":1,"selection_strategy":"deterministic","movement_pattern_filter":{"include":["squat","hinge","lunge"],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}},{"id":"Round2","name":"Round 2","function_tags":[],"max_exercises":1,"candidate_count":6,"movement_pattern_filter":{"include":["horizontal_pull","vertical_pull"],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}},{"id":"Round3","name":"Round 3","function_tags":[],"max_exercises":2,"candidate_count":8,"movement_pattern_filter":{"include":[],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}},{"id":"FinalRound","name":"Final Round","function_tags":["core","capacity"],"max_exercises":2,"candidate_count":8,"movement_pattern_filter":{"include":[],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}}],"model_blocks":["Round3","FinalRound"],"balance":[["squat","lunge"],["hinge"],["horizontal_push","vertical_push"],["horizontal_pull","vertical_pull"],["core"]],"weights":{"staple":0.25,"recent":-1,"too_easy":-1.5,"off_block":-4,"shared":1,"target":3,"balance":2}},"equipment":{"bench":2,"dumbbells":6},"warmup":false,"seed":0,"join_code":"zwf0fnc6nx0n4w5s","plan":0,"undos":0,"round":0,"timer":{"banked_ms":0,"running_since":null},"is_finished":false,"version":2,"created":"2026-12-25T10:19:54.848558161Z","edited":"2026-12-25T10:19:54.859606541Z"}');
CREATE TABLE credentials (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    is_assistant BIGINT NOT NULL,
    created TEXT NOT NULL,
    -- Set for a session. A token lasts until it is revoked.
    expires TEXT,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, account_id) REFERENCES accounts (business_id, id) ON DELETE CASCADE
);
INSERT INTO "credentials" VALUES('default','hx68s14pmf8mzdwe','ty1ahnz5bd4wxt03','c21967e376dd20b58298c063e707777e1c6930832178f64c605983f2c0a326be','first token',0,'2026-12-25T10:19:54.653398Z',NULL);
INSERT INTO "credentials" VALUES('default','8ddsxx7a1t0qj49j','p7q71z3tg0m8r7q7','4a70a4267d1232a66a9743f6f50523d23918608d4ad0e03fcbc2e1eeaf2cff72','tablet',0,'2026-12-25T10:19:54.762223Z',NULL);
CREATE TABLE custom_exercises (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- Of two twins, the earlier stands for both.
    position BIGINT NOT NULL,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
INSERT INTO "custom_exercises" VALUES('default','CUSTOM:Zorblat_Raise',1,'{"id":"CUSTOM:Zorblat_Raise","name":"Zorblat Raise"}');
INSERT INTO "custom_exercises" VALUES('default','CUSTOM:Tyre_Flip',2,'{"id":"CUSTOM:Tyre_Flip","name":"Tyre Flip","primary_muscle":"glutes","loaded_joints":["knees","hips","wrists","lower_back"],"demands":["standing_load","deep_knee_flexion"],"movement_pattern":"hinge","function_tags":["capacity"],"strength_level":"high","skill_level":"moderate","equipment":["tyre"]}');
INSERT INTO "custom_exercises" VALUES('default','CUSTOM:Mace_360',3,'{"id":"CUSTOM:Mace_360","name":"Mace 360","primary_muscle":"shoulders","loaded_joints":["shoulders","elbows","wrists"],"demands":["standing_load","overhead"],"movement_pattern":"shoulder_isolation","function_tags":["accessory"],"strength_level":"moderate","skill_level":"high","equipment":["macebell"]}');
INSERT INTO "custom_exercises" VALUES('default','CUSTOM:Keg_Carry',4,'{"id":"CUSTOM:Keg_Carry","name":"Keg Carry","primary_muscle":"core","loaded_joints":["knees","hips","lower_back"],"demands":["standing_load"],"movement_pattern":"carry","function_tags":["capacity"],"strength_level":"moderate","skill_level":"low","equipment":["keg"]}');
CREATE TABLE disliked_exercises (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, exercise_id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE exercise_aliases (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    alias_key TEXT NOT NULL,
    alias TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    PRIMARY KEY (business_id, alias_key)
);
INSERT INTO "exercise_aliases" VALUES('default','bellhike','bell hikes','kettlebell-swing');
CREATE TABLE exercise_gaps (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    times BIGINT NOT NULL,
    last_asked TEXT NOT NULL,
    PRIMARY KEY (business_id, name_key)
);
CREATE TABLE exercise_mappings (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    from_id TEXT NOT NULL,
    to_id TEXT NOT NULL,
    PRIMARY KEY (business_id, from_id)
);
INSERT INTO "exercise_mappings" VALUES('default','CUSTOM:Zorblat_Raise','dumbbell-lateral-raise');
CREATE TABLE hidden_exercises (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    exercise_id TEXT NOT NULL,
    PRIMARY KEY (business_id, exercise_id)
);
INSERT INTO "hidden_exercises" VALUES('default','burpee');
CREATE TABLE knee_drafts (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    draft_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE knee_forms (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    language TEXT NOT NULL,
    text_json TEXT NOT NULL,
    PRIMARY KEY (business_id, language)
);
CREATE TABLE knee_visits (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    day TEXT NOT NULL,
    visit_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, number),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "knee_visits" VALUES('default','mei',1,'2026-12-25','{"number":1,"day":"2026-12-25","patient":{"demographics":{"age":68,"date_of_birth":null,"gender":"female","height_cm":160.0,"weight_kg":65.0},"scale":"1-5","answers":{"f1":2,"f10":1,"f11":1,"f12":2,"f13":2,"f14":1,"f15":2,"f16":2,"f17":2,"f2":2,"f3":3,"f4":1,"f5":2,"f6":2,"f7":2,"f8":1,"f9":2,"p1":2,"p2":2,"p3":2,"p4":2,"p5":2,"p6":2,"p7":2,"p8":1,"p9":2,"q1":2,"q2":2,"q3":2,"q4":2,"s1":2,"s2":2,"s3":2,"s4":2,"s5":2,"sp1":4,"sp2":4,"sp3":4,"sp4":2,"sp5":2,"st1":1,"st2":3},"flexibility":{"toe_touch_test":"cannot"},"sts_assessment":{"repetition_count":9,"trunk_sway":"absent","hip_sway":"present","knee_alignment":"valgus"},"red_flags":[]},"norms":"hk","proposal":{"picks":[{"exercise":"straight-leg-raise"},{"exercise":"single-leg-glute-bridge"},{"exercise":"mini-band-squat"},{"exercise":"hip-hinge"}],"opinions":[]},"saved":{"by":"p7q71z3tg0m8r7q7","at":"2026-12-25T10:19:54.772235134Z"},"signed_off":{"by":"p7q71z3tg0m8r7q7","at":"2026-12-25T10:19:54.774927536Z"},"red_flag_cleared":null}');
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
INSERT INTO "logged_workouts" VALUES('default','ana','import-zdnvy3tj30ftr3dn-0000000','2026-02-02T07:05:00','{"started":"2026-02-02T07:05:00","title":"Lower","seconds":2880,"notes":"Slept well","sets":[{"exercise_id":"barbell-back-squat","name":"Squat (Barbell)","kind":"warmup","weight":{"amount":40.0,"unit":"kg"},"reps":8},{"exercise_id":"barbell-back-squat","name":"Squat (Barbell)","kind":"normal","weight":{"amount":70.0,"unit":"kg"},"reps":5,"rpe":7.0},{"exercise_id":"barbell-back-squat","name":"Squat (Barbell)","kind":"normal","weight":{"amount":70.0,"unit":"kg"},"reps":5,"rpe":8.0},{"exercise_id":"dumbbell-romanian-deadlift","name":"Romanian Deadlift (Dumbbell)","kind":"normal","weight":{"amount":22.5,"unit":"kg"},"reps":10},{"exercise_id":"dumbbell-romanian-deadlift","name":"Romanian Deadlift (Dumbbell)","kind":"normal","weight":{"amount":22.5,"unit":"kg"},"reps":10},{"exercise_id":"plank","name":"Plank","kind":"normal","seconds":60.0}]}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-zdnvy3tj30ftr3dn-0000001','2026-02-05T18:10:00','{"started":"2026-02-05T18:10:00","title":"Upper","seconds":2460,"sets":[{"exercise_id":"dumbbell-bench-press","name":"Bench Press (Dumbbell)","kind":"normal","weight":{"amount":20.0,"unit":"kg"},"reps":10},{"exercise_id":"dumbbell-bench-press","name":"Bench Press (Dumbbell)","kind":"failure","weight":{"amount":20.0,"unit":"kg"},"reps":8,"rpe":10.0},{"exercise_id":"lat-pulldown","name":"Lat Pulldown (Cable)","kind":"normal","weight":{"amount":45.0,"unit":"kg"},"reps":10},{"exercise_id":"lat-pulldown","name":"Lat Pulldown (Cable)","kind":"drop","weight":{"amount":30.0,"unit":"kg"},"reps":12},{"exercise_id":"CUSTOM:Zorblat_Raise","name":"Zorblat Raise","kind":"normal","weight":{"amount":6.0,"unit":"kg"},"reps":15,"notes":"Slow, elbows soft"}]}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-zdnvy3tj30ftr3dn-0000002','2026-02-09T07:00:00','{"started":"2026-02-09T07:00:00","title":"Lower","seconds":3120,"sets":[{"exercise_id":"barbell-back-squat","name":"Squat (Barbell)","kind":"warmup","weight":{"amount":40.0,"unit":"kg"},"reps":8},{"exercise_id":"barbell-back-squat","name":"Squat (Barbell)","kind":"normal","weight":{"amount":72.5,"unit":"kg"},"reps":5,"rpe":8.0},{"exercise_id":"barbell-back-squat","name":"Squat (Barbell)","kind":"normal","weight":{"amount":72.5,"unit":"kg"},"reps":5,"rpe":8.5},{"exercise_id":"kettlebell-goblet-squat","name":"Goblet Squat (Kettlebell)","kind":"normal","weight":{"amount":20.0,"unit":"kg"},"reps":12},{"exercise_id":"dumbbell-romanian-deadlift","name":"Romanian Deadlift (Dumbbell)","kind":"normal","weight":{"amount":25.0,"unit":"kg"},"reps":8}]}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-zdnvy3tj30ftr3dn-0000003','2026-02-12T18:15:00','{"started":"2026-02-12T18:15:00","title":"Upper","seconds":2640,"sets":[{"exercise_id":"dumbbell-bench-press","name":"Bench Press (Dumbbell)","kind":"normal","weight":{"amount":22.5,"unit":"kg"},"reps":8},{"exercise_id":"dumbbell-bench-press","name":"Bench Press (Dumbbell)","kind":"normal","weight":{"amount":22.5,"unit":"kg"},"reps":7,"rpe":9.0},{"exercise_id":"lat-pulldown","name":"Lat Pulldown (Cable)","kind":"normal","weight":{"amount":47.5,"unit":"kg"},"reps":10},{"exercise_id":"CUSTOM:Zorblat_Raise","name":"Zorblat Raise","kind":"normal","weight":{"amount":6.0,"unit":"kg"},"reps":15}]}');
CREATE TABLE migrations (name TEXT PRIMARY KEY);
INSERT INTO "migrations" VALUES('0001_athletes');
INSERT INTO "migrations" VALUES('0002_exercises');
INSERT INTO "migrations" VALUES('0003_history');
INSERT INTO "migrations" VALUES('0004_knee');
INSERT INTO "migrations" VALUES('0005_plans');
INSERT INTO "migrations" VALUES('0006_accounts');
INSERT INTO "migrations" VALUES('0007_classes');
INSERT INTO "migrations" VALUES('0008_knee_drafts');
CREATE TABLE novelty_adjustments (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    adjustment_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE password_attempts (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    email_hash TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    expires TEXT NOT NULL,
    PRIMARY KEY (business_id, email_hash)
);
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
CREATE TABLE plan_receipts (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    idempotency_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    reply_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, idempotency_key),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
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
INSERT INTO "planned_workouts" VALUES('default','wqfhs7rwc2100','ana','{"proposal":{"date":"2026-12-28","blocks":[{"type":"main","sets":[{"exercise_id":"glute-bridge","count":3,"reps":12}]}]}}','{"date":"2026-12-28","blocks":[{"type":"main","sets":[{"exercise_id":"glute-bridge","count":3,"reps":12}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w1d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":1,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-04","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":8,"load_kg":14.0,"rest_seconds":90,"notes":"A light start. Go up until 3 more reps would be possible, and log that load."},{"exercise_id":"band-chest-press","count":3,"reps":8,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":8,"load_kg":25.0,"rest_seconds":150,"notes":"A light start. Go up until 3 more reps would be possible, and log that load."}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":8,"load_kg":14.0,"rest_seconds":60,"notes":"A light start. Go up until 3 more reps would be possible, and log that load."},{"exercise_id":"hollow-body-hold","count":2,"seconds":20,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w1d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":1,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-07","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":8,"load_kg":35.0,"rest_seconds":90,"notes":"A light start. Go up until 3 more reps would be possible, and log that load."},{"exercise_id":"band-overhead-press","count":3,"reps":8,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":8,"load_kg":32.5,"rest_seconds":150,"notes":"Lighter, after three weeks or more without it."}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":8,"load_kg":8.0,"rest_seconds":60,"notes":"A light start. Go up until 3 more reps would be possible, and log that load."},{"exercise_id":"lying-leg-raise","count":2,"reps":10,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w2d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":2,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-11","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":8,"load_kg":16.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":10,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":8,"load_kg":27.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":8,"load_kg":16.0,"rest_seconds":60},{"exercise_id":"hollow-body-hold","count":2,"seconds":25,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w2d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":2,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-14","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":8,"load_kg":37.5,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":10,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":10,"load_kg":32.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":8,"load_kg":9.0,"rest_seconds":60},{"exercise_id":"lying-leg-raise","count":2,"reps":12,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w3d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":3,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-18","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":8,"load_kg":18.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":12,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":8,"load_kg":30.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":8,"load_kg":18.0,"rest_seconds":60},{"exercise_id":"hollow-body-hold","count":2,"seconds":30,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w3d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":3,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-21","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":8,"load_kg":40.0,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":12,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":12,"load_kg":32.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":8,"load_kg":10.0,"rest_seconds":60},{"exercise_id":"lying-leg-raise","count":2,"reps":14,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w4d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":4,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-25","name":"Full body A","notes":"Deload: keep every set easy.","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":2,"reps":8,"load_kg":14.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":2,"reps":6,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":2,"reps":8,"load_kg":25.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":1,"reps":8,"load_kg":14.0,"rest_seconds":60},{"exercise_id":"hollow-body-hold","count":1,"seconds":15,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w4d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":4,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-01-28","name":"Full body B","notes":"Deload: keep every set easy.","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":1,"reps":8,"load_kg":32.5,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":2,"reps":6,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":2,"reps":8,"load_kg":27.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":1,"reps":8,"load_kg":8.0,"rest_seconds":60},{"exercise_id":"lying-leg-raise","count":1,"reps":7,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w5d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":5,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-01","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":10,"load_kg":18.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":14,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":10,"load_kg":30.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":10,"load_kg":18.0,"rest_seconds":60},{"exercise_id":"dead-bug","count":2,"reps":10,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w5d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":5,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-04","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":10,"load_kg":40.0,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":14,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":8,"load_kg":35.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":10,"load_kg":10.0,"rest_seconds":60},{"exercise_id":"hollow-body-hold","count":2,"seconds":30,"rest_seconds":60,"notes":"No increase, after ten days or more without it."}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w6d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":6,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-08","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":12,"load_kg":18.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":16,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":12,"load_kg":30.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":12,"load_kg":18.0,"rest_seconds":60},{"exercise_id":"dead-bug","count":2,"reps":12,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w6d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":6,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-11","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":12,"load_kg":40.0,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":16,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":10,"load_kg":35.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":12,"load_kg":10.0,"rest_seconds":60},{"exercise_id":"hollow-body-hold","count":2,"seconds":35,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w7d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":7,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-15","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":8,"load_kg":20.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":18,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":8,"load_kg":32.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":8,"load_kg":20.0,"rest_seconds":60},{"exercise_id":"dumbbell-dead-bug","count":2,"reps":10,"load_kg":5.0,"rest_seconds":60,"notes":"A light start. Go up until 3 more reps would be possible, and log that load."}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w7d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":7,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-18","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":8,"load_kg":42.5,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":18,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":12,"load_kg":35.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":8,"load_kg":12.0,"rest_seconds":60},{"exercise_id":"hollow-body-hold","count":2,"seconds":40,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w8d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":8,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-22","name":"Full body A","notes":"Deload: keep every set easy.","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":2,"reps":8,"load_kg":16.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":2,"reps":6,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":2,"reps":8,"load_kg":27.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":1,"reps":8,"load_kg":16.0,"rest_seconds":60},{"exercise_id":"dumbbell-dead-bug","count":1,"reps":10,"load_kg":4.0,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w8d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":8,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-02-25","name":"Full body B","notes":"Deload: keep every set easy.","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":1,"reps":8,"load_kg":35.0,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":2,"reps":6,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":2,"reps":8,"load_kg":27.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":1,"reps":8,"load_kg":10.0,"rest_seconds":60},{"exercise_id":"hollow-body-hold","count":1,"seconds":15,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w9d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":9,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-01","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":10,"load_kg":20.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":20,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":10,"load_kg":32.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":10,"load_kg":20.0,"rest_seconds":60},{"exercise_id":"lying-leg-raise","count":2,"reps":10,"rest_seconds":60,"notes":"Lighter, after three weeks or more without it."}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w9d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":9,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-04","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":10,"load_kg":42.5,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":20,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":8,"load_kg":37.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":10,"load_kg":12.0,"rest_seconds":60},{"exercise_id":"dead-bug","count":2,"reps":9,"rest_seconds":60,"notes":"Lighter, after three weeks or more without it."}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w10d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":10,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-08","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":12,"load_kg":20.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":20,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":12,"load_kg":32.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":12,"load_kg":20.0,"rest_seconds":60},{"exercise_id":"lying-leg-raise","count":2,"reps":12,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w10d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":10,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-11","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":12,"load_kg":42.5,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":20,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":10,"load_kg":37.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":12,"load_kg":12.0,"rest_seconds":60},{"exercise_id":"dead-bug","count":2,"reps":11,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w11d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":11,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-15","name":"Full body A","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":3,"reps":8,"load_kg":22.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":3,"reps":20,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":3,"reps":8,"load_kg":35.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":2,"reps":8,"load_kg":22.0,"rest_seconds":60},{"exercise_id":"lying-leg-raise","count":2,"reps":14,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w11d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":11,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-18","name":"Full body B","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":2,"reps":8,"load_kg":45.0,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":3,"reps":20,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":3,"reps":12,"load_kg":37.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":2,"reps":8,"load_kg":14.0,"rest_seconds":60},{"exercise_id":"dead-bug","count":2,"reps":13,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w12d1','ana','{"programme":{"id":"pjnwbpb1pjk","week":12,"day":0,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-22","name":"Full body A","notes":"Deload: keep every set easy.","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"goblet-squat","count":2,"reps":8,"load_kg":18.0,"rest_seconds":90},{"exercise_id":"band-chest-press","count":2,"reps":6,"rest_seconds":90},{"exercise_id":"seated-cable-row","count":2,"reps":8,"load_kg":27.5,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"dumbbell-hip-thrust","count":1,"reps":8,"load_kg":18.0,"rest_seconds":60},{"exercise_id":"lying-leg-raise","count":1,"reps":7,"rest_seconds":60}]}]}','open');
INSERT INTO "planned_workouts" VALUES('default','pjnwbpb1pjk-w12d2','ana','{"programme":{"id":"pjnwbpb1pjk","week":12,"day":1,"slots":[0,1,2,3,4,5]}}','{"date":"2027-03-25","name":"Full body B","notes":"Deload: keep every set easy.","blocks":[{"type":"warmup","sets":[{"exercise_id":"march-in-place","count":1,"seconds":180}]},{"type":"main","sets":[{"exercise_id":"barbell-glute-bridge","count":1,"reps":8,"load_kg":37.5,"rest_seconds":90},{"exercise_id":"band-overhead-press","count":2,"reps":6,"rest_seconds":90},{"exercise_id":"lat-pulldown","count":2,"reps":8,"load_kg":30.0,"rest_seconds":150}]},{"type":"accessory","sets":[{"exercise_id":"goblet-reverse-lunge","count":1,"reps":8,"load_kg":10.0,"rest_seconds":60},{"exercise_id":"dead-bug","count":1,"reps":7,"rest_seconds":60}]}]}','open');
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
INSERT INTO "programmes" VALUES('default','pjnwbpb1pjk','ana','2026-12-25T10:19:54.843833Z',NULL,'{"start":"2027-01-04","name":"Base","phases":[{"type":"accumulation","weeks":3},{"type":"deload","weeks":1},{"type":"accumulation","weeks":3},{"type":"deload","weeks":1},{"type":"intensification","weeks":3},{"type":"deload","weeks":1}],"days":[{"name":"Full body A","slots":[{"exercise_id":"march-in-place","patterns":["conditioning"],"type":"warmup","seconds":180},{"exercise_id":"barbell-back-squat","patterns":["squat"],"type":"main","sets":3,"reps":5,"progression":"linear"},{"exercise_id":"barbell-bench-press","patterns":["horizontal_push"],"type":"main","sets":3,"reps":5,"progression":"linear"},{"exercise_id":"seated-cable-row","patterns":["horizontal_pull"],"type":"main","sets":3,"reps":"8-12","progression":"double"},{"exercise_id":"dumbbell-romanian-deadlift","patterns":["hinge"],"type":"accessory","sets":2,"reps":"8-12","progression":"double"},{"patterns":["core"],"type":"accessory","sets":2,"rotate":true}]},{"name":"Full body B","slots":[{"exercise_id":"march-in-place","patterns":["conditioning"],"type":"warmup","seconds":180},{"exercise_id":"barbell-deadlift","patterns":["hinge"],"type":"main","sets":2,"reps":5,"progression":"linear"},{"exercise_id":"barbell-overhead-press","patterns":["vertical_push"],"type":"main","sets":3,"reps":5,"progression":"linear"},{"exercise_id":"lat-pulldown","patterns":["vertical_pull"],"type":"main","sets":3,"reps":"8-12","progression":"double"},{"exercise_id":"dumbbell-reverse-lunge","patterns":["lunge"],"type":"accessory","sets":2,"reps":"8-12","progression":"double"},{"patterns":["core"],"type":"accessory","sets":2,"rotate":true}]}],"unit":"kg"}');
CREATE TABLE setup_codes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    code_hash TEXT NOT NULL,
    PRIMARY KEY (business_id, code_hash)
);
CREATE INDEX athletes_by_name ON athletes (business_id, name_key);
CREATE INDEX logged_workouts_by_start ON logged_workouts (business_id, athlete_id, started, id);
CREATE INDEX programmes_by_athlete ON programmes (business_id, athlete_id);
CREATE INDEX planned_workouts_by_athlete ON planned_workouts (business_id, athlete_id);
CREATE INDEX plan_drafts_by_athlete ON plan_drafts (business_id, athlete_id);
CREATE INDEX credentials_by_account ON credentials (business_id, account_id);
CREATE INDEX audit_log_by_athlete ON audit_log (business_id, athlete_id, position);
CREATE INDEX classes_in_order ON classes (business_id, position);
CREATE INDEX classes_by_join_code ON classes (join_code);
CREATE INDEX class_places_by_athlete ON class_places (business_id, athlete_id);
CREATE INDEX class_places_by_link ON class_places (link_hash);
COMMIT;
