//! A private X server, and what can be seen on it.

use emberglass_device::Extent;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle, XcbWindowHandle,
};
use std::ffi::CString;
use std::io::{BufRead, BufReader};
use std::num::NonZeroU32;
use std::process::{Child, Command, Stdio};
use std::ptr::NonNull;
use std::sync::{Mutex, MutexGuard, PoisonError};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, ImageFormat, WindowClass};
use x11rb::rust_connection::RustConnection;
use x11rb::xcb_ffi::XCBConnection;

/// Drivers and winit read `DISPLAY`, so one server runs at a time.
static TURN: Mutex<()> = Mutex::new(());

pub struct Server {
    process: Child,
    name: String,
    observer: RustConnection,
    _turn: MutexGuard<'static, ()>,
}

impl Server {
    /// Starts Xvfb on a display of its own choosing.
    pub fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut process = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-terminate"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb runs. On Debian, install xvfb");
        let number = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let name = format!(":{number}");
        // SAFETY: every test in this program takes its turn before it calls into C.
        unsafe { std::env::set_var("DISPLAY", &name) };
        Self { observer: RustConnection::connect(Some(&name)).unwrap().0, process, name, _turn: turn }
    }

    pub fn open_window(&self, size: Extent) -> XcbWindow {
        let (connection, screen) = XCBConnection::connect(Some(&CString::new(&*self.name).unwrap())).unwrap();
        let (id, root) = (connection.generate_id().unwrap(), connection.setup().roots[screen].root);
        let (width, height, class) = (size.width as u16, size.height as u16, WindowClass::INPUT_OUTPUT);
        connection.create_window(0, id, root, 0, 0, width, height, 0, class, 0, &Default::default()).unwrap();
        connection.map_window(id).unwrap().check().unwrap();
        XcbWindow { connection, id }
    }

    pub fn resize(&self, window: u32, size: Extent) {
        let change = ConfigureWindowAux::new().width(size.width).height(size.height);
        self.observer.configure_window(window, &change).unwrap().check().unwrap();
    }

    pub fn destroy(&self, window: u32) {
        self.observer.destroy_window(window).unwrap().check().unwrap();
    }

    /// The red, green and blue of a window's corners, row by row.
    pub fn corners(&self, window: u32, size: Extent) -> [[u8; 3]; 4] {
        let (right, bottom) = (size.width as i16 - 1, size.height as i16 - 1);
        [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| {
            let image =
                self.observer.get_image(ImageFormat::Z_PIXMAP, window, x, y, 1, 1, !0).unwrap().reply().unwrap();
            [image.data[2], image.data[1], image.data[0]]
        })
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A window on a plain XCB connection, which outlives its server where Xlib would end the process.
pub struct XcbWindow {
    connection: XCBConnection,
    pub id: u32,
}

impl HasDisplayHandle for XcbWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let handle = XcbDisplayHandle::new(NonNull::new(self.connection.get_raw_xcb_connection()), 0);
        // SAFETY: the connection lives as long as `self`.
        Ok(unsafe { DisplayHandle::borrow_raw(handle.into()) })
    }
}

impl HasWindowHandle for XcbWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: an X window is a number, not a pointer.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(NonZeroU32::new(self.id).unwrap()).into()) })
    }
}
