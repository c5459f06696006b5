//! The code of one stage.

use naga::{
    BinaryOperator as Op, Binding, BuiltIn, Expression, Interpolation, Literal, MathFunction as Math, Module,
    SampleLevel, Scalar, ShaderStage, UnaryOperator, VectorSize,
};
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::schedule::schedule;
use super::split::Varyings;
use super::writer::{Expr, Writer};
use crate::{Binary, Kernel, Lod, Node, Run, Unary, Value};

pub(super) struct Stage<'a> {
    kernel: &'a Kernel,
    layout: &'a Layout,
    kind: ShaderStage,
    writer: Writer,
    /// A float for each value written so far, or a vector for a sample.
    written: FxHashMap<Value, Expr>,
    /// The booleans behind the comparisons among them.
    truths: FxHashMap<Value, Expr>,
}

fn location(location: u32, interpolation: Option<Interpolation>) -> Binding {
    Binding::Location { location, interpolation, sampling: None, blend_src: None, per_primitive: false }
}

impl<'a> Stage<'a> {
    pub fn new(kernel: &'a Kernel, layout: &'a Layout, kind: ShaderStage) -> Self {
        let (writer, written, truths) = Default::default();
        Self { kernel, layout, kind, writer, written, truths }
    }

    pub fn vertex(mut self, varyings: &Varyings) -> Module {
        let coord = self.writer.argument(VectorSize::Bi, location(0, None));
        for (value, node) in self.kernel.entries() {
            if let Node::Coord(axis) = node {
                self.written.insert(value, self.writer.part(coord, axis.into()));
            }
        }
        let position = self.kernel.position();
        let mut outputs = vec![(Binding::BuiltIn(BuiltIn::Position { invariant: false }), &position[..])];
        outputs.extend(varyings.vectors().zip(0..).map(|((values, how), index)| (location(index, Some(how)), values)));
        self.finish(outputs)
    }

    pub fn fragment(mut self, varyings: &Varyings) -> Module {
        for ((values, how), index) in varyings.vectors().zip(0..) {
            let vector = self.writer.argument(VectorSize::Quad, location(index, Some(how)));
            for (&value, component) in values.iter().zip(0..) {
                self.written.insert(value, self.writer.part(vector, component));
            }
        }
        let color = self.kernel.color();
        self.finish(vec![(location(0, None), &color)])
    }

    fn finish(mut self, outputs: Vec<(Binding, &[Value])>) -> Module {
        let roots: Vec<Value> = outputs.iter().flat_map(|(_, values)| values.iter().copied()).collect();
        let given: Vec<Value> = self.written.keys().copied().collect();
        for value in schedule(self.kernel, &roots, &given) {
            if let Some(expression) = self.write(value) {
                self.written.insert(value, expression);
            }
        }
        let outputs = outputs.into_iter().map(|(binding, values)| (binding, self.vector(VectorSize::Quad, values)));
        let outputs = outputs.collect();
        self.writer.finish(self.kind, outputs)
    }

    fn vector(&mut self, size: VectorSize, values: &[Value]) -> Expr {
        self.writer.vector(size, values.iter().map(|value| self.written[value]).collect())
    }

    /// Gives nothing for a coordinate, which comes from outside the stage.
    fn write(&mut self, value: Value) -> Option<Expr> {
        let expression = match self.kernel.node(value) {
            Node::Coord(_) => return None,
            Node::Const(number) => self.writer.float(number.get()),
            Node::Input(input) => {
                let (place, uniforms) = (self.layout.places[&input], self.uniforms());
                let vector = self.writer.part(uniforms, place / 4);
                let pointer = self.writer.part(vector, place % 4);
                self.writer.push(Expression::Load { pointer })
            }
            Node::Indexed(run, index) => self.indexed(run, self.written[&index]),
            Node::Sample { texture, uv, lod } => self.sample(texture, uv, lod),
            Node::Channel(sample, channel) => return Some(self.writer.part(self.written[&sample], channel.into())),
            Node::Unary(op, a) => self.unary(op, self.written[&a]),
            Node::Binary(op, a, b) if op.compares() => {
                let truth = self.binary(op, a, b);
                self.writer.pin(truth);
                self.truths.insert(value, truth);
                return Some(self.writer.push(Expression::As { expr: truth, target: Scalar::F32 }));
            }
            Node::Binary(op, a, b) => self.binary(op, a, b),
            Node::Mix(a, b, t) => self.writer.math(Math::Mix, &[a, b, t].map(|operand| self.written[&operand])),
            Node::Select(condition, a, b) => {
                let condition = self.truth(condition);
                self.writer.push(Expression::Select { condition, accept: self.written[&a], reject: self.written[&b] })
            }
        };
        self.writer.pin(expression);
        Some(expression)
    }

    fn truth(&mut self, value: Value) -> Expr {
        self.truths.get(&value).copied().unwrap_or_else(|| {
            let zero = self.writer.float(0.0);
            self.writer.binary(Op::NotEqual, self.written[&value], zero)
        })
    }

    fn uniforms(&mut self) -> Expr {
        self.writer.uniforms(self.layout.inputs.len() as u32 / 4)
    }

    fn indexed(&mut self, run: Run, index: Expr) -> Expr {
        let uniforms = self.uniforms();
        let writer = &mut self.writer;
        let [first, last] = [0, run.len - 1].map(|end| writer.float(end.into()));
        let index = writer.math(Math::Clamp, &[index, first, last]);
        let index = writer.push(Expression::As { expr: index, target: Scalar::I32 });
        let [start, two, three] = [Literal::I32(self.layout.runs[&run] as i32), Literal::U32(2), Literal::I32(3)]
            .map(|literal| writer.push(Expression::Literal(literal)));
        let place = writer.binary(Op::Add, index, start);
        let (vector, component) = (writer.binary(Op::ShiftRight, place, two), writer.binary(Op::And, place, three));
        let vector = writer.push(Expression::Access { base: uniforms, index: vector });
        let pointer = writer.push(Expression::Access { base: vector, index: component });
        writer.push(Expression::Load { pointer })
    }

    fn sample(&mut self, texture: u32, uv: [Value; 2], lod: Lod) -> Expr {
        let (image, sampler) =
            self.writer.texture(self.layout.textures.partition_point(|&other| other < texture) as u32);
        let coordinate = self.vector(VectorSize::Bi, &uv);
        let level = match (lod, self.kind) {
            (Lod::Auto, ShaderStage::Fragment) => SampleLevel::Auto,
            (Lod::Bias(levels), ShaderStage::Fragment) => SampleLevel::Bias(self.written[&levels]),
            (Lod::Auto, _) => SampleLevel::Zero,
            (Lod::Bias(level) | Lod::Exact(level), _) => SampleLevel::Exact(self.written[&level]),
        };
        self.writer.push(Expression::ImageSample {
            image,
            sampler,
            coordinate,
            level,
            gather: None,
            array_index: None,
            offset: None,
            depth_ref: None,
            clamp_to_edge: false,
        })
    }

    fn unary(&mut self, op: Unary, a: Expr) -> Expr {
        let writer = &mut self.writer;
        if let Some(function) = op.to_math() {
            return writer.math(function, &[a]);
        }
        let [two, three] = [2.0, 3.0].map(|number| writer.float(number));
        let (squared, doubled) = (writer.binary(Op::Multiply, a, a), writer.binary(Op::Multiply, two, a));
        let falling = writer.binary(Op::Subtract, three, doubled);
        writer.binary(Op::Multiply, squared, falling)
    }

    fn binary(&mut self, op: Binary, left: Value, right: Value) -> Expr {
        let (a, b, writer) = (self.written[&left], self.written[&right], &mut self.writer);
        match (op, self.kernel.node(right)) {
            (Binary::Mul, Node::Const(factor)) if factor.get() == -1.0 => {
                writer.push(Expression::Unary { op: UnaryOperator::Negate, expr: a })
            }
            (Binary::Direction, Node::Unary(Unary::Sqrt, squared)) if self.written.contains_key(&squared) => {
                // The driver shares this among the components, and drops the root if nothing else needs it.
                let scale = writer.math(Math::InverseSqrt, &[self.written[&squared]]);
                writer.binary(Op::Multiply, a, scale)
            }
            (Binary::Add, _) => writer.binary(Op::Add, a, b),
            (Binary::Mul, _) => writer.binary(Op::Multiply, a, b),
            (Binary::Div | Binary::Direction, _) => writer.binary(Op::Divide, a, b),
            (Binary::Modulo | Binary::Remainder, _) => {
                let quotient = writer.binary(Op::Divide, a, b);
                let turns = writer.math(if op == Binary::Modulo { Math::Floor } else { Math::Trunc }, &[quotient]);
                let multiple = writer.binary(Op::Multiply, b, turns);
                writer.binary(Op::Subtract, a, multiple)
            }
            (Binary::Min, _) => writer.math(Math::Min, &[a, b]),
            (Binary::Max, _) => writer.math(Math::Max, &[a, b]),
            (Binary::Pow, _) => writer.math(Math::Pow, &[a, b]),
            (Binary::Atan2, _) => writer.math(Math::Atan2, &[a, b]),
            (Binary::Less, _) => writer.binary(Op::Less, a, b),
            (Binary::LessEqual, _) => writer.binary(Op::LessEqual, a, b),
            (Binary::Equal, _) => writer.binary(Op::Equal, a, b),
        }
    }
}
