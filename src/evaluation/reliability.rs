//! Whether probabilities come true as often as they say.

use crate::matrix::Matrix;

/// Probabilities of the classes, beside the truth.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    /// A column for each class.
    pub probabilities: Matrix,
    /// The class of each row.
    pub truth: Vec<u32>,
}

/// The rows whose probabilities fall in one stretch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReliabilityBin {
    /// How many there are.
    pub rows: usize,
    /// Their mean probability.
    pub promised: f64,
    /// The share for which it came true.
    pub observed: f64,
}

/// With two classes, the second where its probability reaches `cutoff`. With more, the likeliest.
pub fn decide(probabilities: &[f64], cutoff: f64) -> u32 {
    if let [_, second] = probabilities {
        return u32::from(*second >= cutoff);
    }
    (0..probabilities.len())
        .fold(0, |best, class| if probabilities[class] > probabilities[best] { class } else { best })
        as u32
}

impl Chances {
    /// The class that [`decide`] gives each row.
    pub fn decided(&self, cutoff: f64) -> Vec<u32> {
        self.probabilities.iter_rows().map(|row| decide(row, cutoff)).collect()
    }

    /// The mean of −ln(the probability of the true class).
    pub fn log_loss(&self) -> f64 {
        let rows = self.probabilities.iter_rows().zip(&self.truth);
        super::mean(rows.map(|(row, &class)| -row[class as usize].max(f64::MIN_POSITIVE).ln()))
    }

    /// Those of `count` equal stretches that hold rows. It judges the probability of the second of two classes,
    /// or of the likeliest of more.
    pub fn reliability(&self, count: usize) -> Vec<ReliabilityBin> {
        let mut bins = vec![ReliabilityBin::default(); count];
        for (row, &truth) in self.probabilities.iter_rows().zip(&self.truth) {
            let class = decide(row, 0.0);
            let promised = row[class as usize];
            let Some(bin) = bins.get_mut(((promised * count as f64) as usize).min(count.saturating_sub(1)))
            else {
                break;
            };
            bin.rows += 1;
            bin.promised += (promised - bin.promised) / bin.rows as f64;
            bin.observed += (f64::from(class == truth) - bin.observed) / bin.rows as f64;
        }
        bins.retain(|bin| bin.rows > 0);
        bins
    }
}
