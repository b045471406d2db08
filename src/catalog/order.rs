//! Which of a book's keys have moved.

/// Whether each number is part of every longest rising subsequence. So one that has moved does
/// not put the blame on those that it passed, and of two that have changed places both are named.
pub fn in_order(sequence: &[usize]) -> Vec<bool> {
    let before = rising_lengths(sequence.iter().copied());
    let mut after = rising_lengths(sequence.iter().rev().map(|number| !number));
    after.reverse();
    let longest = before.iter().copied().max().unwrap_or(0);
    let is_on_one = |index: usize| before[index] + after[index] == longest;
    let mut rivals = vec![0; longest + 1];
    (0..sequence.len()).filter(|&index| is_on_one(index)).for_each(|at| rivals[before[at]] += 1);
    (0..sequence.len()).map(|index| is_on_one(index) && rivals[before[index]] == 1).collect()
}

/// For each number, the length of the longest rising subsequence that leads up to it.
fn rising_lengths(sequence: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut least_ends: Vec<usize> = Vec::new();
    let length = |number| {
        let length = least_ends.partition_point(|&end| end < number);
        match least_ends.get_mut(length) {
            Some(end) => *end = number,
            None => least_ends.push(number),
        }
        length
    };
    sequence.map(length).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_keys_that_moved_are_out_of_order() {
        let moved = |sequence: &[usize]| -> Vec<usize> {
            let flagged = sequence.iter().zip(in_order(sequence));
            flagged.filter_map(|(&key, is_in_order)| (!is_in_order).then_some(key)).collect()
        };
        assert_eq!(moved(&[0, 2, 1, 3]), [2, 1]);
        assert_eq!(moved(&[4, 0, 1, 2, 3]), [4]);
        assert!(moved(&[0, 3, 7]).is_empty() && moved(&[]).is_empty());
    }
}
