//! Reading textures. A sampler that is not a `g_Texture<n>` can have nothing bound to it, and reads zero.

use naga::{
    AddressSpace, BinaryOperator as Op, Expression, ImageClass, ImageDimension, ImageQuery, MathFunction, SampleLevel,
    ScalarKind, ShaderStage, TypeInner,
};

use super::value::Value;
use super::{Lowerer, Node};
use crate::error::{Result, refuse};
use crate::types::{Kind, Type};

/// How a sample chooses its mip level.
#[derive(Clone, Copy)]
pub enum Level {
    Auto,
    Exact,
    Bias,
    Gradient,
}

impl Value {
    pub fn sampler(slot: Option<u32>) -> Self {
        Self::constant(Type::Sampler, slot.map(f64::from))
    }
}

pub fn slot_of(sampler: &Value) -> Result<Option<u32>> {
    match (&sampler.ty, sampler.as_constant()) {
        (Type::Sampler, Some(slot)) => Ok(slot.first().map(|&slot| slot as u32)),
        (ty, _) => refuse!("expected a sampler2D, but found {ty}"),
    }
}

impl Lowerer<'_, '_> {
    /// The image and the sampler, if any can be bound.
    fn bound_texture(&mut self, sampler: &Value) -> Result<Option<(Node, Node)>> {
        let Some(slot) = slot_of(sampler)? else { return Ok(None) };
        let number = self.linker.texture(slot)?;
        let class = ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
        let image = self.add_type(TypeInner::Image { dim: ImageDimension::D2, arrayed: false, class });
        let sampler = self.add_type(TypeInner::Sampler { comparison: false });
        let image = self.resource(1 + 2 * number, AddressSpace::Handle, image);
        Ok(Some((image, self.resource(2 + 2 * number, AddressSpace::Handle, sampler))))
    }

    fn converted_node(&mut self, value: &Value, kind: Kind, width: u32) -> Result<Node> {
        let value = self.convert(value, &Type::vector(kind, width))?;
        Ok(self.node(&value))
    }

    /// Takes the texture, the coordinates, and what the level needs.
    pub(super) fn sample(&mut self, level: Level, arguments: &[Value]) -> Result<Value> {
        let Some((image, sampler)) = self.bound_texture(&arguments[0])? else { return Ok(Value::zero(&Type::FLOAT4)) };
        let is_fragment = self.stage == ShaderStage::Fragment;
        let mut floats = |index: usize, width| self.converted_node(&arguments[index], Kind::Float, width);
        let coordinate = floats(1, 2)?;
        let level = match level {
            Level::Auto if is_fragment => SampleLevel::Auto,
            Level::Auto => SampleLevel::Zero,
            Level::Bias if is_fragment => SampleLevel::Bias(floats(2, 1)?),
            Level::Exact | Level::Bias => SampleLevel::Exact(floats(2, 1)?),
            Level::Gradient => SampleLevel::Gradient { x: floats(2, 2)?, y: floats(3, 2)? },
        };
        let (gather, array_index, offset, depth_ref, clamp_to_edge) = Default::default();
        let sample = Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge,
        };
        Ok(self.compute(Type::FLOAT4, sample))
    }

    /// The width and height of the largest level.
    pub(super) fn texture_size(&mut self, sampler: &Value) -> Result<Value> {
        let ty = Type::vector(Kind::Uint, 2);
        let Some((image, _)) = self.bound_texture(sampler)? else { return Ok(Value::zero(&ty)) };
        Ok(self.compute(ty, Expression::ImageQuery { image, query: ImageQuery::Size { level: None } }))
    }

    /// A texel of the largest level, or zero outside it.
    pub(super) fn texel(&mut self, sampler: &Value, position: &Value) -> Result<Value> {
        let Some((image, _)) = self.bound_texture(sampler)? else { return Ok(Value::zero(&Type::FLOAT4)) };
        let position = self.convert(position, &Type::vector(Kind::Int, 2))?;
        // Negative positions become large ones.
        let (position, size) = (self.convert_kind(&position, Kind::Uint)?, self.texture_size(sampler)?);
        let last = self.binary(Op::Subtract, &size, &Value::int(1))?;
        let safe = self.math(MathFunction::Min, &[&position, &last])?;
        let (coordinate, level) = (self.converted_node(&safe, Kind::Int, 2)?, Some(self.node(&Value::int(0))));
        let load = Expression::ImageLoad { image, coordinate, array_index: None, sample: None, level };
        let texel = self.compute(Type::FLOAT4, load);
        let unchanged = self.binary(Op::Equal, &safe, &position)?;
        let inside = self.reduce(Op::LogicalAnd, &unchanged)?;
        self.zero_unless(&Some(inside), texel)
    }
}
