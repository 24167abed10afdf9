//! The numbers on show.

use serde::Serialize;

use crate::labs::import::TablePreview;
use crate::pipeline::{Judgement, Search, Trial};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WorkbenchNumbers {
    /// The step that the figures belong to.
    pub step: &'static str,
    /// `None` until a file is opened.
    pub table: Option<TablePreview>,
    pub target: Option<String>,
    /// The columns that are no features.
    pub ignored: Vec<String>,
    /// Why nothing can be trained with these choices.
    pub obstacle: Option<String>,
    pub model: Option<WorkbenchModel>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WorkbenchModel {
    pub classes: Vec<String>,
    pub training_rows: usize,
    /// The training rows that are cross-validated and drawn.
    pub sampled_rows: usize,
    pub test_rows: usize,
    pub features: usize,
    pub kept: usize,
    /// The numbers that the kept features are encoded as.
    pub encoded: usize,
    /// With PCA: how many components, and their share of the variance.
    pub components: Option<(usize, f64)>,
    /// In the Rank step: the first features, each with its score in bits.
    pub ranking: Vec<(String, f64)>,
    /// `None` while long work waits to be started.
    pub validation: Option<WorkbenchScore>,
    pub search: WorkbenchSearch,
    /// `None` until this model has been scored on the test rows.
    pub test: Option<WorkbenchScore>,
    /// How many models have been.
    pub looks: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkbenchScore {
    pub accuracy: f64,
    pub correct: usize,
    pub rows: usize,
    /// The accuracy of always answering the most frequent training class.
    pub baseline: f64,
    /// The mean over the classes, each against the rest.
    pub auc: Option<f64>,
    /// By true class, then predicted class.
    pub confusion: Vec<Vec<usize>>,
    pub classes: Vec<WorkbenchClassScore>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkbenchClassScore {
    pub rows: usize,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub auc: Option<f64>,
}

impl WorkbenchScore {
    pub fn of(judgement: &Judgement) -> Self {
        let Judgement { confusion, curves, baseline, .. } = judgement;
        let class = |class: usize| WorkbenchClassScore {
            rows: confusion.support(class),
            precision: confusion.precision(class),
            recall: confusion.recall(class),
            auc: curves[class].as_ref().map(|curve| curve.auc),
        };
        Self {
            accuracy: confusion.accuracy(),
            correct: confusion.correct(),
            rows: confusion.total(),
            baseline: *baseline,
            auc: judgement.auc(),
            confusion: confusion.counts.clone(),
            classes: (0..curves.len()).map(class).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkbenchSearch {
    /// Where the notebook files its trials.
    pub key: String,
    pub costs: Vec<f64>,
    /// Empty for a linear kernel.
    pub gammas: Vec<f64>,
    pub trials: usize,
    /// The trials that have not run.
    pub pending: Vec<usize>,
    pub best: Option<WorkbenchBest>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkbenchBest {
    pub c: f64,
    pub gamma: Option<f64>,
    pub accuracy: f64,
}

impl WorkbenchSearch {
    pub fn of(search: &Search, trials: &[Trial], key: String) -> Self {
        let gammas = if search.gammas.len() > 1 { search.gammas.clone() } else { Vec::new() };
        let accuracies = search.accuracies(trials);
        let best = Search::best(&accuracies).map(|cell @ (gamma, cost)| WorkbenchBest {
            c: search.costs[cost],
            gamma: gammas.get(gamma).copied(),
            accuracy: accuracies[cell],
        });
        let pending =
            (0..search.trial_count()).filter(|&index| trials.iter().all(|trial| trial.index != index));
        Self {
            key,
            costs: search.costs.clone(),
            gammas,
            trials: search.trial_count(),
            pending: pending.collect(),
            best,
        }
    }
}
