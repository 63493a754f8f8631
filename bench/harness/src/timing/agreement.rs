//! Comparing answers. Each answer is boiled down to one number: 0 or 1, a length, a time or a count.

/// The answer for no contact or no hit.
pub const MISS: f64 = -1.0;

#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub fn absolute(absolute: f64) -> Self {
        Self { absolute, relative: 0.0 }
    }

    /// For counts of pairs, a few of which an inexact library gets wrong.
    pub const PAIR_COUNT: Self = Self { absolute: 1.0, relative: 1e-3 };

    fn accepts(self, ours: f64, theirs: f64) -> bool {
        (ours - theirs).abs() <= self.absolute + self.relative * ours.abs()
    }
}

/// Whether the test accepts our answer to some input within the peers' tolerance of the given case.
pub type Nearby<'a> = &'a dyn Fn(usize, &dyn Fn(f64) -> bool) -> bool;

#[derive(Debug, PartialEq)]
pub struct Agreement {
    /// Cases that we and some other contender answered.
    pub checked: usize,
    /// Those of them on which nobody sides with us.
    pub disputed: Vec<usize>,
}

pub fn compare(ours: &[f64], others: &[&[f64]], tolerance: Tolerance, nearby: Option<Nearby>) -> Agreement {
    let checked = others.iter().map(|answers| answers.len()).max().unwrap_or(0).min(ours.len());
    let is_shared = |case: usize, answer: f64| {
        others.iter().filter_map(|answers| answers.get(case)).any(|&theirs| tolerance.accepts(answer, theirs))
    };
    let is_shared_nearby = |case| nearby.is_some_and(|nearby| nearby(case, &|answer| is_shared(case, answer)));
    let disputed = (0..checked).filter(|&case| !is_shared(case, ours[case]) && !is_shared_nearby(case)).collect();
    Agreement { checked, disputed }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_is_disputed_when_no_peer_is_within_tolerance() {
        let (ours, first, second) = ([1.0, 2.0, 3.0, f64::NAN, 5.0], [1.05, 9.0, 9.0, 4.0], [9.0, 2.0]);
        let found = compare(&ours, &[&first, &second], Tolerance::absolute(0.1), None);
        assert_eq!(found, Agreement { checked: 4, disputed: vec![2, 3] });
    }

    #[test]
    fn the_answer_to_a_nearby_input_is_accepted() {
        let nearby = |case, accepts: &dyn Fn(f64) -> bool| accepts(if case == 0 { 0.0 } else { 1.0 });
        assert_eq!(compare(&[1.0, 1.0], &[&[0.0, 0.0]], Tolerance::default(), Some(&nearby)).disputed, [1]);
    }
}
