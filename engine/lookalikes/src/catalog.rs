//! Which stand-in each stock name gets.

use glam::{Vec3, Vec4, vec3};

use crate::shapes::{Spot, clouds, gray, ramp, random};
use crate::{Lookalike, light, nature, vapor, water};

/// `name` is in lower case.
pub(crate) fn find(name: &str) -> Option<Lookalike> {
    match name.split_once('/')? {
        ("util", name) => utility(name),
        ("gradient", name) => Some(gradient(name)),
        ("particle", name) if name.contains("normal") => Some(normal_map(name)),
        ("particle", name) => Some(match name.split_once('/') {
            Some((family, name)) => member(family, name),
            None => basic(name),
        }),
        _ => None,
    }
}

/// A clamped picture without mip levels.
fn picture(width: u32, height: u32, paint: fn(Spot) -> Vec4) -> Lookalike {
    Lookalike { width, height, repeat: false, mips: false, sheet: None, exact: false, framed: false, paint }
}

/// A particle that is drawn large, or is smooth enough to be drawn small without mip levels.
fn soft(width: u32, height: u32, paint: fn(Spot) -> Vec4) -> Lookalike {
    Lookalike { framed: true, ..picture(width, height, paint) }
}

/// A particle that may be drawn far smaller than its texture.
fn fine(width: u32, height: u32, paint: fn(Spot) -> Vec4) -> Lookalike {
    Lookalike { mips: true, ..soft(width, height, paint) }
}

impl Lookalike {
    /// Makes this the cell of a sprite sheet.
    fn frames(self, columns: u32, rows: u32) -> Self {
        Self { width: self.width * columns, height: self.height * rows, sheet: Some((columns, rows)), ..self }
    }
}

fn utility(name: &str) -> Option<Lookalike> {
    let tile = |side, paint| Lookalike { repeat: true, ..picture(side, side, paint) };
    let flat = |paint| Lookalike { exact: true, ..tile(1, paint) };
    Some(match name {
        "white" => flat(|_| gray(1.0)),
        "black" => flat(|_| gray(0.0)),
        "noflow" => flat(|_| Vec4::new(127.0, 127.0, 0.0, 255.0) / 255.0),
        "flatnormal" => flat(|_| Vec4::new(1.0, 0.5, 1.0, 0.5)),
        _ if name.contains("clouds") || name.contains("perlin") => {
            tile(256, |spot| gray(0.5 + (clouds(spot.uv, 4, 5, 40) - 0.5) * 1.5))
        }
        _ if name.contains("noise") || name.starts_with("uniform") => {
            tile(256, |spot| Vec3::from([1, 2, 3].map(|seed| random((spot.uv * 256.0).as_uvec2(), seed))).extend(1.0))
        }
        _ => return None,
    })
}

fn gradient(name: &str) -> Lookalike {
    match name {
        "blend_gradient" => picture(128, 128, |spot| gray(spot.radius / std::f32::consts::SQRT_2)),
        "blend_gradient_reverse" => picture(128, 128, |spot| gray(1.0 - spot.radius / std::f32::consts::SQRT_2)),
        "gradient_iridescent" => picture(128, 1, light::iridescence),
        "gradient_ferro_fluid" => picture(128, 1, |spot| gray(0.02 + 0.9 * ramp(0.55, 1.0, spot.uv.x))),
        _ => picture(128, 1, |spot| gray(spot.uv.x)),
    }
}

/// Each has the layout of the texture that it goes with.
fn normal_map(name: &str) -> Lookalike {
    let map = match name {
        "drop_normal" => fine(16, 64, |spot| water::drop(spot).normal()),
        "water/rain_drops_sheet_normal" => fine(32, 32, |spot| water::bead(spot).normal()).frames(4, 4),
        "normal_ring_smooth" => soft(64, 64, |spot| water::ripple(spot, 1.2).normal()),
        "normal_splash" => fine(128, 128, |spot| water::ripple(spot, 5.0).normal()),
        _ => fine(64, 64, |spot| water::lens(spot).normal()),
    };
    Lookalike { framed: false, ..map }
}

fn basic(name: &str) -> Lookalike {
    match name {
        "halo_2" => fine(64, 64, |spot| light::spark(spot, 0.14, 0.35)),
        "halo_3" => fine(64, 64, light::ringed_spark),
        "halo_4" => fine(128, 128, |spot| light::spark(spot, 0.065, 0.18)),
        "halo_5" | "ring" => fine(64, 64, |spot| light::ring(spot, 0.2)),
        "halo_6" => fine(64, 64, |spot| light::disc(spot, 0.58)),
        "sharp_halo" => fine(64, 64, |spot| water::lens(spot).color()),
        "chromaticdot" => fine(32, 32, light::chromatic_dot),
        "drop" => fine(16, 64, |spot| water::drop(spot).color()),
        _ => fine(64, 64, light::halo),
    }
}

fn member(family: &str, name: &str) -> Lookalike {
    match (family, name) {
        ("fog", "fog1") => soft(128, 128, |spot| vapor::fog(spot, 0.38, 0.52, 1)),
        ("fog", _) => soft(128, 128, |spot| vapor::fog(spot, 0.15, 0.34, 9)),
        ("smoke", _) => soft(128, 128, vapor::smoke),
        ("fire", "fire2") => soft(64, 64, |spot| vapor::fire(spot, 31)).frames(4, 4),
        ("fire", _) => soft(64, 64, |spot| vapor::fire(spot, 37)).frames(4, 4),
        ("debris", _) => fine(32, 32, nature::debris).frames(4, 2),
        ("light", "light_shafts_1" | "light_shafts_2") => soft(128, 256, |spot| light::shafts(spot, 0.45, 0.4, 3)),
        ("light", "light_shafts_5") => soft(128, 128, light::rays),
        ("light", "light_shafts_3" | "light_shafts_6") => soft(64, 256, |spot| light::shafts(spot, 0.22, 0.5, 6)),
        ("light", _) if name.starts_with("light_shafts") => soft(128, 256, |spot| light::shafts(spot, 0.15, 0.6, 1)),
        ("light" | "shape", _) => fine(256, 256, light::flare),
        ("beam", "beam_2") => fine(32, 128, |spot| light::beam(spot, 0.1, 0.1)),
        ("beam", "beam_2_fade") => fine(32, 128, |spot| light::beam(spot, 0.1, 0.5)),
        ("beam", _) => fine(32, 128, |spot| light::beam(spot, 0.4, 0.15)),
        ("lightning", _) => fine(128, 128, light::lightning).frames(2, 2),
        ("nature", "rosepetals") => fine(32, 32, nature::petal).frames(4, 2),
        ("nature", _) if name.starts_with("leaves") => fine(32, 32, leaf(name)).frames(8, 4),
        ("nature", _) if name.starts_with("rain") => fine(256, 256, water::rain),
        ("water", "rain_drops_sheet") => fine(32, 32, |spot| water::bead(spot).color()).frames(4, 4),
        ("water", _) => fine(128, 128, |spot| water::ripple(spot, 5.0).color()),
        ("bubbles", _) => fine(64, 64, water::bubble),
        ("misc", "wave") | ("magic", _) => soft(128, 128, |spot| light::ring(spot, 0.1)),
        _ => fine(64, 64, light::halo),
    }
}

fn leaf(name: &str) -> fn(Spot) -> Vec4 {
    const GREEN: Vec3 = vec3(0.33, 0.52, 0.16);
    const LIME: Vec3 = vec3(0.58, 0.7, 0.25);
    const GOLD: Vec3 = vec3(0.93, 0.7, 0.22);
    const RUST: Vec3 = vec3(0.8, 0.36, 0.12);
    match name {
        "leaves1" => |spot| nature::leaf(spot, 0.55, RUST, GOLD),
        "leaves2" => |spot| nature::leaf(spot, 0.45, GOLD, RUST),
        "leaves3" | "leaves4" => |spot| nature::leaf(spot, 0.6, GOLD, GOLD),
        "leaves5" => |spot| nature::leaf(spot, 0.45, RUST, RUST),
        "leaves6" => |spot| nature::leaf(spot, 0.45, LIME, GOLD),
        "leaves8" => |spot| nature::leaf(spot, 0.3, GREEN, LIME),
        _ => |spot| nature::leaf(spot, 0.5, GREEN, LIME),
    }
}
