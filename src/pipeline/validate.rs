//! Judging a recipe on rows that none of its steps has seen.

use super::{Examples, Fold, Forecast, Learner, Predictions, Predictor, Recipe, Target};
use crate::Result;
use crate::evaluation::{Chances, Confusion, Residuals, Roc, accuracy, majority_class, mean};
use crate::matrix::Matrix;
use crate::order::SharedSort;
use crate::progress::Progress;
use crate::svm::{AnyModel, Calibration, Model};

/// The decision values of all held-out rows are kept for calibration: 190 a row at this many classes.
pub const MAX_CALIBRATED_CLASSES: usize = 20;

/// How predictions compare with the truth.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// By true and predicted class.
    pub confusion: Confusion,
    /// The accuracy of always answering the most frequent class of the training rows.
    pub baseline: f64,
    /// Each class against the rest; `None` where the rows hold none of it, or nothing else.
    pub curves: Vec<Option<Roc>>,
    /// For each row in the order judged, whether it was classed rightly.
    pub is_right: Vec<bool>,
    /// The solver's warnings.
    pub notes: Vec<String>,
}

impl Judgement {
    /// `truth` has the class of each predicted row, part after part;
    /// `trained_on` has those of the training rows.
    pub fn new(parts: &[Predictions], truth: &[u32], trained_on: &[u32], notes: Vec<String>) -> Self {
        let class_count = parts.first().map_or(0, |part| part.scores.cols());
        let predicted: Vec<u32> = parts.iter().flat_map(|part| part.classes.iter().copied()).collect();
        let curve = |class: usize| {
            let scores = parts.iter().flat_map(|part| part.scores.column(class));
            Roc::new(scores.zip(truth.iter().map(|&truth| truth as usize == class)))
        };
        Self {
            confusion: Confusion::new(class_count, truth, &predicted),
            baseline: accuracy(truth, &vec![majority_class(trained_on); truth.len()]),
            curves: (0..class_count).map(curve).collect(),
            is_right: truth.iter().zip(&predicted).map(|(truth, predicted)| truth == predicted).collect(),
            notes,
        }
    }

    /// After cross-validating these folds: the rows of the table that were classed wrongly, in rising order.
    pub fn mistaken_rows(&self, folds: &[Fold]) -> Vec<usize> {
        let rows = folds.iter().flat_map(|fold| &fold.rows).zip(&self.is_right);
        let mut wrong: Vec<usize> = rows.filter(|(_, is_right)| !**is_right).map(|(&row, _)| row).collect();
        wrong.order_by(Ord::cmp);
        wrong
    }

    /// The same rows, with the classes that their probabilities give at `cutoff`.
    pub fn at_cutoff(&self, chances: &Chances, cutoff: f64) -> Self {
        let predicted = chances.decided(cutoff);
        Self {
            confusion: Confusion::new(self.curves.len(), &chances.truth, &predicted),
            is_right: chances
                .truth
                .iter()
                .zip(&predicted)
                .map(|(truth, predicted)| truth == predicted)
                .collect(),
            ..self.clone()
        }
    }

    /// The mean area under the classes' curves.
    pub fn auc(&self) -> Option<f64> {
        let areas: Vec<f64> = self.curves.iter().flatten().map(|curve| curve.auc).collect();
        (!areas.is_empty()).then(|| areas.iter().sum::<f64>() / areas.len() as f64)
    }
}

/// How a model of any kind did on rows that it had not seen.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// Of classes.
    pub judgement: Option<Judgement>,
    /// Of their probabilities, if those were asked for and could be fitted.
    pub chances: Option<Chances>,
    /// For the final model, fitted on all the held-out rows.
    pub calibration: Option<Calibration>,
    /// Of numbers.
    pub residuals: Option<Residuals>,
    /// The solver's warnings.
    pub notes: Vec<String>,
}

impl Assessment {
    /// Of a fitted model on test rows. It was trained on `training`.
    pub async fn of(
        predictor: &Predictor,
        test: &Examples<'_>,
        training: &Examples<'_>,
        target: &Target,
        progress: &Progress,
    ) -> Result<Self> {
        let mut found = Self { notes: predictor.svm.model().notes.clone(), ..Self::default() };
        match predictor.predict((test.table, test.bag), &test.rows, &target.classes, progress).await? {
            Forecast::Numbers(predicted) => {
                let rows = test
                    .numbers
                    .iter()
                    .zip(predicted)
                    .map(|(&truth, predicted)| [truth, predicted])
                    .collect();
                found.residuals = Some(Residuals { rows, baseline: mean(training.numbers.iter().copied()) });
            }
            Forecast::Classes(predictions, chances) => {
                found.judgement = Some(Judgement::new(
                    &[predictions],
                    &test.classes,
                    &training.classes,
                    found.notes.clone(),
                ));
                let chances = chances.filter(|chances| chances.cols() == target.classes.len());
                found.chances =
                    chances.map(|probabilities| Chances { probabilities, truth: test.classes.clone() });
            }
        }
        Ok(found)
    }
}

/// Trains the learner in each fold, and judges all held-out rows together. With `probability`, each fold's
/// decision values go through sigmoids that were fitted on those of the other folds.
pub async fn assess(
    folds: &[Fold],
    target: &Target,
    recipe: &Recipe,
    (learner, probability): (Learner, bool),
    progress: &Progress,
) -> Result<Assessment> {
    let (mut parts, mut decisions, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    let (mut found, mut last) = (Assessment::default(), None);
    for (index, fold) in folds.iter().enumerate() {
        let progress = progress.nth(index, folds.len());
        let (first, then) = (&progress.part(0.0, 0.9), &progress.part(0.9, 1.0));
        let trained = learner.train(&fold.x, &fold.y, &fold.numbers, &fold.options(recipe), first).await?;
        let model = trained.model();
        if let AnyModel::Regression(svr) = &trained {
            let predicted = svr.predict(&fold.held_out, then).await?;
            rows.extend(
                fold.held_out_numbers.iter().zip(predicted).map(|(&truth, predicted)| [truth, predicted]),
            );
        } else {
            parts.push(Predictions::of(model, &fold.held_out, &target.classes, then).await?);
            if probability && model.classes == target.classes && model.classes.len() <= MAX_CALIBRATED_CLASSES
            {
                decisions.push(model.decision(&fold.held_out, &progress.part(1.0, 1.0)).await?);
            }
        }
        // Folds warn alike, with other figures; the one with most to say speaks for all.
        if model.notes.len() > found.notes.len() {
            found.notes.clone_from(&model.notes);
        }
        last = Some(trained);
    }
    // Several folds hold out every training row between them.
    if matches!(learner, Learner::Tube(_)) {
        let baseline = if let [only] = folds {
            mean(only.numbers.iter().copied())
        } else {
            mean(rows.iter().map(|row| row[0]))
        };
        return Ok(Assessment { residuals: Some(Residuals { rows, baseline }), ..found });
    }
    let truth: Vec<u32> = folds.iter().flat_map(|fold| fold.truth.iter().copied()).collect();
    let trained_on = if let [only] = folds { &only.trained_on } else { &truth };
    found.judgement = Some(Judgement::new(&parts, &truth, trained_on, found.notes.clone()));
    if let Some(last) = last.filter(|_| decisions.len() == folds.len()) {
        let (calibration, probabilities) = calibrate(last.model(), folds, &decisions, progress).await?;
        (found.calibration, found.chances) = (Some(calibration), Some(Chances { probabilities, truth }));
    } else if probability {
        found.notes.push(format!(
            "There are no probabilities: they need at most {MAX_CALIBRATED_CLASSES} classes, each with two training rows or more."
        ));
    }
    Ok(found)
}

async fn calibrate(
    model: &Model,
    folds: &[Fold],
    decisions: &[Matrix],
    progress: &Progress,
) -> Result<(Calibration, Matrix)> {
    let fit = |without: usize| {
        let others = (0..folds.len()).filter(|&fold| fold != without || folds.len() == 1);
        Calibration::fit(
            model,
            others.flat_map(|fold| decisions[fold].iter_rows().zip(folds[fold].truth.iter().copied())),
        )
    };
    let mut rows = Vec::new();
    for (fold, own) in decisions.iter().enumerate() {
        progress.report("Fitting probabilities", 1.0).await;
        let calibration = fit(fold);
        rows.extend(own.iter_rows().map(|row| calibration.of_row(model, row)));
    }
    Ok((fit(folds.len()), Matrix::from_rows(&rows)?))
}

/// [`assess`], for a kernel classifier.
pub async fn cross_validate(
    folds: &[Fold],
    target: &Target,
    recipe: &Recipe,
    progress: &Progress,
) -> Result<Judgement> {
    let found = assess(folds, target, recipe, (Learner::Kernel, false), progress).await?;
    found.judgement.ok_or_else(|| error!(Internal, "A classifier was not judged."))
}
