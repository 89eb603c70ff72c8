//! All that an assistant or a stand-in coach needs to know about an athlete, in one reply.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::code::Code;
use spotter_core::history::{LoggedSet, between, days_off, pains};

use spotter_core::ids::UserId;
use spotter_core::programme::Status;
use spotter_core::progress::{GoalProgress, Note};
use spotter_core::warning::Warning;

use super::diary::{Diary, Entry};
use super::recent::recent;
use super::training::{PLANS, Training};
use super::{Legend, PlannedWorkout, ProgrammeSummary, RecentWorkout};
use crate::athletes::AthleteReply;
use crate::{Context, Lane, Operation, Result, Role, goals, journal};

const RECENT_WORKOUTS: usize = 4;
/// Pain is told of for this many days, and in no more than this many exercises.
const PAIN_DAYS: i32 = 28;
const MOST_PAINS: usize = 5;
/// A run of missed sessions is told of for this many days after the last of them.
const MISSED_DAYS: i32 = 28;

/// An athlete's profile, limits, recent work, next session, latest notes and goals.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GetBriefing {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Briefing {
    pub today: Date,
    /// Their profile and limits.
    pub athlete: Athlete,
    /// Newest first.
    pub recent: Vec<RecentWorkout>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programme: Option<ProgrammeSummary>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_session: Option<PlannedWorkout>,
    /// Those of the next session.
    pub exercises: Legend,
    /// The latest notes, and recent ones that mention pain. Newest first, and cut short if long.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub journal: Vec<Note>,
    /// Those that are due soonest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<GoalProgress>,
    pub warnings: Vec<Warning>,
}

impl Operation for GetBriefing {
    type Reply = Briefing;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Briefing> {
        let today = context.today();
        let lately = today.saturating_sub(PAIN_DAYS.days());
        let mut dossier = context.dossier(self.athlete.as_ref(), PLANS).await?;
        if dossier.programmes.is_empty() && dossier.planned.is_empty() {
            // There is no load to work out, so only what is shown is read.
            dossier.history =
                context.read().recent_history(&dossier.athlete.id, lately, RECENT_WORKOUTS).await?;
        } else {
            dossier = context.recalled(dossier, RECENT_WORKOUTS, false).await?;
        }
        let AthleteReply { mut athlete, warnings, .. } =
            AthleteReply::new(dossier.athlete.clone(), today, &*context.catalog().await?);
        athlete.limits.leave_out_past(today);
        let mut briefing = Briefing {
            today,
            journal: journal::briefed(context, &athlete.id, PAIN_DAYS).await?,
            goals: goals::briefed(context, &athlete).await?,
            athlete,
            recent: Vec::new(),
            programme: None,
            next_session: None,
            exercises: Legend::default(),
            warnings,
        };
        // Nothing is planned for somebody on hold, and the warnings say so.
        let history = if briefing.athlete.is_on_hold() {
            dossier.history
        } else {
            let diary = Diary::of(Training::of(context, dossier).await?)?;
            let programme = diary.programme(None).ok().map(|each| each.summary(today));
            briefing.programme = programme.filter(|programme| programme.end >= today);
            briefing.next_session = diary.next().map(PlannedWorkout::from);
            briefing.exercises = Legend::of(&briefing.next_session);
            briefing
                .warnings
                .extend(diary.next().into_iter().flat_map(|next| next.warnings.clone()));
            briefing.warnings.extend(missed_in_a_row(&diary));
            diary.training.history
        };
        let notes = journal::since(context, &briefing.athlete.id, lately).await?;
        let lately = between(history.workouts(), lately, Date::MAX);
        let catalog = context.catalog_of(&briefing.athlete.id).await?;
        let relieved = |set: &LoggedSet, hurt| Note::relief(&notes, set, hurt, &catalog);
        let hurt = pains(lately, history.workouts(), &catalog, relieved);
        briefing.warnings.extend(hurt.into_iter().take(MOST_PAINS));
        briefing.warnings.extend(days_off(history.workouts(), today).map(|days| {
            let message = format!(
                "nothing has been logged for {days} days; ask why, and come back with lighter loads"
            );
            Warning::new(Code::LayOff, message)
        }));
        briefing.recent = history.logs().rev().take(RECENT_WORKOUTS).map(recent).collect();
        Ok(briefing)
    }
}

/// Says so if two or more workouts have been missed since the last log.
fn missed_in_a_row(diary: &Diary) -> Option<Warning> {
    let logged = diary.history.workouts().last().map(|it| it.date());
    let is_missed = |it: &&Entry| it.status == Status::Missed && Some(it.date()) > logged;
    let run = Vec::from_iter(diary.entries.iter().filter(is_missed));
    let [first, .., last] = run[..] else { return None };
    let mut message =
        format!("{} sessions in a row were missed, from {}; ask why", run.len(), first.date());
    let programme = last.programme().and_then(|id| diary.programme(Some(id)).ok());
    if programme.is_some_and(|it| !it.has_stopped(diary.today)) {
        message += ". A `resume` or a `pause` makes them up";
    }
    let is_news = (diary.today - last.date()).get_days() <= MISSED_DAYS;
    is_news.then(|| Warning::new(Code::MissedSessions, message))
}
