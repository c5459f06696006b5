//! Textures, their framebuffers, and samplers.

use crate::convert::{self, created, take_error};
use emberglass_device::driver::SamplerState;
use emberglass_device::{Format, Rect, Result, TextureDesc};
use glow::{CompressedPixelUnpackData, HasContext, PixelUnpackData, TEXTURE_2D};

pub struct Image {
    pub texture: glow::Texture,
    /// Only a target has one.
    pub framebuffer: Option<glow::Framebuffer>,
}

impl Image {
    pub fn new(gl: &glow::Context, desc: &TextureDesc<'_>) -> Result<Self> {
        // SAFETY: takes no arguments.
        let mut image = Self { texture: created(gl, unsafe { gl.create_texture() })?, framebuffer: None };
        match image.allocate(gl, desc) {
            Ok(()) => Ok(image),
            Err(error) => {
                image.delete(gl);
                Err(error)
            }
        }
    }

    fn allocate(&mut self, gl: &glow::Context, desc: &TextureDesc<'_>) -> Result<()> {
        let [_, _, width, height] = convert::rect(desc.size.into());
        // SAFETY: no memory is passed. Immutable storage is complete however few levels it has.
        unsafe {
            gl.bind_texture(TEXTURE_2D, Some(self.texture));
            gl.tex_storage_2d(TEXTURE_2D, desc.levels as i32, convert::format(desc.format).internal, width, height);
            if desc.target {
                self.framebuffer = Some(created(gl, gl.create_framebuffer())?);
                gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer);
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    TEXTURE_2D,
                    Some(self.texture),
                    0,
                );
            }
        }
        take_error(gl)
    }

    pub fn write(&self, gl: &glow::Context, format: Format, level: u32, region: Rect, texels: &[u8]) {
        let [x, y, width, height] = convert::rect(region);
        let (format, level) = (convert::format(format), level as i32);
        // SAFETY: `texels` is exactly the region at an unpack alignment of 1.
        unsafe {
            gl.bind_texture(TEXTURE_2D, Some(self.texture));
            if let Some((channels, component)) = format.upload {
                let texels = PixelUnpackData::Slice(Some(texels));
                gl.tex_sub_image_2d(TEXTURE_2D, level, x, y, width, height, channels, component, texels);
            } else {
                let blocks = CompressedPixelUnpackData::Slice(texels);
                gl.compressed_tex_sub_image_2d(TEXTURE_2D, level, x, y, width, height, format.internal, blocks);
            }
        }
    }

    /// Copies between two rectangles, given by their corners, into `target` or else the default framebuffer.
    pub fn blit(&self, gl: &glow::Context, from: [i32; 4], target: Option<&Self>, to: [i32; 4], filter: u32) {
        let ([x0, y0, x1, y1], [u0, v0, u1, v1]) = (from, to);
        // SAFETY: no memory is passed.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, target.and_then(|target| target.framebuffer));
            gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, glow::COLOR_BUFFER_BIT, filter);
        }
    }

    pub fn delete(self, gl: &glow::Context) {
        // SAFETY: OpenGL keeps a deleted object for as long as queued commands need it.
        unsafe {
            if let Some(framebuffer) = self.framebuffer {
                gl.delete_framebuffer(framebuffer);
            }
            gl.delete_texture(self.texture);
        }
    }
}

pub fn create_sampler(gl: &glow::Context, state: SamplerState) -> Result<glow::Sampler> {
    let magnify = if state.linear { glow::LINEAR } else { glow::NEAREST };
    let minify = match (state.mipmapped, state.linear) {
        (false, _) => magnify,
        (true, false) => glow::NEAREST_MIPMAP_NEAREST,
        (true, true) => glow::LINEAR_MIPMAP_LINEAR,
    };
    let wrap = if state.repeat { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
    // SAFETY: no memory is passed.
    unsafe {
        let sampler = created(gl, gl.create_sampler())?;
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_MAG_FILTER, magnify as i32);
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_MIN_FILTER, minify as i32);
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_WRAP_S, wrap as i32);
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_WRAP_T, wrap as i32);
        Ok(sampler)
    }
}
