//! Judging a classifier: stratified splits, the confusion matrix and the ROC curve.
//!
//! Classes are numbered from 0.

mod confusion;
mod roc;
mod split;

pub use confusion::{Confusion, accuracy, class_counts, majority_class};
pub use roc::Roc;
pub use split::{Split, stratified_folds, stratified_split};
