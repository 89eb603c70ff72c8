//! Asking whether somebody who is being added is on record already.

use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_ops::athletes::{AddAthlete, AthleteFields, ShowAthlete};

use crate::server::Failure;
use crate::web::{Form, Viewer};

/// An id typed on a form, such as a clinic's reference, doesn't say that they are somebody new.
pub fn read(form: &Form) -> Result<AddAthlete, Failure> {
    let fields: AthleteFields = form.decode()?;
    Ok(AddAthlete(AthleteFields { new: fields.new.or(Some(false)), ..fields }))
}

/// The athletes whom a refused addition may be. Empty for any other failure.
pub async fn namesakes(viewer: &Viewer, failure: Option<&Failure>) -> Vec<Athlete> {
    let faults = failure.iter().flat_map(|failure| &failure.error.details);
    let asking =
        faults.filter(|it| matches!(it.code, Code::NamesakeOnRecord | Code::AmbiguousAthlete));
    let ids: Vec<UserId> = asking.flat_map(|fault| &fault.suggestions).map(UserId::new).collect();
    let mut found = Vec::new();
    for id in ids {
        let shown = viewer.run(ShowAthlete { athlete: Some(id) }).await;
        found.extend(shown.map(|shown| shown.athlete));
    }
    found
}

/// Goes inside the form that was refused. `choose` draws the way to go on with one of `namesakes`.
pub fn question(
    namesakes: &[Athlete],
    (question, somebody_else): (&str, &str),
    choose: impl Fn(&Athlete, &str) -> Markup,
) -> Markup {
    html! {
        div.notice.warn.stack.tight role="alert" {
            b { (question) }
            @for each in namesakes {
                (choose(each, &each.name_and_id()))
            }
            button name="new" value="true" { (somebody_else) }
        }
    }
}

/// The question and its last answer.
pub const IN_ENGLISH: (&str, &str) =
    ("Is this somebody who is on record already?", "No, add somebody new");
