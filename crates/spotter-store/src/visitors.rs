//! The only questions that span businesses: those that find out whose a visitor is.

use jiff::Timestamp;
use spotter_core::access::Actor;
use spotter_core::ids::{BusinessId, UserId};

use crate::handle::Link;
use crate::query::Query;
use crate::value::parse;
use crate::{Database, Result, Writer};

/// An account that has a password.
pub struct Login {
    pub business: BusinessId,
    pub business_name: String,
    pub account: UserId,
    pub password_hash: String,
}

/// Whose a credential is, with what their request would otherwise have to ask next.
pub struct Admission {
    pub business: BusinessId,
    pub actor: Actor,
    /// It is a session that a member's personal link opened.
    pub is_by_link: bool,
    /// A clinician made that link.
    pub is_by_care_link: bool,
    pub catalog_version: i64,
    pub time_zone: Option<String>,
}

/// The columns that [`Visitors::admission`] selects.
type AdmissionCells = (String, String, String, i64, i64, i64, Option<String>);

pub(crate) fn admitted(cells: AdmissionCells) -> Result<Admission> {
    let (business, id, role, assistant, by_link, catalog_version, time_zone) = cells;
    Ok(Admission {
        business: BusinessId::new(business),
        actor: Actor { id: UserId::new(id), role: parse(&role)?, is_assistant: assistant != 0 },
        is_by_link: by_link != 0,
        is_by_care_link: by_link > 1,
        catalog_version,
        time_zone,
    })
}

/// Asks on behalf of somebody who has not yet shown who they are.
pub struct Visitors(Link);

impl Database {
    pub fn visitors(&self) -> Visitors {
        Visitors(Link::Pool(self.clone()))
    }
}

impl Visitors {
    pub(crate) fn query(&mut self, sql: &'static str) -> Query<'_> {
        Query::unscoped(&mut self.0, sql)
    }

    /// The id and name of each business that has been set up.
    pub async fn businesses(&mut self) -> Result<Vec<(BusinessId, String)>> {
        let sql = "SELECT id, name FROM businesses WHERE name IS NOT NULL ORDER BY name, id";
        let rows: Vec<(String, String)> = self.query(sql).all().await?;
        Ok(rows.into_iter().map(|(id, name)| (BusinessId::new(id), name)).collect())
    }

    /// Whose token or session this is, if it is still good.
    pub async fn admission(
        &mut self,
        secret_hash: &str,
        now: Timestamp,
    ) -> Result<Option<Admission>> {
        let sql = "SELECT b.id, a.id, a.role, c.is_assistant, c.is_by_link + c.is_by_care_link,
                       b.catalog_version, b.time_zone
                   FROM credentials c
                   JOIN accounts a ON a.business_id = c.business_id AND a.id = c.account_id
                   JOIN businesses b ON b.id = c.business_id
                   WHERE c.secret_hash = $1 AND (c.expires IS NULL OR c.expires > $2)";
        self.query(sql).bind(secret_hash).bind(now).optional().await?.map(admitted).transpose()
    }

    pub async fn end_session(&mut self, secret_hash: &str) -> Result<()> {
        let sql = "DELETE FROM credentials WHERE secret_hash = $1 AND expires IS NOT NULL";
        self.query(sql).bind(secret_hash).execute().await.map(drop)
    }

    /// Up to `limit` accounts with this address, in one business or in any.
    pub async fn logins(
        &mut self,
        email: &str,
        business: Option<&BusinessId>,
        limit: usize,
    ) -> Result<Vec<Login>> {
        let sql = "SELECT b.id, b.name, a.id, a.password_hash
                   FROM accounts a JOIN businesses b ON b.id = a.business_id
                   WHERE a.email = $1 AND a.password_hash IS NOT NULL AND b.id = COALESCE($2, b.id)
                   ORDER BY b.id LIMIT $3";
        let rows: Vec<(String, String, String, String)> =
            self.query(sql).bind(email).bind(business).bind(limit).all().await?;
        let logins = rows.into_iter().map(|(business, business_name, account, password_hash)| {
            let (business, account) = (BusinessId::new(business), UserId::new(account));
            Login { business, business_name, account, password_hash }
        });
        Ok(logins.collect())
    }
}

/// For a writer of the first business.
impl Writer {
    /// Counts an attempt, and gives how many there have been since the count began.
    ///
    /// A count that begins now is forgotten when it `expires`.
    pub async fn count_password_attempt(
        &mut self,
        email_hash: &str,
        now: Timestamp,
        expires: Timestamp,
    ) -> Result<i64> {
        let sql = "DELETE FROM password_attempts WHERE business_id = $1 AND expires <= $2";
        self.query(sql).bind(now).execute().await?;
        let sql = "INSERT INTO password_attempts (business_id, email_hash, attempts, expires)
                   VALUES ($1, $2, 1, $3) ON CONFLICT (business_id, email_hash)
                   DO UPDATE SET attempts = password_attempts.attempts + 1 RETURNING attempts";
        self.query(sql).bind(email_hash).bind(expires).scalar().await
    }

    pub async fn uncount_password_attempt(&mut self, email_hash: &str) -> Result<()> {
        let sql = "UPDATE password_attempts SET attempts = attempts - 1
                   WHERE business_id = $1 AND email_hash = $2";
        self.query(sql).bind(email_hash).execute().await.map(drop)
    }

    /// For a writer of any business. The count stays while any account has that address, or an
    /// owner could clear it at will, and guess at a password in another business without end.
    pub async fn forget_password_attempts(&mut self, email: &str, email_hash: &str) -> Result<()> {
        let sql = "DELETE FROM password_attempts WHERE email_hash = $1
                   AND NOT EXISTS (SELECT 1 FROM accounts WHERE email = $2)";
        Query::unscoped(&mut self.link, sql).bind(email_hash).bind(email).execute().await.map(drop)
    }

    /// For a writer of the business that has set a new password for that address. The count stays
    /// if another business has the address too, for the same reason.
    pub async fn end_lockout(&mut self, email: &str, email_hash: &str) -> Result<()> {
        let sql = "DELETE FROM password_attempts WHERE email_hash = $2
                   AND NOT EXISTS (SELECT 1 FROM accounts WHERE email = $3 AND business_id <> $1)";
        self.query(sql).bind(email_hash).bind(email).execute().await.map(drop)
    }

    pub async fn add_setup_code(&mut self, code_hash: &str) -> Result<()> {
        let sql = "INSERT INTO setup_codes (business_id, code_hash) VALUES ($1, $2)";
        self.query(sql).bind(code_hash).execute().await.map(drop)
    }

    /// Deletes every set-up code, and gives their hashes.
    pub async fn take_setup_codes(&mut self) -> Result<Vec<String>> {
        let sql = "DELETE FROM setup_codes WHERE business_id = $1 RETURNING code_hash";
        Ok(self.query(sql).all::<(String,)>().await?.into_iter().map(|(hash,)| hash).collect())
    }
}
