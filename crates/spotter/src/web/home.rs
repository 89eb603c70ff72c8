//! A member's home page: what they have to do today, what is next, and what they did last.

use maud::html;
use spotter_core::rehab::Language;
use spotter_formats::words::Say;
use spotter_ops::classes::{ListClasses, ShowTimetable, TimetableEntry};
use spotter_ops::plans::{ListProgrammes, ShowAgenda};
use spotter_ops::rehab::ShowHome;

use super::icons::Icon;
use super::{Result, Section, Viewer, agenda, athlete, logging, timetable, ui};

/// How many classes are listed of those to come: a week's, for somebody who trains every day.
const COMING: usize = 7;
/// How many of those that are over.
const EARLIER: usize = 3;

pub async fn show(viewer: &Viewer) -> Result {
    // Their classes stay in reach even if a limit or the catalogue stops their plans.
    let planned = viewer.run(ShowAgenda::default()).await;
    let (own, date) = (planned.as_ref().ok(), viewer.context.today());
    let entries = viewer.run(ShowTimetable::default()).await?.entries;
    let (current, coming): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.date == date);
    let limit = EARLIER.try_into().unwrap_or_default();
    let past = viewer.run(ListClasses { until: date.yesterday().ok(), after: None, limit }).await?;
    let earlier: Vec<TimetableEntry> = past.classes.iter().map(Into::into).collect();
    let mut time_off = Vec::new();
    if let Some(own) = own.filter(|own| own.has_programme) {
        let programmes = viewer.run(ListProgrammes { athlete: None }).await?.programmes;
        let card = |programme| athlete::bend::welcome_back(&own.athlete, programme, date);
        time_off.extend(programmes.iter().filter_map(card));
    }
    // Their care plan's page says whom to call.
    let mut whom_to_call = html! {};
    if own.is_some_and(|own| own.on_hold) && viewer.context.may_see_care() {
        let home = viewer.run(ShowHome::default()).await?;
        let address = logging::path(&home.athlete, &home.workout_id);
        whom_to_call = html! { @if !home.plans.is_empty() { a.button href=(address) { (Language::English.say("what-to-do")) " · " (Language::Chinese.say("what-to-do")) } } };
    }
    let content = html! {
        div.stack.narrow {
            (ui::heading("Today", &ui::day(date), html! {}))
            (ui::error(planned.as_ref().err()))
            @if own.is_some_and(|own| own.on_hold) {
                (ui::empty(Icon::PEOPLE, "No training today", "Please see your clinician before you train.", whom_to_call))
            } @else if current.is_empty() && time_off.is_empty() && own.is_some_and(|own| own.today.is_empty() && !own.stopped_by_pain) {
                (ui::empty(Icon::CALENDAR, "Nothing for today", "A class, a workout or a care plan shows here on its day.", html! {}))
            }
            @for card in time_off { (card) }
            @for class in current { (timetable::card(viewer, class)) }
            @if let Some(own) = own { (agenda::today(own)) (agenda::changes(own)) (agenda::other_days(own)) }
            @if let Some(own) = own {
                div.abreast {
                    a.button href=(athlete::path(&own.athlete, "/journal")) { "Write a note" }
                    a.button href=(athlete::path(&own.athlete, "/goals")) { "My goals" }
                }
            }
            (timetable::list(viewer, "Classes to come", coming.into_iter().take(COMING)))
            @if let Some(own) = own.filter(|own| !own.past.is_empty()) {
                h2 { "Past workouts" }
                (agenda::logs(&own.athlete, &own.past))
                a.button href=(athlete::path(&own.athlete, "/log#past")) { "All past workouts" }
            }
            (timetable::list(viewer, "Earlier classes", &earlier))
        }
    };
    let page = viewer.page(Section::Today, "Today", content);
    page.with("class.css").with("records.css").with("logging.css").ok()
}
