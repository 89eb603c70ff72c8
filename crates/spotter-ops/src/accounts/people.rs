//! The accounts of staff and clients.
//!
//! Only an owner manages them: whoever sets a client's password can read their assessments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::access::Account;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::{BusinessId, UserId};
use spotter_core::text;
use spotter_store::{Writer, random_id};

use super::audit::audit_access;
use super::secrets::digest;
use super::{
    Email, Password, Reception, checked_name, find_account, forget_address, in_person, own_account,
};
use crate::{Context, Error, ErrorKind, Lane, Operation, PageSize, Result, Role};

/// Says who the caller is.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowMe {}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Me {
    pub business_id: BusinessId,
    pub business_name: String,
    pub account: Account,
    /// They came in by a personal link.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_link: bool,
}

impl Operation for ShowMe {
    type Reply = Me;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Me> {
        let mut reader = context.read();
        Ok(Me {
            business_id: context.business.clone(),
            business_name: reader.business_name().await?.unwrap_or_default(),
            account: own_account(&mut reader, context).await?,
            by_link: context.is_by_link(),
        })
    }
}

/// Lists the business's accounts in order of id.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListAccounts {
    /// The `next` of the page before.
    pub after: Option<UserId>,
    pub limit: PageSize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AccountPage {
    pub accounts: Vec<Account>,
    /// Present when there are more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<UserId>,
}

impl Operation for ListAccounts {
    type Reply = AccountPage;
    const ROLES: &'static [Role] = &[Role::Owner];

    async fn perform(self, context: &Context) -> Result<AccountPage> {
        let (after, limit) = (self.after.as_ref(), self.limit);
        let mut accounts = context.read().accounts(after, limit.to_read()).await?;
        Ok(AccountPage { next: limit.cut(&mut accounts, |last| last.id.clone()), accounts })
    }
}

/// Reads the accounts with these ids, each once.
#[derive(Debug)]
pub struct FindAccounts(pub std::collections::BTreeSet<UserId>);

impl Operation for FindAccounts {
    type Reply = Vec<Account>;
    const ROLES: &'static [Role] = ListAccounts::ROLES;

    async fn perform(self, context: &Context) -> Result<Vec<Account>> {
        let (mut reader, mut accounts) = (context.read(), Vec::new());
        for id in &self.0 {
            accounts.extend(reader.account(id.as_str()).await?);
        }
        Ok(accounts)
    }
}

/// Adds an account. It needs an email address and a password to sign in, and neither for tokens.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddAccount {
    pub name: String,
    pub role: Role,
    /// The athlete whose account it is. For the `client` role, and no other.
    pub athlete: Option<UserId>,
    pub email: Option<Email>,
    /// At least 10 characters.
    pub password: Option<Password>,
}

impl Operation for AddAccount {
    type Reply = Account;
    const ROLES: &'static [Role] = &[Role::Owner];
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Account> {
        in_person(context)?;
        check_is_a_persons(self.role)?;
        let id = match (self.role == Role::Client, &self.athlete) {
            (true, Some(athlete)) => context.athlete(Some(athlete)).await?.id,
            (false, None) => UserId::new(random_id()),
            _ => {
                let message = "is needed for the client role, and for no other";
                return Err(Fault::new(Code::InvalidValue, message).at("athlete").into());
            }
        };
        let (name, email) = (checked_name(&self.name, "name")?, self.email.map(|email| email.0));
        let account = Account { id, name, role: self.role, email };
        let password_hash = self.password.as_ref().map(Password::hash).transpose()?;
        let mut writer = context.write().await?;
        // A personal link makes an account that has no other way in, and this completes it.
        if let Some(old) = writer.account(account.id.as_str()).await?
            && (old.email.is_some()
                || old.role != Role::Client
                || !writer.tokens(Some(&old.id), None, 1).await?.is_empty())
        {
            return Err(taken(account.id.as_str()));
        }
        store(&mut writer, &account, password_hash).await?;
        audit_access(&mut writer, "added", &account).await?;
        writer.commit().await?;
        Ok(account)
    }
}

fn check_is_a_persons(role: Role) -> Result<(), Fault> {
    if !Role::ANYONE.contains(&role) {
        let message = "a screen has no account; pair it by the code that it shows";
        return Err(Fault::new(Code::InvalidValue, message).at("role"));
    }
    Ok(())
}

/// Changes the fields that are given. A new password ends a lockout and signs the account out
/// everywhere. Its tokens go on working until they are revoked.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateAccount {
    /// Its id or email address.
    pub account: UserId,
    pub name: Option<String>,
    pub role: Option<Role>,
    pub email: Option<Email>,
    /// At least 10 characters.
    pub password: Option<Password>,
}

impl Operation for UpdateAccount {
    type Reply = Account;
    const ROLES: &'static [Role] = &[Role::Owner];
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Account> {
        in_person(context)?;
        let password_hash = self.password.as_ref().map(Password::hash).transpose()?;
        let mut writer = context.write().await?;
        let stored = find_account(&mut writer, &self.account).await?;
        let role = self.role.unwrap_or(stored.role);
        check_is_a_persons(role)?;
        if (role == Role::Client) != (stored.role == Role::Client) {
            let message = "can't change between client and staff; add another account";
            return Err(Fault::new(Code::InvalidValue, message).at("role").into());
        }
        let name = checked_name(self.name.as_ref().unwrap_or(&stored.name), "name")?;
        let email = self.email.map(|email| email.0).or_else(|| stored.email.clone());
        let account = Account { id: stored.id.clone(), name, role, email };
        store(&mut writer, &account, password_hash).await?;
        forget_address(&mut writer, &stored).await?;
        if account.role != stored.role {
            let done = format!("changed the role, which was {}, of", stored.role);
            audit_access(&mut writer, &done, &account).await?;
        }
        if let (Some(email), Some(_)) = (&account.email, &self.password) {
            writer.end_lockout(email, &digest(email)).await?;
            audit_access(&mut writer, "set a new password for", &account).await?;
        }
        commit_with_an_owner(writer).await?;
        Ok(account)
    }
}

/// Removes an account with its tokens and sessions. A client's record as an athlete stays.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveAccount {
    /// Its id or email address.
    pub account: UserId,
}

impl Operation for RemoveAccount {
    type Reply = Account;
    const ROLES: &'static [Role] = &[Role::Owner];

    async fn perform(self, context: &Context) -> Result<Account> {
        in_person(context)?;
        let mut writer = context.write().await?;
        let account = find_account(&mut writer, &self.account).await?;
        audit_access(&mut writer, "removed", &account).await?;
        writer.remove_account(&account.id).await?;
        forget_address(&mut writer, &account).await?;
        commit_with_an_owner(writer).await?;
        Ok(account)
    }
}

/// Changes the caller's own password, and signs them out everywhere.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangePassword {
    pub current_password: Password,
    /// At least 10 characters.
    pub password: Password,
}

impl Operation for ChangePassword {
    type Reply = Account;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_ABOUT_CREDENTIALS: bool = true;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Account> {
        in_person(context)?;
        let account = own_account(&mut context.read(), context).await?;
        let current = context.read().password_hash(&account.id).await?;
        let (Some(email), Some(current)) = (&account.email, current) else {
            let message = "this account has no password yet; an owner sets the first";
            return Err(Error::new(ErrorKind::Conflict, Code::NoPassword, message));
        };
        let is_right = || self.current_password.matches(Some(&current));
        Reception::new(context).limit_attempts(email, is_right).await?;
        let hash = self.password.hash()?;
        let mut writer = context.write().await?;
        writer.set_password_hash(&account.id, &hash).await?;
        writer.commit().await?;
        Ok(account)
    }
}

pub(super) async fn store(
    writer: &mut Writer,
    account: &Account,
    password_hash: Option<String>,
) -> Result<()> {
    if let Some(email) = &account.email {
        if writer.account_with_email(email).await?.is_some_and(|other| other.id != account.id) {
            return Err(taken(email));
        }
    } else if password_hash.is_some() {
        let message = "is needed to sign in with a password";
        return Err(Fault::new(Code::MissingField, message).at("email").into());
    }
    writer.save_account(account).await?;
    if let Some(hash) = password_hash {
        writer.set_password_hash(&account.id, &hash).await?;
    }
    Ok(())
}

async fn commit_with_an_owner(mut writer: Writer) -> Result<()> {
    if !writer.has_owner().await? {
        let message = "a business needs an owner; make somebody else one first";
        return Err(Error::new(ErrorKind::Conflict, Code::LastOwner, message));
    }
    Ok(writer.commit().await?)
}

fn taken(name: &str) -> Error {
    let message = format!("{} has an account already", text::quoted(name));
    Error::new(ErrorKind::Conflict, Code::AccountExists, message)
}
