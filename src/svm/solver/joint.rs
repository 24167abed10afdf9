//! A Newton step on many free variables at once.
//!
//! Pairs zigzag for millions of iterations along the flat valleys that a large C or a kernel of low rank
//! gives. One linear solve follows such a valley to the nearest bound, or out to infinity when a hard
//! margin is impossible.

use super::review::balanced;
use super::{Solver, Step, newton};

/// Problems that pairs solve quickly never see a joint step.
const FIRST_ITERATION: u32 = 320;
/// The variables of the first joint step, and the most of any, which keeps it to tens of milliseconds.
const FIRST_SIZE: usize = 48;
const MAX_SIZE: usize = 384;

/// Decides when a joint step is worth its cost, from how the last one did against the pairs before it.
#[derive(Default)]
pub struct Pace {
    size: usize,
    /// The pairs get this many times the cost of a joint step first.
    patience: f64,
    /// The work and the objective at the end of the last joint step.
    work: u64,
    objective: f64,
}

impl Pace {
    pub fn new(work: u64) -> Self {
        Self { size: FIRST_SIZE, patience: 4.0, work, objective: 0.0 }
    }

    pub fn is_due(&self, free: usize, iterations: u32, work: u64) -> bool {
        let price = cost(free.min(self.size), free.min(self.size) / 8) as f64;
        iterations >= FIRST_ITERATION && free >= 3 && (work - self.work) as f64 >= self.patience * price
    }
}

/// About the cycles to factorise, and to drop the variables that meet a bound.
fn cost(size: usize, stopped: usize) -> u64 {
    (size * size * (size / 8 + 2 * stopped + 12)) as u64
}

impl Solver<'_> {
    pub(super) fn step_joint(&mut self) {
        let mut places: Vec<usize> =
            (0..self.playing.len()).filter(|&place| self.is_free(self.playing[place] as usize)).collect();
        let (free, size) = (places.len(), self.schedule.pace.size);
        if free > size {
            // An even sample, which starts somewhere else each time.
            places = (0..size).map(|k| places[(k * free / size + self.iterations as usize) % free]).collect();
        }
        let (work, objective) = (self.work, self.objective);
        let stopped = self.move_jointly(&places);
        self.work += cost(places.len(), stopped) + (places.len() * self.playing.len()) as u64;

        let pace = &self.schedule.pace;
        let by_pairs = (objective - pace.objective) / (work - pace.work) as f64;
        let paid_off = (self.objective - objective) / (self.work - work) as f64 > by_pairs;
        self.schedule.pace = Pace {
            size: if free > size { MAX_SIZE.min(2 * size) } else { size },
            patience: if paid_off { 0.25 } else { (2.0 * pace.patience).clamp(1.0, 16.0) },
            work: self.work,
            objective: self.objective,
        };
        self.plan(self.sweeps.leader());
    }

    /// Returns how many variables met a bound.
    fn move_jointly(&mut self, places: &[usize]) -> usize {
        let variables = places.iter().map(|&place| self.playing[place] as usize);
        let boxes: Vec<_> = variables.clone().map(|variable| self.stretch(variable)).collect();
        let before: Vec<f64> = variables.map(|variable| self.betas[variable]).collect();
        let slopes: Vec<f64> = places.iter().map(|&place| self.top(place)).collect();
        let mut after = before.clone();
        let Some(stopped) = newton::climb(self.curvature(places), slopes.clone(), &boxes, &mut after) else {
            return 0;
        };
        let changes: Vec<f64> = after.iter().zip(&before).map(|(after, before)| after - before).collect();
        self.sweeps.shift(&balanced(places.iter().copied().zip(changes.iter().copied())));
        for (index, &place) in places.iter().enumerate() {
            self.objective += 0.5 * changes[index] * (slopes[index] + self.top(place));
            self.assign(place, after[index]);
        }
        self.last_step = Some(Step::Joint { moved: places.len() });
        self.iterations += 1;
        stopped
    }

    /// The lower triangle of the kernel matrix of these places, made safe to factorise. A constant added
    /// to every entry changes nothing while Σ β is fixed, and a ridge covers the rounding errors.
    fn curvature(&mut self, places: &[usize]) -> Vec<Vec<f64>> {
        let magnitude = self.problem.gram.magnitude;
        let epsilon = if self.single { f32::EPSILON.into() } else { f64::EPSILON };
        let ridge = epsilon * (magnitude.error + 2.0 * magnitude.largest) * (places.len() as f64).sqrt();
        let mut rows = Vec::with_capacity(places.len());
        for (index, &place) in places.iter().enumerate() {
            let mut row = Vec::with_capacity(index + 1);
            self.sweeps.gather(place, &places[..=index], &mut row);
            for value in &mut row {
                *value += magnitude.largest;
            }
            row[index] += ridge;
            rows.push(row);
        }
        rows
    }
}
