//! The sound of an export, as a WAV of 16 bits.

use std::io::Write;

use flipcell_core::error::Result;
use flipcell_core::limits;
use flipcell_core::sound::{Cue, Mixer, SAMPLE, SAMPLE_RATE};
use flipcell_core::time::Time;

use super::sequence::FrameSequence;
use super::source::ExportSource;

const SAMPLE_BYTES: u16 = 2;
/// What follows the file's length and comes before the samples.
const HEADER_BYTES: u32 = 36;

/// The cues of a sequence with all its plays, from the source's start, since a sound may have begun before the sequence has.
pub struct Track {
    cues: Vec<Cue>,
    start: Time,
    duration: Time,
}

fn length(sequence: &FrameSequence<'_>) -> Time {
    sequence.duration * sequence.plays.unwrap_or(1).into()
}

pub fn check_length(sequence: &FrameSequence<'_>) -> Result<()> {
    let seconds = length(sequence).as_secs().ceil() as u64;
    limits::check_or(seconds, limits::SOUND_SECONDS, "seconds of sound", "export a part of it")
}

impl Track {
    pub fn of(source: &ExportSource<'_>, sequence: &FrameSequence<'_>) -> Result<Self> {
        let duration = length(sequence);
        let cues = source.cues(sequence.start + duration, sequence.window)?;
        Ok(Self { cues, start: sequence.start, duration })
    }

    pub fn is_silent(&self) -> bool {
        self.cues.iter().all(|cue| cue.sound().is_none())
    }

    /// `goes_on` is told the share that has been written.
    fn write_with(self, out: &mut dyn Write, goes_on: impl Fn(f64) -> Result<()>) -> Result<()> {
        let count = self.duration.rounded_count(SAMPLE) as u32;
        out.write_all(&header(count))?;

        let mut mixer = Mixer::new();
        for cue in self.cues {
            mixer.add(cue);
        }
        mixer.skip_to(self.start);
        let mut samples = Vec::new();
        for done in (0..count).step_by(SAMPLE_RATE as usize) {
            goes_on(f64::from(done) / f64::from(count))?;
            samples.resize((count - done).min(SAMPLE_RATE) as usize, 0.0);
            mixer.fill(&mut samples);
            let whole = |sample: &f32| (sample * -f32::from(i16::MIN)).round() as i16;
            out.write_all(&samples.iter().map(whole).flat_map(i16::to_le_bytes).collect::<Vec<u8>>())?;
        }
        Ok(())
    }

    pub fn write(self, sequence: &FrameSequence<'_>, out: &mut dyn Write) -> Result<()> {
        self.write_with(out, |share| sequence.report_share(share))
    }

    /// Writes it as a step that takes none of the export's progress.
    pub fn write_first(self, sequence: &FrameSequence<'_>, out: &mut dyn Write) -> Result<()> {
        check_length(sequence)?;
        self.write_with(out, |_| sequence.report_share(0.0))
    }
}

fn header(samples: u32) -> Vec<u8> {
    const FORMAT_BYTES: u32 = 16;
    const WHOLE_NUMBERS: u16 = 1;
    const CHANNELS: u16 = 1;
    let data_bytes = samples * u32::from(SAMPLE_BYTES);
    let fields: [&[u8]; 12] = [
        b"RIFF",
        &(HEADER_BYTES + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &FORMAT_BYTES.to_le_bytes(),
        &WHOLE_NUMBERS.to_le_bytes(),
        &CHANNELS.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * u32::from(SAMPLE_BYTES)).to_le_bytes(),
        &SAMPLE_BYTES.to_le_bytes(),
        &(SAMPLE_BYTES * 8).to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    fields.concat()
}
