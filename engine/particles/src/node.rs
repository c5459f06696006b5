//! One system of the tree, with all of its copies.

use emberglass_formats::particle::{Anchor, CONTROL_POINTS, Capacity, Link, ParticleSystem, Renderer, Style, Trigger};
use fastrand::Rng;
use glam::{Affine3A, Vec3A};

use crate::instance::{Facing, Sink};
use crate::step::{Moment, Step, World, inverse};
use crate::swarm::{State, Swarm};
use crate::tuning::Tuning;
use crate::{Instance, Overrides, looks, ribbon, sprite};

/// One system and the copies of it that may run at once.
pub(crate) struct Node {
    pub system: ParticleSystem,
    pub tuning: Tuning,
    swarms: Vec<Swarm>,
    /// Births so far, in all copies.
    serial: u64,
    rng: Rng,
}

impl Node {
    pub fn bytes(system: &ParticleSystem, capacity: Capacity) -> u64 {
        let modules = size_of_val(&*system.emitters)
            + size_of_val(&*system.initializers)
            + size_of_val(&*system.forces)
            + size_of_val(&*system.looks)
            + size_of_val(&*system.renderers);
        (size_of::<Self>() + system.material.len() + modules) as u64
            + capacity.copies as u64 * Swarm::bytes(system, capacity.particles) as u64
    }

    pub fn new(system: &ParticleSystem, capacity: Capacity, overrides: &Overrides, rng: Rng) -> Self {
        Self {
            system: system.clone(),
            tuning: Tuning::new(system, overrides),
            swarms: (0..capacity.copies).map(|_| Swarm::new(system, capacity.particles)).collect(),
            serial: 0,
            rng,
        }
    }

    pub fn request(&mut self, count: usize) {
        self.swarms[0].request(count);
    }

    pub fn clear(&mut self) {
        self.swarms.iter_mut().for_each(Swarm::clear);
    }

    /// Starts and places copies after what the parent has just done. `earlier` holds the nodes before this one.
    pub fn react(&mut self, earlier: &[Self], world: &World, first_step: bool) {
        self.swarms.iter_mut().for_each(|swarm| swarm.events.clear());
        match self.system.link {
            None if first_step => self.swarms[0].start(0, None),
            None => {}
            Some(link) if link.trigger == Trigger::Static => self.mirror(&earlier[link.parent], &link),
            Some(link) => {
                self.follow(&earlier[link.parent], &link, world);
                self.answer_events(&earlier[link.parent], &link, world);
            }
        }
    }

    /// A static child has one copy for each of its parent's.
    fn mirror(&mut self, parent: &Self, link: &Link) {
        for (index, (swarm, source)) in self.swarms.iter_mut().zip(&parent.swarms).enumerate() {
            if source.events.started {
                swarm.start(index, None);
            }
            if source.events.released {
                swarm.release();
            }
            swarm.placement = source.placement * link.transform;
        }
    }

    fn follow(&mut self, parent: &Self, link: &Link, world: &World) {
        for swarm in &mut self.swarms {
            let Some(leader) = swarm.leader else { continue };
            let source = &parent.swarms[swarm.parent];
            match source.particles.serial.binary_search(&leader) {
                Ok(index) => {
                    swarm.placement = parent.placement_at(source, source.particles.position[index], link, world)
                }
                Err(_) => swarm.release(),
            }
        }
    }

    fn answer_events(&mut self, parent: &Self, link: &Link, world: &World) {
        let mut idle = self.swarms.iter_mut().filter(|swarm| swarm.state == State::Idle);
        for (index, source) in parent.swarms.iter().enumerate() {
            let newest = source.particles.len() - source.events.births;
            let places = match link.trigger {
                Trigger::Death => &source.events.deaths[..],
                _ => &source.particles.position[newest..],
            };
            for (event, &place) in places.iter().enumerate().filter(|_| self.rng.f32() < link.probability) {
                let Some(swarm) = idle.next() else { return };
                swarm.start(index, (link.trigger == Trigger::Follow).then(|| source.particles.serial[newest + event]));
                swarm.placement = parent.placement_at(source, place, link, world);
            }
        }
    }

    /// The placement of a child that sits on a particle of `swarm`.
    fn placement_at(&self, swarm: &Swarm, position: Vec3A, link: &Link, world: &World) -> Affine3A {
        let to_object = if self.system.world_space { world.to_object } else { swarm.placement };
        Affine3A { translation: to_object.transform_point3a(position), ..swarm.placement } * link.transform
    }

    /// From the space that `swarm` is simulated in to the scene's.
    fn scene_transform(&self, swarm: &Swarm, world: &World) -> Affine3A {
        if self.system.world_space { Affine3A::IDENTITY } else { world.from_object * swarm.placement }
    }

    pub fn advance(&mut self, earlier: &[Self], moment: &Moment) {
        for index in 0..self.swarms.len() {
            let swarm = &self.swarms[index];
            // Static children may still read the control points of a parent that has nothing left to do.
            if swarm.state == State::Idle && self.swarms.len() > 1 {
                continue;
            }
            let from_scene = inverse(self.scene_transform(swarm, &moment.world));
            let from_system =
                if self.system.world_space { moment.world.from_object * swarm.placement } else { Affine3A::IDENTITY };
            let step = Step {
                moment,
                tuning: &self.tuning,
                control_points: self.control_points(swarm, earlier, moment, &from_system, &from_scene),
                from_system: from_system.matrix3,
                from_scene: from_scene.matrix3,
            };
            let swarm = &mut self.swarms[index];
            swarm.control_points = step.control_points;
            swarm.advance(&self.system, &step, &mut self.serial, &mut self.rng);
        }
    }

    fn control_points(
        &self,
        swarm: &Swarm,
        earlier: &[Self],
        moment: &Moment,
        from_system: &Affine3A,
        from_scene: &Affine3A,
    ) -> [Vec3A; CONTROL_POINTS] {
        let parent = self.system.link.map(|link| (&earlier[link.parent], &earlier[link.parent].swarms[swarm.parent]));
        let first_particle = self.system.link.and_then(|link| link.first_particle_point);
        let from_parent = |(node, source): (&Self, &Swarm), point| {
            from_scene.transform_point3a(node.scene_transform(source, &moment.world).transform_point3a(point))
        };
        std::array::from_fn(|index| {
            if let (Some(parent), Some(first)) = (parent, first_particle)
                && let Some(&position) = index.checked_sub(first).and_then(|row| parent.1.particles.position.get(row))
            {
                return from_parent(parent, position);
            }
            let point = self.system.control_points[index];
            let offset = self.tuning.control_points[index].unwrap_or(point.offset).to_vec3a();
            match (point.anchor, parent) {
                (Anchor::Pointer, _) => {
                    from_scene.transform_point3a(moment.surroundings.pointer.extend(0.0).into()) + offset
                }
                (Anchor::Scene, _) if index > 0 => from_scene.transform_point3a(offset),
                (Anchor::Parent { index, raw: true }, Some(parent)) => parent.1.control_points[index],
                (Anchor::Parent { index, .. }, Some(parent)) => from_parent(parent, parent.1.control_points[index]),
                _ => from_system.transform_point3a(offset),
            }
        })
    }

    /// Brings sizes and colours up to date.
    pub fn dress(&mut self) {
        for swarm in self.swarms.iter_mut().filter(|swarm| swarm.state != State::Idle) {
            looks::apply(&self.system.looks, &mut swarm.particles, &self.tuning);
        }
    }

    pub fn write(&self, renderer: &Renderer, world: &World, out: &mut Vec<Instance>) {
        let animation = self.system.animation;
        for swarm in self.swarms.iter().filter(|swarm| swarm.state != State::Idle) {
            let from_scene = inverse(self.scene_transform(swarm, world)).matrix3;
            let transform = if self.system.world_space { Affine3A::IDENTITY } else { swarm.placement };
            let sink = &mut Sink { facing: Facing::new(renderer, from_scene), transform, out };
            match (renderer.style, &swarm.paths) {
                (Style::Sprite, _) => sprite::write_sprites(&swarm.particles, animation, sink),
                (Style::SpriteTrail { length, limits }, _) => {
                    sprite::write_streaks(&swarm.particles, animation, length, limits, sink);
                }
                (Style::Rope(rope), _) => ribbon::write_rope(rope, &swarm.particles, sink),
                (Style::RopeTrail(trail), paths) => {
                    paths.iter().for_each(|paths| ribbon::write_trails(trail, &swarm.particles, paths, sink));
                }
            }
        }
    }
}
