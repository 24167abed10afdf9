//! For inner loops: in wasm, `f64::max` and `f64::min` are calls. A tie or a NaN gives `b`.

#[inline]
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
