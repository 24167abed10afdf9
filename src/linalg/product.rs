//! Matrix products in SIMD, which nalgebra lacks for wasm.
//!
//! Both factors are copied, a slab of the shared dimension at a time, into panels of four interleaved
//! vectors. Two panels then give a 4 × 4 tile of the result whose sums never leave the registers.

use std::ops::Range;

use wide::f64x2;

use crate::Result;
use crate::matrix::{Matrix, check_size};
use crate::progress::Progress;

/// Short enough for a slab of a thousand vectors to stay in the second-level cache.
const SLAB: usize = 128;
const MULTIPLICATIONS_PER_REPORT: usize = 8_000_000;

/// One entry of each of four vectors.
type Quad = [f64; 4];

fn pack(panel: &mut [Quad], vectors: Range<usize>, start: usize, entry: &impl Fn(usize, usize) -> f64) {
    // A last panel that is not full repeats a vector, whose results are dropped.
    let vectors: [usize; 4] = std::array::from_fn(|lane| (vectors.start + lane).min(vectors.end - 1));
    for (at, quad) in panel.iter_mut().enumerate() {
        *quad = std::array::from_fn(|lane| entry(vectors[lane], start + at));
    }
}

fn pack_all(count: usize, slab: &Range<usize>, entry: &impl Fn(usize, usize) -> f64) -> Vec<Quad> {
    let mut panels = vec![[0.0; 4]; count.div_ceil(4) * slab.len()];
    for (index, panel) in panels.chunks_mut(slab.len()).enumerate() {
        pack(panel, index * 4..count, slab.start, entry);
    }
    panels
}

#[inline]
fn tile(left: &[Quad], right: &[Quad]) -> [Quad; 4] {
    let mut sums = [[f64x2::ZERO; 2]; 4];
    for (left, right) in left.iter().zip(right) {
        let right: [f64x2; 2] = bytemuck::cast(*right);
        for row in 0..4 {
            let left = f64x2::splat(left[row]);
            sums[row][0] += left * right[0];
            sums[row][1] += left * right[1];
        }
    }
    bytemuck::cast(sums)
}

/// Adds the tiles of one left panel and a run of right panels, starting at `(row, col)`.
fn add_strip(out: &mut Matrix, (row, col): (usize, usize), left: &[Quad], right: &[Quad]) {
    for (index, right) in right.chunks(left.len()).enumerate() {
        for (row, sums) in (row..out.rows()).zip(tile(left, right)) {
            for (cell, sum) in out.row_mut(row)[col + index * 4..].iter_mut().zip(sums) {
                *cell += sum;
            }
        }
    }
}

fn slabs(depth: usize) -> impl Iterator<Item = Range<usize>> {
    (0..depth).step_by(SLAB).map(move |start| start..depth.min(start + SLAB))
}

fn is_time_to_report(strip: usize, cols: usize) -> bool {
    strip.is_multiple_of(1 + MULTIPLICATIONS_PER_REPORT / (4 * SLAB * cols.max(1)))
}

/// The matrix of `Σₖ left(i, k) · right(j, k)`. Closures let a caller transpose or centre without a copy.
pub(super) async fn dot_products(
    [rows, cols, depth]: [usize; 3],
    left: impl Fn(usize, usize) -> f64,
    right: impl Fn(usize, usize) -> f64,
    progress: &Progress,
) -> Matrix {
    let mut out = Matrix::zeros(rows, cols);
    for (index, slab) in slabs(depth).enumerate() {
        let progress = progress.nth(index, depth.div_ceil(SLAB));
        let panels = pack_all(cols, &slab, &right);
        let mut panel = vec![[0.0; 4]; slab.len()];
        for row in (0..rows).step_by(4) {
            pack(&mut panel, row..rows, slab.start, &left);
            add_strip(&mut out, (row, 0), &panel, &panels);
            if is_time_to_report(row / 4, cols) {
                progress.report("Multiplying", row as f64 / rows as f64).await;
            }
        }
    }
    out
}

/// The symmetric matrix of `Σₖ entry(i, k) · entry(j, k)`, in half the time of [`dot_products`].
pub async fn gram(
    count: usize,
    depth: usize,
    entry: impl Fn(usize, usize) -> f64,
    progress: &Progress,
) -> Matrix {
    let mut out = Matrix::zeros(count, count);
    for (index, slab) in slabs(depth).enumerate() {
        let progress = progress.nth(index, depth.div_ceil(SLAB));
        let panels = pack_all(count, &slab, &entry);
        for row in (0..count).step_by(4) {
            let rest = &panels[row / 4 * slab.len()..];
            add_strip(&mut out, (row, row), &rest[..slab.len()], rest);
            if is_time_to_report(row / 4, count) {
                progress.report("Multiplying", row as f64 / count as f64).await;
            }
        }
    }
    for row in 0..count {
        for col in 0..row {
            out[(row, col)] = out[(col, row)];
        }
    }
    out
}

/// The product `a · b`.
pub async fn product(a: &Matrix, b: &Matrix, progress: &Progress) -> Result<Matrix> {
    ensure!(
        a.cols() == b.rows(),
        ShapeMismatch,
        "A matrix with {} columns cannot be multiplied by one with {} rows.",
        a.cols(),
        b.rows()
    );
    check_size(a.rows(), b.cols())?;
    Ok(dot_products([a.rows(), b.cols(), a.cols()], |i, k| a[(i, k)], |j, k| b[(k, j)], progress).await)
}
