//! Expressions. As in HLSL before 2021, `&&`, `||` and `?:` evaluate all of their operands.

use naga::BinaryOperator;

use super::Lowerer;
use super::access::Operand;
use super::intrinsic::Intrinsic;
use super::value::Value;
use crate::error::{Result, refuse};
use crate::syntax::ast::{Expr, ExprKind};
use crate::types::Type;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn value(&mut self, expr: &Expr<'a>) -> Result<Value> {
        let operand = self.operand(expr)?;
        self.load(&operand).map_err(|fault| fault.at(expr.at))
    }

    pub(super) fn values(&mut self, exprs: &[Expr<'a>]) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn condition(&mut self, expr: &Expr<'a>) -> Result<Value> {
        let value = self.value(expr)?;
        self.convert(&value, &Type::BOOL).map_err(|fault| fault.at(expr.at))
    }

    pub(super) fn operand(&mut self, expr: &Expr<'a>) -> Result<Operand> {
        self.nested(expr.at, |lowerer| match &expr.kind {
            ExprKind::Name(name) => match lowerer.body.names.lookup(name) {
                Some(local) => Ok(local.clone()),
                None => lowerer.global(name),
            },
            ExprKind::Member(base, name) => lowerer.operand(base).and_then(|base| lowerer.member(base, name)),
            ExprKind::Index(base, index) => lowerer.subscript(base, index, false),
            other => lowerer.temporary(other).map(Operand::Value),
        })
    }

    /// `base[index]`. A uniform array of floats is seen packed in fours before `main`, and under a second index.
    fn subscript(&mut self, base: &Expr<'a>, index: &Expr<'a>, is_indexed_again: bool) -> Result<Operand> {
        let mut base = match &base.kind {
            ExprKind::Index(array, row) => self.nested(base.at, |lowerer| lowerer.subscript(array, row, true))?,
            _ => self.operand(base)?,
        };
        if is_indexed_again || self.is_before_main() {
            base = base.packed();
        }
        let index = self.value(index)?;
        self.index(base, &index)
    }

    /// An expression that cannot be assigned to.
    fn temporary(&mut self, kind: &ExprKind<'a>) -> Result<Value> {
        match kind {
            ExprKind::Number(kind, number) => Ok(Value::constant(Type::scalar(*kind), [*number])),
            ExprKind::Unary(op, operand) => self.value(operand).and_then(|operand| self.unary(*op, &operand)),
            ExprKind::Chain(first, links) => links.iter().try_fold(self.value(first)?, |left, (op, expr)| {
                let right = self.value(expr)?;
                self.binary(*op, &left, &right).map_err(|fault| fault.at(expr.at))
            }),
            ExprKind::Assign { op, target, source, gives_old } => self.assignment(*op, target, source, *gives_old),
            ExprKind::Conditional(parts) => {
                let parts = self.values(&parts[..])?;
                self.select(&parts[0], &parts[1], &parts[2])
            }
            ExprKind::Sequence(all) => all.iter().try_fold(Value::zero(&Type::Void), |_, expr| self.value(expr)),
            ExprKind::Call(name, arguments) => self.call(name, arguments),
            ExprKind::Method(name, arguments) => {
                let Some(method) = Intrinsic::method(name, arguments.len()) else {
                    refuse!("no method `{name}` takes {} arguments", arguments.len() - 1);
                };
                let arguments = self.arguments(arguments)?;
                self.intrinsic(method, &arguments)
            }
            ExprKind::Construct(name, arguments) => self.construct(name, arguments),
            ExprKind::Cast(name, operand) => {
                let (operand, ty) = (self.value(operand)?, self.resolve(name, None)?);
                self.cast(&operand, &ty)
            }
            _ => refuse!("a list in braces can only be assigned"),
        }
    }

    fn assignment(
        &mut self,
        op: Option<BinaryOperator>,
        target: &Expr<'a>,
        source: &Expr<'a>,
        gives_old: bool,
    ) -> Result<Value> {
        let (mut values, target) = (self.list_items(source)?, self.operand(target)?);
        let is_list = matches!(source.kind, ExprKind::List(_));
        let source = if is_list { self.fill(&target.ty(), &values)? } else { values.swap_remove(0) };
        let Some(op) = op else { return self.assign(&target, &source) };
        let old = self.load(&target)?;
        let new = self.binary(op, &old, &source)?;
        let new = self.assign(&target, &new)?;
        Ok(if gives_old { old } else { new })
    }

    pub(super) fn arguments(&mut self, arguments: &[Expr<'a>]) -> Result<Vec<Operand>> {
        arguments.iter().map(|argument| self.operand(argument)).collect()
    }
}
