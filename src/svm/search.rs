//! Cross-validation over C and gamma.

use super::model::elect;
use super::notes::Doubts;
use super::train::Training;
use super::{Label, Machine, Options, Stop};
use crate::Result;
use crate::matrix::Rows;
use crate::progress::Progress;

/// What the models of one fold predict, for each C in the order given.
#[derive(Clone, Debug, PartialEq)]
pub struct Validation {
    /// The classes of the training rows.
    pub classes: Vec<Label>,
    /// For each C, the class of each validation row, as an index into `classes`.
    pub predicted: Vec<Vec<usize>>,
    /// For each C, whether every machine converged.
    pub converged: Vec<bool>,
}

impl Validation {
    /// For each C, how many validation rows got their true label.
    pub fn correct(&self, truth: &[Label]) -> Vec<usize> {
        let is_right = |(class, label): &(&usize, &Label)| self.classes[**class] == **label;
        self.predicted.iter().map(|classes| classes.iter().zip(truth).filter(is_right).count()).collect()
    }
}

/// Trains on `x` with each of `costs` in place of `options.c`, and predicts the `validation` rows.
///
/// Each C starts from the solution for the next smaller one, and all share their kernel values.
pub async fn validate_costs(
    x: &Rows,
    y: &[Label],
    validation: &Rows,
    options: &Options,
    costs: &[f64],
    progress: &Progress,
) -> Result<Validation> {
    ensure!(!costs.is_empty(), InvalidOption, "The search needs at least one value of C.");
    costs.iter().try_for_each(|&c| Options { c, ..options.clone() }.check())?;
    let mut rising = costs.to_vec();
    rising.sort_by(f64::total_cmp);
    rising.dedup();
    let options = Options { c: rising[0], ..options.clone() };

    let training = Training::new(x, y, &options)?;
    let machines =
        training.machines(&options, &rising, &mut Doubts::default(), &progress.part(0.0, 0.9)).await?;
    // One model holds the machines of every C, so that each support vector meets each row once.
    let model = training.model(machines);
    let each = model.machines.len() / rising.len();
    let starts = costs.iter().map(|&c| each * rising.partition_point(|&other| other < c));
    let spans: Vec<_> = starts.map(|start| start..start + each).collect();

    let mut predicted = vec![Vec::new(); costs.len()];
    let mut vote = |_, decisions: &[f64]| {
        for (classes, span) in predicted.iter_mut().zip(&spans) {
            classes.push(elect(&model.machines[span.clone()], model.classes.len(), &decisions[span.clone()]));
        }
    };
    model.visit_decisions(validation, &mut vote, &progress.part(0.9, 1.0)).await?;
    let has_converged =
        |machine: &Machine| machine.fit.as_ref().is_some_and(|fit| fit.stop == Stop::Converged);
    let converged = spans.into_iter().map(|span| model.machines[span].iter().all(has_converged)).collect();
    Ok(Validation { classes: model.classes, predicted, converged })
}
