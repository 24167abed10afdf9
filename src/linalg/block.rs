//! Eight numbers at a time, for the hottest loops.

use std::hint::black_box;

use wide::f64x2;

pub type Block = [f64x2; 4];

#[inline]
pub fn load(numbers: [f64; 8]) -> Block {
    bytemuck::cast(numbers)
}

/// `y + factor · x`.
#[inline]
pub fn plus_scaled(y: Block, factor: f64, x: Block) -> Block {
    std::array::from_fn(|lane| y[lane] + x[lane] * factor)
}

/// `0..count`, hidden from the optimiser. Where it sees the stride of a loop, it gives wasm an addition for
/// each load in place of a constant offset.
#[inline]
pub fn indices(count: usize) -> impl Iterator<Item = usize> {
    let all_bits = black_box(usize::MAX);
    (0..count).map(move |index| index & all_bits)
}
