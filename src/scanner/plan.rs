//! How much work a grid gets. A clean printed puzzle takes one pass, in grey.

/// A grid that is less likely than this to be classic has its markings read first.
pub const CLASSIC: f32 = 0.9;
/// Up to this, it has them read if it does not solve.
const SURELY_CLASSIC: f32 = 0.99;

/// What is to be read next. Each pass over the cells goes deeper than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Borders, cages, shading and sums.
    Markings,
    /// The cells in doubt, each alone and in grey.
    Doubts,
    /// Every cell in colour, with its role and its pencil marks.
    Everything,
}

/// What the steps so far have led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Unsolved,
    Solved,
    /// Solved, with nothing corrected and no sign of a player.
    Untouched,
}

/// What is known of a grid after the quick pass and any further steps.
#[derive(Clone, Copy, Debug)]
pub struct Known {
    /// The probability that it is 9×9, with boxes and nothing else.
    pub classic: f32,
    pub has_read_markings: bool,
    pub may_be_played: bool,
    /// The last pass over the cells, and how the grid then stood.
    pub last: Option<(Step, Outcome)>,
}

/// `None` once no step can help.
pub fn next(known: Known) -> Option<Step> {
    let needs_markings = |below| !known.has_read_markings && known.classic < below;
    match known.last {
        _ if needs_markings(CLASSIC) => Some(Step::Markings),
        None if known.may_be_played || known.classic < CLASSIC => Some(Step::Everything),
        None => Some(Step::Doubts),
        Some((_, Outcome::Untouched)) => None,
        Some((Step::Doubts, _)) => Some(Step::Everything),
        Some((_, Outcome::Unsolved)) if needs_markings(SURELY_CLASSIC) => Some(Step::Markings),
        Some(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::*;
    use super::Step::*;
    use super::*;

    #[test]
    fn each_state_has_its_step() {
        let table = [
            (1.0, false, false, None, Some(Doubts)),
            (1.0, false, true, None, Some(Everything)),
            (0.5, false, false, None, Some(Markings)),
            (0.5, true, false, None, Some(Everything)),
            (1.0, false, false, Some((Doubts, Untouched)), None),
            (1.0, false, false, Some((Doubts, Solved)), Some(Everything)),
            (0.95, false, false, Some((Doubts, Unsolved)), Some(Everything)),
            (0.95, false, true, Some((Everything, Solved)), None),
            (0.95, false, true, Some((Everything, Unsolved)), Some(Markings)),
            (0.95, true, true, Some((Everything, Unsolved)), None),
            (1.0, false, true, Some((Everything, Unsolved)), None),
        ];
        for (classic, has_read_markings, may_be_played, last, step) in table {
            let known = Known { classic, has_read_markings, may_be_played, last };
            assert_eq!(next(known), step, "{known:?}");
        }
    }
}
