//! What only a browser can show: the simd128 instructions and a 32-bit `usize`.
#![cfg(target_arch = "wasm32")]

mod svm;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
