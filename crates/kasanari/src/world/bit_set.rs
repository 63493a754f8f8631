use alloc::vec::Vec;

/// A set of indices.
#[derive(Clone, Debug, Default)]
pub struct BitSet {
    words: Vec<u64>,
}

impl BitSet {
    pub fn has(&self, index: u32) -> bool {
        self.words.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    /// Returns whether it was there.
    pub fn set(&mut self, index: u32, is_in: bool) -> bool {
        let (was_in, at) = (self.has(index), index as usize / 64);
        if is_in && at >= self.words.len() {
            self.words.resize(at + 1, 0);
        }
        if let Some(word) = self.words.get_mut(at) {
            *word ^= u64::from(was_in != is_in) << (index % 64);
        }
        was_in
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }
}
