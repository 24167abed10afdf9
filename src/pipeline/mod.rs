//! From a table to a model, with every step fitted on training rows only.
//!
//! A [`Recipe`] says what to do. Fitting it on some rows gives a [`Pipeline`], which predicts the rows of
//! any table with the same column names. Cross-validation fits the whole recipe again inside each fold.
//!
//! A [`Predictor`] does the same for any [`Learner`], and for text or sparse rows, which come in a [`Bag`].

mod audit;
mod bag;
mod encode;
mod examples;
mod fold;
mod giveaway;
mod json;
mod learner;
mod model;
mod predictor;
mod prepare;
mod schema;
mod script;
mod search;
mod steps;
mod target;
mod validate;
mod vocabulary;
mod weights;

pub use audit::ColumnAudit;
pub use bag::{Bag, Tokens};
pub use encode::{Encoder, Input, MAX_CATEGORIES};
pub use examples::Examples;
pub use fold::{Fold, LabelledRows};
pub use giveaway::giveaways;
pub use learner::Learner;
pub use model::{Pipeline, Predictions};
pub use predictor::{Forecast, Predictor};
pub use prepare::{Preparation, Projection, Recipe};
pub use schema::Schema;
pub use script::{ScriptData, ScriptFile, is_plain_for_pandas, scikit_learn_script};
pub use search::{Search, Trial, TrialScore};
pub use steps::{MAX_LSI_TERMS, Steps, TermSteps};
pub use target::{
    MAX_CLASSES, Target, Threshold, bands, cut_into_bands, guess_quantity, guess_target,
    guess_target_before_text, is_quantity,
};
pub use validate::{Assessment, Judgement, MAX_CALIBRATED_CLASSES, assess, cross_validate};
pub use vocabulary::Vocabulary;
pub use weights::{FeatureWeight, NamedWeights};
