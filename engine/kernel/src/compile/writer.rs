//! Writing a module of straight-line code.

use std::num::NonZeroU32;

use naga::{
    AddressSpace, ArraySize, BinaryOperator, Binding, EntryPoint, Expression, Function, FunctionArgument,
    FunctionResult, GlobalVariable, Handle, ImageClass, ImageDimension, Literal, MathFunction, MemoryDecorations,
    Module, Range, ResourceBinding, Scalar, ScalarKind, ShaderStage, Span, Statement, StructMember, Type, TypeInner,
    VectorSize,
};
use rustc_hash::FxHashMap;

pub(super) type Expr = Handle<Expression>;

const VECTOR_BYTES: u32 = 16;

#[derive(Default)]
pub(super) struct Writer {
    module: Module,
    function: Function,
    /// The globals declared so far, by binding.
    globals: FxHashMap<u32, Expr>,
}

impl Writer {
    pub fn push(&mut self, expression: Expression) -> Expr {
        let is_emitted = !expression.needs_pre_emit();
        let handle = self.function.expressions.append(expression, Span::UNDEFINED);
        if is_emitted {
            self.function.body.push(Statement::Emit(Range::new_from_bounds(handle, handle)), Span::UNDEFINED);
        }
        handle
    }

    /// Gives an expression a statement of its own in GLSL, which would otherwise nest without limit and out of order.
    pub fn pin(&mut self, expression: Expr) {
        if !self.function.expressions[expression].needs_pre_emit() {
            self.function.named_expressions.insert(expression, "v".to_owned());
        }
    }

    pub fn float(&mut self, number: f32) -> Expr {
        self.push(Expression::Literal(Literal::F32(number)))
    }

    pub fn binary(&mut self, op: BinaryOperator, left: Expr, right: Expr) -> Expr {
        self.push(Expression::Binary { op, left, right })
    }

    pub fn math(&mut self, fun: MathFunction, arguments: &[Expr]) -> Expr {
        let [arg1, arg2] = [1, 2].map(|index| arguments.get(index).copied());
        self.push(Expression::Math { fun, arg: arguments[0], arg1, arg2, arg3: None })
    }

    pub fn part(&mut self, base: Expr, index: u32) -> Expr {
        self.push(Expression::AccessIndex { base, index })
    }

    /// A float vector, padded with zeros.
    pub fn vector(&mut self, size: VectorSize, mut components: Vec<Expr>) -> Expr {
        components.resize_with(size as usize, || self.float(0.0));
        let ty = self.vector_type(size);
        self.push(Expression::Compose { ty, components })
    }

    pub fn argument(&mut self, size: VectorSize, binding: Binding) -> Expr {
        let (index, ty) = (self.function.arguments.len() as u32, self.vector_type(size));
        self.function.arguments.push(FunctionArgument { name: None, ty, binding: Some(binding) });
        self.push(Expression::FunctionArgument(index))
    }

    /// A pointer to the uniform block's array of vectors.
    pub fn uniforms(&mut self, vectors: u32) -> Expr {
        let base = self.vector_type(VectorSize::Quad);
        let size = ArraySize::Constant(NonZeroU32::new(vectors).unwrap_or(NonZeroU32::MIN));
        let ty = self.ty(TypeInner::Array { base, size, stride: VECTOR_BYTES });
        let members = vec![StructMember { name: Some("inputs".to_owned()), ty, binding: None, offset: 0 }];
        let block = self.global(0, AddressSpace::Uniform, TypeInner::Struct { members, span: vectors * VECTOR_BYTES });
        self.part(block, 0)
    }

    /// A texture and its sampler.
    pub fn texture(&mut self, number: u32) -> (Expr, Expr) {
        let class = ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
        let image = TypeInner::Image { dim: ImageDimension::D2, arrayed: false, class };
        let image = self.global(1 + 2 * number, AddressSpace::Handle, image);
        (image, self.global(2 + 2 * number, AddressSpace::Handle, TypeInner::Sampler { comparison: false }))
    }

    /// The module whose entry point returns these vectors of four floats.
    pub fn finish(mut self, stage: ShaderStage, outputs: Vec<(Binding, Expr)>) -> Module {
        let ty = self.vector_type(VectorSize::Quad);
        let (bindings, components): (Vec<_>, Vec<_>) = outputs.into_iter().unzip();
        let member =
            |(binding, index)| StructMember { name: None, ty, binding: Some(binding), offset: index * VECTOR_BYTES };
        let members: Vec<_> = bindings.into_iter().zip(0..).map(member).collect();
        let ty = self.ty(TypeInner::Struct { span: members.len() as u32 * VECTOR_BYTES, members });
        let value = Some(self.push(Expression::Compose { ty, components }));
        self.function.body.push(Statement::Return { value }, Span::UNDEFINED);
        self.function.result = Some(FunctionResult { ty, binding: None });
        self.module.entry_points.push(EntryPoint {
            name: "main".to_owned(),
            stage,
            early_depth_test: None,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            function: self.function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        self.module
    }

    fn ty(&mut self, inner: TypeInner) -> Handle<Type> {
        self.module.types.insert(Type { name: None, inner }, Span::UNDEFINED)
    }

    fn vector_type(&mut self, size: VectorSize) -> Handle<Type> {
        self.ty(TypeInner::Vector { size, scalar: Scalar::F32 })
    }

    fn global(&mut self, binding: u32, space: AddressSpace, inner: TypeInner) -> Expr {
        if let Some(&declared) = self.globals.get(&binding) {
            return declared;
        }
        let global = GlobalVariable {
            name: None,
            space,
            binding: Some(ResourceBinding { group: 0, binding }),
            ty: self.ty(inner),
            init: None,
            memory_decorations: MemoryDecorations::empty(),
        };
        let global = self.module.global_variables.append(global, Span::UNDEFINED);
        let expression = self.push(Expression::GlobalVariable(global));
        self.globals.insert(binding, expression);
        expression
    }
}
