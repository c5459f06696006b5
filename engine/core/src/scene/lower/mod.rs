//! Turns a scene into a render graph, just as the format describes it. Every shortcut is the optimiser's business.

mod effect;
mod finish;
mod layer;
mod material;
mod particles;
mod slot;
mod subject;
mod uniform;

use super::Lowered;
use super::assets::Assets;
use super::emitter::Emitters;
use super::liveness::Liveness;
use super::quantity::{Lens, Quantity};
use super::shaders::Shaders;
use super::stage::Stage;
use super::supply::Supply;
use crate::profile::zone;
use crate::render::TexelSource;
use crate::{Cause, Report};
use emberglass_device::{Blend, Extent, Format};
use emberglass_formats::scene::{Blending, Driver, DynamicField, Model, ObjectKind};
use emberglass_graph::{Graph, History, ImageId, Op, Sampled, Source, blend};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

/// How deeply compositions may nest, and layers read layers that read layers.
const MOST_NESTING: u32 = 32;

/// What layers are drawn on: the scene, or the buffer of a composition layer.
#[derive(Clone, Copy)]
struct Canvas {
    /// Everything drawn so far.
    image: ImageId,
    /// `None` for the scene's own camera.
    lens: Option<Lens>,
}

struct Lowering<'a> {
    stage: &'a Stage,
    liveness: &'a Liveness,
    assets: &'a mut Assets,
    shaders: &'a mut Shaders,
    emitters: &'a mut Emitters,
    graph: Graph,
    supply: Supply,
    textures: Vec<Arc<dyn TexelSource>>,
    gaps: Vec<String>,
    substitutes: BTreeSet<String>,
    /// The objects that are drawn inside each composition layer, or under `None` in the scene.
    members: FxHashMap<Option<usize>, Vec<usize>>,
    /// The finished buffer of each layer that another reads. It is `None` while that layer is being lowered.
    results: FxHashMap<usize, Option<Sampled>>,
    /// The copy of each canvas that is read.
    snapshots: FxHashMap<ImageId, ImageId>,
    nesting: u32,
}

pub(super) fn lower(
    stage: &Stage,
    liveness: &Liveness,
    assets: &mut Assets,
    shaders: &mut Shaders,
    emitters: &mut Emitters,
) -> Result<Lowered, Cause> {
    zone!("lower");
    let mut lowering = Lowering {
        graph: Graph::new(stage.view.output, stage.scene.general.clear_color.resolve(&stage.values).extend(1.0).into()),
        members: members(stage, assets),
        stage,
        liveness,
        assets,
        shaders,
        emitters,
        supply: Supply::new(stage),
        textures: Vec::new(),
        gaps: Vec::new(),
        substitutes: BTreeSet::new(),
        results: FxHashMap::default(),
        snapshots: FxHashMap::default(),
        nesting: 0,
    };
    lowering.scene()?;

    let Lowering { graph, supply, textures, gaps, substitutes, .. } = lowering;
    let report = Report {
        kind: "scene",
        title: stage.project.title.clone(),
        gaps,
        substitutes: substitutes.into_iter().collect(),
        properties: stage.project.properties.clone(),
    };
    Ok(Lowered { graph, textures, supply, report })
}

/// Groups the objects by the nearest composition layer among their ancestors.
fn members(stage: &Stage, assets: &Assets) -> FxHashMap<Option<usize>, Vec<usize>> {
    let objects = &stage.scene.objects;
    let mut is_composition = FxHashMap::default();
    let mut holders = vec![None; objects.len()];
    for &index in &stage.scene.parents_first {
        let Some(parent) = objects[index].parent else { continue };
        let holds = *is_composition.entry(parent).or_insert_with(|| match &objects[parent].kind {
            ObjectKind::Image(image) => Model::load(assets.files(), &image.model).is_ok_and(|model| model.passthrough),
            _ => false,
        });
        holders[index] = if holds { Some(parent) } else { holders[parent] };
    }
    let mut members: FxHashMap<_, Vec<_>> = FxHashMap::default();
    stage.order.iter().for_each(|&index| members.entry(holders[index]).or_default().push(index));
    members
}

impl Lowering<'_> {
    fn scene(&mut self) -> Result<(), Cause> {
        let (scene, mut image) = (&self.stage.scene, self.graph.output);
        self.note_animations("general", &scene.dynamic_fields);
        for object in self.stage.order.iter().map(|&index| &scene.objects[index]) {
            self.note_animations(object, &object.dynamic_fields);
        }
        if !scene.camera.paths.is_empty() {
            self.note_gap("camera", Cause::Unsupported("a camera path".into()));
        }

        self.assume(|stage| stage.casting);
        let is_cleared = self.assume(|stage| stage.scene.general.clear_enabled.resolve(&stage.values));
        if is_cleared {
            image = self.backdrop(image)?;
        }
        let previous = (!is_cleared).then(|| self.graph.add("last frame", self.graph[image].buffer, Op::History));
        image = self.draw_members(None, Canvas { image: previous.unwrap_or(image), lens: None })?;
        self.graph.histories.extend(previous.map(|previous| History { previous, next: image, key: 0 }));

        image = self.bloom(image)?;
        self.graph.output = self.bars(image)?;
        Ok(())
    }

    fn draw_members(&mut self, holder: Option<usize>, mut canvas: Canvas) -> Result<ImageId, Cause> {
        let stage = self.stage;
        for index in self.members.get(&holder).cloned().unwrap_or_default() {
            let object = &stage.scene.objects[index];
            // Light shows only through lit materials, which are gaps themselves.
            if matches!(object.kind, ObjectKind::Node | ObjectKind::Sound | ObjectKind::Light)
                || self.switch(Quantity::Shown(index)) == Some(false)
            {
                continue;
            }
            let drawn = match &object.kind {
                ObjectKind::Image(_) | ObjectKind::Text(_) => self.layer(index, canvas),
                ObjectKind::Particle { path, .. } => self.particles(index, path, canvas),
                other => Err(Cause::Unsupported(format!("a {} object", other.name()))),
            };
            canvas.image = self.or_gap(object, drawn)?.unwrap_or(canvas.image);
        }
        Ok(canvas.image)
    }

    /// Turns a fault in the content into a gap, and passes any other failure on.
    fn or_gap<T>(&mut self, place: impl Display, result: Result<T, Cause>) -> Result<Option<T>, Cause> {
        match result {
            Err(cause @ (Cause::File(_) | Cause::Shader(_) | Cause::Unsupported(_))) => {
                self.note_gap(place, cause);
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    fn note_gap(&mut self, place: impl Display, cause: impl Display) {
        let gap = format!("{place}: {cause}");
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
        }
    }

    fn note_animations(&mut self, place: impl Display, fields: &[DynamicField]) {
        let animated = fields.iter().filter(|field| field.driver == Driver::Animation);
        animated.for_each(|field| self.note_gap(&place, Cause::Unsupported(field.to_string())));
    }

    /// Runs something that may come back to lower another layer.
    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T, Cause>) -> Result<T, Cause> {
        if self.nesting == MOST_NESTING {
            return Err(Cause::Unsupported(format!("nesting layers more than {MOST_NESTING} deep")));
        }
        self.nesting += 1;
        let result = lower(self);
        self.nesting -= 1;
        result
    }

    fn sources(&mut self, quantity: Quantity) -> Vec<Source> {
        self.supply.sources(self.stage, self.liveness, &mut self.graph.inputs, quantity)
    }

    /// Whether something is on, or `None` if it keeps changing.
    fn switch(&mut self, quantity: Quantity) -> Option<bool> {
        match self.sources(quantity)[0] {
            Source::Const(value) => Some(value != 0.0),
            Source::Input(_) => None,
        }
    }

    fn assume<T: PartialEq + 'static>(&mut self, read: impl Fn(&Stage) -> T + 'static) -> T {
        self.supply.assume(self.stage, read)
    }

    /// A new transparent buffer.
    fn blank(&mut self, label: &str, size: Extent, format: Format) -> ImageId {
        let buffer = self.graph.buffer(size, format);
        self.graph.add(label, buffer, Op::Clear([0.0; 4]))
    }

    /// The nearest size to `size` that the device can hold, with at least `least` pixels on each side.
    fn buffer_size(&self, size: Vec2, least: f32) -> Extent {
        let most = self.assets.library().limits.max_texture_side as f32;
        let size = size.floor().max(Vec2::splat(least)).min(Vec2::splat(most));
        Extent::new(size.x as u32, size.y as u32)
    }
}

/// The scene's alpha stays 1, while a composition's records what covers it.
fn blend_on_canvas(blending: Blending, canvas: Canvas) -> Option<Blend> {
    match blending {
        Blending::Normal => canvas.lens.is_none().then_some(blend::color_only(blend::REPLACE)),
        Blending::Translucent => Some(Blend { color: blend::TRANSLUCENT, alpha: blend::OVER }),
        Blending::Additive if canvas.lens.is_none() => Some(blend::color_only(blend::ADDITIVE)),
        Blending::Additive => Some(Blend { color: blend::ADDITIVE, alpha: blend::OVER }),
    }
}
