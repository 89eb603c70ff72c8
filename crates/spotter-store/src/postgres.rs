//! What only PostgreSQL needs: its address's parameters, its time limits, and a test of its pooler.

use sqlx::AnyConnection;
use sqlx::any::AnyConnectOptions;
use sqlx::postgres::PgSslMode;

use crate::{Error, Result};

/// For a statement outside a transaction.
pub(crate) const SETTINGS: &str = "SET lock_timeout = '30s'";

/// A copy of Spotter that stalls loses its locks before those who wait for them give up.
///
/// The limits are set in the transaction, since a pooler may run it on any of its connections.
pub(crate) const BEGIN_WRITE: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; \
    SET LOCAL lock_timeout = '30s'; SET LOCAL idle_in_transaction_session_timeout = '20s'";

/// For a migration or a restore, which may compute or wait for its input between two statements.
pub(crate) const ALLOW_LONG_PAUSES: &str =
    "SET LOCAL idle_in_transaction_session_timeout = '10min'";

/// The parameters that the driver acts on, besides `options[NAME]`. It passes over any other.
const HEEDED: &str = "application_name dbname host hostaddr options password port ssl-ca ssl-cert \
    ssl-key ssl-mode ssl-root-cert sslcert sslkey sslmode sslrootcert statement-cache-capacity user";

/// Those of libpq's that may be passed over with no loss of safety.
const HARMLESS: &str = "connect_timeout fallback_application_name keepalives keepalives_count \
    keepalives_idle keepalives_interval tcp_user_timeout";

/// Protections that the driver lacks, by parameter and by variable.
const LACKING: [(&str, &str); 2] =
    [("channel_binding", "PGCHANNELBINDING"), ("gssencmode", "PGGSSENCMODE")];

/// Refuses what the driver would pass over in silence. `variable` reads the environment.
pub(crate) fn check_parameters(
    options: &AnyConnectOptions,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<()> {
    let url = &options.database_url;
    let given = |name| url.query_pairs().filter(|(key, _)| key == name).last().map(|it| it.1);
    let set = |name| variable(name).filter(|value| !value.is_empty());
    for (parameter, its_variable) in LACKING {
        let in_address = given(parameter).map(|value| (parameter, value.into_owned()));
        if let Some((name, value)) = in_address.or_else(|| Some((its_variable, set(its_variable)?)))
            && !matches!(&*value, "disable" | "prefer")
        {
            return Err(Error::Invalid(format!(
                "{name} asks for a protection that Spotter's PostgreSQL driver lacks; \
                 remove it, and use sslmode=verify-full to be sure of the server"
            )));
        }
    }
    let mut modes = given("sslmode").map(Into::into).into_iter().chain(set("PGSSLMODE"));
    if modes.any(|mode: String| mode.parse::<PgSslMode>().is_err()) {
        let modes = "disable, allow, prefer, require, verify-ca or verify-full";
        return Err(Error::Invalid(format!("sslmode and PGSSLMODE must be {modes}")));
    }
    let is_known = |key: &str| {
        let mut known = HEEDED.split(' ').chain(HARMLESS.split(' ')).chain(LACKING.map(|it| it.0));
        known.any(|name| name == key) || (key.starts_with("options[") && key.ends_with(']'))
    };
    // After an unescaped `?` or `&` in a password, a parameter's name is part of the password.
    let may_be_secret = url.query().is_some_and(|it| it.contains('@') || it.contains("password="));
    match url.query_pairs().find(|(key, _)| !is_known(key)) {
        None => Ok(()),
        Some((key, _)) => {
            let name = if may_be_secret { String::new() } else { format!(", {key:?}") };
            Err(Error::Invalid(format!(
                "the database address has a parameter that Spotter can't act on{name}"
            )))
        }
    }
}

/// Fails behind a pooler that mixes up its clients' prepared statements, where one client could
/// run another's. Both connections must be new: each then gives its first statement the same name.
pub(crate) async fn check_pooler(connections: [&mut AnyConnection; 2]) -> Result<()> {
    for connection in connections {
        sqlx::query("SELECT $1").bind("spotter").execute(connection).await?;
    }
    Ok(())
}

/// What to do about those of the server's errors that come of how it is set up.
pub(crate) fn advice(code: &str, message: &str) -> Option<&'static str> {
    Some(match code {
        "08P01" if message.contains("extra_float_digits") => {
            "set ignore_startup_parameters = extra_float_digits in PgBouncer"
        }
        "26000" | "42P05" => {
            "a pooler is mixing up prepared statements. Connect directly, or use PgBouncer's \
             session mode, or its transaction mode with max_prepared_statements over 0 \
             (PgBouncer 1.21 or later)"
        }
        "3F000" | "42501" => "Spotter's role must own its tables, and a schema to make them in",
        "42P07" => {
            "another program has a table of that name; give Spotter its own database or schema"
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::location::Engine;
    use crate::{Database, testing};

    fn checked(query: &str, (name, value): (&str, &str)) -> Result<(), String> {
        let options = format!("postgres://gym@db.example/gym?{query}").parse().unwrap();
        let variable = |asked: &str| (asked == name).then(|| value.to_owned());
        check_parameters(&options, variable).map_err(|error| error.to_string())
    }

    #[test]
    fn no_protection_that_is_asked_for_is_passed_over() {
        for (query, variable, named) in [
            ("sslmode=require&channel_binding=require", ("", ""), "channel_binding"),
            ("channel_binding=prefer&channel_binding=REQUIRE", ("", ""), "channel_binding"),
            ("", ("PGCHANNELBINDING", "require"), "PGCHANNELBINDING"),
            ("gssencmode=require", ("", ""), "gssencmode"),
            ("", ("PGSSLMODE", "verify_full"), "verify-full"),
            ("sslmode=true", ("", ""), "verify-full"),
            ("ssl_mode=require", ("", ""), "ssl_mode"),
            ("sslcrl=revoked.pem", ("", ""), "sslcrl"),
            ("require_auth=scram-sha-256", ("", ""), "require_auth"),
        ] {
            assert!(checked(query, variable).unwrap_err().contains(named), "{query}");
        }
        assert!(!checked("password=a&hunter2", ("", "")).unwrap_err().contains("hunter2"));
    }

    #[test]
    fn a_hosts_usual_address_is_taken() {
        let usual =
            "sslmode=verify-full&sslrootcert=a.pem&connect_timeout=9&options[search_path]=a";
        assert_eq!(checked(usual, ("PGSSLMODE", "require")), Ok(()));
        assert_eq!(checked("channel_binding=prefer", ("PGCHANNELBINDING", "require")), Ok(()));
    }

    #[tokio::test]
    async fn a_writer_that_stalls_makes_way_and_stores_nothing() {
        let (database, business) = (testing::database().await, Database::first_business());
        if database.engine() != Engine::Postgres {
            return;
        }
        let mut stalled = database.write(&business).await.unwrap();
        stalled.ensure_athlete(&"sam".parse().unwrap()).await.unwrap();
        let limit = sqlx::query_scalar::<_, String>("SHOW idle_in_transaction_session_timeout");
        assert_eq!(limit.fetch_one(stalled.connection().unwrap()).await.unwrap(), "20s");
        let hurry = sqlx::raw_sql("SET LOCAL idle_in_transaction_session_timeout = 1");
        hurry.execute(stalled.connection().unwrap()).await.unwrap();

        let mut next = database.write(&business).await.unwrap();
        assert_eq!(next.athletes(None, 9).await, Ok(vec![]));
        assert!(matches!(stalled.commit().await, Err(Error::Unavailable(_))));
    }
}
