//! The kernel rows of one two-class problem: whole, or cut down to the variables still in play.

use std::rc::Rc;

use super::Problem;
use super::cache::{RowCache, TOGETHER};
use crate::svm::gram::{BLOCK, Block, Encoded, Lanes, Panel, Term, scalars, scalars_mut};

pub struct KernelRows<'a, V: Lanes> {
    problem: Rc<Problem<'a>>,
    panels: Rc<[Panel<V>]>,
    whole: RowCache<V>,
    cut: RowCache<V>,
    /// The variables in play; empty while all are.
    kept: Vec<u32>,
    query: Encoded,
    /// Kernel values computed so far.
    pub computed: u64,
}

impl<'a, V: Lanes> KernelRows<'a, V> {
    pub fn new(problem: Rc<Problem<'a>>, panels: Rc<[Panel<V>]>, bytes: usize) -> Self {
        let (mut whole, cut) = (RowCache::new(bytes - bytes / 4), RowCache::new(bytes / 4));
        whole.reset(problem.len(), problem.len() / BLOCK);
        Self { problem, panels, whole, cut, kept: Vec::new(), query: Encoded::default(), computed: 0 }
    }

    /// From now on, [`fetch`](Self::fetch) counts among these variables and gives only their columns.
    pub fn keep(&mut self, variables: &[u32]) {
        self.kept.clear();
        if variables.len() < self.problem.len() {
            self.kept.extend(variables);
            self.kept.resize(variables.len().next_multiple_of(BLOCK), 0);
            self.cut.reset(variables.len(), variables.len().div_ceil(BLOCK));
        }
    }

    /// Adds Σ value × K(variable, ·) to `sums`, which has an entry for every variable.
    pub fn add_whole(&mut self, terms: &[Term], sums: &mut [f64]) {
        for terms in terms.chunks(TOGETHER) {
            let slot = |term: &Term| Term::new(self.fetch_whole(term.index as usize), term.value);
            let terms: Vec<Term> = terms.iter().map(slot).collect();
            self.whole.rows().add_to(&terms, sums);
        }
    }

    /// The same for places among the variables in play.
    pub fn add_playing(&mut self, terms: &[Term], sums: &mut [f64]) {
        for terms in terms.chunks(TOGETHER) {
            let slot = |term: &Term| Term::new(self.fetch(term.index as usize), term.value);
            let terms: Vec<Term> = terms.iter().map(slot).collect();
            self.playing().rows().add_to(&terms, sums);
        }
    }

    fn playing(&self) -> &RowCache<V> {
        if self.kept.is_empty() { &self.whole } else { &self.cut }
    }

    fn fetch_whole(&mut self, variable: usize) -> usize {
        self.whole.find(variable).unwrap_or_else(|| {
            let (slot, problem) = (self.whole.add(variable), &self.problem);
            problem.gram.encoder.encode(&problem.gram.x, problem.rows[variable], &mut self.query);
            fill(problem, &self.panels, &self.query, self.whole.row_mut(slot));
            self.computed += problem.len() as u64;
            slot
        })
    }

    /// A handle for [`row`](Self::row), which outlasts one more fetch.
    #[inline(never)]
    pub fn fetch(&mut self, place: usize) -> usize {
        if self.kept.is_empty() {
            return self.fetch_whole(place);
        }
        self.cut.find(place).unwrap_or_else(|| {
            let source = self.fetch_whole(self.kept[place] as usize);
            let (source, slot) = (scalars(self.whole.row(source)), self.cut.add(place));
            let row = scalars_mut(self.cut.row_mut(slot)).as_chunks_mut::<4>().0;
            for (values, variables) in row.iter_mut().zip(self.kept.as_chunks::<4>().0) {
                *values = std::array::from_fn(|k| source[variables[k] as usize]);
            }
            slot
        })
    }

    #[inline]
    pub fn row(&self, handle: usize) -> &[Block<V>] {
        self.playing().row(handle)
    }
}

fn fill<V: Lanes>(problem: &Problem, panels: &[Panel<V>], query: &Encoded, mut out: &mut [Block<V>]) {
    for &class in &problem.classes {
        let (part, rest) = out.split_at_mut(panels[class].blocks());
        panels[class].kernel_row(query, part);
        out = rest;
    }
}
