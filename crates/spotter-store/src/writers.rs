//! Keeping one business's writers from taking every connection.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use spotter_core::ids::BusinessId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Result;

/// One that writes, and one that waits at the database, which ends a writer that has stalled.
const AT_THE_DATABASE: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// The rest of a business's writers wait here, so that another business's doesn't wait behind them.
#[derive(Default)]
pub(crate) struct Writers(Mutex<BTreeMap<BusinessId, Weak<Semaphore>>>);

impl Writers {
    pub async fn admit(&self, business: &BusinessId) -> Result<OwnedSemaphorePermit> {
        let admitted =
            tokio::time::timeout(LONGEST_WAIT, self.line(business).acquire_owned()).await;
        Ok(admitted.ok().and_then(Result::ok).ok_or(sqlx::Error::PoolTimedOut)?)
    }

    fn line(&self, business: &BusinessId) -> Arc<Semaphore> {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lines.retain(|_, line| line.strong_count() > 0);
        lines.get(business).and_then(Weak::upgrade).unwrap_or_else(|| {
            let line = Arc::new(Semaphore::new(AT_THE_DATABASE));
            lines.insert(business.clone(), Arc::downgrade(&line));
            line
        })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use futures_util::future::{join, join_all};

    use crate::{Database, testing};

    #[tokio::test]
    async fn a_writer_does_not_wait_behind_another_businesss_burst() {
        let (database, busy) = (testing::database().await, Database::first_business());
        database.create_business("Busy").await.unwrap().commit().await.unwrap();
        let other = database.create_business("Other").await.unwrap();
        let (id, written) = (other.business().clone(), Cell::new(0));
        other.commit().await.unwrap();
        let burst = join_all((0..30).map(|_| async {
            database.write(&busy).await.unwrap().commit().await.unwrap();
            written.set(written.get() + 1);
        }));
        let last = async { database.write(&id).await.map(|_| written.get()).unwrap() };
        let (_, before_it) = join(burst, last).await;
        assert!(before_it < 15, "{before_it} went first");
    }
}
