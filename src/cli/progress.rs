//! A progress bar on standard error, which appears only on a terminal and once the work has taken a while.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::learn::Progress;

const DELAY: Duration = Duration::from_millis(200);
const STEPS: u64 = 100;

pub struct Bar {
    bar: ProgressBar,
    started: Instant,
}

impl Bar {
    pub fn new() -> Self {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::stderr())
            .with_finish(ProgressFinish::AndClear);
        Self { bar, started: Instant::now() }
    }

    pub fn show(&self, progress: Progress) {
        if self.started.elapsed() < DELAY || self.bar.is_hidden() {
            return;
        }
        if let Ok(style) = ProgressStyle::with_template("{elapsed:>4} [{bar:30}] {wide_msg}") {
            self.bar.set_style(style.progress_chars("=> "));
        }
        self.bar.set_position((progress.fraction * STEPS as f64) as u64);
        self.bar.set_message(progress.message);
    }
}
