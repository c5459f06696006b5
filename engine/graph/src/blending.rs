//! What the blending and storage hardware does to a colour, on ranges and on kernel values.

use crate::algebra::{MISSING, channels, steps};
use crate::blend::{ADDITIVE, KEEP, OVER, REPLACE, TRANSLUCENT};
use emberglass_device::{Blend, BlendFactor, BlendFactors, Format};
use emberglass_kernel::{Builder, Interval, Value};
use std::array::from_fn;
use std::ops::Index;

/// Bounds on the four channels of a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ColorRange(pub [Interval; 4]);

impl Index<usize> for ColorRange {
    type Output = Interval;

    fn index(&self, channel: usize) -> &Interval {
        &self.0[channel]
    }
}

impl ColorRange {
    pub const ANY: Self = Self([Interval::ALL; 4]);

    pub fn point(color: [f32; 4]) -> Self {
        Self(color.map(Interval::point))
    }

    /// All that a format can hold.
    pub fn of_format(format: Format) -> Self {
        Self::ANY.stored(format)
    }

    pub fn as_point(self) -> Option<[f32; 4]> {
        let [r, g, b, a] = self.0.map(Interval::as_point);
        Some([r?, g?, b?, a?])
    }

    pub fn hull(self, other: Self) -> Self {
        Self(from_fn(|channel| self[channel].hull(other[channel])))
    }

    /// A shader's output as the blender receives it.
    pub fn clamped(self, format: Format) -> Self {
        if steps(format).is_some() { Self(self.0.map(|range| range.clamped(Interval::UNIT))) } else { self }
    }

    /// As it reads back from a target.
    pub fn stored(self, format: Format) -> Self {
        let clamped = self.clamped(format);
        Self(from_fn(|channel| match (clamped[channel], steps(format)) {
            _ if channel >= channels(format) => Interval::point(MISSING[channel]),
            (Interval { lo, hi }, Some(steps)) => {
                let round = |value: f32| (value * steps[channel]).round() / steps[channel];
                Interval::new(round(lo), round(hi))
            }
            (range, None) => range,
        }))
    }

    /// The target after this clamped colour has been drawn on it.
    pub fn drawn_on(self, target: Self, blend: Option<Blend>, format: Format) -> Self {
        let alpha = self[3];
        let weight = |factor| match factor {
            BlendFactor::Zero => Interval::point(0.0),
            BlendFactor::One => Interval::point(1.0),
            BlendFactor::SourceAlpha => alpha,
            BlendFactor::OneMinusSourceAlpha => Interval::point(1.0) + -alpha,
        };
        let blended = from_fn(|channel| {
            let (factors, source, target) = (factors_of(blend, channel), self[channel], target[channel]);
            let sum = source * weight(factors.source) + target * weight(factors.target);
            // The two weights sum to 1 in these cases, which plain interval arithmetic cannot see.
            match factors {
                _ if !alpha.within(Interval::UNIT) => sum,
                TRANSLUCENT => sum.clamped(source.hull(target)),
                OVER if channel == 3 => sum.clamped(Interval::point(1.0).hull(target)),
                _ => sum,
            }
        });
        Self(blended).stored(format)
    }

    /// Whether drawing this clamped colour on `target` changes nothing.
    pub fn is_idle(self, target: Self, blend: Option<Blend>, format: Format) -> bool {
        let is_transparent = self[3].as_point() == Some(0.0);
        let result = self.drawn_on(target, blend, format);
        (0..4).all(|channel| {
            let is_zero = self[channel].as_point() == Some(0.0);
            let is_untouched = match factors_of(blend, channel) {
                KEEP => true,
                TRANSLUCENT => is_transparent,
                OVER => is_transparent && is_zero,
                ADDITIVE => is_transparent || is_zero,
                _ => false,
            };
            is_untouched || target[channel].as_point().is_some() && result[channel] == target[channel]
        })
    }

    /// The simplest blend that does the same with this clamped colour.
    pub fn simplify(self, blend: Option<Blend>) -> Option<Blend> {
        let is_opaque = self[3].as_point() == Some(1.0);
        let simplify = |factors| if is_opaque && matches!(factors, TRANSLUCENT | OVER) { REPLACE } else { factors };
        let blend = blend.map(|Blend { color, alpha }| Blend { color: simplify(color), alpha: simplify(alpha) });
        blend.filter(|blend| (blend.color, blend.alpha) != (REPLACE, REPLACE))
    }
}

fn factors_of(blend: Option<Blend>, channel: usize) -> BlendFactors {
    blend.map_or(REPLACE, |blend| if channel == 3 { blend.alpha } else { blend.color })
}

/// What the blender would compute, before it is stored.
pub(crate) fn blended(
    builder: &mut Builder,
    source: [Value; 4],
    target: [Value; 4],
    blend: Option<Blend>,
    format: Format,
) -> [Value; 4] {
    let source = if steps(format).is_some() { source.map(|value| builder.saturate(value)) } else { source };
    let (zero, one, alpha) = (builder.constant(0.0), builder.constant(1.0), source[3]);
    let rest = builder.sub(one, alpha);
    let weight = |factor| match factor {
        BlendFactor::Zero => zero,
        BlendFactor::One => one,
        BlendFactor::SourceAlpha => alpha,
        BlendFactor::OneMinusSourceAlpha => rest,
    };
    from_fn(|channel| match factors_of(blend, channel) {
        TRANSLUCENT => builder.mix(target[channel], source[channel], alpha),
        OVER if channel == 3 => builder.mix(target[channel], one, alpha),
        factors => {
            let source = builder.mul(source[channel], weight(factors.source));
            let target = builder.mul(target[channel], weight(factors.target));
            builder.add(source, target)
        }
    })
}

/// A colour as it would read back from a target. Without `round` it keeps the precision that storing would lose.
pub(crate) fn stored(builder: &mut Builder, color: [Value; 4], format: Format, round: bool) -> [Value; 4] {
    from_fn(|channel| match steps(format) {
        _ if channel >= channels(format) => builder.constant(MISSING[channel]),
        None => color[channel],
        Some(steps) => {
            let clamped = builder.saturate(color[channel]);
            if !round {
                return clamped;
            }
            let scaled = builder.scale(clamped, steps[channel]);
            let whole = builder.round(scaled);
            builder.scale(whole, steps[channel].recip())
        }
    })
}
