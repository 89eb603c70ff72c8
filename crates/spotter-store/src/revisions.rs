//! Hearing that a business has changed, whichever process changed it.
//!
//! Each commit raises its business's row in `revisions`. One task reads the rows of all who are
//! listened to: at once after a commit by this process, and otherwise four times a second.
//! PostgreSQL's `LISTEN` would not pass a pooler in transaction mode, and SQLite has nothing like it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use spotter_core::ids::BusinessId;
use sqlx::{AnyConnection, AssertSqlSafe};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use crate::athletes::IDS_PER_QUERY;
use crate::database::WeakDatabase;
use crate::handle::Link;
use crate::query::{Query, placeholders, statement};
use crate::value::{Param, values};
use crate::{Database, Result};

/// The commits of this long are heard as one.
const LEAST_PAUSE: Duration = Duration::from_millis(100);
/// Added to that while this process commits nothing.
const IDLE_PAUSE: Duration = Duration::from_millis(150);

/// A number that changes with each commit. It is missing until it is read, and while it can't be.
pub type Revisions = watch::Receiver<Option<i64>>;

#[derive(Default)]
pub(crate) struct Listeners {
    /// The task runs for as long as this is not empty.
    businesses: Mutex<HashMap<BusinessId, watch::Sender<Option<i64>>>>,
    committed: Notify,
}

impl Listeners {
    pub fn note_commit(&self) {
        self.committed.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<BusinessId, watch::Sender<Option<i64>>>> {
        self.businesses.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets those whom nobody listens to any more, and gives the rest.
    fn remaining(&self) -> Vec<BusinessId> {
        let mut businesses = self.lock();
        businesses.retain(|_, sender| !sender.is_closed());
        businesses.keys().cloned().collect()
    }
}

/// The last statement of each transaction.
pub(crate) async fn raise(transaction: &mut AnyConnection, business: &BusinessId) -> Result<()> {
    let sql = "INSERT INTO revisions (business_id, revision) VALUES ($1, 1)
               ON CONFLICT (business_id) DO UPDATE SET revision = revisions.revision + 1";
    statement(sql, values![business].into()).execute(transaction).await?;
    Ok(())
}

impl Database {
    pub fn revisions(&self, business: &BusinessId) -> Revisions {
        let listeners = self.listeners();
        let mut businesses = listeners.lock();
        if businesses.is_empty() {
            tokio::spawn(listen(self.downgrade(), Arc::clone(listeners)));
        }
        businesses.entry(business.clone()).or_default().subscribe()
    }

    async fn read_revisions(&self, businesses: &[BusinessId]) -> Result<HashMap<String, i64>> {
        let (mut link, mut all) = (Link::Pool(self.clone()), HashMap::new());
        for some in businesses.chunks(IDS_PER_QUERY) {
            let sql = format!(
                "SELECT business_id, revision FROM revisions WHERE business_id IN ({})",
                placeholders(1, some.len())
            );
            let query = Query::unscoped(&mut link, AssertSqlSafe(sql));
            all.extend(query.bind_all(some.iter().map(Param::value)).all::<(String, i64)>().await?);
        }
        Ok(all)
    }
}

async fn listen(database: WeakDatabase, listeners: Arc<Listeners>) {
    loop {
        let businesses = listeners.remaining();
        let Some(database) = database.upgrade().filter(|_| !businesses.is_empty()) else { return };
        let found = database.read_revisions(&businesses).await.ok();
        drop(database);
        for business in &businesses {
            let now = found.as_ref().map(|all| all.get(business.as_str()).copied().unwrap_or(0));
            if let Some(sender) = listeners.lock().get(business) {
                sender.send_if_modified(|before| std::mem::replace(before, now) != now);
            }
        }
        sleep(LEAST_PAUSE).await;
        let _ = timeout(IDLE_PAUSE, listeners.committed.notified()).await;
    }
}
