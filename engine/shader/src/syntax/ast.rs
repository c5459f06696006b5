//! The syntax tree of one stage.

use naga::{BinaryOperator, UnaryOperator};

use crate::error::Location;
use crate::types::{Kind, Type};

#[derive(Default)]
pub struct Unit<'a> {
    /// Structures and aliases, wherever they are declared.
    pub types: Vec<TypeDefinition<'a>>,
    pub globals: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
}

pub enum TypeDefinition<'a> {
    Struct(&'a str, Vec<Variable<'a>>),
    Alias(Location, TypeName<'a>),
}

#[derive(Clone)]
pub struct TypeName<'a> {
    pub base: BaseType<'a>,
    /// The lengths of arrays, outermost first. One that is absent comes from the initialiser.
    pub lengths: Vec<Option<Expr<'a>>>,
}

#[derive(Clone)]
pub enum BaseType<'a> {
    BuiltIn(Type),
    /// An index into [`Unit::types`].
    Defined(usize),
    /// A kind of texture that may be declared, but not used.
    Unsupported(&'a str),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Plain,
    Static,
    Uniform,
    Attribute,
    Varying,
}

#[derive(Clone, Copy, Default)]
pub struct Qualifiers {
    pub storage: Storage,
    pub is_const: bool,
    pub is_in: bool,
    pub is_out: bool,
}

/// A variable, parameter or field.
pub struct Variable<'a> {
    pub at: Location,
    pub qualifiers: Qualifiers,
    pub ty: TypeName<'a>,
    pub name: &'a str,
    pub initializer: Option<Expr<'a>>,
}

pub struct Function<'a> {
    pub at: Location,
    pub result: TypeName<'a>,
    pub name: &'a str,
    pub parameters: Vec<Variable<'a>>,
    pub body: Vec<Stmt<'a>>,
}

pub struct Stmt<'a> {
    pub at: Location,
    pub kind: StmtKind<'a>,
}

pub enum StmtKind<'a> {
    Block(Vec<Stmt<'a>>),
    Declare(Vec<Variable<'a>>),
    Evaluate(Expr<'a>),
    If(Expr<'a>, Box<Stmt<'a>>, Option<Box<Stmt<'a>>>),
    Loop(Box<Loop<'a>>),
    Switch(Expr<'a>, Vec<Case<'a>>),
    Return(Option<Expr<'a>>),
    Break,
    Continue,
    Discard,
}

/// A `for`, `while` or `do` loop.
pub struct Loop<'a> {
    pub start: Option<Stmt<'a>>,
    /// Tested before each turn.
    pub entry_condition: Option<Expr<'a>>,
    pub body: Stmt<'a>,
    pub step: Option<Expr<'a>>,
    /// Tested after each turn.
    pub repeat_condition: Option<Expr<'a>>,
}

pub struct Case<'a> {
    /// Absent for `default`.
    pub label: Option<Expr<'a>>,
    pub body: Vec<Stmt<'a>>,
}

#[derive(Clone)]
pub struct Expr<'a> {
    pub at: Location,
    pub kind: ExprKind<'a>,
}

#[derive(Clone)]
pub enum ExprKind<'a> {
    Number(Kind, f64),
    Name(&'a str),
    Unary(UnaryOperator, Box<Expr<'a>>),
    /// Operators applied from left to right. A list keeps the tree of a long sum shallow.
    Chain(Box<Expr<'a>>, Vec<(BinaryOperator, Expr<'a>)>),
    /// `=`, a compound assignment, or `++` or `--`, which give the old value when they follow their operand.
    Assign {
        op: Option<BinaryOperator>,
        target: Box<Expr<'a>>,
        source: Box<Expr<'a>>,
        gives_old: bool,
    },
    Conditional(Box<[Expr<'a>; 3]>),
    /// The comma operator.
    Sequence(Vec<Expr<'a>>),
    Call(&'a str, Vec<Expr<'a>>),
    /// A call whose first argument stood before a point.
    Method(&'a str, Vec<Expr<'a>>),
    Construct(Box<TypeName<'a>>, Vec<Expr<'a>>),
    Cast(Box<TypeName<'a>>, Box<Expr<'a>>),
    /// An initialiser in braces.
    List(Vec<Expr<'a>>),
    Member(Box<Expr<'a>>, &'a str),
    Index(Box<Expr<'a>>, Box<Expr<'a>>),
}
