//! The fitted steps before the SVM, for a table with or without a bag of terms.

use super::{Bag, Encoder, Examples, Input, Preparation, Recipe, Vocabulary};
use crate::Result;
use crate::data::Table;
use crate::linalg::svd;
use crate::linalg::vector::{add_scaled, dot};
use crate::matrix::{Matrix, Rows, Sparse, check_size};
use crate::progress::Progress;
use crate::svm::{self, Scale, Scaler};

/// LSI is fitted on this many of the commonest terms, since a model must store its axes in full.
pub const MAX_LSI_TERMS: usize = 5_000;
const ROWS_PER_REPORT: usize = 2_048;

/// From a table to the rows that the SVM is given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steps {
    /// Of the plain columns. Beside terms it has no projection, and may have no column.
    pub preparation: Preparation,
    /// What makes the rows sparse.
    pub terms: Option<TermSteps>,
}

/// The plain columns scaled, then the terms weighed, then perhaps both reduced by LSI.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TermSteps {
    /// Of the plain columns alone: it would fill in the zeros of the terms.
    pub scaler: Option<Scaler>,
    /// Its columns follow the plain ones.
    pub vocabulary: Vocabulary,
    /// A row for each of all those columns, and a column for each dimension.
    pub axes: Option<Matrix>,
    /// Each dimension's share of the squared length of the training rows. It is not saved.
    pub ratios: Vec<f64>,
}

impl From<Preparation> for Steps {
    fn from(preparation: Preparation) -> Self {
        Self { preparation, terms: None }
    }
}

impl Steps {
    /// Looks at no other row. With a bag, the recipe's `keep` counts terms, and its `components` are those of LSI.
    pub async fn fit(
        examples: &Examples<'_>,
        target: usize,
        recipe: &Recipe,
        progress: &Progress,
    ) -> Result<Self> {
        let Examples { table, rows, classes, .. } = examples;
        let Some(bag) = examples.bag else {
            return Preparation::fit(table, target, rows, recipe, progress).await.map(Self::from);
        };
        let encoder = Encoder::fit(table, &recipe.features, rows);
        let scaler = Scaler::fit(&encoder.encode(table, rows)?.into(), recipe.svm.scale)?;
        let vocabulary =
            Vocabulary::fit(bag, rows, classes, recipe.keep, recipe.components.and(Some(MAX_LSI_TERMS)));
        ensure!(
            !vocabulary.terms.is_empty(),
            NotEnoughData,
            "The training rows hold no words or values to learn from."
        );
        progress.report("Weighing terms", 0.1).await;
        let mut terms = TermSteps { scaler, vocabulary, axes: None, ratios: Vec::new() };
        if let Some(rank) = recipe.components {
            let x = terms.weigh(&encoder, (table, bag), rows, &progress.part(0.1, 0.2)).await?;
            let length = dot(x.parts().2, x.parts().2).max(f64::MIN_POSITIVE);
            let found = svd(&x.into(), Some(rank), &progress.part(0.2, 1.0)).await?;
            terms.ratios = found.s.iter().map(|value| value * value / length).collect();
            terms.axes = Some(found.vt.transposed());
        }
        Ok(Self { preparation: Preparation { encoder, projection: None }, terms: Some(terms) })
    }

    /// Prepares rows of any table that has the columns. Its `bag` is counted here unless it is given.
    pub async fn apply(
        &self,
        table: &Table,
        bag: Option<&Bag>,
        rows: &[usize],
        progress: &Progress,
    ) -> Result<Rows> {
        let Some(terms) = &self.terms else { return self.preparation.apply(table, rows, progress).await };
        let counted;
        let bag = if let Some(bag) = bag {
            bag
        } else {
            counted = Bag::of(table, &terms.vocabulary.tokens, &progress.part(0.0, 0.5)).await?;
            &counted
        };
        let x = terms.weigh(&self.preparation.encoder, (table, bag), rows, &progress.part(0.5, 1.0)).await?;
        let Some(axes) = &terms.axes else { return Ok(x.into()) };
        check_size(x.rows(), axes.cols())?;
        let mut scores = Matrix::zeros(x.rows(), axes.cols());
        for row in 0..x.rows() {
            x.entries(row).for_each(|(col, value)| add_scaled(scores.row_mut(row), value, axes.row(col)));
            if row % ROWS_PER_REPORT == 0 {
                progress.report("Weighing terms", 1.0).await;
            }
        }
        Ok(scores.into())
    }

    /// The options of the SVM for prepared rows, which these steps may have scaled already.
    pub(super) fn svm_options(is_scaled: bool, recipe: &Recipe) -> svm::Options {
        let options = recipe.svm_options();
        svm::Options { scale: if is_scaled { Scale::None } else { options.scale }, ..options }
    }

    /// A name for each number of a row before any reduction.
    pub fn names(&self) -> Vec<String> {
        let mut names = self.preparation.encoder.names();
        names.extend(self.terms.iter().flat_map(|terms| terms.vocabulary.terms.iter().cloned()));
        names
    }

    /// All columns that new rows need, as an encoder that takes any cell for those of the bag.
    pub fn columns(&self) -> Encoder {
        let mut encoder = self.preparation.encoder.clone();
        let names = self.terms.iter().flat_map(|terms| terms.vocabulary.tokens.columns());
        encoder.inputs.extend(names.map(|name| Input::Category {
            name: name.into(),
            fill: String::new(),
            levels: Vec::new(),
            other: true,
        }));
        encoder
    }
}

impl TermSteps {
    pub(super) async fn weigh(
        &self,
        encoder: &Encoder,
        (table, bag): (&Table, &Bag),
        rows: &[usize],
        progress: &Progress,
    ) -> Result<Sparse> {
        let (plain, read) = (encoder.encode(table, rows)?, self.vocabulary.reader(bag));
        let mut x = Sparse::empty(plain.cols() + self.vocabulary.terms.len());
        for (at, &row) in rows.iter().enumerate() {
            let scaled =
                |(col, &value)| (col, self.scaler.as_ref().map_or(value, |scaler| scaler.value(col, value)));
            let own = plain.row(at).iter().enumerate().map(scaled).filter(|entry| entry.1 != 0.0);
            x.push_row(own.chain(read(row).into_iter().map(|(term, weight)| (plain.cols() + term, weight))));
            if at % ROWS_PER_REPORT == 0 {
                progress.report("Weighing terms", at as f64 / rows.len() as f64).await;
            }
        }
        Ok(x)
    }
}
