//! Every code that a fault, a warning or a broken rule can have.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! codes {
    ($($variant:ident = $text:literal,)+) => {
        /// What a program reads instead of a message. A code's text never changes.
        ///
        /// Faults, warnings and rules share one list, as one cause may stop one job and only
        /// caution another.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($variant),+ }

        impl Code {
            /// In the order of their texts.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }
        }
    };
}

codes! {
    AboveLevel = "above_level",
    AccountExists = "account_exists",
    Adapted = "adapted",
    AgeMismatch = "age_mismatch",
    AlreadyDone = "already_done",
    AlreadyPrescribed = "already_prescribed",
    AlreadyScreened = "already_screened",
    AlreadySetUp = "already_set_up",
    AmbiguousAthlete = "ambiguous_athlete",
    AmbiguousBusiness = "ambiguous_business",
    AmbiguousDate = "ambiguous_date",
    AsPrescribed = "as_prescribed",
    AsPublished = "as_published",
    AssessAgain = "assess_again",
    Assumed = "assumed",
    AssumedCapacity = "assumed_capacity",
    AthleteExists = "athlete_exists",
    Avoid = "avoid",
    AwaitsSigning = "awaits_signing",
    BackToBack = "back_to_back",
    BackupHoldsMore = "backup_holds_more",
    BadInput = "bad_input",
    BadModification = "bad_modification",
    BadReplacement = "bad_replacement",
    Barred = "barred",
    BeyondMax = "beyond_max",
    BlockDone = "block_done",
    BlockFilter = "block_filter",
    BlockUnfilled = "block_unfilled",
    Cautioned = "cautioned",
    ClassCancelled = "class_cancelled",
    ClassFinished = "class_finished",
    ClassNotStarted = "class_not_started",
    ClassStarted = "class_started",
    ConditionInUse = "condition_in_use",
    Conflict = "conflict",
    Contradiction = "contradiction",
    CoreStabilityHigh = "core_stability_high",
    CoreStabilityModerate = "core_stability_moderate",
    CrossSiteRequest = "cross_site_request",
    CutForTime = "cut_for_time",
    CutOff = "cut_off",
    DatabaseUnavailable = "database_unavailable",
    Demand = "demand",
    Discharged = "discharged",
    DistanceUnitNeeded = "distance_unit_needed",
    DoNotRepeat = "do_not_repeat",
    DoubtfulLabel = "doubtful_label",
    Draft = "draft",
    Duplicate = "duplicate",
    DuplicateClient = "duplicate_client",
    DuplicateExercise = "duplicate_exercise",
    DuplicateField = "duplicate_field",
    EmptyFile = "empty_file",
    Equipment = "equipment",
    ExerciseExists = "exercise_exists",
    ExposedKey = "exposed_key",
    ExtremeAnswer = "extreme_answer",
    FamiliarAboveLevel = "familiar_above_level",
    FileExists = "file_exists",
    FixedBlock = "fixed_block",
    Forbidden = "forbidden",
    FutureDate = "future_date",
    GoalUncovered = "goal_uncovered",
    HardAnswer = "hard_answer",
    HealthNotes = "health_notes",
    Hidden = "hidden",
    HigherNorm = "higher_norm",
    IdempotencyConflict = "idempotency_conflict",
    Implausible = "implausible",
    ImplausibleWeight = "implausible_weight",
    ImpossibleTemplate = "impossible_template",
    Internal = "internal",
    InvalidBody = "invalid_body",
    InvalidDate = "invalid_date",
    InvalidForm = "invalid_form",
    InvalidJson = "invalid_json",
    InvalidNumber = "invalid_number",
    InvalidUrl = "invalid_url",
    InvalidValue = "invalid_value",
    Joint = "joint",
    KneeLimit = "knee_limit",
    KneelingHigh = "kneeling_high",
    KneelingModerate = "kneeling_moderate",
    LastOwner = "last_owner",
    LastRound = "last_round",
    LayOff = "lay_off",
    LeavesGap = "leaves_gap",
    LeftOut = "left_out",
    LimitKept = "limit_kept",
    LimitLapsed = "limit_lapsed",
    LimitLapsing = "limit_lapsing",
    LinkExpired = "link_expired",
    LoadDropped = "load_dropped",
    LoggedTwice = "logged_twice",
    LowVolume = "low_volume",
    MappingCycle = "mapping_cycle",
    MaxExercises = "max_exercises",
    MeasureWorse = "measure_worse",
    Merged = "merged",
    MethodNotAllowed = "method_not_allowed",
    MissedSessions = "missed_sessions",
    MissingAnswer = "missing_answer",
    MissingColumn = "missing_column",
    MissingEquipment = "missing_equipment",
    MissingField = "missing_field",
    MissingKey = "missing_key",
    MissingScore = "missing_score",
    MissingWork = "missing_work",
    ModelFailed = "model_failed",
    ModelFallback = "model_fallback",
    ModelNotSet = "model_not_set",
    ModelRepaired = "model_repaired",
    NameClaimed = "name_claimed",
    NamesakeOnRecord = "namesake_on_record",
    NeedsRefit = "needs_refit",
    NegativeWeight = "negative_weight",
    NewerDatabase = "newer_database",
    NoAthlete = "no_athlete",
    NoCarePlan = "no_care_plan",
    NoClients = "no_clients",
    NoDecision = "no_decision",
    NoDraft = "no_draft",
    NoExercises = "no_exercises",
    NoFigure = "no_figure",
    NoHeader = "no_header",
    NoHold = "no_hold",
    NoMax = "no_max",
    NoNormForAge = "no_norm_for_age",
    NoPassword = "no_password",
    NoPatients = "no_patients",
    NoPlan = "no_plan",
    NoProgramme = "no_programme",
    NoSessions = "no_sessions",
    NoVideo = "no_video",
    NoWorkout = "no_workout",
    NotDeletable = "not_deletable",
    NotEditable = "not_editable",
    NotFound = "not_found",
    NotJson = "not_json",
    NotLatestImport = "not_latest_import",
    NotLatestVisit = "not_latest_visit",
    NotOffered = "not_offered",
    NotOnRecord = "not_on_record",
    NotPlanned = "not_planned",
    NotPrescribed = "not_prescribed",
    NotSaved = "not_saved",
    NothingToAsk = "nothing_to_ask",
    NothingToUndo = "nothing_to_undo",
    NoveltyTrend = "novelty_trend",
    OffScale = "off_scale",
    OlderLabels = "older_labels",
    OpenWithSupport = "open_with_support",
    OtherAthlete = "other_athlete",
    OutOfRange = "out_of_range",
    Outdated = "outdated",
    Outscored = "outscored",
    OverCeiling = "over_ceiling",
    OverLimit = "over_limit",
    OverTime = "over_time",
    Overlap = "overlap",
    Overloaded = "overloaded",
    Oversized = "oversized",
    PainReported = "pain_reported",
    PartRep = "part_rep",
    PastDate = "past_date",
    PastDue = "past_due",
    Precaution = "precaution",
    Protocol = "protocol",
    ProtocolAlert = "protocol_alert",
    ProtocolInUse = "protocol_in_use",
    RateLimited = "rate_limited",
    RedFlag = "red_flag",
    RedFlagConsidered = "red_flag_considered",
    RedFlagHold = "red_flag_hold",
    RedFlagInNotes = "red_flag_in_notes",
    RedFlagsNotScreened = "red_flags_not_screened",
    Refusal = "refusal",
    Rejected = "rejected",
    Repeat = "repeat",
    Repeated = "repeated",
    RequestAvoided = "request_avoided",
    RequestUnmet = "request_unmet",
    RequestUnsafe = "request_unsafe",
    RestrictedExercise = "restricted_exercise",
    RestrictionsKept = "restrictions_kept",
    RuledOut = "ruled_out",
    RulesChanged = "rules_changed",
    ServerError = "server_error",
    SeveralSheets = "several_sheets",
    SharedLoads = "shared_loads",
    ShortRow = "short_row",
    Skill = "skill",
    Stalled = "stalled",
    StandIn = "stand_in",
    StrayCell = "stray_cell",
    Strength = "strength",
    Superseded = "superseded",
    Swapped = "swapped",
    TargetUncovered = "target_uncovered",
    Thin = "thin",
    Timeout = "timeout",
    TooFew = "too_few",
    TooFewLeft = "too_few_left",
    TooFewSuggestions = "too_few_suggestions",
    TooFewVisits = "too_few_visits",
    TooLarge = "too_large",
    TooLenient = "too_lenient",
    TooMany = "too_many",
    TooManyAttempts = "too_many_attempts",
    Unauthenticated = "unauthenticated",
    Unavailable = "unavailable",
    Unbalanced = "unbalanced",
    UnitNeeded = "unit_needed",
    UnknownAccount = "unknown_account",
    UnknownAction = "unknown_action",
    UnknownAlert = "unknown_alert",
    UnknownAlias = "unknown_alias",
    UnknownApproach = "unknown_approach",
    UnknownAssistant = "unknown_assistant",
    UnknownAthlete = "unknown_athlete",
    UnknownBlock = "unknown_block",
    UnknownBlockFormat = "unknown_block_format",
    UnknownBlockType = "unknown_block_type",
    UnknownBuiltInProgramme = "unknown_built_in_programme",
    UnknownBusiness = "unknown_business",
    UnknownCheck = "unknown_check",
    UnknownClass = "unknown_class",
    UnknownClient = "unknown_client",
    UnknownColumn = "unknown_column",
    UnknownCondition = "unknown_condition",
    UnknownConstraint = "unknown_constraint",
    UnknownContext = "unknown_context",
    UnknownCue = "unknown_cue",
    UnknownDateField = "unknown_date_field",
    UnknownDateOrder = "unknown_date_order",
    UnknownDecision = "unknown_decision",
    UnknownDemand = "unknown_demand",
    UnknownDirection = "unknown_direction",
    UnknownDistanceUnit = "unknown_distance_unit",
    UnknownDose = "unknown_dose",
    UnknownDraft = "unknown_draft",
    UnknownEffort = "unknown_effort",
    UnknownEquipment = "unknown_equipment",
    UnknownExercise = "unknown_exercise",
    UnknownFact = "unknown_fact",
    UnknownFatigueProfile = "unknown_fatigue_profile",
    UnknownField = "unknown_field",
    UnknownFunctionTag = "unknown_function_tag",
    UnknownGender = "unknown_gender",
    UnknownGoal = "unknown_goal",
    UnknownGrant = "unknown_grant",
    UnknownImport = "unknown_import",
    UnknownIntensity = "unknown_intensity",
    UnknownItem = "unknown_item",
    UnknownJoint = "unknown_joint",
    UnknownKindOfExercise = "unknown_kind_of_exercise",
    UnknownKneeAlignment = "unknown_knee_alignment",
    UnknownLabel = "unknown_label",
    UnknownLanguage = "unknown_language",
    UnknownLevel = "unknown_level",
    UnknownLimb = "unknown_limb",
    UnknownLimit = "unknown_limit",
    UnknownLinkedId = "unknown_linked_id",
    UnknownLoading = "unknown_loading",
    UnknownModel = "unknown_model",
    UnknownModelProvider = "unknown_model_provider",
    UnknownModification = "unknown_modification",
    UnknownMorning = "unknown_morning",
    UnknownMovementPattern = "unknown_movement_pattern",
    UnknownMuscle = "unknown_muscle",
    UnknownNorms = "unknown_norms",
    UnknownNote = "unknown_note",
    UnknownPerformance = "unknown_performance",
    UnknownPhaseType = "unknown_phase_type",
    UnknownPlan = "unknown_plan",
    UnknownPosition = "unknown_position",
    UnknownProgramme = "unknown_programme",
    UnknownProgression = "unknown_progression",
    UnknownProtocol = "unknown_protocol",
    UnknownRating = "unknown_rating",
    UnknownReason = "unknown_reason",
    UnknownRedFlag = "unknown_red_flag",
    UnknownRepair = "unknown_repair",
    UnknownRequest = "unknown_request",
    UnknownRisk = "unknown_risk",
    UnknownRole = "unknown_role",
    UnknownScale = "unknown_scale",
    UnknownScreen = "unknown_screen",
    UnknownSection = "unknown_section",
    UnknownSelectionStrategy = "unknown_selection_strategy",
    UnknownSeries = "unknown_series",
    UnknownSet = "unknown_set",
    UnknownSetMark = "unknown_set_mark",
    UnknownSetSource = "unknown_set_source",
    UnknownSetType = "unknown_set_type",
    UnknownSeverity = "unknown_severity",
    UnknownSex = "unknown_sex",
    UnknownSheet = "unknown_sheet",
    UnknownSide = "unknown_side",
    UnknownSides = "unknown_sides",
    UnknownStage = "unknown_stage",
    UnknownStanding = "unknown_standing",
    UnknownStatus = "unknown_status",
    UnknownSubscale = "unknown_subscale",
    UnknownSway = "unknown_sway",
    UnknownTable = "unknown_table",
    UnknownTarget = "unknown_target",
    UnknownTemplate = "unknown_template",
    UnknownTest = "unknown_test",
    UnknownTimeZone = "unknown_time_zone",
    UnknownToeTouchResult = "unknown_toe_touch_result",
    UnknownToken = "unknown_token",
    UnknownTool = "unknown_tool",
    UnknownTrend = "unknown_trend",
    UnknownUnit = "unknown_unit",
    UnknownUrgency = "unknown_urgency",
    UnknownValue = "unknown_value",
    UnknownVisit = "unknown_visit",
    UnknownWeekday = "unknown_weekday",
    UnknownWorkout = "unknown_workout",
    UnknownWorth = "unknown_worth",
    Unlabelled = "unlabelled",
    Unreachable = "unreachable",
    UnreadColumn = "unread_column",
    UnreadSheet = "unread_sheet",
    UnreadableFile = "unreadable_file",
    Unsafe = "unsafe",
    UnsafeExercise = "unsafe_exercise",
    UnstatedApproach = "unstated_approach",
    UnsteadyOnOneLeg = "unsteady_on_one_leg",
    Unusable = "unusable",
    UnwritableFile = "unwritable_file",
    Usage = "usage",
    Vetoed = "vetoed",
    VisitChanged = "visit_changed",
    Voided = "voided",
    WarmupUntagged = "warmup_untagged",
    WeightBearingHigh = "weight_bearing_high",
    WeightBearingModerate = "weight_bearing_moderate",
    WeightPerSide = "weight_per_side",
    WorkoutClash = "workout_clash",
    WrongAddress = "wrong_address",
    WrongCode = "wrong_code",
    WrongCount = "wrong_count",
    WrongKey = "wrong_key",
    WrongPassword = "wrong_password",
    WrongPatient = "wrong_patient",
    WrongScreenCode = "wrong_screen_code",
}

impl Code {
    pub fn from_text(text: &str) -> Option<Self> {
        Self::ALL.binary_search_by_key(&text, |code| code.as_str()).ok().map(|at| Self::ALL[at])
    }

    /// The code for a word outside the vocabulary `what`: `UnknownBlockType` for `block type`.
    /// [`vocabulary!`](crate::vocabulary) calls it at compile time, where a missing code is an error.
    #[doc(hidden)]
    pub const fn for_unknown(what: &str) -> Self {
        let mut at = 0;
        while !Self::ALL[at].is_for_unknown(what.as_bytes()) {
            at += 1;
            assert!(at < Self::ALL.len(), "add this vocabulary's `unknown_` code to code.rs");
        }
        Self::ALL[at]
    }

    const fn is_for_unknown(self, what: &[u8]) -> bool {
        let [b'u', b'n', b'k', b'n', b'o', b'w', b'n', b'_', rest @ ..] = self.as_str().as_bytes()
        else {
            return false;
        };
        let mut at = 0;
        while at < rest.len() && at < what.len() {
            if rest[at] != if what[at].is_ascii_alphanumeric() { what[at] } else { b'_' } {
                return false;
            }
            at += 1;
        }
        rest.len() == what.len()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        Self::from_text(&text).ok_or_else(|| serde::de::Error::unknown_variant(&text, &[]))
    }
}

/// Any string, so that a client generated from the schema survives a new code.
impl JsonSchema for Code {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_sorted_and_named_as_their_texts() {
        for pair in Code::ALL.windows(2) {
            assert!(pair[0].as_str() < pair[1].as_str(), "{pair:?}");
        }
        for &code in Code::ALL {
            assert_eq!(format!("{code:?}").to_lowercase(), code.as_str().replace('_', ""));
            assert_eq!(serde_json::from_value::<Code>(code.as_str().into()).unwrap(), code);
        }
    }

    #[test]
    fn a_vocabulary_finds_its_own_code() {
        assert_eq!(Code::for_unknown("block"), Code::UnknownBlock);
        assert_eq!(Code::for_unknown("block type"), Code::UnknownBlockType);
        assert_eq!(Code::for_unknown("built-in programme"), Code::UnknownBuiltInProgramme);
    }
}
