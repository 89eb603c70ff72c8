//! A model server on loopback that speaks OpenAI's, Anthropic's and Ollama's chat protocols.
//!
//! It shares no code with Spotter's client. It turns down a request that the provider's
//! documentation says would be turned down, and otherwise behaves as the test's script says.

mod request;
mod response;

use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use tokio::runtime::{Builder, Runtime};

pub use request::{Protocol, Request};
pub use response::Behaviour;

type Script = Box<dyn FnMut(&Request) -> Behaviour + Send>;

struct Desk {
    script: Script,
    requests: Vec<Request>,
}

/// Serves until it is dropped, on a thread of its own, so that any kind of test can use it.
pub struct Mock {
    /// The address to configure, for any of the three providers.
    pub url: String,
    desk: Arc<Mutex<Desk>>,
    runtime: Option<Runtime>,
}

impl Mock {
    pub fn new(script: impl FnMut(&Request) -> Behaviour + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let desk = Arc::new(Mutex::new(Desk { script: Box::new(script), requests: Vec::new() }));
        let routes = Router::new().fallback(serve).with_state(Arc::clone(&desk));
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        runtime.spawn(async {
            axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), routes).await
        });
        Self { url, desk, runtime: Some(runtime) }
    }

    pub fn always(behaviour: Behaviour) -> Self {
        Self::new(move |_| behaviour.clone())
    }

    /// From now on, gives each of `replies` in turn, and the last for ever.
    pub fn script(&self, replies: Vec<Behaviour>) {
        let mut turn = 0..;
        let next = move |_: &Request| replies[turn.next().unwrap().min(replies.len() - 1)].clone();
        self.desk.lock().unwrap().script = Box::new(next);
    }

    /// The requests since this was last called.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.desk.lock().unwrap().requests)
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

async fn serve(
    State(desk): State<Arc<Mutex<Desk>>>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let Some(request) = Request::read(uri.path(), headers, &body) else {
        return (StatusCode::NOT_FOUND, "404 page not found").into_response();
    };
    let behaviour = {
        let mut desk = desk.lock().unwrap();
        desk.requests.push(request.clone());
        request.check().map_or_else(Behaviour::BadRequest, |()| (desk.script)(&request))
    };
    behaviour.respond(&request).await
}
