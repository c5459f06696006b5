//! Parsing expressions.

use naga::{BinaryOperator as Op, UnaryOperator};

use super::TokenKind;
use super::ast::{BaseType, Expr, ExprKind, TypeName};
use super::literal::number;
use super::parser::Parser;
use crate::error::Result;
use crate::types::{Kind, Type};

/// A binary operator, and how tightly it binds.
fn binary_operator(text: &str) -> Option<(Op, u8)> {
    Some(match text {
        "||" => (Op::LogicalOr, 1),
        "&&" => (Op::LogicalAnd, 2),
        "|" => (Op::InclusiveOr, 3),
        "^" => (Op::ExclusiveOr, 4),
        "&" => (Op::And, 5),
        "==" => (Op::Equal, 6),
        "!=" => (Op::NotEqual, 6),
        "<" => (Op::Less, 7),
        "<=" => (Op::LessEqual, 7),
        ">" => (Op::Greater, 7),
        ">=" => (Op::GreaterEqual, 7),
        "<<" => (Op::ShiftLeft, 8),
        ">>" => (Op::ShiftRight, 8),
        "+" => (Op::Add, 9),
        "-" => (Op::Subtract, 9),
        "*" => (Op::Multiply, 10),
        "/" => (Op::Divide, 10),
        "%" => (Op::Modulo, 10),
        _ => return None,
    })
}

/// The type that one of the dialect's `CAST` macros converts to.
fn cast_macro(name: &str) -> Option<Type> {
    Type::named(match name.strip_prefix("CAST")? {
        "F" => "float",
        "I" => "int",
        "U" => "uint",
        "2" => "float2",
        "3" => "float3",
        "4" => "float4",
        "4U" => "uint4",
        "2X2" => "float2x2",
        "3X3" => "float3x3",
        "4X4" => "float4x4",
        _ => return None,
    })
}

/// `++` or `--`.
fn increment<'a>(operator: &str, target: Expr<'a>, gives_old: bool) -> ExprKind<'a> {
    let source = Box::new(Expr { at: target.at, kind: ExprKind::Number(Kind::Int, 1.0) });
    let op = Some(if operator == "++" { Op::Add } else { Op::Subtract });
    ExprKind::Assign { op, target: Box::new(target), source, gives_old }
}

impl<'a> Parser<'a, '_> {
    pub fn expression(&mut self) -> Result<Expr<'a>> {
        let first = self.assignment()?;
        if self.peek(0) != "," {
            return Ok(first);
        }
        let (at, mut all) = (first.at, vec![first]);
        while self.accept(",") {
            all.push(self.assignment()?);
        }
        Ok(Expr { at, kind: ExprKind::Sequence(all) })
    }

    pub fn initializer(&mut self) -> Result<Expr<'a>> {
        let at = self.here();
        if !self.accept("{") {
            return self.assignment();
        }
        Ok(Expr { at, kind: ExprKind::List(self.nested(|parser| parser.list("}", Self::initializer))?) })
    }

    /// An expression with no comma at its top level.
    pub fn assignment(&mut self) -> Result<Expr<'a>> {
        let left = self.chain(1)?;
        let at = self.here();
        let kind = if self.accept("?") {
            let accept = self.nested(Self::expression)?;
            self.expect(":")?;
            ExprKind::Conditional(Box::new([left, accept, self.nested(Self::assignment)?]))
        } else if let Some(operator) = self.peek(0).strip_suffix('=') {
            self.advance();
            let (op, source) = (binary_operator(operator).map(|(op, _)| op), self.nested(Self::initializer)?);
            ExprKind::Assign { op, target: Box::new(left), source: Box::new(source), gives_old: false }
        } else {
            return Ok(left);
        };
        Ok(Expr { at, kind })
    }

    fn chain(&mut self, loosest: u8) -> Result<Expr<'a>> {
        let first = self.nested(Self::unary)?;
        let mut links = Vec::new();
        while let Some((op, binding)) = binary_operator(self.peek(0)).filter(|&(_, binding)| binding >= loosest) {
            self.advance();
            links.push((op, self.nested(|parser| parser.chain(binding + 1))?));
        }
        Ok(if links.is_empty() { first } else { Expr { at: first.at, kind: ExprKind::Chain(Box::new(first), links) } })
    }

    fn unary(&mut self) -> Result<Expr<'a>> {
        let (at, operator) = (self.here(), self.peek(0));
        let cast = match operator {
            "+" | "-" | "!" | "~" | "++" | "--" => None,
            "(" if self.is_cast() => {
                self.advance();
                Some(Box::new(self.type_name()?))
            }
            _ => return self.postfix(),
        };
        self.expect(if cast.is_some() { ")" } else { operator })?;
        let operand = self.nested(Self::unary)?;
        let kind = match (operator, cast) {
            (_, Some(ty)) => ExprKind::Cast(ty, Box::new(operand)),
            ("+", _) => return Ok(operand),
            ("-", _) => ExprKind::Unary(UnaryOperator::Negate, Box::new(operand)),
            ("!", _) => ExprKind::Unary(UnaryOperator::LogicalNot, Box::new(operand)),
            ("~", _) => ExprKind::Unary(UnaryOperator::BitwiseNot, Box::new(operand)),
            _ => increment(operator, operand, false),
        };
        Ok(Expr { at, kind })
    }

    fn is_cast(&self) -> bool {
        self.type_length(1).is_some_and(|length| self.peek(1 + length) == ")")
    }

    fn postfix(&mut self) -> Result<Expr<'a>> {
        let mut expr = self.primary()?;
        while let operator @ ("[" | "." | "++" | "--") = self.peek(0) {
            let at = self.here();
            self.descend()?;
            self.advance();
            let kind = match operator {
                "[" => {
                    let index = self.expression()?;
                    self.expect("]")?;
                    ExprKind::Index(Box::new(expr), Box::new(index))
                }
                "." if self.peek(1) == "(" => {
                    let (name, mut arguments) = (self.name()?, self.arguments()?);
                    arguments.insert(0, expr);
                    ExprKind::Method(name, arguments)
                }
                "." => ExprKind::Member(Box::new(expr), self.name()?),
                _ => increment(operator, expr, true),
            };
            expr = Expr { at, kind };
        }
        Ok(expr)
    }

    fn primary(&mut self) -> Result<Expr<'a>> {
        let (at, text) = (self.here(), self.peek(0));
        let kind = if text == "(" {
            return self.parenthesized();
        } else if self.token(0).is_some_and(|token| token.kind == TokenKind::Number) {
            let (kind, value) = number(text).ok_or_else(|| self.expected("a well-formed number"))?;
            self.advance();
            ExprKind::Number(kind, value)
        } else if !self.is_name(0) {
            return Err(self.expected("an expression"));
        } else if self.type_length(0).is_some_and(|length| self.peek(length) == "(") {
            ExprKind::Construct(Box::new(self.type_name()?), self.arguments()?)
        } else {
            match (self.advance(), self.peek(0)) {
                ("true" | "false", _) => ExprKind::Number(Kind::Bool, f64::from(text == "true")),
                (_, "(") if let Some(ty) = cast_macro(text) => {
                    let ty = TypeName { base: BaseType::BuiltIn(ty), lengths: Vec::new() };
                    ExprKind::Cast(Box::new(ty), Box::new(self.parenthesized()?))
                }
                (_, "(") => ExprKind::Call(text, self.arguments()?),
                _ => ExprKind::Name(text),
            }
        };
        Ok(Expr { at, kind })
    }

    pub fn parenthesized(&mut self) -> Result<Expr<'a>> {
        self.expect("(")?;
        let expr = self.expression()?;
        self.expect(")")?;
        Ok(expr)
    }

    fn arguments(&mut self) -> Result<Vec<Expr<'a>>> {
        self.expect("(")?;
        self.list(")", Self::assignment)
    }
}
