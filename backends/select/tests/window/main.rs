//! Presenting to X11 windows, on each backend under its API's validation.

#![expect(unsafe_code, reason = "native handles and the environment")]

mod server;

use emberglass_backends::Request;
use emberglass_device::*;
use server::Server;
use std::sync::Arc;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::WindowId;

const BACKENDS: [Backend; 2] = [Backend::Vulkan, Backend::Gles];
const SIZE: Extent = Extent::new(64, 48);

/// Mid-tones, which a colour space conversion would change.
const CORNERS: [[u8; 3]; 4] = [[128, 0, 0], [0, 100, 0], [0, 0, 60], [10, 20, 30]];

/// A device that shows a transparent picture of [`CORNERS`].
struct Show {
    device: Box<dyn Device>,
    surface: SurfaceId,
    picture: TextureId,
}

impl Show {
    fn new(backend: Backend, window: Arc<dyn Window>) -> Self {
        let request = Request { backend: Some(backend), validation: true, window: Some(window.clone()), limits: None };
        let mut device = emberglass_backends::open(&request).unwrap_or_else(|error| panic!("{error}"));
        let size = Extent::new(2, 2);
        let desc = TextureDesc { label: "picture", size, format: Format::Rgba8, levels: 1, target: true };
        let picture = device.create_texture(&desc).unwrap();
        let texels = CORNERS.map(|[red, green, blue]| [red, green, blue, 0]);
        device.write_texture(picture, 0, size.into(), texels.as_flattened()).unwrap();
        Self { surface: device.create_surface(window, SIZE).unwrap(), device, picture }
    }

    fn present(&mut self) -> Result<()> {
        self.device.present(self.surface, self.picture)
    }

    /// Presents once, as a still picture would be, and waits for the server to show it.
    #[track_caller]
    fn assert_fills(&mut self, server: &Server, window: u32, size: Extent) {
        self.device.resize_surface(self.surface, size).unwrap();
        self.present().unwrap();
        let shown = (0..5000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            server.corners(window, size) == CORNERS
        });
        assert!(shown, "{} at {size}: {:?}", self.device.info().backend, server.corners(window, size));
    }
}

fn follows_its_window(server: &Server, backend: Backend, window: Arc<dyn Window>, id: u32) {
    let mut show = Show::new(backend, window.clone());
    show.assert_fills(server, id, SIZE);
    (0..20).for_each(|_| show.present().unwrap());

    show.device.resize_surface(show.surface, Extent::default()).unwrap();
    show.present().unwrap();
    for size in [Extent::new(200, 150), Extent::new(30, 90)] {
        server.resize(id, size);
        show.assert_fills(server, id, size);
    }

    show.device.destroy_surface(show.surface);
    server.resize(id, SIZE);
    show.surface = show.device.create_surface(window, SIZE).unwrap();
    show.assert_fills(server, id, SIZE);
}

#[test]
fn a_picture_fills_an_xcb_window_upright() {
    let server = Server::start();
    for backend in BACKENDS {
        let window = Arc::new(server.open_window(SIZE));
        follows_its_window(&server, backend, window.clone(), window.id);
    }
}

#[test]
fn a_picture_fills_a_winit_window_upright() {
    struct Application(Server);

    impl ApplicationHandler for Application {
        fn resumed(&mut self, events: &ActiveEventLoop) {
            for backend in BACKENDS {
                let size = PhysicalSize::new(SIZE.width, SIZE.height);
                let attributes = winit::window::Window::default_attributes().with_inner_size(size);
                let window = Arc::new(events.create_window(attributes).unwrap());
                follows_its_window(&self.0, backend, window.clone(), u64::from(window.id()) as u32);
            }
            events.exit();
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
    }

    let mut application = Application(Server::start());
    EventLoop::builder().with_any_thread(true).build().unwrap().run_app(&mut application).unwrap();
}

/// Once the window has gone, presenting is an error, and drawing offscreen still works.
fn loses_its_surface(backend: Backend, disaster: fn(&mut Server, u32)) {
    let mut server = Server::start();
    let window = Arc::new(server.open_window(SIZE));
    let mut show = Show::new(backend, window.clone());
    show.assert_fills(&server, window.id, SIZE);
    disaster(&mut server, window.id);
    // A driver may find out only when it needs an image back.
    assert_eq!((0..10).try_for_each(|_| show.present()), Err(DeviceError::SurfaceLost), "{backend}");
    show.device.resize_surface(show.surface, Extent::new(10, 10)).unwrap();
    assert_eq!(show.present(), Err(DeviceError::SurfaceLost), "{backend}");
    show.device.destroy_surface(show.surface);

    let readback = show.device.request_readback(show.picture).unwrap();
    show.device.wait_idle().unwrap();
    let mut texels = [0; 16];
    assert_eq!(show.device.poll_readback(readback, &mut texels), Ok(true));
    assert_eq!(texels[..3], CORNERS[0]);
}

#[test]
fn a_destroyed_window_is_an_error() {
    for backend in BACKENDS {
        loses_its_surface(backend, |server, window| server.destroy(window));
    }
}

#[test]
fn a_killed_server_is_an_error() {
    for backend in BACKENDS {
        loses_its_surface(backend, |server, _| server.kill());
    }
}
