//! Why, in sentences that carry this patient's figures.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::judge::Judgement;
use super::{
    Assessment, Check, Decision, Item, KneeExercise, Language, Position, Reason, Risk, Section,
    Subscale, Sway, Target, Text, Worded,
};
use crate::text;
use crate::vocab::Vocabulary;

fn english(value: impl Worded) -> &'static str {
    value.wording(Language::English)
}

impl Assessment {
    pub(super) fn capability_summary(&self) -> String {
        let tolerated = self.findings.tolerated.iter().map(|each| english(each).to_lowercase());
        format!(
            "Age {}: {}; {}; {}. Tolerates {}.",
            self.factors.age,
            self.profile(),
            self.stands(),
            self.sways(),
            text::list(tolerated, "and")
        )
    }

    pub(super) fn why_picked(&self, exercise: &KneeExercise) -> String {
        let muscles = exercise.muscles;
        let covered = exercise.covers(self.findings.targets);
        let purposes = covered.iter().map(|target| match target {
            Target::Valgus => {
                format!("hip abductors {}/5 for the valgus knee", muscles.glute_med_min)
            }
            Target::Varus => format!("adductors {}/5 for the varus knee", muscles.adductors),
            Target::Flexibility => format!(
                "hamstrings {}/5 and glute max {}/5, as they can't touch their toes",
                muscles.hamstring, muscles.glute_max
            ),
            Target::Quadriceps => format!("quadriceps {}/5", muscles.quad),
        });
        let mut purpose = purposes.collect::<Vec<_>>().join("; ");
        if exercise.is_balance() {
            purpose = "balance, to guard against a fall".to_owned();
        } else if purpose.is_empty() && muscles.strongest().1 < 3 {
            purpose = "the calf and the knee's movement".to_owned();
        } else if purpose.is_empty() {
            let (muscle, rating) = muscles.strongest();
            purpose = format!("{muscle} {rating}/5, to support the knee");
        }
        format!(
            "Works {purpose}. {}. Difficulty {} against an aim of {} ({}; {}).",
            self.tolerance(exercise.position),
            exercise.difficulty,
            self.findings.aim,
            self.stands(),
            self.average(Section::Pain)
        )
    }

    pub(super) fn why_decided(&self, exercise: &KneeExercise, judgement: Judgement) -> String {
        let decision = judgement.decision();
        if decision == Decision::Approved {
            let met = Check::ALL.iter().filter(|&&check| exercise.meets(check));
            return match text::list(met.map(|check| check.label()), "and").as_str() {
                "" => "It bears no weight, doesn't kneel and needs no core stability.".to_owned(),
                checks => format!("Risk is low for {checks}."),
            };
        }
        let deciding = judgement.reasons.iter().filter(|reason| reason.decision() == decision);
        let sentences = deciding.map(|reason| match self.evidence(reason, exercise) {
            Some(evidence) => format!("{} ({evidence}).", english(reason)),
            None => format!("{}.", english(reason)),
        });
        sentences.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn why_risk(&self, check: Check) -> String {
        format!("{} Here: {}.", check.rule().grounds(&self.factors), self.figures(check))
    }

    pub(super) fn objective_data(&self, check: Check) -> BTreeMap<Text, Value> {
        let test = &self.scores.sts_assessment;
        let avg = |section| json!(self.scores.section(section).map(|score| score.avg));
        let answer = |item: Item| (item.as_str(), json!(self.answers().get(item)));
        let steadiness = || {
            let function = self.scores.section(Section::Daily).map(|score| score.normalized_0_100);
            [
                ("trunk_sway", json!(test.trunk_sway)),
                ("hip_sway", json!(test.hip_sway)),
                ("function_adl_normalized", json!(function)),
                ("strong_profile", json!(self.factors.is_strong())),
            ]
        };
        let mut data = BTreeMap::new();
        let mut add = |(name, value): (&'static str, Value)| drop(data.insert(name.into(), value));
        add(("pain_avg", avg(Section::Pain)));
        let own = match check {
            Check::WeightBearing => [
                ("repetition_count", json!(test.repetition_count)),
                ("benchmark_performance", json!(test.benchmark_performance)),
            ],
            Check::Kneeling => [answer(Item::Sp5), ("symptoms_avg", avg(Section::Symptoms))],
            Check::CoreStability => [answer(Item::F2), answer(Item::Sp4)],
        };
        own.into_iter().for_each(&mut add);
        if check != Check::Kneeling {
            steadiness().into_iter().for_each(add);
        }
        data
    }

    fn evidence(&self, reason: Reason, exercise: &KneeExercise) -> Option<String> {
        Some(match reason {
            Reason::WeightBearingHigh | Reason::WeightBearingModerate | Reason::OpenWithSupport => {
                format!("{}; {}", self.stands(), self.sways())
            }
            Reason::KneelingHigh | Reason::KneelingModerate => self.figures(Check::Kneeling),
            Reason::CoreHigh | Reason::CoreModerate | Reason::UnsteadyOnOneLeg => {
                format!("{}; {}", self.sways(), self.answered(&[Item::F2, Item::Sp4]))
            }
            Reason::ExtremeAnswer | Reason::HardAnswer => {
                self.answered(exercise.position.reviewed_items())
            }
            Reason::OverCeiling => {
                format!("{} over {}", exercise.difficulty, self.findings.ceiling?)
            }
            Reason::Barred => format!("it {}", self.bars.on(&exercise.id)?),
            Reason::Vetoed | Reason::Cautioned => return None,
        })
    }

    fn figures(&self, check: Check) -> String {
        let figures = match check {
            Check::WeightBearing => [self.stands(), self.sways().into(), self.profile()],
            Check::Kneeling => [
                self.answered(&[Item::Sp5]),
                self.average(Section::Pain),
                self.average(Section::Symptoms),
            ],
            Check::CoreStability => {
                [self.sways().into(), self.answered(&[Item::F2, Item::Sp4]), self.profile()]
            }
        };
        figures.join("; ")
    }

    fn tolerance(&self, position: Position) -> String {
        let (name, answers) = (english(position), self.answered(position.reviewed_items()));
        let answers = if answers.is_empty() { self.answered(position.items()) } else { answers };
        if answers.is_empty() || position == Position::Supported {
            format!("{name} is always tolerated")
        } else if !self.findings.tolerated.contains(position) {
            format!("{name} is not tolerated ({answers})")
        } else if self.findings.hard_stances.contains(position) {
            format!("{name} is tolerated with less depth ({answers})")
        } else {
            format!("{name} is tolerated ({answers})")
        }
    }

    fn answered(&self, items: &[Item]) -> String {
        let each = items.iter().map(|&item| match self.answers().get(item) {
            Some(answer) => format!("{item} = {answer}"),
            None => format!("{item} unanswered"),
        });
        each.collect::<Vec<_>>().join(", ")
    }

    fn average(&self, section: Section) -> String {
        match self.scores.section(section) {
            Some(score) => format!("{section} avg {}", score.avg),
            None => format!("no {section} score"),
        }
    }

    fn profile(&self) -> String {
        let strength = if self.factors.is_strong() { "a" } else { "no" };
        // The rules read the same answers on a scale of their own. A reader knows this one.
        let function = match self.scores.koos.get(&Subscale::Daily).copied().flatten() {
            Some(score) => format!("daily function {score}"),
            None => "no daily function score".to_owned(),
        };
        format!("{strength} strong profile ({function}, {})", self.average(Section::Pain))
    }

    fn stands(&self) -> String {
        let test = &self.scores.sts_assessment;
        let Some(count) = test.repetition_count else {
            return "no sit-to-stand count".to_owned();
        };
        let (rating, range) =
            (test.benchmark_performance.label(), &test.age_gender_benchmark_range);
        format!("{}, {rating} for {range}", text::counted(count.into(), "stand"))
    }

    fn sways(&self) -> &'static str {
        let test = &self.scores.sts_assessment;
        match (test.trunk_sway, test.hip_sway) {
            (Some(Sway::Absent), Some(Sway::Absent)) => "no sway",
            (Some(Sway::Absent), Some(Sway::Present)) => "hip sway",
            (Some(Sway::Present), Some(Sway::Absent)) => "trunk sway",
            (Some(Sway::Present), Some(Sway::Present)) => "trunk and hip sway",
            (None, _) | (_, None) => "sway not fully recorded",
        }
    }
}

pub(super) fn verdict(check: Check, risk: Risk) -> String {
    let exercises = match check {
        Check::WeightBearing => "Standing exercises",
        Check::Kneeling => "Kneeling exercises",
        Check::CoreStability => "Exercises that need core stability",
    };
    let fate = match risk {
        Risk::Low => "pass this check",
        Risk::Moderate => "are modified",
        Risk::High => "are rejected",
    };
    format!("{exercises} {fate}.")
}
