//! Sets and targets in the words of the logging screen.

use spotter_core::dose::{Dose, Sides, Unit, Weight};
use spotter_core::history::{LoggedSet, SetKind};
use spotter_core::rehab::Language;
use spotter_core::vocab::Vocabulary;
use spotter_formats::words::Say;

/// Words the sets of one exercise.
#[derive(Clone, Copy)]
pub struct Wording {
    pub unit: Unit,
    pub is_assisted: bool,
    /// A patient reads "times" for reps, as on their handout.
    pub is_care: bool,
    pub language: Language,
}

impl Wording {
    /// `62.5 kg`, or `30 kg of help`.
    fn load(self, weight: Weight) -> String {
        let shown = Weight { amount: weight.amount.abs(), ..weight }.to(self.unit);
        let is_help = self.is_assisted || weight.amount < 0.0;
        if is_help { format!("{shown} of help") } else { shown.to_string() }
    }

    /// `62.5 kg × 5`, or with no load `5 reps`.
    fn loaded(self, weight: Option<Weight>, amount: String) -> String {
        let words =
            match weight.filter(|weight| weight.amount != 0.0).map(|weight| self.load(weight)) {
                Some(load) if amount.is_empty() => load,
                Some(load) => format!("{load} × {amount}"),
                None if amount == "1" => "1 rep".to_owned(),
                None if amount.ends_with(|last: char| last.is_ascii_digit() || last == '+') => {
                    amount + " reps"
                }
                None => amount,
            };
        let units = |it: Language, is_care: bool| {
            let [many, one] = match is_care {
                true => [it.say("set-unit-times"), it.say("set-unit-time")],
                false => [it.say("set-unit-reps"), it.say("set-unit-rep")],
            };
            [many, one, it.say("set-unit-hold"), it.say("set-unit-seconds")]
        };
        let pairs =
            units(Language::English, false).into_iter().zip(units(self.language, self.is_care));
        pairs.fold(words, |words, (english, own)| words.replace(english, own))
    }

    /// `45 s`, `2 min` or `2 min 30 s`. Only English has a word for minutes here.
    pub fn duration(self, total: u32) -> String {
        match (total / 60, total % 60) {
            (minutes @ 1.., 0) if self.language == Language::English => format!("{minutes} min"),
            (minutes @ 1.., seconds) if self.language == Language::English => {
                format!("{minutes} min {seconds} s")
            }
            _ => format!("{total}{}", self.language.say("set-unit-seconds")),
        }
    }

    pub fn target(self, dose: &Dose) -> String {
        let words = self.loaded(dose.load, dose.amount());
        if words.is_empty() { "One set".to_owned() } else { words }
    }

    pub fn done(self, set: &LoggedSet) -> String {
        self.loaded(set.weight, set.times(1).amount())
    }

    /// `24 kg × 8, 8, 7 · 20 kg × 10`.
    pub fn all(self, sets: &[LoggedSet]) -> String {
        let run = |sets: &[LoggedSet]| {
            let amounts: Vec<_> = sets.iter().map(|set| set.times(1).amount()).collect();
            self.loaded(sets[0].weight, amounts.join(", "))
        };
        sets.chunk_by(|a, b| a.weight == b.weight).map(run).collect::<Vec<_>>().join(" · ")
    }
}

/// How a target is to be done, beyond its load and amount.
pub fn manner(dose: &Dose) -> Vec<String> {
    let sides: Dose = Dose { sides: dose.sides, ..Dose::of_sets(1) };
    let reserve = dose.rir().map(|reps| format!("leave {reps} in reserve"));
    let parts = [
        dose.amrap.then(|| "as many reps as you can".to_owned()),
        (dose.sides != Sides::Together)
            .then(|| sides.per_set().trim_start_matches([',', ' ']).to_owned()),
        dose.percent.map(|percent| format!("{percent}%")),
        reserve.or(dose.rpe.map(|rpe| format!("aim for RPE {rpe}"))),
        dose.tempo.map(|tempo| format!("tempo {tempo}")),
    ];
    parts.into_iter().flatten().collect()
}

/// What was said of a set, beyond its load and amount.
pub fn report(set: &LoggedSet) -> Vec<String> {
    let parts = [
        matches!(set.kind, SetKind::Drop | SetKind::Failure).then(|| set.kind.label()),
        set.rpe.map(|rpe| format!("RPE {rpe}")),
        set.pain.map(|pain| format!("pain {pain}")),
        set.heart_rate.map(|rate| format!("{rate} bpm")),
        set.notes.clone(),
    ];
    parts.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use spotter_core::dose::Span;

    use super::*;

    #[test]
    fn a_target_reads_in_the_persons_unit() {
        let five = Dose { reps: Some(Span::exactly(5)), ..Dose::of_sets(1) };
        let at = |kg| Dose { load: Some(Weight::from_kg(kg)), ..five };
        let plank = Dose { seconds: Some(Span::exactly(30)), ..Dose::of_sets(1) };
        for (dose, unit, is_assisted, words) in [
            (five, Unit::Kg, false, "5 reps"),
            (Dose { amrap: true, ..at(85.0) }, Unit::Kg, false, "85 kg × 5+"),
            (at(30.0), Unit::Kg, true, "30 kg of help × 5"),
            (at(-30.0), Unit::Kg, false, "30 kg of help × 5"),
            (at(100.0), Unit::Lb, false, "220.46 lb × 5"),
            (plank, Unit::Kg, false, "30 s"),
        ] {
            assert_eq!(
                Wording { unit, is_assisted, is_care: false, language: Language::English }
                    .target(&dose),
                words
            );
        }
    }
}
