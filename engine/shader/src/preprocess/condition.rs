//! The conditions of `#if` and `#elif`.

use naga::{BinaryOperator as Op, UnaryOperator};

use super::macros::Macros;
use crate::error::{Result, refuse};
use crate::lower::fold;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::{Token, TokenKind, parse_expression};
use crate::types::Kind;

/// Whether a condition holds. Undefined names are 0, and whatever follows the expression is ignored.
pub fn holds<'a>(mut rest: &[Token<'a>], macros: &mut Macros<'a>) -> Result<bool> {
    let mut tokens = Vec::new();
    while let [first, after @ ..] = rest {
        let name;
        (name, rest) = match after {
            _ if first.text != "defined" => (None, after),
            [open, name, close, after @ ..] if open.text == "(" && close.text == ")" => (Some(name), after),
            [name, after @ ..] if name.is_name() => (Some(name), after),
            _ => refuse!("`defined` needs a name"),
        };
        tokens.push(name.map_or(*first, |name| Token {
            kind: TokenKind::Number,
            text: if macros.is_defined(name.text) { "1" } else { "0" },
            ..*first
        }));
    }
    Ok(evaluate(&parse_expression(&macros.expand(tokens)?)?)? != 0.0)
}

fn evaluate(expr: &Expr<'_>) -> Result<f64> {
    Ok(match &expr.kind {
        ExprKind::Number(_, number) => *number,
        ExprKind::Name(_) | ExprKind::Call(..) => 0.0,
        ExprKind::Unary(UnaryOperator::Negate, operand) => -evaluate(operand)?,
        ExprKind::Unary(op, operand) => fold::unary(*op, Kind::Int, evaluate(operand)?),
        ExprKind::Conditional(parts) => evaluate(&parts[if evaluate(&parts[0])? != 0.0 { 1 } else { 2 }])?,
        ExprKind::Chain(first, links) => {
            links.iter().try_fold(evaluate(first)?, |left, (op, right)| apply(*op, left, right))?
        }
        // `#if A = 1` is `#if A` with junk after it.
        ExprKind::Assign { target, .. } => evaluate(target)?,
        ExprKind::Sequence(all) => evaluate(&all[0])?,
        _ => refuse!("the condition is not made of numbers"),
    })
}

fn apply(op: Op, left: f64, right: &Expr<'_>) -> Result<f64> {
    match op {
        Op::LogicalAnd if left == 0.0 => Ok(0.0),
        Op::LogicalOr if left != 0.0 => Ok(1.0),
        _ => {
            let right = evaluate(right)?;
            let kind = if left.fract() == 0.0 && right.fract() == 0.0 { Kind::Int } else { Kind::Float };
            let Some(result) = fold::binary(op, kind, left, right) else { refuse!("the condition has no value") };
            Ok(result)
        }
    }
}
