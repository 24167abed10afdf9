//! Chooses where an axis is marked.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::plot::{Axis, Ticks};

/// A share of the way along the axis, and its text.
pub type Tick = (f64, String);

/// Up to about `most` ticks; all of them, if they are named.
pub fn choose(axis: &Axis, most: usize) -> Vec<Tick> {
    let [from, to] = axis.ends();
    let (low, high) = (from.min(to), from.max(to));
    let round = |low: f64, high: f64| RangedCoordf64::from(low..high).key_points(most.max(3));
    let whole = |value: &f64| (value - value.round()).abs() < 1e-9;
    let mut values = match &axis.ticks {
        Ticks::None => Vec::new(),
        Ticks::Named(names) => {
            let ticks = names.iter().map(|(value, name)| (axis.share(*value), name.clone()));
            return ticks.filter(|(share, _)| (0.0..=1.0).contains(share)).collect();
        }
        _ if axis.is_logarithmic() && axis.span() >= 1.5 => {
            let exponents = round(low.log10() - 1e-9, high.log10() + 1e-9).into_iter().filter(whole);
            exponents.map(|exponent| 10f64.powf(exponent.round())).collect()
        }
        Ticks::Whole => round(low, high).into_iter().filter(whole).collect(),
        Ticks::Round | Ticks::Percent => round(low, high),
    };
    if !axis.is_logarithmic() {
        // Steps that add up to nearly zero would be written as 1e-17.
        values.iter_mut().filter(|value| value.abs() < (high - low) * 1e-9).for_each(|value| *value = 0.0);
    }
    values.into_iter().map(|value| (axis.share(value), axis.write(value))).collect()
}

/// Every n-th tick, for the least n that leaves `needed` pixels between them on an axis of `length`.
pub fn spaced(ticks: &[Tick], length: f64, needed: f64) -> impl Iterator<Item = &Tick> {
    ticks.iter().step_by((needed / least_gap(ticks, length)).ceil().max(1.0) as usize)
}

pub fn least_gap(ticks: &[Tick], length: f64) -> f64 {
    ticks.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs()).fold(1.0, f64::min) * length
}
