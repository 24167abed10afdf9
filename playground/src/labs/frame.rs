//! The part of the plane that a figure of editable points shows.

use marginlab::matrix::Matrix;

use super::settings::{Declaration, matrix, read_number};
use crate::plot::{Axis, Height, Plot, rounded};

/// The usual plane reaches this far from the origin.
pub const REACH: [f64; 2] = [4.0, 3.0];
/// No coordinate is larger.
pub const FURTHEST: f64 = 1e9;
const ASPECT: f64 = REACH[0] / REACH[1];
/// Features whose spreads differ by more than this get an axis each, and angles are no longer true.
const MOST_STRETCH: f64 = 4.0;
const ROOM: f64 = 1.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    middle: [f64; 2],
    reach: [f64; 2],
    pub names: [String; 2],
}

impl Default for Frame {
    fn default() -> Self {
        Self { middle: [0.0; 2], reach: REACH, names: ["x₁".into(), "x₂".into()] }
    }
}

/// The declaration of `frame`. An edit by hand writes it, so that the axes stand still under the pointer.
pub fn held_frame() -> Declaration {
    matrix("The part of the plane on show", "", [2, 2], [2, 2], [-10.0 * FURTHEST, 10.0 * FURTHEST])
        .help("Its middle, and how far it reaches each way. It fits itself to the points if one is outside, or if it reaches 0.")
}

/// "1, -2", "(1, -2)" or "1 -2".
pub fn read_place(text: &str) -> Option<[f64; 2]> {
    let text = text.trim_matches([' ', '(', '[', ']', ')']);
    let (x, y) = text.split_once(';').or_else(|| text.split_once(',')).or_else(|| text.split_once(' '))?;
    Some([read_number(x)?, read_number(y)?]).filter(|place| place[0].abs().max(place[1].abs()) <= FURTHEST)
}

impl Frame {
    /// The `held` frame or else the usual one, if it holds the places.
    pub fn holding(places: &[[f64; 2]], held: Option<&Matrix>) -> Self {
        let mut frame = Self::default();
        if let Some(&[x, y, across, up]) = held.map(Matrix::data) {
            if across.min(up) <= 0.0 {
                return Self::around(places);
            }
            frame.middle = [x, y];
            frame.reach = [across, up];
        }
        if places.iter().all(|&place| frame.holds(place)) { frame } else { Self::around(places) }
    }

    /// As close around the places as round numbers allow.
    pub fn around(places: &[[f64; 2]]) -> Self {
        let Some(first) = places.first() else { return Self::default() };
        let ends = [0, 1].map(|axis| {
            let widened =
                |[low, high]: [f64; 2], place: &[f64; 2]| [low.min(place[axis]), high.max(place[axis])];
            places.iter().fold([first[axis]; 2], widened)
        });
        let [mut across, mut up] = ends.map(|[low, high]| ROOM * (high - low) / 2.0);
        let stretch = across / up / ASPECT;
        let is_flat = across.min(up) == 0.0;
        if is_flat || (MOST_STRETCH.recip()..=MOST_STRETCH).contains(&stretch) {
            let widest = across.max(up * ASPECT);
            across = if widest > 0.0 { rounded(widest, 2) } else { REACH[0] };
            up = across / ASPECT;
        }
        let middle = ends.map(|[low, high]| rounded(low.midpoint(high), 12));
        Self { middle, reach: [across, up].map(|reach| rounded(reach, 4)), ..Self::default() }
    }

    pub fn holds(&self, place: [f64; 2]) -> bool {
        (0..2).all(|axis| (place[axis] - self.middle[axis]).abs() <= self.reach[axis] * (1.0 + 1e-9))
    }

    /// The place that looks here as `usual` does in the usual frame.
    pub fn place(&self, usual: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| rounded(self.middle[axis] + usual[axis] * self.reach[axis] / REACH[axis], 6))
    }

    /// The length that looks here as 1 does in the usual frame, along the axis where it is shorter.
    pub fn unit(&self) -> f64 {
        (self.reach[0] / REACH[0]).min(self.reach[1] / REACH[1])
    }

    /// No place on show is further from the origin.
    pub fn radius(&self) -> f64 {
        (self.middle[0].abs() + self.reach[0]).hypot(self.middle[1].abs() + self.reach[1])
    }

    /// As the `frame` setting; empty for the usual one.
    pub fn text(&self) -> String {
        let Self { middle: [x, y], reach: [across, up], .. } = *self;
        if [x, y] == [0.0; 2] && self.reach == REACH {
            String::new()
        } else {
            format!("{x},{y};{across},{up}")
        }
    }

    pub fn plot(&self, id: &str, title: &str) -> Plot {
        let [x, y] = [0, 1].map(|axis| {
            Axis::new(
                &self.names[axis],
                self.middle[axis] - self.reach[axis],
                self.middle[axis] + self.reach[axis],
            )
        });
        let is_to_scale = (self.reach[0] / self.reach[1] / ASPECT - 1.0).abs() < 0.01;
        Plot::new(id, title, x, y).height(if is_to_scale {
            Height::EqualUnits
        } else {
            Height::Share(ASPECT.recip())
        })
    }
}
