//! The typed values of a shader, and the memory that holds them.

use std::rc::Rc;

use naga::{ArraySize, Handle, Scalar, ScalarKind, Type, TypeInner, VectorSize};

use super::flow::Tracer;
use super::{Draw, MALFORMED, Opaque, Traced};
use crate::{Binary, Builder, Value};

/// A value of any type.
#[derive(Clone)]
pub(super) enum Item {
    Scalar(Value, ScalarKind),
    /// The components of a vector, the columns of a matrix, or the parts of an array or structure.
    List(Rc<[Item]>),
    /// A variable's place in memory, and the indices that lead into it.
    Pointer(usize, Vec<Value>),
    /// A texture or sampler, by its binding.
    Resource(u32),
}

impl FromIterator<Item> for Item {
    fn from_iter<T: IntoIterator<Item = Item>>(items: T) -> Self {
        Self::List(items.into_iter().collect())
    }
}

impl Item {
    pub fn float(value: Value) -> Self {
        Self::Scalar(value, ScalarKind::Float)
    }

    /// A float vector, or a scalar if there is one value.
    pub fn floats(values: &[Value]) -> Self {
        if let [only] = values { Self::float(*only) } else { values.iter().copied().map(Self::float).collect() }
    }

    pub fn value(&self) -> Traced<Value> {
        if let Self::Scalar(value, _) = self { Ok(*value) } else { Err(MALFORMED) }
    }

    pub fn list(&self) -> Traced<&[Item]> {
        if let Self::List(items) = self { Ok(items) } else { Err(MALFORMED) }
    }

    /// The items of a list, or else the item itself.
    pub fn parts(&self) -> &[Item] {
        self.list().unwrap_or(std::slice::from_ref(self))
    }

    /// The components of a scalar or vector.
    pub fn values(&self) -> Traced<Vec<Value>> {
        self.parts().iter().map(Self::value).collect()
    }

    pub fn part(&self, index: usize) -> Traced<Item> {
        self.list()?.get(index).cloned().ok_or(OUT_OF_RANGE)
    }

    pub fn is_matrix(&self) -> bool {
        matches!(self.parts().first(), Some(Self::List(_)))
    }
}

const OUT_OF_RANGE: Opaque = Opaque("an index out of range");

/// Makes the scalar at a byte offset. The offset is absent unless it is a 32-bit float whose place is beyond doubt.
type Leaf<'a> = &'a dyn Fn(&mut Draw, Option<u64>) -> Value;

/// An operation on scalars, which is also told the kind of the first.
pub(super) type Scalarwise<'a, const N: usize> = &'a dyn Fn(&mut Builder, [Value; N], ScalarKind) -> Traced<Item>;

impl Tracer<'_, '_> {
    pub(super) fn zero(&mut self, ty: Handle<Type>) -> Traced<Item> {
        self.fill(ty, 0, &|draw, _| draw.builder.constant(0.0))
    }

    /// An item of a type, laid out from `offset`.
    pub(super) fn fill(&mut self, ty: Handle<Type>, offset: u64, leaf: Leaf) -> Traced<Item> {
        let scalar = |draw: &mut Draw, scalar: Scalar, offset: Option<u64>| {
            Item::Scalar(leaf(draw, offset.filter(|_| scalar == Scalar::F32)), scalar.kind)
        };
        let vector = |draw: &mut Draw, size: VectorSize, of: Scalar, offset: Option<u64>| -> Item {
            (0..size as u64).map(|index| scalar(draw, of, offset.map(|offset| offset + 4 * index))).collect()
        };
        self.nested(|tracer| match tracer.module.types[ty].inner {
            TypeInner::Scalar(of) => Ok(scalar(tracer.draw, of, Some(offset))),
            TypeInner::Vector { size, scalar } => Ok(vector(tracer.draw, size, scalar, Some(offset))),
            TypeInner::Matrix { columns, rows, scalar } => {
                // Layouts disagree about the distance between columns of two rows.
                let place = |column| (rows != VectorSize::Bi).then_some(offset + 16 * column);
                Ok((0..columns as u64).map(|column| vector(tracer.draw, rows, scalar, place(column))).collect())
            }
            TypeInner::Array { base, size: ArraySize::Constant(len), stride } => (0..u64::from(len.get()))
                .map(|index| tracer.fill(base, offset.saturating_add(index * u64::from(stride)), leaf))
                .collect(),
            TypeInner::Struct { ref members, .. } => {
                members.iter().map(|member| tracer.fill(member.ty, offset + u64::from(member.offset), leaf)).collect()
            }
            _ => Err(MALFORMED),
        })
    }

    /// Applies an operation to corresponding scalars. A scalar corresponds to every part of a list.
    pub(super) fn zip<const N: usize>(&mut self, items: [&Item; N], operation: Scalarwise<N>) -> Traced<Item> {
        self.spend(1)?;
        let Some(len) = items.iter().find_map(|item| item.list().ok()).map(<[_]>::len) else {
            let &Item::Scalar(first, kind) = items[0] else { return Err(MALFORMED) };
            let mut values = [first; N];
            for (value, item) in values.iter_mut().zip(items) {
                *value = item.value()?;
            }
            return operation(&mut self.draw.builder, values, kind);
        };
        if items.iter().any(|item| item.list().is_ok_and(|list| list.len() != len)) {
            return Err(MALFORMED);
        }
        (0..len).map(|index| self.zip(items.map(|item| item.parts().get(index).unwrap_or(item)), operation)).collect()
    }

    /// `accept` where the condition holds and `reject` elsewhere.
    pub(super) fn choose(&mut self, condition: &Item, accept: &Item, reject: &Item) -> Traced<Item> {
        match (accept, reject) {
            (Item::List(a), Item::List(b)) if Rc::ptr_eq(a, b) => Ok(accept.clone()),
            (Item::Resource(a), Item::Resource(b)) if a == b => Ok(accept.clone()),
            _ => self.zip([accept, reject, condition], &|builder, [a, b, condition], kind| {
                Ok(Item::Scalar(builder.select(condition, a, b), kind))
            }),
        }
    }

    /// The part of a list at an index. One that is not constant is clamped.
    pub(super) fn index(&mut self, list: &Item, index: Value) -> Traced<Item> {
        match self.draw.builder.as_const(index) {
            Some(position) if position < 0.0 => Err(OUT_OF_RANGE),
            Some(position) => list.part(position as usize),
            None => self.gather(list.list()?, index),
        }
    }

    fn gather(&mut self, table: &[Item], index: Value) -> Traced<Item> {
        self.spend(table.len())?;
        match table.first() {
            Some(&Item::Scalar(_, kind)) => {
                let values = table.iter().map(Item::value).collect::<Traced<Vec<_>>>()?;
                Ok(Item::Scalar(self.draw.builder.lookup(&values, index), kind))
            }
            Some(Item::List(first)) => (0..first.len())
                .map(|part| self.gather(&table.iter().map(|item| item.part(part)).collect::<Traced<Vec<_>>>()?, index))
                .collect(),
            _ => Err(MALFORMED),
        }
    }

    pub(super) fn load(&mut self, pointer: &Item) -> Traced<Item> {
        let (variable, indices) = self.resolve(pointer)?;
        indices.iter().try_fold(self.path.memory[variable].clone(), |item, &index| self.index(&item, index))
    }

    pub(super) fn store(&mut self, pointer: &Item, item: &Item) -> Traced<()> {
        let (variable, indices) = self.resolve(pointer)?;
        self.path.memory[variable] = self.replaced(&self.path.memory[variable].clone(), indices, item)?;
        Ok(())
    }

    fn resolve<'p>(&self, pointer: &'p Item) -> Traced<(usize, &'p [Value])> {
        match pointer {
            Item::Pointer(variable, indices) if *variable < self.path.memory.len() => Ok((*variable, indices)),
            _ => Err(MALFORMED),
        }
    }

    fn replaced(&mut self, whole: &Item, indices: &[Value], new: &Item) -> Traced<Item> {
        let Some((&index, rest)) = indices.split_first() else { return Ok(new.clone()) };
        let mut parts = whole.list()?.to_vec();
        self.spend(parts.len() / 4)?;
        let range = self.draw.builder.range(index);
        if range.hi < 0.0 || range.lo >= parts.len() as f32 {
            return Err(OUT_OF_RANGE);
        }
        for position in range.positions(parts.len()) {
            let changed = self.replaced(&parts[position], rest, new)?;
            let here = self.draw.builder.constant(position as f32);
            let is_here = self.draw.builder.binary(Binary::Equal, index, here);
            parts[position] = self.choose(&Item::float(is_here), &changed, &parts[position])?;
        }
        Ok(Item::List(parts.into()))
    }
}
