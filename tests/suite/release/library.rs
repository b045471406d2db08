//! Every public item, used as a program built on the release would use it.
//!
//! Most of this is checked by compiling: types are spelt out, and matches have no wildcard where
//! the release needed none.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{json, to_value};
use sudolens::image::{DynamicImage, GrayImage, RgbImage, Rgba};
use sudolens::puzzle::text::{self, Puzzles, TextError, TextErrorKind};
use sudolens::puzzle::{
    Cell, Conflict, Digit, Grid, MIN_CLUES, ParseCellError, ParseGridError, Unit, UnitKind,
};
use sudolens::solve::{
    Csp, Elimination, ExactCover, Fast, Hint, HintKind, Mip, Solutions, Solver, SolverError, Step,
    Technique, hint, solve, undetermined,
};
use sudolens::{
    Document, Edit, InputError, Kind, ModelError, Overlay, Overruled, Picture, Reading, Reveal,
    Scan, ScanError, ScannedGrid, Scanner, Status, Suspect, Tracker, suspects,
};

use super::shape::{self, assert_items};
use super::{CONFLICTING, PUZZLE, SOLUTION, grid};

/// Fails to compile unless each type has the traits.
macro_rules! implement {
    ($($type:ty),+ => $($traits:tt)+) => {
        const _: () = {
            const fn has<T: $($traits)+>() {}
            $(has::<$type>();)+
        };
    };
}

implement!(
    Cell, Digit, Grid, Unit, UnitKind, Conflict, ParseCellError, ParseGridError, TextError,
    TextErrorKind, Solutions, SolverError, Fast, ExactCover, Csp, Mip, Hint, HintKind, Step,
    Technique, Elimination, Overruled, Edit, Suspect, Kind, Status, Reveal, Reading, Overlay,
    Scan, ScannedGrid, ScanError, ModelError
    => Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(Scanner, Tracker, Picture, Document, InputError => Send + Sync + Unpin + 'static);
implement!(Puzzles<&[u8]> => Iterator<Item = Result<Grid, TextError>> + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
implement!(Box<dyn Solver> => Send + Sync);
implement!(Scanner => Clone);
implement!(
    Cell, Digit, Grid, Unit, UnitKind, TextErrorKind, Solutions, HintKind, Technique, Elimination,
    Overruled, Edit, Suspect, Kind, Status, Reveal, Overlay
    => Copy + Eq
);
implement!(Conflict, ParseCellError, ParseGridError, TextError, Hint, Step => Eq);
implement!(Reading => PartialEq);
implement!(Cell, Digit, Technique, Kind => Ord);
implement!(Cell, Digit, Grid, Unit, UnitKind, Technique => Hash);
implement!(Cell, Digit, Grid, Unit, Conflict, Status => Display);
implement!(
    Cell, Digit, Grid, Unit, UnitKind, Conflict, Hint, HintKind, Step, Technique, Elimination,
    Overruled, Edit, Suspect, Kind, Status
    => Serialize
);
implement!(ParseCellError, ParseGridError, TextError, SolverError, ModelError, ScanError, InputError => Error);
implement!(Reveal, Overlay, Scan => Default);
implement!(Fast, ExactCover, Csp, Mip => Solver + Copy + Default);
implement!(ScanError => From<ModelError> + From<SolverError>);
implement!(InputError => From<io::Error> + From<sudolens::image::ImageError>);
implement!(Picture => From<GrayImage> + From<RgbImage> + From<DynamicImage>);

// These can be called in constants.
const FIVE: Option<Digit> = Digit::new(5);
const _: u8 = FIVE.unwrap().get();
const fn place(cell: Cell, unit: Unit) -> (u8, u8, usize, UnitKind, u8) {
    (cell.row(), cell.column(), cell.index(), unit.kind(), unit.number())
}

fn cell(row: u8, column: u8) -> Cell {
    Cell::new(row, column).unwrap()
}

#[test]
fn cells_digits_and_units() {
    let units: [Unit; 3] = cell(3, 4).units();
    assert_eq!(place(cell(3, 4), units[2]), (3, 4, 21, UnitKind::Box, 2));
    assert_eq!(units.map(|unit| unit.to_string()), ["row 3", "column 4", "box 2"]);
    let number = |unit: Unit| match unit.kind() {
        UnitKind::Row => 0,
        UnitKind::Column => 1,
        UnitKind::Box => 2,
    };
    assert_eq!(units.map(number), [0, 1, 2]);
    let cells: [Cell; 9] = units[0].cells();
    assert_eq!((cells[0], cells[8]), (cell(3, 1), cell(3, 9)));

    let counts =
        (Cell::all().clone().count(), Digit::all().clone().count(), Unit::all().clone().count());
    assert_eq!((counts, MIN_CLUES), ((81, 9, 27), 17_usize));
    assert_eq!((Cell::new(10, 1), Digit::new(0), Digit::new(10)), (None, None, None));
    assert_eq!("R3c4".parse(), Ok::<_, ParseCellError>(cell(3, 4)));
    assert!("r0c1".parse::<Cell>().is_err() && cell(1, 9) < cell(2, 1));
    assert_eq!(format!("{0} {0:?} {1} {1:?}", cell(3, 4), FIVE.unwrap()), "r3c4 r3c4 5 5");
    let json = to_value((cell(3, 4), FIVE, units[2])).unwrap();
    assert_eq!(json, json!(["r3c4", 5, {"unit": "box", "number": 2}]));
}

#[test]
fn grids() {
    let puzzle = grid(&PUZZLE.replace('.', "0"));
    assert_eq!((puzzle.to_string(), to_value(puzzle).unwrap()), (PUZZLE.into(), json!(PUZZLE)));
    assert!(matches!("53".parse::<Grid>(), Err(ParseGridError { .. })));
    assert_eq!(Grid::from_fn(|cell: Cell| puzzle[cell]), puzzle);
    assert_eq!((puzzle.count(), Grid::EMPTY.count()), (30_usize, 0));
    assert_eq!(puzzle.filled().clone().next(), FIVE.map(|five| (cell(1, 1), five)));

    let mut changed = puzzle;
    changed[cell(1, 3)] = FIVE;
    assert_eq!(changed, puzzle.with(cell(1, 3), FIVE));
    assert_eq!(changed.differences(&puzzle).collect::<Vec<Cell>>(), [cell(1, 3)]);
    assert!(puzzle.is_valid() && !changed.is_valid());
    let conflicts: Vec<Conflict> = changed.conflicts();
    let Conflict { unit, digit, cells, .. } = conflicts[0].clone();
    assert_eq!(
        (unit, Some(digit), cells),
        (cell(1, 1).units()[0], FIVE, vec![cell(1, 1), cell(1, 3)])
    );

    let found: Vec<Suspect> = suspects(&grid(&PUZZLE.replacen('3', "8", 1)));
    let Suspect { edit: Edit { cell: at, seen, likely, .. }, with, .. } = found[0];
    assert_eq!((at, seen, likely, with), (cell(1, 2), Digit::new(8), Digit::new(3), None::<Edit>));
}

#[test]
fn puzzles_as_text() {
    let input = format!("{PUZZLE}\n{}", &PUZZLE[1..]);
    // A reader need be neither owned nor `Send`.
    let reader: &mut dyn Read = &mut input.as_bytes();
    let mut puzzles: Puzzles<&mut dyn Read> = text::read(reader);
    assert_eq!(puzzles.next(), Some(Ok(grid(PUZZLE))));
    let TextError { kind, line, column, cause, .. } = puzzles.next().unwrap().unwrap_err();
    let _: String = cause;
    assert_eq!((kind, line, column), (TextErrorKind::Malformed, 2_usize, 1_usize));

    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("no signal"))
        }
    }
    let kind = |input: &mut dyn Read| text::read(input).next().unwrap().unwrap_err().kind;
    assert_eq!(kind(&mut Failing), TextErrorKind::Io);
    assert_eq!(kind(&mut io::empty()), TextErrorKind::NoPuzzle);
    assert_eq!(kind(&mut io::repeat(b'1')), TextErrorKind::TooLarge);
}

#[test]
fn solvers() {
    let count = |solutions: Solutions| match solutions {
        Solutions::None => 0,
        Solutions::One(_) => 1,
        Solutions::Several(_, _) => 2,
    };
    let grids = [grid(CONFLICTING), grid(PUZZLE), Grid::EMPTY];
    assert_eq!(grids.each_ref().map(solve).map(count), [0, 1, 2]);
    let solvers: [&dyn Solver; 4] = [&Fast, &ExactCover, &Csp, &Mip];
    for solver in solvers {
        assert_eq!(solver.solve(&grid(PUZZLE)).unwrap().unique(), Some(grid(SOLUTION)));
    }
    let open: Vec<Cell> = undetermined(&Grid::EMPTY);
    assert_eq!(open.len(), 81);
}

#[test]
fn hints() {
    let Hint { kind, cell: at, digit, technique, because, cells, steps, .. } =
        hint(&grid(PUZZLE), &Grid::EMPTY).unwrap();
    let _: (Technique, String, Vec<Cell>, Vec<Step>) = (technique, because, cells, steps);
    assert_eq!((kind, digit), (HintKind::Place, grid(SOLUTION)[at]));
    let fix = hint(&grid(PUZZLE), &Grid::EMPTY.with(cell(1, 3), FIVE)).unwrap();
    assert_eq!((fix.kind, fix.technique, fix.digit), (HintKind::Fix, Technique::Mistake, None));

    // Singles alone do not finish this one.
    let givens =
        grid("4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......");
    let mut entries = Grid::EMPTY;
    let steps = loop {
        let next = hint(&givens, &entries).unwrap();
        entries[next.cell] = next.digit;
        if !next.steps.is_empty() {
            break next.steps;
        }
    };
    assert_items(&to_value(&steps).unwrap(), shape::step());
    let Step { technique, because, cells, eliminations, .. } = steps[0].clone();
    let _: (Technique, String, Vec<Cell>) = (technique, because, cells);
    let Elimination { cell: at, digit, .. } = eliminations[0];
    assert_ne!(solve(&givens).unique().unwrap()[at], Some(digit));
}

#[test]
fn names_and_orders_of_enums() {
    use Technique::*;
    let techniques = [
        Mistake,
        HiddenSingle,
        NakedSingle,
        LockedCandidates,
        NakedPair,
        HiddenPair,
        NakedTriple,
        HiddenTriple,
        XWing,
        Swordfish,
        XyWing,
        Technique::Reveal,
    ];
    let names = "mistake hidden_single naked_single locked_candidates naked_pair hidden_pair \
                 naked_triple hidden_triple x_wing swordfish xy_wing reveal";
    assert_eq!(to_value(techniques).unwrap(), json!(names.split(' ').collect::<Vec<_>>()));
    assert!(techniques.is_sorted() && Kind::Puzzle < Kind::AnswerKey);

    use Status::*;
    let statuses = [Solved, Uncertain, Status::Conflict, NoSolution, MultipleSolutions];
    assert_eq!(statuses.map(|status| status.to_string()).join("|"), shape::STATUS);
    assert_eq!(to_value(statuses).unwrap(), json!(shape::STATUS.split('|').collect::<Vec<_>>()));
    let kinds = to_value((Kind::Puzzle, Kind::AnswerKey, HintKind::Place, HintKind::Fix));
    assert_eq!(kinds.unwrap(), json!(["puzzle", "answer_key", "place", "fix"]));
}

#[test]
fn pictures_and_documents() -> Result<(), InputError> {
    let document: Document = Document::open(PathBuf::from("samples/newspaper.jpg"))?;
    assert_eq!(document.pages(), None::<usize>);
    assert_eq!(document.picture(1)?.dimensions(), (640_u32, 480_u32));
    let bytes = std::fs::read("samples/newspaper.jpg")?;
    let image: RgbImage = Document::from_reader(&bytes[..])?.picture(1)?.into_rgb();
    assert_eq!(Picture::from(DynamicImage::from(image.clone())).into_rgb(), image);

    let error = |bytes: &[u8]| Document::from_reader(bytes).and_then(|file| file.picture(1)).err();
    assert!(matches!(Picture::open("gone.jpg"), Err(InputError::Io(io::Error { .. }))));
    assert!(matches!(error(b""), Some(InputError::Empty)));
    assert!(matches!(error(b"words"), Some(InputError::Unsupported(String { .. }))));
    assert!(matches!(error(&bytes[..5000]), Some(InputError::Corrupt(String { .. }))));
    assert!(InputError::TooLarge(String::from("a reason")).to_string().contains("a reason"));
    Ok(())
}

/// With the test's own model, which calls each digit one more than it is.
fn scanner() -> Result<Scanner, ModelError> {
    Scanner::from_onnx(&super::model::without_careful_outputs())
}

fn drawn(cells: &str) -> Picture {
    super::model::picture(cells).into()
}

#[test]
fn scans_and_readings() -> Result<(), ScanError> {
    let played = drawn(&PUZZLE.replacen("53.", "?3w", 1));
    let scan: Scan = scanner()?.scan(&played)?;
    assert!(scan.is_answered() && !Scan::default().is_answered());
    let grids: Vec<ScannedGrid> = scan.grids.clone();
    assert_eq!(scan.puzzles().collect::<Vec<&ScannedGrid>>().len(), 1);
    let corners: [[f32; 2]; 4] = grids[0].corners();
    let in_cells = corners.map(|corner| corner.map(|at| (at / 50.0).round()));
    assert_eq!(in_cells, [[1.0, 1.0], [10.0, 1.0], [10.0, 10.0], [1.0, 10.0]]);
    assert!(!grids[0].is_mirrored() && !grids[0].reading.is_finished());

    let Reading {
        kind,
        status,
        givens,
        entries,
        solution,
        confidence,
        corrected,
        conflicts,
        doubtful,
        mistakes,
        hint,
        ..
    } = grids[0].reading.clone();
    let _: ([f32; 81], Vec<Conflict>, Vec<Cell>) = (confidence, conflicts, doubtful);
    assert_eq!((kind, status, hint), (Kind::Puzzle, Status::Solved, None::<Hint>));
    assert_eq!((solution, entries.count()), (solve(&givens).unique(), 1));
    assert_eq!(mistakes, vec![cell(1, 3)]);
    let Overruled { cell: at, seen, used, .. } = corrected[0];
    assert_eq!((at, seen, used), (cell(1, 1), Digit::new(4), Digit::new(6)));
    let untouched = scanner()?.with_correction(false).scan(&played)?;
    assert_eq!(untouched.grids[0].reading.givens[at], seen);

    let shown = |reveal: Reveal| {
        let reading = scan.clone().reveal(reveal).grids.remove(0).reading;
        (reading.solution.is_some(), reading.hint.is_some(), reading.mistakes.len())
    };
    assert_eq!(
        [Reveal::Solution, Reveal::Hint, Reveal::Mistakes, Reveal::None].map(shown),
        [(true, false, 1), (false, true, 1), (false, false, 1), (false, false, 0)]
    );
    assert_eq!(Reveal::default(), Reveal::Solution);

    let revised: ScannedGrid = scanner()?.revise(&grids[0], &[(at, FIVE), (cell(1, 2), None)])?;
    assert_eq!((revised.reading.givens[at], revised.reading.givens[cell(1, 2)]), (FIVE, None));
    Ok(())
}

#[test]
fn a_solver_of_ones_own() {
    struct GivingUp;
    impl Solver for GivingUp {
        fn solve(&self, _: &Grid) -> Result<Solutions, SolverError> {
            Err(SolverError::new("out of time"))
        }
    }
    match scanner().unwrap().with_solver(GivingUp).scan(&drawn(PUZZLE)) {
        Err(ScanError::Solver(error)) => assert!(error.to_string().contains("out of time")),
        other => panic!("{other:?}"),
    }
    let refusal: ModelError = Scanner::from_onnx(b"words").err().unwrap();
    assert!(matches!(refusal.into(), ScanError::Model(_)));
}

#[test]
fn tracking_and_drawing() -> Result<(), Box<dyn Error + Send + Sync>> {
    let picture = Picture::open("samples/newspaper.jpg")?;
    let (mut tracker, mut scan) = (Tracker::new(Scanner::new()?), Scan::default());
    for _ in 0..3 {
        scan = tracker.update(&picture)?;
    }
    assert!(scan.is_answered());

    let mut overlay = Overlay::default();
    assert_eq!(
        (overlay.solution_color, overlay.recognized_color),
        (Some(Rgba([0, 0, 255, 255])), None)
    );
    overlay.solution_color = Some(Rgba([0, 255, 0, 255]));
    overlay.recognized_color = Some(Rgba([255, 0, 255, 255]));
    let mut image = picture.into_rgb();
    overlay.draw(&mut image, &scan);
    let has = |channels: [bool; 3]| {
        image.pixels().any(|pixel| {
            pixel
                .0
                .iter()
                .zip(channels)
                .all(|(&level, is_full)| if is_full { level > 180 } else { level < 100 })
        })
    };
    assert!(has([false, true, false]) && has([true, false, true]));
    Ok(())
}
