//! Initializers and operators as plain data.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;

/// Two ends of a range, in the order that the file gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span<T> {
    /// The value at 0.
    pub from: T,
    /// The value at 1.
    pub to: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T>> Span<T> {
    /// The value `fraction` of the way along.
    #[inline]
    pub fn at<F>(&self, fraction: F) -> T
    where
        T: Mul<F, Output = T>,
    {
        self.from + (self.to - self.from) * fraction
    }
}

impl Span<f32> {
    /// How far along `value` lies, from 0 to 1. An empty span is a step.
    #[inline]
    pub fn progress(&self, value: f32) -> f32 {
        if self.from == self.to {
            f32::from(value >= self.from)
        } else {
            ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
        }
    }
}

/// A random value in a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Random<T> {
    /// The range.
    pub span: Span<T>,
    /// The power that the random fraction is raised to; not negative.
    pub exponent: f32,
}

/// A module's response to sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Audio {
    /// The share of the right channel: 0, ½ or 1.
    pub balance: f32,
    /// The first and last of the 16 bands, in order.
    pub bands: Span<usize>,
    /// The levels between which the response rises.
    pub bounds: Span<f32>,
    /// The power that the response is raised to; not negative.
    pub exponent: f32,
}

/// Sets something about a new particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Initializer {
    /// `lifetimerandom`, in seconds.
    Lifetime(Random<f32>),
    /// `sizerandom`: twice a sprite's width.
    Size(Random<f32>),
    /// `colorrandom`, from 0 to 1.
    Color(Random<Vec3>),
    /// `alpharandom`.
    Alpha(Random<f32>),
    /// `velocityrandom`.
    Velocity(Random<Vec3>),
    /// `rotationrandom`, in radians.
    Rotation(Random<Vec3>),
    /// `angularvelocityrandom`.
    Spin(Random<Vec3>),
    /// `turbulentvelocityrandom`.
    Gust(Gust),
    /// `mapsequencearoundcontrolpoint`.
    Around(Around),
    /// `mapsequencebetweencontrolpoints`.
    Between(Between),
}

/// A launch direction that wanders with time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gust {
    /// The launch speed.
    pub speed: Span<f32>,
    /// The mean direction, before `offset`.
    pub forward: Vec3,
    /// The unit axis that the direction turns about.
    pub axis: Vec3,
    /// A fixed turn, in radians.
    pub offset: f32,
    /// How far it wanders, in half turns.
    pub scale: f32,
    /// How fast it wanders.
    pub time_scale: f32,
    /// Seconds by which particles differ.
    pub phase: Span<f32>,
    /// Sound scales the spread of the phase.
    pub audio: Option<Audio>,
}

/// Places that successive particles take in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sequence {
    /// How many places.
    pub count: f32,
    /// The `count` override scales that number.
    pub follows_count: bool,
    /// It runs back and forth instead of starting again.
    pub mirror: bool,
    /// The part of the circle or line that is used.
    pub bounds: Span<f32>,
}

/// Births in turn around a control point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Around {
    /// The places.
    pub sequence: Sequence,
    /// The centre.
    pub control_point: usize,
    /// The circle's unit axis.
    pub axis: Vec3,
    /// Speed along the circle, outwards and along the axis.
    pub speed: Span<Vec3>,
}

/// Births in turn along the line between two control points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Between {
    /// The places.
    pub sequence: Sequence,
    /// The line's ends.
    pub control_points: Span<usize>,
    /// The share of the sideways scatter that is lost at the ends.
    pub scatter_taper: f32,
    /// The share of the speed that is lost at the ends.
    pub speed_taper: f32,
    /// The share of the size that is lost at the ends.
    pub size_taper: f32,
    /// How far the middle bows out, in lengths of the line.
    pub arc: Vec3,
}

/// An operator, and the part of a life in which it acts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operator<T> {
    /// What it does.
    pub action: T,
    /// The life fractions over which it comes in and goes out; `None` for all of the life.
    pub blend: Option<[Span<f32>; 2]>,
}

/// An operator that moves particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Force {
    /// `movement`.
    Movement {
        /// Acceleration.
        gravity: Vec3,
        /// Gravity is given in the scene's space.
        world_gravity: bool,
        /// The share of the speed lost in a second.
        drag: f32,
    },
    /// `angularmovement`.
    Turning {
        /// Angular acceleration.
        force: Vec3,
        /// The share of the spin lost in a second.
        drag: f32,
    },
    /// `oscillateposition`.
    Sway {
        /// The wave; its scale is a distance.
        wave: Wave,
        /// Scales each axis.
        mask: Vec3,
    },
    /// `turbulence`.
    Turbulence(Turbulence),
    /// `vortex` and `vortex_v2`.
    Vortex(Vortex),
    /// `controlpointattract`.
    Attract(Attract),
    /// `reducemovementnearcontrolpoint`.
    Brake {
        /// The centre.
        control_point: usize,
        /// The inner and outer distance.
        distance: Span<f32>,
        /// The drag at those distances.
        drag: Span<f32>,
    },
    /// `capvelocity`.
    SpeedLimit(f32),
}

/// A field of noise that pushes particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turbulence {
    /// Noise cells in a unit of distance.
    pub scale: f32,
    /// The distance that the field drifts in a second.
    pub time_scale: f32,
    /// The distance by which particles' fields differ.
    pub phase: f32,
    /// Acceleration.
    pub speed: Span<f32>,
    /// Scales each axis.
    pub mask: Vec3,
    /// Sound scales the acceleration.
    pub audio: Option<Audio>,
}

/// A push around an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vortex {
    /// The control point that it sits on.
    pub control_point: usize,
    /// Its offset from that point.
    pub offset: Vec3,
    /// The unit axis.
    pub axis: Vec3,
    /// Distance counts from the axis, not from the centre.
    pub infinite_axis: bool,
    /// The inner and outer distance.
    pub distance: Span<f32>,
    /// Acceleration at those distances.
    pub speed: Span<f32>,
    /// Sound scales the acceleration.
    pub audio: Option<Audio>,
}

/// A pull towards a control point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attract {
    /// The centre.
    pub control_point: usize,
    /// Acceleration at the centre; negative repels.
    pub strength: f32,
    /// The distance at which it has faded to nothing.
    pub reach: f32,
    /// The pull eases close to the centre.
    pub gentle: bool,
    /// Particles die within this distance.
    pub kill_radius: f32,
}

/// An operator that multiplies size, colour or alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// `alphafade`.
    Fade {
        /// The life fraction at which fading in ends.
        in_until: f32,
        /// The life fraction at which fading out starts.
        out_from: f32,
    },
    /// `sizechange`.
    Size(Change<f32>),
    /// `alphachange`.
    Alpha(Change<f32>),
    /// `colorchange`.
    Color(Change<Vec3>),
    /// `oscillatealpha`.
    Twinkle(Wave),
    /// `oscillatesize`.
    Pulse(Wave),
}

/// A value that changes over part of a life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change<T> {
    /// The values before and after.
    pub value: Span<T>,
    /// The life fractions of the start and the end.
    pub time: Span<f32>,
}

/// A sine wave, placed in each range by the particle's one random number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    /// Radians a second.
    pub frequency: Span<f32>,
    /// Seconds.
    pub phase: Span<f32>,
    /// The swing.
    pub scale: Span<f32>,
}
