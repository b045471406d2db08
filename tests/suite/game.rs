//! An open puzzle: its moves, its lessons, and what is kept of its picture.

use sudolens::present::{Found, Game, Move};
use sudolens::puzzle::{Digit, Grid, Samurai};
use sudolens::{Corrections, Picture, Puzzle, Reading, Reveal, Scan, Scanner};

use crate::scene::{Sheet, Variety};
use crate::support::cell;

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn easy() -> Puzzle {
    EASY.parse::<Grid>().unwrap().into()
}

fn after(puzzle: &Puzzle, moves: &[Move]) -> Game {
    let game = |corrections: &[Corrections]| Game::of_puzzle(puzzle, corrections).unwrap();
    let play = |before: Vec<_>, action| game(&before).play(&before, 0, action).unwrap();
    game(&moves.iter().fold(Vec::new(), play))
}

fn marks(game: &Game, name: &str) -> Vec<u8> {
    game.readings()[0].marks.of(cell(name)).map(Digit::get).collect()
}

fn write(name: &str, value: u8) -> Move {
    Move::Write { cell: cell(name), digit: Digit::new(value) }
}

fn toggle(name: &str, value: u8) -> Move {
    Move::ToggleMark { cell: cell(name), digit: Digit::new(value).unwrap() }
}

#[test]
fn a_move_never_changes_a_given() {
    let game = after(&easy(), &[write("r1c1", 9), toggle("r1c2", 1)]);
    assert_eq!(game.readings(), easy().readings());
}

#[test]
fn filling_in_keeps_the_eliminations_of_full_marks_only() {
    let pairs = after(&easy(), &[toggle("r1c3", 1), Move::FillMarks]);
    assert_eq!(marks(&pairs, "r1c3"), [1, 2, 4]);
    let full = after(&easy(), &[Move::FillMarks, toggle("r1c3", 1), Move::FillMarks]);
    assert_eq!(marks(&full, "r1c3"), [2, 4]);
}

#[test]
fn a_slip_that_is_taken_back_returns_to_the_marks_that_it_left() {
    let correct = Move::Correct { cell: cell("r1c3"), given: None, entry: Digit::new(4) };
    for mend in [write("r1c3", 4), correct, write("r1c3", 0)] {
        let game = after(&easy(), &[Move::FillMarks, write("r1c3", 2), mend.clone()]);
        assert_eq!(game.readings()[0].mark_mistakes, [], "{mend:?}");
        assert_eq!(marks(&game, "r2c3").first(), Some(&2), "{mend:?}");
        // The 2 in r7c7 still rules this one out.
        assert!(!marks(&game, "r1c7").contains(&2), "{mend:?}");
    }
}

#[test]
fn entries_that_could_not_be_read_are_not_called_right() {
    let mut puzzle = easy();
    let progress = |it: &Puzzle| after(it, &[write("r1c3", 4)]).view(Reveal::Mistakes, 0).progress;
    assert_eq!(progress(&puzzle), ["No mistakes so far."]);
    puzzle.first_mut().doubtful = vec![cell("r1c4")];
    assert_eq!(progress(&puzzle), ["No mistakes in the cells that could be read."]);
}

#[test]
fn a_digit_next_door_does_not_make_misread_marks_the_players() {
    let mut puzzle = easy();
    puzzle.first_mut().marks = puzzle.readings()[0].position().candidates();
    puzzle.first_mut().marks.remove(cell("r1c6"), Digit::new(8).unwrap());
    puzzle.first_mut().doubtful_marks = vec![cell("r1c6")];
    let game = after(&puzzle, &[write("r1c3", 4)]);
    assert_eq!(game.readings()[0].mark_mistakes, []);
    assert_eq!(marks(&game, "r1c7"), [1, 8, 9]);
}

#[test]
fn lessons_from_full_marks_finish_a_samurai_without_a_mistake() {
    let grids = Sheet::plain(Variety::Samurai, 1).grids;
    let readings = grids.iter().map(|it| Reading::of_layout(&it.layout, &it.givens, &Grid::EMPTY));
    let puzzle = Puzzle::of_readings(&readings.collect::<Vec<_>>()).remove(0);
    let (mut corrections, mut next) = (Vec::new(), Some((Samurai::CENTRE, Move::FillMarks)));
    let mut game = Game::of_puzzle(&puzzle, &[]).unwrap();
    for _ in 0..2000 {
        let Some((grid, action)) = next else { break };
        corrections = game.play(&corrections, grid, &action).unwrap();
        game = Game::of_puzzle(&puzzle, &corrections).unwrap();
        let is_right = |it: &Reading| it.mistakes.is_empty() && it.mark_mistakes.is_empty();
        assert!(game.readings().iter().all(is_right), "{action:?}");
        next = game.lesson(grid).map(|lesson| (lesson.grid, lesson.action));
    }
    assert!(game.view(Reveal::None, 0).is_finished);
}

#[test]
fn a_snapshot_is_corrected_as_its_scan_is() {
    let scanner = Scanner::new().unwrap();
    let mut entry = Corrections::default();
    entry.entries.insert(cell("r1c1"), Digit::new(1));
    for name in ["played", "variants/killer", "variants/16x16", "variants/samurai"] {
        let picture = Picture::open(format!("samples/{name}.jpg")).unwrap();
        let (puzzle, grids) = scanner.scan(&picture).unwrap().into_puzzles().remove(0);
        let snapshot = Found::new(&puzzle, &grids).snapshot;
        let restored = Scan::from_snapshot(&snapshot).unwrap().grids;
        for corrections in [&[][..], &[entry.clone()]] {
            let game = |grids| Game::of_scanned(&scanner, grids, corrections).unwrap().unwrap();
            assert_eq!(game(&restored).readings(), game(&grids).readings(), "{name}");
        }
        assert!(
            Scan::from_snapshot(&snapshot.replacen("\"lattice\":[", "\"lattice\":[[0,0],", 1))
                .is_none()
        );
    }
}

#[test]
fn with_nothing_shown_a_digit_that_the_rules_dropped_is_only_a_doubt() {
    let scanner = Scanner::new().unwrap();
    let mut grids = scanner.scan(&Picture::open("samples/newspaper.jpg").unwrap()).unwrap().grids;
    let dropped = serde_json::json!({"cell": "r1c1", "seen": 2, "used": null});
    grids[0].reading.corrected.push(serde_json::from_value(dropped).unwrap());
    let game = Game::of_scanned(&scanner, &grids, &[]).unwrap().unwrap();
    assert!(game.view(Reveal::Mistakes, 0).remarks.join(" ").contains("the rules need it empty"));
    let hidden = game.view(Reveal::None, 0);
    assert!(hidden.remarks.is_empty(), "{:?}", hidden.remarks);
    assert!(hidden.doubts.iter().any(|doubt| doubt.cell == cell("r1c1")));
}
