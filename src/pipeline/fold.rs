//! Rows dealt for cross-validation, each part prepared by steps that never saw the rows it holds out.

use super::{Examples, Recipe, Steps, Target};
use crate::Result;
use crate::data::Table;
use crate::evaluation::{class_counts, stratified_folds};
use crate::matrix::Rows;
use crate::progress::Progress;
use crate::svm::{Label, Options};

/// One fold, prepared by steps that were fitted on its training part alone.
#[derive(Clone, Debug)]
pub struct Fold {
    pub(super) x: Rows,
    pub(super) y: Vec<Label>,
    pub(super) held_out: Rows,
    /// The class of each held-out row.
    pub(super) truth: Vec<u32>,
    pub(super) trained_on: Vec<u32>,
    /// The held-out rows of the training table; none if they are another table's.
    pub(super) rows: Vec<usize>,
    /// A numeric target, of the training rows and of those held out.
    pub(super) numbers: Vec<f64>,
    pub(super) held_out_numbers: Vec<f64>,
    has_terms: bool,
}

/// Some rows of a table, with their classes.
#[derive(Clone, Copy, Debug)]
pub struct LabelledRows<'a> {
    /// It has the columns of the training table.
    pub table: &'a Table,
    /// The rows to use.
    pub rows: &'a [usize],
    /// For each of `rows`, an index into the classes of the training table's target.
    pub classes: &'a [u32],
}

impl Fold {
    /// The one fold of a validation set: trained on `training`, which are rows of the target's table.
    pub async fn of(
        training: &Examples<'_>,
        held_out: &Examples<'_>,
        target: &Target,
        recipe: &Recipe,
        progress: &Progress,
    ) -> Result<Self> {
        let steps = Steps::fit(training, target.column, recipe, &progress.part(0.0, 0.8)).await?;
        Ok(Self {
            x: steps.apply(training.table, training.bag, &training.rows, &progress.part(0.8, 0.95)).await?,
            y: target.labels_of(&training.rows),
            held_out: steps
                .apply(held_out.table, held_out.bag, &held_out.rows, &progress.part(0.95, 1.0))
                .await?,
            truth: held_out.classes.clone(),
            trained_on: training.classes.clone(),
            rows: Vec::new(),
            numbers: training.numbers.clone(),
            held_out_numbers: held_out.numbers.clone(),
            has_terms: steps.terms.is_some(),
        })
    }

    /// Deals the examples into `count` stratified folds, and prepares each.
    pub async fn deal(
        examples: &Examples<'_>,
        target: &Target,
        recipe: &Recipe,
        (count, seed): (usize, u32),
        progress: &Progress,
    ) -> Result<Vec<Self>> {
        if examples.numbers.is_empty() {
            ensure!(
                class_counts(&examples.classes).iter().filter(|&&size| size >= 2).count() >= 2,
                NotEnoughData,
                "Cross-validation needs two classes with at least two training rows each."
            );
        }
        ensure!(
            examples.rows.len() >= 3,
            NotEnoughData,
            "Cross-validation needs at least three training rows."
        );
        let count = count.min(examples.rows.len());
        let mut folds = Vec::new();
        for (index, split) in stratified_folds(&examples.classes, count, seed).into_iter().enumerate() {
            let (training, held_out) = (examples.select(&split.train), examples.select(&split.test));
            let fold = Self::of(&training, &held_out, target, recipe, &progress.nth(index, count)).await?;
            folds.push(Self { rows: held_out.rows, ..fold });
        }
        Ok(folds)
    }

    /// [`of`](Self::of), for classes from plain columns.
    pub async fn prepare(
        table: &Table,
        target: &Target,
        rows: &[usize],
        recipe: &Recipe,
        validation: LabelledRows<'_>,
        progress: &Progress,
    ) -> Result<Self> {
        let (held_out, classes) = (validation.rows.to_vec(), validation.classes.to_vec());
        let held_out =
            Examples { table: validation.table, bag: None, rows: held_out, classes, numbers: Vec::new() };
        Self::of(&Examples::of(table, target, rows), &held_out, target, recipe, progress).await
    }

    /// [`deal`](Self::deal), for classes from plain columns.
    pub async fn prepare_all(
        table: &Table,
        target: &Target,
        rows: &[usize],
        recipe: &Recipe,
        deal: (usize, u32),
        progress: &Progress,
    ) -> Result<Vec<Self>> {
        Self::deal(&Examples::of(table, target, rows), target, recipe, deal, progress).await
    }

    pub(super) fn options(&self, recipe: &Recipe) -> Options {
        Steps::svm_options(self.has_terms, recipe)
    }
}
