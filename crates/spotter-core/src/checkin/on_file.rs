//! What another system has on file about somebody's health, under a heading such as "Injuries".

use super::{answer, parse};
use crate::catalog::{Catalog, Demand, Joint, ruled_out};
use crate::fault::Fault;
use crate::select::Client;
use crate::text;
use crate::vocab::Set;

/// Under a heading with one of these, "no" is the bad news.
const PERMISSIONS: [&str; 6] = ["clear", "certifi", "attest", "approv", "fit_to", "consent"];

/// One cell that may bear on what somebody can do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OnFile {
    pub heading: String,
    pub text: String,
    /// The text as a list.
    pub items: Vec<String>,
    /// The text as a yes or a no.
    pub says: Option<bool>,
    /// Whether its heading or a word in it shows that it is about health.
    pub is_about_health: bool,
}

impl OnFile {
    /// The limits that it states, which may be none. It is `None` if it says nothing of health.
    pub fn limits(&self, catalog: &Catalog) -> Result<Option<Client>, Fault> {
        let heading = text::key(&self.heading);
        if self.says == Some(false) || self.items.is_empty() || answer::is_denial(&self.text) {
            let is_permission = PERMISSIONS.iter().any(|word| heading.contains(word));
            return Ok((self.is_about_health && is_permission).then(Client::default));
        }
        let ticked = (self.says == Some(true)).then_some(std::slice::from_ref(&self.heading));
        let items = ticked.unwrap_or(&self.items);
        let mut listed = Client::default();
        let mut rest = Vec::new();
        for item in items {
            if let Ok(joints) = Set::<Joint>::parse([item]) {
                listed.avoid_joints |= joints;
            } else if let (true, Ok(demands)) = (self.is_about_health, Set::<Demand>::parse([item]))
            {
                listed.avoid_demands |= demands;
            } else if heading.starts_with("avoid") && ruled_out(catalog, item).is_ok() {
                listed.exercise_requests.avoid.push(item.clone());
            } else {
                rest.push(item);
            }
        }
        if rest.is_empty() {
            return Ok(Some(listed));
        }
        let read = parse(if ticked.is_some() { &self.heading } else { &self.text }, catalog)?;
        listed.avoid_joints |= read.preferences.avoid_joints;
        listed.avoid_demands |= read.preferences.avoid_demands;
        listed.exercise_requests.avoid.extend(read.preferences.exercise_requests.avoid);
        let tells_of_health = self.is_about_health
            || listed != Client::default()
            || read.urgent.is_some()
            || !read.conditions.is_empty()
            || !read.questions.is_empty();
        Ok(tells_of_health.then_some(listed))
    }

    /// `Injuries: left knee`, on one line.
    pub fn line(&self) -> String {
        let line = format!("{}: {}", self.heading.trim_end_matches(':'), self.text);
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
