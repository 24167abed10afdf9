//! Where points without classes come from: a seeded preset, or the person's hand or keyboard.

use marginlab::matrix::Matrix;
use marginlab::random::{Random, seeded};

use crate::labs::frame::{FURTHEST, Frame, REACH, held_frame};
use crate::labs::named::rename;
use crate::labs::plane::Points;
use crate::labs::settings::{Declaration, Group, Settings, matrix, names, real, seed, whole};

/// As many as the table of points takes.
const MOST_POINTS: usize = 500;
const HELD_OUT: usize = 1_000;

/// A preset's point of some index, for a noise from 0 to 1. Links hold seeds, so none may change.
pub type Draw = fn(usize, f64, &mut Random) -> [f64; 2];

settings! {
    pub struct ScatterSettings {
        size: usize = whole("Number of points", 40, [2, MOST_POINTS as u32]).logarithmic(),
        noise: f64 = real("Noise", 0.3, [0.0, 1.0], 0.01),
        seed: u32 = seed("Seed"),
        points: Option<Matrix> = matrix("Drawn points", "", [0, MOST_POINTS], [2, 2], [-FURTHEST, FURTHEST])
            .help("Rows of two coordinates. They replace the preset's points."),
        axis_names: Option<String> = names("Names of the two axes"),
        frame: Option<Matrix> = held_frame(),
    }
}

impl ScatterSettings {
    /// For a lab whose `preset` has these seeded values.
    pub fn group_for(presets: &'static [&'static str]) -> Group {
        let of_a_preset = |setting: Declaration| setting.resets(&["points"]).when("preset", presets).folded();
        Self::group().adjust("size", of_a_preset).adjust("noise", of_a_preset).adjust("seed", of_a_preset)
    }

    /// The drawn points, or else the preset's. The axes have these names until the person gives others.
    pub fn training(&self, preset: Option<Draw>, axes: [&str; 2]) -> Points {
        let places = match (&self.points, preset) {
            (Some(rows), _) => rows.iter_rows().map(|row| [row[0], row[1]]).collect(),
            (None, Some(draw)) => self.draw(draw, self.size, self.seed),
            (None, None) => Vec::new(),
        };
        let frame = Frame::holding(&places, self.frame.as_ref());
        self.framed(places, frame, axes)
    }

    pub fn framed(&self, places: Vec<[f64; 2]>, mut frame: Frame, axes: [&str; 2]) -> Points {
        frame.names = axes.map(String::from);
        rename(&mut frame.names, self.axis_names.as_ref());
        Points { classes: vec![0; places.len()], places, names: Vec::new(), frame }
    }

    /// Fresh points from a preset, which training has not seen. They say nothing about drawn points.
    pub fn held_out(&self, preset: Option<Draw>) -> Option<Vec<[f64; 2]>> {
        preset.filter(|_| self.points.is_none()).map(|draw| self.draw(draw, HELD_OUT, !self.seed))
    }

    fn draw(&self, draw: Draw, count: usize, seed: u32) -> Vec<[f64; 2]> {
        let mut random = seeded(seed);
        // Rounded as a drag rounds, so that a link holds the points exactly.
        let tidy = |value: f64, reach: f64| (value.clamp(0.05 - reach, reach - 0.05) * 100.0).round() / 100.0;
        let drawn = (0..count).map(|index| draw(index, self.noise, &mut random));
        drawn.map(|[x, y]| [tidy(x, REACH[0]), tidy(y, REACH[1])]).collect()
    }
}
