//! Why a command could not do its job.

use std::io::ErrorKind;
use std::process::ExitCode;

use crate::learn::Unfit;
use crate::task::{LoadError, ReadError};

pub enum Failure {
    /// The command cannot be carried out as given.
    Refused(String),
    /// Whoever was reading the output has stopped.
    ClosedPipe,
}

impl Failure {
    pub fn because(reason: impl std::fmt::Display) -> Self {
        Self::Refused(reason.to_string())
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Refused(reason) => {
                tell("error", &reason);
                ExitCode::from(2)
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

/// Writes a line to standard error, which may be closed too.
pub fn tell(level: &str, message: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{level}: {message}");
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::because(error) }
    }
}

macro_rules! refused_for {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::because(error)
            }
        }
    )*};
}

refused_for!(LoadError, ReadError, Unfit);
