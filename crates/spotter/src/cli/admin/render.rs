//! The tables that `spotter admin` prints.

use spotter_core::access::Account;
use spotter_core::ids::UserId;
use spotter_ops::accounts::{AuditPage, TokenPage};
use spotter_ops::oauth::GrantPage;

use crate::cli::output;

pub fn accounts(accounts: &[Account]) -> String {
    let rows = accounts.iter().map(|Account { id, name, role, email }| {
        [id.to_string(), name.clone(), role.to_string(), email.clone().unwrap_or_default()]
    });
    output::table(&["Id", "Name", "Role", "Email"]).add_rows(rows).trim_fmt()
}

pub fn tokens(page: &TokenPage) -> String {
    let rows = page.tokens.iter().map(|token| {
        let holder = format!("{}{}", token.account, by_assistant(token.assistant));
        [token.id.to_string(), token.name.clone(), holder, format!("{:.0}", token.created)]
    });
    let table = output::table(&["Id", "Name", "Account", "Made"]).add_rows(rows).trim_fmt();
    table + &more(page.next.as_ref())
}

pub fn grants(page: &GrantPage) -> String {
    let rows = page.grants.iter().map(|grant| {
        let assistant = format!("{} ({})", grant.client_name, grant.returns_to);
        let active = format!("{:.0}", grant.renewed);
        [grant.id.to_string(), assistant, grant.account_name.clone(), active]
    });
    let table =
        output::table(&["Id", "Assistant", "Account", "Last active"]).add_rows(rows).trim_fmt();
    table + &more(page.next.as_ref())
}

pub fn audit(page: &AuditPage) -> String {
    let rows = page.entries.iter().map(|entry| {
        let actor = &entry.actor;
        let name = |id: &UserId| page.names.get(id).cloned().unwrap_or_else(|| id.to_string());
        let who = format!("{} {}{}", actor.role, name(&actor.id), by_assistant(actor.is_assistant));
        let what = format!("{}: {}", entry.action, entry.details.join(", "));
        let athlete = entry.athlete.as_ref().map(name).unwrap_or_default();
        [format!("{:.0}", entry.at), who, athlete, what.trim_end_matches(": ").to_owned()]
    });
    let table = output::table(&["When", "Who", "Athlete", "What"]).add_rows(rows).trim_fmt();
    table + &more(page.next)
}

fn by_assistant(is_assistant: bool) -> &'static str {
    if is_assistant { " (assistant)" } else { "" }
}

pub fn more(next: Option<impl std::fmt::Display>) -> String {
    next.map(|next| format!("\nThere are more: add --after {next}")).unwrap_or_default()
}
