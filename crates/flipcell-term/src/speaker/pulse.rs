//! The speaker of a PulseAudio server, or of PipeWire, which answers on the same socket.

use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use flipcell_core::sound::SAMPLE_RATE;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, SampleFormat, SampleSpec};

use super::FillSamples;

const SAMPLE_BYTES: u32 = size_of::<f32>() as u32;
/// The server holds 50 ms of sound, which is as late as a sound can be and still seem to belong to its picture.
const BUFFER_BYTES: u32 = SAMPLE_RATE / 20 * SAMPLE_BYTES;
/// It leaves a setting to the server.
const SERVERS_CHOICE: u32 = u32::MAX;
/// A server that says nothing for this long has hung.
const TIMEOUT: Duration = Duration::from_secs(5);

/// Plays until the source ends. It gives `None` if there is no server, or that fails.
pub fn play(mut source: FillSamples) -> Option<()> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply = server.ask(&Command::CreatePlaybackStream(parameters()))?;
    let mut wanted = stream.requested_bytes;
    let mut goes_on = true;
    while goes_on {
        let mut samples = vec![0.0; (wanted / SAMPLE_BYTES).min(SAMPLE_RATE) as usize];
        goes_on = source(&mut samples);
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        if !bytes.is_empty() {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0).ok()?;
        }
        if goes_on {
            wanted = server.next_request()?;
        }
    }
    server.send(&Command::DrainPlaybackStream(stream.channel))?;
    while !matches!(server.receive()?, Command::Reply) {}
    Some(())
}

fn parameters() -> protocol::PlaybackStreamParams {
    protocol::PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: SAMPLE_RATE },
        channel_map: protocol::ChannelMap::mono(),
        // Any volume here would replace the one that the user has chosen.
        cvolume: None,
        buffer_attr: BufferAttr {
            max_length: SERVERS_CHOICE,
            target_length: BUFFER_BYTES,
            pre_buffering: SERVERS_CHOICE,
            minimum_request_length: SERVERS_CHOICE,
            fragment_size: SERVERS_CHOICE,
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props: properties(),
        ..Default::default()
    }
}

/// What the user's volume control shows.
fn properties() -> protocol::Props {
    let mut properties = protocol::Props::new();
    properties.set(protocol::Prop::ApplicationName, c"flipcell");
    properties.set(protocol::Prop::MediaName, c"Sound effects");
    properties
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    commands_sent: u32,
}

impl Server {
    fn connect() -> Option<Self> {
        // The library passes over a bare path, which is what WSL may give.
        let bare_path = std::env::var_os("PULSE_SERVER").map(PathBuf::from).filter(|path| path.is_absolute());
        let socket = UnixStream::connect(bare_path.or_else(pulseaudio::socket_path_from_env)?).ok()?;
        socket.set_read_timeout(Some(TIMEOUT)).ok()?;
        socket.set_write_timeout(Some(TIMEOUT)).ok()?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION, commands_sent: 0 };

        // The server wants one of the right length, even where it goes by who we are.
        const COOKIE_BYTES: usize = 256;
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; COOKIE_BYTES]);
        let auth = protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        let reply: protocol::AuthReply = server.ask(&Command::Auth(auth))?;
        server.version = server.version.min(reply.version);
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(properties()))?;
        Some(server)
    }

    fn send(&mut self, command: &Command) -> Option<()> {
        self.commands_sent += 1;
        protocol::write_command_message(self.socket.get_mut(), self.commands_sent, command, self.version).ok()
    }

    fn ask<T: CommandReply>(&mut self, command: &Command) -> Option<T> {
        self.send(command)?;
        let (_, reply) = protocol::read_reply_message(&mut self.socket, self.version).ok()?;
        Some(reply)
    }

    fn receive(&mut self) -> Option<Command> {
        let (_, command) = protocol::read_command_message(&mut self.socket, self.version).ok()?;
        Some(command)
    }

    /// How many bytes it next asks for.
    fn next_request(&mut self) -> Option<u32> {
        loop {
            match self.receive()? {
                Command::Request(request) => return Some(request.length),
                Command::PlaybackStreamKilled(_) | Command::Error(_) => return None,
                _ => {}
            }
        }
    }
}
