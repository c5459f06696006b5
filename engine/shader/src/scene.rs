//! A shader in the scene dialect, from its files to a program.

use std::collections::{BTreeMap, BTreeSet};

use bumpalo::Bump;

use crate::link::Linker;
use crate::lower::{lower_fragment, lower_vertex, varying_types};
use crate::preprocess::preprocess;
use crate::source::{FRAGMENT_FILE, Sources, VERTEX_FILE};
use crate::syntax::parse;
use crate::{Program, ShaderError};

/// Macros and their values: combos, `TEX<n>FORMAT`, `HDR` and the like. Names are taken in upper case.
pub type Defines = BTreeMap<String, i64>;

/// What every scene shader finds defined.
const ENGINE_DEFINES: [(&str, i64); 5] =
    [("HLSL", 1), ("HLSL_SM40", 1), ("GS_ENABLED", 1), ("REVERSEDEPTH", 1), ("SHADERVERSION", 69)];

/// A macro that a `[COMBO]` comment offers to materials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combo {
    /// The macro's name, in upper case.
    pub name: String,
    /// Its value when the caller gives none.
    pub default: i64,
    /// The values that the comment lists, if any.
    pub options: Vec<i64>,
}

/// What the annotations of `g_Texture<slot>` say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SamplerSlot {
    /// The author's number for the texture.
    pub slot: u32,
    /// The texture or target to bind when the material names none.
    pub default: Option<String>,
    /// The macro that the caller sets to 1 when a texture is supplied, in upper case.
    pub combo: Option<String>,
    /// Whether the caller sets `TEX<slot>FORMAT` to the texture's format number.
    pub format_combo: bool,
}

/// The sources of a vertex and a fragment stage in the scene dialect, ready to be compiled under any combos.
#[derive(Clone, Debug)]
pub struct SceneShader {
    sources: Sources,
    combos: Vec<Combo>,
    samplers: Vec<SamplerSlot>,
}

impl SceneShader {
    /// Reads `shaders/NAME.vert`, `shaders/NAME.frag` and their headers. `read` gives the text at a path.
    ///
    /// # Errors
    ///
    /// A missing stage, or too many files or bytes. A missing header is reported by the compilation that needs it.
    pub fn load(name: &str, read: &dyn Fn(&str) -> Option<String>) -> Result<Self, ShaderError> {
        let sources = Sources::load(name, read)?;
        Ok(Self { combos: combos(&sources), samplers: samplers(&sources), sources })
    }

    /// The combos of both stages and their headers, each once.
    pub fn combos(&self) -> &[Combo] {
        &self.combos
    }

    /// Every slot that is declared under any combos, in ascending order.
    pub fn samplers(&self) -> &[SamplerSlot] {
        &self.samplers
    }

    /// Compiles both stages. `defines` overrides the engine's own macros and the combos' defaults.
    ///
    /// # Errors
    ///
    /// The first fault in code that `main` reaches, with its file and line, or a limit that the shader exceeds.
    pub fn compile(&self, defines: &Defines) -> Result<Program, ShaderError> {
        let mut all: Defines = ENGINE_DEFINES.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
        all.extend(self.combos.iter().map(|combo| (combo.name.clone(), combo.default)));
        all.extend(defines.iter().map(|(name, &value)| (name.to_ascii_uppercase(), value)));

        let (sources, spellings) = (&self.sources, Bump::new());
        let in_stage = |file| move |fault| sources.explain(fault, file);
        let unit = |file| {
            preprocess(sources, file, &all, &spellings).and_then(|tokens| parse(&tokens)).map_err(in_stage(file))
        };
        let (vertex, fragment) = (unit(VERTEX_FILE)?, unit(FRAGMENT_FILE)?);

        // The vertex stage defines the varyings, and the fragment stage decides which of them are worth passing on.
        let mut linker = Linker::new(sources, [&vertex, &fragment]);
        let offered = varying_types(&vertex, &mut linker).map_err(in_stage(VERTEX_FILE))?;
        let (fragment, wanted) = lower_fragment(&fragment, &mut linker, offered).map_err(in_stage(FRAGMENT_FILE))?;
        let vertex = lower_vertex(&vertex, &mut linker, &wanted).map_err(in_stage(VERTEX_FILE))?;

        let interface = linker.finish();
        let vertex = vertex.finish(&interface).map_err(in_stage(VERTEX_FILE))?;
        let fragment = fragment.finish(&interface).map_err(in_stage(FRAGMENT_FILE))?;
        Ok(Program { vertex, fragment, interface })
    }
}

fn combos(sources: &Sources) -> Vec<Combo> {
    let mut seen = BTreeSet::new();
    let combos = sources.combos.iter().filter_map(|annotation| {
        let name = annotation.combo.as_ref().filter(|&name| seen.insert(name))?.clone();
        let default = annotation.default_numbers().first().map_or(0, |&number| number as i64);
        Some(Combo { name, default, options: annotation.options.clone() })
    });
    combos.collect()
}

fn samplers(sources: &Sources) -> Vec<SamplerSlot> {
    let mut slots = BTreeMap::new();
    for &(slot, at) in &sources.samplers {
        let sampler = slots.entry(slot).or_insert_with(|| SamplerSlot { slot, ..Default::default() });
        let Some(annotation) = sources.annotation(at) else { continue };
        sampler.default = sampler.default.take().or_else(|| annotation.default_name().cloned());
        sampler.combo = sampler.combo.take().or_else(|| annotation.combo.clone());
        sampler.format_combo |= annotation.format_combo;
    }
    slots.into_values().collect()
}
