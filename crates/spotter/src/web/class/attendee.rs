//! One person in one class, reached by their link or by somebody who is signed in.

use axum::Router;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::routing::MethodRouter;
use maud::Markup;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::LogKey;
use spotter_core::ids::UserId;
use spotter_core::session::SessionId;
use spotter_ops::accounts::Me;
use spotter_ops::classes::Guest;
use spotter_ops::{Context, Operation, Role};

use super::place_path;
use crate::server::{Failure, Server};
use crate::web::{Form, Page, Problem, Section, Viewer, escaped, logging};

pub struct Attendee {
    pub server: Server,
    pub context: Context,
    pub session_id: SessionId,
    pub athlete: UserId,
    /// The address that their pages are under.
    pub home: String,
    /// Missing for the holder of a link.
    me: Option<Me>,
}

/// Serves each of `pages` both ways.
pub fn routes<const N: usize>(pages: [(&str, MethodRouter<Server>); N]) -> Router<Server> {
    pages.into_iter().fold(Router::new(), |router, (rest, page)| {
        let signed_in = format!("/classes/{{session_id}}/roster/{{athlete}}{rest}");
        router.route(&format!("/me/{{secret}}{rest}"), page.clone()).route(&signed_in, page)
    })
}

#[derive(Deserialize)]
struct Address {
    secret: Option<String>,
    session_id: Option<String>,
    athlete: Option<String>,
}

impl FromRequestParts<Server> for Attendee {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Server) -> Result<Self, Problem> {
        let garbled = |_| Fault::new(Code::InvalidUrl, "the address is not valid UTF-8");
        let Path(address) =
            Path::<Address>::from_request_parts(parts, server).await.map_err(garbled)?;
        if let Some(secret) = address.secret {
            let Guest { context, session_id } = match server.reception().guest(&secret).await {
                Err(error)
                    if error.code == Code::LinkExpired
                        && server.reception().late_guest(&secret).await.is_ok() =>
                {
                    return Err(Problem::ClassOver);
                }
                guest => guest?,
            };
            let (athlete, home) = (context.actor.id.clone(), format!("/me/{}", escaped(secret)));
            return Ok(Self {
                server: server.clone(),
                context,
                session_id,
                athlete,
                home,
                me: None,
            });
        }
        let Viewer { server, context, me } = Viewer::from_request_parts(parts, server).await?;
        let session_id = address.session_id.unwrap_or_default().parse()?;
        let athlete = address.athlete.unwrap_or_default().parse()?;
        let home = place_path(&session_id, &athlete, "");
        Ok(Self { server, context, session_id, athlete, home, me: Some(me) })
    }
}

impl Attendee {
    /// `form` as an operation on this person in this class, whatever else it names.
    pub fn decode<O: DeserializeOwned>(&self, form: &Form) -> Result<O, Failure> {
        let form = form.clone().without("secret").with("session_id", &self.session_id);
        form.with("athlete", &self.athlete).decode()
    }

    pub async fn run<O>(&self, operation: O) -> Result<O::Reply, Failure>
    where
        O: Operation<Reply: 'static> + 'static,
    {
        Ok(self.server.run(&self.context, operation).await?)
    }

    /// Runs an operation that needs only the class and the person.
    pub async fn read<O>(&self) -> Result<O::Reply, Failure>
    where
        O: Operation<Reply: 'static> + DeserializeOwned + 'static,
    {
        self.run(self.decode::<O>(&Form::default())?).await
    }

    /// Where the sets that they log in this class are posted.
    pub fn inbox(&self) -> String {
        let log = LogKey::of_class(self.session_id.as_str());
        let signed_in = self.me.as_ref().map(|_| logging::path(&self.athlete, log.id()));
        signed_in.unwrap_or_else(|| self.home.clone()) + "/sets"
    }

    pub fn is_by_link(&self) -> bool {
        self.me.is_none()
    }

    /// Whether a member of staff is looking, and not the person themself.
    pub fn is_staff(&self) -> bool {
        self.context.actor.role != Role::Client
    }

    /// Whether they came by the class's link.
    pub fn is_guest(&self) -> bool {
        self.me.is_none()
    }

    pub fn page(&self, title: &str, content: Markup) -> Page {
        let content = maud::html! { div.stack.narrow { (content) } };
        let page = match &self.me {
            Some(me) => Page::signed_in(me, Section::Today, title, content),
            None => Page::public(title, content),
        };
        page.with("class.css")
    }
}
