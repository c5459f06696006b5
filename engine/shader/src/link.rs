//! What the two stages share: the uniform block, the numbering of textures, and the interface that lists them.

use emberglass_device::{MAX_TEXTURES, MAX_UNIFORM_BYTES};
use rustc_hash::FxHashMap;

use crate::annotation::Annotation;
use crate::error::{Result, refuse};
use crate::source::Sources;
use crate::syntax::ast::{Storage, Unit, Variable};
use crate::types::{Shape, Type};
use crate::{Attribute, Interface, Uniform, limits};

/// Gives each input its place when the code first reads it.
pub struct Linker<'a> {
    sources: &'a Sources,
    by_name: FxHashMap<&'a str, &'a Annotation>,
    defaults_by_key: FxHashMap<&'a str, Vec<f32>>,
    interface: Interface,
    /// The floats taken in each vector of the block.
    filled: Vec<u32>,
}

impl<'a> Linker<'a> {
    /// The annotations of the later stage win.
    pub fn new(sources: &'a Sources, stages: [&Unit<'a>; 2]) -> Self {
        let (mut by_name, mut defaults_by_key) = (FxHashMap::default(), FxHashMap::default());
        let globals = stages.into_iter().flat_map(|unit| &unit.globals);
        for variable in globals.filter(|variable| variable.qualifiers.storage == Storage::Uniform) {
            let Some(annotation) = sources.annotation(variable.at) else { continue };
            by_name.insert(variable.name, annotation);
            let default = annotation.default_numbers();
            if let (Some(key), false) = (&annotation.material, default.is_empty()) {
                defaults_by_key.insert(key.as_str(), default);
            }
        }
        Self { sources, by_name, defaults_by_key, interface: Interface::default(), filled: Vec::new() }
    }

    pub fn is_annotated(&self, variable: &Variable<'_>) -> bool {
        self.sources.annotation(variable.at).is_some()
    }

    /// The offset of a uniform, in floats. `initial` is its default if no annotation gives one.
    pub fn uniform(&mut self, variable: &Variable<'_>, ty: &Type, initial: Vec<f32>) -> Result<u32> {
        let Some([components, elements, stride]) = layout(ty) else { refuse!("a uniform cannot have the type {ty}") };
        let annotation = self.sources.annotation(variable.at).or_else(|| self.by_name.get(variable.name).copied());
        let key = annotation.and_then(|annotation| annotation.material.clone());
        let shared = key.as_ref().and_then(|key| self.defaults_by_key.get(key.as_str()).cloned());
        let mut default = shared.or_else(|| annotation.map(Annotation::default_numbers)).unwrap_or(initial);
        if let Some(&first) = default.first() {
            default.resize(components as usize, if default.len() == 1 { first } else { 0.0 });
        }

        let name = variable.name.to_owned();
        let mut uniform = Uniform { name, key, default, offset: 0, components, elements, stride };
        for other in &self.interface.uniforms {
            uniform.offset = other.offset;
            if uniform == *other {
                return Ok(other.offset);
            }
        }
        let is_vector = matches!(ty, Type::Numeric(_, Shape::Scalar | Shape::Vector(_)));
        let offset = self.allocate(if is_vector { components } else { (elements * stride).next_multiple_of(4) })?;
        self.interface.uniforms.push(Uniform { offset, ..uniform });
        Ok(offset)
    }

    /// Finds room in the first vector that has enough, or else in new ones.
    fn allocate(&mut self, floats: u32) -> Result<u32> {
        if let Some((vector, filled)) = (0..).zip(&mut self.filled).find(|(_, filled)| **filled + floats <= 4) {
            *filled += floats;
            return Ok(4 * vector + *filled - floats);
        }
        let offset = 4 * self.filled.len() as u32;
        if 4 * (offset + floats) > MAX_UNIFORM_BYTES {
            refuse!("the uniforms need more than {MAX_UNIFORM_BYTES} bytes");
        }
        self.filled.extend(std::iter::repeat_n(floats.min(4), floats.div_ceil(4) as usize));
        Ok(offset)
    }

    /// The number of the texture that reads an author's slot.
    pub fn texture(&mut self, slot: u32) -> Result<u32> {
        let textures = &mut self.interface.textures;
        let number = textures.iter().position(|&other| other == slot).unwrap_or(textures.len());
        if number == MAX_TEXTURES {
            refuse!("the shader reads more than {MAX_TEXTURES} textures");
        } else if number == textures.len() {
            textures.push(slot);
        }
        Ok(number as u32)
    }

    /// The location of a new vertex input.
    pub fn attribute(&mut self, name: &str, ty: &Type) -> Result<u32> {
        let Type::Numeric(_, Shape::Scalar | Shape::Vector(_)) = ty else {
            refuse!("an attribute cannot have the type {ty}")
        };
        let location = self.interface.attributes.len();
        if location == limits::ATTRIBUTES {
            refuse!("the shader reads more than {location} attributes");
        }
        let location = location as u32;
        self.interface.attributes.push(Attribute { name: name.to_owned(), location, components: ty.scalars() });
        Ok(location)
    }

    pub fn finish(self) -> Interface {
        Interface { uniform_floats: 4 * self.filled.len() as u32, ..self.interface }
    }
}

/// The components, elements and stride of a uniform. Only arrays of scalars are packed tightly.
fn layout(ty: &Type) -> Option<[u32; 3]> {
    match *ty {
        Type::Numeric(_, Shape::Matrix(rows, columns)) => Some([columns, rows, 4]),
        Type::Numeric(_, shape) => Some([shape.scalars(), 1, shape.scalars()]),
        Type::Array(ref element, length) if element.depth() == 0 => {
            let [components, elements, _] = layout(element)?;
            Some([components, elements * length, if element.is_scalar() { 1 } else { 4 }])
        }
        _ => None,
    }
}
