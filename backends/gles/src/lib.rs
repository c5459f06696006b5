//! The OpenGL ES 3.0 and WebGL2 backend.
