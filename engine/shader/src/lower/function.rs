//! The author's functions. One that takes textures is lowered once for each choice of them.

use std::rc::Rc;

use naga::{AddressSpace, Expression, Function, FunctionArgument, FunctionResult, Handle, Statement, TypeInner};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::access::{Operand, Place};
use super::texture::slot_of;
use super::value::Value;
use crate::error::{Result, refuse};
use crate::syntax::ast::{Unit, Variable};
use crate::types::Type;

/// A function's index in the unit, and the slot of each texture that it is given.
type Instance = (usize, Vec<Option<u32>>);

#[derive(Clone)]
struct Lowered {
    handle: Handle<Function>,
    result: Type,
    /// With its own calls inlined.
    operations: usize,
    unguarded_turns: u32,
}

#[derive(Default)]
pub struct Functions<'a> {
    by_name: FxHashMap<&'a str, Rc<Vec<usize>>>,
    parameter_types: FxHashMap<usize, Rc<[Type]>>,
    lowered: FxHashMap<Instance, Lowered>,
    in_progress: FxHashSet<usize>,
}

impl<'a> Functions<'a> {
    pub fn new(unit: &Unit<'a>) -> Self {
        let mut functions = Self::default();
        for (index, function) in unit.functions.iter().enumerate() {
            Rc::make_mut(functions.by_name.entry(function.name).or_default()).push(index);
        }
        functions
    }

    /// The indices of the functions with this name, in order.
    pub fn named(&self, name: &str) -> Rc<Vec<usize>> {
        self.by_name.get(name).cloned().unwrap_or_default()
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn is_before_main(&self) -> bool {
        self.body.index.is_some_and(|index| self.functions.named("main").last().is_some_and(|&main| index < main))
    }

    pub(super) fn parameter_types(&mut self, index: usize) -> Result<Rc<[Type]>> {
        if let Some(types) = self.functions.parameter_types.get(&index) {
            return Ok(types.clone());
        }
        let parameters = self.unit.functions[index].parameters.iter();
        let types: Rc<[Type]> = parameters.map(|each| self.resolve_global(&each.ty, each.at)).collect::<Result<_>>()?;
        self.functions.parameter_types.insert(index, types.clone());
        Ok(types)
    }

    /// Calls a function that the arguments fit. An `out` argument is copied back afterwards, converted.
    pub(super) fn call_function(&mut self, index: usize, given: Vec<Operand>) -> Result<Value> {
        let (parameters, types) = (&self.unit.functions[index].parameters, self.parameter_types(index)?);
        let (mut arguments, mut slots, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for (position, (parameter, ty)) in parameters.iter().zip(types.iter()).enumerate() {
            let value = self.argument(parameter, ty, given.get(position))?;
            if *ty == Type::Sampler {
                slots.push(slot_of(&value)?);
            } else if parameter.qualifiers.is_out {
                let copy = self.variable(&value)?;
                arguments.push(copy.pointer);
                outputs.extend(given.get(position).map(|target| (target, copy)));
            } else {
                self.check_storable(ty)?;
                arguments.push(self.node(&value));
            }
        }
        let Lowered { handle: function, result: ty, unguarded_turns, .. } = self.instance((index, slots))?;
        self.body.unguarded_turns = self.body.unguarded_turns.saturating_add(unguarded_turns);
        let result = (ty != Type::Void).then(|| self.emit(Expression::CallResult(function)));
        self.push(Statement::Call { function, arguments, result });
        for (target, copy) in outputs {
            let value = self.read(&copy)?;
            self.assign(target, &value)?;
        }
        Ok(result.map_or_else(|| Value::zero(&Type::Void), |node| Value::computed(ty, node)))
    }

    fn argument(&mut self, parameter: &Variable<'a>, ty: &Type, given: Option<&Operand>) -> Result<Value> {
        match given {
            _ if parameter.qualifiers.is_out && !parameter.qualifiers.is_in => Ok(Value::zero(ty)),
            Some(given) => self.load(given).and_then(|value| self.convert(&value, ty)),
            None => {
                // A default sees the globals, and not the caller's variables.
                let locals = std::mem::take(&mut self.body.names);
                let value = self.initial_value(&parameter.ty, parameter.initializer.as_ref())?;
                self.body.names = locals;
                Ok(value)
            }
        }
    }

    fn instance(&mut self, instance: Instance) -> Result<Lowered> {
        if let Some(lowered) = self.functions.lowered.get(&instance).cloned() {
            self.spend(lowered.operations)?;
            return Ok(lowered);
        }
        let (index, before) = (instance.0, self.operations);
        let function = &self.unit.functions[index];
        if !self.functions.in_progress.insert(index) {
            refuse!("`{}` calls itself", function.name);
        }
        let ((), body) =
            self.nested(function.at, |lowerer| lowerer.in_new_body(|lowerer| lowerer.define(&instance)))?;
        self.functions.in_progress.remove(&index);
        let (result, unguarded_turns) = (body.result.clone(), body.unguarded_turns);
        let handle = self.add_function(*body);
        let lowered = Lowered { handle, result, operations: self.operations - before, unguarded_turns };
        self.functions.lowered.insert(instance, lowered.clone());
        Ok(lowered)
    }

    fn define(&mut self, (index, slots): &Instance) -> Result<()> {
        let function = &self.unit.functions[*index];
        let result = self.resolve(&function.result, None)?;
        if result != Type::Void {
            self.check_storable(&result)?;
            self.body.function.result = Some(FunctionResult { ty: self.ir_type(&result), binding: None });
        }
        (self.body.index, self.body.result) = (Some(*index), result.clone());
        let mut slots = slots.iter();
        for (parameter, ty) in function.parameters.iter().zip(self.parameter_types(*index)?.iter()) {
            let operand = match ty {
                Type::Sampler => Operand::Value(Value::sampler(slots.next().copied().flatten())),
                _ => Operand::Place(self.parameter(ty, parameter.qualifiers.is_out)?),
            };
            self.body.names.add(parameter.name, operand);
        }
        self.statements(&function.body)?;
        if self.body.has_jumped() { Ok(()) } else { self.leave(&Value::zero(&result)) }
    }

    fn parameter(&mut self, ty: &Type, is_out: bool) -> Result<Place> {
        let base = self.ir_type(ty);
        let passed =
            if is_out { self.add_type(TypeInner::Pointer { base, space: AddressSpace::Function }) } else { base };
        let node = self.add_argument(FunctionArgument { name: None, ty: passed, binding: None });
        if is_out { Ok(Place::new(ty.clone(), node)) } else { self.variable(&Value::computed(ty.clone(), node)) }
    }

    pub(super) fn add_argument(&mut self, argument: FunctionArgument) -> super::Node {
        let position = self.body.function.arguments.len() as u32;
        self.body.function.arguments.push(argument);
        self.emit(Expression::FunctionArgument(position))
    }
}
