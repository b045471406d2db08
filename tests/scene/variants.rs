//! Seeded proper puzzles of every layout. None depends on the solver's order of search.

use fastrand::Rng;
use sudolens::puzzle::{Cage, Cell, Grid, Layout, Regions, Samurai, Size};
use sudolens::solve::{Solutions, solve_in};

/// A kind of puzzle. The number is its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variety {
    /// Boxes that are square, or wider than they are high.
    Boxes(usize),
    /// Boxes that are higher than they are wide.
    UprightBoxes(usize),
    /// Up to 9×9.
    Diagonal(usize),
    Windoku,
    /// Up to 9×9.
    Jigsaw(usize),
    /// Cages cover the grid, and there are no givens.
    Killer(usize),
    KillerWithGivens(usize),
    /// Cages cover about half of the grid, and there are givens.
    PartlyCaged(usize),
    /// One of the five grids, which the seed chooses.
    Samurai,
}

/// A puzzle with one solution.
#[derive(Clone, Debug)]
pub struct Variant {
    pub layout: Layout,
    pub givens: Grid,
    pub solution: Grid,
}

impl Variety {
    /// Every kind that is published, but for the classic one.
    pub fn all() -> Vec<Self> {
        let in_two_sizes =
            [Self::Diagonal, Self::Jigsaw, Self::Killer, Self::KillerWithGivens, Self::PartlyCaged];
        let mut all = Vec::from([4, 6, 8, 12, 16].map(Self::Boxes));
        all.extend([6, 8, 12].map(Self::UprightBoxes));
        all.extend(in_two_sizes.into_iter().flat_map(|variety| [6, 9].map(variety)));
        all.extend([Self::Windoku, Self::Samurai]);
        all
    }

    pub fn size(self) -> Size {
        use Variety::*;
        match self {
            Boxes(side)
            | UprightBoxes(side)
            | Diagonal(side)
            | Jigsaw(side)
            | Killer(side)
            | KillerWithGivens(side)
            | PartlyCaged(side) => Size::new(side).expect("a size"),
            Windoku | Samurai => Size::CLASSIC,
        }
    }

    /// A puzzle with about as many givens as a newspaper would print.
    pub fn puzzle(self, seed: u64) -> Variant {
        let percent = match self {
            Self::Killer(_) => 0,
            Self::KillerWithGivens(_) => 15,
            Self::PartlyCaged(_) => 28,
            _ if self.size() > Size::CLASSIC => 48,
            _ => 38,
        };
        self.puzzle_with(seed, self.size().area() * percent / 100)
    }

    /// A puzzle with `clues` givens, or as few as it can spare. Few are slow to reach above 12×12.
    pub fn puzzle_with(self, seed: u64, clues: usize) -> Variant {
        if self == Self::Samurai {
            return samurai_with(seed, clues)[seed as usize % 5].clone();
        }
        let mut rng = Rng::with_seed(seed);
        let (mut layout, solution) = loop {
            let layout = self.uncaged_layout(&mut rng);
            // Some jigsaws cannot be filled.
            if let Some(full) = filled(&layout, Grid::empty(self.size()), &mut rng) {
                break (layout, full);
            }
        };
        let mut givens = solution;
        match self {
            Self::Killer(_) => {
                givens = Grid::empty(self.size());
                while !is_proper(&layout, &givens) {
                    layout = layout.with_cages(cages(&solution, &mut rng)).unwrap();
                }
            }
            Self::KillerWithGivens(_) | Self::PartlyCaged(_) => {
                let step = if matches!(self, Self::PartlyCaged(_)) { 2 } else { 1 };
                let cages = cages(&solution, &mut rng).into_iter().step_by(step);
                layout = layout.with_cages(cages.collect()).unwrap();
            }
            _ => {}
        }
        for cell in shuffled(givens.cells(), &mut rng) {
            if givens.count() > clues && is_proper(&layout, &givens.with(cell, None)) {
                givens[cell] = None;
            }
        }
        Variant { layout, givens, solution }
    }

    fn uncaged_layout(self, rng: &mut Rng) -> Layout {
        let plain = Layout::boxed(self.size());
        match self {
            Self::UprightBoxes(_) => {
                plain.with_regions(Regions::boxes_either_way(self.size()).last().unwrap()).unwrap()
            }
            Self::Diagonal(_) => plain.with_diagonals(true),
            Self::Windoku => plain.with_windows(true).unwrap(),
            Self::Jigsaw(_) => plain.with_regions(jigsaw(self.size(), rng)).unwrap(),
            _ => plain,
        }
    }
}

/// The five grids of a samurai, in the order of [`Samurai::OFFSETS`]. Shared boxes show their givens
/// in both grids.
pub fn samurai(seed: u64) -> [Variant; 5] {
    samurai_with(seed, 28)
}

fn samurai_with(seed: u64, clues: usize) -> [Variant; 5] {
    const CENTRE: usize = 2;
    let mut rng = Rng::with_seed(seed);
    let centre = filled(Layout::classic(), Grid::EMPTY, &mut rng).unwrap();
    let solutions: [Grid; 5] = std::array::from_fn(|place| {
        let shared = Grid::from_fn(|cell| centre[Samurai::translate(cell, place, CENTRE)?]);
        filled(Layout::classic(), shared, &mut rng).unwrap()
    });
    let layout = |place, givens: &[Grid; 5]| {
        Layout::classic().clone().with_samurai(Samurai::new(place, givens).unwrap()).unwrap()
    };
    let mut givens = solutions;
    let all = (0..5).flat_map(|place| Cell::all().map(move |cell| (place, cell)));
    for (place, cell) in shuffled(all, &mut rng) {
        let fewer = std::array::from_fn(|other| {
            let same = Samurai::translate(cell, place, other);
            same.map_or(givens[other], |same| givens[other].with(same, None))
        });
        if givens[place].count() > clues && is_proper(&layout(place, &fewer), &fewer[place]) {
            givens = fewer;
        }
    }
    std::array::from_fn(|place| Variant {
        layout: layout(place, &givens),
        givens: givens[place],
        solution: solutions[place],
    })
}

fn is_proper(layout: &Layout, givens: &Grid) -> bool {
    matches!(solve_in(layout, givens), Ok(Solutions::One(_)))
}

fn shuffled<T>(items: impl Iterator<Item = T>, rng: &mut Rng) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    rng.shuffle(&mut items);
    items
}

/// A random solution of the grid, if it has any.
fn filled(layout: &Layout, mut grid: Grid, rng: &mut Rng) -> Option<Grid> {
    if layout.size() > Size::CLASSIC {
        return Some(shuffled_pattern(layout.regions(), rng));
    }
    let Ok(Solutions::Several(..)) = solve_in(layout, &grid) else {
        return is_proper(layout, &grid).then_some(grid);
    };
    for cell in shuffled(grid.cells(), rng).into_iter().cycle() {
        let digit = layout.size().digit(rng.u8(1..=layout.size().side() as u8));
        let tried = grid.with(cell, grid[cell].or(digit));
        match solve_in(layout, &tried) {
            Ok(Solutions::One(full)) => return Some(full),
            Ok(Solutions::Several(..)) => grid = tried,
            Ok(Solutions::None) | Err(_) => {}
        }
    }
    None
}

/// A full grid of boxes that needs no search: rows that are shifts of each other, reordered.
fn shuffled_pattern(boxes: &Regions, rng: &mut Rng) -> Grid {
    let (size, side) = (boxes.size(), boxes.size().side());
    let width = size.cells().take_while(|&cell| boxes.of(cell) == 0).count();
    let height = side / width;
    let mut lines = |band: usize| -> Vec<usize> {
        let bands = shuffled(0..side / band, rng).into_iter();
        bands.flat_map(|place| shuffled(place * band..(place + 1) * band, rng)).collect()
    };
    let (rows, columns) = (lines(height), lines(width));
    let digits = shuffled(size.digits(), rng);
    Grid::of_size(size, |cell| {
        let (row, column) = (rows[size.index(cell) / side], columns[size.index(cell) % side]);
        Some(digits[(row % height * width + row / height + column) % side])
    })
}

pub fn are_adjacent(one: Cell, other: Cell) -> bool {
    one.row().abs_diff(other.row()) + one.column().abs_diff(other.column()) == 1
}

fn is_connected(mut cells: Vec<Cell>) -> bool {
    let mut reached = Vec::from_iter(cells.pop());
    while let Some(cell) = reached.pop() {
        reached.extend(cells.extract_if(.., |other| are_adjacent(cell, *other)));
    }
    cells.is_empty()
}

/// Boxes that have traded cells, and are each still in one piece.
fn jigsaw(size: Size, rng: &mut Rng) -> Regions {
    let (boxes, mut trades) = (Regions::boxes(size), 0);
    let mut names: Vec<usize> = size.cells().map(|cell| boxes.of(cell)).collect();
    let edges: Vec<[usize; 2]> =
        size.edges().map(|edge| edge.map(|cell| size.index(cell))).collect();
    loop {
        let [first, second] = [(); 2].map(|()| edges[rng.usize(..edges.len())]);
        let (one, other) = (first[rng.usize(..2)], second[rng.usize(..2)]);
        let traders = [names[one], names[other]];
        let joins_them = |edge: [usize; 2]| {
            traders.iter().all(|name| edge.iter().any(|&end| names[end] == *name))
        };
        if traders[0] == traders[1] || !joins_them(first) || !joins_them(second) {
            continue;
        }
        names.swap(one, other);
        let piece = |name| size.cells().filter(|&cell| names[size.index(cell)] == name).collect();
        if !traders.map(piece).into_iter().all(is_connected) {
            names.swap(one, other);
            continue;
        }
        trades += 1;
        let regions = Regions::from_names(&names).unwrap();
        if trades >= size.area() / 2 && !regions.are_boxes() {
            return regions;
        }
    }
}

/// Cages that cover a solution, mostly of two to four cells.
fn cages(solution: &Grid, rng: &mut Rng) -> Vec<Cage> {
    let mut free = shuffled(solution.cells(), rng);
    let mut cages = Vec::new();
    // Row by row leaves few cells on their own.
    while let Some(&first) = free.iter().min() {
        free.retain(|&cell| cell != first);
        let mut cells = vec![first];
        for _ in 1..[2, 2, 2, 2, 3, 3, 3, 4, 4, 5][rng.usize(..10)] {
            let fits = |&other: &Cell| {
                cells.iter().any(|&cell| are_adjacent(cell, other))
                    && cells.iter().all(|&cell| solution[cell] != solution[other])
            };
            let next = free.iter().position(fits);
            cells.extend(next.map(|place| free.remove(place)));
        }
        let sum = cells.iter().filter_map(|&cell| solution[cell]).map(|digit| digit.get()).sum();
        cages.push(Cage::new(sum, cells));
    }
    cages
}

/// A killer puzzle whose neighbouring cages are joined wherever it stays proper.
pub fn merged_killer(seed: u64) -> Variant {
    let mut puzzle = Variety::Killer(9).puzzle(seed);
    let mut edges = Vec::from_iter(Size::CLASSIC.edges());
    Rng::with_seed(seed).shuffle(&mut edges);
    for edge in edges {
        let touches = |cage: &Cage| edge.iter().any(|cell| cage.cells.contains(cell));
        let (joined, mut cages): (Vec<Cage>, Vec<Cage>) =
            puzzle.layout.cages().iter().cloned().partition(touches);
        let sum = joined.iter().map(|cage| cage.sum).sum();
        cages.push(Cage::new(sum, joined.iter().flat_map(|cage| cage.cells.clone())));
        let layout = puzzle.layout.clone().with_cages(cages).expect("the cages do not overlap");
        let is_new = joined.len() == 2 && layout.conflicts(&puzzle.solution).is_empty();
        if is_new && solve_in(&layout, &puzzle.givens).is_ok_and(|found| found.unique().is_some()) {
            puzzle.layout = layout;
        }
    }
    puzzle
}
