//! The function being written: its expressions, statements and variables.

use std::mem;

use naga::front::SymbolTable;
use naga::{Block, Expression, Function, Handle, LocalVariable, Range, Span, Statement};
use rustc_hash::FxHashMap;

use super::access::{Operand, Place};
use super::value::Value;
use super::{Lowerer, Node};
use crate::error::Result;
use crate::types::Type;

#[derive(Default)]
pub struct Body<'a> {
    /// Its body is the innermost open block.
    pub function: Function,
    pub names: SymbolTable<&'a str, Operand>,
    pub result: Type,
    /// Its index among the unit's functions, if it is one of them.
    pub index: Option<usize>,
    /// Whether an intrinsic's formula is being lowered, which must not see the author's functions.
    pub in_formula: bool,
    pub can_break: bool,
    pub can_continue: bool,
    /// The turns of the loops so far that have no guard.
    pub unguarded_turns: u32,
    /// How many stores each variable has had.
    pub stores: FxHashMap<Node, u32>,
}

impl Body<'_> {
    /// Whether control has left the open block, so that nothing more in it can run.
    pub fn has_jumped(&self) -> bool {
        self.function.body.last().is_some_and(Statement::is_terminator)
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn emit(&mut self, expression: Expression) -> Node {
        use Expression::{Binary, CallResult, Math, Select};
        let is_emitted = !expression.needs_pre_emit() && !matches!(expression, CallResult(_));
        // A name gives it a statement of its own in GLSL, which would otherwise nest and repeat without limit.
        let is_named = matches!(expression, Binary { .. } | Math { .. } | Select { .. });
        let node = self.body.function.expressions.append(expression, Span::UNDEFINED);
        if is_emitted {
            self.push(Statement::Emit(Range::new_from_bounds(node, node)));
        }
        if is_named {
            self.body.function.named_expressions.insert(node, "v".to_owned());
        }
        self.operations += 1;
        node
    }

    pub(super) fn push(&mut self, statement: Statement) {
        self.body.function.body.push(statement, Span::UNDEFINED);
    }

    /// Collects the statements that `lower` writes.
    pub(super) fn block(&mut self, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<Block> {
        let outer = mem::take(&mut self.body.function.body);
        lower(self)?;
        Ok(mem::replace(&mut self.body.function.body, outer))
    }

    pub(super) fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.body.names.push_scope();
        let lowered = lower(self)?;
        self.body.names.pop_scope();
        Ok(lowered)
    }

    /// Runs `lower` in a new function, which sees only the globals.
    pub(super) fn in_new_body<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Box<Body<'a>>)> {
        let mut other = Box::default();
        mem::swap(&mut self.body, &mut *other);
        let lowered = lower(self);
        mem::swap(&mut self.body, &mut *other);
        Ok((lowered?, other))
    }

    pub(super) fn add_function(&mut self, body: Body<'_>) -> Handle<Function> {
        self.module.functions.append(body.function, Span::UNDEFINED)
    }

    /// An `if`, of whose sides `side(true)` and `side(false)` write those that can run.
    pub(super) fn branch(&mut self, condition: &Value, side: &dyn Fn(&mut Self, bool) -> Result<()>) -> Result<()> {
        if let Some(number) = condition.as_number() {
            return side(self, number != 0.0);
        }
        let condition = self.node(condition);
        let accept = self.block(|lowerer| side(lowerer, true))?;
        let reject = self.block(|lowerer| side(lowerer, false))?;
        self.push(Statement::If { condition, accept, reject });
        Ok(())
    }

    /// Jumps if the condition is `when`.
    pub(super) fn jump_if(&mut self, condition: &Value, when: bool, jump: Statement) {
        let (condition, jump) = (self.node(condition), Block::from_vec(vec![jump]));
        let (accept, reject) = if when { (jump, Block::new()) } else { (Block::new(), jump) };
        self.push(Statement::If { condition, accept, reject });
    }

    /// A new variable that holds `value` from here on.
    pub(super) fn variable(&mut self, value: &Value) -> Result<Place> {
        self.check_storable(&value.ty)?;
        let local = LocalVariable { name: None, ty: self.ir_type(&value.ty), init: None };
        let local = self.body.function.local_variables.append(local, Span::UNDEFINED);
        let place = Place::new(value.ty.clone(), self.emit(Expression::LocalVariable(local)));
        self.write(&place, value)?;
        Ok(place)
    }
}
