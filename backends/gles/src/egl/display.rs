//! EGL displays, of a device or of a window's server.

use super::{Library, library, unavailable};
use emberglass_device::{DeviceError, Result, Window};
use khronos_egl as egl;
use raw_window_handle::RawDisplayHandle;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{self, NonNull};
use std::sync::{Arc, Mutex, PoisonError};

const PLATFORM_DEVICE: egl::Enum = 0x313F;
const PLATFORM_X11: egl::Enum = 0x31D5;
const PLATFORM_X11_SCREEN: egl::Attrib = 0x31D6;
const PLATFORM_WAYLAND: egl::Enum = 0x31D8;
const PLATFORM_XCB: egl::Enum = 0x31DC;
const PLATFORM_XCB_SCREEN: egl::Attrib = 0x31DE;

/// The address of a display, once for each of its users. EGL gives them all the same one and does not count them.
static USERS: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// An initialised display.
pub struct Display {
    pub egl: &'static Library,
    pub raw: egl::Display,
    /// Keeps the connection to the server open.
    pub window: Option<Arc<dyn Window>>,
}

/// A GPU, or Mesa's software renderer, as EGL lists it.
#[derive(Clone, Copy)]
pub struct DeviceHandle(*mut c_void);

impl Display {
    /// A display that needs no server.
    pub fn of_device(device: DeviceHandle) -> Result<Self> {
        // SAFETY: a device lasts as long as the library.
        unsafe { Self::open(PLATFORM_DEVICE, device.0, &[egl::ATTRIB_NONE], None) }
    }

    pub fn of_window(window: &Arc<dyn Window>) -> Result<Self> {
        let or_default = |connection: Option<NonNull<c_void>>| connection.map_or(ptr::null_mut(), NonNull::as_ptr);
        let on_screen = |name, screen| vec![name, screen as egl::Attrib, egl::ATTRIB_NONE];
        let (platform, native, attributes) =
            match window.display_handle().map_err(|_| DeviceError::SurfaceLost)?.as_raw() {
                RawDisplayHandle::Xlib(x) => {
                    (PLATFORM_X11, or_default(x.display), on_screen(PLATFORM_X11_SCREEN, x.screen))
                }
                RawDisplayHandle::Xcb(x) => {
                    (PLATFORM_XCB, or_default(x.connection), on_screen(PLATFORM_XCB_SCREEN, x.screen))
                }
                RawDisplayHandle::Wayland(wayland) => {
                    (PLATFORM_WAYLAND, wayland.display.as_ptr(), vec![egl::ATTRIB_NONE])
                }
                _ => return Err(unavailable("the window is on neither X11 nor Wayland")),
            };
        // SAFETY: the handle is of this platform, and is valid while the window is held.
        unsafe { Self::open(platform, native, &attributes, Some(window.clone())) }
    }

    /// # Safety
    ///
    /// `native` is a display of `platform`, and stays valid for as long as the result.
    unsafe fn open(
        platform: egl::Enum,
        native: *mut c_void,
        attributes: &[egl::Attrib],
        window: Option<Arc<dyn Window>>,
    ) -> Result<Self> {
        let egl = library()?;
        let mut users = USERS.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the caller's promise.
        let raw = unsafe { egl.get_platform_display(platform, native, attributes) }.map_err(unavailable)?;
        egl.initialize(raw).map_err(unavailable)?;
        users.push(raw.as_ptr().addr());
        Ok(Self { egl, raw, window })
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.egl.query_string(Some(self.raw), egl::EXTENSIONS).is_ok_and(|extensions| lists(extensions, name))
    }
}

impl Drop for Display {
    /// A server's display ends with its last user, before the connection closes. A device's display stays, since the
    /// host may be using it too.
    fn drop(&mut self) {
        let address = self.raw.as_ptr().addr();
        let mut users = USERS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = users.iter().position(|&user| user == address) {
            users.swap_remove(index);
        }
        if self.window.is_some() && !users.contains(&address) {
            // It fails only for a display that does not exist.
            let _ = self.egl.terminate(self.raw);
        }
    }
}

fn lists(extensions: &CStr, name: &str) -> bool {
    extensions.to_bytes().split(|&byte| byte == b' ').any(|extension| extension == name.as_bytes())
}

/// The devices that EGL lists, hardware first.
pub fn devices(allow_software: bool) -> Result<Vec<DeviceHandle>> {
    type Function = extern "system" fn();
    type QueryDevices = unsafe extern "system" fn(egl::Int, *mut *mut c_void, *mut egl::Int) -> egl::Boolean;
    type QueryDeviceString = unsafe extern "system" fn(*mut c_void, egl::Int) -> *const c_char;

    let egl = library()?;
    let function = |name| egl.get_proc_address(name).ok_or_else(|| unavailable("EGL cannot list devices"));
    let mut handles = [ptr::null_mut(); 32];
    let mut count = 0;
    // SAFETY: the signatures are those of EGL_EXT_device_base, and EGL writes no more handles than it is told to.
    let query_string = unsafe {
        let query_devices = std::mem::transmute::<Function, QueryDevices>(function("eglQueryDevicesEXT")?);
        query_devices(handles.len() as egl::Int, handles.as_mut_ptr(), &mut count);
        std::mem::transmute::<Function, QueryDeviceString>(function("eglQueryDeviceStringEXT")?)
    };
    // SAFETY: EGL listed the device, and answers with null or a C string.
    let is_software = |device: &DeviceHandle| unsafe {
        let extensions = query_string(device.0, egl::EXTENSIONS);
        !extensions.is_null() && lists(CStr::from_ptr(extensions), "EGL_MESA_device_software")
    };
    let mut devices = Vec::from_iter(handles.into_iter().take(count as usize).map(DeviceHandle));
    devices.retain(|device| allow_software || !is_software(device));
    devices.sort_by_key(is_software);
    Ok(devices)
}
