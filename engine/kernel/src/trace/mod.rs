//! Running a pair of shaders on expressions instead of numbers.

mod arithmetic;
mod expression;
mod flow;
mod item;
mod math;

use naga::{AddressSpace, Binding, BuiltIn, Function, Handle, Interpolation, Module, Type, TypeInner};
use rustc_hash::FxHashMap;

use self::flow::Tracer;
use self::item::Item;
use crate::shape::Degree;
use crate::{Affine, Builder, Kernel, Value};

/// The most nodes in a traced kernel.
const MAX_NODES: usize = 20_000;

/// What one float of the uniform block is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// It never changes.
    Const(f32),
    /// It is this entry of the caller's table of changing values.
    Input(u32),
}

impl Source {
    /// Its entry in the table, unless it never changes.
    pub fn input(self) -> Option<u32> {
        match self {
            Self::Const(_) => None,
            Self::Input(float) => Some(float),
        }
    }

    /// Its value, given the table.
    pub fn value(self, table: &[f32]) -> f32 {
        match self {
            Self::Const(value) => value,
            Self::Input(float) => table[float as usize],
        }
    }
}

/// Why a draw cannot be a kernel. Its own shaders can still draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the shaders cannot be analysed, because of {0}")]
pub struct Opaque(pub &'static str);

type Traced<T> = Result<T, Opaque>;

const MALFORMED: Opaque = Opaque("an unexpected type");

/// What both stages share.
struct Draw<'a> {
    builder: Builder,
    uniforms: &'a [Source],
    /// Values that cannot be expressed, and that do no harm unless the result needs them. Number `n` is the input
    /// `u32::MAX - n`.
    unknowns: Vec<Opaque>,
}

impl Draw<'_> {
    fn unknown(&mut self, reason: &'static str) -> Value {
        let value = self.builder.input(u32::MAX - self.unknowns.len() as u32);
        self.unknowns.push(Opaque(reason));
        value
    }

    fn uniform(&mut self, byte_offset: u64) -> Value {
        match usize::try_from(byte_offset / 4).ok().and_then(|index| self.uniforms.get(index)) {
            Some(&Source::Const(number)) if number.is_finite() => self.builder.constant(number),
            Some(&Source::Input(input)) => self.builder.input(input),
            _ => self.unknown("a uniform without a finite value"),
        }
    }
}

/// Where a value crosses the edge of a stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Port {
    Position,
    Location(u32),
}

type Outputs = FxHashMap<Port, Vec<Value>>;
type Feed<'a> = &'a dyn Fn(&mut Draw, u32, usize, Option<Interpolation>) -> Value;

impl Kernel {
    /// Turns a quad's shaders, which must be valid modules, into one expression.
    ///
    /// `uniforms[i]` is the float at byte `4 * i` of the block at binding 0. Texture `n` is at binding `1 + 2n`, with
    /// its sampler after it. `attribute(location, component)` describes the vertices. Calls are inlined, loops are
    /// unrolled, and branches that constants do not decide become selects.
    ///
    /// # Errors
    ///
    /// Whatever cannot be expressed exactly: among others discard, derivatives, the fragment's position, most bit
    /// operations, loops without a small bound, samples in the vertex stage, and a position or a needed varying that
    /// is not affine across the quad.
    pub fn trace(
        vertex: &Module,
        fragment: &Module,
        uniforms: &[Source],
        attribute: &dyn Fn(u32, u32) -> Affine,
    ) -> Result<Self, Opaque> {
        let mut draw = Draw { builder: Builder::new(), uniforms, unknowns: Vec::new() };
        let varyings = run_stage(&mut draw, vertex, &|draw, location, component, _| {
            draw.builder.from_affine(attribute(location, component as u32))
        })?;
        let position = four(&varyings, Port::Position)?;
        if position.iter().any(|&axis| draw.builder.shape(axis).degree == Degree::Curved) {
            return Err(Opaque("a position that is not affine"));
        }
        let targets = run_stage(&mut draw, fragment, &|draw, location, component, interpolation| {
            let limit = if interpolation == Some(Interpolation::Perspective) { Degree::Linear } else { Degree::Flat };
            match varyings.get(&Port::Location(location)).and_then(|varying| varying.get(component)) {
                Some(&value) if draw.builder.shape(value).degree <= limit => value,
                Some(_) => draw.unknown("a varying that is not affine"),
                None => draw.unknown("a varying that is never written"),
            }
        })?;
        if targets.len() > 1 {
            return Err(Opaque("more than one output"));
        }
        let kernel = draw.builder.finish(position, four(&targets, Port::Location(0))?);
        match kernel.inputs().last().and_then(|input| draw.unknowns.get((u32::MAX - input) as usize)) {
            Some(&reason) => Err(reason),
            None if kernel.nodes().len() > MAX_NODES => Err(Opaque("too many operations")),
            None => Ok(kernel),
        }
    }
}

fn four(outputs: &Outputs, port: Port) -> Traced<[Value; 4]> {
    outputs.get(&port).and_then(|values| values[..].try_into().ok()).ok_or(Opaque("a missing output"))
}

fn run_stage(draw: &mut Draw, module: &Module, feed: Feed) -> Traced<Outputs> {
    let [entry] = &module.entry_points[..] else { return Err(Opaque("a module without exactly one entry point")) };
    let Function { arguments, result, .. } = &entry.function;
    let mut tracer = Tracer::new(draw, module);
    tracer.declare_globals()?;
    let arguments = arguments.iter().map(|argument| tracer.receive(argument.ty, argument.binding.as_ref(), feed));
    let arguments = arguments.collect::<Traced<_>>()?;
    let returned = tracer.call(&entry.function, arguments)?;
    let mut outputs = Outputs::default();
    if let Some(result) = result {
        send(module, result.ty, result.binding.as_ref(), &returned, &mut outputs)?;
    }
    Ok(outputs)
}

fn send(module: &Module, ty: Handle<Type>, binding: Option<&Binding>, item: &Item, to: &mut Outputs) -> Traced<()> {
    let port = match (binding, &module.types[ty].inner) {
        (Some(&Binding::Location { location, .. }), _) => Port::Location(location),
        (Some(Binding::BuiltIn(BuiltIn::Position { .. })), _) => Port::Position,
        (None, TypeInner::Struct { members, .. }) => {
            let mut parts = members.iter().zip(item.list()?);
            return parts.try_for_each(|(member, item)| send(module, member.ty, member.binding.as_ref(), item, to));
        }
        _ => return Err(Opaque("a built-in output")),
    };
    to.insert(port, item.values()?);
    Ok(())
}

impl Tracer<'_, '_> {
    fn declare_globals(&mut self) -> Traced<()> {
        self.evaluate_constants();
        for (_, global) in self.module.global_variables.iter() {
            let binding = global.binding.as_ref().map(|binding| (binding.group, binding.binding));
            let item = match (global.space, binding, global.init) {
                (AddressSpace::Private, _, Some(init)) => self.constant(init)?,
                (AddressSpace::Private, _, None) => self.zero(global.ty)?,
                (AddressSpace::Uniform, Some((0, 0)), _) => self.fill(global.ty, 0, &|draw, offset| match offset {
                    Some(offset) => draw.uniform(offset),
                    None => draw.unknown("a uniform that is not plain floats"),
                })?,
                (AddressSpace::Handle, Some((0, binding @ 1..)), _) => Item::Resource(binding),
                _ => return Err(Opaque("a resource outside the usual bindings")),
            };
            self.path.memory.push(item);
        }
        Ok(())
    }

    fn receive(&mut self, ty: Handle<Type>, binding: Option<&Binding>, feed: Feed) -> Traced<Item> {
        match (binding, &self.module.types[ty].inner) {
            (Some(&Binding::Location { location, interpolation, .. }), _) => self.fill(ty, 0, &|draw, offset| {
                let Some(offset) = offset else { return draw.unknown("a stage input that is not floats") };
                feed(draw, location, offset as usize / 4, interpolation)
            }),
            (None, TypeInner::Struct { members, .. }) => {
                members.iter().map(|member| self.receive(member.ty, member.binding.as_ref(), feed)).collect()
            }
            _ => self.fill(ty, 0, &|draw, _| draw.unknown("a built-in input")),
        }
    }
}
