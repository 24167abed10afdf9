//! Settings that suit points in the person's own units, for when the present ones cannot fit them.

use serde::Serialize;

use crate::labs::plane::Points;
use crate::plot::rounded;

/// The largest σ that the labs take.
const WIDEST: f64 = 1000.0;
/// A setting is out of scale when the points spread this many times further than it.
const OUT_OF_SCALE: f64 = 25.0;

/// Only those that should change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Suited {
    pub sigma: Option<f64>,
    pub c: Option<f64>,
    pub epsilon: Option<f64>,
}

/// The standard deviation along each axis.
pub fn spreads(points: &Points) -> [f64; 2] {
    let mean = |of: &dyn Fn(&[f64; 2]) -> f64| {
        points.places.iter().map(of).sum::<f64>() / points.places.len() as f64
    };
    [0, 1].map(|axis| {
        let middle = mean(&|place| place[axis]);
        mean(&|place| (place[axis] - middle).powi(2)).sqrt()
    })
}

/// `wanted`, rounded and held to `most`, if the setting is now far below it.
pub fn raised(now: f64, wanted: f64, most: f64) -> Option<f64> {
    // Small values on a preset's scale are a lesson in overfitting, and no mistake.
    (wanted > 10.0 && wanted > OUT_OF_SCALE * now && now < most).then(|| rounded(wanted, 1).min(most))
}

pub fn wider(sigma: f64, spread: f64) -> Option<f64> {
    raised(sigma, spread, WIDEST)
}

impl Suited {
    pub fn if_any(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}
