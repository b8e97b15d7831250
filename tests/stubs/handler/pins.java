//CHOICES virtual
//SOURCES parts/Handler.java

/** A handler that sleeps inside a monitor, which pins its carrier on JDK 21. */
class pins {
  public static void main(String[] args) {
    Handler.run(args, () -> request -> nap());
  }

  private static void nap() throws InterruptedException {
    synchronized (Thread.currentThread()) {
      Thread.sleep(20);
    }
  }
}
