//! Tells the harness which compiler built it, for the result's `runtime` field.

use std::env;
use std::process::Command;

fn main() {
    let rustc = env::var_os("RUSTC").expect("Cargo sets RUSTC");
    let output = Command::new(rustc)
        .arg("--version")
        .output()
        .expect("rustc runs");
    let line = String::from_utf8_lossy(&output.stdout);
    let version = line.split(' ').nth(1).expect("rustc names its version");
    println!("cargo::rustc-env=RUSTC_VERSION={version}");
    println!("cargo::rerun-if-changed=build.rs");
}
