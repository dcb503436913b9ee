//! The `rastrum` command.
fn main() {}
