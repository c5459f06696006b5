//! The parser's place among the tokens.

use rustc_hash::FxHashMap;

use super::Token;
use super::ast::{Expr, Unit, Variable};
use crate::error::{Fault, Location, Result, refuse};
use crate::limits;

pub(super) struct Parser<'a, 't> {
    tokens: &'t [Token<'a>],
    pub position: usize,
    depth: u32,
    pub unit: Unit<'a>,
    /// Indices into the unit's types.
    pub type_names: FxHashMap<&'a str, usize>,
    /// The parameters of functions that are declared and not yet defined, by name and count.
    pub prototypes: FxHashMap<(&'a str, usize), Vec<Variable<'a>>>,
}

/// Parses a whole stage.
pub fn parse<'a>(tokens: &[Token<'a>]) -> Result<Unit<'a>> {
    let mut parser = Parser::new(tokens);
    while parser.token(0).is_some() {
        parser.top_level()?;
    }
    Ok(parser.unit)
}

/// Parses the expression that the tokens start with, and ignores the rest.
pub fn parse_expression<'a>(tokens: &[Token<'a>]) -> Result<Expr<'a>> {
    Parser::new(tokens).expression()
}

impl<'a, 't> Parser<'a, 't> {
    fn new(tokens: &'t [Token<'a>]) -> Self {
        let (unit, type_names, prototypes) = Default::default();
        Self { tokens, position: 0, depth: 0, unit, type_names, prototypes }
    }

    pub fn token(&self, ahead: usize) -> Option<&'t Token<'a>> {
        self.tokens.get(self.position + ahead)
    }

    /// The text of a token, which is empty past the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.token(ahead).map_or("", |token| token.text)
    }

    pub fn is_name(&self, ahead: usize) -> bool {
        self.token(ahead).is_some_and(Token::is_name)
    }

    pub fn here(&self) -> Location {
        self.token(0).or(self.tokens.last()).map(|token| token.at).unwrap_or_default()
    }

    pub fn advance(&mut self) -> &'a str {
        let text = self.peek(0);
        self.position += 1;
        text
    }

    pub fn accept(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.position += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self) -> Result<&'a str> {
        if self.is_name(0) { Ok(self.advance()) } else { Err(self.expected("a name")) }
    }

    pub fn expected(&self, wanted: &str) -> Fault {
        let found = self.token(0).map_or("nothing more".to_owned(), |token| format!("`{}`", token.text));
        let fault = Fault::new(format!("expected {wanted}, but found {found}"));
        if self.tokens.is_empty() { fault } else { fault.at(self.here()) }
    }

    /// Items up to and including `close`, with commas between them and perhaps after the last.
    pub fn list<T>(&mut self, close: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(close) {
            items.push(item(self)?);
            if self.peek(0) != close && !self.accept(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// Parses something one level deeper in the tree. Levels that it adds with [`Self::descend`] end with it.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.descend()?;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    pub fn descend(&mut self) -> Result<()> {
        if self.depth == limits::NESTING {
            refuse!(self.here() => "the code nests more than {} levels deep", limits::NESTING);
        }
        self.depth += 1;
        Ok(())
    }
}
