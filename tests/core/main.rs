//! The reader and the engine, each against a plainer way to get the same result.

mod common;
mod generate;

mod concrete;
mod fuzz;
mod joins;
mod limits;
mod reading;
mod runaways;
mod solving;
