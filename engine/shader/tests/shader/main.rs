//! The shader compiler, through its public interface and on both backends.

mod corpus;
mod dialect;
mod errors;
mod glsl;
mod gpu;
mod harness;
mod headers;
mod interface;
mod mutation;
mod preprocessing;
mod results;
mod stock;
