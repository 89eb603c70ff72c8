//! The person who is signed in.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use maud::Markup;
use spotter_ops::accounts::{Me, ShowMe};
use spotter_ops::{Context, Operation};

use super::{Page, Problem, Section};
use crate::server::{Caller, Failure, Server};

/// A handler that takes one sends a stranger to sign in, and back afterwards.
pub struct Viewer {
    pub server: Server,
    pub context: Context,
    pub me: Me,
}

impl FromRequestParts<Server> for Viewer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Server) -> Result<Self, Problem> {
        let Some(Caller(context)) = Option::<Caller>::from_request_parts(parts, server).await?
        else {
            let address = parts.uri.path_and_query().filter(|_| parts.method.is_safe());
            return Err(Problem::Stranger(address.map_or("/", |it| it.as_str()).to_owned()));
        };
        Ok(Self { server: server.clone(), me: context.run(ShowMe {}).await?, context })
    }
}

impl Viewer {
    pub async fn run<O>(&self, operation: O) -> Result<O::Reply, Failure>
    where
        O: Operation<Reply: 'static> + 'static,
    {
        Ok(self.server.run(&self.context, operation).await?)
    }

    /// Whether to offer an `O` at all.
    pub fn may<O: Operation>(&self) -> bool {
        self.context.permit::<O>().is_ok()
    }

    pub fn page(&self, section: Section, title: &str, content: Markup) -> Page {
        Page::signed_in(&self.me, section, title, content)
    }
}
