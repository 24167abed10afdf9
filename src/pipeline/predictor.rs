//! A fitted pipeline of any kind, and what it says about rows.

use super::{Bag, Examples, Learner, Pipeline, Predictions, Recipe, Steps, Target};
use crate::Result;
use crate::data::Table;
use crate::evaluation::decide;
use crate::matrix::Matrix;
use crate::progress::Progress;
use crate::svm::{AnyModel, Calibration, Classifier, Label};

/// A [`Pipeline`] that may also read text or sparse rows, predict a number, or give probabilities.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Predictor {
    /// The name of the column that it predicts.
    pub target: String,
    /// From a table to numbers.
    pub steps: Steps,
    /// From numbers to a class or a number.
    pub svm: AnyModel,
    /// With it, the class is the one that [`decide`] picks at `cutoff`.
    pub calibration: Option<Calibration>,
    /// The probability from which the second of two classes is predicted.
    pub cutoff: f64,
}

/// What a [`Predictor`] says about some rows.
#[derive(Clone, Debug, PartialEq)]
pub enum Forecast {
    /// With a column of probabilities for each class of the model, if it gives them.
    Classes(Predictions, Option<Matrix>),
    /// One a row.
    Numbers(Vec<f64>),
}

impl From<Pipeline> for Predictor {
    fn from(Pipeline { target, preparation, svm }: Pipeline) -> Self {
        Self { target, steps: preparation.into(), svm: svm.into(), calibration: None, cutoff: 0.5 }
    }
}

impl Predictor {
    /// Fits every step of the recipe on the examples, which are rows of the target's table.
    pub async fn fit(
        examples: &Examples<'_>,
        target: &Target,
        recipe: &Recipe,
        learner: Learner,
        progress: &Progress,
    ) -> Result<Self> {
        let Examples { table, bag, rows, numbers, .. } = examples;
        let steps = Steps::fit(examples, target.column, recipe, &progress.part(0.0, 0.2)).await?;
        let x = steps.apply(table, *bag, rows, &progress.part(0.2, 0.25)).await?;
        let options = Steps::svm_options(bag.is_some(), recipe);
        let svm =
            learner.train(&x, &target.labels_of(rows), numbers, &options, &progress.part(0.25, 1.0)).await?;
        Ok(Self {
            target: table.columns[target.column].name.clone(),
            steps,
            svm,
            calibration: None,
            cutoff: 0.5,
        })
    }

    /// The same with probabilities, from the calibration that [`assess`](super::assess) found.
    pub fn calibrated(self, calibration: Calibration, cutoff: f64) -> Result<Self> {
        calibration.check(self.svm.model())?;
        ensure!(
            (0.0..=1.0).contains(&cutoff),
            InvalidOption,
            "The cutoff must be from 0 to 1, not {cutoff}."
        );
        Ok(Self { calibration: Some(calibration), cutoff, ..self })
    }

    /// Whether it predicts a number.
    pub fn is_numeric(&self) -> bool {
        matches!(self.svm, AnyModel::Regression(_))
    }

    /// Predicts rows of any table that has the model's columns. `classes` must include all that it knows, and
    /// predicted classes are indices into it. The table's `bag` is counted here unless it is given.
    pub async fn predict(
        &self,
        (table, bag): (&Table, Option<&Bag>),
        rows: &[usize],
        classes: &[Label],
        progress: &Progress,
    ) -> Result<Forecast> {
        let x = self.steps.apply(table, bag, rows, &progress.part(0.0, 0.2)).await?;
        if let AnyModel::Regression(svr) = &self.svm {
            return svr.predict(&x, &progress.part(0.2, 1.0)).await.map(Forecast::Numbers);
        }
        let model = self.svm.model();
        let mut predictions = Predictions::of(model, &x, classes, &progress.part(0.2, 0.9)).await?;
        let Some(calibration) = &self.calibration else { return Ok(Forecast::Classes(predictions, None)) };
        let chances = calibration.probabilities(model, &x, &progress.part(0.9, 1.0)).await?;
        for (class, row) in predictions.classes.iter_mut().zip(chances.iter_rows()) {
            let chosen = &model.classes[decide(row, self.cutoff) as usize];
            *class = classes.iter().position(|class| class == chosen).unwrap_or(0) as u32;
        }
        Ok(Forecast::Classes(predictions, Some(chances)))
    }

    /// Its SVM as a LIBSVM model file, with the sigmoids but not the cutoff.
    pub fn to_libsvm(&self) -> Result<String> {
        match &self.calibration {
            Some(calibration) => {
                let mut classifier = Classifier::from(self.svm.model().clone());
                classifier.calibration = Some(calibration.clone());
                AnyModel::from(classifier).to_libsvm()
            }
            None => self.svm.to_libsvm(),
        }
    }
}
