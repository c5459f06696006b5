//! The render graph, its optimiser and the flat plan that they produce.
//!
//! Content is lowered to a [`Graph`], [`optimize`] rewrites it under some [`Rules`], and [`Plan::new`] decides where
//! each image lives and when each step runs. Nothing here touches a device.

mod algebra;
mod blending;
mod gradients;
mod graph;
mod optimize;
mod plan;
mod region;
mod summary;

pub use emberglass_kernel::Source;
pub use graph::{
    Authored, Buffer, Clock, Domain, Draw, Geometry, Graph, History, ImageId, Input, InputId, Inputs,
    InstanceAttribute, Node, Op, Quad, Rate, Sampled, Shader, Shading, Stream, Texture, Upload, blend,
};
pub use optimize::{Rules, optimize};
pub use plan::{Action, Call, Carried, Lifetime, Place, Plan, PlannedTexture, Step, Target, Traffic};
pub use region::sides;
pub use summary::Summary;

use graph::Placement;
