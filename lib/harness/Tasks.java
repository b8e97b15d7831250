package lib.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;

/** A group of long-lived tasks, a thread each, whose answers add up. One thread owns the group. */
public final class Tasks {
  private final ThreadFactory factory;
  private final List<Thread> threads = new ArrayList<>();
  private final AtomicReference<Answer> total = new AtomicReference<>(Answer.NONE);

  public Tasks(ThreadFactory factory) {
    this.factory = factory;
  }

  /** Starts a task that has no answer. */
  public void start(Task task) {
    Thread thread = factory.newThread(Task.orFail(task));
    threads.add(thread);
    thread.start();
  }

  /** Starts a task whose answer counts towards the group's. */
  public void count(Callable<Answer> task) {
    start(() -> total.accumulateAndGet(task.call(), Answer::plus));
  }

  /** Waits for every task, and returns the sum of their answers. */
  public Answer join() throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
    return total.getAndSet(Answer.NONE);
  }
}
