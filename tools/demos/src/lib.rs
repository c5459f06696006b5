//! The built-in demos, generated on request.
//!
//! Each is an ordinary project, given as pairs of path and contents. The pictures use only IEEE arithmetic and the
//! `libm` crate, so they are the same on every machine and with any number of threads.

mod hologram;
mod paint;

/// The `hologram` demo: a winged dancer over a city under an aurora, composed at 1280x720.
pub fn hologram() -> Vec<(String, Vec<u8>)> {
    hologram::project("Hologram", hologram::Layout { height: 720 })
}

/// The stand-in for the `miku` benchmark scene: [`hologram`](fn@hologram) composed at 3840x2160.
pub fn miku_stand_in() -> Vec<(String, Vec<u8>)> {
    hologram::project("Hologram (stand-in for miku)", hologram::Layout { height: 2160 })
}
