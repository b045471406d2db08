//! A hint as a series of pictures, a step each.

use itertools::Itertools;

use super::annotations::{Annotations, annotations, annotations_of_step};
use super::lesson::hint_paragraphs;
use crate::Reading;
use crate::puzzle::{Cell, Marks};
use crate::solve::{Elimination, HintKind, Notation};

/// One picture of a hint or a nudge.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// The step, with its words.
    pub annotations: Annotations,
    /// What the panels before it have ruled out.
    pub earlier: Vec<Elimination>,
    /// What is left in the cells that this panel or an earlier one draws in: the player's own marks
    /// if they are full, and otherwise the candidates.
    pub marks: Marks,
}

/// With no pencil marks.
impl From<Annotations> for Panel {
    fn from(annotations: Annotations) -> Self {
        Self { annotations, earlier: Vec::new(), marks: Marks::default() }
    }
}

/// A panel for each step of a reading's hint and one for its digit, or one for its nudge.
pub fn panels(reading: &Reading) -> Vec<Panel> {
    let Some(hint) = &reading.hint else {
        return reading.nudge.iter().map(|_| annotations(reading).into()).collect();
    };
    let mut shown = hint.steps.iter().map(|step| annotations_of_step(reading, step)).collect_vec();
    shown.extend((hint.kind != HintKind::Eliminate).then(|| annotations(reading)));

    let mut left = match reading.notation {
        Some(Notation::Full) => reading.marks.clone(),
        _ => reading.position().candidates(),
    };
    let (count, mut earlier) = (shown.len(), Vec::<Elimination>::new());
    let panel = |(number, (mut annotations, words)): (usize, (Annotations, String))| {
        let opening =
            if count == 1 { "Hint:".into() } else { format!("Step {number} of {count}.") };
        annotations.caption = vec![format!("{opening} {words}")];
        let struck = earlier.iter().chain(&annotations.eliminations).map(|gone| gone.cell);
        let mut cells: Vec<Cell> = struck.collect();
        cells.extend(annotations.candidates.iter().map(|each| each.cell));
        cells.extend(
            Some(hint.cell)
                .filter(|&cell| number == count && reading.marks.cells().contains(&cell)),
        );
        let marks = left.iter().filter(|(cell, _)| cells.contains(cell)).collect();
        let before = earlier.clone();
        earlier.extend(&annotations.eliminations);
        annotations.eliminations.iter().for_each(|gone| left.remove(gone.cell, gone.digit));
        Panel { annotations, earlier: before, marks }
    };
    (1..).zip(shown.into_iter().zip(hint_paragraphs(hint))).map(panel).collect()
}
