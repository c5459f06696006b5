//! Parsing types, variables and functions.

use super::ast::{BaseType, Expr, Function, Qualifiers, Storage, TypeDefinition, TypeName, Variable};
use super::parser::Parser;
use crate::error::Result;
use crate::limits;
use crate::types::Type;

/// Qualifiers that change nothing here.
#[rustfmt::skip]
const HINTS: [&str; 21] = [
    "lowp", "mediump", "highp", "precise", "invariant", "inline", "extern", "volatile", "shared", "row_major",
    "column_major", "snorm", "unorm", "linear", "smooth", "flat", "nointerpolation", "noperspective", "centroid",
    "sample", "export",
];

const UNSUPPORTED_TYPES: [&str; 4] = ["sampler2DComparison", "sampler2DShadow", "sampler3D", "samplerCube"];

/// The most tokens that are searched for the end of an array's lengths, to tell a type from an expression.
const LOOKAHEAD: usize = 64;

impl<'a> Parser<'a, '_> {
    pub fn top_level(&mut self) -> Result<()> {
        self.skip_attributes()?;
        if self.accept(";") {
            return Ok(());
        }
        if self.accept("precision") {
            self.qualifiers();
            self.type_name()?;
            return self.expect(";");
        }
        let variables = if self.peek(0) == "typedef" {
            self.declaration()?
        } else {
            let (qualifiers, ty) = (self.qualifiers(), self.type_name()?);
            if self.peek(1) == "(" && self.is_name(0) {
                return self.function(ty);
            }
            self.variables(qualifiers, &ty)?
        };
        self.unit.globals.extend(variables);
        Ok(())
    }

    /// No expression starts with two names, so words like `sample` stay free for variables.
    pub fn is_declaration(&self) -> bool {
        self.is_name(0) && self.is_name(1)
            || self.peek(0) == "struct"
            || self.type_length(0).is_some_and(|length| self.is_name(length))
    }

    /// Variables, a structure or an alias, with the semicolon.
    pub fn declaration(&mut self) -> Result<Vec<Variable<'a>>> {
        let is_alias = self.accept("typedef");
        let (qualifiers, ty) = (self.qualifiers(), self.type_name()?);
        let mut variables = self.variables(qualifiers, &ty)?;
        if is_alias {
            for alias in variables.drain(..) {
                self.define_type(alias.name, TypeDefinition::Alias(alias.at, alias.ty));
            }
        }
        Ok(variables)
    }

    fn qualifiers(&mut self) -> Qualifiers {
        let mut qualifiers = Qualifiers::default();
        while self.is_name(1) {
            match self.peek(0) {
                "const" => qualifiers.is_const = true,
                "static" => qualifiers.storage = Storage::Static,
                "uniform" => qualifiers.storage = Storage::Uniform,
                "attribute" => qualifiers.storage = Storage::Attribute,
                "varying" => qualifiers.storage = Storage::Varying,
                "in" => qualifiers.is_in = true,
                "out" => qualifiers.is_out = true,
                "inout" => (qualifiers.is_in, qualifiers.is_out) = (true, true),
                word if HINTS.contains(&word) && !self.type_names.contains_key(word) => {}
                _ => break,
            }
            self.advance();
        }
        qualifiers
    }

    /// The type that starts some tokens ahead, and its length, without any array lengths.
    fn base_type(&self, ahead: usize) -> Option<(BaseType<'a>, usize)> {
        let word = |index| self.peek(ahead + index);
        let size = |index| word(index).parse().ok().filter(|size| (1..=4).contains(size));
        let generic = |rows, columns, length| match Type::named(word(2))? {
            Type::Numeric(kind, _) if word(length - 1) == ">" => {
                Some((BaseType::BuiltIn(Type::matrix(kind, rows, columns)), length))
            }
            _ => None,
        };
        match (word(0), word(1)) {
            ("vector", "<") => generic(1, size(4)?, 6),
            ("matrix", "<") => generic(size(4)?, size(6)?, 8),
            ("unsigned", "int") => Some((BaseType::BuiltIn(Type::named("uint")?), 2)),
            (name, _) if let Some(&index) = self.type_names.get(name) => Some((BaseType::Defined(index), 1)),
            (name, _) if UNSUPPORTED_TYPES.contains(&name) => Some((BaseType::Unsupported(name), 1)),
            (name, _) => Some((BaseType::BuiltIn(Type::named(name)?), 1)),
        }
    }

    /// How many tokens the type that starts some tokens ahead has, if one does.
    pub fn type_length(&self, ahead: usize) -> Option<usize> {
        let (_, mut length) = self.base_type(ahead)?;
        while self.peek(ahead + length) == "[" {
            length = 1 + (length..LOOKAHEAD).find(|index| self.peek(ahead + index) == "]")?;
        }
        Some(length)
    }

    pub fn type_name(&mut self) -> Result<TypeName<'a>> {
        let base = if self.accept("struct") {
            self.nested(Self::structure)?
        } else {
            let (base, length) = self.base_type(0).ok_or_else(|| self.expected("a type"))?;
            self.position += length;
            base
        };
        let start = self.position;
        let lengths = self.lengths()?;
        // Each variable of a declaration gets a copy of these.
        if self.position - start > LOOKAHEAD {
            return Err(self.expected("shorter array lengths before a name"));
        }
        Ok(TypeName { base, lengths })
    }

    fn lengths(&mut self) -> Result<Vec<Option<Expr<'a>>>> {
        let mut lengths = Vec::new();
        while lengths.len() < limits::TYPE_NESTING as usize && self.accept("[") {
            lengths.push(self.optional_expression("]")?);
        }
        Ok(lengths)
    }

    fn structure(&mut self) -> Result<BaseType<'a>> {
        let name = if self.is_name(0) { self.advance() } else { "struct" };
        if let (Some(&index), false) = (self.type_names.get(name), self.peek(0) == "{") {
            return Ok(BaseType::Defined(index));
        }
        self.expect("{")?;
        let mut fields = Vec::new();
        while !self.accept("}") {
            fields.extend(self.declaration()?);
        }
        Ok(BaseType::Defined(self.define_type(name, TypeDefinition::Struct(name, fields))))
    }

    fn define_type(&mut self, name: &'a str, definition: TypeDefinition<'a>) -> usize {
        let index = self.unit.types.len();
        self.unit.types.push(definition);
        self.type_names.insert(name, index);
        index
    }

    fn variables(&mut self, qualifiers: Qualifiers, ty: &TypeName<'a>) -> Result<Vec<Variable<'a>>> {
        let mut variables = Vec::new();
        while self.peek(0) != ";" && (variables.is_empty() || self.accept(",")) {
            variables.push(self.variable(qualifiers, ty.clone())?);
        }
        self.expect(";")?;
        Ok(variables)
    }

    fn variable(&mut self, qualifiers: Qualifiers, mut ty: TypeName<'a>) -> Result<Variable<'a>> {
        let (at, name) = (self.here(), self.name()?);
        if qualifiers.storage == Storage::Varying && self.accept(".") {
            self.name()?;
        }
        ty.lengths.splice(..0, self.lengths()?);
        self.skip_semantic()?;
        let initializer = if self.accept("=") { Some(self.initializer()?) } else { None };
        Ok(Variable { at, qualifiers, ty, name, initializer })
    }

    /// Passes over `: TEXCOORD0` or `: register(t0)`.
    fn skip_semantic(&mut self) -> Result<()> {
        if self.accept(":") {
            self.name()?;
            if self.peek(0) == "(" {
                self.parenthesized()?;
            }
        }
        Ok(())
    }

    fn parameter(&mut self) -> Result<Variable<'a>> {
        let (at, qualifiers, ty) = (self.here(), self.qualifiers(), self.type_name()?);
        if self.is_name(0) {
            self.variable(qualifiers, ty)
        } else {
            Ok(Variable { at, qualifiers, ty, name: "", initializer: None })
        }
    }

    fn function(&mut self, result: TypeName<'a>) -> Result<()> {
        let (at, name) = (self.here(), self.name()?);
        self.expect("(")?;
        self.accept("void");
        let mut parameters = self.list(")", Self::parameter)?;
        self.skip_semantic()?;
        if self.accept(";") {
            self.prototypes.insert((name, parameters.len()), parameters);
            return Ok(());
        }
        let declared = self.prototypes.remove(&(name, parameters.len())).unwrap_or_default();
        for (parameter, declared) in parameters.iter_mut().zip(declared) {
            parameter.initializer = parameter.initializer.take().or(declared.initializer);
        }
        let body = self.block()?;
        self.unit.functions.push(Function { at, result, name, parameters, body });
        Ok(())
    }
}
