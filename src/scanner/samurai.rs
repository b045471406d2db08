//! Which of a picture's grids are the five of a samurai.

use std::array::from_fn;
use std::sync::Arc;

use itertools::Itertools;

use super::scan::Part;
use super::{ScanError, ScannedGrid, Scanner};
use crate::decode::{Corrections, decode_samurai};
use crate::locate::Point;
use crate::puzzle::{Cell, Samurai, Size};

const CENTRE: usize = Samurai::CENTRE;

/// The places of the grids that share corner boxes as a samurai's do.
fn find(grids: &[ScannedGrid]) -> Vec<[usize; 5]> {
    let around = |centre: &ScannedGrid| -> Option<[usize; 5]> {
        let at = |place| grids.iter().position(|grid| lies_at(grid, place, centre));
        (0..5).map(at).collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    grids.iter().filter_map(around).collect()
}

/// Makes parts of the grids of each samurai, and says whether there is any.
pub fn link(grids: &mut [ScannedGrid]) -> bool {
    let samurais = find(grids);
    for five in &samurais {
        let evidence = Arc::new(five.map(|index| Arc::clone(&grids[index].evidence)));
        for (place, &index) in five.iter().enumerate() {
            grids[index].part = Some(Part { place, evidence: Arc::clone(&evidence) });
        }
    }
    !samurais.is_empty()
}

/// The corrections for each grid, with what is said of a shared cell in both its grids.
pub fn shared(grids: &[ScannedGrid], corrections: &[Corrections]) -> Vec<Corrections> {
    let mut all = corrections.to_vec();
    all.resize(grids.len(), Corrections::default());
    for five in find(grids) {
        let shared = Corrections::shared(five.map(|index| &all[index]));
        five.into_iter().zip(shared).for_each(|(index, own)| all[index] = own);
    }
    all
}

fn lies_at(grid: &ScannedGrid, place: usize, centre: &ScannedGrid) -> bool {
    let middle = |grid: &ScannedGrid, cell: Cell| {
        let [x, y] = [cell.column(), cell.row()].map(|number| f32::from(number) - 0.5);
        grid.placement().0.at(Point::new(x, y))
    };
    let coincides = |cell| {
        Samurai::translate(cell, CENTRE, place).is_none_or(|twin| {
            (middle(centre, cell) - middle(grid, twin)).length()
                < centre.placement().cell_side() / 2.0
        })
    };
    [grid, centre].iter().all(|grid| grid.evidence.size() == Size::CLASSIC)
        && Cell::all().all(coincides)
}

impl Scanner {
    /// Reads the parts of each samurai as one puzzle. `stated` is by grid.
    pub(crate) fn solve_samurais(
        &self,
        grids: &mut [ScannedGrid],
        stated: &[Corrections],
    ) -> Result<(), ScanError> {
        let parts =
            grids.iter().enumerate().filter_map(|(index, grid)| Some((index, grid.part.clone()?)));
        let nothing = Corrections::default();
        for parts in parts.into_group_map_by(|(_, part)| Arc::as_ptr(&part.evidence)).into_values()
        {
            let stated = from_fn(|place| {
                let index = parts.iter().find(|(_, part)| part.place == place).map(|part| part.0);
                index.and_then(|index| stated.get(index)).unwrap_or(&nothing)
            });
            let evidence = parts[0].1.evidence.each_ref().map(Arc::as_ref);
            let readings = decode_samurai(evidence, stated, self.options(&nothing));
            for (index, part) in &parts {
                grids[*index].reading = self.finally_solved(readings[part.place].clone())?;
            }
        }
        Ok(())
    }
}
