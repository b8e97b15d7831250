use crate::harness_test::{MS, request};
use crate::request::Request;

#[test]
fn every_flag_is_read() {
    let got = request(
        "--family f --size 5000000000 --threads 3 --param a=1 --param b=x=y --tweak p --tweak q \
        --warmup 4 --warmup-ms 5 --warmup-max-ms 6 --measure-ms 7 --verify --result out",
    );
    assert_eq!(got.family, "f");
    assert_eq!((got.size, got.threads), (5_000_000_000, 3));
    assert_eq!(format!("{:?}", got.params), r#"{"a": "1", "b": "x=y"}"#);
    assert_eq!(got.tweaks, ["p", "q"]);
    assert_eq!(got.warmup_passes, 4);
    assert_eq!((got.warmup_least, got.warmup_most), (MS * 5, MS * 6));
    assert_eq!(got.measuring, MS * 7);
    assert!(got.verify);
    assert_eq!(got.result, Some("out".into()));
}

#[test]
fn a_bad_command_line_names_its_fault() {
    for (flags, words) in [
        ("--size 1", "give --family"),
        ("--family f", "give --family and --size"),
        ("--family f --size 1 --threads 0", "start at 1"),
        ("--family f --size many", "\"many\""),
        ("--family f --size 1 --warmup-ms -1", "\"-1\""),
        ("--family f --size 1 --param depth", "not 'depth'"),
        ("--family f --size 1 --colour red", "--colour"),
        ("--family f --size 1 stray", "stray"),
        ("--family f --size 1 --warmup-max-ms", "'--warmup-max-ms'"),
    ] {
        let error = Request::parse(flags.split(' ')).err().expect(flags);
        assert!(error.to_string().contains(words), "{flags}: {error}");
    }
}
