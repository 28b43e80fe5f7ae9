//! The learners, on generated and textbook tasks.
