//! What every message passes through: URIs are mended, and a panic costs only its own request.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use serde_json::Value;
use tower_lsp_server::ExitedError;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

use super::{abilities, input, uri};

type Reply = Result<Option<Response>, ExitedError>;

pub struct Boundary<S> {
    inner: S,
    was_shut_down: Arc<AtomicBool>,
}

impl<S> Boundary<S> {
    pub fn new(inner: S, was_shut_down: Arc<AtomicBool>) -> Self {
        Self { inner, was_shut_down }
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
        let has_token = params.as_ref().is_some_and(|params| params.get("workDoneToken").is_some());
        let is_initialize = method == "initialize";
        let mut request = Request::build(method);
        if let Some(mut params) = params {
            mend_uris(&mut params);
            if is_initialize {
                abilities::shield(&mut params);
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
        let was_shut_down = self.was_shut_down.clone();
        let note_shutdown = move |reply: &Reply| {
            let is_accepted = matches!(reply, Ok(Some(response)) if response.is_ok());
            was_shut_down.fetch_or(is_shutdown && is_accepted, Ordering::Relaxed);
        };
        let reply = AssertUnwindSafe(reply).catch_unwind().map(|reply| reply.unwrap_or_else(|_| failure()));
        let mut reply = reply.inspect(note_shutdown).boxed();
        if has_token {
            reply = reply.then(after_progress).boxed();
        }
        // Each handler runs up to its first wait before the next message is read. So edits apply in
        // order, and a request sees the text that it was sent for.
        match (&mut reply).now_or_never() {
            Some(done) => ready(done).boxed(),
            None => reply,
        }
    }
}

/// A request's own progress token dies with its reply, and the library writes replies and notifications in
/// any order. So the task that ends the progress gets a turn, and then the output.
async fn after_progress(reply: Reply) -> Reply {
    tokio::task::yield_now().await;
    tokio::task::yield_now().await;
    reply
}

/// The library drops a whole message over one raw space or bracket in a URI.
fn mend_uris(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(mend_uris),
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(text) if key == "uri" || key.ends_with("Uri") => uri::mend(text),
                    _ => mend_uris(field),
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
        let mut boundary = Boundary::new(service.finish().0, Arc::default());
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
