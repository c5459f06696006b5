//! From the syntax tree to naga's IR, checking types by HLSL's rules on the way.
//!
//! Lowering starts at `main`, and takes each function and global when live code first names it. So the module and the
//! interface hold only what is used, and the unused part of a header costs no more than parsing it.

mod access;
mod body;
mod convert;
mod entry;
mod expression;
pub mod fold;
mod formula;
mod function;
mod global;
mod intrinsic;
mod loops;
mod math;
mod operator;
mod overload;
mod statement;
mod texture;
mod typing;
mod uniform;
mod value;

use naga::proc::Layouter;
use naga::{Function, GlobalVariable, Handle, Module, ShaderStage};
use rustc_hash::FxHashMap;

use self::body::Body;
pub use self::entry::{lower_fragment, lower_vertex, varying_types};
use self::function::Functions;
use self::global::Globals;
use crate::error::{Fault, Location, Result, refuse};
use crate::limits;
use crate::link::Linker;
use crate::syntax::ast::Unit;
use crate::types::Type;

/// An expression of the function being written.
type Node = Handle<naga::Expression>;

/// Lowers one stage.
struct Lowerer<'a, 'l> {
    unit: &'a Unit<'a>,
    stage: ShaderStage,
    linker: &'l mut Linker<'a>,
    module: Module,
    body: Body<'a>,
    globals: Globals<'a>,
    functions: Functions<'a>,
    /// The unit's structures and aliases, by index.
    defined_types: FxHashMap<usize, Type>,
    ir_types: FxHashMap<Type, Handle<naga::Type>>,
    layouts: Layouter,
    /// The uniform block, textures and samplers, by binding.
    resources: FxHashMap<u32, Handle<GlobalVariable>>,
    /// The functions that give globals their first values, in the order in which they must run.
    initializers: Vec<Handle<Function>>,
    /// Counts the turns of guarded loops.
    turn_counter: Option<Handle<GlobalVariable>>,
    operations: usize,
    depth: u32,
}

impl<'a, 'l> Lowerer<'a, 'l> {
    fn new(unit: &'a Unit<'a>, stage: ShaderStage, linker: &'l mut Linker<'a>) -> Self {
        Self {
            unit,
            stage,
            globals: Globals::new(unit, linker),
            linker,
            module: Module::default(),
            body: Body::default(),
            functions: Functions::new(unit),
            defined_types: FxHashMap::default(),
            ir_types: FxHashMap::default(),
            layouts: Layouter::default(),
            resources: FxHashMap::default(),
            initializers: Vec::new(),
            turn_counter: None,
            operations: 0,
            depth: 0,
        }
    }

    /// Takes one step of the recursion that the source drives, and places any fault within it.
    fn nested<T>(&mut self, at: Location, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::CALL_NESTING {
            refuse!(at => "the code and its calls nest more than {} levels deep", limits::CALL_NESTING);
        }
        self.depth += 1;
        let lowered = self.spend(1).and_then(|()| lower(self));
        self.depth -= 1;
        lowered.map_err(|fault: Fault| fault.at(at))
    }

    fn spend(&mut self, operations: usize) -> Result<()> {
        self.operations += operations;
        if self.operations > limits::OPERATIONS {
            refuse!("the stage has more than {} operations, once its calls are inlined", limits::OPERATIONS);
        }
        Ok(())
    }

    fn require_fragment_stage(&self, what: &str) -> Result<()> {
        if self.stage != ShaderStage::Fragment {
            refuse!("{what} belongs in the fragment stage");
        }
        Ok(())
    }
}
