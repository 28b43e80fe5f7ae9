//! What loading has to say about a place in a file.

use super::settings::{Correction, InvalidSetting};
use super::{Code, Location};

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub location: Location,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub correction: Option<Correction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Information,
    Hint,
}

impl Note {
    pub fn new(location: Location, severity: Severity, code: Code, message: impl Into<String>) -> Self {
        Self { location, severity, code, message: message.into(), correction: None }
    }

    pub(super) fn invalid_setting(location: Location, InvalidSetting { message, correction }: InvalidSetting) -> Self {
        Self { correction, ..Self::new(location, Severity::Warning, Code::InvalidSetting, message) }
    }

    pub(super) fn not_honoured(location: Location, message: impl Into<String>) -> Self {
        Self::new(location, Severity::Information, Code::NotHonoured, message)
    }
}
