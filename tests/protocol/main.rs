//! The real server, driven over standard input and output.

mod client;
mod features;
mod induce;
mod navigation;
mod samples;
