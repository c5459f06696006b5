//! Images that move as one object. There is one to a layer, so the CPU places it and a shader gets a matrix.

use std::f32::consts::TAU;

use emberglass_painting::Cause;
use emberglass_painting::behavior::{Behavior, Params};
use emberglass_painting::package::{Alive, Animated};
use glam::{Affine2, DVec2, Mat2, Vec2};

use crate::curve::{direction, fade_ends, lap, smoothstep, wave};

/// An alive layer at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// From a point of the image, stretched over the canvas, to where it is drawn.
    pub transform: Affine2,
    /// From 0 to 1, before its layer's opacity.
    pub alpha: f32,
}

/// An alive layer, ready to be placed.
#[derive(Clone, Debug)]
pub struct AliveMotion {
    behavior: Behavior,
    params: Params,
    center: Vec2,
    scale: f32,
}

impl AliveMotion {
    /// It succeeds for every alive layer of a valid package.
    pub fn new(alive: &Alive) -> Result<Self, Cause> {
        let (center, scale) = (DVec2::from(alive.center).as_vec2(), alive.scale.unwrap_or(1.0) as f32);
        Ok(Self { behavior: alive.resolve()?, params: alive.params.clone(), center, scale })
    }

    /// Where it is at its layer's time.
    pub fn at(&self, seconds: f64) -> Placement {
        let (offset, shape, alpha) = match self.behavior {
            Behavior::SwimmingCutout => self.swim(seconds),
            _ => self.fall(seconds),
        };
        let shape = shape * self.scale;
        let transform = Affine2::from_mat2_translation(shape, self.center - shape * self.center + offset);
        Placement { transform, alpha }
    }

    /// At time 0 every layer is where it was cut from, whatever its start.
    fn fall(&self, seconds: f64) -> (Vec2, Mat2, f32) {
        let start = self.params["start"];
        let fallen = lap(seconds / self.params["cycle"] + start);
        let alpha = fade_ends(fallen, self.param("fadeIn"), self.param("fadeOut"));
        (Vec2::Y * (self.param("travel") * (fallen - lap(start))), Mat2::IDENTITY, alpha)
    }

    fn swim(&self, seconds: f64) -> (Vec2, Mat2, f32) {
        let lap_turns = lap(seconds / self.params["cycle"]);
        let offset = Vec2::new(self.param("range") * wave(lap_turns), self.param("bob") * wave(2.0 * lap_turns));
        let facing = 2.0 * smoothstep(-0.25, 0.25, wave(lap_turns + 0.25)) - 1.0;
        let axis = direction(self.param("wag") * wave(lap(seconds * self.params["wagRate"])) / TAU);
        (offset, Mat2::from_cols(axis * facing, axis.perp()), 1.0)
    }

    fn param(&self, name: &str) -> f32 {
        self.params[name] as f32
    }
}
