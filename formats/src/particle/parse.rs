//! Each module's options and defaults. The defaults are those of a flat scene.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::reader::Options;
use super::*;
use crate::json::FromValue;

const FLAT: Vec3 = Vec3::new(1.0, 1.0, 0.0);

/// The most segments of a trail, and the most subdivisions of a rope or of a segment.
const MAX_DIVISIONS: u32 = 32;

pub(super) fn emitter(options: &Options) -> Option<Emitter> {
    const DISTANCE: [&str; 2] = ["distancemin", "distancemax"];
    let shape = match options.name().as_str() {
        "sphererandom" => Shape::Sphere(options.span(DISTANCE, 0.0, 256.0)),
        "boxrandom" => Shape::Box(options.span(DISTANCE, Vec3::ZERO, FLAT * 256.0)),
        _ => return None,
    };
    let limit = |key| Some(options.get(key, 0.0)).filter(|limit| *limit > 0.0).unwrap_or(f32::INFINITY);
    let periods = Periods {
        duration: options.span(["minperiodicduration", "maxperiodicduration"], 2.0, 3.0),
        pause: options.span(["minperiodicdelay", "maxperiodicdelay"], 1.0, 2.0),
        max_births: limit("maxtoemitperperiod"),
    };
    Some(Emitter {
        shape,
        control_point: options.control_point("controlpoint", 0),
        origin: options.get("origin", Vec3::ZERO),
        directions: options.get("directions", FLAT),
        sign: options.get("sign", Vec3::ZERO),
        speed: options.speed(0.0, 0.0),
        rate: options.get("rate", 10.0f32).max(0.0),
        burst: options.get("instantaneous", 0),
        delay: options.get("delay", 0.0f32).max(0.0),
        duration: limit("duration"),
        one_per_step: options.flag(2),
        periods: options.flag(4).then_some(periods),
        audio: options.audio(),
    })
}

pub(super) fn initializer(options: &Options) -> Option<Initializer> {
    Some(match options.name().as_str() {
        "lifetimerandom" => Initializer::Lifetime(options.random(0.0, 1.0)),
        "sizerandom" => Initializer::Size(options.random(5.0, 50.0)),
        "colorrandom" => {
            let Random { span, exponent } = options.random(Vec3::ZERO, Vec3::splat(255.0));
            Initializer::Color(Random { span: Span { from: span.from / 255.0, to: span.to / 255.0 }, exponent })
        }
        "alpharandom" => Initializer::Alpha(options.random(0.05, 1.0)),
        "velocityrandom" => Initializer::Velocity(options.random(FLAT * -32.0, FLAT * 32.0)),
        "rotationrandom" => Initializer::Rotation(options.random_angles(0.0, TAU)),
        "angularvelocityrandom" => Initializer::Spin(options.random_angles(-5.0, 5.0)),
        "turbulentvelocityrandom" => Initializer::Gust(Gust {
            speed: options.speed(100.0, 250.0),
            forward: options.get("forward", Vec3::Y),
            axis: options.axis("right"),
            offset: options.get("offset", 0.0),
            scale: options.get("scale", 1.0),
            time_scale: options.get("timescale", 1.0),
            phase: phase(options, 0.1),
            audio: options.audio(),
        }),
        "mapsequencearoundcontrolpoint" => Initializer::Around(Around {
            sequence: sequence(options, 1),
            control_point: options.control_point("controlpoint", 0),
            axis: options.axis("axis"),
            speed: options.speed(Vec3::ZERO, Vec3::ZERO),
        }),
        "mapsequencebetweencontrolpoints" => Initializer::Between(between(options)),
        _ => return None,
    })
}

fn phase(options: &Options, max: f32) -> Span<f32> {
    options.span(["phasemin", "phasemax"], 0.0, max)
}

fn sequence(options: &Options, count_flag: u32) -> Sequence {
    Sequence {
        count: options.get("count", 32.0),
        follows_count: options.flag(count_flag),
        mirror: options.get("limitbehavior", String::new()) == "mirror",
        bounds: options.bounds("bounds", 0.0, 1.0),
    }
}

fn between(options: &Options) -> Between {
    let switch = |bit| f32::from(options.flag(bit));
    Between {
        sequence: sequence(options, 16),
        control_points: Span {
            from: options.control_point("controlpointstart", 0),
            to: options.control_point("controlpointend", 1),
        },
        scatter_taper: switch(1),
        speed_taper: switch(2),
        size_taper: switch(4) * options.get("sizereductionamount", 0.9f32),
        arc: switch(8) * options.get("arcamount", 0.3f32) * options.get("arcdirection", Vec3::Y),
    }
}

/// Adds the part of a life in which an operator acts.
pub(super) fn blended<T>(options: &Options, action: T) -> Operator<T> {
    let rise = options.span(["blendinstart", "blendinend"], 0.0f32, 0.0);
    let fall = options.span(["blendoutstart", "blendoutend"], 1.0f32, 1.0);
    let partial = rise.from.max(rise.to) > 0.0 || fall.from.min(fall.to) < 1.0;
    Operator { action, blend: partial.then_some([rise, fall]) }
}

pub(super) fn force(options: &Options) -> Option<Force> {
    let control_point = || options.control_point("controlpoint", 0);
    let distance = |inner, outer| options.span(["distanceinner", "distanceouter"], inner, outer);
    Some(match options.name().as_str() {
        "movement" => Force::Movement {
            gravity: options.get("gravity", Vec3::ZERO),
            world_gravity: options.flag(1),
            drag: options.get("drag", 0.0),
        },
        "angularmovement" => Force::Turning { force: options.get("force", Vec3::ZERO), drag: options.get("drag", 0.0) },
        "oscillateposition" => Force::Sway { wave: wave(options, 5.0, 0.0, 10.0), mask: options.get("mask", FLAT) },
        "turbulence" => {
            let phase = phase(options, 0.0);
            Force::Turbulence(Turbulence {
                scale: options.get("scale", 0.01),
                time_scale: options.get("timescale", 20.0),
                phase: phase.to - phase.from,
                speed: options.speed(500.0, 1000.0),
                mask: options.get("mask", FLAT),
                audio: options.audio(),
            })
        }
        "vortex" | "vortex_v2" => {
            // These act only with flags 2 and 4, which are gaps.
            options.ignore(&["centerforce", "ringradius", "ringwidth", "ringpulldistance", "ringpullforce"]);
            Force::Vortex(Vortex {
                control_point: control_point(),
                offset: options.get("offset", Vec3::ZERO),
                axis: options.axis("axis"),
                infinite_axis: options.flag(1),
                distance: distance(500.0, 650.0),
                speed: options.span(["speedinner", "speedouter"], 2500.0, 0.0),
                audio: options.audio(),
            })
        }
        "controlpointattract" => {
            // The editor stores an offset under either name, and Wallpaper Engine reads neither.
            options.ignore(&["origin", "offset"]);
            Force::Attract(Attract {
                control_point: control_point(),
                strength: options.get("scale", 512.0),
                reach: options.get("threshold", 512.0),
                gentle: options.flag_or(2, true),
                kill_radius: f32::from(options.flag(1)) * options.get("deletethreshold", 15.0f32),
            })
        }
        "reducemovementnearcontrolpoint" => Force::Brake {
            control_point: control_point(),
            distance: distance(100.0, 350.0),
            drag: options.span(["reductioninner", "reductionouter"], 100.0, 0.0),
        },
        "capvelocity" => Force::SpeedLimit(options.get("maxspeed", 100.0f32).max(0.0)),
        _ => return None,
    })
}

pub(super) fn look(options: &Options) -> Option<Look> {
    Some(match options.name().as_str() {
        "alphafade" => {
            Look::Fade { in_until: options.get("fadeintime", 0.5), out_from: options.get("fadeouttime", 0.5) }
        }
        "sizechange" => Look::Size(change(options, 1.0, 0.0)),
        "alphachange" => Look::Alpha(change(options, 1.0, 0.0)),
        "colorchange" => Look::Color(change(options, Vec3::ONE, Vec3::ZERO)),
        "oscillatealpha" => Look::Twinkle(wave(options, 10.0, 0.0, 1.0)),
        "oscillatesize" => Look::Pulse(wave(options, 10.0, 0.8, 1.2)),
        _ => return None,
    })
}

fn change<T: FromValue>(options: &Options, from: T, to: T) -> Change<T> {
    Change {
        value: options.span(["startvalue", "endvalue"], from, to),
        time: options.span(["starttime", "endtime"], 0.0, 1.0),
    }
}

fn wave(options: &Options, max_frequency: f32, min_scale: f32, max_scale: f32) -> Wave {
    Wave {
        frequency: options.span(["frequencymin", "frequencymax"], 1.0, max_frequency),
        phase: phase(options, TAU),
        scale: options.span(["scalemin", "scalemax"], min_scale, max_scale),
    }
}

pub(super) fn renderer(options: &Options) -> Option<Renderer> {
    let pieces = |subdivision: u32| options.get("subdivision", subdivision).min(MAX_DIVISIONS) + 1;
    let style = match options.name().as_str() {
        "sprite" => Style::Sprite,
        "spritetrail" => Style::SpriteTrail {
            length: options.get("length", 0.05),
            limits: options.span(["minlength", "maxlength"], 0.0, 10.0),
        },
        "rope" => Style::Rope(Rope {
            pieces: pieces(4),
            uv_scale: options.get("uvscale", 1.0),
            smooth_uv: options.get("uvsmoothing", true),
        }),
        "ropetrail" => Style::RopeTrail(RopeTrail {
            seconds: options.get("length", 1.0f32).max(0.001),
            segments: options.get("segments", 4u32).clamp(1, MAX_DIVISIONS),
            pieces: pieces(1),
            uv_scale: options.get("uvscale", 1.0),
        }),
        _ => return None,
    };
    let axis = options.axis("axis");
    let orientation = match options.get("orientation", String::new()).as_str() {
        "upright" => Orientation::Upright,
        "fixed" => Orientation::Fixed(axis),
        _ => Orientation::Screen,
    };
    Some(Renderer { style, orientation, world_oriented: options.flag(1) })
}

pub(super) fn control_point(options: &Options) -> ControlPoint {
    // Flag 16 hides the point in the editor.
    options.flag(16);
    options.ignore(&["locktopointer"]);
    if options.peek("angles") == Some(Vec3::ZERO) {
        options.ignore(&["angles"]);
    }
    let parent = Anchor::Parent { index: options.control_point("parentcontrolpoint", 0), raw: options.flag(8) };
    let anchor = match [1, 2, 4].map(|bit| options.flag(bit)) {
        [true, ..] => Anchor::Pointer,
        [_, true, _] => Anchor::Scene,
        [.., true] => parent,
        _ => Anchor::System,
    };
    ControlPoint { anchor, offset: options.get("offset", Vec3::ZERO) }
}

pub(super) fn link(options: &Options, parent: usize) -> Option<Link> {
    let trigger = match options.get("type", String::new()).as_str() {
        "" | "static" => Trigger::Static,
        "eventfollow" => Trigger::Follow,
        "eventspawn" => Trigger::Spawn,
        "eventdeath" => Trigger::Death,
        _ => return None,
    };
    let angles = options.get("angles", Vec3::ZERO);
    let first_point = options.control_point("controlpointstartindex", 0);
    Some(Link {
        parent,
        trigger,
        transform: Affine3A::from_scale_rotation_translation(
            options.get("scale", Vec3::ONE),
            Quat::from_euler(EulerRot::ZYX, angles.z, angles.y, angles.x),
            options.get("origin", Vec3::ZERO),
        ),
        probability: options.get("probability", 1.0),
        max_copies: options.get("maxcount", 10),
        first_particle_point: options.flag(1).then_some(first_point),
    })
}
