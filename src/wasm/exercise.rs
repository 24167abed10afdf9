//! Poses, checks and solves exercises for the worker.

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::lab::{LabJob, LabStore};
use super::{from_plain, plain};
use crate::Result;
use crate::exercises::{Exercise, SETS, Setup};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum ExerciseStep {
    Question,
    Check,
    Solution,
}

#[derive(Deserialize, Tsify)]
struct ExerciseRequest {
    id: String,
    seed: u32,
    step: ExerciseStep,
    typed: String,
}

#[wasm_bindgen]
impl LabStore {
    /// `request` is an `ExerciseRequest`. A goal is checked on `settings` and the files of this store.
    pub fn exercise(&self, lab: String, settings: JsValue, request: JsValue) -> Result<LabJob> {
        let ExerciseRequest { id, seed, step, typed } = from_plain(request)?;
        let (exercise, settings): (_, Setup) = (Exercise::find(&lab, &id)?, from_plain(settings)?);
        Ok(self.job(false, |context| {
            Box::pin(async move {
                let posing = exercise.pose(seed, &context.progress);
                let problem = context.remember("exercise", (lab, id, seed), posing).await?;
                match step {
                    ExerciseStep::Question => plain(&problem.question()),
                    ExerciseStep::Check => plain(&problem.check(&typed, &settings, &context).await?),
                    ExerciseStep::Solution => plain(&problem.solution()),
                }
            })
        }))
    }
}

/// Each lab's id, with the ids of its exercises.
#[wasm_bindgen]
pub fn exercises() -> Result<JsValue> {
    plain(&SETS.map(|(lab, set)| (lab, set.iter().map(|exercise| exercise.id).collect::<Vec<_>>()))[..])
}
