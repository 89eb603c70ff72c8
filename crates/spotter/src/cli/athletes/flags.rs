//! An athlete's fields as flags, laid over a JSON file if there is one.

use std::path::PathBuf;

use clap::Args;
use jiff::civil::Date;
use spotter_core::athlete::Sex;
use spotter_core::catalog::{Demand, Equipment, Joint, Level, Muscle};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::limit::{Severity, Side, Stated, WrittenLimit};
use spotter_core::select::{Goal, Intensity};
use spotter_core::vocab::Set;
use spotter_formats::{Source, json};
use spotter_ops::Result;
use spotter_ops::athletes::{AthleteFields, Clearable};

use super::subject::looks_like_a_file;

#[derive(Args, Default, PartialEq)]
pub struct Flags {
    /// The athlete's id, or a file as for --file
    #[arg(value_name = "ID|FILE")]
    subject: Option<String>,
    /// A JSON file with the fields of a group client, which flags override; or a member list to add
    #[arg(long)]
    file: Option<PathBuf>,
    #[arg(long)]
    name: Option<String>,
    /// very_low, low, moderate or high
    #[arg(long, value_name = "LEVEL")]
    strength: Option<Level>,
    /// very_low, low, moderate or high
    #[arg(long, value_name = "LEVEL")]
    skill: Option<Level>,
    /// strength, hypertrophy, general_fitness, burn_fat or mobility
    #[arg(long)]
    goal: Option<Goal>,
    /// low, moderate or high
    #[arg(long)]
    intensity: Option<Intensity>,
    /// Muscles to work more, or "none"
    #[arg(long, value_name = "MUSCLES", value_delimiter = ',')]
    target: Option<Vec<String>>,
    /// Muscles to work less, or "none"
    #[arg(long, value_name = "MUSCLES", value_delimiter = ',')]
    lessen: Option<Vec<String>>,
    /// Joints that no exercise may load, such as knees,lower_back
    #[arg(long, value_name = "JOINTS", value_delimiter = ',')]
    avoid_joints: Vec<Joint>,
    /// Joints that may take only easy, mid-range work
    #[arg(long, value_name = "JOINTS", value_delimiter = ',')]
    light_joints: Vec<Joint>,
    /// left, right or both, for the joints in this command
    #[arg(long)]
    side: Option<Side>,
    /// A condition that `spotter conditions list` shows, such as pregnancy
    #[arg(long)]
    condition: Option<String>,
    /// The due date of a pregnancy
    #[arg(long, value_name = "DATE")]
    due: Option<Date>,
    /// posterior, lateral or anterior, for a hip replacement
    #[arg(long)]
    approach: Option<String>,
    /// Positions and stresses to avoid, such as impact,overhead
    #[arg(long, value_name = "DEMANDS", value_delimiter = ',')]
    avoid_demands: Vec<Demand>,
    /// An exercise never to give them; repeat for more
    #[arg(long, value_name = "EXERCISE")]
    avoid: Vec<String>,
    /// The first day of the limits in this command
    #[arg(long, value_name = "DATE")]
    from: Option<Date>,
    /// The last day of the limits in this command
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// A note on the limits in this command
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// An exercise that they ask for, or "none"; repeat for more
    #[arg(long, value_name = "EXERCISE")]
    include: Option<Vec<String>>,
    /// An exercise that they like, or "none"; repeat for more
    #[arg(long, value_name = "EXERCISE")]
    favorite: Option<Vec<String>>,
    /// An exercise that they did lately, or "none"; repeat for more
    #[arg(long, value_name = "EXERCISE")]
    recent: Option<Vec<String>>,
    #[arg(long, value_name = "DATE")]
    date_of_birth: Option<Date>,
    /// female, male or other
    #[arg(long)]
    sex: Option<Sex>,
    #[arg(long, value_name = "KG", conflicts_with = "body_weight_lb")]
    body_weight_kg: Option<f64>,
    #[arg(long, value_name = "LB")]
    body_weight_lb: Option<f64>,
    /// Notes on the person
    #[arg(long, value_name = "TEXT")]
    notes: Option<String>,
    /// kg or lb
    #[arg(long)]
    unit: Option<Unit>,
    /// From 0 to 1: the share of suggestions that are familiar [default: 0.8]
    #[arg(long, value_name = "SHARE")]
    novelty_preference: Option<f64>,
    /// What they can train with, "none" for body weight only, or "any" [default: any]
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    equipment: Option<Vec<Equipment>>,
    /// Whether they may end or edit a coach's programme, and raise their own levels
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    self_directed: Option<bool>,
    /// Another system's id for them, such as a booking system's; repeat for more
    #[arg(long, value_name = "ID")]
    link: Vec<UserId>,
    /// A linked id to take away; repeat for more
    #[arg(long, value_name = "ID")]
    unlink: Vec<UserId>,
}

/// What only an update takes.
#[derive(Args, Default)]
pub struct Changes {
    /// A stored limit to give the dates, note, side or approach of this command
    #[arg(long, value_name = "NUMBER")]
    limit: Option<u32>,
    /// That limit's new severity: avoid or light
    #[arg(long, requires = "limit")]
    severity: Option<Severity>,
    /// Take away that limit's last day
    #[arg(long, requires = "limit", conflicts_with = "until")]
    lasting: bool,
    /// Fields to empty, such as notes,body_weight
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    clear: Vec<Clearable>,
    /// Limits to lift, by the numbers that `athletes show` gives
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',')]
    lift: Vec<u32>,
    /// Joints that may be loaded again
    #[arg(long, value_name = "JOINTS", value_delimiter = ',')]
    lift_joints: Vec<Joint>,
    /// Demands that are allowed again
    #[arg(long, value_name = "DEMANDS", value_delimiter = ',')]
    lift_demands: Vec<Demand>,
    /// An avoided exercise that is allowed again; repeat for more
    #[arg(long, value_name = "EXERCISE")]
    lift_exercise: Vec<String>,
    /// A condition that they no longer have; repeat for more
    #[arg(long, value_name = "CONDITION")]
    lift_condition: Vec<String>,
}

impl Flags {
    /// Takes out the file, whether it was given by `--file` or in place of the id.
    pub fn take_file(&mut self) -> Option<PathBuf> {
        self.file.take().or_else(|| Some(self.subject.take_if(|it| looks_like_a_file(it))?.into()))
    }

    /// `file` is what [`Flags::take_file`] named.
    pub fn fields(self, file: Option<&Source>, changes: Changes) -> Result<AthleteFields> {
        if let Some(word) = self.subject.as_deref().filter(|word| looks_like_a_file(word)) {
            let message = "looks like a file, and --file names one already";
            return Err(Fault::new(Code::Usage, message).in_file(word).into());
        }
        let id = self.subject.as_deref().map(str::parse::<UserId>).transpose();
        let id = id.map_err(|fault| fault.at("id"))?;
        let mut file = match file {
            Some(list) if is_a_list(list) => {
                let message = "is not JSON; only `athletes add` takes a member list";
                return Err(list.fault(Code::Usage, message).into());
            }
            Some(file) => json::read(file)?,
            None => AthleteFields::default(),
        };
        let (joints, demands) = (Set::of(&self.avoid_joints), Set::of(&self.avoid_demands));
        let Self { side, due, approach, from, until, note, .. } = self;
        let terms = WrittenLimit { side, due, approach, from, until, note, ..Default::default() };
        let light = Stated { joints: Set::of(&self.light_joints), ..Stated::default() };
        let severity = Some(Severity::Light);
        let mut written = light.written_like(&WrittenLimit { severity, ..terms.clone() });
        let condition = WrittenLimit { condition: self.condition, side: None, ..terms.clone() };
        written.extend(condition.condition.is_some().then_some(condition));
        if terms == WrittenLimit::default() {
            file.avoid_joints |= joints;
            file.avoid_demands |= demands;
            file.exercise_requests.avoid.extend(self.avoid);
        } else {
            let stated = Stated { joints, demands, exercises: &self.avoid, ..Stated::default() };
            written.extend(stated.written_like(&terms));
            if changes.limit.is_none() {
                check_all_used(&terms, &written)?;
            }
        }
        file.limits.extend(written);
        changes.add_to(&mut file, terms);
        let asks = &mut file.exercise_requests;
        asks.include = listed(self.include).or(asks.include.take());
        Ok(AthleteFields {
            user_id: id.or(file.user_id),
            name: self.name.or(file.name),
            strength_capacity: self.strength.or(file.strength_capacity),
            skill_capacity: self.skill.or(file.skill_capacity),
            primary_goal: self.goal.or(file.primary_goal),
            intensity: self.intensity.or(file.intensity),
            muscle_target: muscles(self.target, "--target")?.or(file.muscle_target),
            muscle_lessen: muscles(self.lessen, "--lessen")?.or(file.muscle_lessen),
            date_of_birth: self.date_of_birth.or(file.date_of_birth),
            sex: self.sex.or(file.sex),
            body_weight_kg: self.body_weight_kg.or(file.body_weight_kg),
            body_weight_lb: self.body_weight_lb.or(file.body_weight_lb),
            notes: self.notes.or(file.notes),
            favorites: listed(self.favorite).or(file.favorites),
            recent: listed(self.recent).or(file.recent),
            unit: self.unit.or(file.unit),
            novelty_preference: self.novelty_preference.or(file.novelty_preference),
            equipment: self.equipment.or(file.equipment),
            self_directed: self.self_directed.or(file.self_directed),
            linked_ids: [file.linked_ids, self.link].concat(),
            unlink: [file.unlink, self.unlink].concat(),
            ..file
        })
    }
}

impl Changes {
    fn add_to(self, fields: &mut AthleteFields, terms: WrittenLimit) {
        let amended = WrittenLimit {
            id: self.limit,
            lasting: self.lasting,
            severity: self.severity,
            ..terms
        };
        fields.limits.extend(self.limit.map(|_| amended));
        fields.clear |= Set::of(&self.clear);
        fields.lift.limits.extend(self.lift);
        fields.lift.joints |= Set::of(&self.lift_joints);
        fields.lift.demands |= Set::of(&self.lift_demands);
        fields.lift.conditions.extend(self.lift_condition);
        fields.lift.exercises.extend(self.lift_exercise);
    }
}

/// A flag that qualifies a limit needs one of its kind, or what it says would be lost.
fn check_all_used(terms: &WrittenLimit, written: &[WrittenLimit]) -> Result<(), Fault> {
    let has_detail = terms.due.is_some() || terms.approach.is_some();
    let message = if has_detail && written.iter().all(|it| it.condition.is_none()) {
        "--due and --approach are about a condition; add --condition"
    } else if terms.side.is_some() && written.iter().all(|it| it.joint.is_none()) {
        "--side is about a joint; add --avoid-joints or --light-joints"
    } else if written.is_empty() {
        "--from, --until and --note are about a limit; add --avoid-joints, --light-joints, \
         --avoid-demands, --avoid or --condition"
    } else {
        return Ok(());
    };
    Err(Fault::new(Code::Usage, format!("{message}, or --limit for a stored one")))
}

/// A file that is called JSON is read as JSON, so that its faults are told as such.
pub fn is_a_list(file: &Source) -> bool {
    !file.is_json() && !file.name().to_lowercase().ends_with(".json")
}

/// A flag can't be given an empty list, so `none` stands for one.
fn listed(words: Option<Vec<String>>) -> Option<Vec<String>> {
    Some(words?.into_iter().filter(|word| !word.eq_ignore_ascii_case("none")).collect())
}

fn muscles(words: Option<Vec<String>>, flag: &str) -> Result<Option<Set<Muscle>>, Fault> {
    listed(words).map(Set::parse).transpose().map_err(|fault| fault.at(flag))
}
