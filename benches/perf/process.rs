//! The time and peak memory of a whole process.

use std::ffi::OsString;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

/// Runs a command from a fresh copy of this program. Linux counts a parent's memory in its child's peak, and
/// the generators make this process large.
#[derive(clap::Args)]
pub struct Launch {
    limit: u32,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Of several runs, the one with the median time. `limit` is in seconds.
pub fn measure(command: &Command, repeats: usize, limit: u32) -> Result<Finished> {
    let mut launcher = Command::new(std::env::current_exe()?);
    launcher.args(["launch", &limit.to_string(), "--"]).arg(command.get_program()).args(command.get_args());
    let mut runs: Vec<Finished> = Vec::new();
    for _ in 0..repeats.max(1) {
        let run: std::result::Result<Finished, String> = serde_json::from_slice(&launcher.output()?.stdout)?;
        runs.push(run?);
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(runs.swap_remove(runs.len() / 2))
}

impl Launch {
    pub fn run(&self) -> Result<()> {
        let name = self.command[0].display();
        let finished = self.finish().map_err(|error| format!("{name}: {error}"));
        Ok(serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &finished)?)
    }

    fn finish(&self) -> Result<Finished> {
        let (mut command, limit) = (Command::new(&self.command[0]), self.limit);
        command.args(&self.command[1..]).stdin(Stdio::null());
        let set_alarm = move || {
            // SAFETY: it takes no pointer and cannot fail.
            unsafe { libc::alarm(limit) };
            Ok(())
        };
        // SAFETY: `alarm` may be called between `fork` and `exec`.
        unsafe { command.pre_exec(set_alarm) };
        let started = Instant::now();
        let done = command.output()?;
        let seconds = started.elapsed().as_secs_f64();
        if done.status.signal() == Some(libc::SIGALRM) {
            return Err(format!("took more than {limit} s").into());
        }
        // Status 1 only reports findings.
        if !matches!(done.status.code(), Some(0 | 1)) {
            let message = String::from_utf8_lossy(&done.stderr);
            return Err(format!("{}: {}", done.status, message.lines().next().unwrap_or_default()).into());
        }
        // SAFETY: all zeroes is a valid `rusage`, and the pointer is to one.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
            usage
        };
        Ok(Finished { seconds, megabytes: megabytes(usage.ru_maxrss as f64), output: String::from_utf8(done.stdout)? })
    }
}

/// `field` is `VmRSS` for the memory that a running process has now, or `VmHWM` for its peak.
pub fn memory_of(process: u32, field: &str) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find(|line| line.starts_with(field)).ok_or("the server has ended")?;
    Ok(megabytes(line.split_whitespace().nth(1).unwrap_or_default().parse()?))
}

fn megabytes(kibibytes: f64) -> f64 {
    kibibytes * 1024.0 / 1e6
}
