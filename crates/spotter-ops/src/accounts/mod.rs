//! Businesses, the people who can sign in to them, their tokens and the audit log.

mod audit;
mod people;
mod personal_link;
mod reception;
pub(crate) mod secrets;
mod setup;
mod tokens;

pub use audit::{AuditPage, ListAudit};
pub use people::{
    AccountPage, AddAccount, ChangePassword, FindAccounts, ListAccounts, Me, RemoveAccount, ShowMe,
    UpdateAccount,
};
pub use personal_link::{
    LinkHolder, LinkState, MakePersonalLink, PersonalLink, RevokePersonalLink, ShowPersonalLink,
};
pub use reception::{Credential, LOCKOUT, Reception, SESSION_LIFE, SignIn, SignedIn};
pub use secrets::{Email, Password};
pub use setup::{Business, CreatedBusiness, NewBusiness, SetUp};
pub use tokens::{CreateToken, CreatedToken, ListTokens, RevokeToken, Revoked, TokenPage};

use spotter_core::access::Account;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::{self, UserId};
use spotter_core::text;
use spotter_store::{Reader, Writer};

use crate::{Context, Error, ErrorKind, Result, Role};

/// An assistant that could make a token or a password could act as a person.
pub(crate) fn in_person(context: &Context) -> Result<()> {
    if context.actor.is_assistant {
        let message = "an assistant may not change accounts, tokens or screens";
        return Err(Error::new(ErrorKind::Forbidden, Code::Forbidden, message));
    }
    Ok(())
}

/// The only account whose tokens and grants the actor may reach, unless they are an owner.
pub(crate) fn confined_to(context: &Context) -> Option<&UserId> {
    (context.actor.role != Role::Owner).then_some(&context.actor.id)
}

/// Call it once `account` no longer has its address. A hash of an address still tells whose it is.
pub(crate) async fn forget_address(writer: &mut Writer, account: &Account) -> Result<()> {
    let Some(email) = &account.email else { return Ok(()) };
    Ok(writer.forget_password_attempts(email, &secrets::digest(email)).await?)
}

pub(crate) async fn own_account(reader: &mut Reader, context: &Context) -> Result<Account> {
    let id = &context.actor.id;
    reader.account(id.as_str()).await?.ok_or_else(|| unknown_account(id))
}

/// For an owner, since a refusal may name other accounts.
///
/// A client's account has their athlete's id, which may be another account's email address.
async fn find_account(reader: &mut Reader, id_or_email: &UserId) -> Result<Account> {
    let by_id = reader.account(id_or_email.as_str()).await?;
    match (by_id, reader.account_with_email(id_or_email.as_str()).await?) {
        (Some(one), Some(other)) if one.id != other.id => {
            let message = format!(
                "{} is both the id of {}'s account and the email address of the account {}; \
                 give that one's id, or change its address first",
                text::quoted(one.id.as_str()),
                one.name,
                text::quoted(other.id.as_str())
            );
            Err(Error::new(ErrorKind::Conflict, Code::Conflict, message))
        }
        (by_id, by_email) => by_id.or(by_email).ok_or_else(|| unknown_account(id_or_email)),
    }
}

fn unknown_account(id: &UserId) -> Error {
    let message = format!("unknown account {}", text::quoted(id.as_str()));
    Error::new(ErrorKind::NotFound, Code::UnknownAccount, message)
}

fn checked_name(name: &str, field: &str) -> Result<String, Fault> {
    ids::checked(name).map(str::to_owned).map_err(|fault| fault.at(field))
}
