//! The learners, on generated and textbook tasks.

mod classic_attributes;
mod classic_compare;
mod classic_operators;
mod classic_oracle;
mod classic_relations;
mod classic_tasks;
mod relational;
