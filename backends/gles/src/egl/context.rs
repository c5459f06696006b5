//! An OpenGL ES 3.0 context.

use super::display::Display;
use super::surface::Surface;
use super::{device_error, unavailable};
use crate::platform::Platform;
use emberglass_device::{DeviceError, Extent, Result, Window};
use khronos_egl as egl;
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

const CONTEXT_RESET_STRATEGY_EXT: egl::Int = 0x3138;

/// EGL hands out these desktop functions even for an ES context, and glow would prefer them to the extension's.
const DESKTOP_ONLY: [&str; 2] = ["glQueryCounter", "glGetQueryObjectui64v"];

pub struct Context {
    pub raw: egl::Context,
    pub config: egl::Config,
    pub display: Display,
}

impl Context {
    /// Creates a context, and makes it current.
    pub fn new(display: Display) -> Result<Rc<Self>> {
        let config = choose_config(&display)?;
        let mut attributes = vec![egl::CONTEXT_MAJOR_VERSION, 3];
        // Only the notice of a reset: robust buffer access costs time, and the checks have done its work.
        if display.has_extension("EGL_EXT_create_context_robustness") {
            attributes.extend([CONTEXT_RESET_STRATEGY_EXT, egl::LOSE_CONTEXT_ON_RESET]);
        }
        attributes.push(egl::NONE);
        display.egl.bind_api(egl::OPENGL_ES_API).map_err(unavailable)?;
        let raw = display.egl.create_context(display.raw, config, None, &attributes).map_err(unavailable)?;
        let context = Rc::new(Self { raw, config, display });
        context.bind(None).map_err(unavailable)?;
        Ok(context)
    }

    /// Loads the functions of this context, which is current.
    pub fn load_functions(&self) -> glow::Context {
        let find = |name: &str| match self.display.egl.get_proc_address(name) {
            Some(function) if !DESKTOP_ONLY.contains(&name) => function as *const _,
            _ => ptr::null(),
        };
        // SAFETY: EGL 1.5 finds core functions as well as extensions.
        unsafe { glow::Context::from_loader_function(find) }
    }

    /// Makes the context current, with `surface` as its default framebuffer.
    pub fn bind(&self, surface: Option<egl::Surface>) -> Result<()> {
        self.display.egl.make_current(self.display.raw, surface, surface, Some(self.raw)).map_err(device_error)
    }

    fn is_current(&self) -> bool {
        self.display.egl.get_current_context() == Some(self.raw)
    }
}

/// Eight bits a channel and no alpha, which makes a window opaque.
fn choose_config(display: &Display) -> Result<egl::Config> {
    let surfaces = if display.window.is_some() { egl::WINDOW_BIT } else { 0 };
    let wanted = [egl::RENDERABLE_TYPE, egl::OPENGL_ES3_BIT, egl::SURFACE_TYPE, surfaces, egl::NONE];
    let count = display.egl.matching_config_count(display.raw, &wanted).map_err(unavailable)?;
    let mut configs = Vec::with_capacity(count);
    display.egl.choose_config(display.raw, &wanted, &mut configs).map_err(unavailable)?;
    let sizes =
        [(egl::RED_SIZE, 8), (egl::GREEN_SIZE, 8), (egl::BLUE_SIZE, 8), (egl::ALPHA_SIZE, 0), (egl::SAMPLES, 0)];
    let suits = |config: &egl::Config| {
        sizes.iter().all(|&(name, size)| display.egl.get_config_attrib(display.raw, *config, name) == Ok(size))
    };
    configs.into_iter().find(suits).ok_or_else(|| unavailable("EGL has no 8-bit RGB configuration"))
}

impl Platform for Rc<Context> {
    type Surface = Surface;

    fn activate(&self) -> Result<()> {
        if self.is_current() { Ok(()) } else { self.bind(None) }
    }

    fn create_surface(&self, window: Arc<dyn Window>) -> Result<Surface> {
        if self.display.window.is_none() {
            return Err(DeviceError::Invalid("the device was opened without a window".into()));
        }
        Surface::new(self, window)
    }

    fn present(&self, surface: &mut Surface, size: Extent, draw: impl FnOnce()) -> Result<()> {
        surface.present(size, draw)
    }
}

impl Drop for Context {
    /// Failures are ignored: they mean that the context has gone already.
    fn drop(&mut self) {
        let Display { egl, raw: display, .. } = self.display;
        if self.is_current() {
            let _ = egl.make_current(display, None, None, None);
        }
        let _ = egl.destroy_context(display, self.raw);
    }
}
