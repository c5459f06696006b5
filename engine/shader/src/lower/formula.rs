//! Intrinsics that are written in the dialect itself, in terms of the others.

use std::mem;

use super::Lowerer;
use super::access::Operand;
use super::value::Value;
use crate::error::{Fault, Result};
use crate::syntax::{lex, parse_expression};
use crate::types::Kind;

/// What a formula calls its arguments.
const PARAMETERS: [&str; 4] = ["a", "b", "c", "d"];

/// How a formula takes its arguments.
#[derive(Clone, Copy)]
pub enum Takes {
    /// As they are, so that it can assign to them.
    Operands,
    Floats,
    /// As unsigned variables of its own.
    Bits,
}

/// The formula for the intrinsic with this name and number of arguments.
pub fn function(name: &str, arguments: usize) -> Option<(Takes, &'static str)> {
    use Takes::{Bits, Floats, Operands};
    Some(match (name, arguments) {
        ("clamp", 3) => (Operands, "min(max(a, b), c)"),
        ("saturate", 1) => (Floats, "min(max(a, 0), 1)"),
        ("mad" | "fma", 3) => (Operands, "a * b + c"),
        ("mod", 2) => (Floats, "a - b * floor(a / b)"),
        ("fmod", 2) => (Floats, "a % b"),
        ("rcp", 1) => (Floats, "1 / a"),
        ("log10", 1) => (Floats, "log2(a) * 0.30103"),
        ("ldexp", 2) => (Floats, "a * exp2(b)"),
        ("frexp", 2) => (Operands, "b = a == 0 ? 0 : floor(log2(abs(a))) + 1, a * exp2(-b)"),
        ("modf", 2) => (Operands, "a - (b = trunc(a))"),
        ("distance", 2) => (Floats, "length(a - b)"),
        ("reflect", 2) => (Floats, "a - 2 * dot(a, b) * b"),
        ("refract", 3) => (
            Floats,
            "c * c * (1 - dot(a, b) * dot(a, b)) > 1 ? 0 \
             : c * a - (c * dot(a, b) + sqrt(max(1 - c * c * (1 - dot(a, b) * dot(a, b)), 0))) * b",
        ),
        ("faceforward", 3) => (Floats, "dot(b, c) < 0 ? a : -a"),
        ("lit", 3) => (Floats, "float4(1, max(a, 0), a < 0 || b < 0 ? 0 : pow(b, c), 1)"),
        ("dst", 2) => (Floats, "float4(1, a.y * b.y, a.z, b.w)"),
        ("D3DCOLORtoUBYTE4", 1) => (Floats, "int4(a.zyxw * 255.001953)"),
        // Drivers may assume that arithmetic is finite, so these look at the bits.
        ("isnan", 1) => (Floats, "(asuint(a) & 0x7fffffff) > 0x7f800000"),
        ("isinf", 1) => (Floats, "(asuint(a) & 0x7fffffff) == 0x7f800000"),
        ("isfinite", 1) => (Floats, "(asuint(a) & 0x7fffffff) < 0x7f800000"),
        // GLSL ES 3.00 has none of the following.
        ("countbits", 1) => (
            Bits,
            "a -= a >> 1 & 0x55555555, a = (a & 0x33333333) + (a >> 2 & 0x33333333), \
             (a + (a >> 4) & 0x0f0f0f0f) * 0x01010101 >> 24",
        ),
        ("reversebits", 1) => (
            Bits,
            "a = a >> 1 & 0x55555555 | (a & 0x55555555) << 1, a = a >> 2 & 0x33333333 | (a & 0x33333333) << 2, \
             a = a >> 4 & 0x0f0f0f0f | (a & 0x0f0f0f0f) << 4, a = a >> 8 & 0x00ff00ff | (a & 0x00ff00ff) << 8, \
             a >> 16 | a << 16",
        ),
        ("firstbitlow", 1) => (Bits, "findMSB(a & -a)"),
        ("firstbithigh", 1) => (Operands, "findMSB(a < 0 ? ~a : a)"),
        ("findMSB", 1) => (Bits, "a |= a >> 1, a |= a >> 2, a |= a >> 4, a |= a >> 8, countbits(a | a >> 16) - 1"),
        ("f16tof32", 1) => (
            Bits,
            "(a & 0x8000 ? -1.0 : 1.0) * ((a & 0x3ff) + (a & 0x7c00 ? 1024 : 0)) * exp2(max(a >> 10 & 31, 1) - 25.0)",
        ),
        ("f32tof16", 1) => (
            Floats,
            "asuint(a) >> 16 & 0x8000 \
             | (abs(a) < exp2(-14) ? asuint(abs(a) + 0.5) & 0x7ff : (asuint(min(abs(a), 65504)) >> 13) - (112 << 10))",
        ),
        ("texLoad2D", 3) => (Operands, "a.Load(b * c)"),
        ("texSample2DBackBuffer", 3) => (Operands, "texSample2D(a, b)"),
        _ => return None,
    })
}

/// The formula for a method of a texture, which is its first argument.
pub fn method(name: &str, arguments: usize) -> Option<(Takes, &'static str)> {
    let formula = match (name, arguments) {
        ("GetDimensions", 3) => "b = textureSize(a, 0).x, c = textureSize(a, 0).y",
        ("Sample", 4) => "texSample2D(a, c + float2(d) / textureSize(a, 0))",
        _ => return None,
    };
    Some((Takes::Operands, formula))
}

impl Lowerer<'_, '_> {
    pub(super) fn formula(&mut self, takes: Takes, formula: &'static str, arguments: &[Operand]) -> Result<Value> {
        let was_in_formula = mem::replace(&mut self.body.in_formula, true);
        let value = self.scoped(|lowerer| {
            for (name, argument) in PARAMETERS.into_iter().zip(arguments) {
                let operand = lowerer.take(takes, argument)?;
                lowerer.body.names.add(name, operand);
            }
            lowerer.value(&parse_expression(&lex(formula, 0).tokens)?)
        });
        self.body.in_formula = was_in_formula;
        // The formula's own line would mean nothing to the author, so the call supplies its own.
        value.map_err(|fault| Fault::new(fault.message))
    }

    fn take(&mut self, takes: Takes, argument: &Operand) -> Result<Operand> {
        let mut converted = |kind| self.load(argument).and_then(|value| self.convert_kind(&value, kind));
        Ok(match takes {
            Takes::Operands => argument.clone(),
            Takes::Floats => Operand::Value(converted(Kind::Float)?),
            Takes::Bits => {
                let value = converted(Kind::Uint)?;
                Operand::Place(self.variable(&value)?)
            }
        })
    }
}
