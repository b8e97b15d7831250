//CHOICES virtual
//SOURCES parts/Handler.java

/** A handler that sleeps inside a monitor that all requests share. */
class locks {
  public static void main(String[] args) {
    Handler.run(args, () -> request -> nap());
  }

  private static void nap() throws InterruptedException {
    synchronized (locks.class) {
      Thread.sleep(20);
    }
  }
}
