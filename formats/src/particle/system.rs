//! One particle file as plain data.

use glam::{Affine3A, Vec3};

use super::{Audio, Force, Initializer, Look, Operator, Span};

/// How many control points a system has.
pub const CONTROL_POINTS: usize = 8;

/// One particle file.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleSystem {
    /// How it hangs from its parent; `None` for the root.
    pub link: Option<Link>,
    /// The path of the material that draws it.
    pub material: String,
    /// The most particles that one copy may hold.
    pub max_count: u32,
    /// Seconds simulated before the first frame.
    pub start_time: f32,
    /// Particles live in the scene's space, so they stay behind when the object moves.
    pub world_space: bool,
    /// Drawn through a perspective camera even in a flat scene.
    pub perspective: bool,
    /// Which of the object's overrides it follows.
    pub follows: Follows,
    /// How a sprite sheet is played.
    pub animation: Animation,
    /// Where and when particles are born.
    pub emitters: Vec<Emitter>,
    /// What a particle starts with, in order.
    pub initializers: Vec<Initializer>,
    /// The operators that move particles, in order.
    pub forces: Vec<Operator<Force>>,
    /// The operators that multiply size, colour and alpha.
    pub looks: Vec<Operator<Look>>,
    /// One draw each.
    pub renderers: Vec<Renderer>,
    /// Positions that modules refer to by index.
    pub control_points: [ControlPoint; CONTROL_POINTS],
}

/// Which instance overrides apply to a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Follows {
    /// `color` and `colorn`.
    pub color: bool,
    /// `speed`.
    pub speed: bool,
    /// `count`.
    pub count: bool,
    /// `lifetime`.
    pub lifetime: bool,
    /// `size`.
    pub size: bool,
}

/// How a particle picks its frame of a sprite sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Animation {
    /// One frame, chosen at birth.
    RandomFrame,
    /// All frames in turn.
    Sequence {
        /// How often the sheet plays in a life.
        repeats: f32,
        /// Each frame fades into the next.
        blend: bool,
    },
}

/// A child system's place in the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// The parent's index, always below the child's.
    pub parent: usize,
    /// What starts a copy of the child.
    pub trigger: Trigger,
    /// The child's origin, angles and scale.
    pub transform: Affine3A,
    /// The chance that an event starts a copy.
    pub probability: f32,
    /// The most copies that events keep going, for each copy of the parent.
    pub max_copies: u32,
    /// From this index on, the child's control points are the parent's particles.
    pub first_particle_point: Option<usize>,
}

/// What starts a copy of a child system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The parent's own start.
    Static,
    /// A particle's birth; the copy then moves with that particle.
    Follow,
    /// A particle's birth.
    Spawn,
    /// A particle's death.
    Death,
}

/// A position that modules refer to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ControlPoint {
    /// What the offset counts from.
    pub anchor: Anchor,
    /// The authored position.
    pub offset: Vec3,
}

/// What a control point is tied to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// The system's origin.
    #[default]
    System,
    /// The pointer.
    Pointer,
    /// The scene's origin.
    Scene,
    /// A control point of the parent system.
    Parent {
        /// Which one.
        index: usize,
        /// Its numbers are copied without a change of space.
        raw: bool,
    },
}

/// A source of particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emitter {
    /// The volume that particles are born in.
    pub shape: Shape,
    /// The control point that it sits on.
    pub control_point: usize,
    /// Its offset from that point.
    pub origin: Vec3,
    /// Scales the volume on each axis.
    pub directions: Vec3,
    /// A non-zero component keeps births on that side.
    pub sign: Vec3,
    /// Speed away from the centre.
    pub speed: Span<f32>,
    /// Births a second.
    pub rate: f32,
    /// Births at the start.
    pub burst: u32,
    /// Seconds before it starts.
    pub delay: f32,
    /// Seconds that it runs; infinite for ever.
    pub duration: f32,
    /// The rate yields at most one birth a step.
    pub one_per_step: bool,
    /// It works in spells, with pauses between.
    pub periods: Option<Periods>,
    /// Sound scales the rate.
    pub audio: Option<Audio>,
}

/// An emitter's volume, between an inner and an outer distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// `sphererandom`.
    Sphere(Span<f32>),
    /// `boxrandom`.
    Box(Span<Vec3>),
}

/// The spells of a periodic emitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Periods {
    /// Seconds of emission.
    pub duration: Span<f32>,
    /// Seconds of rest.
    pub pause: Span<f32>,
    /// The most births in one spell; infinite for no limit.
    pub max_births: f32,
}

/// A way to draw the particles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Renderer {
    /// The geometry.
    pub style: Style,
    /// Which way it faces.
    pub orientation: Orientation,
    /// The orientation is given in the scene's space, not the system's.
    pub world_oriented: bool,
}

/// Which way particles face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Orientation {
    /// The viewer.
    #[default]
    Screen,
    /// The viewer, as far as they can while standing upright.
    Upright,
    /// Along this unit vector.
    Fixed(Vec3),
}

/// The geometry that a renderer makes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    /// A quad for each particle.
    #[default]
    Sprite,
    /// A quad stretched along the velocity.
    SpriteTrail {
        /// Stretch for each unit of speed.
        length: f32,
        /// The least and the most stretch.
        limits: Span<f32>,
    },
    /// One ribbon through all particles.
    Rope(Rope),
    /// A ribbon behind each particle.
    RopeTrail(RopeTrail),
}

/// A ribbon through all particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rope {
    /// Quads between two particles; at least 1.
    pub pieces: u32,
    /// How often the texture repeats along it.
    pub uv_scale: f32,
    /// The texture slides with age, where all particles live equally long.
    pub smooth_uv: bool,
}

/// A ribbon along each particle's recent path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RopeTrail {
    /// Seconds of path; above 0.
    pub seconds: f32,
    /// How many stretches of path are remembered; at least 1.
    pub segments: u32,
    /// The most quads in each stretch; at least 1.
    pub pieces: u32,
    /// How often the texture repeats along it.
    pub uv_scale: f32,
}

impl Style {
    /// The most quads that one particle needs.
    pub fn quads(&self) -> u32 {
        match self {
            Self::Sprite | Self::SpriteTrail { .. } => 1,
            Self::Rope(rope) => rope.pieces,
            Self::RopeTrail(trail) => trail.segments * trail.pieces,
        }
    }
}

impl ParticleSystem {
    /// The trail whose paths the system must remember.
    pub fn trail(&self) -> Option<RopeTrail> {
        self.renderers.iter().find_map(|renderer| match renderer.style {
            Style::RopeTrail(trail) => Some(trail),
            _ => None,
        })
    }
}
