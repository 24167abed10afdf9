//! Where the rows of a file come from: LIBSVM's format, or any table.

use std::rc::Rc;

use crate::Result;
use crate::data::{Reading, is_libsvm};
use crate::labs::import::{self, Labeller};
use crate::labs::{Context, Input};
use crate::matrix::Rows;
use crate::progress::Progress;
use crate::svm::{Label, LibsvmData, read_libsvm};

/// What it takes to read a test file so that it lines up with the training file.
pub enum Origin {
    Libsvm { zero_based: bool },
    Table(Rc<Reading>, Labeller),
}

/// What the page says about a table. A LIBSVM file leaves it empty.
#[derive(Default)]
pub struct TableFacts {
    pub columns: Vec<String>,
    pub target: String,
    pub notes: Vec<String>,
}

async fn read(input: &Input, progress: &Progress) -> Result<LibsvmData> {
    let file = &input.files[0];
    read_libsvm(&file.bytes, progress).await.map_err(|error| error.within(&file.name))
}

impl Origin {
    /// A LIBSVM file stays sparse, so it may be far wider than a table.
    pub async fn read(
        input: &Input,
        target: Option<&str>,
        context: &Context,
        progress: &Progress,
    ) -> Result<(Self, Rows, Vec<Label>)> {
        if !is_libsvm(&input.files[0].bytes)
            && let Some(reading) = import::table(context, "data", progress).await?
        {
            let labeller = Labeller::fit(&reading, target)?;
            let (x, y) = labeller.rows(&reading.table)?;
            return Ok((Self::Table(reading, labeller), x, y));
        }
        let data = read(input, progress).await?;
        let y = data.labels();
        Ok((Self::Libsvm { zero_based: data.zero_based }, data.x.into(), y))
    }

    pub async fn read_test(&self, input: &Input, progress: &Progress) -> Result<(Rows, Vec<Label>)> {
        match self {
            Self::Libsvm { zero_based } => {
                let mut data = read(input, progress).await?;
                data.align(*zero_based);
                let y = data.labels();
                Ok((data.x.into(), y))
            }
            Self::Table(training, labeller) => {
                let test =
                    import::table_like(input, &training.table.kinds(), &labeller.target, progress).await?;
                labeller.rows(&test.table).map_err(|error| error.within(&input.files[0].name))
            }
        }
    }

    pub fn facts(&self) -> TableFacts {
        match self {
            Self::Libsvm { .. } => TableFacts::default(),
            Self::Table(reading, Labeller { target, notes, .. }) => TableFacts {
                columns: import::listed_names(&reading.table),
                target: target.clone(),
                notes: notes.clone(),
            },
        }
    }
}
