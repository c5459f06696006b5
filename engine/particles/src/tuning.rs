//! An object's overrides as one of its systems takes them.

use emberglass_formats::particle::{CONTROL_POINTS, Initializer, Look, ParticleSystem};
use glam::{Vec3, Vec4};

use crate::Overrides;

/// The factors that one system applies.
pub(crate) struct Tuning {
    pub size: f32,
    pub speed: f32,
    pub lifetime: f32,
    pub count: f32,
    /// Multiplies colour and alpha.
    pub tint: Vec4,
    /// Moves the colours given at birth.
    pub birth_shift: Shift,
    /// Moves the colours of `colorchange`, in a system that gives none at birth.
    pub change_shift: Shift,
    pub control_points: [Option<Vec3>; CONTROL_POINTS],
}

impl Tuning {
    pub fn new(system: &ParticleSystem, overrides: &Overrides) -> Self {
        let follows = system.follows;
        let taken = |follows, value| if follows { factor(value) } else { 1.0 };
        let color = overrides.color.filter(|color| follows.color && color.is_finite());
        let birth_color = system.initializers.iter().find_map(|initializer| match initializer {
            Initializer::Color(random) => Some(random.span.at(0.5)),
            _ => None,
        });
        let change_color = system.looks.iter().find_map(|look| match look.action {
            Look::Color(change) if birth_color.is_none() => Some(change.value.from),
            _ => None,
        });
        let shift = |own: Option<Vec3>| Shift(color.zip(own).map(|(to, from)| to_hsv(to) - to_hsv(from)));
        let multiplies = overrides.color_multiplies || birth_color.or(change_color).is_none();
        Self {
            size: taken(follows.size, overrides.size),
            speed: taken(follows.speed, overrides.speed),
            lifetime: taken(follows.lifetime, overrides.lifetime),
            count: taken(follows.count, overrides.count),
            tint: color.filter(|_| multiplies).unwrap_or(Vec3::ONE).extend(factor(overrides.alpha)),
            birth_shift: shift(birth_color),
            change_shift: shift(change_color),
            control_points: overrides.control_points,
        }
    }
}

/// An override that a script has made meaningless changes nothing.
pub(crate) fn factor(value: f32) -> f32 {
    if value.is_finite() { value } else { 1.0 }
}

/// A step in hue, saturation and value.
#[derive(Clone, Copy)]
pub(crate) struct Shift(Option<Vec3>);

impl Shift {
    pub fn apply(self, color: Vec3) -> Vec3 {
        self.0.map_or(color, |shift| from_hsv(to_hsv(color) + shift))
    }
}

/// Hue is in sixths of a turn.
fn to_hsv(color: Vec3) -> Vec3 {
    let value = color.max_element();
    let chroma = value - color.min_element();
    if chroma <= 0.0 || value <= 0.0 {
        return Vec3::Z * value;
    }
    let top = color.max_position();
    let hue = 2.0 * top as f32 + (color[(top + 1) % 3] - color[(top + 2) % 3]) / chroma;
    Vec3::new(hue, chroma / value, value)
}

fn from_hsv(hsv: Vec3) -> Vec3 {
    let around = (hsv.x + Vec3::new(0.0, 4.0, 2.0)).rem_euclid(Vec3::splat(6.0));
    let pure = ((around - 3.0).abs() - 1.0).clamp(Vec3::ZERO, Vec3::ONE);
    Vec3::ONE.lerp(pure, hsv.y.clamp(0.0, 1.0)) * hsv.z.clamp(0.0, 1.0)
}
