//! My workout: one client's part of a class, around the logging screen.

use axum::Router;
use axum::http::HeaderMap;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::session::Status;
use spotter_core::worksheet::Card;
use spotter_ops::classes::{
    ClassCheckIn, ClassExercise, ClassWorkout, OwnDrill, RateExercise, Rating, ShowClassWorkout,
};

use super::attendee::{self, Attendee};
use super::{check_in, offline, round_name, station, status};
use crate::server::{Server, live};
use crate::web::icons::Icon;
use crate::web::logging::{self, Extras, Screen};
use crate::web::{Form, Result, guide, see, ui};

pub fn routes() -> Router<Server> {
    attendee::routes([("", get(show)), ("/rating", post(rate)), ("/events", get(events))])
}

async fn events(attendee: Attendee, headers: HeaderMap, form: Form) -> Result {
    let pass = match attendee.is_by_link() {
        true => live::Pass::Link(form.get("secret").to_owned()),
        false => live::Pass::Account(headers),
    };
    let screen = live::Screen::Class(pass, attendee.session_id, Some(attendee.athlete));
    Ok(live::follow(&attendee.server, screen).await?)
}

async fn show(attendee: Attendee) -> Result {
    let workout = attendee.read::<ShowClassWorkout>().await?;
    let ClassWorkout { class, exercises, said, notices, stations, .. } = &workout;
    let is_expected = !said.on_hold && class.status != Status::Finished;
    if said.check_in.is_none() && !attendee.is_staff() && is_expected {
        return see(&format!("{}/check-in", attendee.home));
    }
    let screen = Screen {
        sheet: &workout.sheet,
        inbox: attendee.inbox(),
        // A circuit rests by the room's timer.
        is_live: class.status != Status::Finished && stations.is_none(),
        language: Default::default(),
        extras: &|card| extras(&attendee.home, &workout, card),
    };
    let content = html! {
        div #top .stack data-live data-events={ (attendee.home) "/events" } {
            div { div.row.spread { p.eyebrow { (class.name) }
                @if class.status == Status::Lobby && said.check_in.is_some() { span.badge.good { "Checked in" } } @else { (status(class)) }
            } h1 { (workout.name) } }
            (check_in::urgent(said))
            (summary(&attendee, said))
            (ui::notices(if said.on_hold { "warn" } else { "info" }, notices))
        }
        (station::panel(stations.as_ref().and_then(|it| it.lap.as_ref())))
        div #workout .stack data-live {
            @if exercises.is_empty() && said.on_hold {
                (ui::empty(Icon::PEOPLE, "No training today", "Your clinician will tell you when you can start again.", html! {}))
            } @else if exercises.is_empty() && class.status == Status::Lobby {
                (ui::empty(Icon::CHECK, "You're checked in", "Your workout shows here as soon as your coach has planned the class.", html! {}))
            } @else if exercises.is_empty() {
                (ui::empty(Icon::PEOPLE, "Nothing is planned for you", "Have a word with your coach.", html! {}))
            } @else {
                @for advice in &workout.advice { p.notice.info.no-print { (advice) } }
                (drills("Warm-up", &workout.warmup))
            }
        }
        (screen)
        div #cooldown .stack data-live { @if !exercises.is_empty() { (drills("Cool-down", &workout.cooldown)) } }
        (offline())
    };
    let page = logging::equipped(attendee.page("My workout", content));
    if stations.is_some() { page.with("timer.js").with("station.css") } else { page }.ok()
}

async fn rate(attendee: Attendee, form: Form) -> Result {
    attendee.run(attendee.decode::<RateExercise>(&form)?).await?;
    see(&attendee.home)
}

/// What Spotter understood, so that they can put it right.
fn summary(attendee: &Attendee, said: &ClassCheckIn) -> Markup {
    html! {
        @if let Some(check_in) = &said.check_in && said.class.status != Status::Finished {
            div.row {
                (check_in::badges(check_in))
                a.button.quiet href={ (attendee.home) "/check-in" } { "Change my check-in" }
            }
            @let open = |it: &&String| !check_in.is_ticked(it);
            @let questions = check_in.questions.iter().filter(open).map(|it| format!("{it} Tell your coach."));
            @let unread = check_in.unread.iter().filter(open).map(|it| format!("Your coach will read this: “{it}”."));
            div.stack.tight.no-print.alerts { (ui::notices("warn", questions)) (ui::notices("info", unread)) }
        }
    }
}

fn drills(title: &str, drills: &[OwnDrill]) -> Markup {
    html! {
        @if !drills.is_empty() {
            section.card {
                h2 { (title) }
                ul.list {
                    @for drill in drills {
                        li.drill {
                            @if drill.guide.figure().is_some() {
                                details.grow { summary { (drill.words) } (guide::moving(&drill.guide, &drill.name)) }
                            } @else { span.grow { (drill.words) } }
                            (guide::video(&drill.guide, Default::default()))
                        }
                    }
                }
            }
        }
    }
}

/// Where an exercise stands in the class, and the buttons that rate it.
fn extras(home: &str, workout: &ClassWorkout, card: &Card) -> Extras {
    let takes_reps =
        workout.stations.iter().any(|it| it.counted_in_reps.contains(&card.exercise_id));
    let own = workout.exercises.iter().find(|exercise| exercise.id == card.exercise_id);
    let Some(ClassExercise { id, name, block, done, replaced, rating, .. }) = own else {
        return Extras { takes_reps, ..Extras::default() };
    };
    let is_now =
        workout.class.status == Status::Running && round_name(&workout.class) == block && !done;
    // A swap of their own was never in a round.
    let was_in_round =
        workout.sheet.blocks.iter().any(|it| it.name.as_ref() == Some(block) && it.kind.is_some());
    let is_dropped = *replaced && (was_in_round || card.instead_of.is_none());
    let standings =
        [(is_now, "Now"), (is_dropped, "No longer in your plan"), (*done && !replaced, "Done")];
    let rate = |choice: Rating, label: &str| {
        let is_set = *rating == choice;
        html! {
            button.quiet.(choice) name="rating" value=(if is_set { Rating::Neutral } else { choice })
                aria-pressed=(is_set) aria-label={ (label) " " (name) } title=(label) { (Icon::THUMB) }
        }
    };
    Extras {
        lead: None,
        is_now,
        is_dropped,
        takes_reps,
        standing: standings.into_iter().find_map(|(holds, words)| holds.then_some(words)),
        actions: html! {
            form.rating method="post" action={ (home) "/rating" } data-inplace {
                (ui::hidden("exercise", id)) (rate(Rating::Like, "Like")) (rate(Rating::Dislike, "Dislike"))
            }
        },
    }
}
