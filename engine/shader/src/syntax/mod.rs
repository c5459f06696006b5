//! From text to tokens, and from preprocessed tokens to a tree.

pub mod ast;
mod declaration;
mod expression;
mod lexer;
mod literal;
mod parser;
mod statement;

pub use lexer::{Lexed, Token, TokenKind, lex};
pub use parser::{parse, parse_expression};
