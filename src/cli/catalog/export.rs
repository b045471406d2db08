//! The files that `-o` writes.

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{pdf, workbook};
use crate::catalog::{AnswerKey, Listing};
use crate::cli::args::CatalogArgs;
use crate::cli::describe::counted;
use crate::cli::escape::{escape, name_of};
use crate::cli::failure::Failure;
use crate::cli::files::{self, Protected};
use crate::cli::{puzzles, terminal};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Workbook,
    Sdm,
    OpenSudoku,
    Pdf,
}

const ENDINGS: [(&str, Kind); 4] = [
    ("xlsx", Kind::Workbook),
    ("sdm", Kind::Sdm),
    ("opensudoku", Kind::OpenSudoku),
    ("pdf", Kind::Pdf),
];

pub struct Export<'a> {
    path: &'a Path,
    kind: Kind,
}

/// Checks all that can be checked before any work is done.
pub fn plan(args: &CatalogArgs) -> Result<Vec<Export<'_>>, Failure> {
    files::check_destinations(&args.output.iter().collect::<Vec<_>>())?;
    let protected = Protected::new(&puzzles::files(&args.text));
    let mut exports = Vec::new();
    for path in &args.output {
        protected.check(path)?;
        let ending = path.extension().unwrap_or_default();
        let Some(&(_, kind)) = ENDINGS.iter().find(|known| ending.eq_ignore_ascii_case(known.0))
        else {
            let cause = "the name must end in .xlsx, .sdm, .opensudoku or .pdf";
            return Err(Failure::of_writing(path, cause));
        };
        exports.push(Export { path, kind });
    }
    Ok(exports)
}

impl Export<'_> {
    /// The workbook is for checking, and has every puzzle. The others are for playing.
    pub fn write(&self, listings: &[Listing], strays: &[AnswerKey]) -> Result<(), Failure> {
        let mut kept: Vec<&Listing> = listings.iter().collect();
        if self.kind != Kind::Workbook {
            let is_solved = |puzzle: &Listing| puzzle.solution().is_some();
            self.keep(&mut kept, is_solved, "no puzzle is solved", |count| {
                counted(count, "unsolved puzzle")
            })?;
        }
        if matches!(self.kind, Kind::Sdm | Kind::OpenSudoku) {
            let limit = "this format holds only classic puzzles, where .pdf and .xlsx hold any";
            let is_classic = |puzzle: &Listing| puzzle.layout().is_classic();
            self.keep(&mut kept, is_classic, limit, |count| {
                format!("{}: {limit}", counted(count, "grid"))
            })?;
        }
        // The book that the records came from is no input of this run, yet must not be lost to it.
        let sources: Vec<_> =
            listings.iter().map(|it| &it.place.source).dedup().map_into().collect();
        Protected::new(&sources).check(self.path)?;
        files::write_atomically(self.path, |file| match self.kind {
            Kind::Workbook => {
                file.write_all(&workbook::bytes(listings, strays).map_err(io::Error::other)?)
            }
            Kind::Sdm => kept.iter().try_for_each(|it| writeln!(file, "{}", zeroed(it))),
            Kind::OpenSudoku => self.open_sudoku(file, &kept),
            Kind::Pdf => file.write_all(&pdf::bytes(&kept)),
        })
    }

    /// Leaves out the puzzles that the file cannot hold, and says so. It must hold some.
    fn keep(
        &self,
        puzzles: &mut Vec<&Listing>,
        fits: impl Fn(&Listing) -> bool,
        if_none: &str,
        left_out: impl Fn(usize) -> String,
    ) -> Result<(), Failure> {
        match puzzles.extract_if(.., |puzzle| !fits(puzzle)).count() {
            _ if puzzles.is_empty() => return Err(Failure::of_writing(self.path, if_none)),
            0 => {}
            count => {
                terminal::warn(&format!("{}: left out {}", name_of(self.path), left_out(count)))
            }
        }
        Ok(())
    }

    fn open_sudoku(&self, file: &mut dyn Write, puzzles: &[&Listing]) -> io::Result<()> {
        let title = name_of(Path::new(self.path.file_stem().unwrap_or_default()));
        let mut xml = quick_xml::Writer::new_with_indent(file, ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("opensudoku").write_inner_content(|xml| {
            xml.create_element("name").write_text_content(BytesText::new(&escape(&title)))?;
            puzzles.iter().try_for_each(|puzzle| {
                let game = xml.create_element("game");
                game.with_attribute(("data", &*zeroed(puzzle))).write_empty().map(drop)
            })
        })?;
        writeln!(xml.get_mut())
    }
}

/// Playing apps write an empty cell as 0.
fn zeroed(puzzle: &Listing) -> String {
    puzzle.givens().to_string().replace('.', "0")
}
