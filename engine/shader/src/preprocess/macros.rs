//! Macros and their expansion, as in C.

use std::rc::Rc;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use super::first_name;
use crate::error::{Location, Result, refuse};
use crate::limits;
use crate::syntax::{Token, TokenKind, lex};

const VARIADIC: &str = "__VA_ARGS__";

struct Macro<'a> {
    /// The position of each parameter. Absent for a macro without parentheses.
    parameters: Option<FxHashMap<&'a str, usize>>,
    body: Vec<Token<'a>>,
}

/// What is still to be scanned.
enum Pending<'a> {
    Token(Token<'a>),
    /// The end of a macro's replacement, after which it may be expanded again.
    EndOf(&'a str),
}

pub struct Macros<'a> {
    definitions: FxHashMap<&'a str, Rc<Macro<'a>>>,
    expanding: FxHashSet<&'a str>,
    spellings: &'a Bump,
    spent: usize,
    depth: u32,
}

impl<'a> Macros<'a> {
    pub fn new(spellings: &'a Bump) -> Self {
        Self { definitions: FxHashMap::default(), expanding: FxHashSet::default(), spellings, spent: 0, depth: 0 }
    }

    /// Takes what follows `#define`. A later definition replaces an earlier one.
    pub fn define(&mut self, line: &[Token<'a>]) -> Result<()> {
        let (name, mut body) = (first_name(line)?, &line[1..]);
        let mut parameters = None;
        if body.first().is_some_and(|open| open.text == "(" && !open.follows_space) {
            let Some(close) = body.iter().position(|token| token.text == ")") else {
                refuse!("the parameters of `{name}` have no `)`");
            };
            let names = body[1..close].iter().map(|token| token.text).filter(|&text| text != ",");
            let mut positions = FxHashMap::default();
            for (position, parameter) in names.enumerate() {
                if positions.insert(if parameter == "..." { VARIADIC } else { parameter }, position).is_some() {
                    refuse!("`{name}` has two parameters called `{parameter}`");
                }
            }
            (parameters, body) = (Some(positions), &body[close + 1..]);
        }
        self.definitions.insert(name, Rc::new(Macro { parameters, body: body.to_vec() }));
        Ok(())
    }

    pub fn define_number(&mut self, name: &str, value: i64) {
        let body = lex(self.spellings.alloc_str(&value.to_string()), 0).tokens;
        self.definitions.insert(self.spellings.alloc_str(name), Rc::new(Macro { parameters: None, body }));
    }

    pub fn undefine(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    pub fn expand(&mut self, tokens: Vec<Token<'a>>) -> Result<Vec<Token<'a>>> {
        let mut output = Vec::with_capacity(tokens.len());
        let mut pending: Vec<_> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some(token) = self.next(&mut pending) {
            let definition = if token.kind == TokenKind::Name { self.definitions.get(token.text) } else { None };
            let Some(definition) = definition.cloned() else {
                output.push(token);
                continue;
            };
            let arguments = match &definition.parameters {
                None => Vec::new(),
                Some(parameters) => match self.next(&mut pending) {
                    Some(open) if open.text == "(" => self.arguments(token, parameters, &mut pending)?,
                    other => {
                        pending.extend(other.map(Pending::Token));
                        output.push(token);
                        continue;
                    }
                },
            };
            let replacement = self.substitute(&definition, &arguments, token.at)?;
            self.expanding.insert(token.text);
            pending.push(Pending::EndOf(token.text));
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Vec<Pending<'a>>) -> Option<Token<'a>> {
        loop {
            match pending.pop()? {
                Pending::EndOf(name) => drop(self.expanding.remove(name)),
                Pending::Token(token) if self.expanding.contains(token.text) => {
                    return Some(Token { kind: TokenKind::SpentName, ..token });
                }
                Pending::Token(token) => return Some(token),
            }
        }
    }

    fn arguments(
        &mut self,
        name: Token<'a>,
        parameters: &FxHashMap<&str, usize>,
        pending: &mut Vec<Pending<'a>>,
    ) -> Result<Vec<Vec<Token<'a>>>> {
        let (wanted, is_variadic) = (parameters.len(), parameters.contains_key(VARIADIC));
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            self.spend(1, name.at)?;
            let Some(token) = self.next(pending) else { refuse!(name.at => "the call of `{}` has no `)`", name.text) };
            match token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !(is_variadic && arguments.len() + 1 == wanted) => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        }
        if wanted > 0 || !current.is_empty() {
            arguments.push(current);
        }
        if is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            refuse!(name.at => "the macro `{}` is given {} arguments, and takes {wanted}", name.text, arguments.len());
        }
        Ok(arguments)
    }

    /// The body with its parameters replaced. Its own tokens move to the line of the call, which the author can find.
    fn substitute(
        &mut self,
        definition: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
        at: Location,
    ) -> Result<Vec<Token<'a>>> {
        let is_paste = |index: usize| definition.body.get(index).is_some_and(|token| token.text == "##");
        let mut output: Vec<Token<'a>> = Vec::new();
        let mut has_left_operand = false;
        for (index, token) in definition.body.iter().enumerate().filter(|&(index, _)| !is_paste(index)) {
            let joins = is_paste(index.wrapping_sub(1));
            let mut piece = match definition.parameters.as_ref().and_then(|parameters| parameters.get(token.text)) {
                Some(&position) if joins || is_paste(index + 1) => arguments[position].clone(),
                Some(&position) => self.expand_argument(&arguments[position], at)?,
                None => vec![Token { at, ..*token }],
            };
            self.spend(1 + piece.len(), at)?;
            has_left_operand &= joins;
            if has_left_operand
                && !piece.is_empty()
                && let Some(left) = output.pop()
            {
                let pasted = self.paste(left.text, piece[0].text, at)?;
                piece.splice(..1, pasted);
            }
            has_left_operand |= !piece.is_empty();
            output.append(&mut piece);
        }
        Ok(output)
    }

    fn expand_argument(&mut self, argument: &[Token<'a>], at: Location) -> Result<Vec<Token<'a>>> {
        if self.depth == limits::NESTING {
            refuse!(at => "macros nest more than {} levels deep", limits::NESTING);
        }
        self.spend(argument.len(), at)?;
        self.depth += 1;
        let expanded = self.expand(argument.to_vec());
        self.depth -= 1;
        expanded
    }

    fn paste(&mut self, left: &str, right: &str, at: Location) -> Result<Vec<Token<'a>>> {
        self.spend(left.len() + right.len(), at)?;
        let tokens = lex(self.spellings.alloc_str(&[left, right].concat()), at.file).tokens;
        Ok(tokens.into_iter().map(|token| Token { at, ..token }).collect())
    }

    fn spend(&mut self, amount: usize, at: Location) -> Result<()> {
        self.spent += amount;
        if self.spent > limits::EXPANSION {
            refuse!(at => "macros expand to more than {} tokens", limits::EXPANSION);
        }
        Ok(())
    }
}
