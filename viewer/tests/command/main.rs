//! Runs the `rastrum` binary as a user would.

mod failures;
mod manual;
mod pictures;
mod render;
mod run;
