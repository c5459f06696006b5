//! Turns a draw into a shader, a uniform block and vertices.

use super::{Call, Place};
use crate::{Authored, Draw, Geometry, ImageId, Node, Quad, Shader, Shading, Stream, algebra, region};
use emberglass_device::{Step, Topology, VertexAttribute, VertexFormat, VertexLayout};
use emberglass_kernel::{Kernel, Source};
use emberglass_shader::{Attribute, Interface, Program};
use glam::Vec2;

/// Appends the call's vertices to `vertices`.
pub(super) fn build(node: &Node, draw: &Draw, place: impl Fn(ImageId) -> Place, vertices: &mut Vec<f32>) -> Call {
    let (mut authored, textures) = match &draw.shading {
        Shading::Opaque(authored) | Shading::Traced(authored, _) => (authored.clone(), draw.textures.clone()),
        Shading::Rewritten(kernel) => {
            let authored = generate(kernel);
            let used = authored.shader.program.interface.textures.iter();
            let textures = used.map(|&texture| draw.textures[texture as usize]).collect();
            (authored, textures)
        }
    };
    // A sum of two terms has only one order.
    let adds_samples = draw.kernel().is_some_and(|kernel| kernel.samples().count() > 2);
    if adds_samples && algebra::steps(node.buffer.format).is_some() {
        authored.shader = Shader::new(&authored.shader.name, authored.shader.program.clone().with_ties_rounded_up());
    }
    let (quad, stream) = match draw.geometry {
        Geometry::Quad(quad) => (quad, None),
        Geometry::Instances(stream) => (Quad::UNIT, Some(stream)),
    };

    let attributes = &authored.shader.program.interface.attributes;
    let of_instance = |attribute: &Attribute| stream.and_then(|stream| instance_attribute(stream, attribute));
    let of_vertex: Vec<&Attribute> = attributes.iter().filter(|attribute| of_instance(attribute).is_none()).collect();
    let mut layouts = vec![vertex_layout(&of_vertex)];
    layouts.extend(stream.map(|stream| VertexLayout {
        stride: stream.stride,
        step: Step::Instance,
        attributes: attributes.iter().filter_map(of_instance).collect(),
    }));

    let (topology, corners) = corners(node, draw);
    let first_float = vertices.len();
    for corner in &corners {
        for attribute in &of_vertex {
            let component = |component| quad.attribute(&attribute.name, component).at(corner.to_array());
            vertices.extend((0..attribute.components).map(component));
        }
    }
    vertices.resize(first_float + corners.len() * layouts[0].stride as usize / 4, 0.0);

    Call {
        shader: authored.shader.clone(),
        uniforms: authored.uniforms.clone(),
        textures: textures.iter().map(|texture| (place(texture.image), texture.sampler)).collect(),
        layouts,
        topology,
        blend: draw.blend,
        first_float: first_float as u32,
        vertices: corners.len() as u32,
        stream,
        scissor: node.visible,
    }
}

/// A kernel as a shader whose only attribute is the position in the quad.
fn generate(kernel: &Kernel) -> Authored {
    let compiled = kernel.compile();
    let source = |&float| if float == u32::MAX { Source::Const(0.0) } else { Source::Input(float) };
    let interface = Interface {
        uniforms: Vec::new(),
        uniform_floats: compiled.inputs.len() as u32,
        textures: compiled.textures,
        attributes: vec![Attribute { name: "a_TexCoord".to_owned(), location: 0, components: 2 }],
    };
    let name = format!("kernel[{} samples, cost {:.0}]", kernel.samples().count(), kernel.cost());
    let program = Program { vertex: compiled.vertex, fragment: compiled.fragment, interface };
    Authored { shader: Shader::new(name, program), uniforms: compiled.inputs.iter().map(source).collect() }
}

/// Each vertex's position in the quad's unit square.
fn corners(node: &Node, draw: &Draw) -> (Topology, Vec<Vec2>) {
    let strip = |from: Vec2, to: Vec2| [from, Vec2::new(from.x, to.y), Vec2::new(to.x, from.y), to];
    let Some((tiles, placement)) = draw.tiles.as_ref().zip(draw.placement()) else {
        return (Topology::TriangleStrip, strip(Vec2::ZERO, Vec2::ONE).to_vec());
    };
    let triangles = tiles.iter().flat_map(|&tile| {
        let [from, to] = region::corners(tile).map(|corner| placement.coord_at(corner.as_vec2(), node.buffer.size));
        [0, 1, 2, 2, 1, 3].map(|corner| strip(from, to)[corner])
    });
    (Topology::Triangles, triangles.collect())
}

fn vertex_layout(attributes: &[&Attribute]) -> VertexLayout {
    let mut layout = VertexLayout { stride: 0, step: Step::Vertex, attributes: Vec::new() };
    for attribute in attributes {
        let format = floats(attribute.components);
        layout.attributes.push(VertexAttribute { location: attribute.location, offset: layout.stride, format });
        layout.stride += 4 * attribute.components;
    }
    // Devices take no empty layout, and a shader may read no attribute.
    layout.stride = layout.stride.max(4);
    layout
}

fn instance_attribute(stream: Stream, attribute: &Attribute) -> Option<VertexAttribute> {
    let &(_, offset, components) = stream.attributes.iter().find(|(name, ..)| *name == attribute.name)?;
    Some(VertexAttribute { location: attribute.location, offset, format: floats(components) })
}

fn floats(components: u32) -> VertexFormat {
    match components {
        1 => VertexFormat::Float,
        2 => VertexFormat::Float2,
        3 => VertexFormat::Float3,
        _ => VertexFormat::Float4,
    }
}
