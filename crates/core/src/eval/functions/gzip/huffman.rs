//! Huffman codes of a limited length.

use crate::collections::Sort;

/// The length in bits of each symbol's code, or 0 for a symbol that has none.
pub struct Code {
    pub lengths: Vec<u32>,
    words: Vec<u32>,
}

impl Code {
    /// The canonical code with these lengths, as RFC 1951 defines it.
    pub fn with_lengths(lengths: Vec<u32>) -> Code {
        let (mut words, mut next) = (vec![0; lengths.len()], 0_u32);
        for length in 1..=15 {
            for symbol in (0..lengths.len()).filter(|symbol| lengths[*symbol] == length) {
                words[symbol] = next.reverse_bits() >> (32 - length);
                next += 1;
            }
            next <<= 1;
        }
        Code { lengths, words }
    }

    /// The shortest code for symbols that occur so often, by the package-merge algorithm.
    pub fn for_counts(counts: &[u32], longest: usize) -> Code {
        let mut symbols: Vec<usize> = (0..counts.len()).filter(|at| counts[*at] > 0).collect();
        symbols.order_by_key(|symbol| counts[*symbol]);
        let leaves: Vec<Item> = symbols.iter().map(|at| (counts[*at], true)).collect();
        let mut levels = vec![leaves.clone()];
        for below in 0..longest
            .min(symbols.len().saturating_sub(1))
            .saturating_sub(1)
        {
            let pairs = levels[below].chunks_exact(2);
            let mut level: Vec<Item> = pairs.map(|two| (two[0].0 + two[1].0, false)).collect();
            level.extend(&leaves);
            // Of equal weights, the pair comes first. The other order would make other bytes.
            level.order();
            levels.push(level);
        }
        let mut lengths = vec![0; counts.len()];
        let mut wanted = (2 * symbols.len()).saturating_sub(2).max(1);
        for level in levels.iter().rev() {
            let leaves = level.iter().take(wanted).filter(|item| item.1).count();
            symbols[..leaves].iter().for_each(|at| lengths[*at] += 1);
            wanted = 2 * (wanted - leaves);
        }
        Code::with_lengths(lengths)
    }

    /// A symbol's bits in the order in which they are written, and how many they are.
    pub fn word(&self, symbol: usize) -> (u32, u32) {
        (self.words[symbol], self.lengths[symbol])
    }

    /// The bits that symbols take if they occur so often.
    pub fn size(&self, counts: &[u32]) -> u32 {
        let sizes = counts.iter().zip(&self.lengths);
        sizes.map(|(count, length)| count * length).sum()
    }
}

/// A weight, and whether it is a symbol's and not a pair's.
type Item = (u32, bool);
