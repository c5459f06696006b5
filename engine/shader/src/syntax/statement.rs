//! Parsing statements.

use super::ast::{Case, Expr, Loop, Stmt, StmtKind};
use super::parser::Parser;
use crate::error::Result;

impl<'a> Parser<'a, '_> {
    pub fn block(&mut self) -> Result<Vec<Stmt<'a>>> {
        self.expect("{")?;
        let statements = self.statements_until(&["}"])?;
        self.expect("}")?;
        Ok(statements)
    }

    fn statements_until(&mut self, ends: &[&str]) -> Result<Vec<Stmt<'a>>> {
        let mut statements = Vec::new();
        while self.token(0).is_some_and(|token| !ends.contains(&token.text)) {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Stmt<'a>> {
        self.skip_attributes()?;
        Ok(Stmt { at: self.here(), kind: self.nested(Self::statement_kind)? })
    }

    /// Passes over hints such as `[unroll(4)]`.
    pub fn skip_attributes(&mut self) -> Result<()> {
        while self.accept("[") {
            self.expression()?;
            self.expect("]")?;
        }
        Ok(())
    }

    fn statement_kind(&mut self) -> Result<StmtKind<'a>> {
        let jump = match self.peek(0) {
            "{" => return Ok(StmtKind::Block(self.block()?)),
            "if" => return self.branch(),
            "for" | "while" | "do" => return self.repetition(),
            "switch" => return self.switch(),
            "return" => {
                self.advance();
                return Ok(StmtKind::Return(self.optional_expression(";")?));
            }
            "break" => StmtKind::Break,
            "continue" => StmtKind::Continue,
            "discard" => StmtKind::Discard,
            _ => return self.simple_statement(),
        };
        self.advance();
        self.expect(";")?;
        Ok(jump)
    }

    /// A declaration, an expression or nothing, with its semicolon.
    fn simple_statement(&mut self) -> Result<StmtKind<'a>> {
        if self.is_declaration() {
            return Ok(StmtKind::Declare(self.declaration()?));
        }
        Ok(self.optional_expression(";")?.map_or(StmtKind::Block(Vec::new()), StmtKind::Evaluate))
    }

    pub fn optional_expression(&mut self, end: &str) -> Result<Option<Expr<'a>>> {
        let expr = if self.peek(0) == end { None } else { Some(self.expression()?) };
        self.expect(end)?;
        Ok(expr)
    }

    fn branch(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let (condition, accept) = (self.parenthesized()?, Box::new(self.statement()?));
        let reject = if self.accept("else") { Some(Box::new(self.statement()?)) } else { None };
        Ok(StmtKind::If(condition, accept, reject))
    }

    fn repetition(&mut self) -> Result<StmtKind<'a>> {
        let (mut start, mut entry_condition, mut step, mut repeat_condition) = (None, None, None, None);
        let keyword = self.advance();
        if keyword == "for" {
            self.expect("(")?;
            start = Some(Stmt { at: self.here(), kind: self.simple_statement()? });
            entry_condition = self.optional_expression(";")?;
            step = self.optional_expression(")")?;
        } else if keyword == "while" {
            entry_condition = Some(self.parenthesized()?);
        }
        let body = self.statement()?;
        if keyword == "do" {
            self.expect("while")?;
            repeat_condition = Some(self.parenthesized()?);
            self.expect(";")?;
        }
        Ok(StmtKind::Loop(Box::new(Loop { start, entry_condition, body, step, repeat_condition })))
    }

    fn switch(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let (selector, mut cases) = (self.parenthesized()?, Vec::new());
        self.expect("{")?;
        while !self.accept("}") {
            let label = if self.accept("default") {
                None
            } else {
                self.expect("case")?;
                Some(self.assignment()?)
            };
            self.expect(":")?;
            cases.push(Case { label, body: self.statements_until(&["case", "default", "}"])? });
        }
        Ok(StmtKind::Switch(selector, cases))
    }
}
