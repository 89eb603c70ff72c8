//! The words that describe an exercise.

use crate::dose::Dose;
use crate::vocab::{Set, Vocabulary};
use crate::vocabulary;

vocabulary! {
    Muscle as "muscle" {
        Chest = "chest", Lats = "lats", UpperBack = "upper_back", Traps = "traps",
        LowerBack = "lower_back", Shoulders = "shoulders", Biceps = "biceps", Triceps = "triceps",
        Forearms = "forearms", Core = "core", Obliques = "obliques", Glutes = "glutes",
        Quads = "quads", Hamstrings = "hamstrings", Adductors = "adductors",
        Abductors = "abductors", Calves = "calves", Shins = "shins", HipFlexors = "hip_flexors",
        Neck = "neck",
    }
    synonyms {
        "pecs" => [Chest], "pectorals" => [Chest], "upper chest" => [Chest], "lower chest" => [Chest],
        "latissimus" => [Lats], "latissimus dorsi" => [Lats],
        "middle back" => [UpperBack], "mid back" => [UpperBack], "rhomboids" => [UpperBack],
        "trapezius" => [Traps], "low back" => [LowerBack], "erectors" => [LowerBack],
        "erector spinae" => [LowerBack], "delts" => [Shoulders], "deltoids" => [Shoulders],
        "rear delts" => [Shoulders], "side delts" => [Shoulders], "front delts" => [Shoulders],
        "bis" => [Biceps], "tris" => [Triceps], "grip" => [Forearms],
        "abs" => [Core], "abdominals" => [Core], "lower abs" => [Core], "upper abs" => [Core],
        "stomach" => [Core], "butt" => [Glutes], "bum" => [Glutes], "booty" => [Glutes],
        "gluteus" => [Glutes], "gluteus maximus" => [Glutes], "glute med" => [Abductors],
        "quadriceps" => [Quads], "hams" => [Hamstrings], "hammies" => [Hamstrings],
        "inner thighs" => [Adductors], "groin" => [Adductors], "outer thighs" => [Abductors],
        "calf" => [Calves], "tibialis" => [Shins], "tibialis anterior" => [Shins],
        // Anatomical names, each under the group that trains it.
        "pectoralis" => [Chest], "pectoralis major" => [Chest], "pectoralis minor" => [Chest],
        "pec major" => [Chest], "pec minor" => [Chest], "serratus" => [Chest],
        "serratus anterior" => [Chest],
        "teres major" => [Lats],
        "rhomboid major" => [UpperBack], "rhomboid minor" => [UpperBack],
        "rhomboideus" => [UpperBack], "middle trapezius" => [UpperBack],
        "lower trapezius" => [UpperBack], "mid traps" => [UpperBack], "middle traps" => [UpperBack],
        "lower traps" => [UpperBack],
        "upper trapezius" => [Traps], "upper traps" => [Traps], "levator scapulae" => [Traps],
        "spinal erectors" => [LowerBack], "multifidus" => [LowerBack], "multifidi" => [LowerBack],
        "quadratus lumborum" => [LowerBack], "iliocostalis" => [LowerBack],
        "longissimus" => [LowerBack], "spinalis" => [LowerBack], "paraspinals" => [LowerBack],
        "deltoideus" => [Shoulders], "anterior deltoid" => [Shoulders],
        "lateral deltoid" => [Shoulders], "medial deltoid" => [Shoulders],
        "middle deltoid" => [Shoulders], "posterior deltoid" => [Shoulders],
        "front deltoid" => [Shoulders], "side deltoid" => [Shoulders],
        "rear deltoid" => [Shoulders], "anterior delts" => [Shoulders],
        "lateral delts" => [Shoulders], "medial delts" => [Shoulders],
        "posterior delts" => [Shoulders], "rotator cuff" => [Shoulders],
        "supraspinatus" => [Shoulders], "infraspinatus" => [Shoulders],
        "subscapularis" => [Shoulders], "teres minor" => [Shoulders],
        "biceps brachii" => [Biceps], "brachialis" => [Biceps], "coracobrachialis" => [Biceps],
        "triceps brachii" => [Triceps], "anconeus" => [Triceps],
        "brachioradialis" => [Forearms], "wrist flexors" => [Forearms],
        "wrist extensors" => [Forearms], "forearm flexors" => [Forearms],
        "forearm extensors" => [Forearms], "flexor carpi radialis" => [Forearms],
        "flexor carpi ulnaris" => [Forearms], "extensor carpi radialis" => [Forearms],
        "extensor carpi ulnaris" => [Forearms], "palmaris longus" => [Forearms],
        "pronator teres" => [Forearms], "supinator" => [Forearms],
        "rectus abdominis" => [Core], "transverse abdominis" => [Core],
        "transversus abdominis" => [Core], "rectus abdominus" => [Core],
        "transverse abdominus" => [Core], "pelvic floor" => [Core],
        "external obliques" => [Obliques], "internal obliques" => [Obliques],
        "obliquus externus" => [Obliques], "obliquus internus" => [Obliques],
        "gluteals" => [Glutes], "glute max" => [Glutes], "piriformis" => [Glutes],
        "gluteus medius" => [Abductors], "gluteus minimus" => [Abductors],
        "glute medius" => [Abductors], "glute min" => [Abductors], "hip abductors" => [Abductors],
        "tensor fasciae latae" => [Abductors], "tensor fascia lata" => [Abductors],
        "tfl" => [Abductors],
        "quadriceps femoris" => [Quads], "rectus femoris" => [Quads], "vastus lateralis" => [Quads],
        "vastus medialis" => [Quads], "vastus intermedius" => [Quads], "vmo" => [Quads],
        "biceps femoris" => [Hamstrings], "semitendinosus" => [Hamstrings],
        "semimembranosus" => [Hamstrings], "popliteus" => [Hamstrings],
        "hip adductors" => [Adductors], "adductor magnus" => [Adductors],
        "adductor longus" => [Adductors], "adductor brevis" => [Adductors],
        "gracilis" => [Adductors], "pectineus" => [Adductors],
        "gastrocnemius" => [Calves], "gastrocs" => [Calves], "soleus" => [Calves],
        "triceps surae" => [Calves], "plantaris" => [Calves], "tibialis posterior" => [Calves],
        "peroneals" => [Calves], "peroneus longus" => [Calves], "peroneus brevis" => [Calves],
        "fibularis longus" => [Calves], "fibularis brevis" => [Calves],
        "anterior tibialis" => [Shins], "extensor digitorum longus" => [Shins],
        "extensor hallucis longus" => [Shins],
        "iliopsoas" => [HipFlexors], "psoas" => [HipFlexors], "psoas major" => [HipFlexors],
        "iliacus" => [HipFlexors], "sartorius" => [HipFlexors],
        "sternocleidomastoid" => [Neck], "scalenes" => [Neck], "splenius" => [Neck],
        "splenius capitis" => [Neck], "neck flexors" => [Neck], "neck extensors" => [Neck],
        "legs" => [Glutes, Quads, Hamstrings, Calves],
        "lower body" => [Glutes, Quads, Hamstrings, Adductors, Abductors, Calves],
        "thighs" => [Quads, Hamstrings, Adductors],
        "hips" => [Glutes, Abductors, Adductors, HipFlexors],
        "posterior chain" => [Glutes, Hamstrings, LowerBack],
        "back" => [Lats, UpperBack, Traps, LowerBack],
        "arms" => [Biceps, Triceps, Forearms],
        "upper body" => [Chest, Lats, UpperBack, Shoulders, Biceps, Triceps],
    }
}

vocabulary! {
    Joint as "joint" {
        Ankles = "ankles", Knees = "knees", Hips = "hips", Shoulders = "shoulders",
        Elbows = "elbows", Wrists = "wrists", Neck = "neck", LowerBack = "lower_back",
        Spine = "spine", SacroiliacJoint = "sacroiliac_joint", Patella = "patella",
        RotatorCuff = "rotator_cuff",
    }
    synonyms {
        "back" => [LowerBack], "low back" => [LowerBack], "lumbar" => [LowerBack],
        "lumbar spine" => [LowerBack], "cervical spine" => [Neck], "thoracic spine" => [Spine],
        "si" => [SacroiliacJoint], "si joint" => [SacroiliacJoint],
        "sacroiliac" => [SacroiliacJoint], "kneecaps" => [Patella],
        "left knee" => [Knees], "right knee" => [Knees],
        "left shoulder" => [Shoulders], "right shoulder" => [Shoulders],
        "left hip" => [Hips], "right hip" => [Hips],
        "left ankle" => [Ankles], "right ankle" => [Ankles],
        "left elbow" => [Elbows], "right elbow" => [Elbows],
        "left wrist" => [Wrists], "right wrist" => [Wrists],
    }
}

impl Joint {
    /// Avoiding either joint of a pair avoids the other.
    const OVERLAPS: [[Joint; 2]; 4] = [
        [Joint::Knees, Joint::Patella],
        [Joint::Shoulders, Joint::RotatorCuff],
        [Joint::LowerBack, Joint::Spine],
        [Joint::LowerBack, Joint::SacroiliacJoint],
    ];

    /// Those that the other arm can work without.
    pub fn of_an_arm() -> Set<Joint> {
        Set::of(&[Self::Shoulders, Self::RotatorCuff, Self::Elbows, Self::Wrists])
    }

    /// `named` and every joint that overlaps one of them.
    pub fn with_overlaps(named: Set<Joint>) -> Set<Joint> {
        let pairs = Self::OVERLAPS.iter().map(|pair| Set::of(pair));
        pairs.filter(|pair| pair.intersects(named)).fold(named, |all, pair| all | pair)
    }
}

vocabulary! {
    /// A position or kind of stress that some people must avoid.
    Demand as "demand" {
        Kneeling = "kneeling", StandingLoad = "standing_load", SingleLeg = "single_leg",
        Impact = "impact", DeepKneeFlexion = "deep_knee_flexion", Overhead = "overhead",
        Floor = "floor", SpinalFlexion = "spinal_flexion",
        Supine = "supine", Prone = "prone", Rotation = "rotation", Straining = "straining",
        HeadDown = "head_down", FallRisk = "fall_risk", Ballistic = "ballistic",
        DeepHipFlexion = "deep_hip_flexion", HipCrossing = "hip_crossing", HardGrip = "hard_grip",
    }
    synonyms {
        "kneel" => [Kneeling], "standing" => [StandingLoad], "jumping" => [Impact],
        "jumps" => [Impact], "high impact" => [Impact], "floor work" => [Floor],
        "deep knee bend" => [DeepKneeFlexion], "face down" => [Prone], "twisting" => [Rotation],
        "breath holding" => [Straining], "deep hip bend" => [DeepHipFlexion],
    }
}

/// The version of the label set, which rises whenever demands are added.
pub const LABEL_SET: u8 = 2;

impl Demand {
    /// The demands that came after `label_set`, and so that its labels say nothing about.
    pub fn newer_than(label_set: u8) -> Set<Demand> {
        let known = if label_set < 2 { Self::Supine.index() } else { Self::ALL.len() };
        Set::of(&Self::ALL[known..])
    }

    /// In everyday words, as what an exercise involves: `lying face down`.
    pub fn in_words(self) -> String {
        match self {
            Self::Supine => "lying on the back".to_owned(),
            Self::Prone => "lying face down".to_owned(),
            Self::Rotation => "twisting".to_owned(),
            Self::HeadDown => "head-down positions".to_owned(),
            Self::FallRisk => "risk of a fall".to_owned(),
            Self::Ballistic => "swinging or throwing".to_owned(),
            Self::HardGrip => "hard gripping".to_owned(),
            _ => self.as_str().replace('_', " "),
        }
    }
}

vocabulary! {
    Pattern as "movement pattern" {
        Squat = "squat", Hinge = "hinge", Lunge = "lunge", HorizontalPush = "horizontal_push",
        VerticalPush = "vertical_push", HorizontalPull = "horizontal_pull",
        VerticalPull = "vertical_pull", Carry = "carry", Core = "core",
        ShoulderIsolation = "shoulder_isolation", ArmIsolation = "arm_isolation",
        LegIsolation = "leg_isolation", Conditioning = "conditioning", Mobility = "mobility",
    }
    synonyms {
        "hip hinge" => [Hinge], "cardio" => [Conditioning], "stretch" => [Mobility],
        "stretching" => [Mobility], "row" => [HorizontalPull], "loaded carry" => [Carry],
        "push" => [HorizontalPush, VerticalPush], "pull" => [HorizontalPull, VerticalPull],
    }
}

impl Pattern {
    /// Those that whole training has each of.
    pub fn main() -> Set<Pattern> {
        use Pattern::*;
        Set::of(&[Squat, Hinge, HorizontalPush, VerticalPush, HorizontalPull, VerticalPull])
    }

    /// The three kinds of work that whole training has, each with its name.
    pub fn main_groups() -> [(Set<Pattern>, &'static str); 3] {
        use Pattern::*;
        [
            (Set::of(&[Squat, Hinge, Lunge]), "leg"),
            (Set::of(&[HorizontalPush, VerticalPush]), "push"),
            (Set::of(&[HorizontalPull, VerticalPull]), "pull"),
        ]
    }
}

vocabulary! {
    /// The job that an exercise can do in a workout.
    Function as "function tag" {
        PrimaryStrength = "primary_strength", SecondaryStrength = "secondary_strength",
        Accessory = "accessory", Core = "core", Capacity = "capacity", Warmup = "warmup",
        Cooldown = "cooldown",
    }
}

vocabulary! {
    Fatigue as "fatigue profile" {
        LowLocal = "low_local", ModerateLocal = "moderate_local", HighLocal = "high_local",
        ModerateSystemic = "moderate_systemic", HighSystemic = "high_systemic",
        Metabolic = "metabolic",
    }
}

vocabulary! {
    /// How good a use of time an exercise is, for somebody at its level. `prime` is a lift that
    /// training is built on, and `odd` is for when it is asked for or nothing else fits.
    Worth as "worth" { Odd = "odd", Minor = "minor", Fair = "fair", Good = "good", Prime = "prime" }
}

vocabulary! {
    /// How much strength or skill an exercise needs, or a person has.
    Level as "level" {
        VeryLow = "very_low", Low = "low", Moderate = "moderate", High = "high",
    }
    synonyms {
        "beginner" => [Low], "medium" => [Moderate], "intermediate" => [Moderate],
        "advanced" => [High], "expert" => [High],
    }
}

vocabulary! {
    /// What one set of an exercise is counted in.
    Measure as "dose" { Reps = "reps", Time = "time", Distance = "distance" }
    synonyms { "repetitions" => [Reps], "seconds" => [Time], "hold" => [Time] }
}

impl Measure {
    /// What a set of `dose` is counted in.
    pub fn of(dose: &Dose) -> Self {
        match dose {
            Dose { reps: None, distance_m: Some(_), .. } => Self::Distance,
            Dose { reps: None, seconds: Some(_), .. } => Self::Time,
            _ => Self::Reps,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_read_as_people_type_them() {
        assert_eq!(Joint::parse("knee"), Ok(Joint::Knees));
        assert_eq!(Joint::parse("Lower Back"), Ok(Joint::LowerBack));
        assert_eq!(Muscle::parse("delts"), Ok(Muscle::Shoulders));
        assert_eq!(Level::parse("VERY-LOW"), Ok(Level::VeryLow));
        assert_eq!(Set::<Muscle>::parse(["legs", "abs"]).unwrap().len(), 5);
    }

    #[test]
    fn a_typo_is_an_error_with_the_nearest_word() {
        assert_eq!(Joint::parse("kness").unwrap_err().suggestions, ["knees"]);
        assert!(Muscle::parse("legs").is_err());
    }

    #[test]
    fn an_anatomical_name_is_its_group_and_a_slip_in_one_suggests_that_name() {
        use Muscle::*;
        for (name, group) in [
            ("Soleus", Calves),
            ("brachialis", Biceps),
            ("serratus anterior", Chest),
            ("Biceps Femoris", Hamstrings),
            ("triceps_surae", Calves),
            ("Posterior Deltoids", Shoulders),
            ("gluteus medius", Abductors),
        ] {
            assert_eq!(Muscle::parse(name), Ok(group), "{name}");
        }
        assert_eq!(Muscle::parse("soleous").unwrap_err().suggestions, ["soleus"]);
    }

    #[test]
    fn overlaps_reach_one_step() {
        let avoided = Joint::with_overlaps(Set::of(&[Joint::Spine]));
        assert_eq!(avoided, Set::of(&[Joint::Spine, Joint::LowerBack]));
    }
}
