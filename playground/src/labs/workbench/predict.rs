//! The input "new", predicted by the saved model if one is open, and else by the model on the bench.

use std::rc::Rc;

use marginlab::Result;
use marginlab::data::write_csv;
use marginlab::pipeline::{Encoder, Pipeline, Predictor, Schema, Tokens};
use marginlab::progress::Progress;

use super::bench::Bench;
use super::export::with_predictions;
use super::new_rows::{NewFile, NewRows};
use super::study::Study;
use crate::labs::{Context, Input, Staged};

pub struct SavedModel {
    predictor: Predictor,
    schema: Option<Schema>,
}

impl SavedModel {
    pub async fn open(context: &Context) -> Result<Option<Staged<Self>>> {
        let Some(input) = context.input("model") else { return Ok(None) };
        let read = async |input: &Input, _: &Progress| {
            let (predictor, schema) = Predictor::from_json(&input.bytes())?;
            Ok(Self { predictor, schema })
        };
        context.stage(&*input, read, &context.progress).await.map(Some)
    }

    async fn read((model, input): (&Staged<Self>, &Input), progress: &Progress) -> Result<NewRows> {
        let Self { predictor, schema } = &**model;
        if predictor.steps.terms.as_ref().is_some_and(|terms| terms.vocabulary.tokens == Tokens::Pairs) {
            return NewRows::of_pairs(input, progress).await;
        }
        let encoder = &predictor.steps.columns();
        let file = NewFile::open(input, encoder, progress).await?;
        if let Some(schema) = schema {
            return file.read(schema, &predictor.target).await;
        }
        let Ok(pipeline) = &Pipeline::try_from(predictor.clone()) else {
            return file.read(&Schema::of_columns(encoder), &predictor.target).await;
        };
        let table = &file.reading.table;
        let has_others = file.is_matched_by_place() && table.columns.len() != encoder.inputs.len();
        let Some(schema) = Schema::of_numbered(pipeline, table).filter(|_| has_others) else {
            return file.read(&Schema::of_features(pipeline), &pipeline.target).await;
        };
        let verb = if schema.columns.len() == table.columns.len() { "hold" } else { "lack" };
        let mut rows = file.read(&schema, &pipeline.target).await?;
        rows.notes.push(format!(
            "The model does not list its table's columns. These rows seem to {verb} the class."
        ));
        Ok(rows)
    }
}

impl Staged<SavedModel> {
    pub async fn new_rows(&self, context: &Context, progress: &Progress) -> Result<Staged<NewRows>> {
        context.stage((self, &*new_input(context)?), SavedModel::read, progress).await
    }

    pub async fn predictions(&self, context: &Context) -> Result<String> {
        let rows = self.new_rows(context, &context.progress.part(0.0, 0.3)).await?;
        write(&self.predictor, &rows, &context.progress.part(0.3, 1.0)).await
    }
}

impl Bench<'_> {
    pub async fn new_rows(&self, progress: &Progress) -> Result<Staged<NewRows>> {
        let input = new_input(self.context)?;
        let encoder = self.columns(progress).await?;
        self.context.stage((&self.study, &encoder, &*input), read_like_study, progress).await
    }

    pub async fn predictions(&self, progress: &Progress) -> Result<String> {
        let rows = self.new_rows(&progress.part(0.0, 0.1)).await?;
        write(&*self.predictor(&progress.part(0.1, 0.8)).await?, &rows, &progress.part(0.8, 1.0)).await
    }
}

async fn read_like_study(
    (study, encoder, input): (&Staged<Study>, &Staged<Encoder>, &Input),
    progress: &Progress,
) -> Result<NewRows> {
    if study.roles.tokens == Some(Tokens::Pairs) {
        return NewRows::of_pairs(input, progress).await;
    }
    let file = NewFile::open(input, encoder, progress).await?;
    file.read(&Schema::of(&study.source.reading), study.target_name()).await
}

fn new_input(context: &Context) -> Result<Rc<Input>> {
    context.input("new").ok_or_else(|| error!(NotEnoughData, "Open the rows to predict first."))
}

async fn write(predictor: &Predictor, new: &NewRows, progress: &Progress) -> Result<String> {
    let rows: Vec<usize> = (0..new.table.row_count).collect();
    let classes = &predictor.svm.model().classes;
    let forecast = predictor.predict((&new.table, None), &rows, classes, &progress.part(0.0, 0.7)).await?;
    write_csv(&with_predictions(new.cells.clone(), predictor, forecast), &progress.part(0.7, 1.0)).await
}
