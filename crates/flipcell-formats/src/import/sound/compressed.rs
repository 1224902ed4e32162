//! Ogg Vorbis, MP3, FLAC, and WAV in ADPCM, A-law or mu-law, through Symphonia.

use std::io::{self, Cursor};

use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::sound::Sound;
use symphonia::core::errors::Error as DecoderError;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::{Hint, Probe};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader, WavReader};
use symphonia::default::meta::Id3v2Reader;

use super::{check_rate, wav};
use crate::import::{Reading, damaged, undecodable};

const KIND: &str = "sound";

pub fn read(bytes: &[u8], reading: &Reading<'_>) -> Result<Sound> {
    let is_ours = has_signature(bytes);
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let found = probe_for(bytes).probe(&Hint::new(), stream, Default::default(), Default::default());
    let mut container = found.map_err(|error| if is_ours { refusal(error) } else { unknown_kind() })?;
    let track = container.default_track(TrackType::Audio).ok_or_else(unknown_kind)?;
    let track_id = track.id;
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or_else(unknown_kind)?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()).map_err(refusal)?;

    let mut rate = 0;
    let mut mixed = Vec::new();
    let mut interleaved: Vec<f32> = Vec::new();
    loop {
        let packet = match container.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            // Another recording follows in the same file.
            Ok(None) | Err(DecoderError::ResetRequired) => break,
            // A program that writes to a pipe cannot go back to fill in the length.
            Err(DecoderError::IoError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(refusal(error)),
        };
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            // Players pass over a bad packet. An MP3 that was cut from a longer one begins with some.
            Err(DecoderError::DecodeError(_) | DecoderError::IoError(_)) => continue,
            Err(error) => return Err(refusal(error)),
        };
        let channels = decoded.num_planes();
        rate = decoded.spec().rate();
        check_rate(channels, rate)?;
        reading.hold((decoded.frames() * size_of::<f32>()) as u64)?;
        decoded.copy_to_vec_interleaved(&mut interleaved);
        mixed.extend(interleaved.chunks_exact(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32));
    }
    if mixed.is_empty() {
        return Err(if is_ours { damaged(KIND, "it has no samples") } else { unknown_kind() });
    }
    Ok(Sound::from_samples(rate, mixed))
}

/// A WAV is looked for only at the start of the file, where its header has been checked.
fn probe_for(bytes: &[u8]) -> Probe {
    let mut probe = Probe::default();
    if is_wav(bytes) {
        probe.register_format::<WavReader<'_>>();
    } else {
        probe.register_format::<FlacReader<'_>>();
        probe.register_format::<MpaReader<'_>>();
        probe.register_format::<OggReader<'_>>();
        probe.register_metadata::<Id3v2Reader<'_>>();
    }
    probe
}

fn is_wav(bytes: &[u8]) -> bool {
    wav::chunks_of(bytes).is_some()
}

/// The library looks for a sound anywhere in a file, and so cannot tell a damaged one from a file of another kind.
fn has_signature(bytes: &[u8]) -> bool {
    is_wav(bytes) || ["OggS", "fLaC", "ID3"].iter().any(|signature| bytes.starts_with(signature.as_bytes()))
}

fn refusal(error: DecoderError) -> Error {
    match error {
        DecoderError::Unsupported(_) => unknown_kind().with_source(error),
        _ => undecodable(KIND, error),
    }
}

fn unknown_kind() -> Error {
    let message =
        "it is no WAV, Ogg Vorbis, MP3 or FLAC that flipcell reads; convert it, as in: ffmpeg -i in.m4a out.ogg";
    Error::new(ErrorKind::Unsupported, message)
}
