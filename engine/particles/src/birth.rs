//! Places a new particle and runs the initializers on it.

use std::f32::consts::{PI, TAU};

use emberglass_formats::particle::{Around, Between, Emitter, Gust, Initializer, Random, Sequence, Shape};
use fastrand::Rng;
use glam::{Quat, Vec3, Vec3A, Vec4};

use crate::columns::Particle;
use crate::noise;
use crate::step::Step;

/// The birth of one particle.
pub(crate) struct Birth<'a> {
    pub step: &'a Step<'a>,
    pub rng: &'a mut Rng,
    /// How many particles this copy of the system has had before.
    pub turn: u64,
}

impl Birth<'_> {
    pub fn particle(mut self, emitter: &Emitter, initializers: &[Initializer]) -> Particle {
        let step = self.step;
        let offset = step.from_system * self.offset(emitter);
        let heading = offset.try_normalize().unwrap_or_else(|| {
            (step.from_system * (self.in_ball() * emitter.directions).to_vec3a()).normalize_or_zero()
        });
        let mut particle = Particle {
            lifetime: 1.0,
            random: self.rng.f32(),
            position: step.control_points[emitter.control_point]
                + step.from_system * emitter.origin.to_vec3a()
                + offset,
            velocity: heading * emitter.speed.at(self.rng.f32()) * step.tuning.speed,
            birth_size: 0.5,
            birth_color: Vec4::ONE,
            ..Particle::default()
        };
        for initializer in initializers {
            self.initialize(&mut particle, initializer);
        }
        particle.lifetime = (particle.lifetime * step.tuning.lifetime).max(0.001);
        particle
    }

    fn offset(&mut self, emitter: &Emitter) -> Vec3A {
        let offset = match emitter.shape {
            Shape::Sphere(distance) => {
                let (direction, length) = (self.in_ball() * emitter.directions).normalize_and_length();
                if length > 0.0 { direction * distance.at(length) } else { Vec3::ZERO }
            }
            Shape::Box(distance) => {
                let point = self.in_cube() * 2.0 - 1.0;
                distance.at(point.abs()) * point.signum() * emitter.directions
            }
        };
        Vec3::select(emitter.sign.cmpeq(Vec3::ZERO), offset, offset.copysign(emitter.sign)).into()
    }

    fn initialize(&mut self, particle: &mut Particle, initializer: &Initializer) {
        let Step { tuning, from_system, .. } = *self.step;
        match initializer {
            Initializer::Lifetime(random) => particle.lifetime = self.number(random),
            Initializer::Size(random) => particle.birth_size *= self.number(random),
            Initializer::Alpha(random) => particle.birth_color.w *= self.number(random),
            Initializer::Color(random) => {
                let color = random.span.at(self.fraction(random.exponent));
                particle.birth_color *= tuning.birth_shift.apply(color).extend(1.0);
            }
            Initializer::Velocity(random) => particle.velocity += from_system * self.vector(random) * tuning.speed,
            Initializer::Rotation(random) => particle.rotation += self.vector(random),
            Initializer::Spin(random) => particle.spin += self.vector(random) * tuning.speed,
            Initializer::Gust(gust) => particle.velocity += from_system * self.gust(gust) * tuning.speed,
            Initializer::Around(around) => self.place_around(particle, around),
            Initializer::Between(between) => self.place_between(particle, between),
        }
    }

    fn gust(&mut self, gust: &Gust) -> Vec3A {
        let moment = self.step.moment;
        let phase = gust.phase.at(self.rng.f32() * moment.surroundings.response(gust.audio));
        let wander = noise::wander((moment.time + f64::from(phase)) * f64::from(gust.time_scale));
        let turn = Quat::from_axis_angle(gust.axis, wander * PI * gust.scale + gust.offset);
        turn * gust.forward.to_vec3a() * gust.speed.at(self.rng.f32())
    }

    /// Keeps the particle's distance from the axis and its height along it.
    fn place_around(&mut self, particle: &mut Particle, around: &Around) {
        let centre = self.step.control_points[around.control_point];
        let axis = (self.step.from_system * around.axis.to_vec3a()).normalize_or(Vec3A::Z);
        let first = axis.cross(Vec3A::Z).normalize_or(Vec3A::X);
        let angle = TAU * around.sequence.bounds.at(self.place(&around.sequence, 0.0));
        let outward = first * angle.sin() + axis.cross(first) * angle.cos();
        let sideways = (particle.position - centre).reject_from_normalized(axis);
        particle.position += outward * sideways.length() - sideways;
        let speed = around.speed.at(self.in_cube()) * self.step.tuning.speed;
        particle.velocity += outward.cross(axis) * speed.x + outward * speed.y + axis * speed.z;
    }

    /// Keeps the particle's scatter across the line.
    fn place_between(&self, particle: &mut Particle, between: &Between) {
        let points = &self.step.control_points;
        let start = points[between.control_points.from];
        let line = points[between.control_points.to] - start;
        let place = self.place(&between.sequence, 1.0);
        let near_end = (2.0 * place - 1.0).powi(2);
        let scatter = (particle.position - points[0]).reject_from_normalized(line.normalize_or_zero());
        particle.position = start
            + line * between.sequence.bounds.at(place)
            + scatter * (1.0 - between.scatter_taper * near_end)
            + between.arc.to_vec3a() * line.length() * (1.0 - near_end);
        particle.velocity *= 1.0 - between.speed_taper * near_end;
        particle.birth_size *= 1.0 - between.size_taper * near_end;
    }

    /// This birth's place from 0 to 1. A line has one interval fewer than places (`open` is 1); a circle has as many.
    fn place(&self, sequence: &Sequence, open: f64) -> f32 {
        let count = sequence.count * if sequence.follows_count { self.step.tuning.count } else { 1.0 };
        let intervals = (f64::from(count) - open).max(1.0);
        let turn = self.turn as f64;
        let place = if sequence.mirror {
            1.0 - (turn / intervals % 2.0 - 1.0).abs()
        } else {
            turn % (intervals + open) / intervals
        };
        place.min(1.0) as f32
    }

    fn fraction(&mut self, exponent: f32) -> f32 {
        let fraction = self.rng.f32();
        if exponent == 1.0 { fraction } else { fraction.powf(exponent) }
    }

    fn number(&mut self, random: &Random<f32>) -> f32 {
        random.span.at(self.fraction(random.exponent))
    }

    fn vector(&mut self, random: &Random<Vec3>) -> Vec3A {
        random.span.at(Vec3::from([random.exponent; 3].map(|exponent| self.fraction(exponent)))).into()
    }

    fn in_cube(&mut self) -> Vec3 {
        Vec3::new(self.rng.f32(), self.rng.f32(), self.rng.f32())
    }

    /// Evenly spread through the unit ball; about half of the tries succeed.
    fn in_ball(&mut self) -> Vec3 {
        loop {
            let point = self.in_cube() * 2.0 - 1.0;
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}
