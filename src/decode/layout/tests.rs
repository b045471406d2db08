use std::collections::BTreeMap;

use ndarray::Array2;

use super::*;
use crate::decode::LayoutOverruled;
use crate::decode::tests::CORRECTING;
use crate::decode::{Corrections, Reading, Status, decode};
use crate::evidence::{CellMarkings, Scores, Sums};
use crate::puzzle::Symbols;
use crate::puzzle::{Cage, Cell, Grid, Size, UnitKind};
use crate::recognize::fake::clear;
use crate::solve::{Solutions, solve_in};

const SURE: f32 = 12.0;
const JIGSAW: &str = "aaabbb aacbbb acccdd eccddd eeefdf eeffff";

fn size() -> Size {
    Size::new(6).unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn sums(odds: &[(u8, f32)]) -> Sums {
    Sums::of((1..=45).map(|sum| odds.iter().find(|pair| pair.0 == sum).map_or(1e-7, |pair| pair.1)))
}

/// A page that shows this layout beyond doubt.
fn shown(layout: &Layout) -> Markings {
    let (size, odds) = (layout.size(), |is_so| if is_so { SURE } else { -SURE });
    let cells = Array2::from_shape_fn([size.side(); 2], |position| {
        let cell = Cell::at(position);
        let next = [(0, 1), (1, 0)].map(|(down, right)| {
            size.cell(cell.row() + down, cell.column() + right).unwrap_or(cell)
        });
        let is_in = |shape| {
            layout.units().iter().any(|(unit, cells)| unit.kind() == shape && cells.contains(&cell))
        };
        CellMarkings {
            region_borders: next
                .map(|next| odds(layout.regions().of(cell) != layout.regions().of(next))),
            cage_borders: next.map(|next| odds(layout.cage_of(cell) != layout.cage_of(next))),
            is_caged: odds(layout.cage_of(cell).is_some()),
            has_sum: odds(layout.cage_of(cell).is_some_and(|cage| cage.cells[0] == cell)),
            is_on_diagonal: odds(is_in(UnitKind::Diagonal)),
            is_in_window: odds(is_in(UnitKind::Window)),
            has_unknown_mark: -SURE,
            is_foreign: -SURE,
        }
    });
    let sums = layout.cages().iter().map(|cage| (cage.cells[0], sums(&[(cage.sum, 1.0)])));
    Markings { size, cells, sums: sums.collect() }
}

fn any_solution(layout: &Layout) -> Grid {
    match solve_in(layout, &Grid::empty(layout.size())).unwrap() {
        Solutions::One(solution) | Solutions::Several(solution, _) => solution,
        Solutions::None => panic!("the layout has no solution"),
    }
}

/// As few of a solution's digits as leave only it.
fn fewest_givens(layout: &Layout, solution: Grid) -> Grid {
    solution.cells().fold(solution, |givens, cell| {
        let fewer = givens.with(cell, None);
        if solve_in(layout, &fewer).unwrap().unique().is_some() { fewer } else { givens }
    })
}

fn proper(layout: Layout) -> (Layout, Grid) {
    let givens = fewest_givens(&layout, any_solution(&layout));
    (layout, givens)
}

fn jigsaw() -> (Layout, Grid) {
    proper(Layout::boxed(size()).with_regions(JIGSAW.parse().unwrap()).unwrap())
}

/// Its cages are pairs along the rows.
fn killer() -> (Layout, Grid) {
    let (plain, cells) = (Layout::boxed(size()), size().cells().collect::<Vec<_>>());
    let solution = any_solution(&plain);
    let cage = |pair: &[Cell]| {
        Cage::new(pair.iter().map(|&cell| solution[cell].unwrap().get()).sum(), pair.to_vec())
    };
    let layout = plain.with_cages(cells.chunks(2).map(cage).collect()).unwrap();
    let givens = fewest_givens(&layout, solution);
    (layout, givens)
}

fn read_with(givens: &Grid, markings: Markings, options: Options) -> Reading {
    decode(&Evidence { markings: Some(markings), ..clear(givens) }, options)
}

fn read(givens: &Grid, markings: Markings) -> Reading {
    read_with(givens, markings, CORRECTING)
}

#[test]
fn a_clear_page_gives_its_layout() {
    let upright = Regions::boxes_either_way(size()).last().unwrap();
    for (layout, givens) in [
        jigsaw(),
        killer(),
        proper(Layout::boxed(size()).with_regions(upright).unwrap()),
        proper(Layout::boxed(size()).with_diagonals(true)),
        proper(Layout::classic().clone().with_windows(true).unwrap()),
    ] {
        let reading = read(&givens, shown(&layout));
        assert_eq!((reading.status, reading.layout()), (Status::Solved, &layout));
        assert_eq!((reading.corrected_layout, reading.doubtful_layout), (vec![], vec![]));
    }
}

#[test]
fn any_one_misread_border_is_corrected_and_reported() {
    for ((layout, givens), is_cage) in [(jigsaw(), false), (killer(), true)] {
        for cells @ [first, second] in size().edges() {
            let mut markings = shown(&layout);
            let CellMarkings { region_borders, cage_borders, .. } =
                &mut markings.cells[first.position()];
            let odds = &mut (if is_cage { cage_borders } else { region_borders })
                [usize::from(first.row() != second.row())];
            let used = *odds > 0.0;
            *odds /= -6.0;
            let reading = read(&givens, markings);
            let expected = match is_cage {
                true => LayoutOverruled::CageBorder { cells, used },
                false => LayoutOverruled::RegionBorder { cells, used },
            };
            assert_eq!((reading.status, reading.layout()), (Status::Solved, &layout), "{cells:?}");
            assert_eq!(reading.corrected_layout, [expected]);
        }
    }
}

#[test]
fn a_doubtful_sum_is_corrected_by_the_total_and_a_clear_one_is_not() {
    let (layout, givens) = killer();
    let (at, right) = (cell("r1c1"), layout.cages()[0].sum);
    let wrong = if right == 5 { 6 } else { 5 };
    let misread = |doubt| {
        let mut markings = shown(&layout);
        markings.sums.insert(at, sums(&[(wrong, 1.0 - doubt), (right, doubt)]));
        markings
    };
    let reading = read(&givens, misread(0.1));
    assert_eq!((reading.status, reading.layout()), (Status::Solved, &layout));
    assert_eq!(
        reading.corrected_layout,
        [LayoutOverruled::Sum { cell: at, seen: Some(wrong), used: Some(right) }]
    );
    let as_read = read_with(&givens, misread(0.1), Options { correct: false, ..CORRECTING });
    assert_eq!((as_read.solution, as_read.layout().cages()[0].sum), (None, wrong));

    let refused = read(&givens, misread(1e-6));
    assert_eq!((refused.status, refused.layout().cages()[0].sum), (Status::Uncertain, wrong));
    let stated =
        &Corrections { sums: BTreeMap::from([(cell("r1c2"), right)]), ..Corrections::default() };
    let decided = read_with(&givens, misread(1e-6), Options { stated, ..CORRECTING });
    assert_eq!((decided.solution, decided.corrected_layout), (reading.solution, vec![]));
}

#[test]
fn sums_that_allow_another_answer_are_refused() {
    let plain = Layout::boxed(Size::new(4).unwrap());
    let givens = Symbols::numbers(plain.size())
        .grid("..3434......4321")
        .unwrap()
        .with(cell("r3c3"), plain.size().digit(4));
    let cages = [("r1c1", 1), ("r4c4", 1)].map(|(name, sum)| Cage::new(sum, [cell(name)]));
    let mut markings = shown(&plain.with_cages(cages.to_vec()).unwrap());
    assert_eq!(read(&givens, markings.clone()).status, Status::Solved);
    markings.sums.insert(cell("r1c1"), sums(&[(1, 0.9), (2, 0.1)]));
    let reading = read(&givens, markings);
    assert_eq!((reading.status, reading.doubtful_layout), (Status::Uncertain, vec![cell("r1c1")]));
}

#[test]
fn a_rule_holds_only_if_the_page_shows_it_or_the_user_says_so() {
    let (layout, givens) = proper(Layout::boxed(size()).with_diagonals(true));
    let unmarked = || shown(&Layout::boxed(size()));
    assert_eq!(read(&givens, unmarked()).status, Status::MultipleSolutions);
    let rules = &"diagonal".parse().unwrap();
    let stated = read_with(&givens, unmarked(), Options { rules, ..CORRECTING });
    assert_eq!((stated.status, stated.layout()), (Status::Solved, &layout));
}

#[test]
fn shading_that_the_only_solution_breaks_is_decoration() {
    let (plain, givens) = proper(Layout::boxed(size()));
    let reading = read(&givens, shown(&plain.clone().with_diagonals(true)));
    assert_eq!((reading.status, reading.layout()), (Status::Solved, &plain));
    assert_eq!(reading.corrected_layout, [LayoutOverruled::Decoration { rule: Rule::Diagonal }]);
}

#[test]
fn unknown_marks_matter_unless_the_givens_suffice() {
    let (plain, givens) = proper(Layout::boxed(size()));
    let mut markings = shown(&plain);
    markings.cells.row_mut(0).iter_mut().for_each(|cell| cell.has_unknown_mark = SURE);
    assert_eq!(read(&givens, markings.clone()).status, Status::Solved);
    let fewer = givens.with(givens.filled().next().unwrap().0, None);
    assert_eq!(read(&fewer, markings).status, Status::UnknownRules);
}

#[test]
fn pencil_marks_that_pass_for_sums_do_not_spoil_a_puzzle() {
    let (layout, givens) = jigsaw();
    let cages = ["r1c1", "r1c2"].map(|name| Cage::new(2, [cell(name)]));
    let reading = read(&givens, shown(&layout.clone().with_cages(cages.to_vec()).unwrap()));
    assert_eq!((reading.status, reading.layout()), (Status::Solved, &layout));
}

#[test]
fn a_player_s_digits_do_not_stand_in_for_rules_that_are_not_read() {
    let (plain, played) = proper(Layout::classic().clone());
    let impossible = ["r1c1", "r1c2"].map(|name| Cage::new(30, [cell(name)]));
    let mut unknown = shown(&plain);
    unknown.cells.iter_mut().for_each(|cell| cell.has_unknown_mark = SURE);
    for markings in [shown(&plain.with_cages(impossible.to_vec()).unwrap()), unknown] {
        let by_hand = clear(&played).map(|seen| Scores { given: 0.0, entry: seen.given, ..*seen });
        let reading = decode(&Evidence { markings: Some(markings), ..by_hand }, CORRECTING);
        assert_eq!((reading.solution, reading.givens.count()), (None, 0));
    }
}

#[test]
fn givens_with_one_solution_do_not_overrule_clear_cages() {
    let (layout, _) = killer();
    let solution = any_solution(&layout);
    let renamed = Grid::of_size(size(), |cell| size().digit(7 - solution[cell].unwrap().get()));
    let givens = fewest_givens(&Layout::boxed(size()), renamed);
    assert_eq!(read(&givens, shown(&layout)).status, Status::NoSolution);
}

#[test]
fn faint_stray_borders_make_no_jigsaw() {
    let (plain, givens) = proper(Layout::boxed(Size::new(4).unwrap()));
    let mut markings =
        shown(&plain.clone().with_regions("aaab cabb ccdb cddd".parse().unwrap()).unwrap());
    markings
        .cells
        .iter_mut()
        .flat_map(|cell| &mut cell.region_borders)
        .for_each(|odds| *odds /= 30.0);
    assert_eq!(read(&givens, markings).layout(), &plain);
}

#[test]
fn borders_that_make_no_regions_are_shown_as_seen() {
    let misshapen = "aaaaaa aaaaaa aaaaaa bbccdd eeeffd eeeffd".parse().unwrap();
    let layout = Layout::boxed(size()).with_regions(misshapen).unwrap();
    assert!(!has_clear_regions(&shown(&layout)) && has_clear_regions(&shown(&jigsaw().0)));
    let reading = read(&jigsaw().1, shown(&layout));
    assert_eq!((reading.status, reading.layout()), (Status::Uncertain, &layout));
}
