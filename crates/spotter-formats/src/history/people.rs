//! Telling whether a file holds the training of several people.

use spotter_core::text;

use super::format::Column;
use super::layout::Layout;
use super::unit_words::stated_weight;
use crate::among;
use crate::table::Row;

/// What a column or a title calls a person.
const PEOPLE: &str = "athlete client member who person user username patient lifter player student \
    trainee participant customer email surname firstname lastname fullname atleta athlète athlet \
    cliente kunde mitglied utilisateur usuario 姓名 名字 學員 学员 會員 会员 氏名 選手 이름";
/// These alone may be the name of a workout too.
const NAMES: &str = "name nombre nom nome naam namn navn 名前 имя";
/// Words that may stand beside those in a heading.
const QUALIFIERS: &str = "name id no number code first last full given family s";
/// Words that tell one part of a person's training from another.
const PARTS: &str = "sheet tabelle feuil hoja foglio planilha blad лист 工作表 シート page part \
    year month week wk day block phase cycle meso mesocycle quarter season term to and of \
    年 月 週 周 第 woche kw semana semaine spring summer autumn fall winter \
    jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july \
    august september october november december januar februar märz mai juni juli oktober dezember \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    janvier février mars avril juin juillet août septembre octobre novembre décembre \
    mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday \
    morning afternoon evening am pm this last current previous old new archive \
    log training workout session history gym home push pull leg upper lower full body chest back \
    arm shoulder core cardio strength hypertrophy deload heavy light squat bench deadlift press";

/// What is left of a sheet's or a workout's name without its period, its part of a programme
/// and its unit. Names that differ in this may be of different people, or of a log and a plan.
pub fn subject(name: &str) -> String {
    let lower = text::narrowed(name).to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphabetic()).filter(|it| !it.is_empty());
    if words.clone().any(|word| among(PEOPLE, word)) {
        return text::squashed(name);
    }
    let is_part = |word: &str| among(PARTS, word) || among(PARTS, word.trim_end_matches('s'));
    // The letters of `Day A` and `Q1` count something. Alone, they may be initials.
    let is_counted = lower.contains(char::is_numeric) || words.clone().any(is_part);
    let has_unit = stated_weight(name).is_some();
    let is_unit = |word| has_unit && (word == "in" || stated_weight(word).is_some());
    words.filter(|&it| !(is_part(it) || is_unit(it) || is_counted && it.len() == 1)).collect()
}

/// Whether a title such as `Athlete: Ana` says whose sheet it is.
pub fn says_whose(title: &Row) -> bool {
    let key = text::key(title.words().next().unwrap_or_default());
    key.split('_').next().is_some_and(|word| among(PEOPLE, word) || among(NAMES, word))
}

/// A column that may say whose each row is.
pub struct PersonColumn {
    pub at: usize,
    heading: String,
    may_name_workouts: bool,
}

impl PersonColumn {
    pub fn all(header: &Row, layout: &Layout) -> Vec<Self> {
        // Only FitNotes writes a status, and its `Name` is the workout's.
        let title = layout.slot(Column::Title).filter(|_| layout.slot(Column::Status).is_none());
        let title = title.filter(|slot| text::squashed(header.cell(slot.at)) == "name");
        let column = |at| {
            let key = text::key(&text::narrowed(header.cell(at)));
            let heading = text::squashed(&key);
            let mut words = key.split('_').filter(|word| !among(QUALIFIERS, word));
            let is_person = among(PEOPLE, &heading)
                || words.next().is_some_and(|it| among(PEOPLE, it)) && words.next().is_none();
            let may_name_workouts = among(NAMES, &heading);
            (is_person || may_name_workouts).then_some(Self { at, heading, may_name_workouts })
        };
        layout.unread().chain(title.map(|slot| slot.at)).filter_map(column).collect()
    }
}

/// The first person that each such column has named, on any sheet.
#[derive(Default)]
pub struct People(Vec<First>);

struct First {
    heading: String,
    key: String,
    name: String,
}

impl People {
    /// Gives the column's first person, if `name` is somebody else.
    pub fn other_than(&mut self, column: &PersonColumn, name: &str) -> Option<&str> {
        let at = self.0.iter().position(|first| first.heading == column.heading);
        if name.is_empty() || at.is_some_and(|at| self.0[at].name == name) {
            return None;
        }
        let key = if column.may_name_workouts { subject(name) } else { text::person_key(name) };
        match at {
            _ if key.is_empty() => None,
            Some(at) => (self.0[at].key != key).then_some(&self.0[at].name),
            None => {
                self.0.push(First { heading: column.heading.clone(), key, name: name.to_owned() });
                None
            }
        }
    }
}
