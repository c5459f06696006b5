//! Making a colour that lies exactly between two levels round the same way everywhere.

use crate::Program;
use naga::{BinaryOperator, Expression, Literal, Span, Statement, TypeInner, VectorSize};

/// Far more than the error in a sum of samples, and a thousandth of one level in 255.
const NUDGE: f32 = 1.0 / (255.0 * 1024.0);

impl Program {
    /// The same program with its colour raised very slightly, for a target of 8 bits.
    ///
    /// A mean of several texels often lands on a tie, which the order of its additions then decides. Drivers choose that
    /// order, and a later pass can magnify the level by which they differ.
    #[must_use]
    pub fn with_ties_rounded_up(mut self) -> Self {
        let function = &mut self.fragment.entry_points[0].function;
        let (Some(result), Some(&Statement::Return { value: Some(value) })) = (&function.result, function.body.last())
        else {
            return self;
        };
        let is_wrapped = matches!(self.fragment.types[result.ty].inner, TypeInner::Struct { .. });
        let (ty, expressions) = (result.ty, &mut function.expressions);
        let nudge = expressions.append(Expression::Literal(Literal::F32(NUDGE)), Span::UNDEFINED);
        let first = expressions.len();
        let mut append = |expression| expressions.append(expression, Span::UNDEFINED);
        let left = if is_wrapped { append(Expression::AccessIndex { base: value, index: 0 }) } else { value };
        let right = append(Expression::Splat { size: VectorSize::Quad, value: nudge });
        let sum = append(Expression::Binary { op: BinaryOperator::Add, left, right });
        let value = if is_wrapped { append(Expression::Compose { ty, components: vec![sum] }) } else { sum };

        function.body.cull(function.body.len() - 1..);
        function.body.push(Statement::Emit(expressions.range_from(first)), Span::UNDEFINED);
        function.body.push(Statement::Return { value: Some(value) }, Span::UNDEFINED);
        self
    }
}
