/** An agent that starts before ours, and runs a thread of the kind that its argument names. */
public class Earlier {
  public static void premain(String kind) throws InterruptedException {
    (kind.equals("virtual") ? Thread.ofVirtual() : Thread.ofPlatform()).start(() -> {}).join();
  }
}
