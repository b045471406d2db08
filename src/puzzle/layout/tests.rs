use serde_json::json;

use super::*;
use crate::puzzle::{Digit, Fault, Grid};

fn size(side: usize) -> Size {
    Size::new(side).unwrap()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| Size::LARGEST.cell_named(name).unwrap()).collect()
}

#[test]
fn the_classic_layout_has_the_classic_units() {
    let expected = Unit::all().map(|unit| (unit, unit.cells().to_vec())).collect_vec();
    assert_eq!(Layout::classic().units(), expected);
}

#[test]
fn boxes_of_every_size_lie_either_way_up() {
    let boxes = Regions::boxes_either_way(size(6)).map(|boxes| boxes.to_string()).collect_vec();
    assert!(boxes[0].starts_with("aaabbbaaabbbccc") && boxes[1].starts_with("aabbccaabbccaab"));
    for regions in Size::all().flat_map(Regions::boxes_either_way) {
        assert_eq!(regions.to_string().to_uppercase().parse(), Ok(regions.clone()));
        let layout = Layout::boxed(regions.size()).with_regions(regions).unwrap();
        assert_eq!((layout.rules(), layout.faults()), (vec![], vec![]));
    }
}

#[test]
fn a_digit_may_not_repeat_on_a_diagonal_in_a_window_or_in_a_cage() {
    let cage = Cage::new(12, cells("r4c4 r3c4 r3c3"));
    let layout = Layout::classic().clone().with_diagonals(true).with_windows(true).unwrap();
    let layout = layout.with_cages(vec![cage]).unwrap();
    let twins = cells("r3c3 r4c4");
    let grid = Grid::from_fn(|cell| Digit::new(5).filter(|_| twins.contains(&cell)));
    let units = layout.conflicts(&grid).into_iter().map(|conflict| conflict.unit).join(", ");
    assert_eq!((units.as_str(), grid.is_valid()), ("diagonal 1, window 1, cage 1", true));
}

#[test]
fn faults_of_regions_and_cages_are_named() {
    let rows = Layout::boxed(size(4)).units().into_iter().take(4);
    let cages = rows.zip([10, 10, 10, 11]).map(|((_, cells), sum)| Cage::new(sum, cells));
    let layout = Layout::boxed(size(4)).with_cages(cages.collect()).unwrap();
    let layout = layout.with_regions("AAAB AABB CCDD CCDD".parse().unwrap()).unwrap();
    assert_eq!(
        layout.faults().iter().map(Fault::to_string).collect_vec(),
        [
            "the region at r1c1 has 5 cells",
            "the region at r1c4 has 3 cells",
            "the cage at r4c1 cannot make 11 of 4 cells",
            "the cages add up to 41, not 40"
        ]
    );
}

#[test]
fn symbols_spell_grids_and_read_them_back() {
    let grid = Grid::of_size(Size::LARGEST, |cell| Size::LARGEST.digit(cell.column() - 1));
    let hexadecimal = Symbols::new("0123456789abcdef").unwrap();
    assert!(hexadecimal.spell(&grid).starts_with(".0123456789ABCDE."));
    assert_eq!(hexadecimal.grid(&hexadecimal.spell(&grid).to_lowercase()), Some(grid));
    let numbers = Symbols::numbers(Size::LARGEST);
    assert_eq!((numbers.spell(&grid), numbers.digit("c")), (grid.to_string(), numbers.digit("12")));
    assert_eq!([Symbols::new("1231"), Symbols::new("12345"), Symbols::new("é12")], [None; 3]);
}

#[test]
fn layouts_are_stored_and_read_back() {
    let lettered = Symbols::new("123456789ABC").unwrap();
    let givens = [Grid::from_fn(|cell| Digit::new(cell.row())); 5];
    for layout in [
        Layout::boxed(size(12)),
        Layout::boxed(size(12)).with_symbols(lettered).unwrap().with_diagonals(true),
        Layout::boxed(size(6)).with_cages(vec![Cage::new(3, cells("r1c1 r1c2"))]).unwrap(),
        Layout::classic().clone().with_samurai(Samurai::new(2, &givens).unwrap()).unwrap(),
    ] {
        assert_eq!(serde_json::from_value::<Layout>(json!(layout)).unwrap(), layout);
    }
    let error = serde_json::from_value::<Layout>(json!({"size": 9, "rules": ["killer"]}));
    assert_eq!(error.unwrap_err().to_string(), "the rules say killer, but its cages are missing");
}

#[test]
fn a_samurai_s_grids_share_corner_boxes() {
    let [corner, first] = cells("r7c7 r1c1")[..] else { panic!() };
    assert_eq!(Samurai::translate(corner, 0, 2), Some(first));
    assert_eq!(Samurai::translate(corner, 0, 1), None);
    let samurai = Samurai::new(2, &[Grid::from_fn(|_| Digit::new(1)); 5]).unwrap();
    assert_eq!(samurai.other_givens().map(|grid| grid.count()), [72, 72, 0, 72, 72]);
}
