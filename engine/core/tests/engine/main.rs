//! The engine, through its public interface, on both backends with validation on.

mod budgets;
mod camera;
mod compare;
mod corpus;
mod effects;
mod faulty;
mod gaps;
mod generations;
mod images;
mod layers;
mod optimizer;
mod random;
mod scripts;
mod sketch;
mod studio;
mod text;
