//! Sequential minimal optimisation of the dual problem of one machine.
//!
//! With βᵢ = zᵢ αᵢ for the class signs z, the problem is
//!
//! ```text
//! maximise  Σ zᵢ βᵢ − ½ Σ Σ βᵢ βⱼ K(xᵢ, xⱼ)   subject to  Σ βᵢ = 0  and  0 ≤ zᵢ βᵢ ≤ Cᵢ.
//! ```
//!
//! Its slope in βᵢ is the *residual* zᵢ − Σ βⱼ K(xᵢ, xⱼ). At the optimum, no variable that may rise has a
//! higher residual than one that may fall; the largest such excess is the KKT *gap*. An iteration raises
//! the variable with the highest residual and lowers the partner that promises the largest gain (Fan, Chen
//! and Lin, 2005).

mod cache;
mod inspect;
mod joint;
mod newton;
mod problem;
mod review;
mod rows;
mod sweep;

use std::rc::Rc;

pub(super) use inspect::Solution;
pub use inspect::{PairStep, Step, Stop};
pub(super) use problem::Problem;
use review::Schedule;
use sweep::{Freedom, Partner, Sweeper, Sweeps};

use super::train::Training;
use super::{Label, Options};
use crate::Result;
use crate::matrix::Rows;
use crate::progress::Progress;

/// Stands in for a curvature of zero or less, as a share of the largest kernel value.
const FLATTEST: f64 = 1e-15;
/// Smaller problems are always solved in double precision, so that worked examples come out exactly.
const MIN_SINGLE: usize = 256;
/// About the cycles between two reports of progress.
pub(super) const SLICE: u64 = 10_000_000;

/// The solver behind [`train`](super::train), for one two-class problem.
///
/// Advancing it in any number of parts gives the same result as one run.
pub struct Solver<'a> {
    problem: Rc<Problem<'a>>,
    options: Options,
    sweeps: Box<dyn Sweeps + 'a>,
    single: bool,
    betas: Vec<f64>,
    freedoms: Vec<Freedom>,
    /// The variables in play. Shrinking sets aside those that are likely to stay at a bound.
    playing: Vec<u32>,
    /// The residuals of all variables, as they were at `settled_betas`.
    settled: Vec<f64>,
    settled_betas: Vec<f64>,
    next: Next,
    schedule: Schedule,
    last_step: Option<Step>,
    objective: f64,
    iterations: u32,
    /// About the cycles spent outside the kernel.
    work: u64,
}

/// What the solver does next. Each of these takes little time.
#[derive(Clone, Copy)]
enum Next {
    /// Bring `settled` up to date from this variable on, then put all variables in play.
    Settle(usize),
    Pair(usize, Partner),
    Joint,
    Rest(Stop),
}

impl<'a> Solver<'a> {
    /// Starts with every alpha at zero. For class weights, the negative class is 0 and the positive one 1.
    pub fn new(x: &'a Rows, positive: &[bool], options: &Options) -> Result<Self> {
        let y: Vec<Label> = positive.iter().map(|&positive| usize::from(positive).into()).collect();
        let mut solver = Training::new(x, &y, options)?.solver(1, Some(0), options);
        solver.advance(0);
        Ok(solver)
    }

    pub(super) fn start(problem: Problem<'a>, options: &Options) -> Self {
        let (count, problem) = (problem.len(), Rc::new(problem));
        let single = single_suffices(&problem, options);
        let mut solver = Self {
            sweeps: sweeps(&problem, single, options),
            options: options.clone(),
            single,
            betas: vec![0.0; count],
            freedoms: Vec::new(),
            playing: Vec::new(),
            settled: Vec::new(),
            settled_betas: Vec::new(),
            next: Next::Settle(0),
            schedule: Schedule::default(),
            last_step: None,
            objective: 0.0,
            iterations: 0,
            work: 0,
            problem,
        };
        solver.restart();
        solver
    }

    /// Takes the present alphas as a starting point, with every residual computed anew.
    fn restart(&mut self) {
        self.freedoms = (0..self.problem.len()).map(|variable| self.freedom(variable)).collect();
        self.settled.clone_from(&self.problem.signs);
        self.settled_betas = vec![0.0; self.problem.len()];
        (self.next, self.iterations) = (Next::Settle(0), 0);
        self.schedule = Schedule::new(self.problem.variables().count(), &self.options, self.work);
    }

    /// Goes on from the present solution to a larger C, keeping the cached kernel rows.
    pub(super) fn raise_c(&mut self, c: f64) {
        let support = self.betas.iter().filter(|&&beta| beta != 0.0).count();
        let bounded: Vec<bool> = (0..self.problem.len()).map(|variable| self.is_bounded(variable)).collect();
        let grow = c.is_finite() && support < 2 * bounded.iter().filter(|&&bounded| bounded).count();
        let ratio = c / std::mem::replace(&mut self.options.c, c);
        // Most alphas at the bound will be there again, and most free ones will barely move.
        for variable in (0..self.problem.len()).filter(|_| grow) {
            let (low, high) = self.bounds(variable);
            let grown = (self.betas[variable] * ratio).max(low).min(high);
            self.betas[variable] = if bounded[variable] { low + high } else { grown };
        }
        if self.single && !single_suffices(&self.problem, &self.options) {
            self.single = false;
            self.sweeps = sweeps(&self.problem, false, &self.options);
        }
        self.restart();
    }

    /// Takes up to `iterations` more steps, and says why if it has stopped.
    pub fn advance(&mut self, iterations: u32) -> Option<Stop> {
        let goal = self.iterations.saturating_add(iterations);
        while self.stop().is_none() && (self.iterations < goal || matches!(self.next, Next::Settle(_))) {
            self.tick();
        }
        self.stop()
    }

    /// Runs until it stops, reporting as it goes.
    pub async fn run(&mut self, progress: &Progress) -> Stop {
        loop {
            if let Some(stop) = self.run_slice() {
                return stop;
            }
            progress.report("Training", self.schedule.share_done(self.iterations)).await;
        }
    }

    #[inline(never)]
    fn run_slice(&mut self) -> Option<Stop> {
        let goal = self.cycles() + SLICE;
        while self.stop().is_none() && self.cycles() < goal {
            self.tick();
        }
        self.stop()
    }

    /// A rough count of the work so far, in place of a clock.
    pub(super) fn cycles(&self) -> u64 {
        self.work + self.sweeps.computed() * self.problem.gram.cost as u64
    }

    #[inline(never)]
    fn tick(&mut self) {
        match self.next {
            Next::Settle(from) => self.settle(from),
            Next::Pair(leader, partner) => self.step_pair(leader, partner),
            Next::Joint => self.step_joint(),
            Next::Rest(_) => {}
        }
    }

    fn step_pair(&mut self, leader: usize, Partner { place, curvature, .. }: Partner) {
        let (rising, falling) = (self.playing[leader] as usize, self.playing[place] as usize);
        let before = [self.betas[rising], self.betas[falling]];
        let (ceiling, floor) = (self.bounds(rising).1, self.bounds(falling).0);
        let violation = self.sweeps.residual(leader) - self.sweeps.residual(place);
        let unclipped = violation / curvature.max(self.problem.gram.magnitude.largest * FLATTEST);
        let (headroom, legroom) = (ceiling - before[0], before[1] - floor);
        let clipped = unclipped.min(headroom).min(legroom);

        // A bound that is reached is assigned, so that it compares exactly.
        self.assign(leader, if clipped == headroom { ceiling } else { before[0] + clipped });
        self.assign(place, if clipped == legroom { floor } else { before[1] - clipped });
        self.objective += clipped * (violation - 0.5 * curvature * clipped);
        let (rows, before) = ([self.problem.rows[rising], self.problem.rows[falling]], before.map(f64::abs));
        self.last_step =
            Some(Step::Pair(PairStep { rows, before, violation, curvature, unclipped, clipped }));
        self.iterations += 1;
        self.work += 200 + 2 * self.playing.len() as u64;

        let leader = self.sweeps.transfer(leader, place, clipped);
        self.plan(leader);
    }

    fn assign(&mut self, place: usize, beta: f64) {
        let variable = self.playing[place] as usize;
        self.betas[variable] = beta;
        let freedom = self.freedom(variable);
        if std::mem::replace(&mut self.freedoms[variable], freedom) != freedom {
            self.sweeps.set_freedom(place, freedom);
            self.schedule.crossings += 1;
        }
    }

    /// The box of a variable's β.
    fn bounds(&self, variable: usize) -> (f64, f64) {
        let limit = self.options.c * self.problem.weights[variable];
        let sign = self.problem.signs[variable];
        (if sign < 0.0 { -limit } else { 0.0 }, if sign > 0.0 { limit } else { 0.0 })
    }

    fn freedom(&self, variable: usize) -> Freedom {
        let (low, high) = self.bounds(variable);
        Freedom { rise: self.betas[variable] < high, fall: self.betas[variable] > low }
    }

    fn is_free(&self, variable: usize) -> bool {
        self.freedoms[variable].rise && self.freedoms[variable].fall
    }

    fn is_bounded(&self, variable: usize) -> bool {
        self.betas[variable] != 0.0 && !self.is_free(variable)
    }
}

/// Whether the rounding errors of single precision stay well below the tolerance.
fn single_suffices(problem: &Problem, options: &Options) -> bool {
    let largest_alpha = options.c * problem.weights.iter().fold(0.0, |a, &b| b.max(a));
    let magnitude = problem.gram.magnitude;
    let error = 4.0 * f64::from(f32::EPSILON) * magnitude.error * largest_alpha.max(1.0);
    let in_range = magnitude.largest > 1e-6 && (1e-9..1e9).contains(&largest_alpha);
    problem.len() >= MIN_SINGLE && in_range && error < options.tolerance
}

fn sweeps<'a>(problem: &Rc<Problem<'a>>, single: bool, options: &Options) -> Box<dyn Sweeps + 'a> {
    if single {
        Box::new(Sweeper::new(problem, problem.gram.single(), options.cache_bytes))
    } else {
        Box::new(Sweeper::new(problem, problem.gram.double(), options.cache_bytes))
    }
}
