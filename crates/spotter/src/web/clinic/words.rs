//! Saying things in the clinic's language. Clinical terms are worded in `spotter_core::rehab`.

use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::care::{Protocol, Urgency};
use spotter_core::catalog::Demand;
use spotter_core::code::Code;
use spotter_core::rehab::Worded;
use spotter_core::vocab::{Set, Vocabulary};
use spotter_core::warning::Warning;
use spotter_formats::words::{Say, Values};
use spotter_ops::rehab::VisitSummary;

use super::Clinic;
use crate::server::Failure;
use crate::web::ui;

impl Clinic {
    pub fn say(&self, id: &'static str) -> &'static str {
        self.language.say(id)
    }

    pub fn say_with<const N: usize>(&self, id: &'static str, values: Values<'_, N>) -> String {
        self.language.say_with(id, values)
    }

    pub fn word(&self, word: impl Worded) -> &'static str {
        word.wording(self.language)
    }

    /// For `Form::chips`.
    pub fn options<T: Vocabulary + Worded>(&self) -> Vec<(&'static str, &'static str)> {
        T::ALL.iter().map(|&word| (word.as_str(), self.word(word))).collect()
    }

    pub fn flag(&self, protocol: &Protocol, id: &str) -> String {
        protocol.red_flag(id).map_or(id, |flag| flag.label.get(self.language)).to_owned()
    }

    pub fn flag_options<'a>(
        &self,
        protocol: &'a Protocol,
        urgency: Urgency,
    ) -> Vec<(&'a str, &'a str)> {
        let flags = protocol.all_red_flags().into_iter().filter(|flag| flag.urgency == urgency);
        flags.map(|flag| (flag.id.as_str(), flag.label.get(self.language))).collect()
    }

    pub fn date_pattern(&self) -> &'static str {
        self.say("pattern-date")
    }

    pub fn day(&self, day: Date) -> String {
        day.strftime(self.date_pattern()).to_string()
    }

    pub fn birthday(&self, athlete: &Athlete) -> Option<String> {
        let day = self.day(athlete.personal.date_of_birth?);
        Some(self.say_with("patient-born", [("day", day.into())]))
    }

    pub fn visit_name(&self, number: u32) -> String {
        self.say_with("visit-name", [("number", number.into())])
    }

    pub fn warnings<'a>(&self, warnings: impl IntoIterator<Item = &'a Warning>) -> Markup {
        ui::notices("warn", warnings.into_iter().map(|it| self.gist(it.code) + &it.message))
    }

    /// What is ruled out comes first, in a box of its own.
    pub fn objections(&self, visit: &VisitSummary) -> Markup {
        let (ruled_out, rest): (Vec<_>, Vec<_>) =
            visit.warnings.iter().partition(|it| it.code == Code::RuledOut);
        html! {
            (ui::notices("bad", ruled_out.iter().map(|it| self.gist(it.code) + &it.message)))
            (self.warnings(rest))
        }
    }

    pub fn error(&self, failure: Option<&Failure>) -> Markup {
        let gist = failure.map(|it| self.gist(it.error.code)).filter(|gist| !gist.is_empty());
        html! {
            @if let Some(gist) = gist { p.notice.bad { (gist) } }
            (ui::error(failure))
        }
    }

    pub fn restrictions(&self, demands: Set<Demand>) -> Markup {
        html! {
            section.card.stack.tight {
                h2 { (self.say("restrictions-title")) }
                @if demands.is_empty() { p { (self.say("restrictions-none")) } }
                div.row { @for demand in demands.iter() { span.badge.warn { (self.word(demand)) } } }
                p.muted {
                    (self.say("restrictions-note"))
                }
            }
        }
    }

    fn gist(&self, code: Code) -> String {
        self.say_with("gist", [("code", code.as_str().into())])
    }
}
