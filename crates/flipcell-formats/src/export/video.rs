//! MP4 and WebM, by handing frames to the user's ffmpeg.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use flipcell_core::time::Time;

use super::Format;
use super::cell_rasterizer::{CellBox, CellRasterizer};
use super::sequence::{ExportPass, FrameSequence, TimeBase};
use super::style::ExportStyle;
use super::wav::Track;

const USUAL_FPS: f64 = 30.0;
/// A source made of frames gets a rate that divides most GIFs' delays.
const FPS_FOR_FRAMES: f64 = 50.0;

pub fn write(
    sequence: &FrameSequence<'_>,
    track: impl FnOnce() -> Result<Track>,
    mut style: ExportStyle,
    format: Format,
    fps: Option<f64>,
    out: &mut dyn Write,
) -> Result<()> {
    style.transparent &= format == Format::WebM;
    let fps = fps.unwrap_or(if sequence.period.is_some() { USUAL_FPS } else { FPS_FOR_FRAMES });
    let beat = TimeBase { unit: Time::per_second(fps), shortest: 1 };
    let count = sequence.length(beat).saturating_mul(sequence.plays.unwrap_or(1).into());
    limits::check_or(count, limits::FRAMES, "frames", "export a part of it, or fewer frames a second")?;

    let track = track()?;
    let mut sound = (!track.is_silent()).then(tempfile::NamedTempFile::new).transpose()?;
    if let Some(file) = &mut sound {
        track.write_first(sequence, file)?;
    }

    // MP4 is not written in order, so it cannot come back through a pipe.
    let video = tempfile::NamedTempFile::new()?;
    let mut log = tempfile::tempfile()?;
    let mut command = command(style, style.pixels(sequence.size), format, fps, sound.as_ref().map(|file| file.path()));
    command.arg(video.path()).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log.try_clone()?);
    let mut ffmpeg = command.spawn().map_err(|error| {
        let message = "a video needs ffmpeg, which could not be run; install it, or write a .gif, .webp or .apng";
        Error::new(ErrorKind::Unsupported, message).with_source(error)
    })?;
    let sent = ffmpeg.stdin.take().map_or(Ok(()), |mut pipe| send(sequence, style, beat, &mut pipe));
    // If the pipe has failed, it is ffmpeg that knows why.
    if sent.as_ref().is_err_and(|error| error.kind() != ErrorKind::Io) {
        _ = ffmpeg.kill();
        _ = ffmpeg.wait();
        return sent;
    }
    if !ffmpeg.wait()?.success() {
        let mut said = Vec::new();
        log.rewind()?;
        log.read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said);
        let cause = said.lines().next().unwrap_or("it said nothing");
        let advice = if format == Format::Mp4 { "; if it has no encoder for H.264, write a .webm" } else { "" };
        return Err(Error::new(ErrorKind::Io, format!("ffmpeg failed: {cause}{advice}")));
    }
    sent?;
    io::copy(&mut video.reopen()?, out)?;
    Ok(())
}

/// The encoder is left to ffmpeg, since builds differ in what they have.
fn command(
    style: ExportStyle,
    (width, height): (usize, usize),
    format: Format,
    fps: f64,
    sound: Option<&Path>,
) -> Command {
    let [r, g, b, alpha] = style.backdrop().to_rgba();
    let pixel_format = if style.transparent { "yuva420p" } else { "yuv420p" };
    // Players want even sides, and take colours as BT.709 unless told otherwise.
    let filters = format!(
        "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{r:02x}{g:02x}{b:02x}{alpha:02x},scale=out_color_matrix=bt709,format={pixel_format},\
         setparams=color_primaries=bt709:color_trc=iec61966-2-1:colorspace=bt709"
    );
    // Without libx264 it would choose a codec for MP4 that no browser plays.
    let own =
        if format == Format::Mp4 { "-c:v h264 -crf 16 -movflags +faststart -f mp4" } else { "-crf 24 -b:v 0 -f webm" };
    let mut command = Command::new("ffmpeg");
    command.args(format!("-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -r {fps} -i -").split(' '));
    if let Some(sound) = sound {
        command.args(["-f", "wav", "-i"]).arg(sound).args(["-b:a", "128k"]);
    }
    command.args(["-vf", &filters, "-colorspace", "bt709", "-color_primaries", "bt709"]);
    // Without sRGB's own curve, QuickTime and Safari wash the colours out.
    command.args(["-color_trc", "iec61966-2-1"]).args(own.split(' '));
    command
}

/// A video cannot loop, so a source that repeats is written out, and an endless one plays once.
fn send(sequence: &FrameSequence<'_>, style: ExportStyle, beat: TimeBase, pipe: &mut dyn Write) -> Result<()> {
    let mut cell_rasterizer = CellRasterizer::new(style, &sequence.missing);
    let plays = sequence.plays.unwrap_or(1);
    for play in 0..plays {
        sequence.each(beat, ExportPass { index: play, count: plays }, |frame, delay| {
            let pixels = cell_rasterizer.draw(frame, CellBox::changed(None, frame));
            (0..delay).try_for_each(|_| pipe.write_all(pixels.as_flattened())).map_err(Error::from)
        })?;
    }
    Ok(())
}
