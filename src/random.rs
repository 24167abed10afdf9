//! Seeded random numbers. Links hold seeds, so a seed must give the same numbers in every release.

use rand::SeedableRng;
use rand_distr::{Distribution, StandardNormal};

/// The one generator; its stream is the same on every platform.
pub type Random = rand_pcg::Pcg32;

/// The generator for a seed.
pub fn seeded(seed: u32) -> Random {
    Random::seed_from_u64(seed.into())
}

/// A draw from the standard normal distribution.
pub fn normal(random: &mut Random) -> f64 {
    StandardNormal.sample(random)
}
