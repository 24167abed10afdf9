//! Labelled points: a preset's, or those that a person drew.

use super::presets::{OUTLIER, Preset};
use crate::Result;
use crate::labs::settings::{choice, matrix, matrix_text, real, seed, whole};
use crate::matrix::{Matrix, Rows};
use crate::plot::{Axis, Height, Ink, Mark, Marker, Plot};
use crate::random::seeded;
use crate::svm::{Label, Model};

/// The plane on show reaches this far from the origin.
const REACH: [f64; 2] = [4.0, 3.0];
const CLASSES: usize = 8;
const HELD_OUT: usize = 1_000;

settings! {
    pub struct PointSettings {
        preset: Preset = choice("Points", Preset::Moons).resets(&["points"]),
        size: usize = whole("Number of points", 100, [4, 1000]).logarithmic().resets(&["points"]).folded(),
        noise: f64 = real("Noise", 0.3, [0.0, 1.0], 0.01).resets(&["points"]).folded(),
        seed: u32 = seed("Seed").resets(&["points"]).folded(),
        points: Option<Matrix> = matrix("Drawn points", "", [0, 2000], [3, 3], [-100.0, 100.0])
            .help("Rows of x₁, x₂ and a class from 0 to 7. They replace the preset's points."),
    }
}

impl PointSettings {
    /// The drawn points, or else the preset's.
    pub fn training(&self) -> Result<Points> {
        let Some(rows) = &self.points else {
            let mut points = self.draw(self.size, self.seed);
            if self.preset == Preset::Outlier {
                points.places[1] = OUTLIER;
            }
            return Ok(points);
        };
        let is_class = |class: f64| class.fract() == 0.0 && (0.0..CLASSES as f64).contains(&class);
        if let Some(row) = rows.iter_rows().position(|row| !is_class(row[2])) {
            let (number, class) = (row + 1, rows[(row, 2)]);
            return Err(error!(
                InvalidOption,
                "The class of point {number} must be a whole number from 0 to 7, not {class}."
            ));
        }
        Ok(rows.iter_rows().map(|row| ([row[0], row[1]], row[2] as usize)).collect())
    }

    /// Fresh points from the preset, which training has not seen.
    pub fn held_out(&self) -> Points {
        self.draw(HELD_OUT, !self.seed)
    }

    fn draw(&self, count: usize, seed: u32) -> Points {
        let mut random = seeded(seed);
        let count = if self.preset == Preset::Empty { 0 } else { count };
        // Rounded as a drag rounds, so that a link holds the points exactly.
        let tidy = |value: f64, reach: f64| (value.clamp(0.05 - reach, reach - 0.05) * 100.0).round() / 100.0;
        let drawn = (0..count).map(|index| self.preset.draw(index, self.noise, &mut random));
        drawn.map(|([x, y], class)| ([tidy(x, REACH[0]), tidy(y, REACH[1])], class)).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Points {
    pub places: Vec<[f64; 2]>,
    pub classes: Vec<usize>,
}

impl FromIterator<([f64; 2], usize)> for Points {
    fn from_iter<I: IntoIterator<Item = ([f64; 2], usize)>>(points: I) -> Self {
        let (places, classes) = points.into_iter().unzip();
        Self { places, classes }
    }
}

impl Points {
    pub fn rows(&self) -> Rows {
        Matrix::from_fn(self.places.len(), 2, |row, col| self.places[row][col]).into()
    }

    pub fn labels(&self) -> Vec<Label> {
        self.classes.iter().map(|&class| class.into()).collect()
    }

    /// The classes that have a point, rising: a trained model's classes, in its order.
    pub fn present(&self) -> Vec<usize> {
        (0..=self.classes.iter().copied().max().unwrap_or(0))
            .filter(|class| self.classes.contains(class))
            .collect()
    }

    /// Says what to draw next while there are fewer than two classes.
    pub fn check_trainable(&self) -> Result<()> {
        ensure!(
            !self.places.is_empty(),
            NotEnoughData,
            "There are no points yet. Click in the figure to add some."
        );
        ensure!(
            self.present().len() > 1,
            NotEnoughData,
            "All points are of one class. Choose another class above the figure and add a point."
        );
        Ok(())
    }

    /// As the `points` setting. Pass it to `Outcome::derive`, so that the editor starts from it.
    pub fn text(&self) -> String {
        let cell = |row: usize, col: usize| *self.places[row].get(col).unwrap_or(&(self.classes[row] as f64));
        matrix_text(&Matrix::from_fn(self.places.len(), 3, cell))
    }

    /// One mark for each class. Two classes are named with their signs, as in the formulas.
    pub fn marks(&self) -> Vec<Mark> {
        let present = self.present();
        let mark = |(index, &class): (usize, &usize)| {
            let sign = if present.len() == 2 { [" (z = −1)", " (z = +1)"][index] } else { "" };
            self.mark_of(class).named(format!("{}{sign}", class_name(class)))
        };
        present.iter().enumerate().map(mark).collect()
    }

    pub fn mark_of(&self, class: usize) -> Mark {
        let members = self.places.iter().zip(&self.classes).filter(|(_, of)| **of == class);
        let size = if self.places.len() > 300 { 3.2 } else { 4.5 };
        Mark::points(members.map(|(place, _)| *place)).ink(Ink::class(class)).size(size)
    }
}

/// Drawn classes go by letters, which cannot be mistaken for the signs ±1.
pub fn class_name(class: usize) -> String {
    format!("Class {}", char::from(b'A' + class as u8))
}

/// The empty plane that points are drawn in.
pub fn plane_plot(id: &str, title: &str) -> Plot {
    Plot::new(id, title, Axis::new("x₁", -REACH[0], REACH[0]), Axis::new("x₂", -REACH[1], REACH[1]))
        .height(Height::EqualUnits)
}

/// Rings around the free support vectors and boxes around the bounded ones, and the count of each. With
/// several machines, a point that is bounded in any counts as bounded.
pub fn support_marks(model: &Model, place: impl Fn(usize) -> Option<[f64; 2]>) -> ([Mark; 2], [usize; 2]) {
    let mut bounded: Vec<Option<bool>> = Vec::new();
    for fit in model.machines.iter().filter_map(|machine| machine.fit.as_ref()) {
        for (&row, &at_bound) in fit.support.iter().zip(&fit.bounded) {
            bounded.resize(bounded.len().max(row as usize + 1), None);
            *bounded[row as usize].get_or_insert(false) |= at_bound;
        }
    }
    let rows = |wanted: bool| {
        bounded.iter().enumerate().filter(move |(_, is)| **is == Some(wanted)).map(|(row, _)| row)
    };
    let mark = |wanted: bool| Mark::points(rows(wanted).filter_map(&place)).size(8.5).ink(Ink::Text);
    let marks = [
        mark(false).marker(Marker::Ring).named("Free support vector"),
        mark(true).marker(Marker::Box).opacity(0.65).named("Bounded support vector"),
    ];
    (marks, [rows(false).count(), rows(true).count()])
}
