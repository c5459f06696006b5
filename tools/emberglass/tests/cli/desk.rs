//! A folder to run the command in, and ways to look at what it did.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

pub const BACKENDS: [&str; 2] = ["vulkan", "gles"];

pub type Pixel = [u8; 3];

/// Both the home and the working directory, so that no Steam library, display or sound server is in reach.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `emberglass` with arguments that are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_emberglass"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env("HOME", self.0.path());
        command.env("XDG_RUNTIME_DIR", self.0.path()).env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH");
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_DATA_HOME", "SNAP_USER_DATA"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    /// Renders a small picture.
    #[track_caller]
    pub fn picture(&self, arguments: &str) -> Vec<Pixel> {
        self.run(&format!("render {arguments} --size 32x18 -o picture.png")).succeeds();
        self.png_frames("picture.png").remove(0)
    }

    pub fn png_frames(&self, name: &str) -> Vec<Vec<Pixel>> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        let count = reader.info().animation_control.map_or(1, |animation| animation.num_frames);
        let frame = |_| {
            let mut pixels = vec![[0; 3]; reader.output_buffer_size().unwrap() / 3];
            reader.next_frame(pixels.as_flattened_mut()).unwrap();
            pixels
        };
        (0..count).map(frame).collect()
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub output: String,
    pub messages: String,
}

impl From<Output> for Outcome {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [output, messages] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), output, messages }
    }
}

impl Outcome {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends(0, &[])
    }

    /// Checks the exit status, and that standard error has each phrase.
    #[track_caller]
    pub fn ends(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        assert!(phrases.iter().all(|phrase| self.messages.contains(phrase)), "wanted {phrases:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.succeeds().output).unwrap()
    }
}

pub fn is_near(found: Pixel, expected: Pixel, levels: u8) -> bool {
    found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= levels)
}

/// Checks that a picture is all of one colour, to within rounding.
#[track_caller]
pub fn assert_filled(picture: &[Pixel], expected: Pixel) {
    assert_eq!(picture.iter().find(|&&pixel| !is_near(pixel, expected, 2)), None, "expected {expected:?}");
}
