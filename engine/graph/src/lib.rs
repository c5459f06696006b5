//! The render graph, its optimiser and the flat plan that they produce.
