//! Entry points, which carry values between the pipeline and the author's globals around a call of `main`.
//!
//! The varyings that the fragment stage reads travel as one run of floats, four to a location.

use std::mem;
use std::num::NonZeroU32;

use naga::{
    ArraySize, Binding, BuiltIn, EntryPoint, FunctionArgument, FunctionResult, GlobalVariable, Handle, Interpolation,
    MathFunction, Module, ShaderStage, Span, Statement, StructMember, TypeInner,
};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::global::Input;
use super::uniform::BLOCK_BINDING;
use super::value::Value;
use crate::emit::validate;
use crate::error::{Fault, Result, refuse};
use crate::link::Linker;
use crate::syntax::ast::{Unit, Variable};
use crate::types::{Kind, Shape, Type};
use crate::{Interface, limits};

/// A module that lacks only the length of the uniform block.
pub struct Stage {
    module: Module,
    block: Option<Handle<GlobalVariable>>,
}

impl Stage {
    pub fn finish(mut self, interface: &Interface) -> Result<Module> {
        if let (Some(block), Some(length)) = (self.block, NonZeroU32::new(interface.uniform_floats / 4)) {
            let mut add = |inner| self.module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED);
            let block = &mut self.module.global_variables[block];
            let ty = add(TypeInner::Array { base: block.ty, size: ArraySize::Constant(length), stride: 16 });
            let members = vec![StructMember { name: Some("vectors".to_owned()), ty, binding: None, offset: 0 }];
            block.ty = add(TypeInner::Struct { members, span: 16 * length.get() });
        }
        validate(&self.module).map_err(|cause| Fault::new(format!("the code cannot be translated: {cause}")))?;
        Ok(self.module)
    }
}

/// The varyings that a vertex stage defines.
pub fn varying_types<'a>(vertex: &'a Unit<'a>, linker: &mut Linker<'a>) -> Result<FxHashMap<&'a str, Type>> {
    let mut lowerer = Lowerer::new(vertex, ShaderStage::Vertex, linker);
    lowerer.globals.varyings().into_iter().map(|varying| Ok((varying.name, lowerer.varying_type(varying)?))).collect()
}

/// The fragment stage, and the varyings that it reads, in order.
pub fn lower_fragment<'a>(
    unit: &'a Unit<'a>,
    linker: &mut Linker<'a>,
    offered: FxHashMap<&'a str, Type>,
) -> Result<(Stage, Vec<&'a str>)> {
    let mut lowerer = Lowerer::new(unit, ShaderStage::Fragment, linker);
    lowerer.globals.offered = offered;
    lowerer.enter()?;
    let color = lowerer.read_global("gl_FragColor")?;
    let varying = |(input, ..): &(Input<'a>, _, _)| if let Input::Varying(name) = input { Some(*name) } else { None };
    let wanted = lowerer.globals.inputs.iter().filter_map(varying).collect();
    Ok((lowerer.exit(vec![(location(0, None), color)]), wanted))
}

/// The vertex stage, which passes on these varyings.
pub fn lower_vertex<'a>(unit: &'a Unit<'a>, linker: &mut Linker<'a>, wanted: &[&'a str]) -> Result<Stage> {
    let mut lowerer = Lowerer::new(unit, ShaderStage::Vertex, linker);
    lowerer.enter()?;
    let mut outputs =
        vec![(Binding::BuiltIn(BuiltIn::Position { invariant: false }), lowerer.read_global("gl_Position")?)];
    let varyings = wanted.iter().map(|name| lowerer.read_global(name)).collect::<Result<Vec<_>>>()?;
    let mut scalars = lowerer.scalars(&varyings)?;
    scalars.resize(scalars.len().next_multiple_of(4), Value::float(0.0));
    for (index, four) in (0..).zip(scalars.chunks(4)) {
        outputs.push((location(index, Some(Interpolation::Perspective)), lowerer.assemble(&Type::FLOAT4, four)?));
    }
    Ok(lowerer.exit(outputs))
}

fn location(location: u32, interpolation: Option<Interpolation>) -> Binding {
    Binding::Location { location, interpolation, sampling: None, blend_src: None, per_primitive: false }
}

impl<'a> Lowerer<'a, '_> {
    /// The engine keeps only a quarter of an array of wide vectors, which authors then index as `[i / 4][i % 4]`.
    pub(super) fn varying_type(&mut self, varying: &Variable<'a>) -> Result<Type> {
        let ty = self.resolve_global(&varying.ty, varying.at)?;
        self.check_storable(&ty).map_err(|fault| fault.at(varying.at))?;
        Ok(match ty {
            Type::Array(element, length) if matches!(*element, Type::Numeric(Kind::Float, Shape::Vector(3 | 4))) => {
                Type::Array(element, length.div_ceil(4))
            }
            other => other,
        })
    }

    /// Fills the inputs, initialises the globals, and calls `main`.
    fn enter(&mut self) -> Result<()> {
        let Some(&main) = self.functions.named("main").last() else { refuse!("there is no `main`") };
        if !self.unit.functions[main].parameters.is_empty() {
            refuse!(self.unit.functions[main].at => "`main` cannot take arguments");
        }
        // Only lowering `main` tells which inputs and globals there are.
        let mut call = self.block(|lowerer| lowerer.call_function(main, Vec::new()).map(drop))?;
        let mut arrived = Vec::new();
        for (input, ty, global) in self.globals.inputs.clone() {
            let value = match input {
                Input::BuiltIn(built_in) => self.receive(Binding::BuiltIn(built_in), &ty),
                Input::Attribute(index) => {
                    self.receive(location(index, None), &Type::vector(Kind::Float, ty.scalars()))
                }
                Input::Varying(_) => self.receive_varying(&ty, &mut arrived)?,
            };
            let (value, place) = (self.convert(&value, &ty)?, self.global_place(&ty, global));
            self.write(&place, &value)?;
        }
        for function in mem::take(&mut self.initializers) {
            self.push(Statement::Call { function, arguments: Vec::new(), result: None });
        }
        self.body.function.body.append(&mut call);
        Ok(())
    }

    fn receive(&mut self, binding: Binding, ty: &Type) -> Value {
        let argument = FunctionArgument { name: None, ty: self.ir_type(ty), binding: Some(binding) };
        Value::computed(ty.clone(), self.add_argument(argument))
    }

    /// Takes the next varying. `arrived` has, for each float taken so far, the vector that it came in.
    fn receive_varying(&mut self, ty: &Type, arrived: &mut Vec<Value>) -> Result<Value> {
        let mut scalars = Vec::new();
        for unset in self.scalars(&[Value::zero(ty)])? {
            if arrived.len() == limits::VARYING_FLOATS {
                refuse!("the stage reads more than {} floats of varyings", limits::VARYING_FLOATS);
            }
            let position = arrived.len() as u32;
            let vector = match arrived.last() {
                Some(vector) if !position.is_multiple_of(4) => vector.clone(),
                _ => self.receive(location(position / 4, Some(Interpolation::Perspective)), &Type::FLOAT4),
            };
            let float = self.part(&vector, position % 4);
            // Interpolation may leave a whole number slightly short.
            scalars.push(if unset.ty == Type::FLOAT { float } else { self.math(MathFunction::Round, &[&float])? });
            arrived.push(vector);
        }
        self.assemble(ty, &scalars)
    }

    fn read_global(&mut self, name: &'a str) -> Result<Value> {
        self.global(name).and_then(|global| self.load(&global))
    }

    /// Returns these vectors of four floats.
    fn exit(mut self, outputs: Vec<(Binding, Value)>) -> Stage {
        let components = outputs.iter().map(|(_, value)| self.node(value)).collect();
        let ty = self.ir_struct(outputs.iter().map(|(binding, value)| (&value.ty, Some(binding.clone()))));
        let value = Some(self.emit(naga::Expression::Compose { ty, components }));
        self.push(Statement::Return { value });
        self.body.function.result = Some(FunctionResult { ty, binding: None });
        self.module.entry_points.push(EntryPoint {
            name: "main".to_owned(),
            stage: self.stage,
            early_depth_test: None,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            function: self.body.function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        Stage { module: self.module, block: self.resources.get(&BLOCK_BINDING).copied() }
    }
}
