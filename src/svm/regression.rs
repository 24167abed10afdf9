//! Support vector regression: the flattest function that keeps the points in a tube.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::options::check_nu;
use super::solver::{Problem, solve_nu_tube};
use super::train::Training;
use super::{Model, Options, Solver};
use crate::Result;
use crate::matrix::{Matrix, Rows};
use crate::progress::Progress;

/// The largest target whose products with the coefficients stay finite.
const MAX_TARGET: f64 = 1e100;

/// How wide the tube is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tube {
    /// An error up to this costs nothing.
    Epsilon(f64),
    /// As narrow as leaves at most this share of the points outside.
    Nu(f64),
}

impl Default for Tube {
    fn default() -> Self {
        Self::Epsilon(0.1)
    }
}

/// A trained regression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Svr {
    /// Its one machine's decision value is the prediction. Its classes mean nothing.
    pub function: Model,
    /// Half the height of the tube, given or found; a LIBSVM model file does not say.
    pub epsilon: Option<f64>,
    /// If it was trained by ν.
    pub nu: Option<f64>,
}

impl Svr {
    /// One number a row.
    pub async fn predict(&self, x: &Rows, progress: &Progress) -> Result<Vec<f64>> {
        Ok(self.function.decision(x, progress).await?.data().to_vec())
    }
}

/// The targets less their middle, and that middle. A far offset would swallow the solver's precision.
fn centred(x: &Rows, y: &[f64], tube: Tube, c: f64) -> Result<(Vec<f64>, f64)> {
    ensure!(x.rows() == y.len(), ShapeMismatch, "There are {} rows but {} targets.", x.rows(), y.len());
    ensure!(c != f64::INFINITY, InvalidOption, "Regression needs a finite C.");
    match tube {
        Tube::Nu(nu) => check_nu(nu)?,
        Tube::Epsilon(epsilon) => {
            let usable = (0.0..MAX_TARGET).contains(&epsilon);
            ensure!(usable, InvalidOption, "epsilon must be a finite number of 0 or more, not {epsilon}.");
        }
    }
    for (row, target) in y.iter().enumerate() {
        ensure!(
            target.abs() < MAX_TARGET,
            InvalidValue,
            "The target of row {row} (counting from 0) is {target:e}; it must be a number of a size below 1e100."
        );
    }
    let mean = y.iter().sum::<f64>() / y.len() as f64;
    Ok((y.iter().map(|target| target - mean).collect(), mean))
}

/// Trains ε-SVR or ν-SVR on the rows of `x` with the targets `y`. The options about classes are ignored.
///
/// ```
/// use marginlab::svm::{KernelKind, Options, Svr, Tube};
///
/// let x = marginlab::matrix::Matrix::from_rows(&[[0.0], [2.0]])?.into();
/// let options = Options { kernel: KernelKind::Linear, ..Options::default() };
/// let model = Svr::fit_blocking(&x, &[1.0, 4.0], Tube::Epsilon(0.5), &options)?;
/// assert_eq!(model.predict_blocking(&x)?, [1.5, 3.5]);
/// # Ok::<(), marginlab::Error>(())
/// ```
pub async fn train_svr(
    x: &Rows,
    y: &[f64],
    tube: Tube,
    options: &Options,
    progress: &Progress,
) -> Result<Svr> {
    let (targets, mean) = centred(x, y, tube, options.c)?;
    let training = Training::of_all(x, options)?;
    let problem = |epsilon| Problem::tube(Rc::clone(&training.gram), &targets, epsilon);
    let (mut solution, epsilon, nu) = match tube {
        Tube::Epsilon(epsilon) => {
            let mut solver = Solver::start(problem(epsilon), options);
            let stop = solver.run(progress).await;
            (solver.solution(stop), epsilon, None)
        }
        Tube::Nu(nu) => {
            let (solution, epsilon) = solve_nu_tube(problem(0.0), nu, options, progress).await;
            (solution, epsilon, Some(nu))
        }
    };
    solution.bias += mean;
    let mut function = training.function(vec![solution], options)?;
    if function.vectors.rows() == 0 && targets.iter().any(|&target| target != targets[0]) {
        let advice = if nu.is_some() { "a smaller tolerance" } else { "a smaller epsilon" };
        function
            .notes
            .push(format!("A level tube holds every point, so the prediction is a constant. Try {advice}."));
    }
    Ok(Svr { function, epsilon: Some(epsilon), nu })
}

/// What ε-SVR predicts for the `validation` rows, with a column for each of the rising `costs`, and whether
/// every fit converged. Each C starts from the solution for the one before.
pub(crate) async fn validate_tube(
    (x, y): (&Rows, &[f64]),
    validation: &Rows,
    (epsilon, options): (f64, &Options),
    costs: &[f64],
    progress: &Progress,
) -> Result<(Matrix, bool)> {
    let options = Options { c: costs[0], ..options.clone() };
    let (targets, mean) = centred(x, y, Tube::Epsilon(epsilon), costs[costs.len() - 1])?;
    let training = Training::of_all(x, &options)?;
    let mut solver = Solver::start(Problem::tube(Rc::clone(&training.gram), &targets, epsilon), &options);
    let (mut solutions, mut converged) = (Vec::new(), true);
    for (rank, &c) in costs.iter().enumerate() {
        if rank > 0 {
            solver.raise_c(c);
        }
        let stop = solver.run(&progress.part(0.0, 0.9).nth(rank, costs.len())).await;
        let mut solution = solver.solution(stop);
        solution.bias += mean;
        converged &= stop == super::Stop::Converged;
        solutions.push(solution);
    }
    let functions = training.function(solutions, &options)?;
    Ok((functions.decision(validation, &progress.part(0.9, 1.0)).await?, converged))
}
