//! Window surfaces on X11 and Wayland.

use super::context::Context;
use super::display::Display;
use super::{device_error, unavailable, x11};
use emberglass_device::{DeviceError, Extent, Result, Window};
use khronos_egl as egl;
use raw_window_handle::RawWindowHandle;
use std::ffi::c_void;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::Arc;
use wayland_sys::egl::{WaylandEgl, wayland_egl_option, wl_egl_window};

pub struct Surface {
    raw: egl::Surface,
    wayland: Option<WaylandWindow>,
    probe: Option<x11::Probe>,
    /// The size of the last picture shown.
    size: Option<Extent>,
    context: Rc<Context>,
    _window: Arc<dyn Window>,
}

impl Surface {
    pub fn new(context: &Rc<Context>, window: Arc<dyn Window>) -> Result<Self> {
        let Display { egl, raw: display, .. } = context.display;
        let create = |native: *mut c_void| {
            // SAFETY: each caller below passes what its platform's extension asks for, and the window is kept.
            unsafe { egl.create_platform_window_surface(display, context.config, native, &[egl::ATTRIB_NONE]) }
        };
        let server = window.display_handle().map_err(|_| DeviceError::SurfaceLost)?.as_raw();
        let handle = window.window_handle().map_err(|_| DeviceError::SurfaceLost)?.as_raw();
        // SAFETY: the window, and with it the connection, is kept for longer than the probe.
        let probe = unsafe { x11::Probe::new(server, handle) };
        let (raw, wayland) = match handle {
            RawWindowHandle::Xlib(mut x) => (create((&raw mut x.window).cast()), None),
            RawWindowHandle::Xcb(mut x) => (create((&raw mut x.window).cast()), None),
            RawWindowHandle::Wayland(handle) => {
                let wayland = WaylandWindow::new(handle.surface)?;
                (create(wayland.raw.as_ptr().cast()), Some(wayland))
            }
            _ => return Err(unavailable("the window is on neither X11 nor Wayland")),
        };
        let raw = raw.map_err(device_error)?;
        Ok(Self { raw, wayland, probe, size: None, context: context.clone(), _window: window })
    }

    pub fn present(&mut self, size: Extent, draw: impl FnOnce()) -> Result<()> {
        if self.probe.as_ref().is_some_and(|probe| !probe.window_exists()) {
            return Err(DeviceError::SurfaceLost);
        }
        let Display { egl, raw: display, .. } = self.context.display;
        let resized = self.size.replace(size) != Some(size);
        if resized && let Some(wayland) = &self.wayland {
            wayland.resize(size);
        }
        if resized || egl.get_current_surface(egl::DRAW) != Some(self.raw) {
            self.context.bind(Some(self.raw))?;
        }
        draw();
        egl.swap_buffers(display, self.raw).map_err(device_error)
    }
}

impl Drop for Surface {
    /// Failures are ignored: they mean that the surface has gone already.
    fn drop(&mut self) {
        let Display { egl, raw: display, .. } = self.context.display;
        // EGL would put off destroying a current surface until after its window had gone.
        let _ = self.context.bind(None);
        let _ = egl.destroy_surface(display, self.raw);
    }
}

/// On Wayland the client chooses the size of its buffers, through this object.
struct WaylandWindow {
    raw: NonNull<wl_egl_window>,
    library: &'static WaylandEgl,
}

impl WaylandWindow {
    fn new(surface: NonNull<c_void>) -> Result<Self> {
        let library = wayland_egl_option().ok_or_else(|| {
            DeviceError::Unavailable("libwayland-egl is missing. On Debian, install libwayland-egl1".into())
        })?;
        // SAFETY: the `wl_surface` belongs to a window that the caller keeps for longer than this.
        let raw = unsafe { (library.wl_egl_window_create)(surface.as_ptr().cast(), 1, 1) };
        Ok(Self { raw: NonNull::new(raw).ok_or(DeviceError::OutOfMemory)?, library })
    }

    fn resize(&self, size: Extent) {
        // SAFETY: the object is live.
        unsafe { (self.library.wl_egl_window_resize)(self.raw.as_ptr(), size.width as i32, size.height as i32, 0, 0) };
    }
}

impl Drop for WaylandWindow {
    fn drop(&mut self) {
        // SAFETY: the EGL surface that used it has been destroyed.
        unsafe { (self.library.wl_egl_window_destroy)(self.raw.as_ptr()) };
    }
}
