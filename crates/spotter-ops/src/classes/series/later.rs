//! Carrying a change to a series on to the dates that are classes already.

use spotter_core::caps;
use spotter_core::ids::UserId;
use spotter_core::series::{SeriesId, Term};
use spotter_core::session::{Place, TrainingSession};
use spotter_store::Writer;

use super::term_of;
use crate::classes::ClassHeading;
use crate::classes::tick::check_may_drop;
use crate::{Context, Result};

/// Puts those who are new among the regulars of `term` on its first `class`, unless that has begun.
pub async fn welcome(
    context: &Context,
    writer: &mut Writer,
    class: TrainingSession,
    before: &[UserId],
    term: &Term,
) -> Result<()> {
    if !is_to_come(context, &class) {
        return Ok(());
    }
    let roster = writer.roster(&class.id).await?;
    let joining = newcomers(&roster, before, &term.regulars);
    rewrite(context, writer, &class, class.clone(), &roster, (&joining, &[])).await
}

/// Brings the dates after the one with this `number` from their `old` terms to the `new` one.
///
/// Those that it doesn't have are removed. Gives the classes that keep what they had.
pub async fn follow(
    context: &Context,
    writer: &mut Writer,
    series: &SeriesId,
    number: u32,
    old: &[Term],
    new: Option<&Term>,
) -> Result<Vec<ClassHeading>> {
    let mut left_alone = Vec::new();
    for ((_, number), id) in writer.taken_dates(&[(series, number + 1)]).await? {
        let class = if let Some(id) = &id { writer.class(id).await? } else { None };
        match (class, new.filter(|term| term.day(number).is_some())) {
            (None, Some(_)) => {}
            (None, None) => writer.free_date(series, number).await?,
            (Some(class), _) if class.date < context.today() => {}
            (Some(class), _) if !is_to_come(context, &class) => left_alone.push((&class).into()),
            (Some(class), None) => {
                let roster = writer.roster(&class.id).await?;
                check_may_drop(context, &roster, class.date)?;
                writer.remove_class(&class.id).await?;
                writer.free_date(series, number).await?;
            }
            (Some(class), Some(new)) => {
                let old = term_of(old, number);
                if !follow_one(context, writer, &class, number, old, new).await? {
                    left_alone.push((&class).into());
                }
            }
        }
    }
    Ok(left_alone)
}

/// What was changed for this date alone stands: its settings, its coach, or who is on it.
///
/// False if it keeps its own settings.
async fn follow_one(
    context: &Context,
    writer: &mut Writer,
    class: &TrainingSession,
    number: u32,
    old: Option<&Term>,
    new: &Term,
) -> Result<bool> {
    if writer.coach_of(&class.id).await? == old.and_then(|old| old.coach.clone()) {
        writer.save_coach(&class.id, new.coach.as_ref()).await?;
    }
    let roster = writer.roster(&class.id).await?;
    let before = old.map_or(&[][..], |old| &old.regulars);
    let joining = newcomers(&roster, before, &new.regulars);
    let not_yet_in = roster.iter().filter(|place| place.check_in.is_none());
    let ids = not_yet_in.map(|place| place.athlete.id.clone());
    let leaving: Vec<_> =
        ids.filter(|id| before.contains(id) && !new.regulars.contains(id)).collect();

    // What was said at a check-in is for that day.
    let may_move = roster.iter().all(|place| place.check_in.is_none());
    let reshaped = new.reshape(class, number).filter(|after| {
        old.is_some_and(|old| !old.differs_from(class, number))
            && (after.date == class.date || (may_move && after.date >= context.today()))
    });
    let after = reshaped.unwrap_or_else(|| class.clone());
    let has_followed = !new.differs_from(&after, number);
    rewrite(context, writer, class, after, &roster, (&joining, &leaving)).await?;
    Ok(has_followed)
}

fn is_to_come(context: &Context, class: &TrainingSession) -> bool {
    class.date >= context.today() && !class.has_begun() && !class.is_finished
}

fn newcomers(roster: &[Place], before: &[UserId], regulars: &[UserId]) -> Vec<UserId> {
    let is_new =
        |id: &&UserId| !before.contains(id) && roster.iter().all(|it| it.athlete.id != **id);
    regulars.iter().filter(is_new).cloned().collect()
}

/// Stores `class` in place of what it was `before`, and asks the follow-up to mend any plan.
async fn rewrite(
    context: &Context,
    writer: &mut Writer,
    before: &TrainingSession,
    mut class: TrainingSession,
    roster: &[Place],
    (joining, leaving): (&[UserId], &[UserId]),
) -> Result<()> {
    if class == *before && joining.is_empty() && leaving.is_empty() {
        return Ok(());
    }
    let staying = roster.iter().map(|place| &place.athlete.id).filter(|id| !leaving.contains(id));
    let people: Vec<UserId> = staying.chain(joining).cloned().collect();
    caps::CLIENTS.check(people.len())?;
    writer.add_places(&class.id, joining).await?;
    for athlete in leaving {
        writer.remove_place(&class.id, athlete).await?;
    }
    if people.len() == joining.len() {
        class.plan = None;
    }
    match class.plan {
        Some(_) => writer.note_changed(people),
        None => writer.remove_shares(&class.id).await?,
    }
    class.forget_steps();
    class.note_edit(context.now());
    Ok(writer.save_class(&class).await?)
}
