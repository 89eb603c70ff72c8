//! Each business's catalogue, built once for each stored version of it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use spotter_core::catalog::Catalog;
use spotter_core::ids::BusinessId;
use spotter_store::Reader;

use crate::Result;

/// Bounds the memory of a server with many businesses. Those that changed nothing take no place.
const CATALOGS_KEPT: usize = 24;

struct Built {
    business: BusinessId,
    version: i64,
    catalog: Arc<Catalog>,
}

/// A version that came with a request's credential. It spares one query, and is good only once.
#[derive(Clone, Default)]
pub(crate) struct KnownVersion(Arc<Mutex<Option<i64>>>);

impl KnownVersion {
    pub fn new(version: i64) -> Self {
        Self(Arc::new(Mutex::new(Some(version))))
    }

    pub fn take(&self) -> Option<i64> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

pub(crate) struct CatalogCache {
    base: Option<Arc<Catalog>>,
    /// The most recently used first.
    built: Mutex<VecDeque<Built>>,
}

impl CatalogCache {
    pub fn new(base: Option<Arc<Catalog>>) -> Self {
        Self { base, built: Mutex::default() }
    }

    pub fn base(&self) -> &Arc<Catalog> {
        self.base.as_ref().unwrap_or_else(|| Catalog::builtin())
    }

    /// Each request reads the version afresh, so a change made by another process shows at once.
    pub async fn get(&self, reader: &mut Reader, known: &KnownVersion) -> Result<Arc<Catalog>> {
        let version = match known.take() {
            Some(version) => version,
            None => reader.catalog_version().await?,
        };
        if version == 0 {
            return Ok(Arc::clone(self.base()));
        }
        let business = reader.business().clone();
        let catalog = match self.find(&business, version) {
            Some(catalog) => catalog,
            None => Arc::new(self.base().with(reader.additions().await?)?),
        };
        let mut built = self.lock();
        built.retain(|each| each.business != business);
        built.push_front(Built { business, version, catalog: Arc::clone(&catalog) });
        built.truncate(CATALOGS_KEPT);
        Ok(catalog)
    }

    fn find(&self, business: &BusinessId, version: i64) -> Option<Arc<Catalog>> {
        let built = self.lock();
        let found = built.iter().find(|each| each.business == *business && each.version == version);
        found.map(|each| Arc::clone(&each.catalog))
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Built>> {
        self.built.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
