use crate::support::*;

/// Each case is a command and a part of its message.
#[track_caller]
fn assert_bad_usage(cases: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    for (command, message) in cases {
        let ran = sandbox.pipe(COINS.repeat(2), &format!("tiltmill {command}"));
        assert!(ran.status == Some(2) && ran.stderr.contains(message), "{command}: {ran:?}");
    }
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
fn solve_says_what_is_wrong() {
    let foreign =
        if cfg!(target_arch = "x86_64") { "solve --simd neon" } else { "solve --simd avx2" };
    assert_bad_usage(&[
        ("", "Usage: tiltmill"),
        (foreign, "this processor lacks those instructions"),
        ("solve --threads 0", "it must be 1 or more"),
        ("solve --threads 1000000", "it must be 1024 or less"),
        ("solve --max-moves -1", "'-1'"),
        ("solve --engine fastest", "no such engine"),
        ("solve --judge 13460 --max-moves 10", "cannot be used with '--max-moves"),
        ("solve --judge 13460 --format csv", "what a judge expects, not a table"),
        ("solve --stats", "--stats is for tables"),
        ("solve --tag a=b", "--tag is for tables"),
        ("bench --list -o x.csv", "not be written as .csv"),
        ("solve -o x.npy", "not be written as .npy"),
        ("show -o x.parquet", "not be written as .parquet"),
        ("pick --format csv -o x.tmb", "not be written as .tmb; use .csv"),
        ("census --puzzle coins --size 2 --hardest h.txt.gz", "not be written as .gz"),
        ("solve -o out.json", "not be written as .json"),
        ("solve -o out.csv.gz", "not be written as .gz"),
        ("solve --format csv --tag moves=1", "has the name `moves` already"),
        ("solve --format csv --tag a=1 --tag a=2", "has the name `a` already"),
        ("solve --format csv --first-index 9223372036854775808", "9223372036854775807 or less"),
        ("solve --format csv --first-index 9223372036854775807", "an index is past 2^63 - 1"),
    ]);
}

#[test]
fn generate_says_what_is_wrong() {
    assert_bad_usage(&[
        ("generate --puzzle marbles --count 1.5", "a count must be a whole number"),
        ("generate --puzzle marbles --count 1 --size 3x4", "3x4 has no room for the pieces"),
        ("generate --puzzle coins --count 1 --size 65x2", "a side from 1 to 64"),
        ("generate --puzzle coins --count 1 --size 9..4x4", "the range is reversed"),
        ("generate --puzzle coins --count 1 --walls 1.1", "a chance from 0 to 1"),
        ("generate --puzzle coins --count 1 --walls nan", "a chance from 0 to 1"),
        ("generate --puzzle coins --count 1 --moves 0", "no board is won in 0 moves"),
        ("generate --puzzle coins --count 2 --start 9223372036854775807", "past 2^63 - 1"),
    ]);
}

#[test]
fn the_other_commands_say_what_is_wrong() {
    assert_bad_usage(&[
        ("pick --split tests", "not provided:\n  --judge"),
        ("pick --index 5..3", "the range is reversed"),
        ("pick - --indices -", "standard input can be read only once"),
        ("check boards", "not provided:\n  <--answers"),
        ("check --timeout 0 -- true", "a number of seconds above 0"),
        ("check --answers a -- true", "'--answers <FILE>' cannot be used with"),
        ("check --failures same -o same -- true", "--failures and the output are the same file"),
        ("show -o board.png", "not be written as .png"),
        ("mine --puzzle coins", "not provided:\n  <--seconds"),
        ("mine --puzzle coins --size 1x1 --steps 1", "1x1 has no room for the pieces"),
        ("mine --puzzle coins --seconds inf", "a number of seconds above 0"),
        ("census --puzzle marbles --size 10x10", "cannot be enumerated"),
        ("census --puzzle coins --size 2x2 --shard 2/2", "numbered from 0 to N-1"),
        ("census --puzzle coins --size 2x2 --hardest same -o same", "are the same file"),
    ]);
}

#[test]
fn every_command_has_examples_and_completes() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("tiltmill --help").ok();
    let listed = help.split_once("Commands:\n").unwrap().1.split_once("\n  help ").unwrap().0;
    // A description that is wrapped goes on further in.
    let names = listed.lines().filter_map(|line| line[2..].split(' ').next());
    let commands: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    assert!(commands.contains(&"solve") && commands.contains(&"completions"));
    for command in commands {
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
