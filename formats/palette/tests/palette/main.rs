//! The palette, the zones, the lighting table and the meta file, through their public interfaces.

mod files;
mod lut;
mod ours;
