//! One dab of paint.

use serde::{Deserialize, Serialize};

/// A mark at rest. Its stroke's behaviour moves it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    /// Canvas pixels from the left.
    pub x: f32,
    /// Canvas pixels from the top.
    pub y: f32,
    /// The diameter, in canvas pixels.
    pub size: f32,
    /// From 0 to 1.
    #[serde(default = "opaque")]
    pub alpha: f32,
    /// Radians, clockwise from the right.
    #[serde(default)]
    pub angle: f32,
    /// A time at which one of its lives begins, in seconds.
    #[serde(default)]
    pub born: f32,
    /// The seconds that each life lasts, under behaviours that repeat.
    #[serde(default = "usual_life")]
    pub life: f32,
    /// Any number. It stands in for randomness.
    #[serde(default)]
    pub seed: f32,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
    /// What it looks like.
    #[serde(default)]
    pub shape: Shape,
    /// Which of four softness levels it has, from 0, the hardest.
    #[serde(default)]
    pub soft_idx: u8,
    /// The strength of the light around it.
    #[serde(default)]
    pub glow: u8,
}

impl Mark {
    /// How many values [`soft_idx`](Self::soft_idx) has.
    pub const SOFTNESS_LEVELS: u8 = 4;

    /// An opaque, hard dot.
    pub fn dot(x: f32, y: f32, size: f32, color: [u8; 3]) -> Self {
        let (alpha, life, shape) = (opaque(), usual_life(), Shape::Dot);
        Self { x, y, size, alpha, angle: 0.0, born: 0.0, life, seed: 0.0, color, shape, soft_idx: 0, glow: 0 }
    }
}

fn opaque() -> f32 {
    1.0
}

fn usual_life() -> f32 {
    4.0
}

/// The outline of a mark. A document names it, and a package stores its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// A disc.
    #[default]
    Dot = 0,
    /// A disc that is stretched along the mark's angle.
    Streak = 1,
    /// A hollow circle.
    Ring = 2,
}

impl Shape {
    /// Every shape, by its number.
    pub const ALL: [Self; 3] = [Self::Dot, Self::Streak, Self::Ring];
}
