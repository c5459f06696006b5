//! A draw as one scalar expression that can be simplified, bounded and compiled.
