//! The solver's SIMD paths against the plain scalar method of the native tests.

#[path = "../native/svm/plain.rs"]
mod plain;
#[path = "../native/svm/problems.rs"]
mod problems;

use marginlab::ErrorCode;
use marginlab::matrix::{Rows, Sparse};
use marginlab::progress::finish;
use marginlab::svm::{self, KernelKind, Label, Options, Scale};
use problems::{KERNELS, SHAPES, Shape, mild, overlapping};
use wasm_bindgen_test::wasm_bindgen_test;

fn refusal(x: &Rows, y: &[i32], options: &Options) -> ErrorCode {
    let y: Vec<Label> = y.iter().map(|&label| label.into()).collect();
    finish(async |progress| svm::train(x, &y, options, progress).await).unwrap_err().code
}

#[wasm_bindgen_test]
fn every_layout_and_precision_agrees_with_the_plain_method() {
    for shape in SHAPES {
        for kernel in KERNELS {
            plain::assert_agreement(shape, kernel);
        }
    }
}

#[wasm_bindgen_test]
fn an_impossible_hard_margin_is_refused() {
    let (x, y) = overlapping(Shape::Plane, 200, 2, 1);
    assert_eq!(refusal(&x, &y, &mild(KernelKind::Linear, f64::INFINITY, &x)), ErrorCode::NotSeparable);
}

#[wasm_bindgen_test]
fn a_size_that_overflows_32_bits_is_refused() {
    let mut x = Sparse::empty(1 << 30);
    (0..16).for_each(|row| x.push_row([(row, 1.0)]));
    let options = Options { scale: Scale::Range, ..Options::default() };
    assert_eq!(refusal(&x.into(), &[0, 1].repeat(8), &options), ErrorCode::TooLarge);
}
