//JAVA 25+
//SOURCES ../run.java ../report.java ../flamegraph.java Listed.java
//FILES handoff/workloads=../workloads/** handoff/lib/harness=../lib/harness/** handoff/lib/tuned=../lib/tuned/**
//FILES handoff/lib/jmh/driver=../lib/jmh/driver/*
//FILES handoff/peers/go=../peers/go/** handoff/peers/cpp=../peers/cpp/** handoff/peers/rust=../peers/rust/*
//FILES handoff/peers/rust/harness=../peers/rust/harness/** handoff/peers/rust/tokio=../peers/rust/tokio/**
//FILES handoff/peers/rust/crossbeam=../peers/rust/crossbeam/** handoff/peers/rust/rayon=../peers/rust/rayon/**
//FILES handoff/peers/rust/families=../peers/rust/families/**
//MAIN Bundle

import java.util.Arrays;

/**
 * The three commands in one jar with the scripts and peers, for the catalog's aliases. If run.java
 * included those files itself, each edit of a script would rebuild it. Rust's folders are named one
 * by one to keep Cargo's output out of the jar.
 */
class Bundle {
  public static void main(String[] args) {
    String[] rest = Arrays.copyOfRange(args, 1, args.length);
    switch (args[0]) {
      case "report" -> report.main(rest);
      case "flamegraph" -> flamegraph.main(rest);
      default -> run.main(rest);
    }
  }
}
