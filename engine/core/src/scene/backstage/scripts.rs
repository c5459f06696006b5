//! Tells a scene's scripts what only the engine knows, and runs them.

use super::Brief;
use crate::scene::assets::{Assets, Library};
use crate::scene::sprites::Sheet;
use crate::scene::stage::{Cue, Stage, aligned_center, sides};
use crate::{Cause, Charge, Memory};
use emberglass_formats::scene::{ImageLayer, Material, Model, ObjectKind};
use emberglass_script::{Cursor, Fact, Hit, Limits, Output, Request, Setup, Vm};
use glam::{Vec2, Vec3Swizzles};
use std::sync::Arc;

/// What the first frame is told of the one before it, so that scripts which divide by it get an ordinary number.
const FIRST_FRAME_TIME: f64 = 1.0 / 30.0;

pub(super) struct Scripts {
    vm: Vm,
    library: Library,
    /// What scripts have been told of each object.
    known: Vec<Known>,
    screen: Vec2,
    uses_cursor: bool,
    _charge: Charge,
}

#[derive(Default)]
struct Known {
    /// The centre and size of its quad in its own space.
    quad: Option<(Vec2, Vec2)>,
    sheet: Option<Arc<Sheet>>,
    frame: usize,
}

impl Scripts {
    pub fn new(Brief { stage, library, accountant, seed, storage, .. }: &Brief) -> Result<Self, Cause> {
        let limits = Limits::default();
        let charge = accountant.charge(Memory::Cpu, "the scripts", (limits.memory + limits.stack) as u64)?;
        let (mut known, screen) = (Vec::new(), sides(stage.view.output));
        let vm = Vm::new(Setup {
            scene: (*stage.source).clone(),
            properties: stage.project.properties.clone(),
            values: (*stage.values).clone(),
            files: Arc::clone(&library.files),
            facts: news(stage, library, &mut known),
            screen,
            canvas: stage.view.size(),
            seed: *seed,
            storage: storage.clone(),
            limits,
        })?;
        Ok(Self { vm, library: library.clone(), known, screen, uses_cursor: false, _charge: charge })
    }

    pub fn run(&mut self, stage: &Stage, cue: &Cue) -> Result<Output, Cause> {
        let (screen, point) = (sides(stage.view.output), stage.view.point_under(stage.pointer()));
        let facts = news(stage, &self.library, &mut self.known);
        let output = self.vm.run(&Request {
            runtime: stage.time,
            frame_time: if stage.time == 0.0 { FIRST_FRAME_TIME } else { cue.step.frame_time() },
            local_time: cue.step.local_time,
            spectrum: cue.step.spectrum,
            cursor: Cursor {
                screen: stage.pointer() * screen,
                world: point.extend(0.0),
                left_down: cue.step.is_pressed,
            },
            hits: if self.uses_cursor { self.hits(stage, point) } else { Vec::new() },
            properties: cue.properties.clone(),
            screen: (std::mem::replace(&mut self.screen, screen) != screen).then_some(screen),
            facts,
        })?;
        self.uses_cursor = output.uses_cursor;
        Ok(output)
    }

    fn hits(&self, stage: &Stage, point: Vec2) -> Vec<Hit> {
        let hit = |&layer: &usize| {
            let (center, size) = self.known[layer].quad?;
            let local =
                stage.actors[layer].stretched().try_inverse()?.transform_point3(point.extend(0.0)).xy() - center;
            local.abs().cmple(0.5 * size.abs()).all().then(|| Hit { layer, local: (local + 0.5 * size).extend(0.0) })
        };
        stage.order.iter().rev().filter_map(hit).collect()
    }
}

/// What scripts have not been told yet.
fn news(stage: &Stage, library: &Library, known: &mut Vec<Known>) -> Vec<Fact> {
    let mut facts = Vec::new();
    for layer in known.len()..stage.actors.len() {
        // Lowering reports whatever is wrong with the files.
        let measured = match &stage.scene.objects[layer].kind {
            ObjectKind::Image(image) => measure(stage, library, layer, image).unwrap_or_default(),
            _ => Known::default(),
        };
        facts.extend(measured.quad.map(|(_, size)| Fact::Size { layer, size }));
        facts.extend(measured.sheet.as_ref().map(|sheet| Fact::Sheet {
            layer,
            frame_count: sheet.poses.len() as u32,
            duration: sheet.duration() as f32,
        }));
        known.push(measured);
    }
    for (layer, (known, actor)) in known.iter_mut().zip(&stage.actors).enumerate() {
        let quad = actor.text().map(|text| (text.image.offset, text.image.size));
        if let Some((_, size)) = quad.filter(|_| quad != known.quad) {
            known.quad = quad;
            facts.push(Fact::Size { layer, size });
        }
        let frame = known.sheet.as_ref().map_or(0, |sheet| sheet.frame_at(actor.playhead, stage.time));
        if std::mem::replace(&mut known.frame, frame) != frame {
            facts.push(Fact::SpriteFrame { layer, frame: frame as u32 });
        }
    }
    facts
}

fn measure(stage: &Stage, library: &Library, layer: usize, image: &ImageLayer) -> Result<Known, Cause> {
    let model = Model::load(library.files.as_ref(), &image.model)?;
    let inputs =
        Material::load(library.files.as_ref(), &model.material)?.passes[0].inputs.overridden_by(&image.instance);
    let name = inputs.textures.first().and_then(Option::as_deref).filter(|_| !(model.solid_layer || model.passthrough));
    let texture = name.and_then(|name| Assets::of(library.clone()).texture(name, &stage.values, false).ok());
    let size = stage.image_size(layer, &model, texture.as_ref().map(|texture| texture.shown_size()));
    let center = aligned_center(image.alignment, size);
    Ok(Known { quad: Some((center, size)), sheet: texture.and_then(|texture| texture.sheet.clone()), frame: 0 })
}
