//! One business's view of the database.

use std::ops::{Deref, DerefMut};

use spotter_core::ids::BusinessId;
use sqlx::{Any, AnyConnection, SqlSafeStr, Transaction};
use tokio::sync::OwnedSemaphorePermit;

use crate::audit::Author;
use crate::location::Engine;
use crate::query::Query;
use crate::{Cancellation, ChangeLog, Changed, Database, Error, Result, revisions, sqlite};

pub(crate) enum Link {
    /// Borrows a connection for each query.
    Pool(Database),
    Transaction(Transaction<'static, Any>, Database),
}

/// Reads one business's rows. It holds no connection between queries.
pub struct Reader {
    pub(crate) business: BusinessId,
    pub(crate) link: Link,
}

/// A transaction on one business's rows, which reads its own changes as a [`Reader`].
///
/// A business has one writer at a time on either engine, so what it has read stays true until it
/// ends. Dropped without [`Writer::commit`], it changes nothing.
pub struct Writer {
    reader: Reader,
    pub(crate) author: Option<Author>,
    pub(crate) changed: Changed,
    pub(crate) log: Option<ChangeLog>,
    pub(crate) cancellation: Option<Cancellation>,
    _admitted: OwnedSemaphorePermit,
}

impl Reader {
    pub(crate) fn new(business: BusinessId, link: Link) -> Self {
        Self { business, link }
    }

    pub fn business(&self) -> &BusinessId {
        &self.business
    }

    /// Missing until somebody sets the business up.
    pub async fn business_name(&mut self) -> Result<Option<String>> {
        self.query("SELECT name FROM businesses WHERE id = $1").scalar().await
    }

    /// A statement whose `$1` is this business.
    pub(crate) fn query(&mut self, sql: impl SqlSafeStr) -> Query<'_> {
        Query::unscoped(&mut self.link, sql).bind(&self.business)
    }

    pub(crate) fn engine(&self) -> Engine {
        match &self.link {
            Link::Pool(database) | Link::Transaction(_, database) => database.engine(),
        }
    }
}

impl Writer {
    pub(crate) async fn begin(database: &Database, business: BusinessId) -> Result<Self> {
        let engine = database.engine();
        let pools = database.pools().await?;
        let admitted = pools.writers.admit(&business).await?;
        let transaction = pools.write.begin_with(engine.begin_write()).await?;
        let reader = Reader::new(business, Link::Transaction(transaction, database.clone()));
        let mut writer = Self {
            reader,
            author: None,
            changed: Changed::default(),
            log: None,
            cancellation: None,
            _admitted: admitted,
        };
        if engine == Engine::Postgres {
            let lock = "SELECT id FROM businesses WHERE id = $1 FOR NO KEY UPDATE";
            writer.query(lock).execute().await?;
        }
        Ok(writer)
    }

    pub(crate) fn connection(&mut self) -> Result<&mut AnyConnection> {
        match &mut self.reader.link {
            Link::Transaction(transaction, _) => Ok(transaction),
            Link::Pool(_) => Err(Error::Internal("a writer has no transaction".into())),
        }
    }

    /// When this returns, the changes are on disk.
    pub async fn commit(self) -> Result<()> {
        if let Link::Transaction(mut transaction, database) = self.reader.link {
            revisions::raise(&mut transaction, &self.reader.business).await?;
            if database.engine() == Engine::Sqlite {
                sqlite::count_write(&mut transaction).await?;
            }
            self.cancellation.as_ref().map_or(Ok(()), Cancellation::allow_commit)?;
            transaction.commit().await?;
            database.listeners().note_commit();
            database.check_in_place()?;
        }
        if let Some(log) = self.log {
            log.add(self.changed);
        }
        Ok(())
    }
}

impl Deref for Writer {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for Writer {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}
