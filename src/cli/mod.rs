//! The command line: the only part of the crate that prints.

// It uses only the public API, in which a struct that may grow has no literal.
#![allow(clippy::field_reassign_with_default)]

mod args;
mod board;
mod budget;
mod catalog;
mod describe;
mod escape;
mod eval;
mod failure;
mod fields;
mod files;
mod folders;
mod generate;
mod journal;
mod live;
mod names;
mod parallel;
mod progress;
mod provenance;
mod puzzles;
mod record;
mod report;
mod review;
mod scan;
mod terminal;
mod trace;
mod typed;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::puzzle::Grid;
use args::{Cli, Command};
use failure::{Code, Failure, Outcome};

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    run(wild::args_os().collect()).into()
}

/// Runs a command line, which begins with the program's name, and returns its exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    // A decoder's panic is reported with the file that caused it; only others need a word here.
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::is_decoding() {
            default_hook(panic);
        }
    }));
    let outcome = match Cli::parse_from(arguments.into_iter().map(not_a_flag)).command {
        Command::Scan(args) => scan::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Live(args) => live::run(&args),
        Command::Check(args) => puzzles::check(&args),
        Command::Solve(args) => puzzles::solve(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Catalog(args) => catalog::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sudolens", &mut script);
            print(&script)
        }
        Command::Man => manual().map_err(Failure::of_stdout).and_then(|page| print(&page)),
    };
    match outcome {
        Ok(outcome) => outcome as u8,
        Err(failure) if failure.code == Code::ClosedPipe => Outcome::Answered as u8,
        Err(failure) => {
            terminal::warn(&failure.message);
            Outcome::Failed as u8
        }
    }
}

/// A grid whose first blank is a dash would be taken for flags.
fn not_a_flag(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && text.replace('-', ".").parse::<Grid>().is_ok() => {
            text.replace('-', ".").into()
        }
        _ => argument,
    }
}

fn print(bytes: &[u8]) -> Result<Outcome, Failure> {
    std::io::stdout().write_all(bytes).map_err(Failure::of_stdout)?;
    Ok(Outcome::Answered)
}

/// One page, with each command's options under its own heading.
fn manual() -> std::io::Result<Vec<u8>> {
    let (mut page, command) = (Vec::new(), Cli::command());
    let top = clap_mangen::Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_extra_section(&mut page)?;
    for sub in command.get_subcommands() {
        let (mut sections, name) = (Vec::new(), sub.get_name());
        let man = clap_mangen::Man::new(sub.clone().bin_name(format!("sudolens {name}")));
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        let sections = String::from_utf8_lossy(&sections).replace(".SH ", ".SS ");
        write!(page, ".SH {}\n{sections}", name.to_uppercase())?;
    }
    Ok(String::from_utf8_lossy(&page).replace(".SH EXTRA", ".SH NOTES").into_bytes())
}
