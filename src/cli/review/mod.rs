//! `review`: serves the review page, and puts each decision into the records at once.

mod case;
mod edit;
mod effects;
mod head;
mod history;
mod http;
mod id;
mod pages;
mod session;

use std::io::Write;
use std::sync::{Arc, mpsc};

use super::args::ReviewArgs;
use super::failure::{Failure, Outcome};
use super::terminal;
use session::Session;

pub fn run(args: &ReviewArgs) -> Result<Outcome, Failure> {
    let session = Arc::new(Session::open(&args.records)?);
    let (stop, stopped) = mpsc::channel();
    ctrlc::set_handler(move || stop.send(()).unwrap_or_default()).map_err(Failure::usage)?;
    let served = http::serve(Arc::clone(&session), args.port.unwrap_or(0)).and_then(|address| {
        writeln!(std::io::stdout(), "{address}").map_err(Failure::of_stdout)?;
        if !args.no_open && open::that_detached(&address).is_err() {
            terminal::warn("no browser could be started; open that address in one");
        }
        terminal::note("Each decision is saved as it is made. Ctrl-C ends the review.");
        stopped.recv().map_err(Failure::usage)
    });
    session.close().and(served).map(|()| Outcome::Answered)
}
