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
mod warm;

use std::rc::Rc;

pub(super) use inspect::Solution;
pub use inspect::{PairStep, Step, Stop};
pub(super) use problem::Problem;
use review::Schedule;
use sweep::{Freedom, Partner, Sweeper, Sweeps};

use super::gram::Term;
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
    /// What `settled` still lacks, while it is being brought up to date.
    unsettled: Vec<Term>,
    /// The factor by which warm starts have magnified the rounding errors in the residuals.
    magnified: f64,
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
    /// Bring `settled` up to date, then put all variables in play.
    Settle,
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
            sweeps: sweeps(&problem, single, options.cache_bytes),
            options: options.clone(),
            single,
            betas: vec![0.0; count],
            freedoms: Vec::new(),
            playing: Vec::new(),
            settled: problem.signs.clone(),
            settled_betas: vec![0.0; count],
            unsettled: Vec::new(),
            magnified: 1.0,
            next: Next::Settle,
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

    /// Takes the present alphas as a starting point.
    fn restart(&mut self) {
        self.freedoms = (0..self.problem.len()).map(|variable| self.freedom(variable)).collect();
        self.iterations = 0;
        self.schedule = Schedule::new(self.problem.variables().count(), &self.options, self.work);
        self.begin_settling();
    }

    /// Takes up to `iterations` more steps, and says why if it has stopped.
    pub fn advance(&mut self, iterations: u32) -> Option<Stop> {
        let goal = self.iterations.saturating_add(iterations);
        while self.stop().is_none() && (self.iterations < goal || matches!(self.next, Next::Settle)) {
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
            Next::Settle => self.settle(),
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

fn sweeps<'a>(problem: &Rc<Problem<'a>>, single: bool, cache_bytes: usize) -> Box<dyn Sweeps + 'a> {
    if single {
        Box::new(Sweeper::new(problem, problem.gram.single(), cache_bytes))
    } else {
        Box::new(Sweeper::new(problem, problem.gram.double(), cache_bytes))
    }
}
