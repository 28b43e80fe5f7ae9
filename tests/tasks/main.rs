//! Loading tasks from files, in every layout.

mod conditions;
mod consults;
mod disk;
mod fmt_command;
mod folder;
mod folders;
mod layouts;
mod oracle;
mod popper;
