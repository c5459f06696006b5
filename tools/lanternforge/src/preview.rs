//! A sprite before a wall, lit through the real table.

use crate::raster::{Inked, Raster, Rect};
use anyhow::{Result, ensure};
use emberglass_palette::{Ink, Lut, Palette, Ramp, Zones};
use glam::{IVec2, ivec2};

/// The side of a tile.
const TILE: i32 = 8;
/// How many shades darker a wall is than the same tile as a floor.
const WALL_SHIFT: i8 = -2;
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// The shades of the tile that stands in for an atlas.
const BRICKS: [&[u8; 8]; 8] =
    [b"44444442", b"43333332", b"33333332", b"22222222", b"44424444", b"33324333", b"33323333", b"22222222"];

/// What shines on a preview.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Light {
    /// Warm light from the upper left
    Hearth,
    /// Cool light from the upper right
    Wisp,
    /// The zone's ambient light alone
    Dark,
}

impl Light {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Hearth, Self::Wisp, Self::Dark];

    /// The dithered warm and cool levels at a pixel of a scene.
    fn levels(self, at: IVec2, scene: IVec2) -> [u8; 2] {
        let level = |lamp: IVec2| {
            let falloff = 1.0 - (at - lamp).as_dvec2().length() / scene.as_dvec2().length();
            let dither = f64::from(BAYER[at.y as usize % 4][at.x as usize % 4]) / 16.0 - 0.47;
            (8.0 * falloff + dither).clamp(0.0, 7.0) as u8
        };
        match self {
            Self::Hearth => [level(scene / 4), 0],
            Self::Wisp => [0, level(scene * ivec2(3, 1) / 4)],
            Self::Dark => [0, 0],
        }
    }
}

/// A zone's tiles and lighting.
pub struct Stage {
    lut: Lut,
    zone: usize,
    tiles: Vec<Raster<Ink>>,
}

impl Stage {
    /// The zone with this number, built of an atlas's solid 8x8 tiles, or else of bricks in the zone's main ramp.
    pub fn new(palette: &Palette, zones: &Zones, zone: usize, atlas: Option<&Inked>) -> Result<Self> {
        let tiles = atlas.map_or_else(|| vec![bricks(zones[zone].ramps[0])], solid_tiles);
        ensure!(!tiles.is_empty(), "the atlas has no solid {TILE}x{TILE} tile");
        Ok(Self { lut: Lut::new(palette, zones), zone, tiles })
    }

    /// The median shade of the wall.
    pub fn wall_shade(&self) -> u8 {
        median_shade(self.tiles.iter().flat_map(Raster::values).map(|ink| ink.shifted(WALL_SHIFT)))
    }

    /// The sprite standing on a floor, under one light. `emissive` gives each of its pixels' flags in turn.
    pub fn render(&self, sprite: &Inked, emissive: impl Iterator<Item = bool>, light: Light) -> Inked {
        let emissive = Raster::new(sprite.size(), emissive.take(sprite.values().len()).collect());
        let size = (sprite.size() + 3 * TILE - 1) / TILE * TILE;
        let floor = size.y - TILE;
        let origin = ivec2((size.x - sprite.size().x) / 2, floor - sprite.size().y);
        Inked::from_fn(size, |at| {
            let tile = self.tiles[(at / TILE).dot(ivec2(1, 3)) as usize % self.tiles.len()][at % TILE];
            let albedo = match sprite.ink(at - origin) {
                Some(ink) if emissive[at - origin] => return Some(ink),
                Some(ink) => ink,
                None if at.y < floor => tile.shifted(WALL_SHIFT),
                None => tile,
            };
            let [warm, cool] = light.levels(at, size);
            Some(self.lut.light(albedo, self.zone, warm, cool))
        })
    }
}

/// The shade that half of the inks are at or under.
pub fn median_shade(inks: impl Iterator<Item = Ink>) -> u8 {
    let mut shades: Vec<u8> = inks.map(Ink::shade).collect();
    shades.sort_unstable();
    shades.get(shades.len() / 2).copied().unwrap_or_default()
}

fn bricks(ramp: Ramp) -> Raster<Ink> {
    Raster::from_fn(IVec2::splat(TILE), |at| ramp.shade(BRICKS[at.y as usize][at.x as usize] - b'0'))
}

fn solid_tiles(atlas: &Inked) -> Vec<Raster<Ink>> {
    let size = IVec2::splat(TILE);
    let solid = |cell: IVec2| {
        let inks = Rect { origin: cell * TILE, size }.points().map(|at| atlas[at]).collect::<Option<_>>()?;
        Some(Raster::new(size, inks))
    };
    Rect { origin: IVec2::ZERO, size: atlas.size() / TILE }.points().filter_map(solid).collect()
}
