//! What a scene shader may ask of the compiler and of the GPU.

/// The files of one shader, headers included.
pub const FILES: usize = 64;
/// Their bytes, together.
pub const SOURCE_BYTES: usize = 2 << 20;
/// The tokens that one stage's macros may move, and the bytes that they may paste.
pub const EXPANSION: usize = 1 << 20;
/// The nesting of statements and expressions, and that of macro arguments.
pub const NESTING: u32 = 100;
/// That nesting summed along a chain of calls.
pub const CALL_NESTING: u32 = 200;
/// The nesting of arrays and structures.
pub const TYPE_NESTING: u32 = 16;
/// The numbers in one value.
pub const SCALARS: u32 = 16_384;
/// The operations of one stage, with every call inlined as a driver will do.
pub const OPERATIONS: usize = 500_000;
/// The loop turns of one invocation, after which its guarded loops end.
pub const LOOP_TURNS: u32 = 32_768;
/// The turns of a loop that needs no guard if they can be counted, inner loops included.
pub const COUNTED_TURNS: u32 = 4096;
/// The floats that pass between the stages.
pub const VARYING_FLOATS: usize = 112;
/// The vertex inputs.
pub const ATTRIBUTES: usize = 16;
