//! Lays out each text when it changes, and only then.

use crate::scene::assets::Library;
use crate::scene::stage::{Lettering, Stage};
use crate::{Accountant, Cause, Charge, Memory};
use emberglass_formats::scene::{ObjectKind, TextLayer};
use emberglass_text::{Font, TextSpec, Typesetter};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A text is drawn again when its size on screen leaves this range of the size that it was drawn for.
const SERVICEABLE: RangeInclusive<f32> = 0.7..=1.1;

pub(super) struct Texts {
    library: Library,
    accountant: Accountant,
    typesetter: Typesetter,
    fonts: FxHashMap<String, (Font, Charge)>,
    /// For the fallback fonts that the typesetter holds.
    fallback_charge: Option<Charge>,
    drawn: FxHashMap<usize, Drawn>,
    /// The stage's edition when it was last looked at.
    edition: Option<u64>,
}

/// What an object's lettering was made from.
struct Drawn {
    spec: TextSpec,
    font: String,
    scale: f32,
    revision: u32,
    actor_edition: u64,
}

type Update = (usize, Result<Arc<Lettering>, String>);

impl Texts {
    pub fn new(library: Library, accountant: Accountant) -> Self {
        let mut typesetter = Typesetter::new();
        typesetter.limit_side(library.limits.max_texture_side);
        let (fonts, drawn) = Default::default();
        Self { library, accountant, typesetter, fonts, fallback_charge: None, drawn, edition: None }
    }

    pub fn update(&mut self, stage: &Stage) -> Result<Vec<Update>, Cause> {
        let mut updates = Vec::new();
        if self.edition.replace(stage.edition) == Some(stage.edition) {
            return Ok(updates);
        }
        for &object in &stage.order {
            if let ObjectKind::Text(text) = &stage.scene.objects[object].kind
                && (stage.actors[object].is_shown || stage.is_read(object))
                && let Some(drawn) = self.revise(stage, object, text)
            {
                let lettering = match self.typeset(&drawn) {
                    Err(Cause::Text(fault)) => Err(fault.to_string()),
                    lettering => Ok(Arc::new(lettering?)),
                };
                updates.push((object, lettering));
                self.drawn.insert(object, drawn);
            }
        }
        Ok(updates)
    }

    /// What to draw, if the object's lettering no longer serves.
    fn revise(&mut self, stage: &Stage, object: usize, text: &TextLayer) -> Option<Drawn> {
        let (actor, scale) = (&stage.actors[object], raster_scale(stage, object));
        let mut drawn = self.drawn.get_mut(&object);
        let is_sharp = drawn.as_ref().is_some_and(|drawn| SERVICEABLE.contains(&(scale / drawn.scale)));
        let was_edition = drawn.as_mut().map(|drawn| std::mem::replace(&mut drawn.actor_edition, actor.edition));
        if is_sharp && was_edition == Some(actor.edition) {
            return None;
        }
        let (mut spec, font) = (TextSpec::resolve(text, actor.color, &stage.values), text.font.resolve(&stage.values));
        spec.text = actor.edits.text.clone().unwrap_or(spec.text);
        if let Some(drawn) = drawn.as_mut().filter(|_| actor.text().is_some_and(|text| !text.image.baked)) {
            drawn.spec.color = spec.color;
        }
        let is_same = drawn.as_ref().is_some_and(|drawn| is_sharp && drawn.spec == spec && drawn.font == font);
        // Revisions travel as floats.
        let revision = drawn.map_or(0, |drawn| (drawn.revision + 1) % (1 << f32::MANTISSA_DIGITS));
        (!is_same).then_some(Drawn { spec, font, scale, revision, actor_edition: actor.edition })
    }

    fn typeset(&mut self, Drawn { spec, font: name, scale, revision, .. }: &Drawn) -> Result<Lettering, Cause> {
        let charge = |what: &str, bytes| self.accountant.charge(Memory::Cpu, what, bytes);
        if !self.fonts.contains_key(name) {
            let font = self.typesetter.font(self.library.files.as_ref(), &self.library.name, name)?;
            let charge = charge(name, font.held_bytes())?;
            self.fonts.insert(name.clone(), (font, charge));
        }
        let font = &self.fonts[name].0;
        let working = charge("a text", self.typesetter.reservation(spec, font, *scale)?)?;
        self.fallback_charge = None;
        self.fallback_charge = Some(charge("fallback fonts", self.typesetter.held_bytes())?);
        let image = self.typesetter.typeset(spec, font, *scale)?;
        drop(working);
        let _charge = charge("a text", image.texels.bytes.len() as u64)?;
        Ok(Lettering { image, revision: *revision, substituted: font.substitute().map(|_| name.clone()), _charge })
    }
}

/// The pixels for each unit. A text that goes through a buffer is drawn at that buffer's size, as effects expect.
fn raster_scale(stage: &Stage, object: usize) -> f32 {
    let (world, layer) = (&stage.actors[object].world, &stage.scene.objects[object]);
    if !layer.effects.is_empty() || !stage.view.is_flat() {
        return 1.0;
    }
    let scale = world.x_axis.length().max(world.y_axis.length()) * stage.view.pixels_per_unit();
    if scale.is_finite() { scale.clamp(0.01, 64.0) } else { 1.0 }
}
