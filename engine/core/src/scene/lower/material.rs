//! One pass of a material: its shader, with textures and uniforms bound.

use super::slot::Slot;
use super::{Canvas, Lowering};
use crate::Cause;
use crate::scene::quantity::Transform;
use crate::scene::stage::ConstantPlace;
use emberglass_formats::scene::{Material, MaterialPass, PassInputs};
use emberglass_graph::{Authored, Sampled};
use emberglass_shader::{Defines, SceneShader};
use std::collections::BTreeMap;

/// Combos that ask for what no shader here provides, with the name of what they ask for.
const UNSUPPORTED_COMBOS: [(&str, &str); 2] = [("LIGHTING", "lighting"), ("REFLECTION", "reflection")];

/// What a pass is drawn for.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub object: usize,
    pub canvas: Canvas,
    /// From this draw's vertices to its target.
    pub draw: Transform,
    /// From the layer's own space to the canvas.
    pub layer: Transform,
    /// From the square from -1 to 1, laid over the layer, to the canvas.
    pub square: Transform,
    /// Whether the draw's vertices are that square.
    pub is_offscreen: bool,
}

/// A pass on its way to becoming a draw.
pub(super) struct Pass<'a> {
    pub shader: &'a str,
    pub inputs: &'a PassInputs,
    pub setting: Setting,
    /// The slots whose contents are known. The others are looked up by name when they are needed.
    pub slots: BTreeMap<usize, Slot>,
    pub defines: Defines,
    /// Which of the object's materials it is, for scripts.
    pub place: ConstantPlace,
}

impl<'a> Pass<'a> {
    pub fn new(material: &'a MaterialPass, setting: Setting) -> Self {
        Self {
            shader: &material.shader,
            inputs: &material.inputs,
            setting,
            slots: BTreeMap::new(),
            defines: Defines::new(),
            place: None,
        }
    }

    /// The object that controls its sprite sheets. Those of effects keep to the shared clock.
    pub fn player(&self) -> Option<usize> {
        self.place.is_none().then_some(self.setting.object)
    }

    fn texture_name(&self, slot: usize) -> Option<&'a str> {
        self.inputs.textures.get(slot)?.as_deref()
    }
}

impl Lowering<'_> {
    /// The pass of the material at `path`, with an object's overrides.
    pub(super) fn material(&mut self, path: &str, overrides: &PassInputs) -> Result<MaterialPass, Cause> {
        let Material { mut passes, dynamic_fields } = Material::load(self.assets.files(), path)?;
        self.note_animations(path, &dynamic_fields);
        if passes.len() > 1 {
            self.note_gap(path, Cause::Unsupported("a material of several passes".into()));
        }
        let mut pass = passes.swap_remove(0);
        pass.inputs = pass.inputs.overridden_by(overrides);
        Ok(pass)
    }

    /// Notes what a layer's or a particle's material asks of the stock shaders in vain.
    pub(super) fn note_unsupported_combos(&mut self, object: usize, pass: &MaterialPass) {
        for (combo, feature) in UNSUPPORTED_COMBOS {
            if pass.inputs.combos.get(combo).is_some_and(|&value| value != 0) {
                self.note_gap(&self.stage.scene.objects[object], Cause::Unsupported(feature.into()));
            }
        }
    }

    /// Compiles a pass, and binds everything that its code reads.
    pub(super) fn shade(&mut self, mut pass: Pass<'_>) -> Result<(Authored, Vec<Sampled>), Cause> {
        let source = self.shaders.source(self.assets.files(), pass.shader)?;
        for slot in 0..pass.inputs.user_textures.len() {
            if !pass.slots.contains_key(&slot) {
                pass.slots.extend(self.custom_image(pass.inputs, slot)?.map(|image| (slot, image)));
            }
        }
        let defines = self.defines(&mut pass, &source)?;
        let shader = self.shaders.compile(pass.shader, &source, defines)?;
        let interface = &shader.program.interface;

        let mut textures = Vec::with_capacity(interface.textures.len());
        for &slot in &interface.textures {
            let slot = self.slot(&mut pass, &source, slot as usize)?;
            textures.push(self.sampled(slot.as_ref(), pass.player()));
        }
        let uniforms = self.uniform_block(&mut pass, &source, interface)?;
        Ok((Authored { shader, uniforms }, textures))
    }

    /// What a slot holds: what is bound to it, or else what the material names, or else the shader's default.
    pub(super) fn slot(
        &mut self,
        pass: &mut Pass<'_>,
        source: &SceneShader,
        slot: usize,
    ) -> Result<Option<Slot>, Cause> {
        let default = || source.samplers().iter().find(|sampler| sampler.slot as usize == slot)?.default.as_deref();
        if !pass.slots.contains_key(&slot)
            && let Some(name) = pass.texture_name(slot).or_else(default).filter(|name| !name.is_empty())
        {
            pass.slots.insert(slot, self.named(name, pass.setting.canvas, false)?);
        }
        Ok(pass.slots.get(&slot).cloned())
    }

    fn defines(&mut self, pass: &mut Pass<'_>, source: &SceneShader) -> Result<Defines, Cause> {
        let mut defines = Defines::new();
        defines.extend(self.stage.view.is_flat().then(|| ("SCENE_ORTHO".to_owned(), 1)));
        for sampler in source.samplers() {
            let slot = sampler.slot as usize;
            if pass.slots.contains_key(&slot) || pass.texture_name(slot).is_some() {
                defines.extend(sampler.combo.clone().map(|combo| (combo, 1)));
            }
            if sampler.format_combo {
                // A texture that cannot be read is a fault only if the code turns out to sample it.
                let format = self.slot(pass, source, slot).ok().flatten().map_or(0, |slot| slot.stored_format() as i64);
                defines.insert(format!("TEX{slot}FORMAT"), format);
            }
        }
        defines.extend(pass.inputs.combos.iter().map(|(name, &value)| (name.clone(), value.into())));
        defines.append(&mut pass.defines);
        Ok(defines)
    }
}
