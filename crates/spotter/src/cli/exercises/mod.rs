//! `spotter exercises`.

mod own;
mod resolve;
mod search;
mod suggest;

use clap::Subcommand;
use spotter_ops::Result;

use super::{Session, Verdict};

#[derive(Subcommand)]
pub enum Command {
    /// Turn names as people write them into exercises, and ask about the unclear ones
    Resolve(resolve::Resolve),
    /// List the exercises that fit some words and filters
    Search(search::Search),
    /// Suggest exercises that are safe for an athlete, ranked by their profile and history
    Suggest(suggest::Suggest),
    /// List the closest alternatives within an athlete's limits and equipment
    Substitutes(suggest::Substitutes),
    /// Say whether exercises are safe for an athlete, and which rule. Exits 1 if one is not
    Check(suggest::Check),
    #[command(flatten)]
    Own(own::Command),
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        match self {
            Self::Resolve(command) => command.run(session).await,
            Self::Own(command) => command.run(session).await,
            Self::Search(command) => command.run(session).await,
            Self::Suggest(command) => command.run(session).await,
            Self::Substitutes(command) => command.run(session).await,
            Self::Check(command) => command.run(session).await,
        }
    }
}
