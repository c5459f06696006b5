//! A blocking client of PulseAudio's protocol. The crate's own client cannot subscribe to changes.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{
    self, AuthParams, AuthReply, Command, CommandReply, DESCRIPTOR_SIZE, Prop, Props, ProtocolError, SetClientNameReply,
};

use crate::Fault;

const REPLY_TIMEOUT: Duration = Duration::from_secs(5);
/// The longest message that PulseAudio itself accepts.
const MAX_MESSAGE_BYTES: u32 = 16 << 20;
/// The channel of every message that is not sound.
const CONTROL_CHANNEL: u32 = u32::MAX;

pub enum Message<'a> {
    Sound(&'a [u8]),
    Reply,
    Other,
}

pub struct Connection {
    socket: UnixStream,
    version: u16,
    sequence: u32,
    /// The latest message, with its descriptor.
    packet: Vec<u8>,
    /// Whether the server has announced a change. The reader clears it.
    pub is_outdated: bool,
    /// Whether the stream has been ended or moved.
    pub has_lost_stream: bool,
}

impl Connection {
    pub fn open(socket: UnixStream) -> Result<Self, Fault> {
        let version = protocol::MAX_VERSION;
        let mut connection =
            Self { socket, version, sequence: 0, packet: Vec::new(), is_outdated: false, has_lost_stream: false };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server that knows its user by the socket still wants a cookie of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        connection.version = connection.ask::<AuthReply>(&Command::Auth(auth))?.version.min(version);
        let mut properties = Props::new();
        properties.set(Prop::ApplicationName, c"Emberglass");
        connection.ask::<SetClientNameReply>(&Command::SetClientName(properties))?;
        Ok(connection)
    }

    pub fn ask<T: CommandReply>(&mut self, command: &Command) -> Result<T, Fault> {
        self.tell(command)?;
        Ok(protocol::read_reply_message(&mut &self.packet[..], self.version)?.1)
    }

    /// Sends a command and waits for its reply. Sound that comes meanwhile is dropped.
    pub fn tell(&mut self, command: &Command) -> Result<(), Fault> {
        self.sequence = self.sequence.wrapping_add(1);
        protocol::write_command_message(&mut self.socket, self.sequence, command, self.version)?;
        self.socket.set_read_timeout(Some(REPLY_TIMEOUT))?;
        while !matches!(self.receive()?, Message::Reply) {}
        Ok(self.socket.set_read_timeout(None)?)
    }

    pub fn receive(&mut self) -> Result<Message<'_>, Fault> {
        self.packet.resize(DESCRIPTOR_SIZE, 0);
        self.socket.read_exact(&mut self.packet)?;
        let descriptor = protocol::read_descriptor(&mut &self.packet[..])?;
        if descriptor.length > MAX_MESSAGE_BYTES {
            return Err(ProtocolError::Invalid("it is too long".into()).into());
        }
        self.packet.resize(DESCRIPTOR_SIZE + descriptor.length as usize, 0);
        self.socket.read_exact(&mut self.packet[DESCRIPTOR_SIZE..])?;
        if descriptor.channel != CONTROL_CHANNEL {
            return Ok(Message::Sound(&self.packet[DESCRIPTOR_SIZE..]));
        }
        match protocol::read_command_message(&mut &self.packet[..], self.version).map(|(_, command)| command) {
            Ok(Command::Reply) => return Ok(Message::Reply),
            Ok(Command::Error(error)) => return Err(ProtocolError::ServerError(error).into()),
            Ok(Command::SubscribeEvent(_)) => self.is_outdated = true,
            Ok(Command::RecordStreamKilled(_) | Command::RecordStreamMoved(_)) => self.has_lost_stream = true,
            _ => {}
        }
        Ok(Message::Other)
    }
}
