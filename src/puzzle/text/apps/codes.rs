//! The codes in which programs write a puzzle with a few characters for each cell.

use itertools::Itertools;

use crate::puzzle::text::draft::{Draft, MAX_CELLS};
use crate::puzzle::text::error::{Place, Result};
use crate::puzzle::text::token::Token;
use crate::puzzle::{Cell, Digit, Rule, Size};

const BASE_62: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ALL_NINE: u64 = 0x1ff;

fn of_givens(givens: impl IntoIterator<Item = usize>, place: Place) -> Option<(Draft, Size)> {
    Draft::of_numbers(givens.into_iter().map(|given| (given, 0)), place)
}

/// Sudoku Exchange and SudokuPad: a character is a digit, and in its tens the blanks after that.
pub fn short(code: &str, place: Place) -> Option<Draft> {
    let values: Vec<usize> = code.chars().map(|own| BASE_62.find(own)).collect::<Option<_>>()?;
    let cells = values.iter().flat_map(|it| std::iter::once(it % 10).chain(vec![0; it / 10]));
    of_givens(cells, place).filter(|it| it.1 == Size::CLASSIC).map(|it| it.0)
}

/// HoDoKu's `:0000:x:cells:deleted::`. `+` marks a player's digit, and `712` a 7 struck from r1c2.
pub fn hodoku(line: &str, place: Place) -> Option<Result<Draft>> {
    let mut fields = line.trim().strip_prefix(':')?.split(':');
    let (_, _, cells) = fields.next_tuple().filter(|it: &(_, _, &str)| it.2.len() > 40)?;
    let before = std::iter::once(' ').chain(cells.chars());
    let pairs = before.zip(cells.chars()).filter(|&(_, own)| own != '+');
    let numbers = pairs.map(|(before, own)| if before == '+' { ('0', own) } else { (own, '0') });
    let Some((mut draft, Size::CLASSIC)) = Draft::of_numbers(numbers, place) else {
        return Some(Err(place.error("a HoDoKu game needs 81 cells")));
    };
    let struck = |word: &str| {
        let [digit, row, column] = word.bytes().map(|it| it.wrapping_sub(b'0')).collect_array()?;
        Cell::new(row, column).zip(Digit::new(digit))
    };
    draft.eliminated = fields.next().unwrap_or_default().split(' ').filter_map(struck).collect();
    Some(Ok(draft))
}

/// Simple Sudoku's moves: `I` places a digit and `E` strikes one out, in a cell counted from 0.
pub fn play(game: &mut Draft, line: &str) {
    let (index, digit) = (line[1..3].parse().unwrap_or(81), line[3..].parse().unwrap_or(0));
    match (Size::CLASSIC.cells().nth(index), Digit::new(digit)) {
        _ if game.count() != 81 => {}
        (Some(cell), Some(digit)) if line.starts_with('E') => game.eliminated.insert(cell, digit),
        (Some(_), _) => {
            game.played.resize(81, Token::new("", game.place));
            game.played[index] = Token::new(&line[3..], game.place);
        }
        _ => game.cells = Err(game.place.error(format!("the move {line} names no cell"))),
    }
}

/// `3x3::k:` and then a number for each cell, which is its cage's, with the sum in the high byte.
pub fn killer(code: &str, place: Place) -> Option<Draft> {
    let mut fields = code.trim_end_matches(':').split(':');
    let (boxes, flag, _) = fields.next_tuple()?;
    let values: Vec<u16> = fields.map(|it| it.parse::<u16>().ok()).collect::<Option<_>>()?;
    let (mut draft, size) = of_givens(vec![0; values.len()], place)?;
    let sides: Option<usize> = boxes.split('x').map(|side| side.parse::<usize>().ok()).product();
    (sides? == size.side()).then_some(())?;
    for (value, cells) in values.into_iter().zip(size.cells()).into_group_map().into_iter().sorted()
    {
        if value > 0 {
            draft.constraints.add_group(cells, Some((value >> 8) as u8).filter(|&sum| sum > 0));
        }
    }
    match flag {
        "d" => draft.constraints.rules.push(Rule::Diagonal),
        flag => draft.constraints.name(flag),
    }
    Some(draft)
}

/// Solo's id: its parameters, the givens, then a jigsaw's regions, then a killer's cages and sums.
pub fn solo(code: &str, place: Place) -> Option<Draft> {
    let (parameters, parts) = code.split_once(':')?;
    let mut parts = parts.split(',');
    let (mut draft, size) = of_givens(solo_numbers(parts.next()?), place)?;
    let is_numeral = |own: char| own.is_ascii_digit();
    let (height, rest) = parameters.split_at(parameters.find(|own| !is_numeral(own))?);
    let width = rest.strip_prefix('x').filter(|rest| rest.starts_with(is_numeral));
    let (flags, constraints) = (width.unwrap_or(rest), &mut draft.constraints);
    let width =
        width.map_or(Some(1), |it| it.split(|own| !is_numeral(own)).next()?.parse().ok())?;
    (height.parse::<usize>().ok()?.checked_mul(width)? == size.side()).then_some(())?;
    constraints.rules.extend(flags.contains('x').then_some(Rule::Diagonal));
    (constraints.has_no_boxes, constraints.box_width) = (flags.contains('j'), Some(width));
    if constraints.has_no_boxes {
        solo_blocks(parts.next()?, size)?
            .into_iter()
            .for_each(|it| constraints.add_group(it, None));
    }
    if flags.contains('k') {
        let (cages, sums) = (solo_blocks(parts.next()?, size)?, solo_numbers(parts.next()?));
        add_cages(&mut draft, cages, &sums, size)?;
    }
    parts.next().is_none().then_some(draft)
}

/// `sums` has each cage's in one of its cells.
fn add_cages(draft: &mut Draft, cages: Vec<Vec<Cell>>, sums: &[usize], size: Size) -> Option<()> {
    (sums.len() == size.area()).then_some(())?;
    for cells in cages {
        let sum = cells.iter().map(|&cell| sums[size.index(cell)]).filter(|&sum| sum > 0);
        let sum = sum.exactly_one().ok()?.try_into().ok()?;
        draft.constraints.add_group(cells, Some(sum));
    }
    Some(())
}

/// A letter is a run of blanks, and `_` parts two numbers.
fn solo_numbers(text: &str) -> Vec<usize> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let cells = runs.flat_map(|run| match run[0] {
        letter @ b'a'..=b'z' => vec![0; usize::from(letter - b'a' + 1)],
        _ => Vec::from_iter(String::from_utf8_lossy(run).parse().ok()),
    });
    cells.take(MAX_CELLS).collect()
}

/// Each character counts the open edges before a border: first along the rows, then the columns.
fn solo_blocks(text: &str, size: Size) -> Option<Vec<Vec<Cell>>> {
    let is_open = text.bytes().flat_map(|letter| match letter {
        b'z' => vec![true; 25],
        b'a'..=b'y' => [vec![true; usize::from(letter - b'a' + 1)], vec![false]].concat(),
        _ => vec![false],
    });
    let (along, down): (Vec<_>, Vec<_>) = size.edges().partition(|[a, b]| a.row() == b.row());
    let edges =
        along.into_iter().chain(down.into_iter().sorted_by_key(|[a, _]| a.column())).collect_vec();
    let is_open = is_open.collect_vec();
    let open = edges.iter().zip(&is_open).filter(|it| *it.1).map(|it| *it.0);
    (is_open.len() == edges.len() + 1).then(|| joined(open, size))
}

/// The groups of cells that these edges join.
fn joined(edges: impl Iterator<Item = [Cell; 2]>, size: Size) -> Vec<Vec<Cell>> {
    let mut names = (0..size.area()).collect_vec();
    for edge in edges {
        let [kept, lost] = edge.map(|cell| names[size.index(cell)]);
        names.iter_mut().filter(|name| **name == lost).for_each(|name| *name = kept);
    }
    names.into_iter().zip(size.cells()).into_group_map().into_values().sorted().collect()
}

/// A SudokuWiki link after its host. The page names the rule.
pub fn wiki_link(link: &str, place: Place) -> Option<Draft> {
    let (page, query) = link.split_once('?')?;
    let value = |name| query.split(['&', '#']).find_map(|pair| pair.strip_prefix(name));
    let (board, page) = (value("bd=")?, page.rsplit('/').next()?.split('.').next()?.to_lowercase());
    let board = if board.len() == 81 { board } else { board.trim_end_matches(['.', ',']) };
    let mut draft = match board.split_once(',') {
        // A killer has a colour for each cell, and then two digits of a sum.
        Some((colours, sums)) if colours.len() == 81 => {
            let (mut draft, size) = of_givens([0; 81], place)?;
            let is_open = |edge: &[Cell; 2]| {
                edge.iter().map(|&it| colours.as_bytes()[size.index(it)]).all_equal()
            };
            add_cages(
                &mut draft,
                joined(size.edges().filter(is_open), size),
                &pairs(sums, 10)?,
                size,
            )?;
            draft
        }
        _ => wiki_board(board, place)?,
    };
    let constraints = &mut draft.constraints;
    constraints.has_no_boxes = page.contains("jigsaw");
    constraints.regions =
        value("jigmap=").map(|map| map.trim_end_matches(['.', ',']).parse()).transpose().ok()?;
    match &*page {
        "" | "sudoku" | "sudokusolver" | "jigsaw" | "jigsawsudoku" => {}
        "sudokux" | "xsudoku" => constraints.rules.push(Rule::Diagonal),
        "windoku" | "windokusudoku" => constraints.rules.push(Rule::Windoku),
        _ if page.contains("killer") => constraints.rules.push(Rule::Killer),
        _ if page.contains("sudoku") => constraints.name(&page),
        _ => return None,
    }
    Some(draft)
}

/// 81 digits; or two characters a cell, in base 36 after `S9B` or `X9B`, or else in base 32.
pub fn wiki_board(board: &str, place: Place) -> Option<Draft> {
    let cells: Vec<(usize, usize, usize)> = match (board.len(), board.split_at_checked(3)?) {
        (81, _) => {
            return Draft::of_numbers(board.chars().map(|own| (own, '0')), place).map(|it| it.0);
        }
        (165, ("S9B" | "X9B", code)) => {
            Vec::from_iter(pairs(code, 36)?.into_iter().map(|value| match value {
                0..=9 => (value, 0, 0),
                10..=18 => (0, value - 9, 0),
                _ => (0, 0, value - 18),
            }))
        }
        // The lowest bit marks a given, and the others are candidates.
        (162, _) => Vec::from_iter(pairs(board, 32)?.into_iter().map(|value| match value >> 1 {
            mask if !mask.is_power_of_two() => (0, 0, mask),
            mask if value & 1 == 1 => (mask.ilog2() as usize + 1, 0, 0),
            mask => (0, mask.ilog2() as usize + 1, 0),
        })),
        _ => return None,
    };
    let (mut draft, size) = Draft::of_numbers(cells.iter().map(|it| (it.0, it.1)), place)?;
    draft.constraints.rules.extend(board.starts_with("X9B").then_some(Rule::Diagonal));
    // All nine in every cell is how the site writes that there are none.
    if cells.iter().any(|it| ![0, ALL_NINE].contains(&(it.2 as u64))) {
        size.cells().zip(cells).for_each(|(cell, it)| draft.mark(cell, it.2 as u64));
    }
    Some(draft)
}

fn pairs(text: &str, base: u32) -> Option<Vec<usize>> {
    let value = |pair| usize::from_str_radix(str::from_utf8(pair).ok()?, base).ok();
    text.as_bytes().chunks(2).map(value).collect()
}
