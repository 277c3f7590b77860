//! The `uvn` program.

// Each group imports only from those above it.
#[cfg(target_os = "linux")]
mod huge_pages;
mod numbers;
mod report;
mod rigs;

mod camera;
mod demos;
mod look;

mod model;
mod search;

#[cfg(feature = "window")]
mod view;

#[cfg(feature = "window")]
mod window;

mod commands;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::report::{Usage, report};

const EXAMPLES: &str = "Examples:
  uvn view part.stl
  uvn render demo:teapot -o teapot.png
  uvn info scan.ply

Each command has more, as in `uvn render --help`.";

/// Views, renders, inspects, converts and combines 3D models. No GPU draws them.
#[derive(Parser)]
#[command(name = "uvn", version, after_help = EXAMPLES)]
enum Command {
    View(commands::view::View),
    Render(Box<commands::render::Render>),
    Info(commands::info::Info),
    Convert(commands::convert::Convert),
    Hull(commands::hull::Hull),
    Boolean(commands::boolean::Boolean),
    Repair(commands::repair::Repair),
    Slice(commands::slice::Slice),
    Simplify(commands::simplify::Simplify),
    Diff(commands::diff::Diff),
    Completions(commands::completions::Completions),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::View(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Diff(command) => return command.run(),
        Command::Info(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Hull(command) => command.run(),
        Command::Boolean(command) => command.run(),
        Command::Repair(command) => command.run(),
        Command::Slice(command) => command.run(),
        Command::Simplify(command) => command.run(),
        Command::Completions(command) => command.run(Command::command()),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            report("error", &format!("{error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader of the output has had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
