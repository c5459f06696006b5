//! Turning a kernel back into a pair of shaders.

mod layout;
mod schedule;
mod split;
mod stage;
mod writer;

use naga::{Module, ShaderStage};

use self::layout::Layout;
use self::split::Varyings;
use self::stage::Stage;
use crate::Kernel;

/// The shaders of a kernel, with the bindings that [`Kernel::trace`] describes. A stage declares only what it uses.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Reads the position in the unit square, as two floats at location 0.
    pub vertex: Module,
    /// Writes the colour to location 0.
    pub fragment: Module,
    /// Float `i` of the uniform block is the input `inputs[i]`, or padding if that is `u32::MAX`. The length is a
    /// multiple of four, and zero when there is no block.
    pub inputs: Vec<u32>,
    /// Texture `n` of the shaders is the kernel's texture `textures[n]`.
    pub textures: Vec<u32>,
}

impl Kernel {
    /// Makes shaders that draw the kernel. Work that is the same all over the quad, or linear across it, moves to the
    /// vertex stage where it costs more than a varying.
    pub fn compile(&self) -> Compiled {
        let layout = Layout::new(self);
        let varyings = Varyings::choose(self);
        let vertex = Stage::new(self, &layout, ShaderStage::Vertex).vertex(&varyings);
        let fragment = Stage::new(self, &layout, ShaderStage::Fragment).fragment(&varyings);
        Compiled { vertex, fragment, inputs: layout.inputs, textures: layout.textures }
    }
}
