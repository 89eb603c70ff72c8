//! Gathering rows into workouts, in whatever order the file has them.

use std::collections::HashMap;

use jiff::civil::{Date, DateTime, Time};
use spotter_core::fault::Fault;
use spotter_core::history::{LoggedSet, LoggedWorkout};
use spotter_core::ids::ExerciseId;
use spotter_core::text;
use unicode_normalization::UnicodeNormalization;

use super::format::{Column, RowKind};
use super::log_row::LogRow;
use super::repeat::LastRead;
use super::{Mention, NAMES, NotSets, SETS};

pub struct Gatherer {
    /// Each exercise that the file names, and its place in `loads`.
    mentions: HashMap<Mention, usize>,
    /// The kg of each exercise's sets.
    loads: Vec<Vec<f64>>,
    /// What each set is of, until all the loads are known.
    unnamed: ExerciseId,
    drafts: Vec<OpenWorkout>,
    /// By start, title and the app's own number for the workout.
    places: HashMap<(DateTime, String, String), usize>,
    /// The place of the last set's workout.
    last_place: LastRead<usize, 8>,
    sheet: usize,
    sets: usize,
    not_sets: NotSets,
}

struct OpenWorkout {
    workout: LoggedWorkout,
    /// For each set, its mention's place and its sheet.
    origins: Vec<(usize, usize)>,
    /// An exercise's name and a note on it, until its next set.
    waiting_notes: Vec<(String, String)>,
}

pub struct Gathered {
    /// Those that have a set, oldest first.
    pub workouts: Vec<LoggedWorkout>,
    pub not_sets: NotSets,
    /// A day on which two sheets have the same exercise, so that one may be a copy.
    pub overlap: Option<Date>,
}

impl Gatherer {
    pub fn new() -> Self {
        Self {
            mentions: HashMap::new(),
            loads: Vec::new(),
            unnamed: ExerciseId::custom("unnamed"),
            drafts: Vec::new(),
            places: HashMap::new(),
            last_place: LastRead::NOTHING,
            sheet: 0,
            sets: 0,
            not_sets: NotSets::default(),
        }
    }

    /// Starts on a sheet.
    pub fn turn_sheet(&mut self) {
        self.last_place = LastRead::NOTHING;
        self.sheet += 1;
    }

    /// Refuses a file that has grown past what any file may hold.
    pub fn check_size(&self) -> Result<(), Fault> {
        NAMES.check(self.mentions.len()).and_then(|()| SETS.check(self.sets))
    }

    /// Adds all of a row, or none of it.
    pub fn add(&mut self, row: &LogRow<'_>) -> Result<(), Fault> {
        let Some(unpack) = row.sheet.layout.format.unpack else {
            return self.add_parts(row, &[*row]);
        };
        let unpacked = unpack(row)?;
        let parts: Vec<_> =
            unpacked.sets.iter().map(|set| LogRow { set: Some(set), ..*row }).collect();
        self.add_parts(row, &parts)?;
        self.not_sets.planned += unpacked.not_done;
        Ok(())
    }

    fn add_parts(&mut self, row: &LogRow<'_>, parts: &[LogRow<'_>]) -> Result<(), Fault> {
        let (mut sets, mut notes, mut not_sets) = (Vec::new(), Vec::new(), self.not_sets);
        for part in parts {
            match part.kind()? {
                RowKind::RestTimer => not_sets.rest_timers += 1,
                RowKind::Planned => not_sets.planned += 1,
                RowKind::Note => {
                    notes.push((part.mention()?.name, part.note(Column::Notes)?));
                    not_sets.notes += 1;
                }
                RowKind::Set(kind) => {
                    let mention = part.mention()?;
                    sets.push((part.set(kind, &mention, self.unnamed.clone())?, mention));
                }
            }
        }
        if !sets.is_empty() || !notes.is_empty() {
            let at = self.place_of(row)?;
            let notes = notes.into_iter().filter_map(|(name, note)| Some((name, note?)));
            self.drafts[at].waiting_notes.extend(notes);
            sets.into_iter().for_each(|(set, mention)| self.keep(at, set, mention));
        }
        self.not_sets = not_sets;
        Ok(())
    }

    fn keep(&mut self, at: usize, mut set: LoggedSet, mention: Mention) {
        let place = *self.mentions.entry(mention).or_insert(self.loads.len());
        self.loads.resize(self.mentions.len(), Vec::new());
        self.loads[place].extend(set.weight.map(|it| it.kg()).filter(|&kg| kg > 0.0));
        let draft = &mut self.drafts[at];
        if let Some((_, note)) = draft.waiting_notes.pop_if(|(name, _)| *name == set.name) {
            append(&mut set.notes, &note);
        }
        draft.workout.sets.push(set);
        draft.origins.push((place, self.sheet));
        self.sets += 1;
    }

    /// Where the row's workout is among the drafts, once it is there.
    fn place_of(&mut self, row: &LogRow<'_>) -> Result<usize, Fault> {
        let cells = row.workout_cells();
        if let Some(at) = self.last_place.get(cells) {
            return Ok(at);
        }
        let (workout, layout) = (row.workout()?, row.sheet.layout);
        let title: String = workout.title.as_deref().unwrap_or_default().nfkc().collect();
        let by_day = layout.format.clocks_each_set || layout.habits.clocks_each_set;
        let start = if by_day { workout.started.start_of_day() } else { workout.started };
        let key = (start, text::squashed(&title), row.text(Column::WorkoutNumber).to_owned());
        let at = *self.places.entry(key).or_insert(self.drafts.len());
        match self.drafts.get_mut(at) {
            Some(OpenWorkout { workout: known, .. }) => {
                // A row with no time of its own reads as midnight.
                let sooner =
                    |it: &LoggedWorkout| (it.started.time() == Time::midnight(), it.started);
                if sooner(&workout) < sooner(known) {
                    (known.started, known.instant) = (workout.started, workout.instant);
                }
                // Some versions write a workout's notes on only one of its rows.
                known.notes = known.notes.take().or(workout.notes);
            }
            None => self.drafts.push(OpenWorkout {
                workout,
                origins: Vec::new(),
                waiting_notes: Vec::new(),
            }),
        }
        Ok(self.last_place.keep(cells, at))
    }

    /// `identify` is given each mention, in the file's order, with the median kg of its sets.
    pub fn finish(
        mut self,
        mut identify: impl FnMut(&Mention, Option<f64>) -> ExerciseId,
    ) -> Gathered {
        let mut mentions: Vec<_> = self.mentions.into_iter().collect();
        mentions.sort_by_key(|&(_, place)| place);
        let ids = mentions.iter().zip(&mut self.loads).map(|((mention, _), loads)| {
            loads.sort_by(f64::total_cmp);
            identify(mention, loads.get(loads.len() / 2).copied())
        });
        let ids: Vec<ExerciseId> = ids.collect();
        let (mut sheet_of, mut overlap, mut workouts) = (HashMap::new(), None, Vec::new());
        for OpenWorkout { mut workout, origins, waiting_notes } in self.drafts {
            let day = workout.date();
            for (set, (place, sheet)) in workout.sets.iter_mut().zip(origins) {
                set.exercise_id = ids[place].clone();
                if self.sheet > 1 && *sheet_of.entry((day, &ids[place])).or_insert(sheet) != sheet {
                    overlap.get_or_insert(day);
                }
            }
            for (name, note) in waiting_notes {
                append(&mut workout.notes, &format!("{name}: {note}"));
            }
            workout.sets.shrink_to_fit();
            workouts.extend(Some(workout).filter(|it| !it.sets.is_empty()));
        }
        workouts.sort_by_key(|workout| workout.started);
        Gathered { workouts, not_sets: self.not_sets, overlap }
    }
}

fn append(notes: &mut Option<String>, note: &str) {
    match notes {
        Some(notes) => *notes += &format!("\n{note}"),
        None => *notes = Some(note.to_owned()),
    }
}
