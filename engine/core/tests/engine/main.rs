//! The engine, through its public interface, on both backends with validation on.

mod budgets;
mod camera;
mod compare;
mod corpus;
mod effects;
mod gaps;
mod layers;
mod optimizer;
mod random;
mod sketch;
mod studio;
