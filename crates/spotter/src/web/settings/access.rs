//! Tokens for programs and assistants, and the viewer's own password.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::access::Account;
use spotter_ops::accounts::{
    ChangePassword, CreateToken, FindAccounts, ListTokens, RevokeToken, TokenPage,
};

use super::frame;
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, escaped, see, ui};

const PATH: &str = "/settings/access";

pub fn routes() -> Router<Server> {
    Router::new()
        .route(PATH, get(show).post(create))
        .route("/settings/access/revoke", post(revoke))
        .route("/settings/access/password", post(change_password))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, form.decode()?, html! {}, None).await
}

async fn create(viewer: Viewer, form: Form) -> Result {
    let created = match async { viewer.run(form.decode::<CreateToken>()?).await }.await {
        Ok(created) => created,
        Err(failure) => {
            return page(&viewer, ListTokens::default(), html! {}, Some(&failure)).await;
        }
    };
    let secret = html! {
        div.notice.good role="status" { b { "Copy this token now. It won't be shown again." } code { (created.token) } }
    };
    page(&viewer, ListTokens::default(), secret, None).await
}

async fn revoke(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RevokeToken>()?).await?;
    see(PATH)
}

async fn change_password(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(form.decode::<ChangePassword>()?).await }.await {
        Ok(_) => see("/sign-in"),
        Err(failure) => page(&viewer, ListTokens::default(), html! {}, Some(&failure)).await,
    }
}

async fn page(
    viewer: &Viewer,
    list: ListTokens,
    news: Markup,
    failure: Option<&Failure>,
) -> Result {
    let form = Form::default().with("assistant", true);
    let (listed, mut accounts) = (viewer.run(list).await?, Vec::new());
    if viewer.may::<FindAccounts>() {
        let holders = listed.tokens.iter().map(|token| token.account.clone()).collect();
        accounts = viewer.run(FindAccounts(holders)).await?;
    }
    let body = html! {
        (news)
        (ui::error(failure))
        div.split {
            section.card.stack {
                h2 { "Tokens" }
                p.muted { "A token lets a program or an assistant act as you, until you revoke it." }
                (tokens(viewer, &listed, &accounts))
                form.stack.tight method="post" action=(PATH) {
                    div.inline { (form.field("text", "name", "What it is for").required()) button.primary { "Make token" } }
                    (form.check("assistant", "For an assistant, which may add a limit and never lift one"))
                }
            }
            form.card.stack method="post" action="/settings/access/password" {
                h2 { "Your password" }
                (form.field("password", "current_password", "Current password").autocomplete("current-password").required())
                (form.field("password", "password", "New password").autocomplete("new-password").hint("At least 10 characters. You will be signed out everywhere, and your assistants disconnected. Your tokens go on working until you revoke them.").required())
                button { "Change password" }
            }
        }
    };
    frame(viewer, "Access", body).after(failure).ok()
}

fn tokens(viewer: &Viewer, TokenPage { tokens, next }: &TokenPage, accounts: &[Account]) -> Markup {
    html! {
        @if !tokens.is_empty() {
            form method="post" action="/settings/access/revoke" data-confirm="Revoke this token? Whatever uses it stops at once." {
                ul.list {
                    @for token in tokens {
                        li {
                            span.grow {
                                b { (token.name) }
                                small {
                                    "Made " (token.created.to_zoned(viewer.context.zone()).strftime("%-d %b %Y"))
                                    @if token.account != viewer.me.account.id { ", for " (accounts.iter().find(|it| it.id == token.account).map_or("another account", |it| &it.name)) }
                                }
                            }
                            @if token.assistant { span.badge.info { "Assistant" } }
                            button.danger name="token_id" value=(token.id) aria-label={ "Revoke " (token.name) } { "Revoke" }
                        }
                    }
                }
            }
        }
        @if let Some(next) = next { a.button href={ "?after=" (escaped(next)) } { "More" } }
    }
}
