//! The language server: the only code that knows the protocol's types or tokio.
//!
//! A request is a file in [`requests`] that calls [`Backend::on_document`], a line in `routes`, and a line
//! in `capabilities`. A command is a row in [`commands`].

mod backend;
mod boundary;
mod capabilities;
mod choose_task;
mod client_capabilities;
mod commands;
mod configuration;
mod context;
mod convert;
mod editor;
mod input;
mod messages;
mod neovim;
mod origin;
mod positions;
mod progress;
mod publisher;
mod requests;
mod routes;
mod running;
mod uri;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tower_lsp_server::Server;
use tracing::level_filters::LevelFilter;

use crate::logic::STACK_BYTES;
use backend::Backend;
use boundary::{Boundary, Outbox};
use context::Context;

/// So high that slow requests never hold up an edit or a cancellation.
const OPEN_REQUESTS: usize = 1 << 16;
/// How long replies may take to leave once the input has ended.
const GRACE_PERIOD: Duration = Duration::from_secs(1);

/// Serves one client on standard input and output. The calling thread needs [`STACK_BYTES`] of stack.
pub fn run() -> std::io::Result<ExitCode> {
    let level = std::env::var("HORNSMITH_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(LevelFilter::ERROR);
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(level).init();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().thread_stack_size(STACK_BYTES).build()?;
    let was_shut_down = runtime.block_on(serve());
    // A normal shutdown would wait for the blocking read of standard input.
    runtime.shutdown_background();
    Ok(if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn serve() -> bool {
    let (service, socket) = routes::service();
    let backend = service.inner().clone();
    let was_shut_down = Arc::new(AtomicBool::new(false));
    let boundary = Boundary::new(service, backend.running.clone(), was_shut_down.clone());
    let (repaired, input) = tokio::io::duplex(1 << 20);
    let outbox = Outbox(socket, backend.running.clone());
    let server = Server::new(input, tokio::io::stdout(), outbox).concurrency_level(OPEN_REQUESTS);
    let input_ends = async {
        let _ = input::forward(tokio::io::stdin(), repaired).await;
        tokio::time::sleep(GRACE_PERIOD).await;
    };
    tokio::select! {
        () = server.serve(boundary) => {}
        () = input_ends => {}
        () = client_dies(&backend) => {}
        () = publisher::run(&backend) => {}
    }
    was_shut_down.load(Ordering::Relaxed)
}

/// Standard input stays open after the client's death if another process has inherited it.
async fn client_dies(backend: &Backend) {
    while backend.editor().client.process.is_none_or(client_capabilities::is_running) {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
