//! When a search has to stop, and why it did.

use std::time::Duration;

use crate::engine::Cancel;
use crate::task::Settings;

const DEFAULT_TIMEOUT: f64 = 60.0;

#[derive(Clone)]
pub struct Deadline {
    /// What a search obeys: the caller's flag, an interrupt and the time limit.
    pub(super) for_search: Cancel,
    /// Only the caller's flag, since the best theory so far has to be counted too.
    pub(super) for_counting: Cancel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StopReason {
    #[default]
    Finished,
    /// The learner's budget of work, which is the same on any machine.
    OutOfWork,
    TimeLimit,
    Interrupted,
    Cancelled,
}

impl Deadline {
    /// The time limit starts now.
    pub fn new(cancel: &Cancel, settings: &Settings) -> Self {
        let limit = Duration::from_secs_f64(settings.timeout.unwrap_or(DEFAULT_TIMEOUT));
        Self { for_search: cancel.with_time_limit(limit), for_counting: cancel.clone() }
    }

    pub fn without_time_limit(cancel: &Cancel) -> Self {
        Self { for_search: cancel.clone(), for_counting: cancel.clone() }
    }

    pub fn reached(&self) -> Option<StopReason> {
        self.for_search.is_cancelled().then(|| {
            match (self.for_counting.is_cancelled(), self.for_search.is_interrupted()) {
                (true, _) => StopReason::Cancelled,
                (false, true) => StopReason::Interrupted,
                (false, false) => StopReason::TimeLimit,
            }
        })
    }
}

impl StopReason {
    /// Whether another run could have got further.
    pub fn is_early(self) -> bool {
        !matches!(self, Self::Finished | Self::OutOfWork)
    }
}
