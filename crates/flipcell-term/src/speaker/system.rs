//! The speaker on Windows and macOS.

use std::sync::mpsc;
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::FillSamples;
use super::resampler::Resampler;

/// How long the last samples may take to leave the system's buffer.
const DRAIN: Duration = Duration::from_millis(50);

/// Plays until the source ends. It gives `None` if there is no device, or that fails.
pub fn play(mut source: FillSamples) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let own = device.default_output_config().ok()?;
    let channels = own.channels().max(1);
    let config =
        cpal::StreamConfig { channels, sample_rate: own.sample_rate(), buffer_size: cpal::BufferSize::Default };
    let mut resampler = Resampler::new(own.sample_rate());

    let (ending, outcome) = mpsc::channel();
    let failing = ending.clone();
    let mut samples = Vec::new();
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.resize(out.len() / usize::from(channels), 0.0);
        if !resampler.fill(&mut samples, &mut source) {
            _ = ending.send(Some(()));
        }
        for (frame, &sample) in out.chunks_mut(channels.into()).zip(&samples) {
            frame.fill(sample);
        }
    };
    let on_error = move |error: cpal::Error| {
        // The stream goes on after a glitch, and after headphones are plugged in.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            _ = failing.send(None);
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    outcome.recv().ok()??;
    std::thread::sleep(DRAIN);
    Some(())
}
