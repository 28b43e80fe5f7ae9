//! What every message passes through: URIs are repaired, a panic costs only its own request, and order is kept.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use futures::future::{BoxFuture, ready};
use futures::stream::BoxStream;
use futures::{FutureExt, StreamExt};
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::{ClientSocket, ExitedError, Loopback};
use tower_service::Service;

use super::running::Running;
use super::{client_capabilities, input, uri};

type Reply = Result<Option<Response>, ExitedError>;

pub struct Boundary<S> {
    inner: S,
    running: Running,
    was_shut_down: Arc<AtomicBool>,
}

/// The server's own requests and notifications, which the library queues apart from the replies.
pub struct Outbox(pub ClientSocket, pub Running);

impl Loopback for Outbox {
    type RequestStream = BoxStream<'static, Request>;
    type ResponseSink = <ClientSocket as Loopback>::ResponseSink;

    fn split(self) -> (Self::RequestStream, Self::ResponseSink) {
        let (messages, responses) = self.0.split();
        (messages.inspect(move |message| self.1.note_output(message)).boxed(), responses)
    }
}

impl<S> Boundary<S> {
    pub fn new(inner: S, running: Running, was_shut_down: Arc<AtomicBool>) -> Self {
        Self { inner, running, was_shut_down }
    }
}

impl<S> Service<Request> for Boundary<S>
where
    S: Service<Request, Response = Option<Response>, Error = ExitedError, Future = BoxFuture<'static, Reply>>,
{
    type Response = Option<Response>;
    type Error = ExitedError;
    type Future = BoxFuture<'static, Reply>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), ExitedError>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let (method, id, params) = request.into_parts();
        tracing::debug!(method = &*method, ?id, "received");
        let refuse = |id, error| ready(Ok(Some(Response::from_error(id, error)))).boxed();
        match (&*method, &id) {
            (input::NOT_JSON, _) => return refuse(Id::Null, Error::parse_error()),
            (input::NOT_A_REQUEST, _) => return refuse(id.unwrap_or(Id::Null), Error::invalid_request()),
            // The library would leave such a request unanswered.
            (method, Some(id)) if method.starts_with("$/") => return refuse(id.clone(), Error::method_not_found()),
            _ => {}
        }
        let is_shutdown = method == "shutdown";
        let params = params.filter(|params| !params.is_null() && !is_shutdown);
        let token = params.as_ref().and_then(|params| params.get("workDoneToken")).cloned().unwrap_or_default();
        let is_initialize = method == "initialize";
        let mut request = Request::build(method);
        if let Some(mut params) = params {
            repair_uris(&mut params);
            if is_initialize {
                client_capabilities::hide_from_library(&mut params);
            }
            request = request.params(params);
        }
        if let Some(id) = id.clone() {
            request = request.id(id);
        }
        let failure = move || Ok(id.map(|id| Response::from_error(id, Error::internal_error())));
        let Ok(reply) = catch_unwind(AssertUnwindSafe(|| self.inner.call(request.finish()))) else {
            return ready(failure()).boxed();
        };
        let (running, was_shut_down) = (self.running.clone(), self.was_shut_down.clone());
        let mut reply = Box::pin(async move {
            let reply = AssertUnwindSafe(reply).catch_unwind().await.unwrap_or_else(|_| failure());
            let is_accepted = matches!(&reply, Ok(Some(response)) if response.is_ok());
            was_shut_down.fetch_or(is_shutdown && is_accepted, Ordering::Relaxed);
            running.progress_ended(&token).await;
            reply
        });
        // Each handler runs up to its first wait before the next message is read. So edits apply in
        // order, and a request sees the text that it was sent for.
        match (&mut reply).now_or_never() {
            Some(done) => ready(done).boxed(),
            None => reply,
        }
    }
}

/// The library drops a whole message over one raw space or bracket in a URI.
fn repair_uris(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(repair_uris),
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(text) if key == "uri" || key.ends_with("Uri") => uri::repair(text),
                    _ => repair_uris(field),
                }
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp_server::jsonrpc::ErrorCode;

    use super::super::{Backend, requests};
    use super::*;

    #[tokio::test]
    async fn a_panic_costs_only_its_own_request() {
        async fn on_the_main_task(_: &Backend) -> Result<(), Error> {
            panic!("in a handler")
        }
        async fn on_a_worker(backend: &Backend) -> Result<(), Error> {
            backend.on_workspace(|_, _, _| panic!("in the analysis")).await
        }
        let service = tower_lsp_server::LspService::build(Backend::new)
            .custom_method("main", on_the_main_task)
            .custom_method("worker", on_a_worker)
            .custom_method("tasks", requests::tasks::tasks);
        let mut boundary = Boundary::new(service.finish().0, Running::default(), Arc::default());
        let mut id = 0;
        let mut send = async |request: tower_lsp_server::jsonrpc::RequestBuilder| {
            id += 1;
            let response = boundary.call(request.id(id).finish()).await.unwrap().unwrap();
            response.error().map(|error| error.code)
        };
        assert_eq!(send(Request::build("initialize").params(serde_json::json!({ "capabilities": {} }))).await, None);
        assert_eq!(send(Request::build("main")).await, Some(ErrorCode::InternalError));
        assert_eq!(send(Request::build("worker")).await, Some(ErrorCode::InternalError));
        assert_eq!(send(Request::build("tasks").params(serde_json::json!({}))).await, None);
    }
}
