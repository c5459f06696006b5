//! HLSL's intrinsic functions, under their own names and the dialect's.

use naga::{BinaryOperator as Op, DerivativeAxis, DerivativeControl, Expression, MathFunction as Math, Statement};

use super::Lowerer;
use super::access::Operand;
use super::formula::{self, Takes};
use super::texture::Level;
use super::value::Value;
use crate::error::Result;
use crate::types::{Kind, Type};

#[derive(Clone, Copy)]
pub enum Intrinsic {
    Componentwise(Math),
    Geometric(Math),
    OfMatrix(Math),
    Derivative(DerivativeAxis),
    Bitcast(Kind),
    Reduce(Op),
    Product,
    Power,
    SmoothStep,
    Sign,
    SinCos,
    Clip,
    Sample(Level),
    /// The same, with a sampler state after the texture.
    SampleMethod(Level),
    Texel,
    TextureSize,
    Formula(Takes, &'static str),
}

fn componentwise(name: &str, arguments: usize) -> Option<Math> {
    Some(match (name, arguments) {
        ("abs", 1) => Math::Abs,
        ("acos", 1) => Math::Acos,
        ("asin", 1) => Math::Asin,
        ("atan", 1) => Math::Atan,
        ("atan2" | "atan", 2) => Math::Atan2,
        ("ceil", 1) => Math::Ceil,
        ("cos", 1) => Math::Cos,
        ("cosh", 1) => Math::Cosh,
        ("degrees", 1) => Math::Degrees,
        ("exp", 1) => Math::Exp,
        ("exp2", 1) => Math::Exp2,
        ("floor", 1) => Math::Floor,
        ("frac" | "fract", 1) => Math::Fract,
        ("lerp" | "mix", 3) => Math::Mix,
        ("log", 1) => Math::Log,
        ("log2", 1) => Math::Log2,
        ("max", 2) => Math::Max,
        ("min", 2) => Math::Min,
        ("radians", 1) => Math::Radians,
        ("round", 1) => Math::Round,
        ("rsqrt" | "inversesqrt", 1) => Math::InverseSqrt,
        ("sin", 1) => Math::Sin,
        ("sinh", 1) => Math::Sinh,
        ("sqrt", 1) => Math::Sqrt,
        ("step", 2) => Math::Step,
        ("tan", 1) => Math::Tan,
        ("tanh", 1) => Math::Tanh,
        ("trunc", 1) => Math::Trunc,
        _ => return None,
    })
}

impl Intrinsic {
    pub fn function(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            _ if let Some(function) = componentwise(name, arguments) => Self::Componentwise(function),
            _ if let Some((takes, formula)) = formula::function(name, arguments) => Self::Formula(takes, formula),
            ("dot", 2) => Self::Geometric(Math::Dot),
            ("cross", 2) => Self::Geometric(Math::Cross),
            ("length", 1) => Self::Geometric(Math::Length),
            ("normalize", 1) => Self::Geometric(Math::Normalize),
            ("transpose", 1) => Self::OfMatrix(Math::Transpose),
            ("determinant", 1) => Self::OfMatrix(Math::Determinant),
            ("inverse", 1) => Self::OfMatrix(Math::Inverse),
            ("ddx" | "ddx_coarse" | "ddx_fine" | "dFdx", 1) => Self::Derivative(DerivativeAxis::X),
            ("ddy" | "ddy_coarse" | "ddy_fine" | "dFdy", 1) => Self::Derivative(DerivativeAxis::Y),
            ("fwidth", 1) => Self::Derivative(DerivativeAxis::Width),
            ("asfloat", 1) => Self::Bitcast(Kind::Float),
            ("asint", 1) => Self::Bitcast(Kind::Int),
            ("asuint", 1) => Self::Bitcast(Kind::Uint),
            ("all", 1) => Self::Reduce(Op::LogicalAnd),
            ("any", 1) => Self::Reduce(Op::LogicalOr),
            ("mul", 2) => Self::Product,
            ("pow", 2) => Self::Power,
            ("smoothstep", 3) => Self::SmoothStep,
            ("sign", 1) => Self::Sign,
            ("sincos", 3) => Self::SinCos,
            ("clip", 1) => Self::Clip,
            ("texSample2D", 2) => Self::Sample(Level::Auto),
            ("texSample2DLod", 3) => Self::Sample(Level::Exact),
            ("texSample2DGrad", 4) => Self::Sample(Level::Gradient),
            ("textureSize", 2) => Self::TextureSize,
            _ => return None,
        })
    }

    /// A method of a texture, which counts as its first argument.
    pub fn method(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            _ if let Some((takes, formula)) = formula::method(name, arguments) => Self::Formula(takes, formula),
            ("Sample", 3) => Self::SampleMethod(Level::Auto),
            ("SampleLevel", 4) => Self::SampleMethod(Level::Exact),
            ("SampleBias", 4) => Self::SampleMethod(Level::Bias),
            ("SampleGrad", 5) => Self::SampleMethod(Level::Gradient),
            ("Load", 2) => Self::Texel,
            _ => return None,
        })
    }
}

impl Lowerer<'_, '_> {
    /// Calls an intrinsic with as many arguments as it was looked up with.
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Operand]) -> Result<Value> {
        let read = if let Intrinsic::Formula(..) = intrinsic { &[] } else { operands };
        let mut values = read.iter().map(|operand| self.load(operand)).collect::<Result<Vec<_>>>()?;
        let all: Vec<&Value> = values.iter().collect();
        match intrinsic {
            Intrinsic::Componentwise(function) => self.math(function, &all),
            Intrinsic::Geometric(function) => self.geometric(function, &all),
            Intrinsic::OfMatrix(function) => self.of_matrix(function, all[0]),
            Intrinsic::Derivative(axis) => self.derivative(axis, all[0]),
            Intrinsic::Bitcast(kind) => self.bitcast(kind, all[0]),
            Intrinsic::Reduce(op) => self.reduce(op, all[0]),
            Intrinsic::Product => self.product(all[0], all[1]),
            Intrinsic::Power => self.power(all[0], all[1]),
            Intrinsic::SmoothStep => self.smoothstep(all[0], all[1], all[2]),
            Intrinsic::Sign => self.math(Math::Sign, &all).and_then(|sign| self.convert_kind(&sign, Kind::Int)),
            Intrinsic::SinCos => {
                for (function, target) in [Math::Sin, Math::Cos].into_iter().zip(&operands[1..]) {
                    let value = self.math(function, &all[..1])?;
                    self.assign(target, &value)?;
                }
                Ok(Value::zero(&Type::Void))
            }
            Intrinsic::Clip => self.clip(all[0]),
            Intrinsic::Sample(level) => self.sample(level, &values),
            Intrinsic::SampleMethod(level) => {
                values.remove(1);
                self.sample(level, &values)
            }
            Intrinsic::Texel => self.texel(all[0], all[1]),
            Intrinsic::TextureSize => self.texture_size(all[0]),
            Intrinsic::Formula(takes, formula) => self.formula(takes, formula, operands),
        }
    }

    fn derivative(&mut self, axis: DerivativeAxis, value: &Value) -> Result<Value> {
        self.require_fragment_stage("a derivative")?;
        self.componentwise(&[value], Kind::Float, &|lowerer, values| {
            let derivative =
                Expression::Derivative { axis, ctrl: DerivativeControl::None, expr: lowerer.node(&values[0]) };
            Ok(lowerer.compute(values[0].ty.clone(), derivative))
        })
    }

    fn bitcast(&mut self, to: Kind, value: &Value) -> Result<Value> {
        let from = value.numeric()?.0.max(Kind::Int);
        self.componentwise(&[value], from, &|lowerer, values| {
            if (from == Kind::Float) == (to == Kind::Float) {
                return lowerer.convert_kind(&values[0], to);
            }
            let ty = Type::Numeric(to, values[0].numeric()?.1);
            let bitcast = Expression::Bitcast { expr: lowerer.node(&values[0]), ty: lowerer.ir_type(&ty) };
            Ok(lowerer.compute(ty, bitcast))
        })
    }

    fn clip(&mut self, value: &Value) -> Result<Value> {
        self.require_fragment_stage("`clip`")?;
        let negative = self.binary(Op::Less, value, &Value::int(0))?;
        let any = self.reduce(Op::LogicalOr, &negative)?;
        self.jump_if(&any, true, Statement::Kill);
        Ok(Value::zero(&Type::Void))
    }
}
