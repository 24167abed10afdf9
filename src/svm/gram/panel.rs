//! A set of rows, laid out so that their kernel values against one more row come out in bulk.

use std::f64::consts::LOG2_E;

use super::encode::{Encoded, Encoder, Layout};
use super::lanes::{BLOCK, Block, Lanes, filled, scalars_mut};
use crate::matrix::Rows;
use crate::svm::Kernel;

enum Store<V: Lanes> {
    /// For each sixteen rows, one block a feature.
    Dense(Vec<Block<V>>),
    /// `(slot, row, value)`, sorted by slot.
    Sparse(Vec<(u32, u32, V::Scalar)>),
    /// One bit a feature, and the kernel value for each count of bits.
    Bits(Vec<u64>, Vec<V::Scalar>),
}

pub struct Panel<V: Lanes> {
    kernel: Kernel,
    width: usize,
    store: Store<V>,
    half_norms: Vec<Block<V>>,
}

impl<V: Lanes> Panel<V> {
    pub fn new(encoder: &Encoder, x: &Rows, rows: &[usize]) -> Self {
        let (kernel, width) = (encoder.kernel, encoder.width());
        let padded = rows.len().next_multiple_of(BLOCK);
        let words = width.div_ceil(64);
        let mut store = match encoder.layout {
            Layout::Dense => Store::Dense(filled(padded * width, 0.0)),
            Layout::Sparse => Store::Sparse(Vec::new()),
            Layout::Bits { step } => {
                let unit = kernel.gamma().unwrap_or(1.0) * step * step;
                let table = (0..=width).map(|count| V::round(kernel.of_scaled(unit * count as f64)));
                Store::Bits(vec![0; padded * words], table.collect())
            }
        };
        let (mut half_norms, mut encoded) = (filled::<V>(padded, 0.0), Encoded::default());
        for (at, &row) in rows.iter().enumerate() {
            encoder.encode(x, row, &mut encoded);
            scalars_mut(&mut half_norms)[at] = V::round(encoded.norm / 2.0);
            match &mut store {
                Store::Dense(blocks) => {
                    let values = scalars_mut(&mut blocks[at / BLOCK * width..][..width]);
                    for &(slot, value) in &encoded.terms {
                        values[slot as usize * BLOCK + at % BLOCK] = V::round(value);
                    }
                }
                Store::Sparse(entries) => {
                    entries.extend(encoded.terms.iter().map(|term| (term.0, at as u32, V::round(term.1))));
                }
                Store::Bits(bits, _) => set_bits(&encoded, &mut bits[at * words..]),
            }
        }
        if let Store::Sparse(entries) = &mut store {
            entries.sort_unstable_by_key(|entry| entry.0);
        }
        Self { kernel, width, store, half_norms }
    }

    /// The length of a kernel row, in blocks.
    pub fn blocks(&self) -> usize {
        self.half_norms.len()
    }

    /// Writes K(query, row) for every row. The padding gets values that mean nothing.
    pub fn kernel_row(&self, query: &Encoded, out: &mut [Block<V>]) {
        match &self.store {
            Store::Dense(blocks) => dense_dots(blocks, self.width, query, out),
            Store::Sparse(entries) => sparse_dots::<V>(entries, query, out),
            Store::Bits(bits, table) => {
                let mut mask = vec![0; self.width.div_ceil(64)];
                set_bits(query, &mut mask);
                return look_up_bits(bits, &mask, self.kernel.is_radial(), table, scalars_mut(out));
            }
        }
        self.finish(query.norm, out);
    }

    /// Turns dot products into kernel values.
    #[inline(never)]
    fn finish(&self, query_norm: f64, out: &mut [Block<V>]) {
        let (values, one) = (out.as_flattened_mut(), V::every(1.0));
        match self.kernel {
            Kernel::Linear => {}
            Kernel::Rbf { .. } => {
                let own = V::every(query_norm / 2.0);
                for (value, &half_norm) in values.iter_mut().zip(self.half_norms.as_flattened()) {
                    *value = (*value - (half_norm + own)).smaller(V::every(0.0)).exp2();
                }
            }
            Kernel::Polynomial { degree, coef0, .. } => {
                for value in values {
                    let base = *value + V::every(coef0);
                    *value = (1..degree).fold(base, |power, _| power * base);
                }
            }
            Kernel::Sigmoid { coef0, .. } => {
                for value in values {
                    let power = (*value + V::every(coef0)) * V::every(2.0 * LOG2_E);
                    let growth = power.smaller(V::every(64.0)).exp2();
                    *value = (growth - one) / (growth + one);
                }
            }
        }
    }
}

#[inline(never)]
fn dense_dots<V: Lanes>(blocks: &[Block<V>], width: usize, query: &Encoded, out: &mut [Block<V>]) {
    let terms: Vec<(usize, V::Scalar)> =
        query.terms.iter().map(|&(slot, value)| (slot as usize, V::round(value))).collect();
    for (index, out) in out.iter_mut().enumerate() {
        let features = &blocks[index * width..][..width];
        let mut sums = [V::every(0.0); 4];
        for &(slot, value) in &terms {
            let (value, feature) = (V::splat(value), &features[slot]);
            sums = std::array::from_fn(|lane| sums[lane] + value * feature[lane]);
        }
        *out = sums;
    }
}

#[inline(never)]
fn sparse_dots<V: Lanes>(entries: &[(u32, u32, V::Scalar)], query: &Encoded, out: &mut [Block<V>]) {
    out.fill([V::every(0.0); 4]);
    let sums = scalars_mut(out);
    for &(slot, value) in &query.terms {
        let column = &entries[entries.partition_point(|entry| entry.0 < slot)..];
        for &(_, row, other) in column.iter().take_while(|entry| entry.0 == slot) {
            sums[row as usize] = sums[row as usize] + V::round(value) * other;
        }
    }
}

fn set_bits(row: &Encoded, words: &mut [u64]) {
    for &(slot, _) in &row.terms {
        words[slot as usize / 64] |= 1 << (slot % 64);
    }
}

/// Counts the bits that differ from the mask for a radial kernel, and those in common for the others.
#[inline(never)]
fn look_up_bits<T: Copy>(bits: &[u64], mask: &[u64], radial: bool, table: &[T], out: &mut [T]) {
    #[inline]
    fn scan<T: Copy>(bits: &[u64], mask: &[u64], table: &[T], out: &mut [T], join: impl Fn(u64, u64) -> u64) {
        for (out, row) in out.iter_mut().zip(bits.chunks_exact(mask.len())) {
            let count: u32 = row.iter().zip(mask).map(|(&a, &b)| join(a, b).count_ones()).sum();
            *out = table[count as usize];
        }
    }
    // Masks of a known length let the compiler unroll the count.
    match *mask {
        _ if !radial => scan(bits, mask, table, out, |a, b| a & b),
        [a] => scan(bits, &[a], table, out, |a, b| a ^ b),
        [a, b] => scan(bits, &[a, b], table, out, |a, b| a ^ b),
        [a, b, c] => scan(bits, &[a, b, c], table, out, |a, b| a ^ b),
        _ => scan(bits, mask, table, out, |a, b| a ^ b),
    }
}
