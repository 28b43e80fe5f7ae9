//! The command line: the same calls as the editor's, for terminals and CI.

mod arguments;
mod check;
mod discover;
mod eval;
mod explain;
mod export;
mod failure;
mod fmt;
mod learn;
mod predict;
mod printer;
mod progress;
mod report;
mod save;
mod settings;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::failure::Failure;
use crate::logic::STACK_BYTES;

const EXAMPLES: &str = "\
Examples:
  hornsmith learn examples/family.pl
  hornsmith learn examples/trains --algorithm progol
  hornsmith check examples/family.pl --format json
  hornsmith eval examples/noisy.pl --folds 5

PATH is a task's folder or any of its files; or a CSV, TSV or SQLite file, or a folder of tables.";

/// Learns Prolog clauses from examples, and explains them.
#[derive(Parser)]
#[command(name = "hornsmith", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted because some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
        /// Accepted likewise: `initialize` names the process to watch
        #[arg(long = "clientProcessId", hide = true)]
        client_process_id: Option<u32>,
    },
    /// Learn a theory, and print it as Prolog
    Learn(learn::Arguments),
    /// List the rules that hold in a set of facts, and the facts that are missing or suspect
    Discover(discover::Arguments),
    /// Print the diagnostics that an editor would show
    Check(check::Arguments),
    /// Print each clause's Foil_Gain table, or why an example is or is not covered
    Explain(explain::Arguments),
    /// Score a theory on the examples or a held-out file, or cross-validate a learner
    Eval(eval::Arguments),
    /// Apply a theory to data that needs no labels
    Predict(predict::Arguments),
    /// Write a theory as Prolog with its facts, as SQL or as Python
    Export(export::Arguments),
    /// Write a page that shows the search step by step
    Report(report::Arguments),
    /// Print the table of settings as JSON
    Settings,
    /// Lay out Prolog files in place, changing only white space
    Fmt(fmt::Arguments),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The command line's definition, from which its manual page is made.
pub fn definition() -> clap::Command {
    Arguments::command()
}

pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let mut pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        // A thread of the pool shares work without a system call. The server's has to wait for messages.
        if !matches!(command, Command::Lsp { .. }) {
            pool = pool.use_current_thread();
        }
        pool.build_global().map_err(Failure::because).and_then(|()| run(command)).unwrap_or_else(Failure::report)
    });
    worker.map_or_else(|error| Failure::from(error).report(), |worker| worker.join().unwrap_or(ExitCode::from(101)))
}

fn run(command: Command) -> Result<ExitCode, Failure> {
    // Not locked, because the server writes from another thread.
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let code = match command {
        Command::Learn(arguments) => learn::run(&arguments, &mut out)?,
        Command::Lsp { .. } => crate::server::run()?,
        Command::Discover(arguments) => discover::run(&arguments, &mut out)?,
        Command::Check(arguments) => check::run(&arguments, &mut out)?,
        Command::Explain(arguments) => explain::run(&arguments, &mut out)?,
        Command::Eval(arguments) => eval::run(&arguments, &mut out)?,
        Command::Predict(arguments) => predict::run(&arguments, &mut out)?,
        Command::Export(arguments) => export::run(&arguments, &mut out)?,
        Command::Report(arguments) => report::run(&arguments, &mut out)?,
        Command::Settings => writeln!(out, "{:#}", settings::as_json()).map(|()| ExitCode::SUCCESS)?,
        Command::Fmt(arguments) => fmt::run(&arguments, &mut out)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition(), "hornsmith", &mut script);
            out.write_all(&script).map(|()| ExitCode::SUCCESS)?
        }
    };
    out.flush()?;
    Ok(code)
}
