//! The database itself: opened on first use, and made on first write.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use spotter_core::ids::BusinessId;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{AnyConnection, AnyPool, Connection, Executor};
use tempfile::TempDir;
use tokio::sync::OnceCell;

use crate::handle::Link;
use crate::location::{Engine, Location};
use crate::{Error, Reader, Result, Writer, migrate, random_id};

/// `secure_delete` overwrites what is deleted, so that erased data leaves the file.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 30000; PRAGMA synchronous = FULL; \
     PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";
const POSTGRES_SETTINGS: &str = "SET lock_timeout = 30000";
/// How long to wait for a connection. SQLite's writers queue for their only one.
const SQLITE_WAIT: Duration = Duration::from_secs(30);
const POSTGRES_WAIT: Duration = Duration::from_secs(4);

/// Cheap to make and to clone. It connects to nothing until a query needs it.
#[derive(Clone)]
pub struct Database(Arc<Inner>);

struct Inner {
    location: Location,
    pools: OnceCell<Pools>,
    _folder: Option<TempDir>,
}

/// Two pools, so that writers waiting their turn never starve a reader.
pub(crate) struct Pools {
    pub read: AnyPool,
    pub write: AnyPool,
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
        let folder = TempDir::new()?;
        Ok(Self::new(Location::File(folder.path().join("spotter.db")), Some(folder)))
    }

    fn new(location: Location, folder: Option<TempDir>) -> Self {
        Self(Arc::new(Inner { location, pools: OnceCell::new(), _folder: folder }))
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
    }

    pub(crate) fn engine(&self) -> Engine {
        self.0.location.engine()
    }

    pub(crate) async fn pools(&self) -> Result<&Pools> {
        let location = &self.0.location;
        let pools = self.0.pools.get_or_try_init(|| Box::pin(open(location))).await;
        pools.map_err(|error| error.about(location))
    }
}

async fn open(location: &Location) -> Result<Pools> {
    sqlx::any::install_default_drivers();
    let (options, engine) = (location.prepare()?, location.engine());
    // A pool would retry a refused connection and then report only that time ran out.
    let connecting = tokio::time::timeout(POSTGRES_WAIT, AnyConnection::connect_with(&options));
    let mut first = connecting.await.map_err(|_| Error::Unavailable("no answer".into()))??;
    configure(&mut first, engine).await?;
    let migrated = migrate::run(&mut first, engine).await;
    first.close().await?;
    migrated?;
    let writers = if engine == Engine::Sqlite { 1 } else { 8 };
    Ok(Pools { read: pool(&options, engine, 8), write: pool(&options, engine, writers) })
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
    let settings = if engine == Engine::Sqlite { SQLITE_SETTINGS } else { POSTGRES_SETTINGS };
    connection.execute(settings).await.map(drop)
}

/// The file or host, and never a password.
impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.location.fmt(f)
    }
}
