//! Asking an X server whether a window is still there.
//!
//! EGL should say so itself. Mesa reports success on a destroyed window, and can spin on a closed connection.

use libloading::Library;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use std::ffi::{c_uint, c_void};
use std::ptr::{self, NonNull};

type Connection = NonNull<c_void>;

/// `xcb_get_geometry_cookie_t`.
#[repr(C)]
struct Cookie(c_uint);

unsafe extern "C" {
    fn free(pointer: *mut c_void);
}

pub struct Probe {
    connection: Connection,
    window: u32,
    ask: unsafe extern "C" fn(Connection, u32) -> Cookie,
    answer: unsafe extern "C" fn(Connection, Cookie, *mut *mut c_void) -> *mut c_void,
    _library: Library,
}

impl Probe {
    /// There is none for another kind of window, or without the XCB libraries.
    ///
    /// # Safety
    ///
    /// The display stays open for as long as the result.
    pub unsafe fn new(display: RawDisplayHandle, window: RawWindowHandle) -> Option<Self> {
        type FromXlib = unsafe extern "C" fn(NonNull<c_void>) -> Option<Connection>;
        // SAFETY: these are the system's libraries, and the signatures are those of their headers.
        unsafe {
            let (connection, window) = match (display, window) {
                (RawDisplayHandle::Xcb(x), RawWindowHandle::Xcb(handle)) => (x.connection?, handle.window.get()),
                (RawDisplayHandle::Xlib(x), RawWindowHandle::Xlib(handle)) => {
                    let bridge = Library::new("libX11-xcb.so.1").ok()?;
                    (bridge.get::<FromXlib>(b"XGetXCBConnection").ok()?(x.display?)?, handle.window as u32)
                }
                _ => return None,
            };
            let library = Library::new("libxcb.so.1").ok()?;
            let ask = *library.get(b"xcb_get_geometry").ok()?;
            let answer = *library.get(b"xcb_get_geometry_reply").ok()?;
            Some(Self { connection, window, ask, answer, _library: library })
        }
    }

    /// Takes one round trip.
    pub fn window_exists(&self) -> bool {
        // SAFETY: the connection is open, if only to report its failure. The reply is ours to free, and XCB drops an
        // error that has nowhere to go.
        unsafe {
            let reply = (self.answer)(self.connection, (self.ask)(self.connection, self.window), ptr::null_mut());
            let exists = !reply.is_null();
            free(reply);
            exists
        }
    }
}
