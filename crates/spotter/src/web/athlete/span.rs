//! How much of a history a page adds up: its latest year, unless all of it is asked for.

use jiff::civil::Date;
use maud::{Markup, html};
use spotter_ops::history::{OfLatestYear, Review, Reviewed};

use crate::web::{Form, Result, Viewer};

const ALL_TIME: &str = "_all_time";

#[derive(Clone, Copy)]
pub enum Span {
    /// The year is all that there is.
    Whole,
    Since(Date),
    AllTime,
}

pub async fn read<O>(viewer: &Viewer, form: &Form, review: O) -> Result<(O::Reply, Span)>
where
    O: Review<Reply: 'static> + 'static,
{
    if !form.get(ALL_TIME).is_empty() {
        return Ok((viewer.run(review).await?, Span::AllTime));
    }
    let Reviewed { reply, since } = viewer.run(OfLatestYear(review)).await?;
    Ok((reply, since.map_or(Span::Whole, Span::Since)))
}

impl Span {
    /// Says what the page at `path` covers, and offers the other span.
    pub fn choice(self, path: &str) -> Markup {
        let (covered, other, label) = match self {
            Self::Whole => return html! {},
            Self::Since(day) => {
                (format!("Since {}", day.strftime("%-d %b %Y")), Self::AllTime, "Show all time")
            }
            Self::AllTime => ("All time".to_owned(), Self::Whole, "Show the latest year"),
        };
        html! { div.row.spread { h2 { (covered) } a.button href=(other.link(path)) { (label) } } }
    }

    /// `address`, for the same span.
    pub fn link(self, address: &str) -> String {
        let joiner = if address.contains('?') { '&' } else { '?' };
        match self {
            Self::AllTime => format!("{address}{joiner}{ALL_TIME}=true"),
            _ => address.to_owned(),
        }
    }
}
