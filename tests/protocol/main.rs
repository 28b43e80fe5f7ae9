//! The real server, driven over standard input and output.

mod client;
mod conformance;
mod edits;
mod features;
mod files;
mod induce;
mod navigation;
mod neovim;
mod repairs;
mod report;
mod robustness;
mod samples;
mod storm;
mod tables;
mod terminal;
mod writing;
