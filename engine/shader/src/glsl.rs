//! The engine's own shaders, which are GLSL 450.

use naga::{AddressSpace, ArraySize, Binding, Handle, Module, Scalar, ShaderStage, Type, TypeInner, VectorSize};

use crate::emit::validate;
use crate::{Attribute, Interface, Program, ShaderError, Uniform};

const FLOAT_BYTES: u32 = 4;

impl Program {
    /// Compiles a pair of GLSL 450 shaders with separate samplers, whose bindings are as [`Program`] describes.
    ///
    /// The interface lists every member of the uniform block, and gives texture `n` the slot `n`. Errors call the
    /// sources `name.vert` and `name.frag`.
    ///
    /// # Errors
    ///
    /// A source that is not valid, a uniform or attribute that is not made of floats, and stages that disagree about
    /// the block.
    pub fn from_glsl(name: &str, vertex: &str, fragment: &str) -> Result<Self, ShaderError> {
        let mut interface = Interface::default();
        let vertex = compile(&format!("{name}.vert"), ShaderStage::Vertex, vertex, &mut interface)?;
        let fragment = compile(&format!("{name}.frag"), ShaderStage::Fragment, fragment, &mut interface)?;
        Ok(Self { vertex, fragment, interface })
    }
}

fn compile(file: &str, stage: ShaderStage, source: &str, interface: &mut Interface) -> Result<Module, ShaderError> {
    let module = naga::front::glsl::Frontend::default().parse(&stage.into(), source).map_err(|failure| {
        let first = failure.errors.first();
        ShaderError {
            file: file.to_owned(),
            line: first.and_then(|error| error.location(source)).map(|location| location.line_number),
            message: first.map_or_else(|| failure.to_string(), |error| error.kind.to_string()),
        }
    })?;
    let in_file = |message| ShaderError::in_file(file, message);
    validate(&module).map_err(in_file)?;
    add_resources(&module, interface).map_err(in_file)?;
    if stage == ShaderStage::Vertex {
        interface.attributes = attributes(&module).map_err(in_file)?;
    }
    Ok(module)
}

fn add_resources(module: &Module, interface: &mut Interface) -> Result<(), String> {
    for (_, global) in module.global_variables.iter() {
        let Some(binding) = global.binding.map(|binding| binding.binding) else { continue };
        match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Uniform, TypeInner::Struct { members, span }) if binding == 0 => {
                interface.uniform_floats = interface.uniform_floats.max((span / FLOAT_BYTES).next_multiple_of(4));
                for member in members {
                    let name = member.name.clone().unwrap_or_default();
                    let [components, elements, stride] =
                        layout(module, member.ty).ok_or_else(|| format!("the uniform `{name}` is not floats"))?;
                    let offset = member.offset / FLOAT_BYTES;
                    let uniform =
                        Uniform { name, key: None, default: Vec::new(), offset, components, elements, stride };
                    match interface.uniforms.iter().find(|other| other.offset == offset || other.name == uniform.name) {
                        None => interface.uniforms.push(uniform),
                        Some(other) if *other == uniform => {}
                        Some(_) => return Err(format!("the stages disagree about the uniform `{}`", uniform.name)),
                    }
                }
            }
            (_, TypeInner::Image { .. }) if binding % 2 == 1 => {
                interface.textures.extend(interface.textures.len() as u32..=binding / 2);
            }
            (_, TypeInner::Sampler { .. }) if binding % 2 == 0 && binding > 0 => {}
            _ => return Err(format!("binding {binding} holds the wrong kind of resource")),
        }
    }
    Ok(())
}

/// The components, elements and stride of a uniform of this type.
fn layout(module: &Module, ty: Handle<Type>) -> Option<[u32; 3]> {
    match module.types[ty].inner {
        TypeInner::Scalar(Scalar::F32) => Some([1, 1, 1]),
        TypeInner::Vector { size, scalar: Scalar::F32 } => Some([size as u32, 1, size as u32]),
        // Layouts disagree about the distance between columns of two rows.
        TypeInner::Matrix { columns, rows, .. } if rows != VectorSize::Bi => Some([rows as u32, columns as u32, 4]),
        TypeInner::Array { base, size: ArraySize::Constant(length), stride } => {
            let [components, elements, _] = layout(module, base)?;
            Some([components, elements * length.get(), stride / FLOAT_BYTES / elements])
        }
        _ => None,
    }
}

fn attributes(module: &Module) -> Result<Vec<Attribute>, String> {
    let mut attributes = Vec::new();
    for argument in module.entry_points.iter().flat_map(|entry| &entry.function.arguments) {
        let Some(Binding::Location { location, .. }) = argument.binding else { continue };
        let name = argument.name.clone().unwrap_or_default();
        match layout(module, argument.ty) {
            Some([components, 1, _]) => attributes.push(Attribute { name, location, components }),
            _ => return Err(format!("the attribute `{name}` is not a vector of floats")),
        }
    }
    Ok(attributes)
}
