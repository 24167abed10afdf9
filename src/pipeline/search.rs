//! A grid of C and gamma, cut into trials that can run anywhere and in any order.

use serde::{Deserialize, Serialize};

use super::learner::tube_by_cost;
use super::{Fold, Learner, Recipe, Target};
use crate::Result;
use crate::evaluation::moments;
use crate::matrix::Matrix;
use crate::progress::Progress;
use crate::svm::{self, KernelKind, Scaler};

/// Step `n` of the series …, 0.1, 0.3, 1, 3, 10, …, in which step 0 is 1.
fn half_decade(step: i32) -> f64 {
    // Parsed, because a product such as 3 × 0.1 is not the number that a person would type.
    format!("{}e{}", 1 + 2 * step.rem_euclid(2), step.div_euclid(2)).parse().unwrap_or(1.0)
}

/// The result of one fold and one gamma, for every C.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    /// Below [`Search::trial_count`].
    pub index: usize,
    /// The held-out rows.
    pub rows: u32,
    /// For each C, how many of them were predicted rightly.
    pub correct: Vec<u32>,
    /// Whether the solver converged for every C.
    pub converged: bool,
}

/// A [`Trial`] of any learner. It reads and writes the same JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrialScore {
    /// Below [`Search::trial_count`].
    pub index: usize,
    /// The held-out rows.
    pub rows: u32,
    /// For each C, what the rows add up to. A row counts 1 if its class is right; for a number, 1 less its squared
    /// error as a share of the variance. So the mean over all folds is the accuracy, or R².
    #[serde(rename = "correct")]
    pub merit: Vec<f64>,
    /// Whether the solver converged for every C.
    pub converged: bool,
}

/// The values to try.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// Rising.
    pub costs: Vec<f64>,
    /// Rising; a linear kernel has one, which it ignores.
    pub gammas: Vec<f64>,
    /// The gamma that suits the spread of the data, around which the others lie.
    pub usual_gamma: f64,
    folds: usize,
}

impl Search {
    /// A grid that suits the recipe's kernel and the spread of its prepared rows. There must be a fold.
    pub fn new(folds: &[Fold], recipe: &Recipe) -> Result<Self> {
        Self::for_learner(folds, recipe, Learner::Kernel)
    }

    /// The same for any learner.
    pub fn for_learner(folds: &[Fold], recipe: &Recipe, learner: Learner) -> Result<Self> {
        let options = svm::Options { kernel: KernelKind::Rbf, gamma: None, ..folds[0].options(recipe) };
        let x = &folds[0].x;
        let scaled = Scaler::fit(x, options.scale)?.map(|scaler| scaler.apply(x)).transpose()?;
        let usual_gamma = match options.kernel_for(scaled.as_ref().unwrap_or(x))? {
            svm::Kernel::Rbf { gamma } => gamma,
            _ => 1.0,
        };
        let middle = (2.0 * usual_gamma.log10()).round() as i32;
        // An unbounded kernel makes the solver crawl at a large C or gamma, and gains nothing there.
        let (costs, gammas) = match recipe.svm.kernel {
            _ if matches!(learner, Learner::Linear(_)) => (-6..=3, middle..=middle),
            KernelKind::Rbf if learner != Learner::Kernel => (-2..=4, middle - 4..=middle + 2),
            KernelKind::Rbf => (-2..=6, middle - 4..=middle + 2),
            KernelKind::Linear => (-6..=2, middle..=middle),
            KernelKind::Polynomial | KernelKind::Sigmoid => (-4..=3, middle - 4..=middle),
        };
        let (costs, gammas) = (costs.map(half_decade).collect(), gammas.map(half_decade).collect());
        Ok(Self { costs, gammas, usual_gamma, folds: folds.len() })
    }

    /// One for each gamma and fold.
    pub fn trial_count(&self) -> usize {
        self.gammas.len() * self.folds
    }

    /// Runs one trial.
    pub async fn run(
        &self,
        index: usize,
        folds: &[Fold],
        target: &Target,
        recipe: &Recipe,
        progress: &Progress,
    ) -> Result<Trial> {
        let TrialScore { rows, merit, converged, .. } =
            self.score(index, folds, target, (recipe, Learner::Kernel), progress).await?;
        Ok(Trial { index, rows, correct: merit.into_iter().map(|count| count as u32).collect(), converged })
    }

    /// Runs one trial of any learner.
    pub async fn score(
        &self,
        index: usize,
        folds: &[Fold],
        target: &Target,
        (recipe, learner): (&Recipe, Learner),
        progress: &Progress,
    ) -> Result<TrialScore> {
        ensure!(index < self.trial_count(), InvalidOption, "The search has no trial {index}.");
        let (fold, costs) = (&folds[index % self.folds], &self.costs);
        let options = svm::Options { gamma: Some(self.gammas[index / self.folds]), ..fold.options(recipe) };
        let truth: Vec<_> = fold.truth.iter().map(|&class| target.classes[class as usize].clone()).collect();
        let mut score = TrialScore { index, rows: truth.len() as u32, merit: Vec::new(), converged: true };
        match learner {
            Learner::Kernel => {
                let found =
                    svm::validate_costs(&fold.x, &fold.y, &fold.held_out, &options, costs, progress).await?;
                score.merit = found.correct(&truth).into_iter().map(|count| count as f64).collect();
                score.converged = !found.converged.contains(&false);
            }
            Learner::Linear(_) => {
                for (rank, &c) in costs.iter().enumerate() {
                    let (options, progress) =
                        (svm::Options { c, ..options.clone() }, progress.nth(rank, costs.len()));
                    let trained = learner.train(&fold.x, &fold.y, &[], &options, &progress).await?;
                    let model = trained.model();
                    let predicted = model.predict(&fold.held_out, &progress.part(1.0, 1.0)).await?;
                    let right = predicted
                        .iter()
                        .zip(&truth)
                        .filter(|(class, label)| model.classes[**class] == **label);
                    score.merit.push(right.count() as f64);
                    score.converged &= model.notes.is_empty();
                }
            }
            Learner::Tube(epsilon) => {
                let all: Vec<f64> =
                    folds.iter().flat_map(|fold| fold.held_out_numbers.iter().copied()).collect();
                let variance = moments(&all).1;
                ensure!(
                    variance > 0.0,
                    NotEnoughData,
                    "The held-out rows all have the same target, so no model scores."
                );
                let predicted;
                (predicted, score.converged) = tube_by_cost(
                    (&fold.x, &fold.numbers),
                    &fold.held_out,
                    (epsilon, &options),
                    costs,
                    progress,
                )
                .await?;
                let merit = |(predicted, truth): (f64, &f64)| 1.0 - (predicted - truth).powi(2) / variance;
                let of_cost = |cost| predicted.column(cost).zip(&fold.held_out_numbers).map(merit).sum();
                score.merit = (0..costs.len()).map(of_cost).collect();
            }
        }
        Ok(score)
    }

    /// The accuracy so far: a row for each gamma, a column for each C, NaN where none has run.
    pub fn accuracies(&self, trials: &[Trial]) -> Matrix {
        let score = |&Trial { index, rows, ref correct, converged }| TrialScore {
            index,
            rows,
            merit: correct.iter().copied().map(f64::from).collect(),
            converged,
        };
        self.scores(&trials.iter().map(score).collect::<Vec<_>>())
    }

    /// The same for any learner: the accuracy, or R².
    pub fn scores(&self, trials: &[TrialScore]) -> Matrix {
        Matrix::from_fn(self.gammas.len(), self.costs.len(), |gamma, cost| {
            let own = trials.iter().filter(|trial| trial.index / self.folds == gamma);
            let counts = own.filter_map(|trial| Some((*trial.merit.get(cost)?, f64::from(trial.rows))));
            let (merit, rows) = counts.fold((0.0, 0.0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
            if merit <= rows { merit / rows } else { f64::NAN }
        })
    }

    /// The row and column of the best accuracy.
    /// A tie goes to the smoother model: the lower C, then the lower gamma.
    pub fn best(accuracies: &Matrix) -> Option<(usize, usize)> {
        let cells =
            (0..accuracies.cols()).flat_map(|cost| (0..accuracies.rows()).map(move |gamma| (gamma, cost)));
        cells
            .filter(|&cell| !accuracies[cell].is_nan())
            .min_by(|&a, &b| accuracies[b].total_cmp(&accuracies[a]))
    }
}
