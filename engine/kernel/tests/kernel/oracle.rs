//! Evaluates a recipe as written, and knows how far rounding may move each result.

use emberglass_kernel::{Binary, Interval, Kernel, Unary};

use crate::recipe::{Op, Recipe};
use crate::world::Point;

/// The error allowed to one operation, relative to the numbers that it touches.
const ROUNDING: f32 = 4e-6;
/// A result with more error than this proves nothing: it lies on a jump, near a pole, or has no value.
const USELESS: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    number: f32,
    error: f32,
}

impl Estimate {
    pub fn admits(self, number: f32) -> bool {
        (number - self.number).abs() <= self.error
    }

    pub fn overlaps(self, range: Interval) -> bool {
        self.admits(self.number.clamp(range.lo, range.hi))
    }
}

/// The result of each step, where it is beyond doubt.
pub fn estimate(recipe: &Recipe, point: &Point) -> Vec<Option<Estimate>> {
    let mut results: Vec<Option<Estimate>> = Vec::new();
    for step in &recipe.steps {
        let operands = Vec::from_iter(step.operands.iter().map(|&operand| results[operand]));
        results.push(match step.op {
            Op::Select | Op::Lookup => choose(step.op, &operands),
            op => Option::from_iter(operands).and_then(|operands: Vec<_>| compute(op, &operands, point)),
        });
    }
    results
}

/// What is not chosen need not have a value.
fn choose(op: Op, operands: &[Option<Estimate>]) -> Option<Estimate> {
    let Estimate { number, error } = operands[0]?;
    if op == Op::Select {
        return operands[if number != 0.0 { 1 } else { 2 }].filter(|_| error == 0.0 || number.abs() > error);
    }
    let [first, last] = [number - error, number + error].map(|index| (index as usize).min(operands.len() - 2));
    operands[1 + first].filter(|_| first == last)
}

fn compute(op: Op, operands: &[Estimate], point: &Point) -> Option<Estimate> {
    let nudged = |signs: u32| -> Vec<f32> {
        let sign = |position: usize| (signs / 3u32.pow(position as u32) % 3) as f32 - 1.0;
        operands.iter().enumerate().map(|(position, operand)| operand.number + sign(position) * operand.error).collect()
    };
    let numbers = Vec::from_iter(operands.iter().map(|operand| operand.number));
    let number = apply(op, &numbers, point);
    let slack: f32 = operands.iter().map(|operand| operand.error).sum();
    if op == Op::Binary(Binary::Equal) && slack > 0.0 && (numbers[0] - numbers[1]).abs() <= slack {
        return None;
    }
    let mut error = 0.0f32;
    for signs in 0..3u32.pow(operands.len() as u32) {
        let moved = Some((apply(op, &nudged(signs), point) - number).abs()).filter(|moved| moved.is_finite())?;
        error = error.max(moved);
    }
    if !is_exact(op, &numbers, number, slack) {
        error += ROUNDING * (1.0 + number.abs() + numbers.iter().map(|operand| operand.abs()).sum::<f32>());
        if let Op::Binary(Binary::Modulo | Binary::Remainder) = op {
            // The quotient is rounded before the turns are counted.
            let quotient = numbers[0] / numbers[1];
            error += f32::from((quotient - quotient.round()).abs() <= ROUNDING * quotient.abs());
        }
    }
    (error < USELESS).then_some(Estimate { number, error })
}

/// Whether no regrouping can round differently, so that a tie has one right answer.
fn is_exact(op: Op, operands: &[f32], result: f32, slack: f32) -> bool {
    use {Binary::*, Unary::*};
    let is_short = |number: &f32| number.abs() <= 64.0 && (number * 256.0).fract() == 0.0;
    let all_short = slack == 0.0 && operands.iter().chain([&result]).all(is_short);
    match op {
        Op::Const(_) | Op::Coord(_) | Op::Input(_) => true,
        Op::Unary(Sign | Floor | Trunc | Round) | Op::Binary(Less | LessEqual | Equal) => true,
        Op::Unary(Abs | Fract | Saturate) | Op::Binary(Add | Mul | Min | Max) | Op::Mix => all_short,
        Op::Binary(Div | Modulo | Remainder) => all_short && operands[1].abs().log2().fract() == 0.0,
        _ => false,
    }
}

fn apply(op: Op, of: &[f32], point: &Point) -> f32 {
    match op {
        Op::Const(number) => number,
        Op::Coord(axis) => point.coord[usize::from(axis)],
        Op::Input(input) => point.inputs[input as usize],
        Op::Texel(texture, channel) => point.texel(texture, [of[0], of[1]])[channel],
        Op::Unary(op) => op.apply(of[0]),
        Op::Binary(op) => op.apply(of[0], of[1]),
        Op::Mix => of[0] + (of[1] - of[0]) * of[2],
        Op::Select | Op::Lookup => unreachable!("a choice is not computed"),
    }
}

/// Compares kernels with their recipes, and sees to it that doubt does not excuse most comparisons.
#[derive(Default)]
pub struct Judge {
    compared: u32,
    excused: u32,
}

impl Judge {
    /// The colour of each kernel at `point` must be that of its steps.
    #[track_caller]
    pub fn compare(&mut self, recipe: &Recipe, kernels: &[([usize; 4], Kernel)], point: &Point) {
        let expected = estimate(recipe, point);
        for (steps, kernel) in kernels {
            let numbers = point.evaluate(kernel);
            for (&step, channel) in steps.iter().zip(kernel.color()) {
                let (found, Some(expected)) = (numbers[channel.index()], expected[step]) else {
                    self.excused += 1;
                    continue;
                };
                self.compared += 1;
                let seed = recipe.seed;
                assert!(
                    expected.admits(found),
                    "seed {seed}: {found} is not {expected:?}\n{}\nat {point:?}\nas {channel:?} of {:?}",
                    recipe.describe(step),
                    kernel.nodes()
                );
            }
        }
    }

    #[track_caller]
    pub fn conclude(self) {
        assert!(self.compared > 4 * self.excused, "{} compared, {} excused", self.compared, self.excused);
    }
}
