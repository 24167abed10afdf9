//! The one-class SVM: a boundary round what is normal, learnt with no example of anything else.

mod cloud;
mod digits;
mod exercises;
mod fence;
mod figures;
mod presets;
mod shares;

use digits::NoveltyDigits;
pub use fence::{NoveltyCase, NoveltyFence, NoveltyShare};
use marginlab::Result;
use presets::{Preset, SEEDED};
use serde::Serialize;

use super::plane::Fitted;
use super::scatter::suited::Suited;
use super::scatter::{KernelSum, ScatterSettings, fitted};
use super::settings::{choice, positive, real, text, whole};
use super::{Context, Exercise, Figures, Lab, Outcome};

choices! {
    pub enum Source {
        Points = ("points", "Points"),
        Digits = ("digits", "Real digits"),
    }
}

settings! {
    pub struct NoveltySettings {
        source: Source = choice("Data", Source::Points).resets(&["sigma"]),
        preset: Preset = choice("Points", Preset::Cloud)
            .resets(&["points", "axis-names", "frame", "at"])
            .when("source", &["points"]),
        drawn: ScatterSettings = ScatterSettings::group_for(SEEDED).default("size", "60").when("source", &["points"]),
        digit: usize = whole("Digit to learn", 8, [0, 9]).when("source", &["digits"]),
        nu: f64 = real("Share ν", 0.1, [0.01, 0.99], 0.01)
            .help("At most this share of the training points is left outside."),
        sigma: Option<f64> = positive("Width σ", 1.0, [0.01, 1000.0]).automatic(),
        at: Option<String> = text("The new point", "", 100, 1).help("Two coordinates, such as 1, −2. Or drag its knob.").when("source", &["points"]).folded(),
    }
}

impl NoveltySettings {
    /// Pictures lie further apart than points in the plane.
    fn sigma(&self) -> f64 {
        self.sigma.unwrap_or(match self.source {
            Source::Points => 1.5,
            Source::Digits => 3.0,
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct NoveltyFit {
    pub fence: NoveltyFence,
    /// The false alarms: what is refused of fresh points from the preset, or of the digit's other pictures.
    pub held_out: Option<NoveltyShare>,
    /// g at the knob. Absent for digits, and while a note says that `at` cannot be read.
    pub new_point: Option<KernelSum>,
    pub is_new_refused: Option<bool>,
    pub digits: Option<NoveltyDigits>,
    pub suited: Option<Suited>,
}

pub struct NoveltyLab;

impl Lab for NoveltyLab {
    const ID: &'static str = "novelty";
    const TITLE: &'static str = "Novelty";
    const QUESTION: &'static str = "Can one class draw a boundary?";
    const EXERCISES: &'static [Exercise] = exercises::SET;
    const FIGURES: Figures = figures::ALL;
    type Settings = NoveltySettings;
    type Numbers = Fitted<NoveltyFit>;
    type Query = ();
    type Reply = ();

    async fn run(settings: NoveltySettings, context: &Context) -> Result<Outcome<Self::Numbers>> {
        let outcome = match settings.source {
            Source::Points => {
                let points = settings.drawn.training(settings.preset.training(), ["x₁", "x₂"]);
                fitted(&points, cloud::fit(&points, &settings, context)).await
            }
            Source::Digits => Fitted::of(digits::fit(&settings, context).await?),
        };
        Ok(outcome.derive("sigma", settings.sigma().to_string()))
    }
}
