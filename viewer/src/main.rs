//! The `uvn` program.

fn main() {}
