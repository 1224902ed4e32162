//! The Windows console, put into the mode in which it reads and writes the same bytes as any other terminal.
#![allow(unsafe_code, reason = "the console has no safe interface")]

use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::Mutex;
use std::time::Duration;

use flipcell_core::geom::Size;
use windows_sys::Win32::Foundation::{HANDLE, WAIT_OBJECT_0};
use windows_sys::Win32::System::Console::{
    CONSOLE_SCREEN_BUFFER_INFO, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT, ENABLE_PROCESSED_OUTPUT,
    ENABLE_VIRTUAL_TERMINAL_INPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, ENABLE_WINDOW_INPUT, GetConsoleMode,
    GetConsoleScreenBufferInfo, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW, SetConsoleMode, WINDOW_BUFFER_SIZE_EVENT,
    WriteConsoleInputW, WriteConsoleW,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;

use super::{Watchdog, signals};
use crate::locks::lock;
use crate::sys::utf16::Utf16Converter;

/// How long a wait may last, since nothing else can wake it.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// The console gives whole characters, and this is the longest in UTF-8.
pub const SMALLEST_READ: usize = 4;
const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;
/// How often the console must be looked at beside a docked picture.
pub const LOOK_EVERY: Option<Duration> = Some(Duration::from_millis(25));

type Modes = u32;

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    fn handle(self) -> HANDLE {
        if matches!(self, Self::Stdout) { io::stdout().as_raw_handle() } else { io::stderr().as_raw_handle() }
    }
}

pub fn size(stream: Stream) -> Option<Size> {
    let mut info = CONSOLE_SCREEN_BUFFER_INFO::default();
    // SAFETY: the pointer is to a live local.
    let found = unsafe { GetConsoleScreenBufferInfo(stream.handle(), &mut info) } != 0;
    let window = info.srWindow;
    found.then(|| Size::new((window.Right - window.Left + 1) as u16, (window.Bottom - window.Top + 1) as u16))
}

/// The console does not say, though Windows Terminal does when it is asked.
pub fn cell_size(_: Stream) -> (u16, u16) {
    (0, 0)
}

fn mode(handle: HANDLE) -> io::Result<u32> {
    let mut mode = 0;
    // SAFETY: the pointer is to a live local.
    if unsafe { GetConsoleMode(handle, &mut mode) } == 0 { Err(io::Error::last_os_error()) } else { Ok(mode) }
}

fn set_mode(handle: HANDLE, mode: u32) -> io::Result<()> {
    // SAFETY: a handle that is no console's only makes the call fail.
    if unsafe { SetConsoleMode(handle, mode) } == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn obey_escapes(stream: Stream) -> io::Result<()> {
    let handle = stream.handle();
    set_mode(handle, mode(handle)? | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING)
}

/// The legacy console prints escape sequences unless it is told not to, and any child process may undo that.
pub fn allow_escapes(stream: Stream) {
    // It fails only for what is no console.
    _ = obey_escapes(stream);
}

pub struct Tty {
    stream: Stream,
    input: std::fs::File,
    saved_input: u32,
    /// The first half of a surrogate pair.
    high_surrogate: Mutex<Option<u16>>,
    converter: Mutex<Utf16Converter>,
}

impl Tty {
    pub fn open(stream: Stream) -> io::Result<Self> {
        // Rust takes the pipe of an MSYS or Cygwin window for a terminal.
        if mode(stream.handle()).is_err() {
            let message = "this window has no Windows console, as in an old Git Bash; put winpty before the command";
            return Err(io::Error::other(message));
        }
        let input = std::fs::File::options().read(true).write(true).open("CONIN$")?;
        obey_escapes(stream)?;
        let saved_input = mode(input.as_raw_handle())?;
        let converter = Mutex::new(Utf16Converter::new());
        Ok(Self { stream, saved_input, input, high_surrogate: Mutex::new(None), converter })
    }

    pub fn is_in_background(&self) -> bool {
        false
    }

    pub fn set_raw(&self) -> io::Result<()> {
        set_mode(self.input.as_raw_handle(), ENABLE_VIRTUAL_TERMINAL_INPUT | ENABLE_WINDOW_INPUT)
    }

    /// The console echoes only while a program is reading, so there is nothing to turn off.
    pub fn set_echo(&self, _: bool) -> bool {
        false
    }

    /// Every write to the console is whole already.
    pub fn reserve_dock(&mut self) -> io::Result<bool> {
        Ok(true)
    }

    pub fn release_dock(&self) {}

    pub fn start_watchdog(_: Stream) -> Option<Watchdog> {
        Some(Watchdog)
    }

    pub fn take_activity(&self) -> bool {
        false
    }

    pub fn has_activity(&self) -> bool {
        false
    }

    pub fn gives_single_keys(&self) -> bool {
        mode(self.input.as_raw_handle()).is_ok_and(|mode| mode & ENABLE_LINE_INPUT == 0)
    }

    pub fn ask_child_to_repaint(&self) {}

    pub fn is_writable(&self) -> bool {
        true
    }

    /// Lets a reply be read, and gives the modes from before. It declines if any input is waiting.
    pub fn start_listening(&self) -> Option<Modes> {
        let input = self.input.as_raw_handle();
        let before = mode(input).ok().filter(|_| !self.wait_readable(Duration::ZERO))?;
        set_mode(input, ENABLE_VIRTUAL_TERMINAL_INPUT | ENABLE_PROCESSED_INPUT).ok()?;
        Some(before)
    }

    /// Puts back the modes, and the keys that were typed before the reply came.
    pub fn stop_listening(&self, modes: &Modes, typed: Vec<u8>) {
        let input = self.input.as_raw_handle();
        _ = set_mode(input, *modes);
        for unit in String::from_utf8_lossy(&typed).encode_utf16() {
            let mut record = INPUT_RECORD { EventType: KEY_EVENT as u16, ..INPUT_RECORD::default() };
            record.Event.KeyEvent.bKeyDown = 1;
            record.Event.KeyEvent.wRepeatCount = 1;
            record.Event.KeyEvent.uChar.UnicodeChar = unit;
            let mut count = 0;
            // SAFETY: the pointers are to live locals, and there is one record.
            unsafe { WriteConsoleInputW(input, &record, 1, &mut count) };
        }
    }

    pub fn set_as_found(&self) -> io::Result<()> {
        set_mode(self.input.as_raw_handle(), self.saved_input)
    }

    /// It goes round the standard streams, whose locks the program may hold, and which refuse bytes that are not UTF-8.
    pub fn write(&self, bytes: &[u8], _may_wait: bool) -> io::Result<usize> {
        allow_escapes(self.stream);
        let units = lock(&self.converter).convert(bytes);
        let mut rest = &units[..];
        while !rest.is_empty() {
            let mut written = 0;
            let length = u32::try_from(rest.len()).unwrap_or(u32::MAX);
            // SAFETY: the pointers are to a live slice of at least that length, and to a live local.
            if unsafe { WriteConsoleW(self.stream.handle(), rest.as_ptr(), length, &mut written, std::ptr::null()) }
                == 0
            {
                return Err(io::Error::last_os_error());
            }
            rest = &rest[(written as usize).clamp(1, rest.len())..];
        }
        Ok(bytes.len())
    }

    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        while length + SMALLEST_READ <= buffer.len() && self.wait_readable(Duration::ZERO) {
            let mut record = INPUT_RECORD::default();
            let mut count = 0;
            // SAFETY: there is room for the one record asked for.
            if unsafe { ReadConsoleInputW(self.input.as_raw_handle(), &mut record, 1, &mut count) } == 0 {
                return Err(io::Error::last_os_error());
            }
            if u32::from(record.EventType) == WINDOW_BUFFER_SIZE_EVENT {
                signals::note_resize();
            }
            // SAFETY: every member of the unions is plain data, and the type is checked before it is believed.
            let key = unsafe { record.Event.KeyEvent };
            // SAFETY: as above.
            let unit = unsafe { key.uChar.UnicodeChar };
            if u32::from(record.EventType) != KEY_EVENT || key.bKeyDown == 0 || unit == 0 {
                continue;
            }
            let mut high = lock(&self.high_surrogate);
            if HIGH_SURROGATES.contains(&unit) {
                *high = Some(unit);
            } else if let Some(Ok(c)) = char::decode_utf16(high.take().into_iter().chain([unit])).next() {
                length += c.encode_utf8(&mut buffer[length..]).len();
            }
        }
        Ok(length)
    }

    pub fn wait_writable(&self, _: Duration) {}

    pub fn wait_readable(&self, timeout: Duration) -> bool {
        // SAFETY: the handle is open for as long as `self.input` lives.
        unsafe { WaitForSingleObject(self.input.as_raw_handle(), timeout.as_millis() as u32) == WAIT_OBJECT_0 }
    }

    pub fn wait(&self, reads: bool, timeout: Option<Duration>) {
        let timeout = timeout.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT);
        if reads {
            self.wait_readable(timeout);
        } else {
            std::thread::sleep(timeout);
        }
    }

    pub fn discard_output(&self) {}
}
