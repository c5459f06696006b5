//! Fields that move or fade the photograph, pixel by pixel.

use std::collections::VecDeque;

use emberglass_painting::behavior::Behavior;
use emberglass_painting::package::{Animated, Canvas, Warp};
use emberglass_painting::{Cause, Mask};
use glam::{IVec2, Vec2};

use crate::curve::{lap, mix, plateau, smoothstep, wave};
use crate::knobs::knobs;
use crate::{Clock, Knobs, Rate};

/// What happens to the photograph at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The point shows the photograph's colour at itself minus this, clamped to the canvas.
    pub displacement: Vec2,
    /// What the photograph's alpha is multiplied by.
    pub opacity: f32,
}

impl Effect {
    /// The photograph as it is.
    pub const NONE: Self = Self { displacement: Vec2::ZERO, opacity: 1.0 };

    /// With another field's effect, at its layer's opacity. Fields are independent: a veil never calms a current.
    pub fn and(self, other: Self, layer_opacity: f32) -> Self {
        let opacity = self.opacity * mix(1.0, other.opacity, layer_opacity);
        Self { displacement: self.displacement + other.displacement * layer_opacity, opacity }
    }
}

/// All that changes in a field from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Its layer's time.
    pub clock: Clock,
    /// How far down a veil is, from 0 to 1.
    pub hidden: f32,
}

/// A warp, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Field {
    /// Which motion.
    pub behavior: Behavior,
    /// Its parameters.
    pub knobs: Knobs,
    /// The size of the canvas.
    pub canvas: Vec2,
    /// The corners of the box around the painted cells, or of the canvas when there are none.
    pub painted: [Vec2; 2],
    /// An RG8 texture of [`Mask::GRID`]: the coverage, and the depth inside the painted area.
    pub texels: Vec<[u8; 2]>,
}

impl Field {
    /// It succeeds for every warp of a valid package.
    pub fn new(warp: &Warp, canvas: Canvas) -> Result<Self, Cause> {
        let (behavior, cells) = (warp.resolve()?, warp.mask.decode()?);
        let canvas = Vec2::new(canvas.width as f32, canvas.height as f32);
        let painted = Mask::painted_box(&cells).unwrap_or([Vec2::ZERO, Vec2::ONE]).map(|corner| corner * canvas);
        let texels = cells.iter().zip(depths(&cells)).map(|(&coverage, depth)| [coverage, depth]).collect();
        Ok(Self { behavior, knobs: knobs(behavior, &warp.params), canvas, painted, texels })
    }

    /// The uniforms for its layer's time.
    pub fn moment(&self, seconds: f64) -> Moment {
        let [shown_hold, fade_out, hidden_hold, fade_in, ..] = self.knobs;
        let times = [shown_hold, fade_out, hidden_hold, fade_in];
        let hidden = match self.behavior {
            Behavior::SourceVeil => plateau(lap(seconds / times.map(f64::from).iter().sum::<f64>()), times),
            _ => 0.0,
        };
        Moment { clock: Clock::at(seconds), hidden }
    }

    /// Its effect at a point of the canvas. Drawn at another size, both the point and the displacement scale with it.
    pub fn effect(&self, point: Vec2, moment: Moment) -> Effect {
        let [coverage, depth] = self.sample(point).to_array();
        let displaced = |unit: Vec2| Effect { displacement: unit * (self.knobs[0] * coverage), opacity: 1.0 };
        match self.behavior {
            Behavior::LiquidWarp => displaced(self.liquid(point, moment.clock)),
            Behavior::WaterCurrent => displaced(Vec2::Y * self.current(point.x, moment.clock)),
            _ => {
                let [_, _, _, _, floor, feather, ..] = self.knobs;
                let veiled = moment.hidden * coverage * smoothstep(0.0, feather, depth);
                Effect { opacity: mix(1.0, floor, veiled), ..Effect::NONE }
            }
        }
    }

    fn liquid(&self, point: Vec2, clock: Clock) -> Vec2 {
        let Vec2 { x: u, y: v } = point / self.knobs[1];
        let flow = |sixty_fourths| self.flow(sixty_fourths, clock);
        Vec2::new(
            0.6 * wave(v + flow(64)) + 0.4 * wave(0.5 * (u + v) - flow(48)),
            0.6 * wave(u - flow(64) + 0.25) + 0.4 * wave(0.5 * (u - v) + flow(40)),
        )
    }

    /// Both sides of the painted box are pinned, so that the moving picture opens no crack there.
    fn current(&self, x: f32, clock: Clock) -> f32 {
        let [left, right] = self.painted.map(|corner| corner.x);
        let pin = wave(((x - left) / (right - left)).clamp(0.0, 1.0) / 2.0);
        let u = x / self.knobs[1];
        pin * (0.61 * wave(u - self.flow(64, clock)) + 0.39 * wave(0.47 * u + self.flow(47, clock)))
    }

    fn flow(&self, sixty_fourths: i32, clock: Clock) -> f32 {
        clock.phase(Rate::from_knob(self.knobs[2]).times(sixty_fourths)).turns()
    }

    /// Bilinear, and clamped. A sampler's weights may have only eight bits, so to match this a shader mixes four fetches.
    fn sample(&self, point: Vec2) -> Vec2 {
        let grid = Mask::GRID.as_ivec2();
        let place = point / self.canvas * grid.as_vec2() - 0.5;
        let (corner, share) = (place.floor().as_ivec2(), place - place.floor());
        let fetch = |x, y| {
            let cell = corner.saturating_add(IVec2::new(x, y)).clamp(IVec2::ZERO, grid - 1);
            Vec2::from(self.texels[index_of(cell)].map(f32::from)) / 255.0
        };
        fetch(0, 0).lerp(fetch(1, 0), share.x).lerp(fetch(0, 1).lerp(fetch(1, 1), share.x), share.y)
    }
}

fn index_of(cell: IVec2) -> usize {
    (cell.y * Mask::GRID.x as i32 + cell.x) as usize
}

/// Each cell's steps from an unpainted one, scaled so that the deepest is 255. The canvas's own edge is not an edge.
fn depths(cells: &[u8]) -> impl Iterator<Item = u8> {
    let mut steps: Vec<_> = cells.iter().map(|&coverage| (coverage == 0).then_some(0_u32)).collect();
    let mut queue: VecDeque<_> = (0..cells.len()).filter(|&index| cells[index] == 0).map(|it| (it, 0)).collect();
    while let Some((index, taken)) = queue.pop_front() {
        for step in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
            let cell = Mask::cell(index).as_ivec2() + step;
            if cell.as_uvec2().cmplt(Mask::GRID).all() && steps[index_of(cell)].is_none() {
                steps[index_of(cell)] = Some(taken + 1);
                queue.push_back((index_of(cell), taken + 1));
            }
        }
    }
    let deepest = steps.iter().flatten().fold(1, |deepest, &taken| taken.max(deepest));
    steps.into_iter().map(move |taken| taken.map_or(255, |taken| (taken * 255 / deepest) as u8))
}
