//! The two shares that ν bounds, for every ν.

use marginlab::Result;
use marginlab::matrix::Matrix;
use marginlab::progress::Progress;

use super::fence::NoveltyFence;
use crate::labs::Context;
use crate::plot::{Axis, Cell, Handle, Height, Ink, Mark, Plot, Ticks, number, percent};

const NUS: [f64; 12] = [0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99];

/// ν, the share outside and the share of support vectors.
type Reading = [f64; 3];

fn reading(fence: &NoveltyFence) -> Reading {
    [fence.nu, fence.outside.share, fence.support.share]
}

async fn sweep((x, sigma): (&Matrix, &f64), progress: &Progress) -> Result<Vec<Reading>> {
    let mut readings = Vec::new();
    for (index, nu) in NUS.into_iter().enumerate() {
        readings.push(reading(&NoveltyFence::train(x, *sigma, nu, &progress.nth(index, NUS.len())).await?.0));
    }
    Ok(readings)
}

pub async fn plot(x: &Matrix, sigma: f64, fence: &NoveltyFence, context: &Context) -> Result<Plot> {
    let swept = context.stage((x, &sigma), sweep, &context.progress.part(0.2, 1.0)).await?;
    let now @ [nu, outside, support] = reading(fence);
    let mut readings: Vec<Reading> = swept.iter().copied().filter(|other| other[0] != nu).collect();
    readings.insert(readings.partition_point(|other| other[0] < nu), now);
    let line = |at: usize| Mark::line(readings.iter().map(|reading| [reading[0], reading[at]]));
    let inks = [Ink::Class(1), Ink::Class(2)];
    let up = Axis::new("Share of the training points", 0.0, 1.04).ticks(Ticks::Percent);
    Ok(Plot::new("shares", "ν lies between two shares", Axis::new("ν", 0.0, 1.0), up)
        .height(Height::Share(0.62))
        .mark(line(2).id("support-share").ink(inks[1]).named("Support vectors"))
        .mark(Mark::guide([0.0, 0.0], [1.0, 1.0]).id("diagonal").named("ν"))
        .mark(line(1).id("outside-share").ink(inks[0]).named("Outside"))
        .marks([0, 1].map(|at| Mark::points([[nu, now[at + 1]]]).id("now").ink(inks[at])))
        .handles([Handle::along_x("Share ν", [nu, nu], Cell::of("nu"))])
        .summary(format!(
            "At ν = {}, {} of the points are outside and {} are support vectors.",
            number(nu),
            percent(outside),
            percent(support)
        )))
}
