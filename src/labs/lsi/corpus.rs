//! The documents to search: a preset's, typed text, text files, or a column of a table.

use super::{LsiSettings, Source, Split};
use crate::Result;
use crate::data::{Column, ReadOptions, Table, Values, decode, read_table};
use crate::labs::{Context, File, import};
use crate::text::paragraphs;

const SHIPS: [&str; 6] = ["ship ocean voyage", "boat ocean", "ship", "voyage trip", "voyage", "trip"];

/// The index terms of fourteen MEDLINE titles, after Berry, Dumais and Letsche (1995).
const MEDICAL: [&str; 14] = [
    "age culture depressed discharge patients study",
    "culture discharge patients",
    "depressed oestrogen study",
    "depressed oestrogen patients rise",
    "behavior depressed",
    "behavior discharge",
    "close",
    "abnormalities blood culture patients respect",
    "culture disease generation study",
    "abnormalities fast",
    "blood close disease pressure",
    "age fast respect",
    "fast generation rats",
    "fast pressure rats rise",
];

pub const SAMPLE_TEXT: &str = "Bake the bread in a hot oven.
Knead the flour into dough for bread.
Let the dough rise near the oven.
Sift flour and sugar for the cake.
The telescope showed a distant planet.
A planet follows an orbit around its star.
The comet has a long orbit.
Astronomers aim the telescope at a star.";

#[derive(Default)]
pub struct Corpus {
    pub texts: Vec<String>,
    /// A short name for each text.
    pub titles: Vec<String>,
    /// A first query that shows what the method can do.
    pub query: Option<&'static str>,
    /// The columns of text in an open table, and the one in use.
    pub columns: Vec<String>,
    pub column: String,
}

impl Corpus {
    fn numbered(
        prefix: &str,
        texts: impl IntoIterator<Item = impl Into<String>>,
        query: Option<&'static str>,
    ) -> Self {
        let mut corpus = Self { query, ..Self::default() };
        for (index, text) in texts.into_iter().enumerate() {
            corpus.push(format!("{prefix}{}", index + 1), text.into());
        }
        corpus
    }

    fn push(&mut self, title: String, text: String) {
        self.titles.push(title);
        self.texts.push(text);
    }

    pub async fn read(settings: &LsiSettings, context: &Context) -> Result<Self> {
        let input = context.input("data");
        let files = input.iter().flat_map(|input| &input.files);
        let mut corpus = Self::default();
        match settings.source {
            Source::Ships => corpus = Self::numbered("d", SHIPS, Some("boat")),
            Source::Medical => corpus = Self::numbered("M", MEDICAL, Some("age blood abnormalities")),
            Source::Text => {
                let query = (settings.documents == SAMPLE_TEXT).then_some("cake");
                corpus = Self::numbered("d", paragraphs(&settings.documents), query);
            }
            Source::Speeches => {
                corpus.query = Some("wind");
                for file in files {
                    let (text, _) = decode(&file.bytes, None)?;
                    for (title, passage) in text.lines().filter_map(|line| line.split_once('\t')) {
                        corpus.push(title.into(), passage.into());
                    }
                }
            }
            Source::File => {
                if let Some(input) = input.as_deref().filter(|input| import::is_imported(input)) {
                    let table = import::read(input, &context.progress).await?.table;
                    corpus.add_table(&table, &input.files[0].name, settings.column.as_deref())?;
                    return Ok(corpus);
                }
                for file in files {
                    corpus
                        .add_file(file, settings, context)
                        .await
                        .map_err(|error| error.within(&file.name))?;
                    context.progress.report("Reading", 0.0).await;
                }
                ensure!(
                    input.is_none() || !corpus.texts.is_empty(),
                    NotEnoughData,
                    "The files hold no text."
                );
            }
        }
        Ok(corpus)
    }

    async fn add_file(&mut self, file: &File, settings: &LsiSettings, context: &Context) -> Result<()> {
        let extension = file.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if ["csv", "tsv", "xlsx", "xls", "ods"].contains(&extension.as_str()) {
            let table = read_table(&file.bytes, &ReadOptions::default(), &context.progress).await?.table;
            return self.add_table(&table, &file.name, settings.column.as_deref());
        }
        ensure!(
            !["pdf", "doc", "docx", "odt", "rtf"].contains(&extension.as_str()),
            BadFile,
            "Only plain text and tables can be read. Save it as a .txt file."
        );
        let (text, _) = decode(&file.bytes, None)?;
        if settings.split == Split::Files {
            self.push(file.name.clone(), text.into_owned());
        } else {
            for (index, paragraph) in paragraphs(&text).into_iter().enumerate() {
                self.push(format!("{}, part {}", file.name, index + 1), paragraph);
            }
        }
        Ok(())
    }

    /// One document a row, from the chosen column or else the one with the most text.
    fn add_table(&mut self, table: &Table, name: &str, chosen: Option<&str>) -> Result<()> {
        let length = |column: &Column| match &column.values {
            Values::Categories { levels, .. } => levels.iter().map(String::len).sum(),
            Values::Numbers(_) => 0_usize,
        };
        let candidates = table.columns.iter().filter(|column| length(column) > 0);
        let column = (candidates.clone().find(|column| Some(column.name.as_str()) == chosen))
            .or_else(|| candidates.clone().max_by_key(|column| length(column)))
            .ok_or_else(|| error!(NotEnoughData, "The table has no column of text."))?;
        for row in 0..table.row_count {
            self.push(
                format!("{name}, row {}", row + 1),
                column.values.text(row).unwrap_or_default().into_owned(),
            );
        }
        self.columns = candidates.map(|column| column.name.clone()).collect();
        self.column.clone_from(&column.name);
        Ok(())
    }
}
