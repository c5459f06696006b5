//! Random expressions, kept exactly as they were written.

use emberglass_kernel::{Binary, Builder, Kernel, Lod, Unary, Value};
use fastrand::Rng;

use crate::world::INPUTS;

#[rustfmt::skip]
const UNARY: [Unary; 18] = {
    use Unary::*;
    [Abs, Sign, Floor, Trunc, Round, Fract, Saturate, Ease, Sqrt, InverseSqrt, Exp2, Log2, Sin, Cos, Tan, Asin, Acos, Atan]
};

/// `Direction` is left to the simplifier, because it carries a promise.
const BINARY: [Binary; 12] = {
    use Binary::*;
    [Add, Mul, Div, Modulo, Remainder, Min, Max, Pow, Atan2, Less, LessEqual, Equal]
};

/// Mostly the numbers that rules look for.
const CONSTANTS: [f32; 14] = [0.0, 0.0, 1.0, 1.0, -1.0, 2.0, -2.0, 3.0, 0.5, 0.25, -0.75, 4.0, 0.3, -1.7];

/// One operation on the results of earlier steps.
#[derive(Clone, Debug)]
pub struct Step {
    pub op: Op,
    pub operands: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Const(f32),
    Coord(u8),
    Input(u32),
    /// A channel of a texture at the first two operands, and at the level in the third if there is one.
    Texel(u32, usize),
    Unary(Unary),
    Binary(Binary),
    Mix,
    Select,
    /// The first operand chooses among the others.
    Lookup,
}

pub struct Recipe {
    pub seed: u64,
    pub steps: Vec<Step>,
    random: Rng,
}

impl Recipe {
    /// The first `count` recipes, each with a generator for its test's other choices.
    pub fn series(count: u64) -> impl Iterator<Item = (Self, Rng)> {
        (0..count).map(|seed| {
            let mut recipe = Self { seed, steps: Vec::new(), random: Rng::with_seed(seed) };
            for op in [Op::Coord(0), Op::Coord(1), Op::Input(0)] {
                recipe.push(op, &[]);
            }
            while recipe.steps.len() < 40 {
                if recipe.random.u8(..3) == 0 {
                    recipe.add_idiom()
                } else {
                    recipe.add_operation()
                };
            }
            let random = recipe.random.fork();
            (recipe, random)
        })
    }

    fn push(&mut self, op: Op, operands: &[usize]) -> usize {
        self.steps.push(Step { op, operands: operands.to_vec() });
        self.steps.len() - 1
    }

    fn unary(&mut self, op: Unary, a: usize) -> usize {
        self.push(Op::Unary(op), &[a])
    }

    fn binary(&mut self, op: Binary, a: usize, b: usize) -> usize {
        self.push(Op::Binary(op), &[a, b])
    }

    fn with_constant(&mut self, op: Binary, a: usize, number: f32) -> usize {
        let constant = self.push(Op::Const(number), &[]);
        self.binary(op, a, constant)
    }

    fn subtract(&mut self, a: usize, b: usize) -> usize {
        let negated = self.with_constant(Binary::Mul, b, -1.0);
        self.binary(Binary::Add, a, negated)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// Recent steps are favoured, so that expressions grow deep and repeat their parts.
    fn operand(&mut self) -> usize {
        let count = self.steps.len();
        match self.random.u8(..12) {
            0..3 => {
                let number = self.pick(&CONSTANTS);
                self.push(Op::Const(number), &[])
            }
            3 => {
                let input = self.random.u32(..INPUTS as u32);
                self.push(Op::Input(input), &[])
            }
            4..8 => self.random.usize(count - 3..count),
            _ => self.random.usize(..count),
        }
    }

    fn add_operation(&mut self) -> usize {
        let (op, arity) = match self.random.u8(..14) {
            0..3 => (Op::Unary(self.pick(&UNARY)), 1),
            3..6 => (Op::Binary(self.pick(&BINARY)), 2),
            6..10 => (Op::Binary(self.pick(&[Binary::Add, Binary::Mul])), 2),
            10 => (Op::Mix, 3),
            11 => (Op::Select, 3),
            12 => (Op::Lookup, self.random.usize(2..6)),
            _ => (Op::Texel(self.pick(&[1, 5]), self.random.usize(..4)), self.random.usize(2..4)),
        };
        let operands = Vec::from_iter((0..arity).map(|_| self.operand()));
        self.push(op, &operands)
    }

    /// A shape that a rule recognises and that chance would not find, or a near miss.
    fn add_idiom(&mut self) -> usize {
        use Binary::*;
        let [a, b, c] = [(); 3].map(|()| self.operand());
        let [usually_a, usually_b] = [a, b].map(|meant| self.pick(&[meant, meant, meant, c]));
        match self.random.u8(..8) {
            0 => {
                let difference = self.subtract(b, usually_a);
                self.binary(Add, a, difference)
            }
            1 => {
                let (quotient, product) = (self.binary(Div, a, b), self.binary(Mul, usually_b, c));
                let factor = self.pick(&[usually_b, product]);
                self.binary(Mul, quotient, factor)
            }
            2 => {
                let (quotient, rounding) = (self.binary(Div, a, b), self.pick(&[Unary::Floor, Unary::Trunc]));
                let turns = self.unary(rounding, quotient);
                let multiple = self.binary(Mul, turns, usually_b);
                self.subtract(usually_a, multiple)
            }
            3 => {
                let ((first, low), (second, high)) = self.pick(&[((Max, 0.0), (Min, 1.0)), ((Min, 1.0), (Max, 0.0))]);
                let half_clamped = self.with_constant(first, a, low);
                self.with_constant(second, half_clamped, high)
            }
            4 => {
                let saturated = self.unary(Unary::Saturate, a);
                let t = self.pick(&[saturated, saturated, a]);
                let (squared, doubled) = (self.binary(Mul, t, t), self.with_constant(Mul, t, -2.0));
                let falling = self.with_constant(Add, doubled, 3.0);
                self.binary(Mul, squared, falling)
            }
            5 => {
                let squares = [self.binary(Mul, a, a), self.binary(Mul, b, usually_b)];
                let sum = self.push(Op::Binary(Add), &squares);
                let length = self.unary(Unary::Sqrt, sum);
                self.binary(Div, usually_a, length)
            }
            6 => {
                let holds = self.binary(Less, a, b);
                let (inner, fails) = (self.push(Op::Select, &[holds, b, c]), self.with_constant(Equal, holds, 0.0));
                let arms = self.pick(&[[a, inner], [inner, a]]);
                self.push(Op::Select, &[fails, arms[0], arms[1]])
            }
            _ => {
                let (first, stride) = (self.random.u32(..2), self.random.u32(1..3));
                let run = [0, 1, 2, 3].map(|position| self.push(Op::Input(first + position * stride), &[]));
                let index = self.with_constant(Mul, a, 3.0);
                self.push(Op::Lookup, &[&[index], &run[..]].concat())
            }
        }
    }

    /// The value of each step.
    pub fn build(&self, builder: &mut Builder) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::new();
        for step in &self.steps {
            let of = Vec::from_iter(step.operands.iter().map(|&operand| values[operand]));
            values.push(match step.op {
                Op::Const(number) => builder.constant(number),
                Op::Coord(axis) => builder.coord(axis),
                Op::Input(input) => builder.input(input),
                Op::Texel(texture, channel) => {
                    let chosen = if channel < 2 { Lod::Exact } else { Lod::Bias };
                    builder.sample_lod(texture, [of[0], of[1]], of.get(2).copied().map_or(Lod::Auto, chosen))[channel]
                }
                Op::Unary(op) => builder.unary(op, of[0]),
                Op::Binary(op) => builder.binary(op, of[0], of[1]),
                Op::Mix => builder.mix(of[0], of[1], of[2]),
                Op::Select => builder.select(of[0], of[1], of[2]),
                Op::Lookup => builder.lookup(&of[1..], of[0]),
            });
        }
        values
    }

    /// Kernels that between them have every step as a colour channel, each with the steps that it has.
    pub fn kernels(&self) -> Vec<([usize; 4], Kernel)> {
        let mut builder = Builder::new();
        let values = self.build(&mut builder);
        let groups = (0..values.len()).step_by(4).map(|first| [0, 1, 2, 3].map(|n| (first + n).min(values.len() - 1)));
        groups.map(|steps| (steps, crate::quad::finish(&mut builder, steps.map(|step| values[step])))).collect()
    }

    /// One step as a formula, for a failure's message.
    pub fn describe(&self, step: usize) -> String {
        let Step { op, operands } = &self.steps[step];
        let operands = Vec::from_iter(operands.iter().map(|&operand| self.describe(operand)));
        format!("{op:?}[{}]", operands.join(", "))
    }
}
