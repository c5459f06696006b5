//! Expressions.

use naga::{
    AddressSpace, Expression, Function, Handle, Literal, RelationalFunction, SampleLevel, ScalarKind, TypeInner,
};

use super::arithmetic::{and, convert, integer, or, unary};
use super::flow::Tracer;
use super::item::Item;
use super::{MALFORMED, Opaque, Traced};
use crate::Lod;

const UNUSUAL_SAMPLE: Opaque = Opaque("an unusual kind of sample");

/// One running function.
pub(super) struct Frame<'a> {
    function: &'a Function,
    arguments: Vec<Item>,
    /// Where in memory its result is. Its variables follow.
    base: usize,
    items: Vec<Option<Item>>,
}

impl<'a> Frame<'a> {
    pub fn new(function: &'a Function, arguments: Vec<Item>, base: usize) -> Self {
        Self { function, arguments, base, items: vec![None; function.expressions.len()] }
    }

    pub fn result_place(&self) -> usize {
        self.base
    }

    pub fn set(&mut self, handle: Handle<Expression>, item: Item) {
        self.items[handle.index()] = Some(item);
    }
}

type Operand<'f, T> = &'f mut dyn FnMut(&mut T, Handle<Expression>) -> Traced<Item>;

impl<'a> Tracer<'a, '_> {
    pub(super) fn evaluate_constants(&mut self) {
        for (_, expression) in self.module.global_expressions.iter() {
            let item = self.compute(expression, &mut |tracer, operand| tracer.constant(operand));
            self.constants.push(item);
        }
    }

    pub(super) fn constant(&self, handle: Handle<Expression>) -> Traced<Item> {
        self.constants.get(handle.index()).ok_or(MALFORMED)?.clone()
    }

    /// What an expression last gave. Those that no statement emits are evaluated when first needed.
    pub(super) fn get(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Traced<Item> {
        match &frame.items[handle.index()] {
            Some(item) => Ok(item.clone()),
            None => self.emit(frame, handle),
        }
    }

    pub(super) fn emit(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Traced<Item> {
        let item = match &frame.function.expressions[handle] {
            Expression::FunctionArgument(index) => frame.arguments.get(*index as usize).ok_or(MALFORMED)?.clone(),
            Expression::LocalVariable(local) => Item::Pointer(frame.base + 1 + local.index(), Vec::new()),
            other => self.nested(|tracer| tracer.compute(other, &mut |tracer, operand| tracer.get(frame, operand)))?,
        };
        frame.set(handle, item.clone());
        Ok(item)
    }

    fn compute(&mut self, expression: &Expression, get: Operand<Self>) -> Traced<Item> {
        match *expression {
            Expression::Literal(literal) => self.literal(literal),
            Expression::Constant(constant) => self.constant(self.module.constants[constant].init),
            Expression::ZeroValue(ty) => self.zero(ty),
            Expression::GlobalVariable(global) => {
                let pointer = Item::Pointer(global.index(), Vec::new());
                let is_handle = self.module.global_variables[global].space == AddressSpace::Handle;
                if is_handle { self.load(&pointer) } else { Ok(pointer) }
            }
            Expression::Load { pointer } => get(self, pointer).and_then(|pointer| self.load(&pointer)),
            Expression::Compose { ty, ref components } => {
                self.spend(components.len())?;
                let parts = components.iter().map(|&part| get(self, part)).collect::<Traced<Vec<_>>>()?;
                Ok(match self.module.types[ty].inner {
                    TypeInner::Vector { .. } => parts.iter().flat_map(Item::parts).cloned().collect(),
                    _ => Item::List(parts.into()),
                })
            }
            Expression::Access { base, index } => {
                let (base, index) = (get(self, base)?, get(self, index)?.value()?);
                self.access(base, index)
            }
            Expression::AccessIndex { base, index } => {
                let (base, index) = (get(self, base)?, self.draw.builder.constant(index as f32));
                self.access(base, index)
            }
            Expression::Splat { size, value } => Ok(std::iter::repeat_n(get(self, value)?, size as usize).collect()),
            Expression::Swizzle { size, vector, pattern } => {
                let vector = get(self, vector)?;
                pattern[..size as usize].iter().map(|&component| vector.part(component as usize)).collect()
            }
            Expression::Unary { op, expr } => {
                let operand = get(self, expr)?;
                self.zip([&operand], &|builder, [a], kind| unary(builder, op, a, kind))
            }
            Expression::Binary { op, left, right } => {
                let (left, right) = (get(self, left)?, get(self, right)?);
                self.binary(op, &left, &right)
            }
            Expression::Select { condition, accept, reject } => {
                let (condition, accept, reject) = (get(self, condition)?, get(self, accept)?, get(self, reject)?);
                self.choose(&condition, &accept, &reject)
            }
            Expression::Relational { fun, argument } => {
                let (first, combine): (_, fn(&mut _, _, _) -> _) = match fun {
                    RelationalFunction::All => (1.0, and),
                    RelationalFunction::Any => (0.0, or),
                    _ => return Err(Opaque("a test for numbers that are not finite")),
                };
                let values = get(self, argument)?.values()?;
                let mut result = self.draw.builder.constant(first);
                for value in values {
                    result = combine(&mut self.draw.builder, result, value);
                }
                Ok(Item::Scalar(result, ScalarKind::Bool))
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let arguments = [Some(arg), arg1, arg2].into_iter().flatten().map(|argument| get(self, argument));
                let arguments = arguments.collect::<Traced<Vec<_>>>()?;
                self.math(fun, &arguments)
            }
            Expression::As { expr, target } => {
                let operand = get(self, expr)?;
                self.zip([&operand], &|builder, [a], kind| convert(builder, a, kind, target))
            }
            Expression::ImageSample { .. } => self.sample(expression, get),
            Expression::Derivative { .. } => Err(Opaque("a derivative")),
            Expression::ImageLoad { .. } | Expression::ImageQuery { .. } => Err(UNUSUAL_SAMPLE),
            _ => Err(Opaque("an unusual expression")),
        }
    }

    fn literal(&mut self, literal: Literal) -> Traced<Item> {
        let builder = &mut self.draw.builder;
        match literal {
            Literal::F32(number) => Ok(Item::float(builder.constant(number))),
            Literal::I32(number) => integer(builder, number.into(), ScalarKind::Sint),
            Literal::U32(number) => integer(builder, number.into(), ScalarKind::Uint),
            Literal::Bool(truth) => integer(builder, truth.into(), ScalarKind::Bool),
            _ => Err(MALFORMED),
        }
    }

    fn access(&mut self, base: Item, index: crate::Value) -> Traced<Item> {
        let Item::Pointer(variable, mut indices) = base else { return self.index(&base, index) };
        indices.push(index);
        Ok(Item::Pointer(variable, indices))
    }

    fn sample(&mut self, expression: &Expression, get: Operand<Self>) -> Traced<Item> {
        let Expression::ImageSample {
            image,
            sampler,
            coordinate,
            level,
            gather: None,
            array_index: None,
            offset: None,
            depth_ref: None,
            clamp_to_edge: false,
        } = *expression
        else {
            return Err(UNUSUAL_SAMPLE);
        };
        let texture = match (get(self, image)?, get(self, sampler)?) {
            (Item::Resource(image), Item::Resource(sampler)) if image % 2 == 1 && sampler - 1 == image => image / 2,
            _ => return Err(Opaque("a texture read through another's sampler")),
        };
        let uv = get(self, coordinate)?.values()?.try_into().map_err(|_| UNUSUAL_SAMPLE)?;
        let lod = match level {
            SampleLevel::Auto => Lod::Auto,
            SampleLevel::Zero => Lod::Exact(self.draw.builder.constant(0.0)),
            SampleLevel::Exact(level) => Lod::Exact(get(self, level)?.value()?),
            SampleLevel::Bias(levels) => Lod::Bias(get(self, levels)?.value()?),
            SampleLevel::Gradient { .. } => return Err(UNUSUAL_SAMPLE),
        };
        Ok(Item::floats(&self.draw.builder.sample_lod(texture, uv, lod)))
    }
}
