//! Drops, rain, bubbles and ripples, and their normal maps.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::shapes::{Spot, bell, noise, ramp, random, white};

/// A rounded body of water at one spot.
pub(crate) struct Surface {
    /// The way that it leans, with a length of up to 1.
    lean: Vec2,
    cover: f32,
}

impl Surface {
    /// A dome over the points where `offset` is shorter than 1, with an edge `blur` wide.
    fn dome(offset: Vec2, blur: f32) -> Self {
        Self { lean: offset.clamp_length_max(1.0), cover: ramp(1.0, 1.0 - blur, offset.length()) }
    }

    pub fn color(self) -> Vec4 {
        white(self.cover)
    }

    /// Laid out as the editor stores normal maps: x in alpha, y in green and the mask in red.
    pub fn normal(self) -> Vec4 {
        let up = (1.0 - self.lean.length_squared()).max(0.0).sqrt();
        let encoded = self.lean.extend(up) * 0.5 + 0.5;
        Vec4::new(self.cover, encoded.y, encoded.z, encoded.x)
    }
}

/// A falling drop, four times as long as wide: its head at the top, and a tail that thins away.
pub(crate) fn drop(spot: Spot) -> Surface {
    let tail = ramp(0.15, 1.15, spot.uv.y);
    let head = (0.18 - spot.uv.y).max(0.0) / 0.18;
    let dome = Surface::dome(Vec2::new(spot.at.x / (0.9 - 0.6 * tail), head), 0.7);
    Surface { cover: dome.cover * ramp(1.0, 0.1, spot.uv.y), ..dome }
}

/// A drop on glass, different in each frame.
pub(crate) fn bead(spot: Spot) -> Surface {
    let size = 0.3 + 0.3 * random(UVec2::new(spot.frame, 0), 11);
    let outline = size * (0.8 + 0.4 * noise(Vec2::new(spot.at.to_angle() / TAU, 0.0), 4, spot.frame));
    Surface::dome(spot.at / outline, 0.2)
}

/// A ball that fills its cell.
pub(crate) fn lens(spot: Spot) -> Surface {
    Surface::dome(spot.at / 0.97, 0.1)
}

/// Circular waves, `count` of them across the radius.
pub(crate) fn ripple(spot: Spot, count: f32) -> Surface {
    let band = bell(spot.radius - 0.65, 0.2) * ramp(1.0, 0.85, spot.radius);
    let (slope, crest) = ((spot.radius - 0.65) * count * TAU).sin_cos();
    Surface { lean: spot.at / spot.radius * slope * band, cover: band * (0.5 + 0.5 * crest) }
}

/// A soap bubble: a bright rim and a glint.
pub(crate) fn bubble(spot: Spot) -> Vec4 {
    let film = (0.08 + 0.7 * ramp(0.55, 1.0, spot.radius).powi(2)) * ramp(0.95, 0.87, spot.radius);
    let glint = bell(spot.at.distance(Vec2::new(-0.35, 0.42)), 0.14);
    Vec3::new(0.85, 0.93, 1.0).lerp(Vec3::ONE, glint).extend(film + 0.85 * glint)
}

/// A curtain of thin streaks.
pub(crate) fn rain(spot: Spot) -> Vec4 {
    let column = (spot.uv.x * 64.0) as u32;
    let chance = |index| random(UVec2::new(column, index), 13);
    let streak = bell((spot.uv.y * 2.0 + chance(0)).fract() - 0.5, 0.06 + 0.1 * chance(1));
    let thin = bell((spot.uv.x * 64.0).fract() - 0.5, 0.3);
    white(0.5 * chance(2).powi(2) * streak * thin * ramp(1.0, 0.6, spot.at.abs().max_element()))
}
