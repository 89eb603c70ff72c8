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
INSERT INTO "accounts" VALUES('default','t3cdn61zhp1wtd5h',NULL,'Owner','owner',NULL,NULL);
INSERT INTO "accounts" VALUES('default','f8fmfq3078xdjacj',NULL,'Cleo','clinician','cleo@gym.example','$argon2id$v=19$m=19456,t=2,p=1$HsCz5jepVE+4SUyUiUo6QA$caenMFtuBKhXOqJT/m/0sW+t/tbm0YMAQ3YDMhAzr5c');
CREATE TABLE athlete_links (
    business_id TEXT NOT NULL,
    id_key TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    PRIMARY KEY (business_id, id_key),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE athletes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- The name without case or punctuation, for rosters that have no ids.
    name_key TEXT NOT NULL,
    version BIGINT NOT NULL,
    record_json TEXT NOT NULL, training_version BIGINT NOT NULL DEFAULT 0, weights_json TEXT,
    PRIMARY KEY (business_id, id)
);
INSERT INTO "athletes" VALUES('default','mei','mei',3,'{"v":2,"id":"mei","name":null,"date_of_birth":null,"sex":null,"body_weight":null,"notes":null,"strength_capacity":null,"skill_capacity":null,"primary_goal":null,"intensity":null,"muscle_target":[],"muscle_lessen":[],"include":[],"favorites":[],"recent":[],"exercise_names":{},"prescribed":{"knee":["sit-to-stand","standing-hip-abduction","wall-hip-hinge","high-wall-sit"]},"unit":null,"distance_unit":null,"novelty_preference":0.8,"equipment":null,"linked_ids":[],"version":3}',0,NULL);
INSERT INTO "athletes" VALUES('default','ana','ana',1,'{"v":2,"id":"ana","name":"Ana","date_of_birth":null,"sex":null,"body_weight":null,"notes":null,"strength_capacity":"moderate","skill_capacity":null,"primary_goal":null,"intensity":null,"muscle_target":[],"muscle_lessen":[],"include":[],"favorites":[],"recent":[],"exercise_names":{},"prescribed":{},"unit":"kg","distance_unit":null,"novelty_preference":0.8,"equipment":null,"linked_ids":[],"version":1}',5,NULL);
CREATE TABLE "audit_log" (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    -- Counts up within the business.
    position BIGINT NOT NULL,
    athlete_id TEXT,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "audit_log" VALUES('default',1,NULL,'{"v":1,"at":"2027-01-02T12:35:40.056599621Z","actor":{"id":"t3cdn61zhp1wtd5h","role":"owner","is_assistant":false},"action":"change_access","athlete":null,"details":["added the account of Cleo (clinician)"]}');
INSERT INTO "audit_log" VALUES('default',2,NULL,'{"v":1,"at":"2027-01-02T12:35:40.146568328Z","actor":{"id":"t3cdn61zhp1wtd5h","role":"owner","is_assistant":false},"action":"change_access","athlete":null,"details":["made a token for the account of Cleo (clinician)"]}');
INSERT INTO "audit_log" VALUES('default',3,'mei','{"v":1,"at":"2027-01-02T12:35:40.277727421Z","actor":{"id":"f8fmfq3078xdjacj","role":"clinician","is_assistant":false},"action":"change_restrictions","athlete":"mei","details":["added clinic demand single_leg","added clinic demand impact","added clinic demand deep_knee_flexion","added clinic exercise exercises that the clinic''s review rejects","added clinic exemption for sit-to-stand","added clinic exemption for standing-hip-abduction","added clinic exemption for wall-hip-hinge","added clinic exemption for high-wall-sit"]}');
INSERT INTO "audit_log" VALUES('default',4,'mei','{"v":1,"at":"2027-01-02T12:35:40.364775029Z","actor":{"id":"f8fmfq3078xdjacj","role":"clinician","is_assistant":false},"action":"read_assessment","athlete":"mei","details":["visits"]}');
INSERT INTO "audit_log" VALUES('default',5,'ana','{"v":1,"at":"2027-01-02T12:35:40.420949611Z","actor":{"id":"t3cdn61zhp1wtd5h","role":"owner","is_assistant":false},"action":"change_restrictions","athlete":"ana","details":["added joint wrists"]}');
CREATE TABLE business_equipment (
    business_id TEXT PRIMARY KEY REFERENCES businesses (id) ON DELETE CASCADE,
    equipment_json TEXT NOT NULL
);
INSERT INTO "business_equipment" VALUES('default','{"v":1,"counts":{"bench":2,"dumbbells":6}}');
CREATE TABLE businesses (
    id TEXT PRIMARY KEY,
    -- Null until the first business is set up.
    name TEXT,
    -- Rises with each change to the business's catalogue, so that cached copies can tell.
    catalog_version BIGINT NOT NULL DEFAULT 0
, time_zone TEXT, weights_json TEXT, class_minutes BIGINT, class_share_json TEXT, floor_shows_loads BIGINT NOT NULL DEFAULT 0);
INSERT INTO "businesses" VALUES('default','Gym',5,NULL,NULL,NULL,NULL,0);
CREATE TABLE calendar_feeds (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE cancelled_workouts (
    business_id TEXT NOT NULL,
    id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    day TEXT NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE care_links (
    business_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL,
    PRIMARY KEY (business_id, account_id, secret_hash),
    FOREIGN KEY (business_id, account_id) REFERENCES accounts (business_id, id) ON DELETE CASCADE
);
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
INSERT INTO "class_places" VALUES('default','nv6ke0vtywn4hnrb','ana','{"v":2,"intensity":"low","muscle_target":[],"muscle_lessen":[],"requests":[],"words":[],"questions":[]}',NULL);
CREATE TABLE class_rounds (
    business_id TEXT NOT NULL,
    class_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    -- From 1.
    number BIGINT NOT NULL,
    round_json TEXT NOT NULL,
    PRIMARY KEY (business_id, class_id, athlete_id, number),
    FOREIGN KEY (business_id, class_id) REFERENCES classes (business_id, id) ON DELETE CASCADE,
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE class_series (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- A series numbers its dates from 1.
    first_number BIGINT NOT NULL,
    -- With none it goes on.
    last_day TEXT,
    coach_id TEXT,
    -- The term's first date, in the shape of classes.class_json.
    class_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id, first_number)
);
CREATE TABLE class_series_dates (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    series_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    -- No foreign key: the row outlasts its class. A date with no class is cancelled.
    class_id TEXT,
    PRIMARY KEY (business_id, series_id, number)
);
CREATE TABLE class_series_regulars (
    business_id TEXT NOT NULL,
    series_id TEXT NOT NULL,
    first_number BIGINT NOT NULL,
    athlete_id TEXT NOT NULL,
    PRIMARY KEY (business_id, series_id, first_number, athlete_id),
    FOREIGN KEY (business_id, series_id, first_number)
        REFERENCES class_series (business_id, id, first_number) ON DELETE CASCADE,
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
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
INSERT INTO "class_shares" VALUES('default','nv6ke0vtywn4hnrb','ana',0,'{"v":2,"name":"Ana","is_left_out":false,"is_subject":false,"start":0,"items":[{"slot":{"block":0},"exercise":{"id":"split-squat","name":"Split Squat","sets":3,"reps":[10,12],"rest_seconds":45,"sides":"each"},"seconds":381,"grounds":{"score":5.5,"breakdown":[5,0,0,0,0.5,0],"reasons":["intensity","balance","staple"],"targets":[],"intensity":"low","pattern":"lunge"},"movement":"lunge"},{"slot":{"block":1},"exercise":{"id":"prone-floor-row","name":"Prone Floor Row","sets":3,"reps":[12,15],"rest_seconds":45,"sides":"together"},"seconds":300,"grounds":{"score":6,"breakdown":[5,0,0,0,1,0],"reasons":["intensity","balance"],"targets":[],"intensity":"low","pattern":"horizontal_pull"},"movement":"row"},{"slot":{"block":2},"exercise":{"id":"feet-elevated-single-leg-glute-bridge","name":"Feet-Elevated Single-Leg Glute Bridge","sets":3,"reps":[10,12],"rest_seconds":60,"sides":"each"},"seconds":426,"grounds":{"score":5,"breakdown":[5,0,0,0,0,0],"reasons":["balance"],"targets":[],"intensity":"low","pattern":"hinge"},"movement":"bridge"},{"slot":{"block":2},"exercise":{"id":"jumping-jack","name":"Jumping Jack","sets":3,"seconds":[30,40],"rest_seconds":45,"sides":"together"},"seconds":285,"grounds":{"score":5,"breakdown":[5,0,0,0,0,0],"reasons":["staple"],"targets":[],"intensity":"low","pattern":"conditioning"},"movement":"cardio"},{"slot":{"block":3},"exercise":{"id":"dead-bug","name":"Dead Bug","sets":3,"reps":[8,12],"rest_seconds":45,"sides":"each"},"seconds":381,"grounds":{"score":6,"breakdown":[5,0,0,0,1,0],"reasons":["intensity","balance","staple"],"targets":[],"intensity":"low","pattern":"core"},"movement":"dead-bug"},{"slot":{"block":3},"exercise":{"id":"side-plank","name":"Side Plank","sets":3,"seconds":[20,30],"rest_seconds":45,"sides":"each","advice":"On your forearms."},"seconds":345,"grounds":{"score":5.5,"breakdown":[5,0,0,0,0.5,0],"reasons":["intensity","balance","staple"],"targets":[],"intensity":"low","pattern":"core"},"movement":"side-plank"}],"changes":[],"notices":[]}');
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
INSERT INTO "class_templates" VALUES('default','short','{"v":1,"id":"short","name":"Short","blocks":[{"id":"A","name":"A","function_tags":[],"max_exercises":1,"movement_pattern_filter":{"include":[],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}}],"model_blocks":[],"balance":[],"weights":{"staple":0.25,"recent":-1,"too_easy":-1.5,"off_block":-4,"shared":1,"target":3,"balance":2,"written":2,"worth":1,"under_level":-1.5,"loaded":1.5,"pull":0.75,"goal":0.5,"technical":-2,"kit":-0.5,"sore_joint":-1.5,"frail":-4,"main_lift":1,"barbell":1.5,"late_lift":-2.5,"hurried":-6,"held":3,"familiar":1.5,"due":16,"rotation":-1,"back_to_back":-3,"variety":2,"whole_body":3,"week":3,"movements":-4}}');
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
    class_json TEXT NOT NULL, has_plan BIGINT NOT NULL DEFAULT 0, coach_id TEXT,
    PRIMARY KEY (business_id, id)
);
INSERT INTO "classes" VALUES('default','nv6ke0vtywn4hnrb','2027-01-02','2027-01-02 00:00:00 2027-01-02T12:35:41.595128Z nv6ke0vtywn4hnrb','dtqt00p071w9n3zv',0,3,'{"v":2,"id":"nv6ke0vtywn4hnrb","name":"Morning","date":"2027-01-02","time":null,"template":{"id":"full_body_bmf","name":"Full Body BMF","description":"A leg lift, a pull, a free pair, then core and capacity.","blocks":[{"id":"Round1","name":"Round 1","function_tags":["primary_strength","secondary_strength"],"max_exercises":1,"candidate_count":1,"selection_strategy":"deterministic","movement_pattern_filter":{"include":["squat","hinge","lunge"],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}},{"id":"Round2","name":"Round 2","function_tags":[],"max_exercises":1,"candidate_count":6,"movement_pattern_filter":{"include":["horizontal_pull","vertical_pull"],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}},{"id":"Round3","name":"Round 3","function_tags":[],"max_exercises":2,"candidate_count":8,"movement_pattern_filter":{"include":[],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}},{"id":"FinalRound","name":"Final Round","function_tags":["core","capacity"],"max_exercises":2,"candidate_count":8,"movement_pattern_filter":{"include":[],"exclude":[]},"equipment_filter":{"required":[],"forbidden":[]}}],"model_blocks":["Round3","FinalRound"],"balance":[["squat","lunge"],["hinge"],["horizontal_push","vertical_push"],["horizontal_pull","vertical_pull"],["core"]],"weights":{"staple":0.25,"recent":-1,"too_easy":-1.5,"off_block":-4,"shared":1,"target":3,"balance":2,"written":2,"worth":1,"under_level":-1.5,"loaded":1.5,"pull":0.75,"goal":0.5,"technical":-2,"kit":-0.5,"sore_joint":-1.5,"frail":-4,"main_lift":1,"barbell":1.5,"late_lift":-2.5,"hurried":-6,"held":3,"familiar":1.5,"due":16,"rotation":-1,"back_to_back":-3,"variety":2,"whole_body":3,"week":3,"movements":-4}},"equipment":{"bench":2,"dumbbells":6},"warmup":false,"seed":0,"join_code":"dtqt00p071w9n3zv","plan":{"number":0,"steps":[],"slots":6,"requests":0,"value":47.75,"terms":[33,1,0,0,0,0,0,8],"more_terms":{"goal":2,"main_lift":3,"movements":-24,"pull":0.75,"rotation":-3,"under_level":-15,"variety":10,"week":9,"whole_body":18,"worth":5}},"round":0,"finished_rounds":0,"timer":{"banked_ms":0,"running_since":null},"is_finished":false,"version":2,"created":"2027-01-02T12:35:41.595128147Z","edited":"2027-01-02T12:35:41.734531488Z"}',1,NULL);
CREATE TABLE clinic_settings (
    business_id TEXT NOT NULL PRIMARY KEY REFERENCES businesses (id) ON DELETE CASCADE,
    settings_json TEXT NOT NULL
);
CREATE TABLE conditions (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    condition_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
CREATE TABLE credentials (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    is_assistant BIGINT NOT NULL,
    created TEXT NOT NULL,
    -- Set for a session. A token lasts until it is revoked.
    expires TEXT, is_by_link BIGINT NOT NULL DEFAULT 0, is_by_care_link BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, account_id) REFERENCES accounts (business_id, id) ON DELETE CASCADE
);
INSERT INTO "credentials" VALUES('default','z7jj6dca4grhkf0y','t3cdn61zhp1wtd5h','4ff5fd6f301a4b7d1e730f3c9ae947e7843d7df430bf87708d6a76ea3dfb7da7','first token',0,'2027-01-02T12:35:39.536249Z',NULL,0,0);
INSERT INTO "credentials" VALUES('default','2hb4cvkn64caf6xs','f8fmfq3078xdjacj','7e699ac1feaaba4e040fa59d10a6090aeea067305fbb9d3f639990fcfa5d43a5','tablet',0,'2027-01-02T12:35:40.149567Z',NULL,0,0);
CREATE TABLE custom_exercises (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- Of two twins, the earlier stands for both.
    position BIGINT NOT NULL,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
INSERT INTO "custom_exercises" VALUES('default','CUSTOM:Keg_Load',1,'{"v":1,"id":"CUSTOM:Keg_Load","name":"Keg Load","primary_muscle":"glutes","loaded_joints":["knees","hips","wrists","lower_back"],"demands":["standing_load","deep_knee_flexion"],"movement_pattern":"hinge","function_tags":["capacity"],"strength_level":"high","skill_level":"moderate","equipment":["keg"]}');
INSERT INTO "custom_exercises" VALUES('default','CUSTOM:Mace_360',2,'{"v":1,"id":"CUSTOM:Mace_360","name":"Mace 360","primary_muscle":"shoulders","loaded_joints":["shoulders","elbows","wrists"],"demands":["standing_load","overhead"],"movement_pattern":"shoulder_isolation","function_tags":["accessory"],"strength_level":"moderate","skill_level":"high","equipment":["macebell"]}');
INSERT INTO "custom_exercises" VALUES('default','CUSTOM:Keg_Carry',3,'{"v":1,"id":"CUSTOM:Keg_Carry","name":"Keg Carry","primary_muscle":"core","loaded_joints":["knees","hips","lower_back"],"demands":["standing_load"],"movement_pattern":"carry","function_tags":["capacity"],"strength_level":"moderate","skill_level":"low","equipment":["keg"]}');
CREATE TABLE day_reports (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    protocol TEXT NOT NULL,
    day TEXT NOT NULL,
    report_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, protocol, day),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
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
CREATE TABLE exercise_cautions (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    exercise_id TEXT NOT NULL,
    caution_json TEXT NOT NULL,
    PRIMARY KEY (business_id, exercise_id)
);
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
CREATE TABLE exercise_videos (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    exercise_id TEXT NOT NULL,
    url TEXT NOT NULL,
    PRIMARY KEY (business_id, exercise_id)
);
CREATE TABLE goals (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    id TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    exercise_name TEXT NOT NULL,
    -- In the unit that it was written in.
    weight DOUBLE PRECISION,
    unit TEXT,
    reps BIGINT,
    distance_m DOUBLE PRECISION,
    seconds DOUBLE PRECISION,
    set_on TEXT NOT NULL,
    due_on TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "goals" VALUES('default','ana','zs6qcgv3839gzbhs','push-up','Push-Up',NULL,NULL,30,NULL,NULL,'2027-01-02','2099-06-01');
CREATE TABLE hidden_exercises (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    exercise_id TEXT NOT NULL,
    PRIMARY KEY (business_id, exercise_id)
);
INSERT INTO "hidden_exercises" VALUES('default','burpee');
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
INSERT INTO "import_columns" VALUES('default','ana','6535771d1ef0e615d3c9b59466ad05b8',5,'notes');
CREATE TABLE imports (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    -- The keys of the workouts that it added start with this id.
    id TEXT NOT NULL,
    -- Counts the athlete's imports from 1.
    number BIGINT NOT NULL,
    imported_at TEXT NOT NULL,
    app TEXT NOT NULL,
    sets_added BIGINT NOT NULL,
    sets_corrected BIGINT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "imports" VALUES('default','ana','h4p43nkpxe0egsk4',1,'2027-01-02T12:35:40.542549Z','strong',20,0);
INSERT INTO "imports" VALUES('default','ana','1bfzjm2fkb8hv1z9',2,'2027-01-02T12:35:40.802554Z','spreadsheet',13,0);
CREATE TABLE journal_notes (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    day TEXT NOT NULL,
    -- Orders the notes of one day.
    position BIGINT NOT NULL,
    id TEXT NOT NULL,
    -- A JSON string, since a note may hold a character that PostgreSQL's text can't.
    text_json TEXT NOT NULL,
    -- 1 if it was read as telling of pain when it was written.
    mentions_pain BIGINT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, day, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "journal_notes" VALUES('default','ana','2027-01-02',0,'y5wdpqcw6wqhj4cj','"Slept badly"',0);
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
CREATE TABLE knee_records (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    version BIGINT NOT NULL,
    record_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, number, version),
    FOREIGN KEY (business_id, athlete_id, number)
        REFERENCES knee_visits (business_id, athlete_id, number) ON DELETE CASCADE
);
INSERT INTO "knee_records" VALUES('default','mei',1,1,'{"v":1,"signed":{"by":"f8fmfq3078xdjacj","at":"2027-01-02T12:35:40.351223767Z"},"rules_version":"0.2.0","version":1,"day":"2027-01-02","patient":{"id":null,"name":null,"assessed_on":null,"demographics":{"age":68,"date_of_birth":null,"gender":"female","height_cm":160.0,"weight_kg":65.0},"scale":"1-5","answers":{"f1":2,"f10":1,"f11":1,"f12":2,"f13":2,"f14":1,"f15":2,"f16":2,"f17":2,"f2":2,"f3":3,"f4":1,"f5":2,"f6":2,"f7":2,"f8":1,"f9":2,"p1":2,"p2":2,"p3":2,"p4":2,"p5":2,"p6":2,"p7":2,"p8":1,"p9":2,"q1":2,"q2":2,"q3":2,"q4":2,"s1":2,"s2":2,"s3":2,"s4":2,"s5":2,"sp1":4,"sp2":4,"sp3":4,"sp4":2,"sp5":2,"st1":1,"st2":3},"questionnaire_sections":{},"flexibility":{"toe_touch_test":"cannot"},"sts_assessment":{"repetition_count":9,"trunk_sway":"absent","hip_sway":"present","knee_alignment":"valgus"},"protocol":null,"tests":{},"pain":null,"goals":[],"falls_last_year":null,"can_get_to_floor":null,"can_lie_flat":null,"has_heart_or_lung_disease":null,"conditions":[],"limits":[],"red_flags":[],"considered":[],"side":null,"notes":null},"exercises":[{"exercise":{"id":"sit-to-stand","name":"Sit-to-Stand","sets":3,"reps":[8,8],"rpe":5.0,"sides":"together"},"name_zh":"坐到站","position":"supported_stand","instructions":["Sit near the front of a firm chair set against a wall. Lean forward and stand tall without using your hands. Sit down slowly.","把穩固的椅子靠牆放好，坐在前半部。身體前傾，不用手撐站直，再慢慢坐下。"],"days_per_week":3,"modification_codes":["hand_support"],"modifications":["Keep a counter or rail within reach."],"modifications_zh":["身旁要有穩固的檯面或扶手。"],"cues":[],"range":{"least":5,"most":12,"most_load":null,"easier":{"exercise":{"id":"assisted-sit-to-stand","name":"Assisted Sit-to-Stand","sets":3,"reps":[8,8],"rpe":5.0,"sides":"together"},"name_zh":"扶椅坐到站","position":"supported_stand","instructions":["Put a firm chair with arms against a wall. Lean forward and stand up, pushing with your hands only as needed. Sit down slowly.","把有扶手的穩固椅子靠牆放好。身體前傾站起，有需要才用手撐，再慢慢坐下。"],"days_per_week":3,"modification_codes":["hand_support"],"modifications":["Keep a counter or rail within reach."],"modifications_zh":["身旁要有穩固的檯面或扶手。"],"cues":[{"en":"Start from a high seat, or add a firm cushion.","zh":"先用較高的座椅，或加一個硬坐墊。"}],"range":{"least":5,"most":8,"most_load":null,"easier":null,"harder":null},"overruled":null},"harder":{"exercise":{"id":"weighted-sit-to-stand","name":"Weighted Sit-to-Stand","sets":3,"reps":[8,8],"load":[2.0,"kg"],"rpe":6.0,"sides":"together"},"name_zh":"負重坐到站","position":"supported_stand","instructions":["Sit on a firm chair set against a wall, holding a weight or filled bag at your chest. Breathe out as you stand. Sit down slowly.","坐在靠牆的穩固椅子上，把重物或裝了東西的袋抱在胸前。呼氣站起，再慢慢坐下。"],"days_per_week":3,"modification_codes":["hand_support"],"modifications":["Keep a counter or rail within reach."],"modifications_zh":["身旁要有穩固的檯面或扶手。"],"cues":[],"range":{"least":6,"most":8,"most_load":null,"easier":null,"harder":null},"overruled":null}},"overruled":null},{"exercise":{"id":"standing-hip-abduction","name":"Standing Hip Abduction","sets":2,"reps":[10,10],"rpe":5.0,"sides":"each"},"name_zh":"站姿側抬腿","position":"supported_stand","instructions":["Hold a fixed counter and stand tall. Lift one leg out to the side, toes forward, without leaning. Lower it slowly.","扶著固定的枱面站直。一腳向側面提起，腳尖向前，身體不要傾側，再慢慢放下。"],"days_per_week":3,"modification_codes":["hand_support"],"modifications":["Keep a counter or rail within reach."],"modifications_zh":["身旁要有穩固的檯面或扶手。"],"cues":[],"range":{"least":6,"most":15,"most_load":null,"easier":{"exercise":{"id":"seated-band-hip-abduction","name":"Seated Band Hip Abduction","sets":2,"reps":[10,10],"rpe":5.0,"sides":"together"},"name_zh":"坐姿彈力帶開膝","position":"seated","instructions":["Sit with an elastic band around your thighs, feet flat. Press your knees apart, pause, and let them back slowly.","坐好，雙腳踩地，把彈力帶套在大腿上。雙膝向外撐開，稍停，再慢慢收回。"],"days_per_week":3,"modification_codes":[],"modifications":[],"modifications_zh":[],"cues":[],"range":{"least":6,"most":10,"most_load":null,"easier":null,"harder":null},"overruled":null},"harder":{"exercise":{"id":"lateral-band-walk","name":"Lateral Band Walk","sets":2,"reps":[8,8],"rpe":5.0,"sides":"each"},"name_zh":"彈力帶側走","position":"dl_stand","instructions":["Sit to loop a band above your knees. Face a fixed counter, bend your knees a little and step sideways, keeping the band tight.","先坐下，把彈力帶套在膝蓋上方。面向固定的枱面，雙膝微屈向側面踏步，保持彈力帶拉緊。"],"days_per_week":3,"modification_codes":["wall_support","less_depth"],"modifications":["Stay by a wall for support.","Use less depth if it hurts."],"modifications_zh":["靠近牆壁，需要時扶住。","如感到痛，就減小幅度。"],"cues":[],"range":{"least":5,"most":8,"most_load":null,"easier":null,"harder":null},"overruled":null}},"overruled":null},{"exercise":{"id":"wall-hip-hinge","name":"Wall Hip Hinge","sets":2,"reps":[8,8],"sides":"together"},"name_zh":"臀部觸牆前傾","position":"dl_stand","instructions":["Stand a short step from a wall, facing away. With a long back, push your hips back to touch it, then stand tall.","背向牆壁，離牆一小步站立。背部挺直，臀部向後推至輕觸牆壁，再站直。"],"days_per_week":3,"modification_codes":["wall_support","less_depth"],"modifications":["Stay by a wall for support.","Use less depth if it hurts."],"modifications_zh":["靠近牆壁，需要時扶住。","如感到痛，就減小幅度。"],"cues":[],"range":{"least":5,"most":12,"most_load":null,"easier":{"exercise":{"id":"standing-hip-extension","name":"Standing Hip Extension","sets":2,"reps":[8,8],"rpe":5.0,"sides":"each"},"name_zh":"站姿後抬腿","position":"supported_stand","instructions":["Hold a fixed counter and stand tall. Squeeze your buttock to move one straight leg back, without arching. Return slowly.","扶著固定的枱面站直。收緊臀部，一腿伸直向後提，不要拗腰，再慢慢收回。"],"days_per_week":3,"modification_codes":["hand_support"],"modifications":["Keep a counter or rail within reach."],"modifications_zh":["身旁要有穩固的檯面或扶手。"],"cues":[],"range":{"least":6,"most":8,"most_load":null,"easier":null,"harder":null},"overruled":null},"harder":null},"overruled":null},{"exercise":{"id":"high-wall-sit","name":"High Wall Sit","sets":3,"reps":[1,1],"hold_seconds":15,"sides":"together"},"name_zh":"靠牆淺蹲","position":"dl_stand","instructions":["Lean your back on a wall, feet a step forward, in shoes that grip. Slide down a short way and hold. Keep breathing.","穿上防滑鞋，背靠牆，雙腳向前踏一步。沿牆稍為下滑並停住，保持呼吸。"],"days_per_week":3,"modification_codes":["less_depth"],"modifications":["Use less depth if it hurts."],"modifications_zh":["如感到痛，就減小幅度。"],"cues":[],"range":{"least":10,"most":30,"most_load":null,"easier":null,"harder":null},"overruled":null}],"scores":{"demographics":{"age":68,"gender":"female","height_cm":160.0,"weight_kg":65.0},"questionnaire_sections":{"symptoms":{"total":10,"avg":2.0,"normalized_0_100":66.7,"answered":5},"stiffness":{"total":4,"avg":2.0,"normalized_0_100":66.7,"answered":2},"pain":{"total":17,"avg":1.89,"normalized_0_100":70.4,"answered":9},"function_adl":{"total":30,"avg":1.76,"normalized_0_100":74.5,"answered":17},"function_sports":{"total":16,"avg":3.2,"normalized_0_100":26.7,"answered":5},"quality_of_life":{"total":8,"avg":2.0,"normalized_0_100":66.7,"answered":4}},"koos":{"pain":77.8,"symptoms":75.0,"adl":80.9,"sport":45.0,"qol":75.0},"position_relevant_questions":{"quadruped":{"sp5":2},"dl_stand":{"f4":1,"sp1":4},"split_stand":{"f2":2,"f4":1,"sp1":4,"sp4":2},"sl_stand":{"f1":2,"f2":2,"sp4":2}},"flexibility":{"toe_touch_test":"cannot"},"sts_assessment":{"repetition_count":9,"trunk_sway":"absent","hip_sway":"present","knee_alignment":"valgus","norms":"hk","age_gender_benchmark_range":"10-13","benchmark_performance":"below_average"}},"patient_assessment":{"capability_summary":"Age 68: a strong profile (daily function 80.9, pain avg 1.89); 9 stands, below average for 10-13; hip sway. Tolerates lying on the back, lying on the side, sitting, all fours, standing with support, standing on both legs, split stance and standing on one leg.","biomechanical_targets":[{"issue":"valgus_knee","strategy":"Hip abductor work (glute_med_min ≥ 4), with core_contra if possible"},{"issue":"limited_flexibility","strategy":"A toe_touch exercise that works the hamstrings and glute max"},{"issue":"quadriceps_strength","strategy":"Quadriceps work (quad ≥ 4), the core of guideline care"}],"tolerated_positions":["supine_lying","side_lying","seated","quadruped","supported_stand","dl_stand","split_stand","sl_stand"],"recommended_positions":["supported_stand","dl_stand"],"difficulty_range":"2-3","difficulty_ceiling":5},"selected":[{"exercise_id":"sit-to-stand","exercise_name":"Sit-to-Stand","name_zh":"坐到站","position":"supported_stand","difficulty":3,"covers":["quadriceps_strength"],"reasoning":"Works quadriceps 5/5. Standing with support is always tolerated. Difficulty 3 against an aim of 3 (9 stands, below average for 10-13; pain avg 1.89)."},{"exercise_id":"standing-hip-abduction","exercise_name":"Standing Hip Abduction","name_zh":"站姿側抬腿","position":"supported_stand","difficulty":2,"covers":["valgus_knee"],"reasoning":"Works hip abductors 4/5 for the valgus knee. Standing with support is always tolerated. Difficulty 2 against an aim of 3 (9 stands, below average for 10-13; pain avg 1.89)."},{"exercise_id":"wall-hip-hinge","exercise_name":"Wall Hip Hinge","name_zh":"臀部觸牆前傾","position":"dl_stand","difficulty":3,"covers":["limited_flexibility"],"reasoning":"Works hamstrings 4/5 and glute max 3/5, as they can''t touch their toes. Standing on both legs is tolerated with less depth (f4 = 1, sp1 = 4). Difficulty 3 against an aim of 3 (9 stands, below average for 10-13; pain avg 1.89)."},{"exercise_id":"high-wall-sit","exercise_name":"High Wall Sit","name_zh":"靠牆淺蹲","position":"dl_stand","difficulty":3,"covers":["quadriceps_strength"],"reasoning":"Works quadriceps 4/5. Standing on both legs is tolerated with less depth (f4 = 1, sp1 = 4). Difficulty 3 against an aim of 3 (9 stands, below average for 10-13; pain avg 1.89)."}],"safety_review":{"weight_bearing_check":{"objective_data":{"benchmark_performance":"below_average","function_adl_normalized":74.5,"hip_sway":"present","pain_avg":1.89,"repetition_count":9,"strong_profile":true,"trunk_sway":"absent"},"risk_level":"moderate","reasoning":"Moderate: no high-risk sign, but low risk needs above average stands and no sway. Here: 9 stands, below average for 10-13; hip sway; a strong profile (daily function 80.9, pain avg 1.89).","verdict":"Standing exercises are modified."},"kneeling_check":{"objective_data":{"pain_avg":1.89,"sp5":2,"symptoms_avg":2.0},"risk_level":"low","reasoning":"Low: sp5 ≤ 2. Here: sp5 = 2; pain avg 1.89; symptoms avg 2.","verdict":"Kneeling exercises pass this check."},"core_stability_check":{"objective_data":{"f2":2,"function_adl_normalized":74.5,"hip_sway":"present","pain_avg":1.89,"sp4":2,"strong_profile":true,"trunk_sway":"absent"},"risk_level":"moderate","reasoning":"Moderate: no high-risk sign, but low risk needs no sway. Here: hip sway; f2 = 2, sp4 = 2; a strong profile (daily function 80.9, pain avg 1.89).","verdict":"Exercises that need core stability are modified."}},"decisions":[{"exercise_id":"sit-to-stand","safety_constraints_triggered":["weight_bearing"],"decision":"approved_with_modifications","modifications":["Keep a counter or rail within reach."],"replacement":null,"reasoning":"It bears weight, at moderate risk (9 stands, below average for 10-13; hip sway). An answer for its stance is 3 or 4 (f4 = 1, sp1 = 4).","reasons":["weight_bearing_moderate","hard_answer"]},{"exercise_id":"standing-hip-abduction","safety_constraints_triggered":["weight_bearing"],"decision":"approved_with_modifications","modifications":["Keep a counter or rail within reach."],"replacement":null,"reasoning":"It bears weight, at moderate risk (9 stands, below average for 10-13; hip sway). An answer for its stance is 3 or 4 (f4 = 1, sp1 = 4).","reasons":["weight_bearing_moderate","hard_answer"]},{"exercise_id":"wall-hip-hinge","safety_constraints_triggered":["weight_bearing"],"decision":"approved_with_modifications","modifications":["Stay by a wall for support.","Use less depth if it hurts."],"replacement":null,"reasoning":"It bears weight, at moderate risk (9 stands, below average for 10-13; hip sway). An answer for its stance is 3 or 4 (f4 = 1, sp1 = 4).","reasons":["weight_bearing_moderate","hard_answer"]},{"exercise_id":"high-wall-sit","safety_constraints_triggered":["weight_bearing"],"decision":"approved_with_modifications","modifications":["Use less depth if it hurts."],"replacement":null,"reasoning":"It bears weight, at moderate risk (9 stands, below average for 10-13; hip sway). An answer for its stance is 3 or 4 (f4 = 1, sp1 = 4).","reasons":["weight_bearing_moderate","hard_answer"]}],"avoid_demands":["single_leg","impact","deep_knee_flexion"],"side":null,"warnings":[["assumed","With no answer given, this assumes that the patient has had no fall in the last year, can get to the floor and can lie flat."]],"disclaimer":"Spotter supports a clinician''s decision. It does not diagnose, and its rules are not clinically validated.","plan":{"protocol":"knee","title":{"en":"Your knee exercises","zh":"你的膝部運動"},"limb":"leg","easing_off":{"en":"Some ache is normal. If pain is over 5 out of 10, or you are worse or swollen next morning, do less. If that goes on, call us.","zh":"輕微痠痛是正常的。如痛楚超過 5 分（10 分最痛），或翌日早上更痛、腫脹，請減量；如持續，請致電我們。"},"stop":{"en":"If you have sharp pain, a fever, a hot swollen knee or a swollen calf, or the knee locks or can''t take your weight.","zh":"如有劇痛、發燒、膝部發熱腫脹、小腿腫脹，或膝部卡住、不能承重。"},"signs":[{"id":"hot_swollen_joint","words":{"en":"A joint is hot, red and swollen","zh":"關節又紅又腫又熱"}},{"id":"fever","words":{"en":"I have a fever","zh":"我正在發燒"}},{"id":"calf_swelling","words":{"en":"One calf is swollen, hot or tender","zh":"一邊小腿腫脹、發熱或按下去痛"}},{"id":"chest_pain_or_dizziness","words":{"en":"I have chest pain, dizziness or trouble breathing","zh":"我有胸痛、頭暈或呼吸困難"}},{"id":"locked_knee","words":{"en":"My knee is stuck and won''t straighten","zh":"膝部卡住，不能伸直"}},{"id":"cannot_bear_weight","words":{"en":"I can''t put weight on my leg","zh":"我的腳不能受力"}}],"thresholds":{"easy_pain":2,"most_pain":5,"easy_effort":5,"easy_sessions":2,"downs":2,"idle_days":7},"aerobic":{"exercise_id":"walking","name":{"en":"Walking","zh":"健走"},"minutes":20,"days_per_week":5,"progression":{"en":"Keep up any longer walk that you already do. Build to 30 minutes; a bike or a pool counts too.","zh":"如已能行得更久，請繼續。逐步加至 30 分鐘；踏單車或游泳亦可。"}},"advice":[{"en":"Exercise doesn''t wear the knee out. It may ache more at first; most people gain in 6 to 12 weeks.","zh":"運動不會磨損膝關節。初期或會較痛，多數人在 6 至 12 星期內見效。"}],"review_on":"2027-01-30","reasoning":null,"measures":[],"avoid":["copenhagen-adductor-2"]}}');
CREATE TABLE knee_visits (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    day TEXT NOT NULL,
    visit_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, number),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "knee_visits" VALUES('default','mei',1,'2027-01-02','{"v":2,"number":1,"version":1,"day":"2027-01-02","patient":{"id":null,"name":null,"assessed_on":null,"demographics":{"age":68,"date_of_birth":null,"gender":"female","height_cm":160.0,"weight_kg":65.0},"scale":"1-5","answers":{"f1":2,"f10":1,"f11":1,"f12":2,"f13":2,"f14":1,"f15":2,"f16":2,"f17":2,"f2":2,"f3":3,"f4":1,"f5":2,"f6":2,"f7":2,"f8":1,"f9":2,"p1":2,"p2":2,"p3":2,"p4":2,"p5":2,"p6":2,"p7":2,"p8":1,"p9":2,"q1":2,"q2":2,"q3":2,"q4":2,"s1":2,"s2":2,"s3":2,"s4":2,"s5":2,"sp1":4,"sp2":4,"sp3":4,"sp4":2,"sp5":2,"st1":1,"st2":3},"questionnaire_sections":{},"flexibility":{"toe_touch_test":"cannot"},"sts_assessment":{"repetition_count":9,"trunk_sway":"absent","hip_sway":"present","knee_alignment":"valgus"},"protocol":null,"tests":{},"pain":null,"goals":[],"falls_last_year":null,"can_get_to_floor":null,"can_lie_flat":null,"has_heart_or_lung_disease":null,"conditions":[],"limits":[],"red_flags":[],"considered":[],"side":null,"notes":null},"norms":"hk","proposal":{"picks":[{"exercise":"sit-to-stand","reasoning":null},{"exercise":"standing-hip-abduction","reasoning":null},{"exercise":"wall-hip-hinge","reasoning":null},{"exercise":"high-wall-sit","reasoning":null}],"opinions":[]},"saved":{"by":"f8fmfq3078xdjacj","at":"2027-01-02T12:35:40.299694602Z"},"red_flag_cleared":null,"noted_flags":[],"bars":{},"may_lift":true,"is_return":false,"edits":{"removed":[],"added":[],"dosed":{},"aerobic":{"exercise":null,"minutes":null,"days_per_week":null},"review_on":null,"advice":null},"amendments":[],"voided":null,"discharged":null,"followed_up":null}');
CREATE TABLE limits (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    -- Counts an athlete's limits from 1.
    id BIGINT NOT NULL,
    -- Such as 'joint' and 'knees'.
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    -- Both days are included. Null is open.
    from_day TEXT,
    until_day TEXT,
    is_lifted BIGINT NOT NULL,
    limit_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "limits" VALUES('default','mei',1,'demand','single_leg',NULL,NULL,0,'{"v":1,"subject":{"demand":"single_leg"},"note":null,"source":{"clinic":"knee"},"added":["f8fmfq3078xdjacj","2027-01-02T12:35:40.305307227Z"],"lifted":null}');
INSERT INTO "limits" VALUES('default','mei',2,'demand','impact',NULL,NULL,0,'{"v":1,"subject":{"demand":"impact"},"note":null,"source":{"clinic":"knee"},"added":["f8fmfq3078xdjacj","2027-01-02T12:35:40.305307227Z"],"lifted":null}');
INSERT INTO "limits" VALUES('default','mei',3,'demand','deep_knee_flexion',NULL,NULL,0,'{"v":1,"subject":{"demand":"deep_knee_flexion"},"note":null,"source":{"clinic":"knee"},"added":["f8fmfq3078xdjacj","2027-01-02T12:35:40.305307227Z"],"lifted":null}');
INSERT INTO "limits" VALUES('default','mei',4,'exercise','exercises that the clinic''s review rejects',NULL,NULL,0,'{"v":1,"subject":{"exercise":{"words":"exercises that the clinic''s review rejects","is_movement":false,"covers":[{"id":"copenhagen-adductor-2","name":"Copenhagen Plank"}]}},"note":null,"source":{"clinic":"knee"},"added":["f8fmfq3078xdjacj","2027-01-02T12:35:40.305307227Z"],"lifted":null}');
INSERT INTO "limits" VALUES('default','ana',1,'joint','wrists',NULL,NULL,0,'{"v":1,"subject":{"joint":{"joint":"wrists","severity":"avoid","side":"both"}},"note":null,"source":"coach","added":["t3cdn61zhp1wtd5h","2027-01-02T12:35:40.421121878Z"],"lifted":null}');
CREATE TABLE logged_sets (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    workout_id TEXT NOT NULL,
    -- Its place in the workout, from 0.
    position BIGINT NOT NULL,
    -- 1 if it has the next id after the set before it, and otherwise differs from that only in its
    -- weight and reps, which are then all that a history reads of it. Every column is filled
    -- either way, and 0 is always safe.
    is_repeat BIGINT NOT NULL DEFAULT 0,
    -- Unique among the athlete's sets.
    id BIGINT NOT NULL,
    -- In the unit that it was written in.
    weight DOUBLE PRECISION,
    reps BIGINT,
    -- 'import', 'workout' or 'class'.
    source TEXT NOT NULL,
    -- The workout's.
    day TEXT NOT NULL,
    exercise_id TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Which of the workout's sets of this exercise it is, from 1.
    set_number BIGINT NOT NULL,
    kind TEXT NOT NULL,
    unit TEXT,
    rpe DOUBLE PRECISION,
    seconds DOUBLE PRECISION,
    distance_m DOUBLE PRECISION,
    superset BIGINT,
    block_type TEXT,
    -- A JSON string, since a note may hold a character that PostgreSQL's text can't.
    notes_json TEXT, pain BIGINT, confirmed BIGINT, heart_rate BIGINT,
    PRIMARY KEY (business_id, athlete_id, workout_id, position),
    -- Not to the workout: until it has statistics, PostgreSQL would go through all of the
    -- athlete's workouts to check each set.
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',0,0,126334517893013,70.0,5,'import','2026-03-02','barbell-back-squat','Back Squat',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,'"solid"',NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',1,0,126334517893014,70.0,5,'import','2026-03-02','barbell-back-squat','Back Squat',2,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',2,1,126334517893015,70.0,5,'import','2026-03-02','barbell-back-squat','Back Squat',3,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',3,0,126334517893016,45.0,8,'import','2026-03-02','barbell-bench-press','Bench Press',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',4,1,126334517893017,45.0,8,'import','2026-03-02','barbell-bench-press','Bench Press',2,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',5,1,126334517893018,45.0,6,'import','2026-03-02','barbell-bench-press','Bench Press',3,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',6,0,126334517893019,NULL,NULL,'import','2026-03-02','plank','Plank',1,'normal',NULL,NULL,45.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000',7,1,126334517893020,NULL,NULL,'import','2026-03-02','plank','Plank',2,'normal',NULL,NULL,45.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000001',0,0,126334517893021,85.0,5,'import','2026-03-05','barbell-deadlift','Deadlift',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000001',1,1,126334517893022,90.0,5,'import','2026-03-05','barbell-deadlift','Deadlift',2,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000001',2,0,126334517893023,NULL,6,'import','2026-03-05','pull-up','Pull-Up',1,'normal',NULL,NULL,NULL,NULL,NULL,NULL,'"grip went first"',NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000001',3,0,126334517893024,NULL,6,'import','2026-03-05','pull-up','Pull-Up',2,'normal',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000001',4,1,126334517893025,NULL,6,'import','2026-03-05','pull-up','Pull-Up',3,'normal',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000000',0,0,167249636759131,40.0,8,'import','2026-02-02','barbell-back-squat','Squat (Barbell)',1,'warmup','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000000',1,0,167249636759132,70.0,5,'import','2026-02-02','barbell-back-squat','Squat (Barbell)',2,'normal','kg',7.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000000',2,0,167249636759133,70.0,5,'import','2026-02-02','barbell-back-squat','Squat (Barbell)',3,'normal','kg',8.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000000',3,0,167249636759134,22.5,10,'import','2026-02-02','dumbbell-romanian-deadlift','Romanian Deadlift (Dumbbell)',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000000',4,1,167249636759135,22.5,10,'import','2026-02-02','dumbbell-romanian-deadlift','Romanian Deadlift (Dumbbell)',2,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000000',5,0,167249636759136,NULL,NULL,'import','2026-02-02','plank','Plank',1,'normal',NULL,NULL,60.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000001',0,0,167249636759137,20.0,10,'import','2026-02-05','dumbbell-bench-press','Bench Press (Dumbbell)',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000001',1,0,167249636759138,20.0,8,'import','2026-02-05','dumbbell-bench-press','Bench Press (Dumbbell)',2,'failure','kg',10.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000001',2,0,167249636759139,45.0,10,'import','2026-02-05','lat-pulldown','Lat Pulldown (Cable)',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000001',3,0,167249636759140,30.0,12,'import','2026-02-05','lat-pulldown','Lat Pulldown (Cable)',2,'drop','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000001',4,0,167249636759141,6.0,15,'import','2026-02-05','CUSTOM:Zorblat_Raise','Zorblat Raise',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,'"Slow, elbows soft"',NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000002',0,0,167249636759142,40.0,8,'import','2026-02-09','barbell-back-squat','Squat (Barbell)',1,'warmup','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000002',1,0,167249636759143,72.5,5,'import','2026-02-09','barbell-back-squat','Squat (Barbell)',2,'normal','kg',8.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000002',2,0,167249636759144,72.5,5,'import','2026-02-09','barbell-back-squat','Squat (Barbell)',3,'normal','kg',8.5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000002',3,0,167249636759145,20.0,12,'import','2026-02-09','kettlebell-goblet-squat','Goblet Squat (Kettlebell)',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000002',4,0,167249636759146,25.0,8,'import','2026-02-09','dumbbell-romanian-deadlift','Romanian Deadlift (Dumbbell)',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000003',0,0,167249636759147,22.5,8,'import','2026-02-12','dumbbell-bench-press','Bench Press (Dumbbell)',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000003',1,0,167249636759148,22.5,7,'import','2026-02-12','dumbbell-bench-press','Bench Press (Dumbbell)',2,'normal','kg',9.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000003',2,0,167249636759149,47.5,10,'import','2026-02-12','lat-pulldown','Lat Pulldown (Cable)',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "logged_sets" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000003',3,0,167249636759150,6.0,15,'import','2026-02-12','CUSTOM:Zorblat_Raise','Zorblat Raise',1,'normal','kg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "logged_workouts" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000000','2026-02-02T07:05:00','{"v":2,"title":"Lower","seconds":2880,"notes":"Slept well"}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000001','2026-02-05T18:10:00','{"v":2,"title":"Upper","seconds":2460}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000002','2026-02-09T07:00:00','{"v":2,"title":"Lower","seconds":3120}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-h4p43nkpxe0egsk4-0000003','2026-02-12T18:15:00','{"v":2,"title":"Upper","seconds":2640}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000000','2026-03-02T00:00:00','{"v":2}');
INSERT INTO "logged_workouts" VALUES('default','ana','import-1bfzjm2fkb8hv1z9-0000001','2026-03-05T00:00:00','{"v":2}');
CREATE TABLE migrations (name TEXT PRIMARY KEY);
INSERT INTO "migrations" VALUES('0001_athletes');
INSERT INTO "migrations" VALUES('0002_exercises');
INSERT INTO "migrations" VALUES('0003_history');
INSERT INTO "migrations" VALUES('0004_knee');
INSERT INTO "migrations" VALUES('0005_plans');
INSERT INTO "migrations" VALUES('0006_accounts');
INSERT INTO "migrations" VALUES('0007_classes');
INSERT INTO "migrations" VALUES('0008_knee_drafts');
INSERT INTO "migrations" VALUES('0009_private_names');
INSERT INTO "migrations" VALUES('0010_time_zones');
INSERT INTO "migrations" VALUES('0011_logged_sets');
INSERT INTO "migrations" VALUES('0012_class_rounds');
INSERT INTO "migrations" VALUES('0013_knee_records');
INSERT INTO "migrations" VALUES('0014_limits');
INSERT INTO "migrations" VALUES('0015_conditions');
INSERT INTO "migrations" VALUES('0016_pain');
INSERT INTO "migrations" VALUES('0017_coaching');
INSERT INTO "migrations" VALUES('0018_imports');
INSERT INTO "migrations" VALUES('0019_series');
INSERT INTO "migrations" VALUES('0020_class_defaults');
INSERT INTO "migrations" VALUES('0021_screens');
INSERT INTO "migrations" VALUES('0022_oauth');
INSERT INTO "migrations" VALUES('0023_journal');
INSERT INTO "migrations" VALUES('0024_bends');
INSERT INTO "migrations" VALUES('0025_care');
INSERT INTO "migrations" VALUES('0026_videos');
INSERT INTO "migrations" VALUES('0027_import_columns');
INSERT INTO "migrations" VALUES('0028_sent_forms');
INSERT INTO "migrations" VALUES('0029_audit');
INSERT INTO "migrations" VALUES('0030_revisions');
CREATE TABLE novelty_adjustments (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    adjustment_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, position),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE oauth_access_tokens (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    grant_id TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    expires TEXT NOT NULL,
    PRIMARY KEY (business_id, grant_id, secret_hash),
    FOREIGN KEY (business_id, grant_id) REFERENCES oauth_grants (business_id, id) ON DELETE CASCADE
);
CREATE TABLE oauth_clients (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Separated by spaces.
    redirect_uris TEXT NOT NULL,
    -- Null for a public client.
    secret_hash TEXT,
    -- Somebody has let it in.
    is_used BIGINT NOT NULL,
    -- It outlasts this for as long as it has a grant.
    expires TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
CREATE TABLE oauth_grants (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    client_id TEXT NOT NULL,
    -- These two are as the consent page showed them.
    client_name TEXT NOT NULL,
    returns_to TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    -- The one address that its access tokens open.
    resource TEXT NOT NULL,
    -- It stays once the code is spent, so that a second use is noticed.
    code_hash TEXT NOT NULL UNIQUE,
    -- PKCE's code challenge.
    verifier_hash TEXT NOT NULL,
    -- Of the half that all its refresh tokens share, and of the newest whole. Null until the code is spent.
    family_hash TEXT UNIQUE,
    refresh_hash TEXT,
    created TEXT NOT NULL,
    renewed TEXT NOT NULL,
    expires TEXT NOT NULL,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, account_id) REFERENCES accounts (business_id, id) ON DELETE CASCADE
);
CREATE TABLE password_attempts (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    email_hash TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    expires TEXT NOT NULL,
    PRIMARY KEY (business_id, email_hash)
);
CREATE TABLE personal_links (
    business_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL,
    PRIMARY KEY (business_id, account_id),
    FOREIGN KEY (business_id, account_id) REFERENCES accounts (business_id, id) ON DELETE CASCADE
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
    outcome TEXT NOT NULL, day TEXT NOT NULL DEFAULT '', revision BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "planned_workouts" VALUES('default','whba120pkv100','ana','{"v":2,"from":"proposal","date":"2027-01-05","blocks":[{"kind":"main","exercises":[{"id":"glute-bridge","name":"Glute Bridge","sets":3,"reps":[12,12],"sides":"together"}]}]}','{"v":2,"date":"2027-01-05","blocks":[{"kind":"main","exercises":[{"id":"glute-bridge","name":"Glute Bridge","sets":3,"reps":[12,12],"sides":"together"}]}]}','open','2027-01-05',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w1d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":1,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-01-12","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":3,"reps":[8,8],"load":[35.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-01-12',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w1d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":1,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-01-15","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-01-15',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w2d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":2,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-01-19","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":3,"reps":[8,8],"load":[35.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-01-19',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w2d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":2,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-01-22","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-01-22',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w3d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":3,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-01-26","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":3,"reps":[8,8],"load":[35.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-01-26',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w3d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":3,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-01-29","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-01-29',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w4d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":4,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-02","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload. Deload: keep every set easy.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":2,"reps":[8,8],"load":[27.5,"kg"],"rest_seconds":120,"sides":"together","reason":"Deload."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":2,"reps":[8,8],"load":[7.5,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"Deload."},{"id":"seated-band-row","name":"Seated Band Row","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":2,"reps":[8,8],"load":[25.0,"kg"],"rest_seconds":90,"sides":"together","reason":"Deload."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":1,"seconds":[15,15],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-02-02',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w4d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":4,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-05","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload. Deload: keep every set easy.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":2,"reps":[8,8],"load":[25.0,"kg"],"rest_seconds":120,"sides":"together","reason":"Deload."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":1,"reps":[6,6],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-02-05',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w5d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":5,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-09","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":3,"reps":[8,8],"load":[35.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-02-09',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w5d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":5,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-12","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-02-12',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w6d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":6,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-16","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":3,"reps":[8,8],"load":[35.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-02-16',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w6d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":6,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-19","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-02-19',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w7d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":7,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-23","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":3,"reps":[8,8],"load":[35.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-02-23',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w7d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":7,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-02-26","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":120,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-02-26',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w8d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":8,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-02","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload. Deload: keep every set easy.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":2,"reps":[8,8],"load":[27.5,"kg"],"rest_seconds":120,"sides":"together","reason":"Deload."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":2,"reps":[8,8],"load":[7.5,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"Deload."},{"id":"seated-band-row","name":"Seated Band Row","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":2,"reps":[8,8],"load":[25.0,"kg"],"rest_seconds":90,"sides":"together","reason":"Deload."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":1,"seconds":[15,15],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-03-02',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w8d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":8,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-05","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload. Deload: keep every set easy.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":2,"reps":[8,8],"load":[25.0,"kg"],"rest_seconds":120,"sides":"together","reason":"Deload."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":1,"reps":[6,6],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-03-05',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w9d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":9,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-09","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":4,"reps":[6,6],"load":[35.0,"kg"],"rest_seconds":150,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-03-09',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w9d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":9,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-12","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":4,"reps":[6,6],"load":[30.0,"kg"],"rest_seconds":150,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-03-12',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w10d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":10,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-16","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":4,"reps":[6,6],"load":[35.0,"kg"],"rest_seconds":150,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-03-16',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w10d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":10,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-19","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":4,"reps":[6,6],"load":[30.0,"kg"],"rest_seconds":150,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-03-19',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w11d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":11,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-23","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":4,"reps":[6,6],"load":[35.0,"kg"],"rest_seconds":150,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":3,"reps":[8,8],"load":[10.0,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"seated-band-row","name":"Seated Band Row","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":3,"reps":[8,8],"load":[30.0,"kg"],"rest_seconds":90,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":2,"seconds":[20,20],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-03-23',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w11d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":11,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-26","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":4,"reps":[6,6],"load":[30.0,"kg"],"rest_seconds":150,"sides":"together","reason":"A light start. Go up until 3 more reps would be possible, and log that load."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":3,"reps":[8,8],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":2,"reps":[8,8],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-03-26',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w12d1','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":12,"day":0,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-03-30","name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload. Deload: keep every set easy.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"cable-belt-squat","name":"Cable Belt Squat","sets":2,"reps":[8,8],"load":[27.5,"kg"],"rest_seconds":120,"sides":"together","reason":"Deload."},{"id":"machine-chest-fly","name":"Machine Chest Fly","sets":2,"reps":[8,8],"load":[7.5,"kg"],"rest_seconds":90,"sides":"together","notes":"A stand-in: no horizontal push exercise fits their limits and equipment.","reason":"Deload."},{"id":"seated-band-row","name":"Seated Band Row","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":2,"reps":[8,8],"load":[25.0,"kg"],"rest_seconds":90,"sides":"together","reason":"Deload."},{"id":"hollow-body-hold","name":"Hollow Body Hold","sets":1,"seconds":[15,15],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"standing-hip-flexor-stretch","name":"Standing Hip Flexor Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"doorway-chest-stretch","name":"Doorway Chest Stretch","sets":1,"seconds":[45,45],"sides":"each"}]}]}','open','2027-03-30',0);
INSERT INTO "planned_workouts" VALUES('default','pdz9ftm4daq-w12d2','ana','{"v":2,"from":"programme","id":"pdz9ftm4daq","week":12,"day":1,"slots":[0,1,2,3,4,5,6,7,8,9]}','{"v":2,"date":"2027-04-02","name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload. Deload: keep every set easy.","blocks":[{"kind":"warmup","exercises":[{"id":"stationary-bike","name":"Stationary Bike","sets":1,"seconds":[240,240],"sides":"together"},{"id":"forward-leg-swing","name":"Forward Leg Swing","sets":1,"reps":[6,6],"sides":"each"},{"id":"arm-circle","name":"Arm Circle","sets":1,"seconds":[60,60],"sides":"together"}]},{"kind":"main","exercises":[{"id":"machine-hip-thrust","name":"Machine Hip Thrust","sets":2,"reps":[8,8],"load":[25.0,"kg"],"rest_seconds":120,"sides":"together","reason":"Deload."},{"id":"band-lateral-raise","name":"Band Lateral Raise","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"A stand-in: no vertical push exercise fits their limits and equipment. Choose a band that leaves about 4 reps to spare."},{"id":"seated-band-pulldown","name":"Seated Band Pulldown","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"together","notes":"Choose a band that leaves about 4 reps to spare."}]},{"kind":"accessory","exercises":[{"id":"front-foot-elevated-split-squat","name":"Front-Foot-Elevated Split Squat","sets":2,"reps":[6,6],"rest_seconds":90,"sides":"each"},{"id":"lying-leg-raise","name":"Lying Leg Raise","sets":1,"reps":[6,6],"rest_seconds":60,"sides":"together"}]},{"kind":"cooldown","exercises":[{"id":"supine-hamstring-stretch","name":"Supine Hamstring Stretch","sets":1,"seconds":[45,45],"sides":"each"},{"id":"childs-pose","name":"Child''s Pose","sets":1,"seconds":[45,45],"sides":"together"}]}]}','open','2027-04-02',0);
CREATE TABLE private_exercises (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    id TEXT NOT NULL,
    entry_json TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "private_exercises" VALUES('default','ana','CUSTOM:Zorblat_Raise','{"v":1,"id":"CUSTOM:Zorblat_Raise","name":"Zorblat Raise","map_to":"dumbbell-lateral-raise"}');
CREATE TABLE private_gaps (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    times BIGINT NOT NULL,
    last_asked TEXT NOT NULL,
    PRIMARY KEY (business_id, athlete_id, name_key),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE TABLE programmes (
    business_id TEXT NOT NULL,
    id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    created_at TEXT NOT NULL,
    -- Set when it is stopped early: the first day with no session.
    ended_on TEXT,
    description_json TEXT NOT NULL, is_own BIGINT NOT NULL DEFAULT 0, version BIGINT NOT NULL DEFAULT 1, edited_on TEXT, bends_json TEXT,
    PRIMARY KEY (business_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
INSERT INTO "programmes" VALUES('default','pdz9ftm4daq','ana','2027-01-02T12:35:41.554854Z',NULL,'{"v":1,"start":"2027-01-12","name":"Base","phases":[{"type":"accumulation","weeks":3},{"type":"deload","weeks":1},{"type":"accumulation","weeks":3},{"type":"deload","weeks":1},{"type":"intensification","weeks":3},{"type":"deload","weeks":1}],"days":[{"name":"Full body A","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","slots":[{"exercise_id":"stationary-bike","patterns":["conditioning"],"type":"warmup","seconds":240},{"exercise_id":"worlds-greatest-stretch","patterns":["mobility"],"type":"warmup","reps":6},{"exercise_id":"arm-circle","patterns":["mobility"],"type":"warmup"},{"exercise_id":"barbell-back-squat","patterns":["squat","lunge"],"type":"main","sets":3,"reps":5,"progression":"linear"},{"exercise_id":"barbell-bench-press","patterns":["horizontal_push"],"type":"main","sets":3,"reps":"5-7","progression":"double"},{"exercise_id":"seated-cable-row","patterns":["horizontal_pull"],"type":"main","sets":3,"reps":"8-12","progression":"double"},{"exercise_id":"dumbbell-romanian-deadlift","patterns":["hinge"],"type":"accessory","sets":3,"reps":"8-12","progression":"double"},{"patterns":["core"],"type":"accessory","sets":2},{"exercise_id":"standing-hip-flexor-stretch","patterns":["mobility"],"type":"cooldown"},{"exercise_id":"doorway-chest-stretch","patterns":["mobility"],"type":"cooldown"}]},{"name":"Full body B","notes":"Unless a set has an RPE, stop it with 2 or 3 reps to spare, or 1 or 2 in the week before a deload.","slots":[{"exercise_id":"stationary-bike","patterns":["conditioning"],"type":"warmup","seconds":240},{"exercise_id":"worlds-greatest-stretch","patterns":["mobility"],"type":"warmup","reps":6},{"exercise_id":"arm-circle","patterns":["mobility"],"type":"warmup"},{"exercise_id":"barbell-deadlift","patterns":["hinge"],"type":"main","sets":2,"reps":5,"progression":"linear"},{"exercise_id":"barbell-overhead-press","patterns":["vertical_push"],"type":"main","sets":3,"reps":"5-7","progression":"double"},{"exercise_id":"lat-pulldown","patterns":["vertical_pull"],"type":"main","sets":3,"reps":"8-12","progression":"double"},{"exercise_id":"dumbbell-reverse-lunge","patterns":["lunge"],"type":"accessory","sets":3,"reps":"8-12","progression":"double"},{"patterns":["core"],"type":"accessory","sets":2},{"exercise_id":"supine-hamstring-stretch","patterns":["mobility"],"type":"cooldown"},{"exercise_id":"wall-lat-stretch","patterns":["mobility"],"type":"cooldown"}]}],"unit":"kg"}',0,1,NULL,'{"v":1,"pauses":[],"delays":[],"moves":[],"repeats":[],"trips":[],"swaps":[],"loads":[],"doses":[],"former_days":[]}');
CREATE TABLE protocols (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    protocol_json TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
CREATE TABLE revisions (
    business_id TEXT PRIMARY KEY REFERENCES businesses (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL
);
INSERT INTO "revisions" VALUES('default',22);
CREATE TABLE screen_codes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    code TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    expires TEXT NOT NULL,
    PRIMARY KEY (business_id, code)
);
CREATE TABLE screens (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    -- The code that paired it, which opens nothing any more. It tells a form that is sent twice.
    code TEXT NOT NULL,
    paired TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
CREATE TABLE sent_forms (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    request_hash TEXT NOT NULL,
    expires TEXT NOT NULL,
    -- Encrypted with a key that only the same request gives. NULL until the form is answered.
    sealed_answer TEXT,
    PRIMARY KEY (business_id, request_hash)
);
CREATE TABLE setup_codes (
    business_id TEXT NOT NULL REFERENCES businesses (id) ON DELETE CASCADE,
    code_hash TEXT NOT NULL,
    PRIMARY KEY (business_id, code_hash)
);
CREATE TABLE workouts_before_import (
    business_id TEXT NOT NULL,
    athlete_id TEXT NOT NULL,
    import_id TEXT NOT NULL,
    id TEXT NOT NULL,
    started TEXT NOT NULL,
    workout_json TEXT NOT NULL,
    -- Its rows of logged_sets, as one array.
    sets_json TEXT,
    PRIMARY KEY (business_id, athlete_id, import_id, id),
    FOREIGN KEY (business_id, athlete_id) REFERENCES athletes (business_id, id) ON DELETE CASCADE
);
CREATE INDEX logged_workouts_by_start ON logged_workouts (business_id, athlete_id, started, id);
CREATE INDEX programmes_by_athlete ON programmes (business_id, athlete_id);
CREATE INDEX plan_drafts_by_athlete ON plan_drafts (business_id, athlete_id);
CREATE INDEX credentials_by_account ON credentials (business_id, account_id);
CREATE INDEX classes_in_order ON classes (business_id, position);
CREATE INDEX classes_by_join_code ON classes (join_code);
CREATE INDEX class_places_by_link ON class_places (link_hash);
CREATE INDEX athlete_links_by_athlete ON athlete_links (business_id, athlete_id);
CREATE INDEX logged_sets_by_exercise ON logged_sets (business_id, athlete_id, exercise_id, day)
    WHERE set_number = 1;
CREATE INDEX class_rounds_by_athlete ON class_rounds (business_id, athlete_id);
CREATE INDEX limits_by_last_day ON limits (business_id, until_day);
CREATE INDEX limits_by_subject ON limits (business_id, kind, subject);
CREATE INDEX class_series_regulars_by_athlete ON class_series_regulars (business_id, athlete_id);
CREATE INDEX class_series_dates_by_class ON class_series_dates (business_id, class_id);
CREATE INDEX oauth_grants_by_account ON oauth_grants (business_id, account_id);
CREATE INDEX oauth_grants_by_client ON oauth_grants (client_id);
CREATE INDEX cancelled_workouts_by_athlete ON cancelled_workouts (business_id, athlete_id);
CREATE INDEX sent_forms_by_expiry ON sent_forms (business_id, expires);
CREATE INDEX audit_log_by_athlete ON audit_log (business_id, athlete_id, position);
CREATE INDEX athletes_by_name ON athletes (business_id, name_key, id);
CREATE INDEX class_places_by_athlete ON class_places (business_id, athlete_id, class_id);
CREATE INDEX planned_workouts_by_athlete ON planned_workouts (business_id, athlete_id, day);
CREATE INDEX planned_workouts_by_day ON planned_workouts (business_id, day, athlete_id);
CREATE INDEX knee_visits_by_day ON knee_visits (business_id, SUBSTR(day, 1, 10));
CREATE INDEX logged_workouts_by_day
    ON logged_workouts (business_id, SUBSTR(started, 1, 10), athlete_id);
CREATE INDEX logged_workouts_by_id ON logged_workouts (business_id, id, athlete_id);
CREATE INDEX pain_notes_by_day ON journal_notes (business_id, day) WHERE mentions_pain = 1;
CREATE INDEX staff_by_name ON accounts (business_id, name, id) WHERE role <> 'client';
COMMIT;
