//! `spotter athletes add` with a member list.

use clap::Args;
use spotter_core::text::{self, counted};
use spotter_formats::Source;
use spotter_formats::table::date::DateOrder;
use spotter_ops::athletes::{
    HasCondition, ImportMembers, ImportedMember, MemberImport, Outcome, SamePerson,
};

use crate::cli::output;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For a member list")]
pub struct ListFlags {
    /// Show who is new, on record or in doubt, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// The person on this line is that athlete, or the only one whom they could be; repeat for more
    #[arg(long, value_name = "LINE[=ID]")]
    same_person: Vec<SamePerson>,
    /// The people on these lines are nobody on record
    #[arg(long, value_name = "LINES", value_delimiter = ',')]
    new_person: Vec<usize>,
    /// Don't import the people on these lines
    #[arg(long, value_name = "LINES", value_delimiter = ',')]
    leave_out: Vec<usize>,
    /// Everybody with one athlete's very name, and nothing against it, is that athlete
    #[arg(long)]
    same_names: bool,
    /// Import cancelled and inactive members too
    #[arg(long)]
    include_inactive: bool,
    /// The person on this line has that condition, with its due date or first day; repeat for more
    #[arg(long, value_name = "LINE=CONDITION[:DATE]")]
    has_condition: Vec<HasCondition>,
    /// Copy what the list says of each person's health to their notes, which they can read
    #[arg(long)]
    share_health_notes: bool,
    /// A column not to read; repeat for more
    #[arg(long, value_name = "HEADING")]
    ignore_column: Vec<String>,
    /// How to read dates of birth such as 03/04/1990, if none of them settles it
    #[arg(long, value_name = "day-first|month-first|year-first")]
    date_order: Option<DateOrder>,
}

impl ListFlags {
    pub fn request(self, file: Source) -> ImportMembers {
        ImportMembers {
            dry_run: self.dry_run,
            same_person: self.same_person,
            new_person: self.new_person,
            leave_out: self.leave_out,
            same_names: self.same_names,
            include_inactive: self.include_inactive,
            has_condition: self.has_condition,
            share_health_notes: self.share_health_notes,
            ignore_column: self.ignore_column,
            date_order: self.date_order,
            ..ImportMembers::new(file)
        }
    }
}

pub fn render(report: &MemberImport) -> String {
    let MemberImport { matched, in_doubt, left_out, .. } = report;
    let added = counted(report.added, "athlete");
    let mut lines = vec![match report.dry_run {
        true => format!(
            "Would add {added}; {matched} on record, {in_doubt} in doubt, {left_out} left out. \
             Nothing was stored."
        ),
        false => format!("Added {added}; {matched} on record already, {left_out} left out."),
    }];
    if !report.columns_left_out.is_empty() {
        lines.push(format!("Columns left out: {}.", text::list(&report.columns_left_out, "and")));
    }
    for (outcome, title) in [
        (Outcome::New, "New"),
        (Outcome::Matched, "On record"),
        (Outcome::LeftOut, "Left out"),
        (Outcome::InDoubt, "In doubt"),
    ] {
        lines.extend(report.with(outcome).next().map(|_| format!("\n{title}, by line:")));
        lines.extend(report.with(outcome).map(person));
    }
    if *in_doubt > 0 {
        let how =
            "\nSettle each with --same-person LINE[=ID], --new-person LINE or --leave-out LINE.";
        lines.push(how.to_owned());
    }
    if report.same_names > 0 {
        let count = report.same_names;
        lines.push(format!("--same-names settles the {count} with one athlete's very name."));
    }
    lines.push(String::new());
    lines.push(output::warnings(&report.warnings));
    lines.join("\n")
}

fn person(member: &ImportedMember) -> String {
    let (reason, athlete) = (member.reason.as_deref().unwrap_or_default(), member.athlete.as_ref());
    let is_telling = |id: &&_| Some(*id) != member.id.as_ref() && id.to_string() != member.name;
    let detail = match member.outcome {
        Outcome::InDoubt => format!(" may be {}: {reason}", member.may_be()),
        Outcome::LeftOut => format!(": {reason}"),
        _ => athlete.filter(is_telling).map(|id| format!(", as {id}")).unwrap_or_default(),
    };
    let limits = member.limits.iter().map(|limit| format!("Limit added: {limit}"));
    let remarks = member.remarks.iter().map(|remark| format!("{remark} (not kept)"));
    let questions = member.conditions.iter().filter(|it| !it.is_confirmed).map(|it| {
        let date = it.needs.map(|field| format!(":{}_DATE", field.to_string().to_uppercase()));
        let answer = format!("{}={}{}", member.line, it.condition, date.unwrap_or_default());
        format!("? {}: is that so? If it is, give --has-condition {answer}", it.name)
    });
    let notes = member.health.iter().cloned().chain(limits).chain(questions).chain(remarks);
    let notes: String = notes.flat_map(|note| ["\n         ".to_owned(), note]).collect();
    format!("{:>5}  {}{detail}{notes}", member.line, member.described())
}
