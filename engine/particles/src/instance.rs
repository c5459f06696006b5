//! What a simulation hands to the GPU.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3A, Vec4};

/// One instanced draw of a 4-vertex triangle strip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The path of its material.
    pub material: String,
    /// The most instances that it ever has.
    pub capacity: u32,
    /// Names that the shader needs defined as 1.
    pub defines: Vec<&'static str>,
    /// It is drawn through the perspective camera.
    pub perspective: bool,
    /// Instances are in the scene's space, not the object's.
    pub world_space: bool,
}

/// One quad: a sprite, or a piece of a ribbon. Every number is finite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// A sprite's centre, or the middle of a piece's first edge.
    pub position: [f32; 3],
    /// How far a sprite is through its sheet, from 0 to 1; or the texture's v at a piece's first edge.
    pub phase: f32,
    /// From left to right across a sprite, or across a piece's first edge.
    pub across: [f32; 3],
    /// From the bottom to the top of a sprite with a square texture, or from a piece's first edge to its second.
    pub along: [f32; 3],
    /// Straight-alpha colour of a sprite, or of a piece's first edge.
    pub color: [f32; 4],
    /// `across` for a piece's second edge.
    pub end_across: [f32; 3],
    /// `phase` for a piece's second edge.
    pub end_phase: f32,
    /// `color` for a piece's second edge.
    pub end_color: [f32; 4],
}

/// The name in the shader, byte offset and number of floats of each attribute of an [`Instance`].
pub const ATTRIBUTES: &[(&str, u32, u32)] = &[
    ("a_PositionPhase", offset_of!(Instance, position) as u32, 4),
    ("a_Across", offset_of!(Instance, across) as u32, 3),
    ("a_Along", offset_of!(Instance, along) as u32, 3),
    ("a_Color", offset_of!(Instance, color) as u32, 4),
    ("a_EndAcrossPhase", offset_of!(Instance, end_across) as u32, 4),
    ("a_EndColor", offset_of!(Instance, end_color) as u32, 4),
];

/// The directions that a renderer faces, in the space that particles are simulated in.
#[derive(Clone, Copy)]
pub(crate) struct Facing {
    pub right: Vec3A,
    pub up: Vec3A,
    pub normal: Vec3A,
}

/// Where one copy's quads go.
pub(crate) struct Sink<'a> {
    pub facing: Facing,
    /// From the space of the simulation to that of the batch.
    pub transform: Affine3A,
    pub out: &'a mut Vec<Instance>,
}

/// A sprite, or one edge of a piece of ribbon, in the space of the simulation.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub position: Vec3A,
    pub across: Vec3A,
    pub color: Vec4,
    pub phase: f32,
}

impl Sink<'_> {
    /// Adds a quad, unless a runaway force or a hostile number has made it meaningless.
    #[inline]
    pub fn push(&mut self, start: &Edge, along: Vec3A, end: &Edge) {
        let position = self.transform.transform_point3a(start.position);
        let [across, along, end_across] = [start.across, along, end.across].map(|v| self.transform.matrix3 * v);
        // A sum is finite only if all of its terms are.
        if ((position + across + along + end_across).extend(start.phase + end.phase) + start.color + end.color)
            .is_finite()
        {
            self.out.push(Instance {
                position: position.into(),
                phase: start.phase,
                across: across.into(),
                along: along.into(),
                color: start.color.into(),
                end_across: end_across.into(),
                end_phase: end.phase,
                end_color: end.color.into(),
            });
        }
    }
}
