//! Bytes to validated plain data and back.
//!
//! A [`Project`](project::Project) leads to its [`Files`](files::Files), from which a [`Scene`](scene::Scene) and its
//! [`Texture`](texture::Texture)s are read. Every file is treated as a stranger's: a bad one gives an [`Error`] that
//! names it, and no size is believed before it is checked against the data and the [`limits`].

mod binary;
pub mod custom;
mod error;
pub mod files;
pub mod json;
pub mod limits;
pub mod particle;
pub mod project;
pub mod scene;
pub mod texture;

pub use error::{Cause, Error, Result};
