//! The words for units, and the row of them that some sheets have under their header.

use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::Fault;
use spotter_core::history::Length;
use spotter_core::text;
use spotter_core::vocab::Vocabulary;

use super::{Row, Shape, Table};
use crate::among;

/// Other words for the units, without a final `s`.
const TRANSLATIONS: [(&str, &str); 2] = [
    ("lb", "imperial libra libbra libbre livre pfund 磅 英磅 ポンド 파운드 фунт фунты"),
    ("kg", "metric kilogramo kilogramm quilo 公斤 千克 キログラム 킬로그램 кг"),
];

struct TimeUnit {
    seconds: f64,
    /// Those that mean it wherever they stand. `m` alone is metres.
    words: &'static str,
    /// How its word starts in a cell that is known to be a length of time, as `1h 35m` is.
    starts: &'static [&'static str],
}

/// The first match wins.
const TIME_UNITS: [TimeUnit; 4] = [
    TimeUnit {
        seconds: 3600.0,
        words: "h hr hrs hour hours ora ore hora horas heure heures std stunde stunden 小时 小時",
        starts: &["h", "st", "sa", "t", "u", "g", "o", "ч", "時", "小", "시"],
    },
    TimeUnit {
        seconds: 60.0,
        words: "min mins minute minutes minuti minuto minutos minuten 分 分钟 分鐘",
        starts: &["m", "dk", "м", "分", "분"],
    },
    TimeUnit {
        seconds: 1.0,
        words: "s sec secs second seconds secondi secondo seconde secondes seg segundo segundos \
                sek sekunde sekunden 秒",
        starts: &["s", "с", "秒", "초"],
    },
    TimeUnit { seconds: 86_400.0, words: "days", starts: &["d", "j", "д"] },
];

/// As `folded` spells them.
pub const REPS: &str = "rep reps repetition repetitions repeticiones ripetizione ripetizioni \
    repeticoes wiederholung wiederholungen wdh 次 下 回";
pub const SETS: &str = "set sets series serie satze satz round rounds 组 組";
const COUNTS: &str = "# n no nr num number count times x anzahl";
const YEARS: &str = "y yr yrs year years jahre ans anos anni 岁 歲";
const RATINGS: &str = "0-10 1-10 /10 rpe rir score points pts";
/// No column is read in these.
const OTHERS: &str = "% %1rm st stone g oz mm ms month months week weeks bpm kcal cal w watts";

/// The unit that `word` is. Most words are none, so this spares `parse` its search for what they
/// might have meant.
pub fn unit_called<T: Vocabulary>(word: &str) -> Option<T> {
    const LONGEST: usize = 20;
    if !(1..=LONGEST).contains(&word.len()) {
        return None;
    }
    let word = text::narrowed(word).to_lowercase();
    let word = word.trim_end_matches('.').trim_end_matches('s');
    let translated = TRANSLATIONS.iter().find(|(_, words)| among(words, word));
    let word = translated.map_or(word, |(unit, _)| unit);
    let synonym = || T::SYNONYMS.iter().find(|(known, _)| known.trim_end_matches('s') == word);
    T::from_canonical(word).or_else(|| Some(synonym()?.1[0]))
}

/// The seconds in the unit of time that `word` is.
pub fn time_called(word: &str) -> Option<f64> {
    TIME_UNITS.iter().find(|unit| among(unit.words, word)).map(|unit| unit.seconds)
}

/// The same, for a `word` that can only be a unit of time, in the language of any app.
pub fn time_starting(word: &str) -> Option<f64> {
    let is_it = |unit: &&TimeUnit| unit.starts.iter().any(|start| word.starts_with(start));
    TIME_UNITS.iter().find(is_it).map(|unit| unit.seconds)
}

/// Of weight, distance or time.
pub fn is_unit(word: &str) -> bool {
    matches!(Label::of(word), Some(Label::Weight(_) | Label::Length(_) | Label::Time(_)))
}

/// What a cell in a row of units says of its column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Label {
    Weight(Unit),
    Length(Length),
    /// With the seconds in it. `mm:ss` counts in seconds.
    Time(f64),
    /// `hh:mm`, which may be a time of day.
    Clock,
    /// Such as `dd/mm/yyyy`.
    Date,
    Reps,
    Sets,
    Count,
    Years,
    Rating,
    Other,
}

impl Label {
    pub fn of(cell: &str) -> Option<Self> {
        const LONGEST: usize = 30;
        let cell = text::narrowed(Some(cell).filter(|it| it.len() <= LONGEST)?).to_lowercase();
        let word = cell.trim_matches(['(', ')', '[', ']', ' ', '.']);
        let word = word.strip_prefix("in ").unwrap_or(word);
        let plain = super::unaccented(word);
        let is_date = word.contains("yy") && word.chars().all(|it| "dmy/-. ".contains(it));
        let lists = [
            ("mm:ss m:ss min:sec hh:mm:ss h:mm:ss", Self::Time(1.0)),
            ("hh:mm h:mm", Self::Clock),
            (REPS, Self::Reps),
            (SETS, Self::Sets),
            (COUNTS, Self::Count),
            (YEARS, Self::Years),
            (RATINGS, Self::Rating),
            (OTHERS, Self::Other),
        ];
        (unit_called(word).map(Self::Weight))
            .or_else(|| unit_called(word).map(Self::Length))
            .or_else(|| time_called(word).map(Self::Time))
            .or_else(|| Some(lists.into_iter().find(|(words, _)| among(words, &plain))?.1))
            .or(is_date.then_some(Self::Date))
    }
}

/// Whether `row` has nothing but units and dashes, and so can be no set, person or exercise.
pub(super) fn is_row_of_units(row: &Row, header: &Row, shape: &Shape) -> bool {
    (0..row.cells.len()).all(|at| {
        let cell = row.cell(at);
        let may_be_name = || !cell.starts_with(['(', '[']) && (shape.heads_names)(header.cell(at));
        cell.chars().all(|it| "-–—".contains(it)) || Label::of(cell).is_some() && !may_be_name()
    })
}

impl Table {
    /// What the row of units says of `column`.
    pub(crate) fn label(&self, column: usize) -> Option<Label> {
        Label::of(self.units.as_ref()?.cell(column))
    }

    /// The fault of a column that can't be in its unit, for the reason that follows that word.
    pub(crate) fn wrong_unit(&self, column: usize, why: &str) -> Fault {
        let row = self.units.as_ref().unwrap_or(&self.header);
        let message = format!("{} {why}", text::quoted(row.cell(column)));
        self.fault_at(Fault::new(Code::UnknownUnit, message), row, Some(column))
    }
}
