//! `play`, on a private X server.

use crate::desk::{BACKENDS, Desk, Outcome, Pixel, is_near};
use crate::scene::Scene;
use crate::sound_server::Server;
use emberglass_host::Running;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

/// It has no window manager, so a window opens at the top left.
struct Screen {
    connection: RustConnection,
    name: String,
    _server: Running,
}

impl Screen {
    fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-terminate"]);
        let mut server = Running(
            xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb runs. On Debian, install xvfb"),
        );
        let name = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        Self { connection: RustConnection::connect(Some(&name)).unwrap().0, name, _server: server }
    }

    fn play(&self, desk: &Desk, arguments: &str) -> Running {
        Running(desk.command(&format!("play --size 160x90 {arguments}")).env("DISPLAY", &self.name).spawn().unwrap())
    }

    /// Runs an `xdotool` command, in which `%1` is the player's window.
    fn act(&self, command: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(["search", "--name", "Emberglass"]).args(command.split(' ')).env("DISPLAY", &self.name);
        assert!(xdotool.status().expect("xdotool runs. On Debian, install xdotool").success());
    }

    fn pixel(&self, x: i16, y: i16) -> Pixel {
        let root = self.connection.setup().roots[0].root;
        let data =
            self.connection.get_image(ImageFormat::Z_PIXMAP, root, x, y, 1, 1, !0).unwrap().reply().unwrap().data;
        [data[2], data[1], data[0]]
    }

    #[track_caller]
    fn shows(&self, x: i16, y: i16, expected: Pixel) {
        let is_shown = eventually(|| is_near(self.pixel(x, y), expected, 3));
        assert!(is_shown, "{:?} at {x},{y} is not {expected:?}", self.pixel(x, y));
    }

    #[track_caller]
    fn escape(&self, mut player: Running) {
        self.act("windowfocus --sync %1 mousemove 9 9");
        assert!(Command::new("xdotool").args(["key", "Escape"]).env("DISPLAY", &self.name).status().unwrap().success());
        assert!(eventually(|| player.0.try_wait().unwrap().is_some()), "Escape did not end it");
        assert_eq!(player.0.wait().unwrap().code(), Some(0));
    }
}

/// The limit is only there to end a test that has failed.
fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn it_follows_the_pointer_and_the_window_until_escape() {
    let desk = Scene::shaded("vec3(g_PointerPosition, 1.0)").on_desk();
    for backend in BACKENDS {
        let screen = Screen::new();
        let player = screen.play(&desk, &format!("scene --scaling fit --backend {backend}"));
        assert!(eventually(|| screen.pixel(80, 45)[2] == 255), "{backend} showed nothing");
        screen.act("mousemove 32 72");
        screen.shows(159, 89, [51, 204, 255]);

        // Only a new plan has the bars: stretching the old picture would fill the window.
        screen.act("windowsize --sync %1 200 200 mousemove 160 80");
        screen.shows(199, 100, [204, 102, 255]);
        screen.shows(100, 5, [0, 0, 0]);
        screen.escape(player);
    }
}

#[test]
fn with_no_input_it_plays_the_demo() {
    let (screen, desk) = (Screen::new(), Desk::new());
    let player = screen.play(&desk, "");
    let mut colors = std::collections::HashSet::new();
    assert!(eventually(|| colors.insert(screen.pixel(80, 45)) && colors.len() > 3), "nothing moved");
    screen.escape(player);
}

#[test]
fn it_listens_to_the_output_only_for_a_scene_that_uses_sound() {
    for uses_sound in [true, false] {
        // The server's default output plays in band 32, and its microphone in band 4.
        let mut scene = Scene::shaded("vec3(g_AudioSpectrum64Left[32], g_AudioSpectrum64Left[4] * 0.1, 1.0)");
        scene.project["general"]["supportsaudioprocessing"] = uses_sound.into();
        let (screen, desk, server) = (Screen::new(), scene.on_desk(), Server::running());
        let mut command = desk.command("play scene --size 160x90");
        command.env("DISPLAY", &screen.name).env("PULSE_SERVER", format!("unix:{}", server.socket().display()));
        let player = Running(command.spawn().unwrap());
        screen.shows(80, 45, [if uses_sound { 255 } else { 0 }, 0, 255]);
        assert_eq!(server.recorded(), Vec::from_iter(uses_sound.then_some("first.monitor")));
        screen.escape(player);
    }
}

#[test]
fn without_a_sound_server_it_says_so_and_plays() {
    let (screen, desk) = (Screen::new(), Scene::solid().on_desk());
    let mut command = desk.command("play scene --size 160x90");
    let mut player = Running(command.env("DISPLAY", &screen.name).stderr(Stdio::piped()).spawn().unwrap());
    let messages = BufReader::new(player.0.stderr.take().unwrap());
    let mut notes = messages.lines().map(Result::unwrap).filter(|line| line.contains("playing without sound"));
    screen.shows(80, 45, [255, 0, 0]);
    assert!(notes.next().is_some());
    screen.escape(player);
    assert_eq!(notes.next(), None);
}

#[test]
fn it_refuses_gaps() {
    let (screen, desk) = (Screen::new(), Scene::with_gap("Broken").on_desk());
    Outcome::from(desk.command("play scene").env("DISPLAY", &screen.name).output().unwrap())
        .ends(1, &["Broken", "--partial"]);
}

#[test]
fn without_a_display_it_points_to_render() {
    Scene::solid().on_desk().run("play scene").ends(1, &["cannot open a window", "DISPLAY", "emberglass render"]);
}

#[test]
fn scripts_hear_clicks_and_remember_them_in_the_next_run() {
    let desk = Scene::scripted(
        "export function cursorClick() { localStorage.set('clicked', true); }
        export function update() { return localStorage.get('clicked') ? new Vec3(0, 1, 0) : new Vec3(0, 0, 1); }",
    )
    .on_desk();
    let screen = Screen::new();
    let player = screen.play(&desk, "scene");
    screen.shows(80, 45, [0, 0, 255]);
    screen.act("mousemove 80 45");
    assert!(Command::new("xdotool").args(["click", "1"]).env("DISPLAY", &screen.name).status().unwrap().success());
    screen.shows(80, 45, [0, 255, 0]);
    screen.escape(player);

    let screen = Screen::new();
    let player = screen.play(&desk, "scene/project.json");
    screen.shows(80, 45, [0, 255, 0]);
    screen.escape(player);
}
