//! A trained function at one place, term by term.

use marginlab::Result;
use marginlab::progress::Progress;
use marginlab::svm::Model;
use serde::Serialize;

use crate::labs::plane::tidy;
use crate::labs::svm::{SvmProbe, SvmTerm};
use crate::plot::{digits_for_sum, number};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KernelSum {
    pub x: Vec<f64>,
    /// The largest terms.
    pub terms: Vec<SvmTerm>,
    /// How many terms are left, and their sum.
    pub others: usize,
    pub rest: f64,
    pub bias: f64,
    pub value: f64,
    /// The significant digits with which the printed sum holds.
    pub digits: usize,
}

impl KernelSum {
    pub async fn new(function: &Model, x: &[f64], progress: &Progress) -> Result<Self> {
        let SvmProbe { x, terms, others, rest, bias, value, .. } =
            SvmProbe::new(function, [0.0; 2], x.to_vec(), progress).await?;
        let mut printed = vec![[rest, 1.0], [bias, 1.0]];
        printed.extend(terms.iter().map(|term| [term.coefficient, term.kernel]));
        let digits = digits_for_sum(&printed, |total| number(tidy(total)));
        Ok(Self { x, terms, others, rest, bias, value: tidy(value), digits })
    }
}
