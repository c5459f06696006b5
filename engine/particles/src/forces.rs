//! The operators that move particles.

use std::f32::consts::TAU;

use emberglass_formats::particle::{Attract, Force, Operator, Turbulence, Vortex, Wave};
use glam::Vec3A;

use crate::columns::Columns;
use crate::noise;
use crate::step::{Step, weight};

/// Runs a system's forces, in order, over one step.
pub(crate) fn apply(forces: &[Operator<Force>], particles: &mut Columns, step: &Step) {
    let interval = step.moment.interval;
    let (seconds, damped) = (interval.seconds / f32::from(interval.parts), interval.damped / f32::from(interval.parts));
    for parts_left in (0..interval.parts).rev() {
        for operator in forces {
            Pass { operator, step, seconds, damped, early: seconds * f32::from(parts_left) }.run(particles);
        }
    }
}

/// One operator over one part of a step.
struct Pass<'a> {
    operator: &'a Operator<Force>,
    step: &'a Step<'a>,
    seconds: f32,
    damped: f32,
    /// How long before the end of the step this part ends.
    early: f32,
}

/// What a force sees of one particle.
struct Body<'a> {
    position: &'a mut Vec3A,
    velocity: &'a mut Vec3A,
    age: &'a mut f32,
    lifetime: f32,
    random: f32,
    weight: f32,
}

impl Pass<'_> {
    fn run(&self, particles: &mut Columns) {
        let speed = self.step.tuning.speed;
        match &self.operator.action {
            &Force::Movement { gravity, world_gravity, drag } => {
                let gravity = if world_gravity { self.step.from_scene * gravity } else { gravity };
                let lives = particles.age.iter().zip(&particles.lifetime);
                self.integrate(
                    &mut particles.position,
                    &mut particles.velocity,
                    lives,
                    gravity.to_vec3a() * speed,
                    drag,
                );
            }
            &Force::Turning { force, drag } => {
                let lives = particles.age.iter().zip(&particles.lifetime);
                self.integrate(&mut particles.rotation, &mut particles.spin, lives, force.to_vec3a() * speed, drag);
            }
            Force::Sway { wave, mask } => self.sway(particles, wave, mask.to_vec3a()),
            Force::Turbulence(turbulence) => self.stir(particles, turbulence),
            Force::Vortex(vortex) => self.whirl(particles, vortex),
            Force::Attract(attract) => self.attract(particles, attract),
            Force::Brake { control_point, distance, drag } => self.each(particles, |body| {
                let drag = drag.at(distance.progress(body.position.distance(self.step.control_points[*control_point])));
                *body.velocity *= 1.0 - body.weight * (drag * self.seconds).clamp(0.0, 1.0);
            }),
            Force::SpeedLimit(limit) => self.each(particles, |body| {
                *body.velocity = body.velocity.lerp(body.velocity.clamp_length_max(*limit), body.weight);
            }),
        }
    }

    #[inline]
    fn each(&self, particles: &mut Columns, act: impl Fn(Body)) {
        let motions = particles.position.iter_mut().zip(&mut particles.velocity);
        let lives = particles.age.iter_mut().zip(&particles.lifetime).zip(&particles.random);
        for ((position, velocity), ((age, &lifetime), &random)) in motions.zip(lives) {
            act(Body { position, velocity, weight: weight(self.operator, *age, lifetime), age, lifetime, random });
        }
    }

    fn integrate<'a>(
        &self,
        values: &mut [Vec3A],
        rates: &mut [Vec3A],
        lives: impl Iterator<Item = (&'a f32, &'a f32)>,
        acceleration: Vec3A,
        drag: f32,
    ) {
        let loss = (drag * self.damped).min(1.0);
        for ((value, rate), (&age, &lifetime)) in values.iter_mut().zip(rates).zip(lives) {
            let weight = weight(self.operator, age, lifetime);
            *rate += acceleration * (self.seconds * weight);
            *value += *rate * (self.seconds * weight);
            *rate *= 1.0 - loss * weight;
        }
    }

    /// Moves by the wave's change over the step, so that other movement adds to it.
    fn sway(&self, particles: &mut Columns, wave: &Wave, mask: Vec3A) {
        self.each(particles, |body| {
            let frequency = wave.frequency.at(body.random) * self.step.tuning.speed;
            let middle = *body.age - self.early - self.seconds / 2.0 + wave.phase.at(body.random);
            // sin(a + b) - sin(a - b) = 2 cos(a) sin(b)
            let reach = 2.0 * (frequency * self.seconds / 2.0).sin() * wave.scale.at(body.random) * body.weight;
            let [x, y] = [middle, middle + TAU * body.random].map(|time| (frequency * time).cos());
            *body.position += Vec3A::new(x, y, x) * mask * reach;
        });
    }

    fn stir(&self, particles: &mut Columns, field: &Turbulence) {
        let drift = noise::wrap(self.step.moment.time * f64::from(field.time_scale) * f64::from(field.scale));
        let push = field.mask.to_vec3a() * self.impulse() * self.step.moment.surroundings.response(field.audio);
        self.each(particles, |body| {
            let wind = noise::field((*body.position + field.phase * body.random) * field.scale + drift);
            *body.velocity += wind * push * (field.speed.at(body.random) * body.weight);
        });
    }

    fn whirl(&self, particles: &mut Columns, vortex: &Vortex) {
        let centre = self.step.control_points[vortex.control_point] + vortex.offset.to_vec3a();
        let axis = vortex.axis.to_vec3a();
        let push = self.impulse() * self.step.moment.surroundings.response(vortex.audio);
        self.each(particles, |body| {
            let offset = *body.position - centre;
            let tangent = offset.cross(axis);
            let distance = if vortex.infinite_axis { tangent } else { offset }.length();
            if distance > 0.0 {
                let speed = vortex.speed.at(vortex.distance.progress(distance));
                *body.velocity += tangent * (speed * push * body.weight / distance);
            }
        });
    }

    fn attract(&self, particles: &mut Columns, attract: &Attract) {
        let centre = self.step.control_points[attract.control_point];
        let strength = attract.strength * self.impulse();
        self.each(particles, |body| {
            let offset = centre - *body.position;
            let distance = offset.length();
            if distance < attract.kill_radius {
                *body.age = body.lifetime;
            } else if distance > 0.0 && distance < attract.reach {
                let pull = strength * body.weight * (1.0 - distance / attract.reach);
                *body.velocity += offset * (if attract.gentle { pull.min(distance) } else { pull } / distance);
            }
        });
    }

    /// The change of speed that a field of strength 1 makes.
    fn impulse(&self) -> f32 {
        self.damped * self.step.tuning.speed
    }
}
