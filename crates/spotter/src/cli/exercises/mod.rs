//! `spotter exercises`.

mod own;
mod resolve;
mod search;

use clap::Subcommand;
use spotter_ops::Result;

use super::{Session, Verdict};

#[derive(Subcommand)]
pub enum Command {
    /// Turn names as people write them into exercises, and ask about the unclear ones
    Resolve(resolve::Resolve),
    /// List the exercises that fit some words and filters
    Search(search::Search),
    #[command(flatten)]
    Own(own::Command),
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        match self {
            Self::Resolve(command) => command.run(session).await,
            Self::Own(command) => command.run(session).await,
            Self::Search(command) => command.run(session).await,
        }
    }
}
