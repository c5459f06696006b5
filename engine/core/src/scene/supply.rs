//! What one plan reads from the scene in each frame, and what it takes for granted.

use super::emitter::Emitters;
use super::liveness::Liveness;
use super::quantity::{Floats, Quantity, Transform};
use super::stage::Stage;
use crate::render::{Feed, Instances};
use emberglass_device::Extent;
use emberglass_graph::{Domain, Inputs, Source};
use emberglass_particles::Instance;
use glam::{Vec2, Vec3};
use std::ops::RangeInclusive;

/// What was fitted to one magnification serves for this range of it.
const SERVICEABLE: RangeInclusive<f32> = 0.7..=1.3;

/// Something about the stage that decided the shape of the graph.
type Premise = Box<dyn Fn(&Stage) -> bool>;

pub(crate) struct Supply {
    readings: Vec<Reading>,
    premises: Vec<Premise>,
    table: Vec<f32>,
    streams: Vec<ParticleStream>,
    instances: Vec<Instance>,
    /// The object whose text each revised texture is.
    texts: Vec<(u32, usize)>,
    /// The stage's sequence when the plan was made.
    made_at: u64,
    /// The stage's edition when it was last compared with the plan.
    watched_at: u64,
    is_outgrown: bool,
}

/// A quantity as the plan reads it.
struct Reading {
    quantity: Quantity,
    /// Its value when the plan was made.
    assumed: Vec<f32>,
    /// The floats that come from the input table,
    live: Floats,
    /// and where they start there.
    first: u32,
    /// For a matrix, the magnification that buffers and mip levels were fitted to.
    fitted_to: Option<Vec2>,
}

/// One batch of one object's particles.
pub(super) struct ParticleStream {
    pub object: usize,
    pub batch: usize,
    pub transform: Transform,
}

impl Supply {
    pub(super) fn new(stage: &Stage) -> Self {
        let (readings, premises, table, streams, instances, texts) = Default::default();
        Self {
            readings,
            premises,
            table,
            streams,
            instances,
            texts,
            made_at: stage.sequence,
            watched_at: stage.edition,
            is_outgrown: false,
        }
    }

    /// A source for each float of a quantity. Those that are not live are constants.
    pub(super) fn sources(
        &mut self,
        stage: &Stage,
        liveness: &Liveness,
        inputs: &mut Inputs,
        quantity: Quantity,
    ) -> Vec<Source> {
        let index = self.readings.iter().position(|reading| reading.quantity == quantity).unwrap_or_else(|| {
            let mut assumed = vec![0.0; quantity.len()];
            quantity.evaluate(stage, &mut assumed);
            let ((live, clock), first) = (liveness.of(stage, &quantity), inputs.floats());
            let is_zooming = liveness.is_zooming(&quantity);
            let fitted_to = match &quantity {
                Quantity::Matrix(transform) if !is_zooming => Some(transform.magnification(stage)),
                _ => None,
            };
            if live != 0 {
                inputs.add(
                    assumed.len() as u32,
                    clock,
                    if is_zooming { Domain::Any } else { quantity.domain(&assumed) },
                );
                self.table.extend(&assumed);
            }
            self.readings.push(Reading { quantity, assumed, live, first, fitted_to });
            self.readings.len() - 1
        });
        let Reading { assumed, live, first, .. } = &self.readings[index];
        let source =
            |(float, &value)| if live >> float & 1 == 1 { Source::Input(first + float) } else { Source::Const(value) };
        (0..).zip(assumed).map(source).collect()
    }

    /// Reads something that the plan cannot follow: if it changes, there must be a new plan.
    pub(super) fn assume<T: PartialEq + 'static>(&mut self, stage: &Stage, read: impl Fn(&Stage) -> T + 'static) -> T {
        let (value, assumed) = (read(stage), read(stage));
        self.premises.push(Box::new(move |stage| read(stage) == assumed));
        value
    }

    pub(super) fn add_text(&mut self, source: u32, object: usize) {
        self.texts.push((source, object));
    }

    /// Whether the stage has left what the plan assumed.
    pub(crate) fn is_outgrown(&self) -> bool {
        self.is_outgrown
    }

    /// Compares the stage with what the plan assumed. `liveness` learns which quantities have changed.
    pub(super) fn watch(&mut self, stage: &Stage, liveness: &mut Liveness) {
        if std::mem::replace(&mut self.watched_at, stage.edition) == stage.edition {
            return;
        }
        self.is_outgrown |= !self.premises.iter().all(|holds| holds(stage));
        for Reading { quantity, assumed, live, fitted_to, .. } in &mut self.readings {
            if let (Quantity::Matrix(transform), Some(fitted)) = (&*quantity, *fitted_to)
                && let now = transform.magnification(stage)
                && (0..2).any(|axis| now[axis] != fitted[axis] && !SERVICEABLE.contains(&(now[axis] / fitted[axis])))
            {
                liveness.learn_zooming(quantity);
                (*fitted_to, self.is_outgrown) = (None, true);
            }
            let now = &mut [0.0; Quantity::MOST_FLOATS][..assumed.len()];
            quantity.evaluate(stage, now);
            let changed: Floats = (0..now.len()).filter(|&float| now[float] != assumed[float]).map(|it| 1 << it).sum();
            if changed & !*live != 0 {
                liveness.learn(stage, quantity, changed & !*live, self.made_at);
                assumed.copy_from_slice(now);
                self.is_outgrown = true;
            }
        }
    }

    /// Returns the stream's number.
    pub(super) fn add_stream(&mut self, stream: ParticleStream, capacity: u32) -> u32 {
        self.instances.reserve(capacity as usize);
        self.streams.push(stream);
        self.streams.len() as u32 - 1
    }

    pub(super) fn feed<'a>(&'a mut self, stage: &'a Stage, emitters: &'a Emitters) -> impl Feed + 'a {
        for Reading { quantity, first, .. } in self.readings.iter().filter(|reading| reading.live != 0) {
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

    fn texels(&self, source: u32) -> Option<(Extent, &[u8])> {
        let &(_, object) = self.supply.texts.iter().find(|(known, _)| *known == source)?;
        let texels = &self.stage.actors[object].text()?.image.texels;
        Some((Extent::new(texels.size.x, texels.size.y), &texels.bytes))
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
