//! Bearer tokens for programs. An owner reaches everybody's, and others only their own.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::access::{Token, TokenId};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_store::{Writer, random_id};

use super::audit::audit_access;
use super::secrets::{digest, new_secret};
use super::{checked_name, confined_to, find_account, in_person, own_account, unknown_account};
use crate::{Context, Error, ErrorKind, Operation, PageSize, Result, Role};

/// Lets a scanner for leaked secrets recognise a token.
pub(super) const TOKEN_PREFIX: &str = "spt_";

/// Makes a token that acts as an account, until it is revoked.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateToken {
    /// What it is for.
    pub name: String,
    /// An id or email address; the caller's own unless given. Only an owner may name another.
    pub account: Option<UserId>,
    /// For an assistant, which may add a limit and never lift one.
    #[serde(default)]
    pub assistant: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct CreatedToken {
    #[serde(flatten)]
    pub listing: Token,
    /// The secret. It is shown this once, and only its hash is stored.
    pub token: String,
}

impl Operation for CreateToken {
    type Reply = CreatedToken;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_ABOUT_CREDENTIALS: bool = true;

    async fn perform(self, context: &Context) -> Result<CreatedToken> {
        in_person(context)?;
        let name = checked_name(&self.name, "name")?;
        let mut writer = context.write().await?;
        let account = match (&self.account, confined_to(context)) {
            (None, _) => own_account(&mut writer, context).await?,
            (Some(wanted), None) => find_account(&mut writer, wanted).await?,
            (Some(wanted), Some(_)) => {
                let own = own_account(&mut writer, context).await?;
                if own.id != *wanted && own.email != Some(wanted.as_str().to_lowercase()) {
                    return Err(unknown_account(wanted));
                }
                own
            }
        };
        if account.id != context.actor.id {
            audit_access(&mut writer, "made a token for", &account).await?;
        }
        let created = issue(&mut writer, &account.id, &name, self.assistant, context.now()).await?;
        writer.commit().await?;
        Ok(created)
    }
}

/// Lists tokens without their secrets: everybody's for an owner, and otherwise the caller's.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListTokens {
    /// The `next` of the page before.
    pub after: Option<TokenId>,
    pub limit: PageSize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct TokenPage {
    pub tokens: Vec<Token>,
    /// Present when there are more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<TokenId>,
}

impl Operation for ListTokens {
    type Reply = TokenPage;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_ABOUT_CREDENTIALS: bool = true;

    async fn perform(self, context: &Context) -> Result<TokenPage> {
        let (account, after, limit) = (confined_to(context), self.after.as_ref(), self.limit);
        let mut tokens = context.read().tokens(account, after, limit.to_read()).await?;
        Ok(TokenPage { next: limit.cut(&mut tokens, |last| last.id.clone()), tokens })
    }
}

/// Revokes a token, at once and on every copy of the server.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokeToken {
    pub token_id: TokenId,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Revoked {
    pub revoked: TokenId,
}

impl Operation for RevokeToken {
    type Reply = Revoked;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_ABOUT_CREDENTIALS: bool = true;

    async fn perform(self, context: &Context) -> Result<Revoked> {
        in_person(context)?;
        let mut writer = context.write().await?;
        if !writer.revoke_token(&self.token_id, confined_to(context)).await? {
            let message = format!("unknown token {}", text::quoted(self.token_id.as_str()));
            return Err(Error::new(ErrorKind::NotFound, Code::UnknownToken, message));
        }
        writer.commit().await?;
        Ok(Revoked { revoked: self.token_id })
    }
}

pub(super) async fn issue(
    writer: &mut Writer,
    account: &UserId,
    name: &str,
    assistant: bool,
    created: Timestamp,
) -> Result<CreatedToken> {
    let (id, account, name) = (TokenId::new(random_id()), account.clone(), name.to_owned());
    let listing = Token { id, account, name, assistant, created };
    let token = new_secret(TOKEN_PREFIX);
    writer.add_credential(&listing, &digest(&token), None).await?;
    Ok(CreatedToken { listing, token })
}
