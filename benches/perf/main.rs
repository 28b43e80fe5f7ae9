//! Task generators and timed runs of the `hornsmith` binary. Linux only. See `benches/README.md`.

mod editor;
mod generate;
mod process;
mod runs;
mod swipl;
mod table;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times the program that HORNSMITH names, or else the one just built.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench perf --")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Write DIR/task/, the held-out DIR/test.pl and the true DIR/theory.pl
    Generate {
        kind: generate::Kind,
        /// How many background facts
        size: usize,
        dir: PathBuf,
        #[command(flatten)]
        options: generate::Options,
    },
    /// Time the runs whose names start with FILTER: open, latency, rules, scaling, memory, wide, discover
    Run(runs::Bench),
    #[command(hide = true)]
    Launch(process::Launch),
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match arguments.command {
        Some(Command::Generate { kind, size, dir, options }) => {
            let task = generate::task(kind, size, &options);
            task.write(&dir, options.layout)?;
            println!("{}", task.summary());
            Ok(())
        }
        Some(Command::Run(bench)) => bench.run(),
        Some(Command::Launch(launch)) => launch.run(),
        None if arguments.bench => runs::Bench::parse_from(["run"]).run(),
        None => Ok(()),
    }
}
