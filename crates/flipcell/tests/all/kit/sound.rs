use std::io::Cursor;

use flipcell::export::{Export, Format};
use flipcell::game::Player;
use flipcell::import::Importer;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::sound::{Cue, Mixer, SAMPLE_RATE, Wave};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use proptest::prelude::*;

use super::Scripted;

const SECOND: usize = SAMPLE_RATE as usize;

fn mixed(cues: impl IntoIterator<Item = Cue>, count: usize, piece: usize) -> Vec<f32> {
    let mut mixer = Mixer::new();
    cues.into_iter().for_each(|cue| mixer.add(cue));
    let mut samples = vec![0.0; count];
    samples.chunks_mut(piece).for_each(|piece| mixer.fill(piece));
    samples
}

fn heard(sound: Sound, count: usize) -> Vec<f32> {
    mixed([Cue::play(Time::ZERO, sound)], count, count)
}

fn cycles(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn names(cues: &[Cue]) -> Vec<String> {
    let started = cues.iter().filter(|cue| cue.sound().is_some());
    started.map(|cue| format!("{} {:.2}", cue.name(), cue.time().as_secs())).collect()
}

fn show(body: &str) -> Show {
    SceneFile::parse(&format!("version = 1\n{body}")).unwrap().show()
}

#[test]
fn a_tune_plays_as_it_is_written() {
    let tune = heard(Sound::notes(Wave::Sine, "A4 a5 | . A#2 - Bb2", secs(1.0)).unwrap(), 6 * SECOND);
    assert_eq!(tune.chunks(SECOND).map(cycles).collect::<Vec<_>>(), [440, 880, 0, 117, 117, 117]);
}

#[test]
fn an_invalid_tune_is_refused_with_the_cause() {
    for (tune, cause) in [("C4 H4", "\"H4\" is not a note"), (" ", "empty")] {
        assert!(Sound::notes(Wave::Sine, tune, secs(1.0)).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn doubling_the_pitch_plays_twice_as_fast() {
    let higher = heard(Sound::tone(Wave::Triangle, 100.0, secs(1.0)).pitch(2.0), SECOND);
    assert_eq!(higher.chunks(SECOND / 2).map(cycles).collect::<Vec<_>>(), [100, 0]);
}

#[test]
fn halving_the_volume_halves_the_peak() {
    let tone = Sound::tone(Wave::Triangle, 100.0, secs(1.0));
    let quieter = heard(tone.clone().volume(0.5), SECOND);
    assert!((peak(&quieter) / peak(&heard(tone, SECOND)) - 0.5).abs() < 0.01);
}

fn preset_samples(name: &str) -> Vec<f32> {
    let sound = Sound::named(name).unwrap();
    let length = (sound.duration().as_secs() * SECOND as f64) as usize;
    heard(sound, length)
}

#[test]
fn every_preset_has_the_name_that_it_is_listed_by() {
    for name in Sound::presets() {
        assert_eq!(Sound::named(name).unwrap().name(), name);
    }
}

#[test]
fn every_preset_has_a_moderate_volume() {
    for name in Sound::presets() {
        assert!((0.1..0.7).contains(&peak(&preset_samples(name))), "{name}");
    }
}

#[test]
fn no_preset_clicks_at_either_end() {
    for name in Sound::presets() {
        let samples = preset_samples(name);
        assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 0.01, "{name}");
    }
}

/// Two seconds of a loop that is started so many times, 7 ms apart, and stopped after one second.
fn humming(starts: u64) -> Vec<f32> {
    let hum = Sound::tone(Wave::Sine, 100.0, millis(100)).looped().with_name("hum");
    let once = [Cue::play(Time::ZERO, &hum), Cue::stop(secs(0.5), "other"), Cue::stop(secs(1.0), "hum")];
    let again = (1..starts).map(|count| Cue::play(millis(7) * count, &hum));
    mixed(once.into_iter().chain(again), 2 * SECOND, 999)
}

#[test]
fn a_loop_plays_until_it_is_stopped_by_name() {
    let samples = humming(1);
    assert_eq!(cycles(&samples[..SECOND]), 100);
    assert_eq!(peak(&samples[SECOND + SECOND / 100..]), 0.0);
}

#[test]
fn starting_a_loop_that_is_playing_changes_nothing() {
    assert_eq!(humming(50), humming(1));
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn the_mix_does_not_depend_on_the_buffer_size(
        plays in prop::collection::vec((0..100_u64, 0..12_usize, prop::num::f64::ANY, any::<bool>()), 1..50),
        piece in 1..3000_usize,
    ) {
        let cue = |&(start, preset, pitch, loops): &(u64, usize, f64, bool)| match Sound::presets().nth(preset) {
            Some(name) => {
                let sound = Sound::named(name).unwrap().pitch(pitch);
                Cue::play(millis(start), if loops { sound.looped() } else { sound })
            }
            None => Cue::hush(millis(start)),
        };
        let whole = mixed(plays.iter().map(cue), 6000, 6000);
        prop_assert!(whole.iter().all(|sample| sample.abs() <= 1.0));
        prop_assert_eq!(mixed(plays.iter().map(cue), 6000, piece), whole);
    }
}

#[test]
fn a_session_gives_each_cue_once() {
    let mut session = Session::from(Scripted((), |_, tick| {
        if tick.input().pressed('j') {
            tick.play(Sound::jump());
        }
    }));
    session.run_for(secs(1.0));
    session.tap('j');
    session.run_for(secs(1.0));
    assert_eq!(names(&session.take_cues()), ["jump 1.02"]);
    assert_eq!(session.take_cues(), []);
}

#[test]
fn markers_follow_their_animation_through_every_change_of_time() {
    let base = Animation::still(Scene::EMPTY).lasting(secs(1.0)).marker(secs(0.25), "m");
    let times = |animation: Animation<Scene>| -> Vec<f64> {
        let show = Show::new(animation, Stage::new(1, 1)).with_sound("m", Sound::blip());
        // Asked for in pieces, as a player does.
        let cues = (0..12).flat_map(|piece| show.cues(millis(250) * piece..millis(250) * (piece + 1)));
        cues.map(|cue| (cue.time().as_secs() * 1e6).round() / 1e6).collect()
    };
    assert_eq!(times(base.clone()), [0.25]);
    assert_eq!(times(base.clone().delay(secs(1.0))), [1.25]);
    assert_eq!(times(base.clone().speed(2.0).repeat(2)), [0.125, 0.625]);
    assert_eq!(times(base.clone().looped()), [0.25, 1.25, 2.25]);
    assert_eq!(times(base.clone().ping_pong()), [0.25, 1.75]);
    assert_eq!(times(base.clone().then(base.clone().stretch(secs(2.0)))), [0.25, 1.5]);
    assert_eq!(times(base.map(|scene| scene.at((1, 1)))), [0.25]);
}

const SCENE: &str = "
stage = { size = [4, 1], duration = 2 }
sound = { step = 'thud', tune = { notes = 'C5 E5', wave = 'saw' } }
sheet.legs = { frames = ['a', 'b'], clip.walk = { frames = '0-1', fps = 2, markers.step = 1 } }
draw = [{ sprite = 'legs', clip = 'walk' }, { sound = 'tune', start = 0.2 }, { sound = 'coin', start = 1, pitch = 2 }]";

const SCENE_CUES: [&str; 5] = ["tune 0.20", "step 0.50", "coin 1.00", "step 1.50", "tune 2.20"];

#[test]
fn a_scene_file_has_sounds_at_moments_and_on_markers() {
    assert_eq!(names(&show(SCENE).cues(Time::ZERO..secs(2.4))), SCENE_CUES);
}

#[test]
fn the_player_plays_a_shows_sounds() {
    let mut session = Session::from(Player::new(show(SCENE)));
    session.run_for(secs(2.4));
    assert_eq!(names(&session.take_cues()), SCENE_CUES);
}

#[test]
fn pausing_the_player_stops_its_sounds() {
    let mut session = Session::from(Player::new(show(SCENE)));
    session.run_for(secs(2.4));
    session.take_cues();
    session.tap(Key::Space);
    session.run_for(secs(5.0));
    assert_eq!(session.take_cues().iter().map(Cue::sound).collect::<Vec<_>>(), [None]);
}

#[test]
fn a_wav_export_has_the_mixers_samples_from_any_start() {
    let show = show(SCENE);
    let exact = mixed(show.cues(Time::ZERO..secs(2.0)), 2 * SECOND, 512);
    for start in [0, SECOND / 4] {
        let export = Export::new(&show).from(secs(start as f64 / SECOND as f64)).to(secs(2.0));
        let bytes = crate::exported(export, Format::Wav);
        let reader = WavReader::new(&bytes[..]).unwrap();
        assert_eq!((reader.spec().sample_rate, reader.spec().channels), (SAMPLE_RATE, 1));
        let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
        assert_eq!(samples.len(), 2 * SECOND - start);
        let errors = samples.iter().zip(&exact[start..]).map(|(&got, want)| f32::from(got) - want * 32767.0);
        assert!(peak(&errors.collect::<Vec<_>>()) <= 1.0);
    }
}

#[test]
fn a_scene_files_mistakes_in_sound_are_named() {
    for (body, cause) in [
        ("draw = [{ sound = 'coim' }]", "coin"),
        ("sound.a = { notes = 'C4 Q9' }", "\"Q9\" is not a note"),
        ("sound.a = { tone = 440, wave = 'sqare' }", "square"),
        ("sound.a = { src = 'absent.wav' }", "absent.wav"),
    ] {
        let error = SceneFile::parse(&format!("version = 1\n{body}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn wav(channels: u16, bits_per_sample: u16, sample_format: SampleFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate: 8000, bits_per_sample, sample_format };
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    for index in 0..8000 * u32::from(channels) {
        let sign = if index / u32::from(channels) / 40 % 2 == 0 { 1 } else { -1 };
        match sample_format {
            SampleFormat::Float => writer.write_sample(sign as f32 / 2.0),
            SampleFormat::Int => writer.write_sample(sign << (bits_per_sample - 2)),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn open(bytes: Vec<u8>) -> flipcell::Result<Sound> {
    Importer::new().with_file("bark.wav", bytes).open_sound("bark.wav")
}

#[test]
fn a_wav_opens_as_the_sound_that_it_holds() {
    let sound = open(wav(1, 16, SampleFormat::Int)).unwrap();
    assert_eq!((sound.name(), sound.duration()), ("bark", secs(1.0)));
    let samples = heard(sound, SECOND);
    assert_eq!((cycles(&samples), peak(&samples)), (99, 0.5));
}

#[test]
fn every_kind_of_wav_gives_the_same_sound() {
    let plain = wav(1, 16, SampleFormat::Int);
    let sound = open(plain.clone()).unwrap();
    let mut piped = plain.clone();
    piped[40..44].fill(0xff);
    let tagged = [&plain[..36], b"LIST\x03\0\0\0abc\0", &plain[36..], b"id3 \x02\0\0\0ab"].concat();
    let others = [wav(1, 8, SampleFormat::Int), wav(2, 24, SampleFormat::Int), wav(6, 32, SampleFormat::Float)];
    for bytes in others.into_iter().chain([piped, tagged]) {
        assert!(open(bytes).unwrap() == sound);
    }
}

#[test]
fn a_wav_in_mu_law_opens() {
    let mut bytes = wav(1, 8, SampleFormat::Int);
    const MU_LAW: u8 = 7;
    bytes[20] = MU_LAW;
    // In G.711, these are the loudest sample of each sign.
    for (index, sample) in bytes[44..].iter_mut().enumerate() {
        *sample = if index / 40 % 2 == 0 { 0x80 } else { 0x00 };
    }
    // Its format has a field that plain samples lack.
    bytes[16] += 2;
    bytes[4] += 2;
    bytes.splice(36..36, [0, 0]);
    let sound = open(bytes).unwrap();
    assert_eq!(sound.duration(), secs(1.0));
    assert!(peak(&heard(sound, SECOND)) > 0.9);
}

#[test]
fn a_file_of_another_kind_is_not_called_damaged() {
    for bytes in [b"\0\0\0\x20ftypM4A \0\0\0\0".to_vec(), b"only words".into()] {
        let error = open(bytes).unwrap_err().to_string();
        assert!(error.contains("bark.wav") && error.contains("ffmpeg") && !error.contains("damaged"), "{error}");
    }
}

#[test]
fn a_wav_truncated_before_its_first_sample_is_refused() {
    for length in 0..46 {
        assert!(open(wav(1, 16, SampleFormat::Int)[..length].into()).is_err());
    }
}

#[test]
fn a_compressed_wav_with_thousands_of_channels_is_refused() {
    let mut bytes = b"RIFF\x40\0\0\0WAVEfmt \x28\0\0\0\xfe\xff\x01\x10".to_vec();
    bytes.extend(b"\x44\xac\0\0\x44\xac\0\0\x01\0\x08\0\x16\0\x08\0\x04\0\0\0");
    bytes.extend(b"\x06\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71data\x02\0\0\0\0\0");
    assert!(open([b"\xff\xfd", &bytes[..]].concat()).is_err());
    assert!(open(bytes).unwrap_err().to_string().contains("channels"));
}
