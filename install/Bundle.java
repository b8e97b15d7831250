//JAVA 25+
//DEPS Code.java
//SOURCES Listed.java
//FILES handoff/workloads=../workloads/** handoff/lib/harness=../lib/harness/** handoff/lib/tuned=../lib/tuned/**
//FILES handoff/lib/jmh/driver=../lib/jmh/driver/*
//FILES handoff/peers/go=../peers/go/** handoff/peers/cpp=../peers/cpp/** handoff/peers/rust=../peers/rust/*
//FILES handoff/peers/rust/harness=../peers/rust/harness/** handoff/peers/rust/tokio=../peers/rust/tokio/**
//FILES handoff/peers/rust/crossbeam=../peers/rust/crossbeam/** handoff/peers/rust/rayon=../peers/rust/rayon/**
//FILES handoff/peers/rust/families=../peers/rust/families/**
//RUNTIME_OPTIONS -XX:TieredStopAtLevel=1 --sun-misc-unsafe-memory-access=allow
//MAIN Bundle

import java.util.Arrays;

/**
 * The scripts and peers in a jar, for the catalog's aliases. The commands are a jar of their own,
 * Code.java, so that an edit of a script does not rebuild them. Rust's folders are named one by one
 * to keep Cargo's output out of the jar.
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
