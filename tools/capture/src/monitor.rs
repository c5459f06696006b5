//! Records the monitor of the default output, for as long as it is the default.

use std::ffi::CString;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, Command, CreateRecordStreamReply, DEFAULT_SINK, GetSinkInfo, Prop, Props, ProtocolError, PulseError,
    RecordStreamParams, SampleFormat, SampleSpec, SinkInfo, SubscriptionMask,
};

use crate::connection::{Connection, Message};
use crate::hearing::{FRAME_BYTES, SAMPLE_RATE};
use crate::{Fault, Shared};

/// Sound arrives about every 12 ms, so that each frame at 60 Hz has some that is new.
const FRAGMENT_FRAMES: usize = 512;
/// When an output is unplugged, PipeWire has no default until its session manager has chosen the next.
const CHOOSING_TIME: Duration = Duration::from_millis(250);

#[derive(PartialEq)]
struct Monitor {
    index: u32,
    name: CString,
}

/// Returns without an error when the default output changes, and when the capture has been dropped.
pub fn listen(path: &Path, shared: &Shared) -> Result<(), Fault> {
    let socket = UnixStream::connect(path).map_err(|error| Fault::Unreachable(path.into(), error))?;
    match &mut *shared.lock() {
        state if state.is_stopped => return Ok(()),
        state => state.socket = Some(socket.try_clone()?),
    }
    let mut connection = Connection::open(socket)?;
    connection.tell(&Command::Subscribe(SubscriptionMask::SERVER))?;
    let monitor = default_monitor(&mut connection)?;
    record(&mut connection, &monitor)?;
    loop {
        let has_lost_stream = connection.has_lost_stream;
        let may_have_changed = std::mem::take(&mut connection.is_outdated) || has_lost_stream;
        match may_have_changed.then(|| default_monitor(&mut connection)) {
            Some(Ok(current)) if current != monitor => return Ok(()),
            Some(Ok(_)) if has_lost_stream => return Err(Fault::Ended),
            Some(Err(Fault::NoOutput)) => {
                std::thread::sleep(CHOOSING_TIME);
                return Ok(());
            }
            Some(Err(fault)) => return Err(fault),
            _ => {}
        }
        // An announcement that came during the question must be followed up before waiting again.
        if !(connection.is_outdated || connection.has_lost_stream)
            && let Message::Sound(frames) = connection.receive()?
        {
            shared.lock().hearing.push(frames);
        }
    }
}

fn default_monitor(connection: &mut Connection) -> Result<Monitor, Fault> {
    let question = Command::GetSinkInfo(GetSinkInfo { index: None, name: Some(DEFAULT_SINK.into()) });
    match connection.ask(&question) {
        Ok(SinkInfo { monitor_source_index: Some(index), monitor_source_name: Some(name), .. }) => {
            Ok(Monitor { index, name })
        }
        Ok(_) | Err(Fault::Protocol(ProtocolError::ServerError(PulseError::NoEntity))) => Err(Fault::NoOutput),
        Err(fault) => Err(fault),
    }
}

fn record(connection: &mut Connection, monitor: &Monitor) -> Result<(), Fault> {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Spectrum of the output");
    let stream: CreateRecordStreamReply = connection.ask(&Command::CreateRecordStream(RecordStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::stereo(),
        source_name: Some(monitor.name.clone()),
        buffer_attr: BufferAttr { fragment_size: (FRAGMENT_FRAMES * FRAME_BYTES) as u32, ..BufferAttr::default() },
        // When an output is unplugged, a stream that may be moved is rescued to the default input: a microphone.
        flags: StreamFlags { no_move: true, adjust_latency: true, no_inhibit_auto_suspend: true, ..Default::default() },
        props,
        ..RecordStreamParams::default()
    }))?;
    // The reply's "sink" is the source that was connected.
    let is_monitor = stream.sink_name.as_ref() == Some(&monitor.name);
    if is_monitor { Ok(()) } else { Err(Fault::WrongSource) }
}
