//! A real PulseAudio server on a private socket, with two null outputs and a "microphone" that hums.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);
const POLL_PERIOD: Duration = Duration::from_millis(20);

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let mut polls = (0..PATIENCE.as_millis() / POLL_PERIOD.as_millis()).inspect(|_| sleep(POLL_PERIOD));
    assert!(polls.any(|_| holds()), "it never happened that {what}");
}

pub struct Server {
    folder: TempDir,
    process: Option<Child>,
}

impl Server {
    /// A server that is not running yet.
    pub fn stopped() -> Self {
        Self { folder: TempDir::new().unwrap(), process: None }
    }

    pub fn running() -> Self {
        let mut server = Self::stopped();
        server.start();
        server
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("native")
    }

    /// `first` plays 1,000 Hz, `second` 8,000 Hz and the microphone 125 Hz.
    pub fn start(&mut self) {
        let modules = [
            "module-null-sink sink_name=first",
            "module-null-sink sink_name=second rate=48000",
            "module-sine sink=first frequency=1000",
            "module-sine sink=second frequency=8000",
            "module-sine-source source_name=microphone frequency=125",
            &format!("module-native-protocol-unix auth-anonymous=1 socket={}", self.socket().display()),
        ];
        let mut command = self.command("pulseaudio");
        command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
        command.args(["--realtime=no", "--high-priority=no"]).args(modules.map(|module| format!("--load={module}")));
        self.process = Some(command.stderr(Stdio::null()).spawn().expect("install pulseaudio"));
        eventually("the server listens", || self.pactl("set-default-source microphone").is_some());
        self.control("set-default-sink first");
    }

    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = process.kill().and_then(|()| process.wait());
        }
    }

    pub fn control(&self, words: &str) -> String {
        self.pactl(words).unwrap_or_else(|| panic!("pactl {words} failed"))
    }

    /// The names of the sources that are being recorded.
    pub fn recorded(&self) -> Vec<String> {
        let (streams, sources) = (self.table("source-outputs"), self.table("sources"));
        let is_recorded = |(index, _): &(String, String)| streams.iter().any(|(_, source)| source == index);
        sources.into_iter().filter(is_recorded).map(|(_, name)| name).collect()
    }

    /// The first two columns of one of the server's lists.
    pub fn table(&self, kind: &str) -> Vec<(String, String)> {
        let columns =
            |line: &str| line.split('\t').zip(line.split('\t').skip(1)).next().map(|(a, b)| (a.into(), b.into()));
        self.control(&format!("list short {kind}")).lines().filter_map(columns).collect()
    }

    fn pactl(&self, words: &str) -> Option<String> {
        let output = self.command("pactl").args(words.split(' ')).output().expect("install pulseaudio-utils");
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    /// Nothing in its environment leads to the user's own server, files or message bus.
    fn command(&self, program: &str) -> Command {
        let (mut command, folder) = (Command::new(program), self.folder.path());
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder);
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/none", folder.display()));
        command.env("PULSE_SERVER", format!("unix:{}", self.socket().display()));
        command
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}
