//! The mean and spread of each column, and the data centred by them.

use crate::linalg::operator::Operator;
use crate::linalg::vector::{add_scaled, dot, magnitude, unit_factor};
use crate::matrix::{Rows, Sparse};
use crate::progress::Progress;

const ROWS_PER_REPORT: usize = 512;

pub struct Columns {
    pub mean: Vec<f64>,
    /// The standard deviation; exactly 0 for a column that is constant up to rounding.
    pub deviation: Vec<f64>,
    /// The largest absolute value, which sets the size of rounding errors.
    pub largest: Vec<f64>,
    /// Whether the column has an entry in every row.
    full: Vec<bool>,
}

async fn visit(x: &Rows, tallies: &mut [Tally], progress: &Progress, add: impl Fn(&mut Tally, f64)) {
    for start in (0..x.rows()).step_by(ROWS_PER_REPORT) {
        for row in start..x.rows().min(start + ROWS_PER_REPORT) {
            match x {
                Rows::Dense(x) => {
                    tallies.iter_mut().zip(x.row(row)).for_each(|(tally, &value)| add(tally, value))
                }
                Rows::Sparse(x) => x.entries(row).for_each(|(col, value)| add(&mut tallies[col], value)),
            }
        }
        progress.report("Centring", start as f64 / x.rows() as f64).await;
    }
}

#[derive(Clone, Default)]
struct Tally {
    stored: usize,
    largest: f64,
    mean: f64,
    unit: f64,
    sum: f64,
    squares: f64,
}

impl Columns {
    /// Two passes: the second sums deviations from the first's mean, so that an offset costs no digits.
    pub async fn measure(x: &Rows, divisor: f64, progress: &Progress) -> Self {
        let n = x.rows() as f64;
        let share = n.recip();
        let mut tallies = vec![Tally::default(); x.cols()];
        visit(x, &mut tallies, &progress.nth(0, 2), |tally, value| {
            tally.stored += 1;
            tally.mean += value * share;
            if value.abs() > tally.largest {
                tally.largest = value.abs();
            }
        })
        .await;
        for tally in &mut tallies {
            tally.unit = unit_factor(tally.largest);
            let (zeros, gap) = (n - tally.stored as f64, -tally.mean * tally.unit);
            (tally.sum, tally.squares) = (zeros * gap, zeros * gap * gap);
        }
        visit(x, &mut tallies, &progress.nth(1, 2), |tally, value| {
            let gap = value * tally.unit - tally.mean * tally.unit;
            tally.sum += gap;
            tally.squares += gap * gap;
        })
        .await;
        let deviation = |tally: &Tally| {
            let squares = (tally.squares - tally.sum * tally.sum / n).max(0.0);
            let is_constant = (squares / n).sqrt() <= 2.0 * f64::EPSILON;
            if is_constant { 0.0 } else { (squares / divisor).sqrt() / tally.unit }
        };
        Self {
            mean: tallies.iter().map(|tally| tally.mean + tally.sum / n / tally.unit).collect(),
            deviation: tallies.iter().map(deviation).collect(),
            largest: tallies.iter().map(|tally| tally.largest).collect(),
            full: tallies.iter().map(|tally| tally.stored == x.rows()).collect(),
        }
    }

    /// Sparse data, centred and times a factor for each column, with no zero filled in.
    pub fn centre_sparse(&self, x: &Sparse, factors: &[f64]) -> Centred {
        // Only a full column can have a mean far above its spread, and that one can be centred in place.
        let in_place = |col: usize| if self.full[col] { self.mean[col] } else { 0.0 };
        let mut stored = Sparse::empty(x.cols());
        for row in 0..x.rows() {
            stored.push_row(x.entries(row).map(|(col, value)| (col, (value - in_place(col)) * factors[col])));
        }
        let offset = (0..x.cols()).map(|col| (self.mean[col] - in_place(col)) * factors[col]).collect();
        Centred { stored, offset }
    }
}

/// A sparse matrix less the same `offset` in every row.
pub struct Centred {
    stored: Sparse,
    offset: Vec<f64>,
}

impl Operator for Centred {
    fn shape(&self) -> (usize, usize) {
        self.stored.shape()
    }

    fn magnitude(&self) -> f64 {
        self.stored.magnitude().max(magnitude(&self.offset))
    }

    fn apply(&self, x: &[f64], y: &mut [f64]) {
        self.stored.apply(x, y);
        let shift = dot(&self.offset, x);
        for y in y {
            *y -= shift;
        }
    }

    fn apply_transposed(&self, x: &[f64], y: &mut [f64]) {
        self.stored.apply_transposed(x, y);
        add_scaled(y, -x.iter().sum::<f64>(), &self.offset);
    }
}
