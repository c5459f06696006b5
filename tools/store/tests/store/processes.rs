//! Each test here runs copies of itself, which import the file that [`CHILD_FILE`] names.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, io, thread};

use emberglass_store::{Import, MAX_BYTES, MAX_FILES, Store};
use rustix::process::{Resource, Rlimit, Signal, setrlimit};

use crate::{Home, PNG_BYTES, assert_refused};

const CHILD_FILE: &str = "EMBERGLASS_TEST_IMPORT";

fn spawn(home: &Home, shade: u8) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    command.env(CHILD_FILE, home.picture(shade)).env("XDG_DATA_HOME", home.folder.path());
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// In a copy, runs `body` and exits with whether it succeeded.
fn if_child(body: impl FnOnce(Store, &Path) -> emberglass_formats::Result<Import>) {
    if let Some(file) = env::var_os(CHILD_FILE) {
        std::process::exit(body(Store::of_user().unwrap(), file.as_ref()).is_err().into());
    }
}

/// Tells the parent that this copy is ready, and waits until the parent closes its input.
fn pause() {
    eprintln!();
    io::stdin().read_to_end(&mut Vec::new()).unwrap();
}

fn await_pause(child: &mut Child) {
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
}

#[test]
fn eight_importing_at_once_never_exceed_the_quota() {
    if_child(|store, file| {
        pause();
        store.import(file)
    });
    // Each store has room for three more.
    for (files, bytes_each) in [(MAX_FILES - 3, 1), (128, (MAX_BYTES - 3 * PNG_BYTES) / 128)].repeat(4) {
        let home = Home::new();
        home.fill(files, bytes_each);
        let mut children: Vec<_> = (0..8).map(|shade| spawn(&home, shade)).collect();
        children.iter_mut().for_each(await_pause);
        children.iter_mut().for_each(|child| child.stdin = None);
        let mut codes: Vec<_> = children.iter_mut().map(|child| child.wait().unwrap().code().unwrap()).collect();
        codes.sort_unstable();
        assert_eq!(codes, [0, 0, 0, 1, 1, 1, 1, 1]);
        assert_eq!(home.usage(), (files + 3, files * bytes_each + 3 * PNG_BYTES));
    }
}

#[test]
fn one_killed_while_it_writes_leaves_nothing_under_a_token() {
    if_child(|store, file| {
        // The system kills a process that writes past this size, which makes the moment certain.
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) }).unwrap();
        setrlimit(Resource::Fsize, Rlimit { current: Some(PNG_BYTES / 2), maximum: Some(PNG_BYTES / 2) }).unwrap();
        store.import(file)
    });
    let home = Home::new();
    assert_eq!(spawn(&home, 1).wait().unwrap().signal(), Some(Signal::XFSZ.as_raw()));
    assert_eq!((home.store.tokens().unwrap(), home.usage()), (vec![], (1, PNG_BYTES / 2)));
    home.store.load(&home.add(1)).unwrap();
    assert_eq!(home.usage(), (1, PNG_BYTES));
}

#[test]
fn a_lease_holds_across_processes_and_ends_with_its_process() {
    if_child(|store, file| {
        let import = store.import(file)?;
        let _lease = store.lease(&import.token)?;
        pause();
        Ok(import)
    });
    let home = Home::new();
    let (token, mut player) = (home.add(1), spawn(&home, 1));
    await_pause(&mut player);
    assert_refused(home.store.remove(&token), "in use");
    player.kill().unwrap();
    player.wait().unwrap();
    home.store.remove(&token).unwrap();
}
