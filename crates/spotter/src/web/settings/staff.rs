//! Who can sign in, and as what.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::access::Account;
use spotter_core::vocab::Vocabulary;
use spotter_ops::Role;
use spotter_ops::accounts::{AddAccount, ListAccounts, RemoveAccount, UpdateAccount};

use super::frame;
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, athlete, escaped, see, ui};

const PATH: &str = "/settings/staff";
/// Each account carries its own form, so a page holds fewer than usual.
const SHOWN: usize = 50;

pub fn routes() -> Router<Server> {
    Router::new()
        .route(PATH, get(show).post(add))
        .route("/settings/staff/{account}", post(update))
        .route("/settings/staff/{account}/remove", post(remove))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &form.with("role", Role::Coach), None).await
}

async fn add(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(form.decode::<AddAccount>()?).await }.await {
        Ok(_) => see(PATH),
        Err(failure) => page(&viewer, &form, Some(&failure)).await,
    }
}

async fn update(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<UpdateAccount>()?).await?;
    see(PATH)
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    viewer.run(RemoveAccount { account: form.get("account").parse()? }).await?;
    see(PATH)
}

async fn page(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let after = form.all("after").next().map(str::parse).transpose()?;
    let mut listed =
        viewer.run(ListAccounts { after, limit: SHOWN.try_into().unwrap_or_default() }).await?;
    listed.accounts.sort_by_key(|account| (account.role, account.name.to_lowercase()));
    let password = form.field("password", "password", "Password").autocomplete("new-password");
    let member = match form.get("athlete") {
        "" => None,
        _ => Some(athlete::named(viewer, form).await?),
    };
    let body = html! {
        div.split {
            section #accounts .card.stack data-live {
                h2 { "Who can sign in" }
                div.stack.rows { @for (at, each) in listed.accounts.iter().enumerate() { (account(at, each)) } }
                @if let Some(next) = &listed.next { a.button href={ "?after=" (escaped(next)) } { "More" } }
            }
            form #add .card.stack method="post" action=(PATH) aria-label="Add somebody" {
                h2 { @if let Some(member) = &member { "An account for " (member.distinct_name()) } @else { "Add somebody" } }
                (ui::error(failure))
                @if let Some(member) = &member {
                    (ui::hidden("athlete", &member.id)) (ui::hidden("name", member.name())) (ui::hidden("role", Role::Client))
                } @else {
                    (form.field("text", "name", "Name").required())
                    (form.select("role", "Role", roles()))
                    small { "Owners manage staff. Coaches run classes. Only clinicians open assessments. A member's account starts from their profile." }
                }
                (form.field("email", "email", "Email").required())
                (password.hint("At least 10 characters.").required())
                button.primary { "Add account" }
            }
        }
    };
    frame(viewer, "Staff", body).after(failure).ok()
}

fn roles() -> impl Iterator<Item = (Role, String)> {
    Role::STAFF.iter().map(|&role| (role, ui::capitalised(role.as_str())))
}

fn account(position: usize, account: &Account) -> Markup {
    let (form, address) = (Form::of(account), format!("{PATH}/{}", escaped(&account.id)));
    html! {
        div {
            div.row {
                (ui::avatar(&account.name))
                div.grow { b { (account.name) } br; small { (account.email.as_deref().unwrap_or("No email")) } }
                @if account.role == Role::Client { a href=(athlete::path(&account.id, "/profile")) { "Profile" span.unseen { " of " (account.name) } } }
                span.badge data-hue=(account.role.index()) { (ui::capitalised(account.role.as_str())) }
            }
            details id={ "account-" (position) } {
                summary { "Change" span.unseen { " " (account.name) } }
                form.stack method="post" action=(address) data-inplace="Saved" {
                    div.fields {
                        (form.field("text", "name", "Name").required())
                        @if account.role != Role::Client { (form.select("role", "Role", roles())) }
                        @let email = form.field("email", "email", "Email");
                        (if form.get("email").is_empty() { email } else { email.required() })
                        (form.field("password", "password", "New password").autocomplete("new-password"))
                    }
                    small { "A new password ends a lockout and signs them out everywhere. Their tokens go on working until you revoke them under Access." }
                    div.row {
                        button { "Save" }
                        button.danger formaction={ (address) "/remove" } data-confirm="Remove this account and its tokens?" { "Remove" }
                    }
                }
            }
        }
    }
}
