use crate::support::*;

#[test]
fn senseless_flags_are_bad_usage() {
    let foreign =
        if cfg!(target_arch = "x86_64") { "solve --simd neon" } else { "solve --simd avx2" };
    let cases = [
        "",
        foreign,
        "solve --threads 0",
        "solve --threads 1000000",
        "solve --max-moves -1",
        "solve --engine fastest",
        "solve --judge 13460 --max-moves 10",
        "solve --judge 13460 --format csv",
        "solve --stats",
        "solve --tag a=b",
        "solve -o out.json",
        "solve -o out.csv.gz",
        "solve --format csv --tag moves=1",
        "solve --format csv --tag a=1 --tag a=2",
        "solve --format csv --first-index 9223372036854775808",
        "solve --format csv --first-index 9223372036854775807",
        "generate --puzzle marbles --count 1.5",
        "generate --puzzle marbles --count 1 --size 3x4",
        "generate --puzzle coins --count 1 --size 65x2",
        "generate --puzzle coins --count 1 --size 9..4x4",
        "generate --puzzle coins --count 1 --walls 1.1",
        "generate --puzzle coins --count 1 --walls nan",
        "generate --puzzle coins --count 1 --moves 0",
        "generate --puzzle coins --count 2 --start 9223372036854775807",
        "pick --split tests",
        "pick --index 5..3",
        "pick - --indices -",
        "check boards",
        "check --timeout 0 -- true",
        "check --answers a -- true",
        "show -o board.png",
        "mine --puzzle coins",
        "mine --puzzle coins --size 1x1 --steps 1",
        "mine --puzzle coins --seconds inf",
        "census --puzzle marbles --size 10x10",
        "census --puzzle coins --size 2x2 --shard 2/2",
        "census --puzzle coins --size 2x2 --hardest same -o same",
    ];
    let sandbox = Sandbox::new();
    for case in cases {
        let ran = sandbox.pipe(COINS.repeat(2), &format!("tiltmill {case}"));
        assert!(ran.status == Some(2) && !ran.stderr.is_empty(), "{case}: {ran:?}");
    }
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
fn every_command_has_examples_and_completes() {
    let sandbox = Sandbox::new();
    for command in
        ["solve", "generate", "pick", "check", "show", "bench", "mine", "census", "completions"]
    {
        let help = sandbox.run(&format!("tiltmill {command} --help")).ok();
        assert!(
            help.split_once("\nExample")
                .is_some_and(|(_, examples)| examples.contains(&format!("tiltmill {command} ")))
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(sandbox.run(&format!("tiltmill completions {shell}")).ok().contains("keep-going"));
    }
}
