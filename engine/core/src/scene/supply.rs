//! What one plan reads from the scene in each frame.

use super::emitter::Emitters;
use super::quantity::{Quantity, Transform};
use super::stage::Stage;
use crate::render::{Feed, Instances};
use emberglass_graph::{Inputs, Source};
use emberglass_particles::Instance;
use glam::Vec3;

/// The quantities that fill a plan's input table, and the particles that fill its streams.
#[derive(Default)]
pub(crate) struct Supply {
    quantities: Vec<(Quantity, u32)>,
    table: Vec<f32>,
    streams: Vec<ParticleStream>,
    instances: Vec<Instance>,
}

/// One batch of one object's particles.
pub(super) struct ParticleStream {
    pub object: usize,
    pub batch: usize,
    pub transform: Transform,
}

impl Supply {
    /// A source for each float of a quantity. Those that never change are constants.
    pub(super) fn sources(&mut self, stage: &Stage, inputs: &mut Inputs, quantity: &Quantity) -> Vec<Source> {
        let now = &mut [0.0; Quantity::MOST_FLOATS][..quantity.len()];
        quantity.evaluate(stage, now);
        let mut first = None;
        let source = |(float, &value)| match quantity.varies(stage, float) {
            true => Source::Input(*first.get_or_insert_with(|| self.first_float(inputs, quantity, now)) + float as u32),
            false => Source::Const(value),
        };
        now.iter().enumerate().map(source).collect()
    }

    fn first_float(&mut self, inputs: &mut Inputs, quantity: &Quantity, now: &[f32]) -> u32 {
        if let Some(&(_, first)) = self.quantities.iter().find(|(known, _)| known == quantity) {
            return first;
        }
        let (clock, domain) = quantity.behavior(now);
        let first = inputs.add(now.len() as u32, clock, domain).start;
        self.quantities.push((quantity.clone(), first));
        self.table.extend(now);
        first
    }

    /// Returns the stream's number.
    pub(super) fn add_stream(&mut self, stream: ParticleStream, capacity: u32) -> u32 {
        self.instances.reserve(capacity as usize);
        self.streams.push(stream);
        self.streams.len() as u32 - 1
    }

    pub(super) fn feed<'a>(&'a mut self, stage: &'a Stage, emitters: &'a Emitters) -> impl Feed + 'a {
        for (quantity, first) in &self.quantities {
            quantity.evaluate(stage, &mut self.table[*first as usize..][..quantity.len()]);
        }
        Moment { supply: self, stage, emitters }
    }
}

struct Moment<'a> {
    supply: &'a mut Supply,
    stage: &'a Stage,
    emitters: &'a Emitters,
}

impl Feed for Moment<'_> {
    fn inputs(&self) -> &[f32] {
        &self.supply.table
    }

    fn instances(&mut self, stream: u32) -> Instances<'_> {
        let Supply { streams, instances, .. } = self.supply;
        let ParticleStream { object, batch, transform } = &streams[stream as usize];
        instances.clear();
        self.emitters.write(*object, *batch, instances);

        let matrix = transform.matrix(self.stage);
        let share_of_unit = 0.25 * matrix.x_axis.truncate().cross(matrix.y_axis.truncate()).z.abs();
        let area = |quad: &Instance| Vec3::from(quad.across).cross(quad.along.into()).z.abs();
        let screens: f32 = instances.iter().map(|quad| (area(quad) * share_of_unit).min(1.0)).sum();
        let pixels = (screens * self.stage.view.output.area() as f32) as u64;
        Instances { bytes: bytemuck::cast_slice(instances), pixels }
    }
}
