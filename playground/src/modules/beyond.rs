//! The wasm module of the labs that go beyond classes: regression and novelty.

#![no_main]

mod exports;
mod svg;

type Held = playground::labs::Beyond;
