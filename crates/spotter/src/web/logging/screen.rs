//! A worksheet as cards of sets to tick.

use maud::{Markup, Render, html};
use serde_json::json;
use spotter_core::history::{BlockType, SetDone, SetKind};
use spotter_core::rehab::Language;
use spotter_core::vocab::Vocabulary;
use spotter_core::worksheet::{Block, Card, Line, Worksheet};
use spotter_formats::words::Say;

use super::editor;
use super::words::{self, Wording};
use crate::web::{escaped, guide, ui};

pub struct Screen<'a> {
    pub sheet: &'a Worksheet,
    /// Where its changes are posted.
    pub inbox: String,
    /// It is being done now, so a set starts the rest timer.
    pub is_live: bool,
    /// Only a care plan is in any but English.
    pub language: Language,
    /// What its page adds to the card of a planned exercise.
    pub extras: &'a dyn Fn(&Card) -> Extras,
}

#[derive(Default)]
pub struct Extras {
    /// The coach has called it.
    pub is_now: bool,
    /// The coach has put something else in its place.
    pub is_dropped: bool,
    /// Its sets are timed, and their reps may be logged too.
    pub takes_reps: bool,
    /// A few words on where it stands.
    pub standing: Option<&'static str>,
    /// Buttons beside its name.
    pub actions: Markup,
    /// How to do it, above its sets and in place of its notes.
    pub lead: Option<Markup>,
}

impl Render for Screen<'_> {
    fn render(&self) -> Markup {
        let Worksheet { blocks, unit, name, is_care, .. } = self.sheet;
        html! {
            div #worksheet .stack data-live data-inbox=(self.inbox) data-unit=(unit) data-title=[name]
                data-timed[self.is_live] data-care[*is_care] {
                @for block in blocks { (self.block(block)) }
                template { (self.stop_notice()) }
            }
            noscript { p.notice.warn { "Logging sets needs JavaScript." } }
            (editor::controls(self.language, *is_care))
        }
    }
}

impl Screen<'_> {
    fn wording(&self, card: &Card) -> Wording {
        let Worksheet { unit, is_care, .. } = *self.sheet;
        Wording { unit, is_assisted: card.is_assisted, is_care, language: self.language }
    }

    /// The script shows it too, as soon as the pain is entered.
    fn stop_notice(&self) -> Markup {
        html! {
            p.notice.bad.too-painful role="alert" {
                @if self.sheet.is_care { (self.language.say("set-stop-for-today")) }
                @else { "That is too much pain. Stop this exercise, and see a clinician." }
            }
        }
    }

    fn block(&self, block: &Block) -> Markup {
        let usual = block.kind.map(|kind| match kind {
            BlockType::Warmup => "Warm-up".to_owned(),
            BlockType::Cooldown => "Cool-down".to_owned(),
            other => ui::capitalised(&other.label()),
        });
        let title = block.name.clone().or(usual.filter(|_| self.sheet.blocks.len() > 1));
        html! {
            @if title.is_some() || block.timing.is_some() {
                div.row.spread.block-title {
                    p.eyebrow { (title.unwrap_or_default()) }
                    @if let Some(timing) = &block.timing { span.badge.info { (ui::capitalised(timing)) } }
                }
            }
            @for choices in block.exercises.chunk_by(|_, next| next.instead_of.is_some()) {
                div.choices.stack.tight data-block=[block.kind] { @for card in choices { (self.card(card, choices)) } }
            }
        }
    }

    /// One of the `choices` for a place in the workout, of which the first is the plan's.
    fn card(&self, card: &Card, choices: &[Card]) -> Markup {
        let Extras { is_now, is_dropped, takes_reps, standing, actions, lead } =
            (self.extras)(card);
        let wording = self.wording(card);
        let (is_swap, is_open) = (card.instead_of.is_some(), !card.is_withheld && !card.is_stopped);
        let rest = card.sets.iter().rev().find_map(|line| line.target?.rest_seconds);
        let labels = [
            (is_swap && !is_dropped).then(|| format!("In place of {}", choices[0].name)),
            card.superset.map(|number| format!("Superset {}", number + 1)),
            standing.map(str::to_owned),
        ];
        let labels: Vec<_> = labels.into_iter().flatten().collect();
        html! {
            section.card.stack.tight.exercise.now[is_now] data-exercise=(card.exercise_id)
                data-assisted[card.is_assisted] data-dropped[is_dropped] data-takes-reps[takes_reps] data-superset=[card.superset]
                data-stop-at=[card.stop_at_pain] data-stopped[card.is_stopped]
                hidden[is_swap && card.sets.iter().all(|line| line.done.is_none())] {
                div.sheet-top {
                    div.grow { @if !labels.is_empty() { p.eyebrow { (labels.join(" · ")) } } h2 { (card.name) } }
                    (actions)
                }
                @if !card.is_withheld { (self.how_to(card, lead.is_some())) }
                @if let Some(lead) = &lead { (lead) }
                @if card.is_withheld {
                    p.notice.warn { "Leave this out: a limit now rules it out." }
                } @else if let Some(advice) = &card.advice {
                    p.notice.warn { (advice) }
                }
                @if let Some(reason) = card.reason.as_ref().filter(|_| is_open) { p.reason { (ui::capitalised(reason)) } }
                @if let Some(last) = &card.last_time {
                    p.last-time { (last.date.strftime(self.language.say("set-pattern-last-time"))) b { (wording.all(&last.sets)) } }
                }
                ol.sets { @for at in 0..card.sets.len() { (line(card, at, wording, lead.is_some())) } }
                @if card.is_stopped { (self.stop_notice()) }
                @if !card.notes.is_empty() && lead.is_none() { small { (card.notes.join(" ")) } }
                div.row.card-foot {
                    small.grow { @if let Some(rest) = rest.filter(|&rest| rest > 0) { (self.language.say("set-rest")) " " (wording.duration(rest)) } }
                    @if is_open {
                        button.quiet data-add { @if self.sheet.is_care { (self.language.say("set-add-a-round")) } @else { (self.language.say("set-add-a-set")) } }
                    }
                }
                @if !is_swap && !card.is_stopped && choices.len() > 1 { (self.swaps(choices)) }
            }
        }
    }

    /// A workout has many cards, and its page must stay light. So a planned exercise's moving figure
    /// is fetched when its steps are opened, and a swap has no steps. Nor has one that `is_explained`.
    fn how_to(&self, card: &Card, is_explained: bool) -> Markup {
        let has_figure = card.guide.figure().is_some();
        let has_steps = has_figure && !is_explained && card.instead_of.is_none();
        html! {
            @if has_figure || card.guide.video.is_some() {
                div.guide {
                    @if has_steps { (guide::still(&card.guide, &card.name)) } @else { (guide::moving(&card.guide, &card.name)) }
                    div {
                        @if has_steps {
                            details id={ "how-" (escaped(&card.exercise_id)) } {
                                summary { "How to do it" }
                                (guide::moving(&card.guide, &card.name))
                                (guide::steps(&card.guide))
                            }
                        }
                        (guide::video(&card.guide, self.language))
                    }
                }
            }
        }
    }

    /// The script moves it to the card that is chosen.
    fn swaps(&self, choices: &[Card]) -> Markup {
        html! {
            details.swaps id={ "swap-" (escaped(&choices[0].exercise_id)) } {
                summary { "Swap" span.unseen { " " (choices[0].name) } }
                @for card in choices.iter().filter(|card| !card.is_withheld) {
                    @let wording = self.wording(card);
                    button data-choose=(card.exercise_id) {
                        (guide::still(&card.guide, &card.name))
                        span.grow {
                            (card.name)
                            @if let Some(target) = card.sets.iter().rev().find_map(|line| line.target) { small { (wording.target(&target)) } }
                        }
                    }
                }
            }
        }
    }
}

/// A page has about a hundred of these, so their icons and labels are left to the style and script.
fn line(card: &Card, at: usize, wording: Wording, is_explained: bool) -> Markup {
    let (line @ Line { target, done, .. }, above) = (&card.sets[at], &card.sets[..at]);
    let is_ramp = line.kind == SetKind::Warmup;
    let number = above.iter().filter(|it| (it.kind == SetKind::Warmup) == is_ramp).count() + 1;
    let (words, mut details) = match (done, target) {
        (Some(set), _) => (wording.done(set), words::report(set)),
        (None, Some(dose)) => {
            (wording.target(dose), if is_explained { Vec::new() } else { words::manner(dose) })
        }
        (None, None) => Default::default(),
    };
    let is_reloaded = above.last().is_none_or(|it| it.plates != line.plates || it.done.is_some());
    details.extend(line.plates.clone().filter(|_| done.is_none() && is_reloaded));
    details.splice(..0, is_ramp.then(|| "Ramp-up".to_owned()));
    let as_written = target.as_ref().map(SetDone::as_written);
    let lacks = match &as_written {
        Some(set) if !set.is_measured() || target.is_some_and(|it| it.amrap) => Some("amount"),
        Some(set) if set.weight.is_none() && card.needs_weight => Some("weight"),
        _ => None,
    };
    let range =
        target.and_then(|it| it.reps).filter(|it| it.min < it.max && lacks != Some("amount"));
    html! {
        li.set.ramp[is_ramp].done[done.is_some()]
            data-target=[as_written.map(|it| json!(it))] data-lacks=[lacks]
            data-rest=[target.and_then(|it| it.rest_seconds)]
            data-id=[done.as_ref().and_then(|set| set.id).map(|id| id.0)]
            data-done=[done.as_ref().map(|set| json!(SetDone::from(set)))] {
            button.words {
                span.number { @if is_ramp { "R" } (number) }
                span.grow { b { (words) } small { (details.join(" · ")) } }
            }
            button.tick data-least=[range.map(|reps| reps.min)] {}
            @if line.is_doubted {
                div.notice.warn.doubt {
                    p { "This weight looks mistyped. It sets no record and no load until you correct or confirm it." }
                    button data-confirm-weight { "It's right" }
                }
            }
        }
    }
}
