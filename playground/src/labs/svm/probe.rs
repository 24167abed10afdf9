//! g(x) at one place, term by term.

use marginlab::Result;
use marginlab::matrix::Matrix;
use marginlab::progress::Progress;
use marginlab::svm::Model;
use serde::Serialize;

use crate::labs::plane::tidy;
use crate::plot::{digits_for_sum, fixed};

const TERMS_SHOWN: usize = 3;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SvmTerm {
    /// alpha × z.
    pub coefficient: f64,
    pub kernel: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SvmProbe {
    /// The place in the figure.
    pub at: [f64; 2],
    /// The features of the point there, as the model sees them.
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
    /// Indices into the lab's classes, as is `predicted`.
    pub positive: usize,
    pub negative: Option<usize>,
    pub predicted: usize,
}

impl SvmProbe {
    /// `x` is the point that the figure shows at `at`. Of several machines, this explains the winner's closest contest.
    pub(in crate::labs) async fn new(
        model: &Model,
        at: [f64; 2],
        x: Vec<f64>,
        progress: &Progress,
    ) -> Result<Self> {
        let decisions = model.decision(&Matrix::from_rows(&[&x])?.into(), progress).await?;
        let predicted = model.vote(decisions.data());
        let contests = model.machines.iter().zip(decisions.data());
        let (machine, &value) = contests
            .filter(|(machine, _)| machine.positive == predicted || machine.negative == Some(predicted))
            .min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
            .ok_or_else(|| error!(Internal, "No machine knows class {predicted}."))?;

        let mut vector = vec![0.0; x.len()];
        let mut terms = Vec::new();
        for (&row, &coefficient) in machine.vectors.iter().zip(&machine.coefficients) {
            vector.fill(0.0);
            model.vectors.entries(row as usize).for_each(|(col, value)| vector[col] = value);
            terms.push(SvmTerm { coefficient, kernel: model.kernel.value(&vector, &x) });
        }
        let product = |term: &SvmTerm| term.coefficient * term.kernel;
        let take_largest = || {
            let largest = (0..terms.len())
                .max_by(|&a, &b| product(&terms[a]).abs().total_cmp(&product(&terms[b]).abs()));
            largest.map(|index| terms.swap_remove(index))
        };
        let largest: Vec<_> = std::iter::from_fn(take_largest).take(TERMS_SHOWN).collect();
        let rest = terms.iter().map(product).sum();
        let bias = tidy(machine.bias);
        let mut printed = vec![[rest, 1.0], [bias, 1.0]];
        printed.extend(largest.iter().map(|term| [term.coefficient, term.kernel]));
        Ok(Self {
            at,
            x,
            terms: largest,
            others: terms.len(),
            rest,
            bias,
            value,
            digits: digits_for_sum(&printed, |total| fixed(total, 2)),
            positive: machine.positive,
            negative: machine.negative,
            predicted,
        })
    }
}
