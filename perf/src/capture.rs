//! `--tracy`: the same command again, in a build with the profiler, while Tracy's capture program listens.

use anyhow::{Context, Result, bail, ensure};
use emberglass_host::{OutputFile, Running, terminal};
use std::fs::File;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

const PROGRAM: &str = "tracy-capture";
/// The release whose protocol the client speaks.
const VERSION: &str = "0.14";

/// Runs this process's own arguments under Tracy, and saves the capture at `path`.
pub fn record(path: &Path) -> Result<()> {
    let advice = format!("--tracy needs {PROGRAM} {VERSION} on PATH, from https://github.com/wolfpld/tracy");
    Command::new(PROGRAM).output().with_context(|| advice.clone())?;
    let output = OutputFile::create(path)?;
    let traced = build_traced()?;

    // A port of our own, so that the capture cannot attach itself to some other instrumented program.
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port().to_string();
    let folder = tempfile::tempdir()?;
    let (trace, log) = (folder.path().join("trace"), folder.path().join("log"));
    let mut run = Running(Command::new(traced).args(std::env::args_os().skip(1)).env("TRACY_PORT", &port).spawn()?);
    let mut capture = Command::new(PROGRAM);
    capture.args(["-a", "127.0.0.1", "-p", &port, "-o"]).arg(&trace).stdin(Stdio::null()).stdout(File::create(&log)?);
    let mut capture = Running(capture.spawn()?);

    // Either would wait for ever for a partner that had failed, so both are watched.
    loop {
        match (run.0.try_wait()?, capture.0.try_wait()?) {
            (_, Some(status)) if !status.success() => {
                bail!("{PROGRAM} failed ({status}): {}\n{advice}", std::fs::read_to_string(&log)?.trim());
            }
            (Some(status), _) if !status.success() => bail!("the traced run failed ({status})"),
            (Some(_), Some(_)) => break,
            _ => std::thread::sleep(Duration::from_millis(50)),
        }
    }
    let mut trace = File::open(trace).with_context(|| format!("{PROGRAM} saved nothing"))?;
    std::io::copy(&mut trace, &mut output.file()).with_context(|| output.failure())?;
    output.commit()?;
    terminal::note(format_args!("wrote {}; open it in tracy-profiler {VERSION}", path.display()));
    Ok(())
}

/// Builds `perf-traced` beside this program, with the same profile.
fn build_traced() -> Result<PathBuf> {
    let status = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--features", "tracy", "--bin", "perf-traced"])
        .args(["--profile", if cfg!(debug_assertions) { "dev" } else { "release" }, "--target-dir"])
        .arg(crate::target_folder()?)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()
        .context("cannot run cargo, to build perf with Tracy's client")?;
    ensure!(status.success(), "cannot build perf with Tracy's client, which needs a C++ compiler");
    Ok(std::env::current_exe()?.with_file_name("perf-traced"))
}
