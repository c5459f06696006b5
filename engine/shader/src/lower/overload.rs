//! Which function a call means.

use std::rc::Rc;

use super::Lowerer;
use super::access::Operand;
use super::convert::Reshape;
use super::intrinsic::Intrinsic;
use super::value::Value;
use crate::error::{Result, refuse};
use crate::syntax::ast::Expr;
use crate::types::{Kind, Type};

/// How badly arguments fit parameters. The worst kind of conversion is compared first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    truncations: u32,
    broadcasts: u32,
    demotions: u32,
    promotions: u32,
}

impl Misfit {
    fn add(&mut self, from: &Type, to: &Type) -> Option<()> {
        match Reshape::between(from, to)? {
            Reshape::Keep => {}
            Reshape::Broadcast | Reshape::Rearrange => self.broadcasts += 1,
            Reshape::Truncate => self.truncations += from.scalars().abs_diff(to.scalars()),
        }
        if let (Type::Numeric(from, _), Type::Numeric(to, _)) = (from, to) {
            self.demotions += u32::from(from > to) + u32::from(from != to && *to == Kind::Bool);
            self.promotions += (*to as u32).saturating_sub(*from as u32);
        }
        Some(())
    }

    /// Whether the arguments arrive whole, so that an intrinsic of the same name could do no better.
    fn is_slight(self) -> bool {
        self.truncations + self.broadcasts + self.demotions == 0
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn call(&mut self, name: &str, arguments: &[Expr<'a>]) -> Result<Value> {
        let arguments = self.arguments(arguments)?;
        let intrinsic = Intrinsic::function(name, arguments.len());
        // The engine's `mod` stands, whatever the author defines.
        let is_reserved = self.body.in_formula || name == "mod" && intrinsic.is_some();
        let own = if is_reserved { None } else { self.best_overload(name, &arguments)? };
        match (own, intrinsic) {
            (Some((misfit, index)), Some(intrinsic)) if !misfit.is_slight() || self.body.index == Some(index) => {
                self.intrinsic(intrinsic, &arguments)
            }
            (Some((_, index)), _) => self.call_function(index, arguments),
            (None, Some(intrinsic)) => self.intrinsic(intrinsic, &arguments),
            (None, None) => {
                let types: Vec<String> = arguments.iter().map(|argument| argument.ty().to_string()).collect();
                refuse!("there is no function `{name}({})`", types.join(", "))
            }
        }
    }

    /// Among equals, the last before the caller wins, so that an author's function replaces a header's.
    fn best_overload(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<(Misfit, usize)>> {
        let mut best: Option<(Misfit, usize)> = None;
        for &index in self.functions.named(name).iter() {
            self.spend(1 + self.unit.functions[index].parameters.len())?;
            let Some(misfit) = self.misfit(index, arguments)? else { continue };
            let is_earlier = self.body.index.is_none_or(|caller| index < caller);
            if best.is_none_or(|(least, _)| misfit < least || misfit == least && is_earlier) {
                best = Some((misfit, index));
            }
        }
        Ok(best)
    }

    fn misfit(&mut self, index: usize, arguments: &[Operand]) -> Result<Option<Misfit>> {
        let parameters = &self.unit.functions[index].parameters;
        let Some(omitted) = parameters.get(arguments.len()..) else { return Ok(None) };
        if omitted.iter().any(|parameter| parameter.initializer.is_none()) {
            return Ok(None);
        }
        let types: Rc<[Type]> = self.parameter_types(index)?;
        let mut misfit = Misfit::default();
        let fits = arguments.iter().zip(parameters).zip(types.iter()).try_for_each(|((argument, parameter), ty)| {
            if parameter.qualifiers.is_out {
                misfit.add(ty, &argument.ty())?;
            }
            if parameter.qualifiers.is_in || !parameter.qualifiers.is_out {
                misfit.add(&argument.ty(), ty)?;
            }
            Some(())
        });
        Ok(fits.map(|()| misfit))
    }
}
