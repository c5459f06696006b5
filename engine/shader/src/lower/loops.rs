//! Loops, every one of which ends.
//!
//! A short loop whose turns can be counted is left as it is, so that drivers can unroll it. Every other loop has a
//! guard, and the guards of an invocation share one allowance of turns, which nesting cannot multiply.

use std::mem;

use naga::{BinaryOperator as Op, Block, MathFunction, Statement};

use super::Lowerer;
use super::access::{Operand, Place};
use super::value::Value;
use crate::error::Result;
use crate::limits::{COUNTED_TURNS, LOOP_TURNS};
use crate::syntax::ast::{Expr, ExprKind, Loop, Qualifiers, Stmt, StmtKind, Storage, Variable};
use crate::types::{Kind, Type};

/// A counter stays within this many steps of zero, so that it neither wraps nor loses a step to rounding.
const FURTHEST_STEP: f64 = 16_384.0;
/// A GPU may flush smaller steps to zero, and larger ones may wrap.
const STEP_SIZES: std::ops::RangeInclusive<f64> = 1e-9..=32_768.0;

/// The parts of `for (T name = first; name compare limit; name += step)`.
struct Header<'e, 'a> {
    name: &'a str,
    first: &'e Expr<'a>,
    compare: Op,
    limit: &'e Expr<'a>,
    /// `Add` or `Subtract`.
    direction: Op,
    step: &'e Expr<'a>,
}

impl<'e, 'a> Header<'e, 'a> {
    fn of(parts: &'e Loop<'a>) -> Option<Self> {
        let Some(Stmt { kind: StmtKind::Declare(variables), .. }) = &parts.start else { return None };
        let [counter @ Variable { qualifiers: Qualifiers { storage: Storage::Plain, .. }, .. }] = &variables[..] else {
            return None;
        };
        let is_counter = |expr: &Expr<'_>| matches!(expr.kind, ExprKind::Name(name) if name == counter.name);
        let ExprKind::Chain(tested, links) = &parts.entry_condition.as_ref()?.kind else { return None };
        let [(compare, limit)] = &links[..] else { return None };
        let ExprKind::Assign { op: Some(direction @ (Op::Add | Op::Subtract)), target, source, .. } =
            &parts.step.as_ref()?.kind
        else {
            return None;
        };
        let (name, first) = (counter.name, counter.initializer.as_ref()?);
        let header = Self { name, first, compare: *compare, limit, direction: *direction, step: source };
        (is_counter(tested) && is_counter(target) && !matches!(first.kind, ExprKind::List(_))).then_some(header)
    }
}

impl<'a> Lowerer<'a, '_> {
    /// As in HLSL before 2021, a `for` loop's variables outlive it.
    pub(super) fn repetition(&mut self, parts: &Loop<'a>) -> Result<()> {
        if let Some(start) = &parts.start {
            self.statement(start)?;
        }
        let counted = Header::of(parts).map(|header| self.count_turns(&header)).transpose()?.flatten();
        let stores = |lowerer: &Self| counted.as_ref().map(|(counter, _)| lowerer.body.stores[&counter.variable]);
        let (stores_before, outer_turns) = (stores(self), mem::take(&mut self.body.unguarded_turns));

        let mut body = self.block(|lowerer| lowerer.turn(parts))?;
        let is_counter_untouched = stores(self) == stores_before;
        let mut break_if = None;
        let continuing = self.block(|lowerer| {
            if let Some(step) = &parts.step {
                lowerer.operand(step)?;
            }
            if let Some(condition) = &parts.repeat_condition {
                let condition = lowerer.condition(condition)?;
                let ends = lowerer.unary(naga::UnaryOperator::LogicalNot, &condition)?;
                break_if = Some(lowerer.node(&ends));
            }
            Ok(())
        })?;

        let cost = self.body.unguarded_turns.saturating_add(1);
        let turns = counted.map(|(_, turns)| turns.saturating_mul(cost));
        let turns = turns.filter(|&turns| is_counter_untouched && turns <= COUNTED_TURNS);
        if turns.is_none() {
            body.splice(..0, self.guard(cost.min(LOOP_TURNS))?);
        }
        self.body.unguarded_turns = outer_turns.saturating_add(turns.unwrap_or(0));
        self.push(Statement::Loop { body, continuing, break_if });
        Ok(())
    }

    fn turn(&mut self, parts: &Loop<'a>) -> Result<()> {
        if let Some(condition) = &parts.entry_condition {
            let condition = self.condition(condition)?;
            self.jump_if(&condition, false, Statement::Break);
        }
        let outer = (self.body.can_break, self.body.can_continue);
        (self.body.can_break, self.body.can_continue) = (true, true);
        self.scoped(|lowerer| lowerer.statement(&parts.body))?;
        (self.body.can_break, self.body.can_continue) = outer;
        Ok(())
    }

    /// The counter, and the most turns that the loop takes if its body leaves the counter alone.
    fn count_turns(&mut self, header: &Header<'_, 'a>) -> Result<Option<(Place, u32)>> {
        let Some(Operand::Place(counter)) = self.body.names.lookup(header.name).cloned() else { return Ok(None) };
        // These are lowered again where they belong, so they go to a function that is then dropped.
        let names = mem::take(&mut self.body.names);
        let (values, trial) = self.in_new_body(|lowerer| {
            lowerer.body.names = names;
            [header.first, header.limit, header.step]
                .map(|expr| lowerer.value(expr))
                .into_iter()
                .collect::<Result<Vec<_>>>()
        })?;
        self.body.names = trial.names;
        if !trial.stores.is_empty() {
            return Ok(None);
        }
        let numbers: Option<Vec<f64>> = values.iter().map(Value::as_number).collect();
        let Some(&[first, limit, step]) = numbers.as_deref() else { return Ok(None) };
        let step = if header.direction == Op::Add { step } else { -step };

        let approaches = match header.compare {
            Op::Less | Op::LessEqual => step > 0.0,
            Op::Greater | Op::GreaterEqual => step < 0.0,
            _ => false,
        };
        let is_signed = |ty: &Type| *ty == Type::INT || *ty == Type::FLOAT;
        let types = || values.iter().map(|value| &value.ty).chain([&counter.ty]);
        let cannot_wrap = types().all(is_signed)
            || types().all(|ty| is_signed(ty) || *ty == Type::scalar(Kind::Uint)) && first.min(limit).min(step) >= 0.0;
        let keeps_steps = (counter.ty == Type::FLOAT || step.fract() == 0.0)
            && STEP_SIZES.contains(&step.abs())
            && first.abs().max(limit.abs()) <= FURTHEST_STEP * step.abs();
        let turns = (((limit - first) / step) as u32).saturating_add(1);
        Ok((approaches && cannot_wrap && keeps_steps).then_some((counter, turns)))
    }

    /// Ends the loop if the allowance is spent, and otherwise takes the cost of a turn from it.
    fn guard(&mut self, cost: u32) -> Result<Block> {
        let global = self.turn_counter.unwrap_or_else(|| self.private_global(&Type::INT));
        self.turn_counter = Some(global);
        self.block(|lowerer| {
            let counter = lowerer.global_place(&Type::INT, global);
            let spent = lowerer.read(&counter)?;
            let has_turns = lowerer.binary(Op::Less, &spent, &Value::int(LOOP_TURNS))?;
            lowerer.jump_if(&has_turns, false, Statement::Break);
            let spent = lowerer.binary(Op::Add, &spent, &Value::int(cost))?;
            // Mesa drops a plain counter's exit if it expects another to come first, even one that rounding stalls.
            let spent = lowerer.math(MathFunction::Min, &[&spent, &Value::int(LOOP_TURNS)])?;
            lowerer.write(&counter, &spent)
        })
    }
}
