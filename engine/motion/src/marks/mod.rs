//! Where each mark is, and how it looks, at any time.

mod dice;
mod paint;
mod sky;

use std::f32::consts::TAU;

use dice::Dice;
use emberglass_painting::behavior::Behavior;
use emberglass_painting::package::{Animated, Instance, PATH_POINTS, Stroke};
use emberglass_painting::{Mark, Package};
use glam::{DVec2, Vec2, Vec3};
pub use sky::{BRIGHT_FAMILIES, DISTANT_FAMILIES, StarFamily};

use crate::curve::direction;
use crate::knobs::knobs;
use crate::{Clock, Knobs, Rate};

/// A mark at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Its middle.
    pub position: Vec2,
    /// The unit vector that a streak lies along.
    pub heading: Vec2,
    /// Its diameter.
    pub size: f32,
    /// From 0 to 1, before its layer's opacity.
    pub alpha: f32,
    /// Not multiplied by alpha.
    pub color: Vec3,
}

impl Pose {
    /// The mark as it was painted.
    pub fn at_rest(mark: &Mark) -> Self {
        let (position, heading) = (Vec2::new(mark.x, mark.y), direction(mark.angle * (1.0 / TAU)));
        Self { position, heading, size: mark.size, alpha: mark.alpha, color: color(mark.color) }
    }

    fn moved(self, offset: Vec2) -> Self {
        Self { position: self.position + offset, ..self }
    }

    fn turned(self, turns: f32) -> Self {
        Self { heading: direction(turns).rotate(self.heading), ..self }
    }

    fn scaled(self, size: f32, alpha: f32) -> Self {
        Self { size: self.size * size, alpha: self.alpha * alpha, ..self }
    }

    fn tinted(self, color: Vec3, share: f32) -> Self {
        Self { color: self.color.lerp(color, share), ..self }
    }
}

fn color(bytes: [u8; 3]) -> Vec3 {
    Vec3::from(bytes.map(f32::from)) / 255.0
}

/// All that a stroke's marks share. It never changes, so it is a row of a data texture.
#[derive(Clone, Debug, PartialEq)]
pub struct StrokeMotion {
    /// Which motion.
    pub behavior: Behavior,
    /// Its parameters.
    pub knobs: Knobs,
    /// The rate of a cycle that follows from several numbers: a trip along the path, or a nebula's loop.
    pub lap: Rate,
    /// The stroke's seed.
    pub seed: f32,
    /// The point that it turns about, or zero.
    pub center: Vec2,
    /// How many marks it has.
    pub count: u32,
    /// Its path, if it has one, and that path's index in the package's table.
    pub path: Option<(usize, Box<[Vec2; PATH_POINTS]>)>,
    /// The distance within which its marks are linked, or zero.
    pub links: f32,
}

/// What a motion starts from.
struct Subject<'a> {
    stroke: &'a StrokeMotion,
    instance: &'a Instance,
    rest: Pose,
    dice: Dice,
    clock: Clock,
}

impl StrokeMotion {
    /// One for each stroke.
    pub fn all(package: &Package) -> Vec<Self> {
        let mut rows = 0..;
        let strokes = package.strokes();
        strokes.map(|(stroke, own)| Self::new(stroke, own.path().and_then(|path| Some((rows.next()?, path))))).collect()
    }

    fn new(stroke: &Stroke, path: Option<(usize, [Vec2; PATH_POINTS])>) -> Self {
        let behavior = stroke.resolve().expect("a package is valid");
        let params = &stroke.params;
        let lap = match (behavior, &path) {
            (Behavior::CurveCurrent, Some((_, path))) => {
                let length: f64 = path.windows(2).map(|pair| pair[0].as_dvec2().distance(pair[1].as_dvec2())).sum();
                params["speed"] / length.max(1.0)
            }
            (Behavior::PhotoNebulaBreath2, _) => {
                1.0 / (params["darkRest"] + params["fadeIn"] + params["brightHold"] + params["fadeOut"])
            }
            _ => 0.0,
        };
        Self {
            behavior,
            knobs: knobs(behavior, params),
            lap: Rate::hertz(lap),
            seed: stroke.seed as f32,
            center: DVec2::from(stroke.center.unwrap_or_default()).as_vec2(),
            count: stroke.count,
            path: path.map(|(row, path)| (row, Box::new(path))),
            links: stroke.links.unwrap_or_default() as f32,
        }
    }

    /// Five RGBA32F texels, with every integer exact: behaviour, lap, seed and count; centre, path index and link
    /// distance; and the knobs.
    pub fn texels(&self) -> [[f32; 4]; 5] {
        let row = self.path.as_ref().map_or(0, |(row, _)| *row);
        let knobs = self.knobs.as_chunks().0;
        let identity = [self.behavior as u8 as f32, self.lap.0 as f32, self.seed, self.count as f32];
        [identity, [self.center.x, self.center.y, row as f32, self.links], knobs[0], knobs[1], knobs[2]]
    }

    /// One of the stroke's marks at its layer's time. `photo` gives the photograph's colour at any point.
    pub fn pose(&self, instance: &Instance, clock: Clock, photo: impl Fn(Vec2) -> Vec3) -> Pose {
        let dice = Dice::new(instance.mark.seed, instance.index);
        let subject = Subject { stroke: self, instance, rest: Pose::at_rest(&instance.mark), dice, clock };
        match self.behavior {
            Behavior::LissajousHeartbeat => subject.lissajous_heartbeat(),
            Behavior::Twinkle => subject.twinkle(),
            Behavior::Galaxy => subject.galaxy(),
            Behavior::Firefly => subject.firefly(),
            Behavior::ColorLiquifySplash => subject.splash(),
            Behavior::ColorLiquifyBreakout => subject.breakout(),
            Behavior::CurveCurrent => subject.curve_current(),
            Behavior::Ripple => subject.ripple(photo),
            Behavior::Growth => subject.growth(photo),
            Behavior::DistantStars => subject.distant_star(),
            Behavior::NaturalBrightStars => subject.bright_star(),
            Behavior::PhotoNebulaBreath => subject.nebula(),
            Behavior::PhotoNebulaBreath2 => subject.looping_nebula(),
            Behavior::AzimuthArc => subject.arc(),
            // No valid stroke has these.
            Behavior::LiquidWarp
            | Behavior::WaterCurrent
            | Behavior::SourceVeil
            | Behavior::CelestialFall
            | Behavior::SwimmingCutout => subject.rest,
        }
    }
}

impl Subject<'_> {
    /// The turns of the mark's own oscillator of this number, at about the rate in a knob.
    fn own(&self, number: u32, knob: f32) -> f32 {
        self.dice.own(number, Rate::from_knob(knob), self.clock)
    }
}
