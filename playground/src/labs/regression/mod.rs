//! Support vector regression: a tube that holds the points, beside least squares.

mod curve;
mod exercises;
mod figures;
mod least_squares;
mod plots;
mod presets;
mod tube;

use curve::{RegressionCurve, Stations};
use marginlab::Result;
use marginlab::matrix::{Matrix, Rows};
use marginlab::progress::Progress;
use marginlab::svm::{Kernel, Options, Tube, train_svr};
use presets::{PENGUIN_AXES, Preset, SEEDED, penguins};
use serde::Serialize;
pub use tube::{RegressionCase, RegressionTube};

use super::frame::{FURTHEST, Frame};
use super::plane::{Fitted, KernelSettings, Points, finite_cost};
use super::scatter::suited::{Suited, raised, spreads, wider};
use super::scatter::{KernelSum, ScatterSettings, fitted};
use super::settings::{Declaration, choice, positive, read_number, real, text};
use super::{Context, Exercise, Figures, Lab, Outcome};
use crate::plot::{Cell, Handle, Plot, rounded};

/// The solver's tolerance, as a share of the spread of y. Worked examples then come out as in the book.
const TOLERANCE: f64 = 1e-9;
/// The solver places a point on the edge to within this many tolerances.
const BLUR: f64 = 100.0;

/// Of C and of ε.
const LARGEST: f64 = 100_000.0;

choices! {
    pub enum TubeBy {
        Epsilon = ("epsilon", "ε itself"),
        Nu = ("nu", "A share ν"),
    }
}

settings! {
    pub struct RegressionSettings {
        preset: Preset = choice("Points", Preset::Wave).resets(&["points", "axis-names", "frame", "at"]),
        drawn: ScatterSettings = ScatterSettings::group_for(SEEDED),
        kernel: KernelSettings = KernelSettings::group()
            .adjust("kernel", |kernel| kernel.without("sigmoid"))
            .adjust("gamma", Declaration::folded)
            .without(&["slope", "offset"]),
        c: f64 = finite_cost(3.0),
        tube_by: TubeBy = choice("Set the tube by", TubeBy::Epsilon),
        epsilon: f64 = positive("Half-width ε", 0.4, [0.001, LARGEST]).when("tube-by", &["epsilon"]),
        nu: f64 = real("Share ν", 0.3, [0.01, 1.0], 0.01)
            .help("At most this share of the points lies outside the tube.")
            .when("tube-by", &["nu"]),
        at: Option<String> = text("Predict at x", "", 100, 1).help("Or drag the knob along the curve.").folded(),
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct RegressionFit {
    pub tube: RegressionTube,
    /// The middle of the tube.
    pub curve: RegressionCurve,
    pub least_squares: RegressionCurve,
    /// f at the knob. Absent while a note says that `at` cannot be read.
    pub prediction: Option<KernelSum>,
    pub suited: Option<Suited>,
}

pub struct RegressionLab;

impl Lab for RegressionLab {
    const ID: &'static str = "regression";
    const TITLE: &'static str = "Regression";
    const QUESTION: &'static str = "Can a street predict a number?";
    const EXERCISES: &'static [Exercise] = exercises::SET;
    const FIGURES: Figures = figures::ALL;
    type Settings = RegressionSettings;
    type Numbers = Fitted<RegressionFit>;
    type Query = ();
    type Reply = ();

    async fn run(settings: RegressionSettings, context: &Context) -> Result<Outcome<Self::Numbers>> {
        let drawn = &settings.drawn;
        let points = if settings.preset == Preset::Penguins && drawn.points.is_none() {
            let birds = penguins(context).await?;
            let frame = Frame::around(&birds);
            drawn.framed(birds, frame, PENGUIN_AXES)
        } else {
            drawn.training(settings.preset.training(), ["x", "y"])
        };
        Ok(settings.kernel.derive(fitted(&points, fit(&points, &settings, &context.progress)).await))
    }
}

fn column(values: &[f64]) -> Rows {
    Matrix::from_fn(values.len(), 1, |row, _| values[row]).into()
}

/// y is in the person's own units, so the tolerance follows its spread.
fn tolerance(y: &[f64]) -> f64 {
    let spread = y.iter().fold(0.0, |most: f64, value| most.max((value - y[0]).abs()));
    TOLERANCE * if spread > 0.0 { spread.clamp(1e-9, FURTHEST) } else { 1.0 }
}

async fn fit(
    points: &Points,
    settings: &RegressionSettings,
    progress: &Progress,
) -> Result<Outcome<RegressionFit>> {
    let (x, y): (Vec<f64>, Vec<f64>) = points.places.iter().map(|&[x, y]| (x, y)).unzip();
    let options = Options { tolerance: tolerance(&y), ..settings.kernel.options(settings.c) };
    let asked = match settings.tube_by {
        TubeBy::Epsilon => Tube::Epsilon(settings.epsilon),
        TubeBy::Nu => Tube::Nu(settings.nu),
    };
    let svr = train_svr(&column(&x), &y, asked, &options, &progress.part(0.0, 0.9)).await?;
    let (function, progress) = (&svr.function, &progress.part(1.0, 1.0));

    let blur = BLUR * options.tolerance;
    let fresh = settings.drawn.held_out(settings.preset.fresh());
    let stations = Stations::new(points, fresh.as_deref(), blur);
    let heights = svr.predict(&column(&stations.xs), progress).await?;
    let rival = least_squares::heights(&x, &y, function.kernel, settings.c, &stations.xs);
    let found = (function, svr.epsilon.unwrap_or_default());
    let tube = RegressionTube::new(found, (asked, settings.c), &points.places, &heights, blur);

    let mut field = plots::field(points, &tube, function, [stations.path(&heights), stations.path(&rival)]);
    let first_x = rounded(points.first_probe()[0], 4);
    let asked_x = settings.at.as_deref().map_or(Some(first_x), read_number).filter(|x| x.abs() <= FURTHEST);
    let prediction = match asked_x {
        Some(x) => Some(KernelSum::new(function, &[x], progress).await?),
        None => None,
    };
    field.handles.extend(prediction.as_ref().and_then(|sum| knob(&field, sum)));
    let no_knob = field.handles.is_empty().then(|| match asked_x {
        Some(_) => "The x to predict at is outside the figure. Clear its box to bring the knob back.".into(),
        None => "To predict, give one number for x, up to a billion.".into(),
    });

    let plots = vec![field, plots::losses(&tube), plots::pulls(&tube)];
    let [curve, least_squares] =
        [heights, rival].map(|heights| stations.assess(&heights, function.kernel == Kernel::Linear));
    let suited = suited(points, settings, function.kernel);
    let outcome = Outcome::new(RegressionFit { tube, curve, least_squares, prediction, suited }, plots);
    Ok(outcome.notes(function.notes.iter().filter(|_| suited.is_none()).cloned()).notes(no_knob))
}

/// No point pulls harder than C, so a small C leaves the curve flat among large values of y.
fn suited(points: &Points, settings: &RegressionSettings, kernel: Kernel) -> Option<Suited> {
    let [across, up] = spreads(points);
    let sigma = if let Kernel::Rbf { gamma } = kernel { wider((0.5 / gamma).sqrt(), across) } else { None };
    let c = raised(settings.c, 3.0 * up, LARGEST);
    let epsilon =
        c.filter(|_| settings.tube_by == TubeBy::Epsilon).map(|_| rounded(up / 5.0, 1).min(LARGEST));
    Suited { sigma, c, epsilon }.if_any()
}

/// It rides on the curve, and along the figure's edge where the curve leaves it.
fn knob(field: &Plot, sum: &KernelSum) -> Option<Handle> {
    let [bottom, top] = field.y.ends();
    let at = [sum.x[0], sum.value.clamp(bottom, top)];
    let is_on_show = (field.x.share(at[0]) - 0.5).abs() <= 0.5 + 1e-9;
    is_on_show.then(|| Handle::along_x("The x to predict at", at, Cell::of("at")))
}
