//! Statements. Both sides of an undecided branch run, each on its own copy of memory, and selects join the copies.

use std::mem;

use naga::{Block, Expression, Function, Handle, Module, Statement, SwitchCase, SwitchValue};

use super::arithmetic::{and, not, or};
use super::expression::Frame;
use super::item::Item;
use super::{Draw, MAX_NODES, Opaque, Traced};
use crate::{Binary, Value};

/// The most steps of one stage: statements, expressions and scalar operations.
const FUEL: usize = 1_000_000;
/// The most nodes made on the way, used or not.
const MAX_SCRATCH_NODES: usize = 8 * MAX_NODES;
/// The deepest nesting of blocks, calls and types together.
const MAX_DEPTH: u32 = 128;
/// The most undecided ways out of one loop.
const MAX_LOOP_EXITS: usize = 80;

/// One way through the code so far.
#[derive(Clone)]
pub(super) struct Path {
    /// Under which condition it is taken, given that the current function runs. Absent once it has jumped away.
    when: Option<Value>,
    /// The globals, then the variables of each running function.
    pub memory: Vec<Item>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Jump {
    Break,
    Continue,
    Return,
}

/// Runs one stage.
pub(super) struct Tracer<'a, 'b> {
    pub draw: &'a mut Draw<'b>,
    pub module: &'a Module,
    pub path: Path,
    /// The module's constant expressions.
    pub constants: Vec<Traced<Item>>,
    /// Paths that wait for the end of the loop, switch or function that they left, oldest first.
    jumps: Vec<(Jump, Path)>,
    fuel: usize,
    depth: u32,
}

impl<'a, 'b> Tracer<'a, 'b> {
    pub fn new(draw: &'a mut Draw<'b>, module: &'a Module) -> Self {
        let path = Path { when: Some(draw.builder.constant(1.0)), memory: Vec::new() };
        Self { draw, module, path, constants: Vec::new(), jumps: Vec::new(), fuel: FUEL, depth: 0 }
    }

    pub fn spend(&mut self, steps: usize) -> Traced<()> {
        self.fuel = self.fuel.saturating_sub(steps);
        let exhausted = self.fuel == 0 || self.draw.builder.size() > MAX_SCRATCH_NODES;
        if exhausted { Err(Opaque("too many operations")) } else { Ok(()) }
    }

    /// Takes one step of a recursion that the shader drives.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Traced<T>) -> Traced<T> {
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            return Err(Opaque("too much nesting"));
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    /// Runs a function. One without a result gives an empty list.
    pub fn call(&mut self, function: &'a Function, arguments: Vec<Item>) -> Traced<Item> {
        self.spend(function.expressions.len() / 8)?;
        let mut frame = Frame::new(function, arguments, self.path.memory.len());
        let result = match &function.result {
            Some(result) => self.zero(result.ty)?,
            None => Item::floats(&[]),
        };
        self.path.memory.push(result);
        for (_, local) in function.local_variables.iter() {
            let initial = match local.init {
                Some(init) => self.get(&mut frame, init)?,
                None => self.zero(local.ty)?,
            };
            self.path.memory.push(initial);
        }
        let outer = self.path.when.replace(self.draw.builder.constant(1.0));
        self.catching(Jump::Return, |tracer| tracer.block(&mut frame, &function.body))?;
        self.path.when = outer;
        let result = self.path.memory[frame.result_place()].clone();
        self.path.memory.truncate(frame.result_place());
        Ok(result)
    }

    fn block(&mut self, frame: &mut Frame<'a>, block: &Block) -> Traced<()> {
        self.nested(|tracer| {
            for statement in block {
                if tracer.path.when.is_none() {
                    break;
                }
                tracer.statement(frame, statement)?;
            }
            Ok(())
        })
    }

    fn statement(&mut self, frame: &mut Frame<'a>, statement: &Statement) -> Traced<()> {
        self.spend(1)?;
        match statement {
            Statement::Emit(range) => range.clone().try_for_each(|handle| self.emit(frame, handle).map(drop)),
            Statement::Block(block) => self.block(frame, block),
            Statement::If { condition, accept, reject } => {
                let condition = self.get(frame, *condition)?.value()?;
                self.branch(condition, &mut |tracer, holds| tracer.block(frame, if holds { accept } else { reject }))
            }
            Statement::Switch { selector, cases } => {
                let selector = self.get(frame, *selector)?.value()?;
                self.catching(Jump::Break, |tracer| tracer.switch(frame, selector, cases))
            }
            Statement::Loop { body, continuing, break_if } => {
                self.catching(Jump::Break, |tracer| tracer.unroll(frame, body, continuing, *break_if))
            }
            Statement::Break => self.jump(Jump::Break),
            Statement::Continue => self.jump(Jump::Continue),
            Statement::Return { value } => {
                if let Some(value) = value {
                    self.path.memory[frame.result_place()] = self.get(frame, *value)?;
                }
                self.jump(Jump::Return)
            }
            Statement::Store { pointer, value } => {
                let (pointer, value) = (self.get(frame, *pointer)?, self.get(frame, *value)?);
                self.store(&pointer, &value)
            }
            Statement::Call { function, arguments, result } => {
                let arguments = arguments.iter().map(|&argument| self.get(frame, argument)).collect::<Traced<_>>()?;
                let returned = self.call(&self.module.functions[*function], arguments)?;
                if let Some(result) = result {
                    frame.set(*result, returned);
                }
                Ok(())
            }
            Statement::Kill => Err(Opaque("a discard")),
            _ => Err(Opaque("an unusual statement")),
        }
    }

    fn unroll(
        &mut self,
        frame: &mut Frame<'a>,
        body: &Block,
        continuing: &Block,
        break_if: Option<Handle<Expression>>,
    ) -> Traced<()> {
        let earlier = self.jumps.len();
        while self.path.when.is_some() {
            if self.jumps.len() - earlier > MAX_LOOP_EXITS {
                return Err(Opaque("a loop of unknown length"));
            }
            self.catching(Jump::Continue, |tracer| tracer.block(frame, body))?;
            self.block(frame, continuing)?;
            if let (Some(condition), Some(_)) = (break_if, self.path.when) {
                let condition = self.get(frame, condition)?.value()?;
                self.branch(condition, &mut |tracer, holds| if holds { tracer.jump(Jump::Break) } else { Ok(()) })?;
            }
        }
        Ok(())
    }

    fn switch(&mut self, frame: &mut Frame<'a>, selector: Value, cases: &[SwitchCase]) -> Traced<()> {
        let builder = &mut self.draw.builder;
        let never = builder.constant(0.0);
        let mut test = |case: &SwitchCase| {
            let label = match case.value {
                SwitchValue::I32(label) => builder.constant(label as f32),
                SwitchValue::U32(label) => builder.constant(label as f32),
                SwitchValue::Default => return None,
            };
            Some(builder.binary(Binary::Equal, selector, label))
        };
        let tests: Vec<Option<Value>> = cases.iter().map(&mut test).collect();
        let any = tests.iter().flatten().fold(never, |any, &test| or(builder, any, test));
        let default = not(builder, any);
        let mut falling = never;
        for (case, test) in cases.iter().zip(tests) {
            let entered = or(&mut self.draw.builder, falling, test.unwrap_or(default));
            self.branch(entered, &mut |tracer, holds| if holds { tracer.block(frame, &case.body) } else { Ok(()) })?;
            falling = if case.fall_through { entered } else { never };
        }
        Ok(())
    }

    fn branch(&mut self, condition: Value, side: &mut dyn FnMut(&mut Self, bool) -> Traced<()>) -> Traced<()> {
        let Some(when) = self.path.when else { return Ok(()) };
        if let Some(number) = self.draw.builder.as_const(condition) {
            return side(self, number != 0.0);
        }
        let earlier = self.jumps.len();
        let mut rejected = self.fork()?;
        let opposite = not(&mut self.draw.builder, condition);
        rejected.when = Some(and(&mut self.draw.builder, when, opposite));
        self.path.when = Some(and(&mut self.draw.builder, when, condition));
        side(self, true)?;
        let accepted = mem::replace(&mut self.path, rejected);
        side(self, false)?;
        self.join(accepted, Some(condition))?;
        self.restore(Some(when), earlier);
        Ok(())
    }

    fn fork(&mut self) -> Traced<Path> {
        self.spend(self.path.memory.len() / 4)?;
        Ok(self.path.clone())
    }

    fn jump(&mut self, jump: Jump) -> Traced<()> {
        let path = self.fork()?;
        self.jumps.push((jump, path));
        self.path.when = None;
        Ok(())
    }

    /// Runs a construct, then joins the paths that left it by this kind of jump.
    fn catching(&mut self, caught: Jump, construct: impl FnOnce(&mut Self) -> Traced<()>) -> Traced<()> {
        let (when, earlier) = (self.path.when, self.jumps.len());
        construct(self)?;
        let arrivals: Vec<_> = self.jumps.extract_if(earlier.., |(jump, _)| *jump == caught).collect();
        arrivals.into_iter().rev().try_for_each(|(_, path)| self.join(path, None))?;
        self.restore(when, earlier);
        Ok(())
    }

    /// When no path is still away, the condition is what it was before: a simpler form of what joining found.
    fn restore(&mut self, when: Option<Value>, earlier_jumps: usize) {
        if self.jumps.len() == earlier_jumps {
            self.path.when = when;
        }
    }

    /// Merges another path into the current one. `condition` tells the two apart more simply than the path's own.
    fn join(&mut self, other: Path, condition: Option<Value>) -> Traced<()> {
        match (other.when, self.path.when) {
            (None, _) => {}
            (Some(_), None) => self.path = other,
            (Some(theirs), Some(ours)) => {
                let condition = Item::float(condition.unwrap_or(theirs));
                let memory = mem::take(&mut self.path.memory);
                let merged = other.memory.iter().zip(&memory).map(|(a, b)| self.choose(&condition, a, b));
                self.path.memory = merged.collect::<Traced<_>>()?;
                self.path.when = Some(or(&mut self.draw.builder, theirs, ours));
            }
        }
        Ok(())
    }
}
