//! Directives: conditions, includes and the definitions of macros.

mod condition;
mod macros;

use std::mem;

use bumpalo::Bump;

use self::macros::Macros;
use crate::Defines;
use crate::error::{Result, refuse};
use crate::source::{Sources, include_path};
use crate::syntax::{Token, lex};

/// The dialect's own macros, beyond those that are built-in names.
const PRELUDE: [&str; 4] = [
    "DECLARE_SAMPLER2D_PARAMETER(name) sampler2D name",
    "MAKE_SAMPLER2D_ARGUMENT(name) name",
    "DECLARE_SAMPLER2D_COMPARE_PARAMETER(name) sampler2DComparison name",
    "MAKE_SAMPLER2D_COMPARE_ARGUMENT(name) name",
];

/// Where the text stands in one `#if`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Seeking,
    /// No later branch will be taken.
    Done,
}

struct Preprocessor<'a> {
    sources: &'a Sources,
    macros: Macros<'a>,
    /// The chain of includes that leads here.
    open_files: Vec<u32>,
    finished_files: Vec<u32>,
    /// Text that waits until the macros change, so that a macro's arguments may span conditions.
    unexpanded: Vec<Token<'a>>,
    output: Vec<Token<'a>>,
}

/// The tokens of the stage that starts at `file`. `spellings` holds the text of those that no file has.
pub fn preprocess<'a>(
    sources: &'a Sources,
    file: u32,
    defines: &Defines,
    spellings: &'a Bump,
) -> Result<Vec<Token<'a>>> {
    let mut macros = Macros::new(spellings);
    for definition in PRELUDE {
        macros.define(&lex(definition, file).tokens)?;
    }
    for (name, &value) in defines {
        macros.define_number(name, value);
    }
    let (open_files, finished_files, unexpanded, output) = Default::default();
    let mut preprocessor = Preprocessor { sources, macros, open_files, finished_files, unexpanded, output };
    preprocessor.file(file)?;
    preprocessor.flush()?;
    Ok(preprocessor.output)
}

impl<'a> Preprocessor<'a> {
    fn file(&mut self, file: u32) -> Result<()> {
        self.open_files.push(file);
        let mut branches = Vec::new();
        for line in lex(&self.sources.file(file).text, file).tokens.chunk_by(|_, next| !next.starts_line) {
            match line {
                [hash, name, operands @ ..] if hash.text == "#" => {
                    self.directive(name.text, operands, &mut branches).map_err(|fault| fault.at(hash.at))?;
                }
                _ if line[0].text != "#" && is_active(&branches) => self.unexpanded.extend_from_slice(line),
                _ => {}
            }
        }
        self.finished_files.extend(self.open_files.pop());
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.output.append(&mut self.macros.expand(mem::take(&mut self.unexpanded))?);
        Ok(())
    }

    fn directive(&mut self, name: &str, operands: &[Token<'a>], branches: &mut Vec<Branch>) -> Result<()> {
        match name {
            "if" | "ifdef" | "ifndef" if is_active(branches) => branches.push(self.test(name, operands)?),
            "if" | "ifdef" | "ifndef" => branches.push(Branch::Done),
            "elif" | "else" => match branches.last_mut() {
                Some(branch @ Branch::Seeking) => *branch = self.test(name, operands)?,
                Some(branch) => *branch = Branch::Done,
                None => refuse!("`#{name}` has no `#if`"),
            },
            "endif" => drop(branches.pop()),
            _ if !is_active(branches) => {}
            "define" => {
                self.flush()?;
                self.macros.define(operands)?;
            }
            "undef" => {
                self.flush()?;
                self.macros.undefine(first_name(operands)?);
            }
            "include" => self.include(operands)?,
            "require" => self.require(first_name(operands)?, operands[0])?,
            "error" => refuse!("#error {}", Vec::from_iter(operands.iter().map(|token| token.text)).join(" ")),
            "pragma" | "version" | "extension" | "line" | "warning" => {}
            _ => refuse!("`#{name}` is not a directive"),
        }
        Ok(())
    }

    fn test(&mut self, directive: &str, operands: &[Token<'a>]) -> Result<Branch> {
        let holds = match directive {
            "else" => true,
            "ifdef" => self.macros.is_defined(first_name(operands)?),
            "ifndef" => !self.macros.is_defined(first_name(operands)?),
            _ => condition::holds(operands, &mut self.macros)?,
        };
        Ok(if holds { Branch::Taken } else { Branch::Seeking })
    }

    fn include(&mut self, operands: &[Token<'a>]) -> Result<()> {
        let Some(path) = operands.first().and_then(include_path) else { refuse!("`#include` needs a quoted name") };
        match self.sources.find(&path) {
            None => refuse!("the header `{path}` is missing"),
            Some(file) if self.open_files.contains(&file) => refuse!("`{path}` includes itself"),
            Some(file) if self.finished_files.contains(&file) => Ok(()),
            Some(file) => self.file(file),
        }
    }

    fn require(&mut self, feature: &str, token: Token<'a>) -> Result<()> {
        if feature != "LightingV1" {
            refuse!("`#require {feature}` is not supported");
        }
        if condition::holds(&[Token { text: "LIGHTING", ..token }], &mut self.macros)? {
            refuse!("`#require {feature}` is not supported when LIGHTING is on");
        }
        Ok(())
    }
}

fn is_active(branches: &[Branch]) -> bool {
    branches.last().is_none_or(|&branch| branch == Branch::Taken)
}

fn first_name<'a>(operands: &[Token<'a>]) -> Result<&'a str> {
    match operands.first() {
        Some(token) if token.is_name() => Ok(token.text),
        _ => refuse!("the directive needs a name"),
    }
}
