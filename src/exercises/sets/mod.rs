//! The exercises, one module a lab.

#![allow(clippy::unnecessary_wraps, reason = "all draws share one signature, and some can fail")]

mod curse;
mod entropy;
mod feature_selection;
mod fragments;
mod kernels;
mod landmarks;
mod loss;
mod lsi;
mod margin;
mod multiclass;
mod mutual_information;
mod pca;
mod smo;
mod svd;
mod svm;

use super::Exercise;

/// Each teaching lab's id and exercises.
pub const SETS: [(&str, &[Exercise]); 15] = [
    ("entropy", entropy::SET),
    ("mutual-information", mutual_information::SET),
    ("feature-selection", feature_selection::SET),
    ("fragments", fragments::SET),
    ("curse", curse::SET),
    ("pca", pca::SET),
    ("svd", svd::SET),
    ("lsi", lsi::SET),
    ("svm", svm::SET),
    ("margin", margin::SET),
    ("loss", loss::SET),
    ("smo", smo::SET),
    ("kernels", kernels::SET),
    ("landmarks", landmarks::SET),
    ("multiclass", multiclass::SET),
];

/// What every set is written with.
mod prelude {
    pub use serde_json::json;

    pub use crate::Result;
    pub use crate::exercises::answer::Answer;
    pub use crate::exercises::dice::{Dice, rounded};
    pub use crate::exercises::goal::{Goal, condition};
    pub use crate::exercises::setup::{patched, preview, rows};
    pub use crate::exercises::{Exercise, Problem};
    pub use crate::linalg::vector::{dot, norm};
    pub use crate::matrix::Matrix;
    pub use crate::plot::{number, percent};

    /// The settings that decide which points are in the plane.
    pub const POINTS: &[&str] = &["preset", "size", "noise", "seed", "points"];

    pub fn sum(values: &[f64]) -> f64 {
        values.iter().sum()
    }

    pub fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
        values.into_iter().fold(f64::NEG_INFINITY, f64::max)
    }

    pub fn smallest(values: impl IntoIterator<Item = f64>) -> f64 {
        values.into_iter().fold(f64::INFINITY, f64::min)
    }

    pub fn each<T, const N: usize>(item: impl FnMut(usize) -> T) -> [T; N] {
        std::array::from_fn(item)
    }

    pub fn squared_distance(a: [f64; 2], b: [f64; 2]) -> f64 {
        (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
    }

    /// Whether no place occurs twice.
    pub fn distinct(places: &[[f64; 2]]) -> bool {
        (0..places.len()).all(|at| !places[..at].contains(&places[at]))
    }
}
