//! Turning a frame into calls, leaving out those that would change nothing.

use crate::convert;
use crate::driver::Gles;
use crate::pipeline::UNIFORM_BINDING;
use crate::platform::Platform;
use emberglass_device::driver::{MAX_ATTRIBUTES, Pipeline, Resources, Texture};
use emberglass_device::{Blend, Command, Draw, Format, Frame, Load, MAX_TEXTURES, Rect, Step, VertexSource};
use glow::HasContext;

/// A std140 block is a whole number of these, whatever its last member.
const BLOCK_GRANULE: u32 = 16;

/// What is known to be set. Between frames blending, the scissor test and every attribute are off, and the rest is
/// unknown, so other calls may bind what they like.
#[derive(Default)]
struct State {
    program: Option<glow::Program>,
    blend: Option<Blend>,
    scissor: Option<Rect>,
    block: Option<(u32, u32)>,
    textures: [Option<glow::Texture>; MAX_TEXTURES],
    samplers: [Option<glow::Sampler>; MAX_TEXTURES],
    attributes: [bool; MAX_ATTRIBUTES],
    sources: [Option<VertexSource>; 2],
}

/// Stores `value`, and says whether that changed anything.
fn update<T: PartialEq>(slot: &mut T, value: T) -> bool {
    let changed = *slot != value;
    *slot = value;
    changed
}

/// Replays the commands of one frame.
pub struct Replay<'a, P: Platform> {
    gl: &'a glow::Context,
    frame: &'a Frame,
    resources: &'a Resources<Gles<P>>,
    samplers: &'a [glow::Sampler],
    uniforms: glow::Buffer,
    state: State,
}

impl<'a, P: Platform> Replay<'a, P> {
    /// Uploads the frame's uniforms to `uniforms`.
    pub fn new(
        gl: &'a glow::Context,
        frame: &'a Frame,
        resources: &'a Resources<Gles<P>>,
        samplers: &'a [glow::Sampler],
        uniforms: glow::Buffer,
    ) -> Self {
        if !frame.uniforms.is_empty() {
            let padded = frame.uniforms.len() as u32 + BLOCK_GRANULE;
            // SAFETY: glow passes the slice with its length. Fresh storage spares waiting for the frames in flight.
            unsafe {
                gl.bind_buffer(glow::UNIFORM_BUFFER, Some(uniforms));
                gl.buffer_data_size(glow::UNIFORM_BUFFER, padded as i32, glow::STREAM_DRAW);
                gl.buffer_sub_data_u8_slice(glow::UNIFORM_BUFFER, 0, &frame.uniforms);
            }
        }
        Self { gl, frame, resources, samplers, uniforms, state: State::default() }
    }

    pub fn command(&mut self, command: &Command) {
        let (frame, textures) = (self.frame, &self.resources.textures);
        // Clears and blits obey the scissor.
        self.set_scissor(None);
        match *command {
            Command::Pass { target, load, ref draws } => {
                self.begin_pass(&textures[target], load);
                frame.draws[draws.start as usize..draws.end as usize].iter().for_each(|draw| self.draw(draw));
            }
            Command::Copy { source, target, region } => {
                let [x, y, width, height] = convert::rect(region);
                let corners = [x, y, x + width, y + height];
                textures[source].raw.blit(self.gl, corners, Some(&textures[target].raw), corners, glow::NEAREST);
            }
        }
    }

    /// Restores the state that holds between frames.
    pub fn finish(mut self) {
        self.set_scissor(None);
        self.set_blend(None);
        self.enable_attributes([false; MAX_ATTRIBUTES]);
    }

    fn begin_pass(&self, target: &Texture<Gles<P>>, load: Load) {
        let gl = self.gl;
        let [x, y, width, height] = convert::rect(target.size.into());
        // SAFETY: a clear reads four components, and gets four.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, target.raw.framebuffer);
            gl.viewport(x, y, width, height);
            match load {
                Load::Keep => {}
                Load::Discard => gl.invalidate_framebuffer(glow::FRAMEBUFFER, &[glow::COLOR_ATTACHMENT0]),
                Load::Clear([red, ..]) if target.format == Format::R8Uint => {
                    gl.clear_buffer_u32_slice(glow::COLOR, 0, &[(red as u8).into(), 0, 0, 0]);
                }
                Load::Clear(color) => gl.clear_buffer_f32_slice(glow::COLOR, 0, &color),
            }
        }
    }

    fn draw(&mut self, draw: &Draw) {
        if draw.vertices == 0 || draw.instances == 0 {
            return;
        }
        let pipeline = &self.resources.pipelines[draw.pipeline];
        let switched = update(&mut self.state.program, Some(pipeline.raw.handle));
        if switched {
            // SAFETY: the program is linked.
            unsafe { self.gl.use_program(Some(pipeline.raw.handle)) };
            self.set_blend(pipeline.raw.blend);
        }
        if update(&mut self.state.sources, draw.buffers) || switched {
            self.set_attributes(draw, pipeline);
        }
        self.set_scissor(draw.scissor);
        self.set_block(draw.uniform_offset, pipeline.uniform_bytes);
        self.set_textures(draw);
        // SAFETY: each enabled attribute reads a buffer object that the checks found long enough.
        unsafe { self.gl.draw_arrays_instanced(pipeline.raw.mode, 0, draw.vertices as i32, draw.instances as i32) };
    }

    fn set_blend(&mut self, blend: Option<Blend>) {
        if !update(&mut self.state.blend, blend) {
            return;
        }
        // SAFETY: no memory is passed.
        unsafe {
            let Some(Blend { color, alpha }) = blend else { return self.gl.disable(glow::BLEND) };
            let [source, target, source_alpha, target_alpha] =
                [color.source, color.target, alpha.source, alpha.target].map(convert::blend_factor);
            self.gl.enable(glow::BLEND);
            self.gl.blend_func_separate(source, target, source_alpha, target_alpha);
        }
    }

    fn set_scissor(&mut self, scissor: Option<Rect>) {
        if !update(&mut self.state.scissor, scissor) {
            return;
        }
        // SAFETY: no memory is passed.
        unsafe {
            let Some([x, y, width, height]) = scissor.map(convert::rect) else {
                return self.gl.disable(glow::SCISSOR_TEST);
            };
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(x, y, width, height);
        }
    }

    fn set_block(&mut self, offset: u32, bytes: u32) {
        if bytes > 0 && update(&mut self.state.block, Some((offset, bytes))) {
            let (offset, bytes) = (offset as i32, bytes.next_multiple_of(BLOCK_GRANULE) as i32);
            // SAFETY: the block lies inside the frame's uniforms and their padding.
            unsafe {
                self.gl.bind_buffer_range(glow::UNIFORM_BUFFER, UNIFORM_BINDING, Some(self.uniforms), offset, bytes)
            };
        }
    }

    fn set_textures(&mut self, draw: &Draw) {
        let bindings = &self.frame.bindings[draw.bindings.start as usize..draw.bindings.end as usize];
        for (unit, binding) in bindings.iter().enumerate() {
            let texture = &self.resources.textures[binding.texture];
            let (name, sampler) = (texture.raw.texture, self.samplers[texture.sampler_index(binding.sampler)]);
            // SAFETY: no memory is passed.
            unsafe {
                if update(&mut self.state.textures[unit], Some(name)) {
                    self.gl.active_texture(glow::TEXTURE0 + unit as u32);
                    self.gl.bind_texture(glow::TEXTURE_2D, Some(name));
                }
                if update(&mut self.state.samplers[unit], Some(sampler)) {
                    self.gl.bind_sampler(unit as u32, Some(sampler));
                }
            }
        }
    }

    /// There is no base instance in OpenGL ES 3.0, so a source's offset goes into its attributes.
    fn set_attributes(&mut self, draw: &Draw, pipeline: &Pipeline<Gles<P>>) {
        let mut used = [false; MAX_ATTRIBUTES];
        for (layout, source) in pipeline.buffers.iter().zip(draw.buffers.iter().flatten()) {
            // SAFETY: with a buffer bound, the pointers are offsets into it.
            unsafe {
                self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.resources.buffers[source.buffer].raw));
                for attribute in &layout.attributes {
                    let (count, kind, normalized) = convert::vertex_format(attribute.format);
                    let (stride, offset) = (layout.stride as i32, (source.offset + attribute.offset) as i32);
                    self.gl.vertex_attrib_pointer_f32(attribute.location, count, kind, normalized, stride, offset);
                    self.gl.vertex_attrib_divisor(attribute.location, (layout.step == Step::Instance).into());
                    used[attribute.location as usize] = true;
                }
            }
        }
        self.enable_attributes(used);
    }

    fn enable_attributes(&mut self, wanted: [bool; MAX_ATTRIBUTES]) {
        let current = std::mem::replace(&mut self.state.attributes, wanted);
        for (location, change) in (0..).zip(current.into_iter().zip(wanted)) {
            // SAFETY: an attribute is enabled only once it points into a buffer object.
            unsafe {
                match change {
                    (false, true) => self.gl.enable_vertex_attrib_array(location),
                    (true, false) => self.gl.disable_vertex_attrib_array(location),
                    _ => {}
                }
            }
        }
    }
}
