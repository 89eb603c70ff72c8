//! The database itself: opened on first use, and made on first write.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use spotter_core::ids::BusinessId;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{AnyConnection, AnyPool, Connection, Executor};
use tokio::sync::OnceCell;

use crate::handle::Link;
use crate::location::{Engine, Location};
use crate::revisions::Listeners;
use crate::sqlite::throwaway::Throwaway;
use crate::sqlite::{self, Keeper};
use crate::work::Recorder;
use crate::writers::Writers;
use crate::{Error, Reader, Result, Writer, migrate, postgres, random_id, upkeep};

/// `secure_delete` overwrites a row as it is deleted.
const SQLITE_SETTINGS: &str =
    "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";
/// How long to wait for a connection. SQLite's writers queue for their only one.
const SQLITE_WAIT: Duration = Duration::from_secs(30);
const POSTGRES_WAIT: Duration = Duration::from_secs(4);

/// Cheap to make and to clone. It connects to nothing until a query needs it.
#[derive(Clone)]
pub struct Database(Arc<Inner>);

struct Inner {
    location: Location,
    pools: OnceCell<Pools>,
    queries: AtomicU64,
    recorder: Recorder,
    listeners: Arc<Listeners>,
    _folder: Option<Throwaway>,
}

/// Does not keep the database open, nor a throwaway on the disk.
pub(crate) struct WeakDatabase(Weak<Inner>);

impl WeakDatabase {
    pub fn upgrade(&self) -> Option<Database> {
        self.0.upgrade().map(Database)
    }
}

/// Two pools, so that writers waiting their turn never starve a reader.
pub(crate) struct Pools {
    pub read: AnyPool,
    pub write: AnyPool,
    pub writers: Writers,
    /// For SQLite.
    keeper: Option<Keeper>,
}

impl Database {
    /// A SQLite file's path, or a `postgres://` URL. SQLite's `:memory:` gives a throwaway.
    pub fn at(address: &str) -> Result<Self> {
        if address == ":memory:" {
            return Self::throwaway();
        }
        Ok(Self::new(Location::parse(address)?, None))
    }

    pub fn file(path: PathBuf) -> Self {
        Self::new(Location::File(path), None)
    }

    /// Reads as empty and refuses to be written.
    pub fn none() -> Self {
        Self::new(Location::Nowhere, None)
    }

    /// A SQLite file that is deleted with the last clone.
    pub fn throwaway() -> Result<Self> {
        let folder = Throwaway::new()?;
        Ok(Self::new(Location::File(folder.database()), Some(folder)))
    }

    fn new(location: Location, folder: Option<Throwaway>) -> Self {
        let (pools, queries, recorder, listeners) = Default::default();
        Self(Arc::new(Inner { location, pools, queries, recorder, listeners, _folder: folder }))
    }

    /// The business that exists from the start, and that the command line works in.
    pub fn first_business() -> BusinessId {
        BusinessId::new("default")
    }

    /// False for a file that nothing has been written to yet.
    pub fn exists(&self) -> bool {
        self.0.pools.initialized() || self.0.location.may_exist()
    }

    pub fn read(&self, business: &BusinessId) -> Reader {
        Reader::new(business.clone(), Link::Pool(self.clone()))
    }

    /// Begins a transaction, once any other writer of this business has finished.
    pub async fn write(&self, business: &BusinessId) -> Result<Writer> {
        Writer::begin(self, business.clone()).await
    }

    /// Names the first business if nobody has yet, and otherwise makes another.
    ///
    /// The caller adds its owner and commits.
    pub async fn create_business(&self, name: &str) -> Result<Writer> {
        let mut writer = self.write(&Self::first_business()).await?;
        let claim = "UPDATE businesses SET name = $2 WHERE id = $1 AND name IS NULL";
        if writer.query(claim).bind(name).execute().await? == 0 {
            writer.business = BusinessId::new(random_id());
            let insert = "INSERT INTO businesses (id, name) VALUES ($1, $2)";
            writer.query(insert).bind(name).execute().await?;
        }
        Ok(writer)
    }

    /// Makes and migrates the database if need be, and checks that it answers.
    pub async fn ping(&self) -> Result<()> {
        self.pools().await?.read.execute("SELECT 1").await?;
        Ok(())
    }

    /// Folds SQLite's log into its file, so that the file alone is the whole database.
    pub async fn close(&self) {
        if let Some(pools) = self.0.pools.get() {
            pools.read.close().await;
            pools.write.close().await;
        }
        if let Some(keeper) = self.keeper() {
            // This may be the backup that an erasure waited for. If it fails, it is still owed.
            let _ = keeper.overwrite_erased().await;
            keeper.close().await;
        }
    }

    /// How many statements this and its clones have run, so that a test can hold a bound on them.
    pub fn queries_run(&self) -> u64 {
        self.0.queries.load(Ordering::Relaxed)
    }

    pub(crate) fn count_query(&self) {
        self.0.queries.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn recorder(&self) -> &Recorder {
        &self.0.recorder
    }

    pub(crate) fn listeners(&self) -> &Arc<Listeners> {
        &self.0.listeners
    }

    pub(crate) fn downgrade(&self) -> WeakDatabase {
        WeakDatabase(Arc::downgrade(&self.0))
    }

    pub(crate) fn engine(&self) -> Engine {
        self.0.location.engine()
    }

    pub(crate) async fn pools(&self) -> Result<&Pools> {
        let opening = || async {
            let pools = Box::pin(open(&self.0.location)).await?;
            if pools.keeper.is_some() {
                tokio::spawn(upkeep::run(self.downgrade()));
            }
            Ok(pools)
        };
        let pools = self.0.pools.get_or_try_init(opening).await;
        let pools = pools.map_err(|error: Error| error.about(self))?;
        self.check_in_place()?;
        Ok(pools)
    }

    /// A SQLite file's, once it is open.
    pub(crate) fn keeper(&self) -> Option<&Keeper> {
        self.0.pools.get()?.keeper.as_ref()
    }

    /// Fails if a SQLite file has been deleted or replaced since it was opened.
    pub(crate) fn check_in_place(&self) -> Result<()> {
        self.keeper().map_or(Ok(()), Keeper::check).map_err(|error| error.about(self))
    }
}

async fn open(location: &Location) -> Result<Pools> {
    sqlx::any::install_default_drivers();
    let (options, engine) = (location.prepare()?, location.engine());
    // A pool would retry a refused connection and then report only that time ran out.
    let connecting = tokio::time::timeout(POSTGRES_WAIT, AnyConnection::connect_with(&options));
    let mut first = connecting.await.map_err(|_| Error::Unavailable("no answer".into()))??;
    configure(&mut first, engine).await?;
    let read = pool(&options, engine, 8);
    if engine == Engine::Postgres {
        postgres::check_pooler([&mut first, &mut *read.acquire().await?]).await?;
    }
    let keeper = match (migrate::run(&mut first, engine).await, location) {
        (Ok(()), Location::File(path)) => Some(Keeper::new(path, first).await?),
        (migrated, _) => {
            first.close().await?;
            migrated.map(|()| None)?
        }
    };
    let writers = if engine == Engine::Sqlite { 1 } else { 8 };
    Ok(Pools { read, write: pool(&options, engine, writers), writers: Writers::default(), keeper })
}

fn pool(options: &AnyConnectOptions, engine: Engine, size: u32) -> AnyPool {
    let is_remote = engine == Engine::Postgres;
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(if is_remote { POSTGRES_WAIT } else { SQLITE_WAIT })
        .test_before_acquire(is_remote)
        .after_connect(move |connection, _| Box::pin(configure(connection, engine)))
        .connect_lazy_with(options.clone())
}

async fn configure(connection: &mut AnyConnection, engine: Engine) -> sqlx::Result<()> {
    if engine == Engine::Postgres {
        return connection.execute(postgres::SETTINGS).await.map(drop);
    }
    connection.execute(sqlite::PATIENTLY).await?;
    connection.execute(SQLITE_SETTINGS).await.map(drop)
}

/// The file or host, and never a password.
impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.location.fmt(f)
    }
}
