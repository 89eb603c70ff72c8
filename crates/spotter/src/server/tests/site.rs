//! A server on an empty database, and visitors who send it requests.

use std::collections::BTreeSet;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::header::SET_COOKIE;
use axum::http::{HeaderMap, Request};
use axum::response::Response;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use spotter_ops::accounts::NewBusiness;
use spotter_ops::{Clock, Context, testing};
use tower::ServiceExt;

use crate::server::{Server, router};

pub struct Site {
    /// The command line's context on the same database.
    pub operator: Context,
    pub server: Server,
    router: Router,
}

#[derive(Clone)]
pub struct Visitor {
    router: Router,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Site {
    pub async fn new() -> Self {
        Self::on(Context::new(testing::database().await, None))
    }

    pub fn on(operator: Context) -> Self {
        Self::at(operator, None)
    }

    pub fn at(operator: Context, public_url: Option<&str>) -> Self {
        let server = Server::new(operator.clone(), public_url.map(|url| url.parse().unwrap()));
        Self { operator, router: router(&server), server }
    }

    /// Another copy of the server on the same database, some time from now.
    pub fn later(&self, by: SignedDuration) -> Self {
        let mut operator = self.operator.clone();
        operator.clock = Clock::Fixed(Timestamp::now() + by);
        Self::on(operator)
    }

    /// The same `visitor`, at this copy of the server.
    pub fn receive(&self, visitor: &Visitor) -> Visitor {
        Visitor { router: self.router.clone(), ..visitor.clone() }
    }

    /// The path of every route. A router lists them nowhere but in its debug text.
    pub fn paths(&self) -> BTreeSet<String> {
        let text = format!("{:?}", self.router);
        text.split('"')
            .filter(|it| it.starts_with('/') && !it.contains("fallback"))
            .map(str::to_owned)
            .collect()
    }

    pub fn nobody(&self) -> Visitor {
        Visitor { router: self.router.clone(), headers: vec![("host", "gym.test".to_owned())] }
    }

    pub fn bearer(&self, token: &str) -> Visitor {
        self.nobody().with("authorization", &format!("Bearer {token}"))
    }

    /// A TV that has opened `/tv`, and the code that it shows.
    pub async fn waiting_screen(&self) -> (Visitor, String) {
        let browser = self.nobody().with("origin", "http://gym.test");
        let opened = browser.get("/tv").await;
        let asked = browser.with("cookie", opened.cookie()).submit("/tv", "").await;
        let tv = browser.with("cookie", asked.cookie());
        let page = tv.get("/tv").await.text;
        let code = page.split(r#"<p class="code">"#).nth(1).and_then(|it| it.split('<').next());
        (tv, code.expect(&page).to_owned())
    }

    /// A TV that `staff` have paired.
    pub async fn screen(&self, staff: &Visitor) -> Visitor {
        let (tv, code) = self.waiting_screen().await;
        staff.send("POST /api/screens", json!({"code": code, "name": "Wall"})).await.json(201);
        tv
    }

    /// The owner of a new business.
    pub async fn business(&self, name: &str) -> Visitor {
        let business = NewBusiness { name: name.to_owned(), ..NewBusiness::default() };
        self.bearer(&self.server.reception().create_business(business).await.unwrap().token)
    }

    /// The holder of a token for a new `account` in `owner`'s business.
    pub async fn member(&self, owner: &Visitor, account: Value) -> Visitor {
        let account = owner.send("POST /api/accounts", account).await.json(201);
        let request = json!({"name": "test", "account": account["id"]});
        let token = owner.send("POST /api/tokens", request).await.json(201);
        self.bearer(token["token"].as_str().unwrap())
    }
}

impl Visitor {
    #[must_use]
    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut visitor = self.clone();
        visitor.headers.push((header, value.to_owned()));
        visitor
    }

    /// The same visitor, calling the server by another name.
    #[must_use]
    pub fn at(&self, host: &str) -> Self {
        let mut visitor = self.clone();
        visitor.headers.retain(|(name, _)| *name != "host");
        visitor.with("host", host)
    }

    /// Somebody at the same address who sends no other header.
    #[must_use]
    pub fn stranger(&self) -> Self {
        let mut visitor = self.clone();
        visitor.headers.retain(|(name, _)| *name == "host");
        visitor
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), "").await
    }

    /// Posts a page's form. `fields` is written as a query is.
    pub async fn submit(&self, path: &str, fields: &str) -> Answer {
        let form = self.with("content-type", "application/x-www-form-urlencoded");
        form.send(&format!("POST {path}"), fields).await
    }

    /// `line` is a method and a path, as in `POST /api/athletes`.
    pub async fn send(&self, line: &str, body: impl ToString) -> Answer {
        self.send_bytes(line, body.to_string().into_bytes()).await
    }

    /// The reply, with its body still to be read.
    pub async fn open(&self, line: &str, body: Vec<u8>) -> Response {
        let (method, path) = line.split_once(' ').unwrap();
        let start = Request::builder().method(method).uri(path);
        let request = self.headers.iter().fold(start, |it, (name, value)| it.header(*name, value));
        let request = request.body(Body::from(body)).unwrap();
        self.router.clone().oneshot(request).await.unwrap()
    }

    pub async fn send_bytes(&self, line: &str, body: Vec<u8>) -> Answer {
        let (head, body) = self.open(line, body).await.into_parts();
        // A stream of events never ends.
        let is_stream =
            head.headers.get("content-type").is_some_and(|it| it == "text/event-stream");
        let bytes = to_bytes(if is_stream { Body::empty() } else { body }, usize::MAX).await;
        let text = String::from_utf8_lossy(&bytes.unwrap()).into_owned();
        Answer { status: head.status.as_u16(), headers: head.headers, text }
    }
}

impl Answer {
    /// The body of an answer that must have this `status`.
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// The error's code in an answer that must have this `status`.
    #[track_caller]
    pub fn code(&self, status: u16) -> String {
        self.json(status)["error"]["code"].as_str().unwrap().to_owned()
    }

    /// What a browser would send back in its Cookie header.
    pub fn cookie(&self) -> &str {
        self.headers[SET_COOKIE].to_str().unwrap().split(';').next().unwrap()
    }
}
