//! Live capture, against a real server.

mod server;

use std::io::Read;
use std::os::unix::net::UnixListener;
use std::sync::mpsc::{self, Receiver};

use emberglass_audio::Spectrum;
use emberglass_capture::Capture;
use server::{PATIENCE, Server, eventually};

/// The bands of the tones that the server plays.
const FIRST: usize = 32;
const SECOND: usize = 54;

fn capture(server: &Server) -> (Capture, Receiver<String>) {
    let (sender, notes) = mpsc::channel();
    (Capture::start_at(server.socket(), move |note| _ = sender.send(note.to_string())), notes)
}

#[track_caller]
fn hear(capture: &mut Capture, band: usize) {
    eventually("the tone is the loudest on both sides", || {
        let Spectrum { left, right } = capture.advance(0.1);
        [left, right].iter().all(|levels| levels[band] > 0.8 && levels.iter().all(|level| *level <= levels[band]))
    });
}

#[track_caller]
fn hear_silence(capture: &mut Capture) {
    eventually("the spectrum is silent", || capture.advance(0.1) == Spectrum::SILENCE);
}

#[test]
fn it_records_the_default_output_only_while_it_exists() {
    let server = Server::running();
    let (mut capture, notes) = capture(&server);
    hear(&mut capture, FIRST);
    assert_eq!(server.recorded(), ["first.monitor"]);
    drop(capture);
    eventually("the recording ends", || server.recorded().is_empty());
    // The sender goes when the thread ends.
    assert_eq!(notes.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
}

#[test]
fn it_follows_the_default_output() {
    let server = Server::running();
    let (mut capture, notes) = capture(&server);
    hear(&mut capture, FIRST);
    server.control("set-default-sink second");
    hear(&mut capture, SECOND);
    assert_eq!(server.recorded(), ["second.monitor"]);
    assert!(notes.try_recv().is_err());
}

#[test]
fn losing_its_outputs_never_leaves_it_on_the_microphone() {
    let server = Server::running();
    let (mut capture, notes) = capture(&server);
    hear(&mut capture, FIRST);
    let outputs = server.table("modules").into_iter().filter(|(_, name)| name == "module-null-sink");
    let outputs: Vec<_> = outputs.map(|(index, _)| index).collect();
    server.control(&format!("unload-module {}", outputs[0]));
    hear(&mut capture, SECOND);
    server.control(&format!("unload-module {}", outputs[1]));
    assert!(notes.recv_timeout(PATIENCE).unwrap().contains("no output"));
    hear_silence(&mut capture);
    assert!(server.recorded().is_empty());
}

#[test]
fn a_suspended_output_is_silent_until_it_resumes() {
    let server = Server::running();
    let (mut capture, _) = capture(&server);
    hear(&mut capture, FIRST);
    server.control("suspend-sink first 1");
    hear_silence(&mut capture);
    server.control("suspend-sink first 0");
    hear(&mut capture, FIRST);
}

#[test]
fn no_server_is_silence_and_one_note_until_one_starts() {
    let mut server = Server::stopped();
    let (mut capture, notes) = capture(&server);
    assert!(notes.recv_timeout(PATIENCE).unwrap().starts_with("playing without sound: cannot reach the sound server"));
    assert_eq!(capture.advance(0.1), Spectrum::SILENCE);
    server.start();
    hear(&mut capture, FIRST);
    server.stop();
    hear_silence(&mut capture);
    assert!(notes.try_recv().is_err());
}

#[test]
fn a_server_that_never_answers_holds_nothing_up() {
    let server = Server::stopped();
    let listener = UnixListener::bind(server.socket()).unwrap();
    let (mut capture, _) = capture(&server);
    let (mut peer, _) = listener.accept().unwrap();
    assert_eq!(capture.advance(0.1), Spectrum::SILENCE);
    drop(capture);
    peer.set_read_timeout(Some(PATIENCE)).unwrap();
    peer.read_to_end(&mut Vec::new()).expect("the capture hangs up");
}
