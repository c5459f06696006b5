//! Compiles scene shaders and GLSL to SPIR-V and GLSL ES.
