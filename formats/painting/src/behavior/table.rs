//! Every behaviour and version. Add to the end, and never change an entry: packages and shaders rely on them.

use super::{Needs, Param, Role, Schema, Unit};
use crate::limits;

macro_rules! behaviors {
    ($($(#[$doc:meta])+ $variant:ident = $name:literal @ $version:literal, $role:ident, $needs:ident, $params:expr;)+) => {
        /// One version of one motion. Its number is its slot in a shader.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Behavior {
            $($(#[$doc])+ $variant,)+
        }

        impl Behavior {
            /// Every behaviour, by its number.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// What it is, and what it takes.
            pub fn schema(self) -> &'static Schema {
                static SCHEMAS: &[Schema] = &[$(Schema {
                    name: $name,
                    version: $version,
                    role: Role::$role,
                    needs: Needs::$needs,
                    params: &$params,
                    brush: include_str!(concat!("../../brushes/", $name, "-", $version, ".js")),
                }),+];
                &SCHEMAS[self as usize]
            }
        }
    };
}

behaviors! {
    /// Marks trace Lissajous figures, and swell on the beat.
    LissajousHeartbeat = "lissajous-heartbeat" @ 1, Mark, Nothing,
        [ratio("beatA", 0.0, 8.0), ratio("beatB", 0.0, 8.0), pixels("loop", 0.0, 512.0), hertz("flow")];
    /// Marks flicker, and drift along their angle once a life.
    Twinkle = "twinkle" @ 1, Mark, Nothing, [pixels("speed", 0.0, 400.0), hertz("twinkleRate")];
    /// Marks orbit the stroke's centre in a tilted disc.
    Galaxy = "galaxy" @ 1, Mark, Center,
        [param("spin", Unit::Hertz, -8.0, 8.0), ratio("flatten", 0.2, 1.0), hertz("shimmerRate")];
    /// Marks wander and blink.
    Firefly = "firefly" @ 1, Mark, Nothing, [pixels("wander", 0.0, 512.0), hertz("wanderRate"), hertz("blinkRate")];
    /// Marks are thrown along their angle, fall and fade, once a life.
    ColorLiquifySplash = "color-liquify-splash" @ 1, Mark, Nothing,
        [pixels("spread", 0.0, 1024.0), pixels("gravity", -1024.0, 1024.0), ratio("swell", 0.0, 4.0)];
    /// Marks curl away from their place, change colour, and return.
    ColorLiquifyBreakout = "color-liquify-breakout" @ 1, Mark, Nothing,
        [pixels("distance", 0.0, 1024.0), ratio("curl", 0.0, 2.0), hertz("breakRate"), share("tint")];
    /// Marks flow along the stroke's path.
    CurveCurrent = "curve-current" @ 1, Mark, Path,
        [pixels("speed", -1024.0, 1024.0), pixels("sway", 0.0, 256.0), hertz("swayRate")];
    /// Marks widen, in the photograph's colour at their edge.
    Ripple = "ripple" @ 1, Mark, Photo, [pixels("radius", 0.0, 512.0), hertz("rippleRate")];
    /// Marks climb a bending stem, in the photograph's colour beneath them.
    Growth = "growth" @ 1, Mark, Photo, [pixels("reach", 0.0, 1024.0), share("bend"), hertz("growRate")];
    /// Small stars twinkle in eight colour families.
    DistantStars = "distant-stars" @ 1, Mark, Nothing, [hertz("twinkleRate"), share("depth"), share("tint")];
    /// Stars of a core, rays and a halo breathe in eight families.
    NaturalBrightStars = "natural-bright-stars" @ 1, Mark, Nothing,
        [hertz("breathRate"), share("depth"), share("rayPulse"), share("tint")];
    /// Clouds breathe on two sines.
    PhotoNebulaBreath = "photo-nebula-breath" @ 1, Mark, Nothing, [hertz("breathRate"), share("depth"), share("swell")];
    /// Clouds breathe, within an endless loop of dark rest, fade in, bright hold and fade out.
    PhotoNebulaBreath2 = "photo-nebula-breath" @ 2, Mark, Nothing, [
        hertz("breathRate"), share("depth"), share("swell"),
        hold("darkRest"), span("fadeIn"), hold("brightHold"), span("fadeOut"), share("stagger"), share("floor"),
    ];
    /// Strokes light in the order of their seeds, and nothing moves.
    AzimuthArc = "azimuth-arc" @ 1, Mark, Nothing,
        [param("sweepRate", Unit::Hertz, -8.0, 8.0), ratio("width", 0.02, 1.0), share("floor")];
    /// The photograph swirls.
    LiquidWarp = "liquid-warp" @ 1, Warp, Photo,
        [pixels("strength", 0.0, 48.0), pixels("wavelength", 32.0, 4096.0), hertz("flowRate")];
    /// Columns of the photograph rise and fall.
    WaterCurrent = "water-current" @ 1, Warp, Photo,
        [pixels("waveHeight", 0.0, 48.0), pixels("wavelength", 32.0, 4096.0), hertz("flowRate")];
    /// The photograph fades to transparent, and returns.
    SourceVeil = "source-veil" @ 1, Warp, Photo, [
        hold("shownHold"), span("fadeOut"), hold("hiddenHold"), span("fadeIn"), share("floor"),
        ratio("feather", 0.01, 1.0),
    ];
    /// An image falls, and fades at both ends of its fall.
    CelestialFall = "celestial-fall" @ 1, Alive, Nothing, [
        pixels("travel", -4096.0, 4096.0), span("cycle"), share("start"),
        ratio("fadeIn", 0.001, 0.5), ratio("fadeOut", 0.001, 0.5),
    ];
    /// A cut-out swims to and fro, and turns at each end.
    SwimmingCutout = "swimming-cutout" @ 1, Alive, Nothing,
        [pixels("range", 0.0, 4096.0), span("cycle"), pixels("bob", 0.0, 1024.0), share("wag"), hertz("wagRate")];
}

const _: () = assert!(Behavior::ALL.len() <= limits::BEHAVIORS);

const fn param(name: &'static str, unit: Unit, min: f64, max: f64) -> Param {
    Param { name, unit, envelope: min..=max }
}

const fn hertz(name: &'static str) -> Param {
    param(name, Unit::Hertz, 0.0, 8.0)
}

const fn pixels(name: &'static str, min: f64, max: f64) -> Param {
    param(name, Unit::Pixels, min, max)
}

const fn ratio(name: &'static str, min: f64, max: f64) -> Param {
    param(name, Unit::Ratio, min, max)
}

const fn share(name: &'static str) -> Param {
    ratio(name, 0.0, 1.0)
}

/// A time that may be skipped.
const fn hold(name: &'static str) -> Param {
    param(name, Unit::Seconds, 0.0, 600.0)
}

/// A time that is divided by.
const fn span(name: &'static str) -> Param {
    param(name, Unit::Seconds, 0.1, 600.0)
}
