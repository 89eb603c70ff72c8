//! Accounts, and the hashes of their passwords, tokens and sessions.

use jiff::Timestamp;
use spotter_core::access::{Account, Token, TokenId};
use spotter_core::ids::UserId;

use crate::value::parse;
use crate::{Reader, Result, Writer};

/// `id, name, role, email`.
type AccountRow = (String, String, String, Option<String>);

fn account((id, name, role, email): AccountRow) -> Result<Account> {
    Ok(Account { id: UserId::new(id), name, role: parse(&role)?, email })
}

impl Reader {
    pub async fn account(&mut self, id: &str) -> Result<Option<Account>> {
        let sql = "SELECT id, name, role, email FROM accounts WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(id).optional().await?.map(account).transpose()
    }

    /// `email` may be in any case.
    pub async fn account_with_email(&mut self, email: &str) -> Result<Option<Account>> {
        let sql =
            "SELECT id, name, role, email FROM accounts WHERE business_id = $1 AND email = $2";
        self.query(sql).bind(email.to_lowercase()).optional().await?.map(account).transpose()
    }

    pub async fn accounts(&mut self, after: Option<&UserId>, limit: usize) -> Result<Vec<Account>> {
        let sql = "SELECT id, name, role, email FROM accounts WHERE business_id = $1 AND id > $2
                   ORDER BY id LIMIT $3";
        let query = self.query(sql).bind(after.map_or("", UserId::as_str)).bind(limit);
        query.all().await?.into_iter().map(account).collect()
    }

    pub async fn has_owner(&mut self) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM accounts WHERE business_id = $1 AND role = 'owner'";
        Ok(self.query(sql).scalar::<i64>().await? > 0)
    }

    pub async fn password_hash(&mut self, account: &UserId) -> Result<Option<String>> {
        let sql = "SELECT password_hash FROM accounts WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(account).scalar().await
    }

    /// One account's tokens, or everybody's.
    pub async fn tokens(
        &mut self,
        account: Option<&UserId>,
        after: Option<&TokenId>,
        limit: usize,
    ) -> Result<Vec<Token>> {
        let sql = "SELECT id, account_id, name, is_assistant, created FROM credentials
                   WHERE business_id = $1 AND expires IS NULL
                   AND account_id = COALESCE($2, account_id) AND id > $3 ORDER BY id LIMIT $4";
        let query = self.query(sql).bind(account).bind(after.map_or("", TokenId::as_str));
        let rows: Vec<(String, String, String, i64, String)> = query.bind(limit).all().await?;
        let tokens = rows.into_iter().map(|(id, account, name, assistant, created)| {
            let (id, account) = (TokenId::new(id), UserId::new(account));
            Ok(Token { id, account, name, assistant: assistant != 0, created: parse(&created)? })
        });
        tokens.collect()
    }
}

impl Writer {
    /// Stores a new or changed account, and leaves its password as it is.
    pub async fn save_account(&mut self, account: &Account) -> Result<()> {
        let sql = "INSERT INTO accounts (business_id, id, name, role, email, athlete_id)
                   VALUES ($1, $2, $3, $4, $5, CASE WHEN $4 = 'client' THEN $2 END)
                   ON CONFLICT (business_id, id) DO UPDATE SET name = $3, role = $4, email = $5";
        let query = self.query(sql).bind(&account.id).bind(&account.name);
        query.bind(account.role.to_string()).bind(&account.email).execute().await.map(drop)
    }

    /// Also ends the account's sessions and grants, in case the old password was stolen.
    pub async fn set_password_hash(&mut self, account: &UserId, hash: &str) -> Result<()> {
        let sql = "UPDATE accounts SET password_hash = $3 WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(account).bind(hash).execute().await?;
        let sql = "DELETE FROM oauth_grants WHERE business_id = $1 AND account_id = $2";
        self.query(sql).bind(account).execute().await?;
        let sql = "DELETE FROM credentials
                   WHERE business_id = $1 AND account_id = $2 AND expires IS NOT NULL";
        self.query(sql).bind(account).execute().await.map(drop)
    }

    /// Its tokens, sessions and grants go with it.
    pub async fn remove_account(&mut self, account: &UserId) -> Result<()> {
        let sql = "DELETE FROM accounts WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(account).execute().await.map(drop)
    }

    /// A token, or a session if it `expires`. Clears out the sessions that have.
    pub async fn add_credential(
        &mut self,
        token: &Token,
        secret_hash: &str,
        expires: Option<Timestamp>,
    ) -> Result<()> {
        let sql = "DELETE FROM credentials WHERE business_id = $1 AND expires <= $2";
        self.query(sql).bind(token.created).execute().await?;
        let sql = "INSERT INTO credentials
                   (business_id, id, account_id, secret_hash, name, is_assistant, created, expires)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
        let query = self.query(sql).bind(token.id.as_str()).bind(&token.account).bind(secret_hash);
        let query = query.bind(&token.name).bind(token.assistant).bind(token.created);
        query.bind(expires).execute().await.map(drop)
    }

    /// False if there is no such token, or if it is not that of the `account` given.
    pub async fn revoke_token(&mut self, id: &TokenId, account: Option<&UserId>) -> Result<bool> {
        let sql = "DELETE FROM credentials
                   WHERE business_id = $1 AND id = $2 AND account_id = COALESCE($3, account_id)";
        Ok(self.query(sql).bind(id.as_str()).bind(account).execute().await? > 0)
    }
}
