//! The labs of the SVM chapter against worked examples, scikit-learn and the laws that they teach.

mod kernels;
mod landmarks;
mod loss;
mod margin;
mod multiclass;
mod smo;

use marginlab::labs::plane::Fitted;
use marginlab::labs::settings::Settings;
use marginlab::labs::{Context, Lab};
use marginlab::progress::finish;
use proptest::prelude::*;

/// The fit of a lab under the settings of a link's query.
#[track_caller]
fn fit<L: Lab<Numbers = Fitted<F>>, F>(query: &str) -> F {
    let given = query.split('&').filter_map(|setting| setting.split_once('='));
    let given: Vec<_> = given.map(|(name, value)| (name.into(), value.into())).collect();
    let settings = L::Settings::parse(&given).unwrap();
    let outcome = finish(async |_| L::run(settings, &Context::default()).await).unwrap();
    outcome.numbers.fit.unwrap_or_else(|| panic!("{query}: {:?}", outcome.notes))
}

/// The query for some points of two classes.
fn any_points() -> impl Strategy<Value = String> {
    let preset =
        proptest::sample::select(&["separable", "overlapping", "outlier", "xor", "circles", "moons"]);
    (preset, 4..40, 0..1000)
        .prop_map(|(preset, size, seed)| format!("preset={preset}&size={size}&seed={seed}"))
}

fn any_cost() -> impl Strategy<Value = f64> {
    (-2.0..2.0).prop_map(|exponent| 10f64.powf(exponent))
}
