//! Paintings, from the archive to both encodings.

mod archive;
mod brushes;
mod compile;
mod encodings;
mod samples;
mod validate;
