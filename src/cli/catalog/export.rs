//! The files that `-o` writes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::collect::Scans;
use super::workbook::{self, Contents};
use super::{ipuz, pdf};
use crate::catalog::Listing;
use crate::cli::args::CatalogArgs;
use crate::cli::describe::counted;
use crate::cli::escape::{escape, json_line, name_of};
use crate::cli::failure::Failure;
use crate::cli::files::{self, Protected};
use crate::cli::provenance::fingerprint;
use crate::cli::{puzzles, terminal};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Workbook,
    Sdm,
    OpenSudoku,
    Ipuz,
    Pdf,
}

const ENDINGS: [(&str, Kind); 5] = [
    ("xlsx", Kind::Workbook),
    ("sdm", Kind::Sdm),
    ("opensudoku", Kind::OpenSudoku),
    ("ipuz", Kind::Ipuz),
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
            let cause = "the name must end in .xlsx, .sdm, .opensudoku, .ipuz or .pdf";
            return Err(Failure::of_writing(path, cause));
        };
        exports.push(Export { path, kind });
    }
    Ok(exports)
}

/// Writes none if one would replace a file that the catalog was made from.
pub fn write(
    exports: &[Export],
    contents: &Contents,
    scans: &Scans,
    args: &CatalogArgs,
) -> Result<(), Failure> {
    let files = exports.iter().map(|export| export.files(contents.listings));
    let files: Vec<_> = files.flatten_ok().try_collect()?;
    if files.is_empty() {
        return Ok(());
    }
    let protected = Protected::new(scans.paths.iter().chain(&puzzles::files(&args.text)));
    for File { path, .. } in &files {
        protected.check(path)?;
        if fingerprint(path).is_some_and(|own| scans.fingerprints.contains(&own)) {
            return Err(Failure::of_writing(path, "it is also an input; choose another name"));
        }
    }
    exports.iter().for_each(|export| files::clear_drafts(export.path));
    files.iter().try_for_each(|File { path, kind, puzzles }| {
        files::write_atomically(path, |file| match kind {
            Kind::Workbook => workbook::write(file, contents),
            Kind::Sdm => puzzles.iter().try_for_each(|it| writeln!(file, "{}", zeroed(it))),
            Kind::OpenSudoku => open_sudoku(file, path, puzzles),
            Kind::Ipuz => file.write_all(json_line(&ipuz::document(puzzles[0])).as_bytes()),
            Kind::Pdf => pdf::write(file, puzzles),
        })
    })
}

struct File<'a> {
    path: PathBuf,
    kind: Kind,
    puzzles: Vec<&'a Listing>,
}

impl Export<'_> {
    /// The workbook is for checking, and has every puzzle. The others are for playing.
    fn files<'a>(&self, listings: &'a [Listing]) -> Result<Vec<File<'a>>, Failure> {
        let (kind, mut puzzles) = (self.kind, listings.iter().collect_vec());
        if kind != Kind::Workbook {
            let is_solved = |puzzle: &Listing| puzzle.solution().is_some();
            self.keep(&mut puzzles, is_solved, "no puzzle is solved", |count| {
                counted(count, "unsolved puzzle")
            })?;
        }
        let (fits, limit): (fn(&Listing) -> bool, _) = match kind {
            Kind::Sdm | Kind::OpenSudoku => (
                |puzzle| puzzle.layout().is_classic(),
                "this format holds only classic puzzles, where .ipuz, .pdf and .xlsx hold others",
            ),
            Kind::Ipuz => (
                |puzzle| puzzle.layout().samurai().is_none() && puzzle.unchecked_rules.is_empty(),
                "this format holds no samurai, and no rule that sudolens does not know",
            ),
            Kind::Workbook | Kind::Pdf => (|_| true, ""),
        };
        self.keep(&mut puzzles, fits, limit, |count| {
            format!("{}: {limit}", counted(count, "grid"))
        })?;
        if kind != Kind::Ipuz || puzzles.len() == 1 {
            return Ok(vec![File { path: self.path.into(), kind, puzzles }]);
        }
        let width = puzzles.len().to_string().len();
        let numbered = |(number, puzzle): (usize, _)| {
            let mut name = self.path.with_extension("").into_os_string();
            name.push(format!("-{number:0width$}.ipuz"));
            File { path: name.into(), kind, puzzles: vec![puzzle] }
        };
        let files = (1..).zip(puzzles).map(numbered).collect_vec();
        let [first, last] = [0, files.len() - 1].map(|at| name_of(&files[at].path));
        terminal::warn(&format!("an ipuz file holds one puzzle, so they are {first} to {last}"));
        Ok(files)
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
}

fn open_sudoku(file: &mut dyn Write, path: &Path, puzzles: &[&Listing]) -> io::Result<()> {
    let title = name_of(Path::new(path.file_stem().unwrap_or_default()));
    let mut xml = quick_xml::Writer::new_with_indent(file, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("opensudoku").write_inner_content(|xml| {
        xml.create_element("name").write_text_content(BytesText::new(&escape(&title)))?;
        puzzles.iter().try_for_each(|puzzle| {
            let caption = puzzle.caption.as_deref().map(escape);
            let game = xml.create_element("game").with_attribute(("data", &*zeroed(puzzle)));
            game.with_attributes(caption.as_deref().map(|it| ("caption", it)))
                .write_empty()
                .map(drop)
        })
    })?;
    writeln!(xml.get_mut())
}

/// Playing apps write an empty cell as 0.
fn zeroed(puzzle: &Listing) -> String {
    puzzle.givens().to_string().replace('.', "0")
}
