//! The speaker on Windows and macOS.

use std::sync::mpsc;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use flipcell_core::sound::SAMPLE_RATE;

use super::FillSamples;

/// How long the last samples may take to leave the system's buffer.
const DRAIN: Duration = Duration::from_millis(50);

/// Plays until the source ends. It gives `None` if there is no device, or that fails.
pub fn play(mut source: FillSamples) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let channels = device.default_output_config().ok()?.channels().max(1);
    let config = cpal::StreamConfig { channels, sample_rate: SAMPLE_RATE, buffer_size: cpal::BufferSize::Default };

    let (ending, outcome) = mpsc::channel();
    let failing = ending.clone();
    let mut samples = Vec::new();
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.resize(out.len() / usize::from(channels), 0.0);
        if !source(&mut samples) {
            _ = ending.send(Some(()));
        }
        for (frame, &sample) in out.chunks_mut(channels.into()).zip(&samples) {
            frame.fill(sample);
        }
    };
    let stream = device.build_output_stream(config, fill, move |_| _ = failing.send(None), None).ok()?;
    stream.play().ok()?;
    outcome.recv().ok()??;
    std::thread::sleep(DRAIN);
    Some(())
}
