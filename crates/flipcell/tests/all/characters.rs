use flipcell::prelude::*;
use flipcell::{CharacterBuilder, ClipEvent};

/// Frames show their own letters: idle is ab, walk cdef, run ghij at double speed, hit kl and death mn.
fn builder() -> CharacterBuilder {
    let clips = [
        ("idle", Clip::new(0..2)),
        ("walk", Clip::new(2..6)),
        ("run", Clip::new(6..10).fps(20.0)),
        ("hit", Clip::new(10..12).marker(1, "ouch")),
        ("death", Clip::new(12..14)),
    ];
    let mut sheet = Sheet::new(('a'..='n').map(|letter| Sprite::from_text(&format!("{letter}>"), Color::DEFAULT)));
    for (name, clip) in clips {
        sheet = sheet.with_clip(name, clip).unwrap();
    }
    Character::builder(sheet)
}

fn fighter() -> Animator {
    let walk = State::new("walk")
        .on("run", Transition::to("run").keep_phase())
        .on("stop", Transition::to("idle").at_cycle_end().priority(1));
    let character = builder()
        .state(State::new("idle").on("go", "walk"))
        .state(walk)
        .state("run")
        .state(State::new("hit").then_return())
        .state(State::new("death").once().final_state())
        .on("hit", Transition::to("hit").restart())
        .on("die", Transition::to("death").priority(9))
        .build();
    character.unwrap().animator()
}

/// What shows at each tenth of a second, with events sent at some of them.
fn play(events: &[(u64, &str)], tenths: u64) -> String {
    let script = fighter().script(events.iter().map(|&(tenth, event)| (millis(100 * tenth), event)));
    let letter_at = |tenth| {
        let frame = Stage::new(1, 1).render(script.at(millis(100 * tenth)));
        frame.get(0, 0).unwrap().char()
    };
    (0..tenths).map(letter_at).collect()
}

#[test]
fn a_transition_can_wait_for_the_end_of_the_cycle() {
    assert_eq!(play(&[(1, "go"), (2, "stop")], 8), "acdefaba");
}

#[test]
fn a_transition_can_keep_the_phase() {
    assert_eq!(play(&[(0, "go"), (2, "run")], 5), "cdigi");
}

#[test]
fn the_transition_with_the_higher_priority_wins() {
    assert_eq!(play(&[(0, "go"), (1, "stop"), (2, "hit")], 5), "cdefa");
    assert_eq!(play(&[(0, "go"), (1, "stop"), (2, "die")], 5), "cdmnn");
}

#[test]
fn a_one_shot_returns_even_after_restarting() {
    assert_eq!(play(&[(0, "go"), (1, "hit"), (2, "hit")], 6), "ckklcd");
}

#[test]
fn a_final_state_ignores_further_events() {
    let events: Vec<(u64, &str)> = (1..6).flat_map(|tenth| [(tenth, "die"), (tenth, "hit")]).collect();
    assert_eq!(play(&events, 6), "amnnnn");
}

#[test]
fn setting_the_current_state_does_not_restart_it() {
    let mut animator = fighter();
    for tenth in 0..9 {
        animator.set_state("walk", millis(100 * tenth));
    }
    assert_eq!(animator.frame(millis(900)), 3);
    assert_eq!(animator.next_change(millis(930)), Some(secs(1.0)));
}

#[test]
fn events_are_the_same_at_any_step_size() {
    let expected = [ClipEvent::Marker("ouch".into()), ClipEvent::Finished, ClipEvent::Looped];
    for step in [1, 50, 100, 450] {
        let mut animator = fighter();
        animator.send("hit", Time::ZERO);
        let events: Vec<ClipEvent> = (0..=450).step_by(step).flat_map(|ms| animator.events(millis(ms))).collect();
        assert_eq!(events, expected, "in steps of {step} ms");
    }
}

#[test]
fn a_cycle_of_states_can_be_sampled_years_ahead() {
    let ring = builder().state(State::new("idle").then("walk")).state(State::new("walk").then("idle")).build().unwrap();
    assert_eq!(ring.animator().state(secs(6e8 + 0.1)), "idle");
    assert_eq!(ring.animator().state(secs(6e8 + 0.3)), "walk");
}

#[test]
fn a_state_without_a_clip_uses_the_fallback() {
    let animator = builder().fallback("walk").state("hide").build().unwrap().animator();
    assert_eq!(Stage::new(2, 1).render(animator.render(Time::ZERO)).to_string(), "c>\n");
}

#[test]
fn art_flips_to_face_the_other_way() {
    let mut animator = fighter();
    animator.face(Facing::Left);
    assert_eq!(Stage::new(2, 1).render(animator.render(Time::ZERO)).to_string(), "<a\n");
}

#[test]
fn building_an_invalid_character_names_the_mistake() {
    let refusal = |builder: CharacterBuilder| builder.build().unwrap_err().to_string();
    let misspelt = builder().state(State::new("idle").on("go", "wlak")).state("walk");
    assert!(refusal(misspelt).contains(r#"unknown state "wlak" (did you mean "walk"?)"#));
    assert!(refusal(builder().state("fly")).contains(r#"unknown clip "fly""#));
    let odd = |clip| {
        let sheet = Sheet::new([Sprite::from_text("x", Color::RED)]).with_clip("odd", clip).unwrap();
        Character::builder(sheet).state("odd")
    };
    assert!(refusal(odd(Clip::new([]))).contains(r#""odd" is empty"#));
    assert!(refusal(odd(Clip::new([0]).delays([Time::ZERO]))).contains(r#""odd" has zero length"#));
}
