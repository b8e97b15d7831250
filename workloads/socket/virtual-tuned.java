//TIER tuned
//TWEAKS flags scheduler
//SOURCES virtual.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

/** The code of virtual.java with the tweaks above, which the runner gives its JVM. */
class tuned {
  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads socket --impls virtual-tuned");
    virtual.main(args);
  }
}
