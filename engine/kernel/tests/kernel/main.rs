//! The algebra against a plain evaluator, and the tracer and compiler against real drivers.

mod compiling;
mod drawing;
mod intervals;
mod oracle;
mod programs;
mod quad;
mod recipe;
mod simplifying;
mod tracing;
mod world;
