//TIER tuned
//TWEAKS flags
//TASK 500
//SOURCES virtual.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//RUNTIME_OPTIONS -XX:+UnlockExperimentalVMOptions -XX:-DoJVMTIVirtualThreadTransitions
//MAIN tuned

/** The code of virtual.java under the JVM flags above. */
class tuned {
  public static void main(String[] args) {
    virtual.main(args);
  }
}
