//! Words, weights and latent semantic indexing.

use marginlab::progress::finish;
use marginlab::text::{Analyzer, IndexSettings, Lsi, Weighting, paragraphs, snippet};
use marginlab::{ErrorCode, Result};

use crate::support::{assert_all_close, assert_close};

const SHIPS: [&str; 6] = ["ship ocean voyage", "boat ocean", "ship", "voyage trip", "voyage", "trip"];

fn fit(documents: &[&str], rank: usize, settings: IndexSettings) -> Result<Lsi> {
    finish(async |progress| Lsi::fit(documents, rank, settings, progress).await)
}

fn usual(documents: &[&str], rank: usize) -> Lsi {
    fit(documents, rank, IndexSettings::default()).unwrap()
}

fn raw(weighting: Weighting) -> IndexSettings {
    IndexSettings { weighting, normalize: false, ..IndexSettings::default() }
}

#[test]
fn the_ship_example_has_the_textbook_cosines() {
    let lsi = fit(&SHIPS, 2, raw(Weighting::Count)).unwrap();
    assert_close(lsi.cosines(lsi.documents.row(1))[2], 0.937_276, 1e-6);
    let boat = lsi.fold_in(&lsi.index.vector("boat").unwrap(), 2);
    assert_all_close(&lsi.cosines(&boat), &[0.6028, 0.9688, 0.8216, -0.4164, -0.0904, -0.7263], 1e-4);
}

#[test]
fn each_weighting_follows_its_formula() {
    let weight_of_cat = |weighting| {
        let index = fit(&["cat cat cat dog", "cat", "dog", "eel"], 1, raw(weighting)).unwrap().index;
        index.matrix.row(0).1[0]
    };
    let entropy = -(0.75 * 0.75_f64.ln() + 0.25 * 0.25_f64.ln());
    assert_all_close(
        &[Weighting::Count, Weighting::Binary, Weighting::TfIdf, Weighting::LogEntropy].map(weight_of_cat),
        &[3.0, 1.0, 3.0 * 2_f64.ln(), 4_f64.ln() - entropy],
        1e-12,
    );
}

#[test]
fn words_of_any_script_and_single_letters_are_terms() {
    assert_eq!(usual(&["किताब पानी", "vitamin C"], 1).index.terms, ["c", "vitamin", "किताब", "पानी"]);
}

#[test]
fn case_possessives_stop_words_and_endings_are_set_aside() {
    let documents = ["The Whale’s sailing", "whales sail; it's ÉTÉ"];
    assert_eq!(usual(&documents, 1).index.terms, ["sail", "sailing", "whale", "whales", "été"]);
    let settings =
        IndexSettings { analyzer: Analyzer { stop_words: false, stem: true }, ..raw(Weighting::Count) };
    assert_eq!(fit(&documents, 1, settings).unwrap().index.terms, ["it", "sail", "the", "whale", "été"]);
}

#[test]
fn a_rank_above_the_matrix_is_lowered_with_a_note() {
    let lsi = usual(&["red fox", "red fox", "blue whale"], 50);
    assert_eq!(lsi.singular_values.len(), 2);
    assert!(lsi.notes[0].contains("50 was lowered to 2"));
}

#[test]
fn an_empty_document_scores_zero_and_unknown_words_find_nothing() {
    let lsi = usual(&["ship ocean", "", "boat ocean", "the"], 2);
    let hits = lsi.search("ship");
    assert!(hits.iter().all(|hit| hit.document % 2 == 0 || hit.score == 0.0));
    assert!(hits[0].document == 0 && lsi.notes[0].contains("2 of 4"));
    assert!(lsi.search("zebra the").is_empty());
    assert_eq!(lsi.index.unknown_words("the Zebra ship"), ["Zebra"]);
}

#[test]
fn what_lies_outside_the_kept_dimensions_scores_zero() {
    let lsi = fit(&["ship ocean", "boat ocean", "zebra"], 1, raw(Weighting::Count)).unwrap();
    assert_eq!(lsi.search("ship")[2].score, 0.0);
    assert!(lsi.search("zebra").iter().all(|hit| hit.score == 0.0));
}

#[test]
fn identical_documents_can_be_searched_and_wordless_ones_cannot() {
    for documents in [&["red fox"; 3][..], &["red fox"]] {
        assert_close(usual(documents, 1).search("fox")[0].score, 1.0, 1e-12);
    }
    for documents in [&["the", "?!"][..], &[]] {
        assert_eq!(fit(documents, 1, IndexSettings::default()).unwrap_err().code, ErrorCode::NotEnoughData);
    }
}

#[test]
fn a_text_is_cut_at_blank_lines_or_else_at_lines() {
    assert_eq!(paragraphs("one\r\ntwo\r\n \r\n\r\nthree\r\n"), ["one two", "three"]);
    assert_eq!(paragraphs("one\ntwo\n\n"), ["one", "two"]);
    assert!(paragraphs(" \n").is_empty());
}

#[test]
fn a_snippet_marks_the_match_in_its_surroundings() {
    let long = format!("{}a Whale, é{}", "sea ".repeat(80), " sea".repeat(80));
    let index = usual(&[&long, "land"], 1).index;
    let spans = snippet(&long, &index, &index.vector("whale").unwrap());
    let marked: Vec<&str> = spans.iter().filter(|span| span.term.is_some()).map(|span| &*span.text).collect();
    let text: String = spans.iter().map(|span| &*span.text).collect();
    assert_eq!(marked, ["Whale"]);
    assert!(
        text.starts_with("… sea")
            && text.ends_with("sea …")
            && text.contains("a Whale, é")
            && text.len() < 200
    );
}
