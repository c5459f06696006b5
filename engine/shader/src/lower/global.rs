//! Names outside functions. Each is visible throughout its stage, so a header can use what is declared after it.

use naga::{
    AddressSpace, BuiltIn, Expression, GlobalVariable, Handle, MemoryDecorations, ResourceBinding, ShaderStage, Span,
};
use rustc_hash::FxHashMap;

use super::access::{Operand, Place};
use super::uniform::UniformPart;
use super::value::Value;
use super::{Lowerer, Node};
use crate::error::{Result, refuse};
use crate::link::Linker;
use crate::source::texture_slot;
use crate::syntax::ast::{Storage, Unit, Variable};
use crate::types::{Kind, Type};

/// What a global name stands for, in terms that any function can use.
#[derive(Clone)]
pub enum Global {
    /// A constant, a sampler or a uniform.
    Fixed(Operand),
    Variable(Type, Handle<GlobalVariable>),
}

/// Where a stage's input comes from.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    BuiltIn(BuiltIn),
    Attribute(u32),
    Varying(&'a str),
}

#[derive(Default)]
pub struct Globals<'a> {
    declarations: FxHashMap<&'a str, &'a Variable<'a>>,
    /// Absent while a name's own initialiser is being lowered.
    lowered: FxHashMap<&'a str, Option<Global>>,
    /// The varyings as the vertex stage defines them, when lowering the fragment stage.
    pub offered: FxHashMap<&'a str, Type>,
    /// The variables that the entry point must fill.
    pub inputs: Vec<(Input<'a>, Type, Handle<GlobalVariable>)>,
}

impl<'a> Globals<'a> {
    /// A later declaration replaces an earlier one, unless that would lose an annotation.
    pub fn new(unit: &'a Unit<'a>, linker: &Linker<'_>) -> Self {
        let mut globals = Self::default();
        for variable in &unit.globals {
            let kept = globals.declarations.entry(variable.name).or_insert(variable);
            if linker.is_annotated(variable) || !linker.is_annotated(kept) {
                *kept = variable;
            }
        }
        globals
    }

    pub fn varyings(&self) -> Vec<&'a Variable<'a>> {
        self.declarations.values().copied().filter(|each| each.qualifiers.storage == Storage::Varying).collect()
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn is_declared(&self, name: &str) -> bool {
        let Globals { declarations, offered, .. } = &self.globals;
        self.body.names.lookup(name).is_some() || declarations.contains_key(name) || offered.contains_key(name)
    }

    pub(super) fn global(&mut self, name: &'a str) -> Result<Operand> {
        let global = match self.globals.lowered.get(name) {
            Some(Some(global)) => global.clone(),
            Some(None) => refuse!("`{name}` depends on itself"),
            None => {
                self.globals.lowered.insert(name, None);
                let global = self.define_global(name)?;
                self.globals.lowered.insert(name, Some(global.clone()));
                global
            }
        };
        Ok(self.global_operand(global))
    }

    pub(super) fn global_operand(&mut self, global: Global) -> Operand {
        match global {
            Global::Fixed(operand) => operand,
            Global::Variable(ty, global) => Operand::Place(self.global_place(&ty, global)),
        }
    }

    pub(super) fn global_place(&mut self, ty: &Type, global: Handle<GlobalVariable>) -> Place {
        Place::new(ty.clone(), self.emit(Expression::GlobalVariable(global)))
    }

    fn define_global(&mut self, name: &'a str) -> Result<Global> {
        let declaration = self.globals.declarations.get(name).copied();
        if declaration.is_none_or(|variable| variable.qualifiers.storage == Storage::Varying)
            && let Some(ty) = self.globals.offered.get(name).cloned()
        {
            return Ok(self.input(Input::Varying(name), ty));
        }
        match declaration {
            Some(variable) => self.nested(variable.at, |lowerer| lowerer.declared_global(variable)),
            None => self.built_in_global(name),
        }
    }

    fn declared_global(&mut self, variable: &'a Variable<'a>) -> Result<Global> {
        let initial = |lowerer: &mut Self| lowerer.initial_value(&variable.ty, variable.initializer.as_ref());
        match variable.qualifiers.storage {
            Storage::Uniform => {
                let (value, _) = self.in_new_body(initial)?;
                if value.ty == Type::Sampler {
                    return Ok(Global::Fixed(Operand::Value(Value::sampler(texture_slot(variable.name)))));
                }
                let numbers = value.as_constant().filter(|_| variable.initializer.is_some()).unwrap_or_default();
                let offset =
                    self.linker.uniform(variable, &value.ty, numbers.iter().map(|&each| each as f32).collect())?;
                Ok(Global::Fixed(Operand::Uniform(Box::new(UniformPart::whole(value.ty, offset)))))
            }
            Storage::Attribute if self.stage == ShaderStage::Vertex => {
                let ty = self.resolve_global(&variable.ty, variable.at)?;
                let location = self.linker.attribute(variable.name, &ty)?;
                Ok(self.input(Input::Attribute(location), ty))
            }
            Storage::Attribute => refuse!("an attribute belongs in the vertex stage"),
            Storage::Varying => {
                let ty = self.varying_type(variable)?;
                Ok(Global::Variable(ty.clone(), self.private_global(&ty)))
            }
            Storage::Plain | Storage::Static => self.initialized_global(initial, variable.qualifiers.is_const),
        }
    }

    fn built_in_global(&mut self, name: &'a str) -> Result<Global> {
        let (built_in, ty) = match (self.stage, name) {
            (ShaderStage::Vertex, "gl_Position") | (ShaderStage::Fragment, "gl_FragColor") => {
                return Ok(Global::Variable(Type::FLOAT4, self.private_global(&Type::FLOAT4)));
            }
            (ShaderStage::Fragment, "gl_Position" | "gl_FragCoord") => {
                (BuiltIn::Position { invariant: false }, Type::FLOAT4)
            }
            (ShaderStage::Vertex, "gl_VertexID") => (BuiltIn::VertexIndex, Type::scalar(Kind::Uint)),
            // Each texture comes with a sampler state, for HLSL's methods. Here the texture serves as both.
            _ if name.strip_suffix("SamplerState").is_some_and(|texture| self.is_declared(texture)) => {
                return Ok(Global::Fixed(Operand::Value(Value::sampler(None))));
            }
            _ => refuse!("`{name}` is not declared"),
        };
        Ok(self.input(Input::BuiltIn(built_in), ty))
    }

    /// Inputs are copied to variables, because the code may write to them.
    fn input(&mut self, input: Input<'a>, ty: Type) -> Global {
        let global = self.private_global(&ty);
        self.globals.inputs.push((input, ty.clone(), global));
        Global::Variable(ty, global)
    }

    /// A variable that takes its first value before `main` runs, or that value itself if it can never change.
    pub(super) fn initialized_global(
        &mut self,
        initial: impl FnOnce(&mut Self) -> Result<Value>,
        is_const: bool,
    ) -> Result<Global> {
        let (global, body) = self.in_new_body(|lowerer| {
            let value = initial(lowerer)?;
            lowerer.check_storable(&value.ty)?;
            if is_const && value.as_constant().is_some() {
                return Ok(Global::Fixed(Operand::Value(value)));
            }
            let global = lowerer.private_global(&value.ty);
            let place = lowerer.global_place(&value.ty, global);
            lowerer.write(&place, &value)?;
            lowerer.leave(&Value::zero(&Type::Void))?;
            Ok(Global::Variable(value.ty, global))
        })?;
        if let Global::Variable(..) = global {
            let initializer = self.add_function(*body);
            self.initializers.push(initializer);
        }
        Ok(global)
    }

    /// A variable that starts at zero.
    pub(super) fn private_global(&mut self, ty: &Type) -> Handle<GlobalVariable> {
        let ty = self.ir_type(ty);
        self.add_global(AddressSpace::Private, None, ty)
    }

    /// The uniform block, texture or sampler at a binding.
    pub(super) fn resource(&mut self, binding: u32, space: AddressSpace, ty: Handle<naga::Type>) -> Node {
        let declared = self.resources.get(&binding).copied();
        let global =
            declared.unwrap_or_else(|| self.add_global(space, Some(ResourceBinding { group: 0, binding }), ty));
        self.resources.insert(binding, global);
        self.emit(Expression::GlobalVariable(global))
    }

    fn add_global(
        &mut self,
        space: AddressSpace,
        binding: Option<ResourceBinding>,
        ty: Handle<naga::Type>,
    ) -> Handle<GlobalVariable> {
        let memory_decorations = MemoryDecorations::empty();
        let global = GlobalVariable { name: None, space, binding, ty, init: None, memory_decorations };
        self.module.global_variables.append(global, Span::UNDEFINED)
    }
}
