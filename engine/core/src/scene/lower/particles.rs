//! Particle objects: one instanced draw for each renderer of each system.

use super::material::{Pass, Setting};
use super::{Canvas, Lowering, blend_on_canvas};
use crate::Cause;
use crate::scene::quantity::{Lens, Transform};
use crate::scene::supply::ParticleStream;
use emberglass_formats::particle::ParticleTree;
use emberglass_graph::{Draw, Geometry, ImageId, Stream};
use emberglass_particles::{ATTRIBUTES, Batch, Instance};

impl Lowering<'_> {
    pub(super) fn particles(&mut self, object: usize, path: &str, mut canvas: Canvas) -> Result<ImageId, Cause> {
        let place = &self.stage.scene.objects[object];
        let tree = ParticleTree::load(self.assets.files(), path)?;
        self.gaps.extend(tree.gaps().iter().map(|gap| format!("{place}: {gap}")));
        // Every batch refracts the scene as it was before the object.
        let behind = canvas;
        for (number, batch) in self.emitters.start(self.stage, object, &tree)?.iter().enumerate() {
            let draw = self.batch(object, number, batch, behind);
            if let Some(draw) = self.or_gap(place, draw)? {
                canvas.image = self.graph.draw(&*place.name, canvas.image, draw);
            }
        }
        Ok(canvas.image)
    }

    fn batch(&mut self, object: usize, number: usize, batch: &Batch, canvas: Canvas) -> Result<Draw, Cause> {
        let material = self.material(&batch.material, &Default::default())?;
        self.note_unsupported_combos(object, &material);
        let perspective = batch.perspective || self.is_in_perspective(object);
        let transform = Transform {
            lens: canvas.lens.unwrap_or(Lens::Camera { perspective }),
            object: (!batch.world_space).then_some(object),
            ..Transform::IDENTITY
        };
        let setting =
            Setting { object, canvas, draw: transform, layer: transform, square: transform, is_offscreen: false };
        let mut pass = Pass::new(&material, setting);
        pass.defines.extend(batch.defines.iter().map(|&name| (name.to_owned(), 1)));
        let source = self.shaders.source(self.assets.files(), &material.shader)?;
        let has_sheet = self.slot(&mut pass, &source, 0)?.is_some_and(|slot| slot.sheet().is_some());
        pass.defines.insert("SPRITESHEET".to_owned(), has_sheet.into());

        let (authored, textures) = self.shade(pass)?;
        if !authored.shader.program.interface.attributes.iter().any(|attribute| attribute.name == ATTRIBUTES[0].0) {
            return Err(Cause::Unsupported(format!("the particle shader {}", material.shader)));
        }
        let stream = Stream {
            source: self.supply.add_stream(ParticleStream { object, batch: number, transform }, batch.capacity),
            capacity: batch.capacity,
            stride: size_of::<Instance>() as u32,
            attributes: ATTRIBUTES,
        };
        Ok(Draw::new(authored, textures, Geometry::Instances(stream), blend_on_canvas(material.blending, canvas)))
    }
}
