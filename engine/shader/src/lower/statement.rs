//! Statements. Code that cannot run is left out, so what only it reads stays out of the interface.

use std::mem;

use naga::{Block, Statement, SwitchCase, SwitchValue};
use rustc_hash::FxHashSet;

use super::Lowerer;
use super::access::Operand;
use super::value::Value;
use crate::error::{Result, refuse};
use crate::syntax::ast::{Case, Expr, Stmt, StmtKind, Storage, Variable};
use crate::types::Type;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn statements(&mut self, statements: &[Stmt<'a>]) -> Result<()> {
        for statement in statements {
            if self.body.has_jumped() {
                break;
            }
            self.statement(statement)?;
        }
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: &Stmt<'a>) -> Result<()> {
        self.nested(statement.at, |lowerer| match &statement.kind {
            StmtKind::Block(statements) => lowerer.scoped(|lowerer| lowerer.statements(statements)),
            StmtKind::Declare(variables) => variables
                .iter()
                .try_for_each(|variable| lowerer.nested(variable.at, |lowerer| lowerer.declare(variable))),
            StmtKind::Evaluate(expr) => lowerer.operand(expr).map(drop),
            StmtKind::If(condition, accept, reject) => {
                let condition = lowerer.condition(condition)?;
                lowerer.branch(&condition, &|lowerer, holds| match if holds { Some(accept) } else { reject.as_ref() } {
                    Some(side) => lowerer.scoped(|lowerer| lowerer.statement(side)),
                    None => Ok(()),
                })
            }
            StmtKind::Loop(parts) => lowerer.repetition(parts),
            StmtKind::Switch(selector, cases) => lowerer.scoped(|lowerer| lowerer.switch(selector, cases)),
            StmtKind::Return(expr) => {
                let value = expr.as_ref().map(|expr| lowerer.value(expr)).transpose()?;
                lowerer.leave(&value.unwrap_or_else(|| Value::zero(&Type::Void)))
            }
            StmtKind::Break => lowerer.jump(Statement::Break),
            StmtKind::Continue => lowerer.jump(Statement::Continue),
            StmtKind::Discard => lowerer.jump(Statement::Kill),
        })
    }

    fn jump(&mut self, jump: Statement) -> Result<()> {
        match jump {
            Statement::Break if !self.body.can_break => refuse!("`break` is outside any loop or switch"),
            Statement::Continue if !self.body.can_continue => refuse!("`continue` is outside any loop"),
            Statement::Kill => self.require_fragment_stage("`discard`")?,
            _ => {}
        }
        self.push(jump);
        Ok(())
    }

    /// Returns from the function.
    pub(super) fn leave(&mut self, value: &Value) -> Result<()> {
        let value = self.convert(value, &self.body.result.clone())?;
        let value = (value.ty != Type::Void).then(|| self.node(&value));
        self.jump(Statement::Return { value })
    }

    fn declare(&mut self, variable: &Variable<'a>) -> Result<()> {
        // An initialiser that reads the variable itself finds it unset, unless it hides another.
        if variable.ty.lengths.is_empty() && !self.is_declared(variable.name) {
            let unset = Value::zero(&self.resolve(&variable.ty, None)?);
            self.body.names.add(variable.name, Operand::Value(unset));
        }
        let value = self.initial_value(&variable.ty, variable.initializer.as_ref())?;
        let is_constant = value.as_constant().is_some();
        let operand = if is_constant && variable.qualifiers.is_const || value.ty == Type::Sampler {
            self.spend(value.ty.scalars() as usize)?;
            Operand::Value(value)
        } else if is_constant && variable.qualifiers.storage == Storage::Static {
            let global = self.initialized_global(|_| Ok(value), false)?;
            self.global_operand(global)
        } else {
            Operand::Place(self.variable(&value)?)
        };
        self.body.names.add(variable.name, operand);
        Ok(())
    }

    fn switch(&mut self, selector: &Expr<'a>, cases: &[Case<'a>]) -> Result<()> {
        let selector = self.value(selector)?;
        let selector = self.convert(&selector, &Type::INT)?;
        let selector = self.node(&selector);
        let could_break = mem::replace(&mut self.body.can_break, true);
        let (mut lowered, mut labels) = (Vec::new(), FxHashSet::default());
        for Case { label, body } in cases {
            let label = label.as_ref().map(|label| self.constant_integer(label)).transpose()?.map(|label| label as i32);
            if !labels.insert(label) {
                refuse!("two cases have the same label");
            }
            let mut body = self.block(|lowerer| lowerer.statements(body))?;
            if body.is_empty() {
                // After an empty case, naga's SPIR-V writer sends the next one that falls through back to itself.
                body = Block::from_vec(vec![Statement::Block(body)]);
            }
            let fall_through = !body.last().is_some_and(Statement::is_terminator);
            lowered.push(SwitchCase {
                value: label.map_or(SwitchValue::Default, SwitchValue::I32),
                body,
                fall_through,
            });
        }
        self.body.can_break = could_break;
        if let Some(last) = lowered.last_mut() {
            last.fall_through = false;
        }
        if !labels.contains(&None) {
            lowered.push(SwitchCase { value: SwitchValue::Default, body: Block::new(), fall_through: false });
        }
        self.push(Statement::Switch { selector, cases: lowered });
        Ok(())
    }
}
