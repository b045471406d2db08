//! The four solvers on layouts other than the classic one.

use fastrand::Rng;
use sudolens::puzzle::{Cage, Cell, Grid, Layout, Regions, Samurai, Size};
use sudolens::solve::{
    Csp, ExactCover, Fast, Mip, Solutions, Solver, SolverError, solve, solve_in, undetermined,
    undetermined_in,
};

use crate::scene::{Variant, Variety, classic, samurai};

const SOLVERS: [&dyn Solver; 4] = [&Fast, &ExactCover, &Csp, &Mip];

/// How many solutions each of the solvers finds, all of which must obey the layout.
fn agreed_count(solvers: &[&dyn Solver], layout: &Layout, grid: &Grid) -> usize {
    let count = |solver: &&dyn Solver| {
        let found = match solver.solve_in(layout, grid).unwrap() {
            Solutions::None => vec![],
            Solutions::One(only) => vec![only],
            Solutions::Several(first, second) => vec![first, second],
        };
        for full in &found {
            assert!(full.is_full() && layout.conflicts(full).is_empty() && grid.or(full) == *full);
            for cage in layout.cages() {
                let digits = cage.cells.iter().filter_map(|&cell| full[cell]);
                assert_eq!(digits.map(|digit| digit.get()).sum::<u8>(), cage.sum);
            }
        }
        assert!(found.len() < 2 || found[0] != found[1] || layout.samurai().is_some());
        found.len()
    };
    let counts: Vec<usize> = solvers.iter().map(count).collect();
    assert!(counts.iter().all(|&count| count == counts[0]), "{counts:?}: {grid} in {layout:?}");
    counts[0]
}

/// With a further clue that is wrong, and if possible breaks no rule.
fn spoilt(Variant { layout, givens, solution }: &Variant) -> Grid {
    let empty = givens.cells().filter(|&cell| givens[cell].is_none());
    let wrong = empty.flat_map(|cell| {
        let digits = layout.size().digits().filter(move |&digit| solution[cell] != Some(digit));
        digits.map(move |digit| givens.with(cell, Some(digit)))
    });
    wrong.take(40).min_by_key(|grid| layout.conflicts(grid).len()).unwrap()
}

/// With clues, and then cages, taken away until it has several solutions.
fn loosened(Variant { layout, givens, .. }: &Variant) -> (Layout, Grid) {
    let (mut layout, mut givens) = (layout.clone(), *givens);
    while solve_in(&layout, &givens).unwrap().unique().is_some() {
        let first = givens.filled().next();
        match first {
            Some((cell, _)) => givens[cell] = None,
            None => layout = layout.clone().with_cages(layout.cages()[1..].to_vec()).unwrap(),
        }
    }
    (layout, givens)
}

fn agree_on_none_one_and_several(solvers: &[&dyn Solver], puzzle: &Variant) {
    let Variant { layout, givens, solution } = puzzle;
    assert_eq!(solve_in(layout, givens).unwrap(), Solutions::One(*solution));
    assert_eq!(agreed_count(solvers, layout, givens), 1);
    assert_eq!(agreed_count(solvers, layout, &spoilt(puzzle)), 0);
    let (layout, givens) = loosened(puzzle);
    assert_eq!(agreed_count(solvers, &layout, &givens), 2);
}

#[test]
fn exact_cover_and_constraints_agree_with_the_default_on_every_kind() {
    for variety in Variety::all() {
        (0..3).for_each(|seed| agree_on_none_one_and_several(&SOLVERS[..3], &variety.puzzle(seed)));
    }
}

/// It takes seconds where the others take milliseconds, so its puzzles are two thirds full.
#[test]
fn the_integer_programme_agrees_with_the_default_on_every_kind() {
    for variety in Variety::all() {
        let puzzle = variety.puzzle_with(0, variety.size().area() * 2 / 3);
        match variety {
            Variety::Killer(9) | Variety::KillerWithGivens(9) | Variety::Boxes(16) => {
                assert_eq!(agreed_count(&[&Fast, &Mip], &puzzle.layout, &puzzle.givens), 1);
            }
            _ => agree_on_none_one_and_several(&[&Fast, &Mip], &puzzle),
        }
    }
}

/// The default draws more from sums than the others do, so it has more ways to be wrong.
#[test]
fn the_default_agrees_with_exact_cover_on_misread_cages() {
    let (mut rng, mut counts) = (Rng::with_seed(3), [0; 3]);
    for seed in 0..400 {
        let variety = [Variety::Killer(4), Variety::Killer(6), Variety::KillerWithGivens(9)];
        let Variant { layout, givens, .. } = variety[seed as usize % 3].puzzle(seed / 12);
        let mut cages = layout.cages().to_vec();
        rng.shuffle(&mut cages);
        let shift = rng.u8(..2);
        (cages[0].sum, cages[1].sum) = (cages[0].sum + shift, cages[1].sum - shift);
        cages.truncate(cages.len() - rng.usize(..cages.len() / 2));
        counts[agreed_count(&SOLVERS[..2], &layout.with_cages(cages).unwrap(), &givens)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}

#[test]
fn a_cage_as_long_as_a_row_of_the_largest_grid_is_solved() {
    let Variant { layout, givens, solution } = Variety::Boxes(16).puzzle(0);
    let cells: Vec<Cell> = givens.cells().collect();
    let cage = |cells: &[Cell]| {
        let sum = cells.iter().filter_map(|&cell| solution[cell]).map(|digit| digit.get()).sum();
        Cage::new(sum, cells.iter().copied())
    };
    for length in [1, 8, 16] {
        let layout = layout.clone().with_cages(cells.chunks(length).map(cage).collect()).unwrap();
        assert_eq!(agreed_count(&SOLVERS[..2], &layout, &givens), 1);
    }
}

#[test]
fn a_faulty_layout_or_a_grid_of_another_size_has_no_solution() {
    let small = Variety::Boxes(4).puzzle(0);
    let (size, empty) = (small.layout.size(), Grid::empty(small.layout.size()));
    let lopsided = small.layout.clone().with_regions("aaabaabbccddccdd".parse().unwrap()).unwrap();
    let impossible = vec![Cage::new(8, size.cells().take(2))];
    let too_high = empty.with(size.cell(1, 1).unwrap(), Size::LARGEST.digit(5));
    for (layout, grid) in [
        (&lopsided, empty),
        (&small.layout.clone().with_cages(impossible).unwrap(), empty),
        (&small.layout, classic()),
        (&small.layout, too_high),
        (Layout::classic(), small.givens),
        (Layout::classic(), Grid::empty(Size::LARGEST)),
        (Layout::classic(), Grid::EMPTY.with(size.cell(1, 1).unwrap(), Size::LARGEST.digit(16))),
    ] {
        assert_eq!(agreed_count(&SOLVERS, layout, &grid), 0);
    }
    assert!(
        SOLVERS.iter().all(|solver| matches!(solver.solve(&empty), Ok(Solutions::Several(..))))
    );
    assert_eq!(undetermined(&empty).len(), size.area());
}

#[test]
fn a_samurai_is_solved_as_one() {
    let grids = samurai(0);
    assert!(grids.iter().any(|grid| solve(&grid.givens).unique().is_none()));
    for Variant { layout, givens, solution } in &grids {
        assert_eq!(solve_in(layout, givens).unwrap(), Solutions::One(*solution));
    }

    // What is wrong with the last grid, or left open in it, holds for the first too.
    let first_among = |last: Grid| {
        let givens =
            std::array::from_fn(|place| if place == 4 { last } else { grids[place].solution });
        let layout = Layout::classic().clone().with_samurai(Samurai::new(0, &givens).unwrap());
        solve_in(&layout.unwrap(), &givens[0]).unwrap()
    };
    let (first, last) = (grids[0].solution, grids[4].solution);
    assert_eq!(first_among(Grid::EMPTY), Solutions::Several(first, first));
    for (cell, other) in [("r1c1", "r1c2"), ("r9c9", "r9c8")] {
        let wrong = last.with(cell.parse().unwrap(), last[other.parse().unwrap()]);
        assert_eq!(first_among(wrong), Solutions::None);
    }
}

#[test]
fn the_undetermined_cells_of_any_kind_are_just_those_that_can_vary() {
    for variety in [Variety::Jigsaw(6), Variety::Killer(6), Variety::Windoku] {
        let (layout, givens) = loosened(&variety.puzzle(0));
        let varies = |&cell: &Cell| {
            let fits = |&digit: &_| {
                ExactCover.solve_in(&layout, &givens.with(cell, Some(digit))).unwrap()
                    != Solutions::None
            };
            givens[cell].is_none() && layout.size().digits().filter(fits).count() > 1
        };
        assert_eq!(
            undetermined_in(&layout, &givens),
            Vec::from_iter(givens.cells().filter(varies))
        );
    }
}

#[test]
fn a_search_that_would_not_end_gives_up_and_says_so() {
    let regions: Regions =
        "aaabbcdddaaaabcdddaabbbcdddeeebccfffeeebccfffgeebchiffgeggchifigggghhiiighhhhhiii"
            .parse()
            .unwrap();
    let layout = Layout::classic().clone().with_regions(regions).unwrap();
    let error = solve_in(&layout, &Grid::EMPTY).unwrap_err();
    assert_eq!(error.to_string(), "the solver gave up: the search used up its budget of steps");
}

#[test]
fn a_solver_from_elsewhere_is_given_only_classic_puzzles() {
    struct Elsewhere;
    impl Solver for Elsewhere {
        fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
            assert_eq!(grid.size(), Size::CLASSIC);
            Ok(solve(grid))
        }
    }
    let Variant { layout, givens, .. } = Variety::Boxes(6).puzzle(0);
    assert_eq!(Elsewhere.solve_in(Layout::classic(), &classic()).unwrap(), solve(&classic()));
    assert_eq!(Elsewhere.solve_in(Layout::classic(), &givens).unwrap(), Solutions::None);
    assert!(Elsewhere.solve_in(&layout, &givens).unwrap_err().to_string().contains("only classic"));
}
