//! Who on a member list is new, on record, in doubt or left out: before it is stored, and after.

use std::collections::HashMap;

use maud::{Markup, html};
use spotter_core::catalog::DateField;
use spotter_core::text::{self, counted};
use spotter_ops::athletes::{ImportedMember, MemberImport, Outcome};

use super::{DATE, HAS_CONDITION, LEAVE_OUT, LINE, NEW, PATH, SAME};
use crate::web::athlete::path;
use crate::web::{Form, ui};

/// A longer list is folded away until it is tapped.
const SHOWN: usize = 12;

/// The inside of the form that settles and stores the list.
pub fn fields(report: &MemberImport, form: &Form) -> Markup {
    let answers: HashMap<&str, &str> = form.under(LINE).collect();
    let groups = [
        (Outcome::InDoubt, "In doubt", report.in_doubt),
        (Outcome::New, "New", report.added),
        (Outcome::Matched, "On record", report.matched),
        (Outcome::LeftOut, "Left out", report.left_out),
    ];
    let columns = report.columns_read.iter().map(String::as_str).chain(form.all("ignore_column"));
    let again = html! { button { "Update the preview" } };
    html! {
        section.card.stack {
            div.stats { @for (_, title, count) in groups { div.stat { b { (count) } small { (title) } } } }
            @if report.in_doubt > 0 { p.notice.warn role="alert" { "Nothing is stored until you say who each person in doubt is." } }
            (summary(report))
            @if report.same_names > 0 || !form.get("same_names").is_empty() {
                (form.check("same_names", "Anybody with exactly the name of one athlete is that athlete"))
            }
            (form.check("include_inactive", "Import cancelled and inactive members too"))
            @if report.members.iter().any(|it| !it.health.is_empty()) {
                (form.check("share_health_notes", "Copy health notes to each profile, where the member can read them"))
            }
            details { summary { "Leave out more columns" } (form.chips("checkbox", "ignore_column", "Don't read", columns.map(|it| (it, it)))) }
            (again)
        }
        @for (outcome, title, count) in groups {
            @if count > 0 {
                details.card open[count <= SHOWN || outcome == Outcome::InDoubt || report.with(outcome).any(|it| !it.conditions.is_empty())] {
                    summary { (title) " (" (count) ")" }
                    div.stack.rows {
                        @for member in report.with(outcome) {
                            (person(member, answers.get(member.line.to_string().as_str()).copied(), form))
                        }
                    }
                }
            }
        }
        div.row.at-hand {
            button.primary.large.grow name="import" value="true" { "Import" }
            a.button.large href=(PATH) { "Another file" }
        }
    }
}

fn summary(report: &MemberImport) -> Markup {
    html! {
        @if !report.columns_left_out.is_empty() {
            p { b { "Columns left out: " } (text::list(&report.columns_left_out, "and")) "." }
        }
        (ui::notices("warn", report.warnings.iter().map(|warning| &warning.message)))
    }
}

fn person(member: &ImportedMember, answer: Option<&str>, form: &Form) -> Markup {
    let on_record = member.candidates.iter();
    let same = on_record
        .map(|it| (format!("{SAME}{}", it.id), format!("Same person as {}", it.described())));
    let earlier =
        member.repeats_line.map(|line| (SAME.to_owned(), format!("Same person as on line {line}")));
    let new = (!member.is_certain).then(|| (NEW.to_owned(), "New person".to_owned()));
    let choices =
        same.chain(earlier).chain(new).chain([(LEAVE_OUT.to_owned(), "Leave out".to_owned())]);
    // What happens with no answer is sent as none, so that it can still follow the boxes above.
    let unasked = match (member.outcome, &member.athlete) {
        _ if answer.is_some() => None,
        (Outcome::New, _) => Some(NEW.to_owned()),
        (Outcome::Matched, Some(id)) => Some(format!("{SAME}{id}")),
        (Outcome::LeftOut, _) => Some(LEAVE_OUT.to_owned()),
        _ => None,
    };
    html! {
        div.stack.tight {
            label.field {
                span { (member.described()) }
                small { "Line " (member.line) @if let Some(reason) = &member.reason { ": " (reason) } }
                @if !member.name.is_empty() {
                    select name={ (LINE) (member.line) } {
                        @if member.outcome == Outcome::InDoubt { option value="" { "Say who this is" } }
                        @for (value, label) in choices {
                            @let is_unasked = unasked.as_ref() == Some(&value);
                            option value=(if is_unasked { "" } else { &value }) selected[is_unasked || answer == Some(&value)] { (label) }
                        }
                    }
                }
                @if member.outcome == Outcome::InDoubt { small { "May be " (member.may_be()) "." } }
            }
            (notes(member))
            @for asked in &member.conditions {
                @let answer = format!("{}={}", member.line, asked.condition);
                @let date_field = format!("{DATE}{answer}");
                (form.chips("checkbox", HAS_CONDITION, "Do they have this? A tick adds it to their limits", [(&answer, &asked.name)]))
                @if let Some(needs) = asked.needs {
                    (form.field("date", &date_field, if needs == DateField::Due { "Due date" } else { "Since" }))
                }
            }
        }
    }
}

fn notes(member: &ImportedMember) -> Markup {
    html! {
        @for line in &member.health { p.notice.warn { (line) } }
        @if !member.limits.is_empty() { div.row { @for limit in &member.limits { span.badge.warn { (limit) } } } }
        @for remark in &member.remarks { small { (remark) " (not kept)" } }
    }
}

/// What was stored, and whose limits are worth a look.
pub fn done(report: &MemberImport) -> Markup {
    let has_notes = |it: &&ImportedMember| !it.health.is_empty() || !it.remarks.is_empty();
    let noted = report.members.iter().filter(has_notes);
    let noted: Vec<_> = noted.filter_map(|it| Some((it, it.athlete.as_ref()?))).collect();
    html! {
        section.card.stack {
            p.notice.good role="status" {
                b { "Added " (counted(report.added, "athlete")) "." }
                (report.matched) " on record already, " (report.left_out) " left out."
            }
            (summary(report))
            a.button.primary href="/athletes" { "See the athletes" }
        }
        @if !noted.is_empty() {
            section.card.stack {
                h2 { "Limits to check" }
                div.stack.rows {
                    @for (member, athlete) in noted {
                        div.stack.tight {
                            a.button href=(path(athlete, "/limits")) target="_blank" { (member.described()) }
                            (notes(member))
                            @for asked in member.conditions.iter().filter(|it| !it.is_confirmed) { small { (asked.name) " is not among their limits." } }
                        }
                    }
                }
            }
        }
    }
}
