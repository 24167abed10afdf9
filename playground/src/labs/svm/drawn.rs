//! The playground on points in the plane.

use marginlab::Result;
use marginlab::progress::Progress;
use marginlab::svm::{self, Kernel, Label, Model, Options};

use super::takeaway::Finished;
use super::{Score, SvmFit, SvmLab, SvmNumbers, SvmProbe, SvmQuery, SvmReply, SvmSettings};
use crate::labs::frame::read_place;
use crate::labs::plane::{Decisions, Points, support_marks, tidy};
use crate::labs::{Context, Figures, Lab, Labs, Outcome, Staged, Visitor};
use crate::plot::Ink;

/// The `svm` lab with neither files nor exercises, so that the first download is small.
pub struct DrawnSvm;

impl Lab for DrawnSvm {
    const ID: &'static str = SvmLab::ID;
    const TITLE: &'static str = SvmLab::TITLE;
    const QUESTION: &'static str = SvmLab::QUESTION;
    const FIGURES: Figures = SvmLab::FIGURES;
    type Settings = SvmSettings;
    type Numbers = SvmNumbers;
    type Query = SvmQuery;
    type Reply = SvmReply;

    async fn run(settings: SvmSettings, context: &Context) -> Result<Outcome<SvmNumbers>> {
        run(&settings, context).await
    }

    async fn answer(query: SvmQuery, settings: SvmSettings, context: &Context) -> Result<SvmReply> {
        let model = train(&settings.drawn.training()?, &settings, context).await?;
        let at = query.at.unwrap_or_default();
        let probe = SvmProbe::new(&model, at, at.to_vec(), &context.progress).await?;
        Ok(SvmReply { probe: Some(probe), text: None })
    }
}

impl Labs for DrawnSvm {
    entries!();

    fn visit(visitor: &mut impl Visitor) {
        visitor.visit::<Self>();
    }
}

async fn train(points: &Points, settings: &SvmSettings, context: &Context) -> Result<Staged<Model>> {
    async fn work((points, options): (&Points, &Options), progress: &Progress) -> Result<Model> {
        points.check_trainable()?;
        svm::train(&points.rows(), &points.labels(), options, progress).await
    }
    let options = settings.kernel.options(settings.c);
    context.stage((points, &options), work, &context.progress.part(0.0, 0.8)).await
}

pub async fn run(settings: &SvmSettings, context: &Context) -> Result<Outcome<SvmNumbers>> {
    let points = settings.drawn.training()?;
    let present = points.present();
    let classes = present.iter().map(|&class| points.class_name(class)).collect();
    let mut numbers = SvmNumbers { rows: points.places.len(), features: 2, classes, ..SvmNumbers::default() };
    let plot = points.frame.plot("field", "Decision field");

    let (plot, notes) = match train(&points, settings, context).await {
        Err(error) => (points.alone(plot), vec![error.message]),
        Ok(model) => {
            let progress = context.progress.part(0.8, 1.0);
            let field =
                Decisions::over(&plot, &model, &progress).await?.marks(|class| Ink::class(present[class]));
            let (support, counts) = support_marks(&model, &points.places);
            let fit = assess(&model, &points, counts, settings, context).await?;
            let plot = plot.marks(field).marks(points.marks()).marks(support).summary(fit.summary());
            numbers.fit = Some(fit);
            (plot, model.notes.clone())
        }
    };
    let unread = (settings.at.is_some() && asked_place(settings).is_none())
        .then(|| "To work out g at a point, give its two coordinates.".into());
    let outcome = points.derive(Outcome::new(numbers, vec![plot]).notes(notes).notes(unread));
    Ok(settings.kernel.derive(outcome))
}

async fn assess(
    model: &Model,
    points: &Points,
    support: [usize; 2],
    settings: &SvmSettings,
    context: &Context,
) -> Result<SvmFit> {
    let progress = &context.progress.part(1.0, 1.0);
    let score =
        async |points: &Points| Ok(Score::of(model, &points.rows(), &points.labels(), progress).await?.0);
    let held_out = match settings.drawn.held_out() {
        Some(fresh) => Some(score(&fresh).await?),
        None => None,
    };
    let at = asked_place(settings).unwrap_or_else(|| points.first_probe());
    let probe = Some(SvmProbe::new(model, at, at.to_vec(), progress).await?);
    let line = (model.kernel == Kernel::Linear && model.machines.len() == 1).then(|| {
        let w = model.weights(0);
        [w[0], w[1], model.machines[0].bias].map(tidy)
    });
    Ok(SvmFit { line, probe, ..SvmFit::new(model, support, score(points).await?, held_out) })
}

pub async fn finished(settings: &SvmSettings, context: &Context) -> Result<Finished> {
    let points = settings.drawn.training()?;
    let mut model = Model::clone(&*train(&points, settings, context).await?);
    model.classes = points.present().into_iter().map(|class| Label::Text(points.label(class))).collect();
    Ok(Finished { model, features: points.frame.names.into() })
}

fn asked_place(settings: &SvmSettings) -> Option<[f64; 2]> {
    read_place(settings.at.as_deref()?)
}
